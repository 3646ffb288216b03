#include "cli.h"
#include "process.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_PROGRAMS = 200, LONGEST_TIMEOUT = 1000000 };

static bool write_report(void *unused, const char *bytes, size_t size) {
  (void)unused;
  progress_hide();
  return fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0;
}

static void show_progress(void *unused, const char *stage, uint64_t done, uint64_t total) {
  (void)unused;
  progress_count(stage, done, total);
}

static int test(Cli *cli) {
  sl_test_options options = {
      .command = cli_option(cli, "pass"),
      .paths = cli->operands,
      .path_count = cli->operand_count,
      .read = cli->read,
      .random_count =
          cli_number(cli, "random", cli->operand_count ? 0 : DEFAULT_PROGRAMS, UINT64_MAX),
      .seed = cli_number(cli, "seed", 1, UINT64_MAX),
      .extensions = cli_option(cli, "extensions"),
      .ssa = cli_flag(cli, "ssa"),
      .seconds = (double)cli_number(cli, "timeout", 0, LONGEST_TIMEOUT),
      .step_limit = cli_number(cli, "max-steps", 0, UINT64_MAX),
      .smallest = cli->output.path ? cli_output(cli) : (sl_sink){0},
      .colour = terminal_has_colour(STDOUT_FILENO),
      .progress = {show_progress, NULL}};
  if (!options.command) cli_usage_error(cli, "name the pass, as in `--pass 'python3 lvn.py'`");
  if (!options.path_count && !options.random_count)
    cli_usage_error(cli, "with --random 0 and no file there is nothing to try");
  for (size_t i = 0; i < cli->operand_count; i++)
    cli_protect_input(cli, strcmp(cli->operands[i], "-") ? cli->operands[i] : NULL);
  bool kept = false;
  process_defer_interruptions();
  progress_show("testing");
  sl_status status = sl_test_pass(cli->context, &options, (sl_sink){write_report, NULL}, &kept);
  process_allow_interruptions();
  if (status == SL_OK && !kept) {
    cli_finish(cli, status);
    return EXIT_FAILURE;
  }
  progress_hide();
  cli_report(cli, status);
  return status == SL_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command test_command = {
    .name = "test",
    .operands = "[FILE...]",
    .summary = "find the faults of your own pass on Bril",
    .details = "The pass runs in a shell, reads Bril JSON and writes Bril. Each FILE, with the "
               "arguments of its `# ARGS:` line, must print the same afterwards; with none, 200 "
               "random programs must. A failure is shrunk and shown, OUT gets the smallest "
               "program that has it, and the exit status is 1.",
    .takes = TAKES_INPUT | TAKES_OUTPUT,
    .options =
        (const Option[]){
            {"pass", 0, "COMMAND", "the pass to test"},
            {"random", 0, "N", "try N random programs (default: 200, or none with a FILE)"},
            {"seed", 0, "S", "the seed of the first of them (default: 1)"},
            {"extensions", 0, "NAME,...",
             "what they use: core, memory, float, char, bitcast, ssa, phi, speculation, dynamic "
             "(default: the first three)"},
            {"ssa", 0, NULL, "give the pass its programs in SSA form"},
            {"timeout", 0, "SECONDS", "when the pass counts as hung (default: by its speed)"},
            {"max-steps", 0, "N", "leave out a FILE that runs longer (default: a billion)"},
            {0}},
    .run = test,
};
