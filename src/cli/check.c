#include "cli.h"

static bool check_file(Cli *cli, const char *path) {
  sl_module *module = cli_read(cli, path, SL_CHECK_ALL);
  if (!module || !cli_flag(cli, "ssa")) return module;
  sl_status status = sl_module_check_ssa(module);
  cli_report(cli, status);
  return status == SL_OK;
}

static int check(Cli *cli) {
  bool all_good = true;
  size_t index = 0;
  do all_good &= check_file(cli, cli->operands[index]);
  while (++index < cli->operand_count);
  return all_good ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command check_command = {
    .name = "check",
    .operands = "[FILE...]",
    .summary = "report every error in each file",
    .details = "Prints nothing, and exits with 0, if all are well formed.",
    .takes = TAKES_INPUT,
    .options =
        (const Option[]){
            {"ssa", 0, NULL, "each variable must have one assignment, which dominates its uses"},
            {0}},
    .run = check,
};
