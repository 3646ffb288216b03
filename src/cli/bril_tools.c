// Stand-ins for the reference's tools. Like those, they read standard input and overlook arguments
// that they do not know.
#include "cli.h"
#include <stdio.h>
#include <string.h>

static int translate(Cli *cli, sl_format format) {
  bool add_positions = false;
  for (size_t i = 0; i < cli->operand_count; i++)
    add_positions |= strcmp(cli->operands[i], "-p") == 0;
  return cli_finish(cli, sl_bril_translate(cli->context, (sl_bril_input){0}, format, add_positions,
                                           cli_output(cli)));
}

static int to_json(Cli *cli) { return translate(cli, SL_FORMAT_JSON); }
static int to_text(Cli *cli) { return translate(cli, SL_FORMAT_BRIL); }

static int check(Cli *cli) {
  sl_status status = sl_bril_check(cli->context, (sl_bril_input){0});
  if (status != SL_ERROR_INVALID) return cli_finish(cli, status);
  const char *file = cli->operand_count ? cli->operands[0] : "";
  for (size_t i = 0; i < sl_diagnostic_count(cli->context); i++) {
    const sl_diagnostic *problem = sl_diagnostic_at(cli->context, i);
    char place[32] = "";
    if (problem->line) snprintf(place, sizeof place, "%u:%u: ", problem->line, problem->column);
    fprintf(stderr, "%s%s%s%s\n", file, *file ? ":" : "", place, problem->message);
  }
  return EXIT_FAILURE;
}

// All but the first -p are arguments of main.
static int interpret(Cli *cli) {
  bool profile = false;
  sl_run_options options = {.arguments = cli->operands};
  for (size_t i = 0; i < cli->operand_count; i++) {
    if (!profile && strcmp(cli->operands[i], "-p") == 0)
      profile = true;
    else
      cli->operands[options.argument_count++] = cli->operands[i];
  }
  sl_module *module = cli_read(cli, NULL, SL_CHECK_AT_RUN);
  cli->bare_errors = true;
  return module ? cli_interpret(cli, module, options, profile) : EXIT_FAILURE;
}

const Command *bril_tool_named(const char *name) {
  static const Command tools[] = {
      {.name = "bril2json", .takes = TAKES_ANYTHING, .run = to_json},
      {.name = "bril2txt", .takes = TAKES_ANYTHING, .run = to_text},
      {.name = "brilck", .takes = TAKES_ANYTHING, .run = check},
      {.name = "brili", .takes = TAKES_ANYTHING, .run = interpret},
  };
  for (size_t i = 0; i < COUNT_OF(tools); i++)
    if (strcmp(tools[i].name, name) == 0) return &tools[i];
  return NULL;
}
