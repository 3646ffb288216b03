#include "cli.h"
#include <stdio.h>
#include <string.h>

static unsigned kinds_named(Cli *cli, const char *list) {
  const char *names[SL_UNUSED_FUNCTION + 2];
  for (size_t kind = 0; kind < COUNT_OF(names); kind++) names[kind] = sl_finding_kind_name(kind);
  unsigned kinds = 0;
  while (*list) {
    char word[64];
    size_t length = strcspn(list, ",");
    snprintf(word, sizeof word, "%.*s", (int)length, list);
    kinds |= 1U << cli_choice(cli, "kind of finding", word, names);
    list += length + (list[length] == ',');
  }
  return kinds;
}

static int lint(Cli *cli) {
  bool json = cli_flag(cli, "json") || cli_output_is(cli, ".json");
  sl_lint_options options = {.function = cli->function};
  for (size_t i = 0; i < cli->given_count; i++)
    if (strcmp(cli->given[i].option->name, "ignore") == 0)
      options.ignored |= kinds_named(cli, cli->given[i].value);
  if (!cli_read_all(cli, 0, SL_CHECK_LABELS)) return EXIT_FAILURE;
  if (json) options.json = cli_output(cli);
  size_t count;
  progress_show("looking");
  sl_status status = sl_lint(cli->modules, cli->module_count, &options, &count);
  if (status == SL_OK && !json && cli->output.path) {
    status = sl_diagnostics_write(cli->context, cli_output(cli), false);
    sl_diagnostics_clear(cli->context);
  }
  int exit_status = cli_finish(cli, status);
  return count && cli_flag(cli, "werror") ? EXIT_FAILURE : exit_status;
}

const Command lint_command = {
    .name = "lint",
    .operands = "[FILE...]",
    .summary = "warn about unset variables, dead code and other likely mistakes",
    .details = "  unset-variable      a use that some path reaches without an assignment\n"
               "  unused-assignment   an assignment that no path reads\n"
               "  unreachable-code    the first statement of a region that cannot run\n"
               "  constant-condition  a branch that always goes one way\n"
               "  division-by-zero    a divisor that is always zero\n"
               "  never-exits         a loop with no way out and no effect\n"
               "  unused-function     a function that nothing reaches\n\n"
               "For C and C++, give it the IR of `clang -g -O0 -S -emit-llvm`.",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_FUNCTION,
    .options = (const Option[]){{"json", 0, NULL, "write JSON"},
                                {"werror", 0, NULL, "exit with 1 if there are any findings"},
                                {"ignore", 0, "KIND,...", "leave these kinds out"},
                                {0}},
    .run = lint,
};
