// The steps that commands share: reading, optimising, running, writing, reporting and leaving.
#include "cli.h"
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *cli_file(Cli *cli, size_t index) {
  if (cli->operand_count > index + 1)
    cli_usage_error(cli, "`%s` takes one file, but `%s` is a second", cli->command->name,
                    cli->operands[index + 1]);
  return index < cli->operand_count ? cli->operands[index] : NULL;
}

// The command that makes LLVM IR of a file with this name, or null.
static const char *compiler_of(const char *path) {
  static const char *const c_family[] = {".c", ".cc", ".cpp", ".cxx", ".h", ".hpp"};
  const char *dot = path ? strrchr(path, '.') : NULL;
  for (size_t i = 0; dot && i < COUNT_OF(c_family); i++)
    if (strcmp(dot, c_family[i]) == 0) return "clang -g -S -emit-llvm";
  return dot && strcmp(dot, ".rs") == 0 ? "rustc -g --emit=llvm-ir" : NULL;
}

static bool may_rewrite_input(const Cli *cli) {
  return cli->output.path && (cli->command == &opt_command || cli->command == &convert_command);
}

sl_module *cli_read(Cli *cli, const char *path, sl_checking checking) {
  if (path && strcmp(path, "-") == 0) path = NULL;
  if (!may_rewrite_input(cli)) cli_protect_input(cli, path);
  sl_module_free(cli->module);
  sl_read_options options = cli->read;
  options.checking = checking;
  options.disassemble = cli_disassemble;
  options.user = cli;
  if (path) progress_show("reading"); // waiting for standard input is not our work
  sl_status status = sl_module_read_file(cli->context, path, &options, &cli->module);
  bool is_source = status == SL_ERROR_SYNTAX && compiler_of(path);
  if (is_source) sl_diagnostics_clear(cli->context);
  progress_hide();
  if (is_source)
    fprintf(stderr, "%s: error: this is source code; give the LLVM IR that `%s` makes of it\n",
            path, compiler_of(path));
  else
    cli_report(cli, status);
  for (size_t i = 0; (path = sl_module_import_path(cli->module, i)); i++)
    cli_protect_input(cli, path);
  return cli->module;
}

bool cli_read_all(Cli *cli, size_t first, sl_checking checking) {
  size_t count = cli->operand_count > first ? cli->operand_count - first : 1;
  cli->modules = calloc(count, sizeof(sl_module *));
  if (!cli->modules) cli_exit(cli, cli_finish(cli, SL_ERROR_MEMORY));
  for (size_t i = first; i < first + count; i++) {
    if (cli_read(cli, i < cli->operand_count ? cli->operands[i] : NULL, checking))
      cli->modules[cli->module_count++] = cli->module;
    cli->module = NULL;
  }
  return cli->module_count == count;
}

static void print_time(void *user, const sl_pass_time *time) {
  double *total = user;
  progress_hide();
  if (*total < 0) {
    fprintf(stderr, "%-20s %10s %9s %9s\n", "pass", "ms", "runs", "changes");
    *total = 0;
  }
  *total += time->seconds;
  fprintf(stderr, "%-20s %10.3f %9u %9u\n", time->pass, time->seconds * 1e3, time->runs,
          time->changes);
}

sl_status cli_optimize(Cli *cli, sl_module *module) {
  double total = -1; // until the first row
  sl_pass_options options = cli->passes;
  if (cli_flag(cli, "time-passes")) {
    options.report_time = print_time;
    options.user = &total;
  }
  progress_show("optimising");
  sl_status status = sl_optimize(module, &options);
  progress_hide();
  if (total >= 0) fprintf(stderr, "%-20s %10.3f\n", "total", total * 1e3);
  if (status == SL_OK) cli_report(cli, status);
  return status;
}

