#include "cli.h"

static int check(Cli *cli) {
  bool all_good = true;
  size_t index = 0;
  do all_good &= cli_read(cli, cli->operands[index], SL_CHECK_ALL) != NULL;
  while (++index < cli->operand_count);
  return all_good ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command check_command = {
    .name = "check",
    .operands = "[FILE...]",
    .summary = "report every error in each file",
    .details = "Prints nothing, and exits with 0, if all are well formed.",
    .takes = TAKES_INPUT,
    .run = check,
};