int cli_interpret(Cli *cli, sl_module *module, sl_run_options options, bool profile) {
  uint64_t executed = 0;
  options.output = cli_output(cli);
  sl_status status = cli_flag(cli, "trace")
                         ? sl_run_traced(module, &options, terminal_sink(), &executed)
                         : sl_run(module, &options, &executed);
  int exit_status = cli_finish(cli, status);
  if (exit_status == EXIT_SUCCESS && profile)
    fprintf(stderr, "total_dyn_inst: %" PRIu64 "\n", executed);
  return status == SL_ERROR_LIMIT || status == SL_ERROR_MEMORY ? EXIT_FAULT : exit_status;
}

sl_format cli_output_format(Cli *cli) {
  const char *to = cli_option(cli, "to");
  return to ? cli_format_named(cli, to) : sl_format_of_path(cli->output.path);
}

int cli_write_module(Cli *cli, sl_module *module) {
  sl_format format = cli_output_format(cli);
  progress_show("writing");
  return cli_finish(cli, sl_module_write(module, format, cli_output(cli)));
}

sl_sink cli_output(Cli *cli) { return (sl_sink){output_write, &cli->output}; }

bool cli_output_has_colour(const Cli *cli) {
  return !cli->output.path && terminal_has_colour(STDOUT_FILENO);
}

static void report_write_error(const char *path, int error) {
  terminal_error("cannot write %s: %s", path ? path : "to standard output", strerror(error));
}

static sl_status write_diagnostics(Cli *cli) {
  if (!cli->bare_errors)
    return sl_diagnostics_write(cli->context, terminal_sink(), terminal_has_colour(STDERR_FILENO));
  for (size_t i = 0; i < sl_diagnostic_count(cli->context); i++)
    if (sl_diagnostic_at(cli->context, i)->severity != SL_NOTE)
      fprintf(stderr, "error: %s\n", sl_diagnostic_at(cli->context, i)->message);
  return SL_OK;
}

void cli_report(Cli *cli, sl_status status) {
  bool explained = false;
  for (size_t i = 0; i < sl_diagnostic_count(cli->context); i++)
    explained |= sl_diagnostic_at(cli->context, i)->severity == SL_ERROR;
  if (sl_diagnostic_count(cli->context)) explained &= write_diagnostics(cli) == SL_OK;
  sl_diagnostics_clear(cli->context);
  if (status == SL_ERROR_IO && cli->output.error)
    report_write_error(cli->output.path, cli->output.error);
  else if (status == SL_ERROR_MEMORY || (status != SL_OK && !explained))
    terminal_error("%s", sl_status_text(status));
}

int cli_finish(Cli *cli, sl_status status) {
  if (status == SL_OK && cli->has_read_output && !may_rewrite_input(cli)) {
    progress_hide();
    terminal_error(INPUT_WOULD_BE_LOST, cli->output.path);
    return EXIT_FAILURE;
  }
  if (status == SL_OK && !output_commit(&cli->output)) status = SL_ERROR_IO;
  progress_hide();
  cli_report(cli, status);
  if (status == SL_OK) return EXIT_SUCCESS;
  return status == SL_ERROR_FAULT ? EXIT_FAULT : EXIT_FAILURE;
}

void cli_exit(Cli *cli, int exit_status) {
  progress_hide();
  output_abandon(&cli->output);
  if (fflush(stdout) != 0 && exit_status == EXIT_SUCCESS) {
    report_write_error(NULL, errno);
    exit_status = EXIT_FAILURE;
  }
#ifndef NDEBUG // the system takes memory back faster, but a leak checker needs to see this
  sl_module_free(cli->module);
  while (cli->module_count) sl_module_free(cli->modules[--cli->module_count]);
  free(cli->modules);
  sl_context_free(cli->context);
  free((void *)cli->read.import_paths);
  free((void *)cli->operands);
  free(cli->given);
  free(cli->named_passes);
  free(cli->skipped_passes);
#endif
  exit(exit_status);
}
