#include "cli.h"

static int run(Cli *cli) { return cli_finish(cli, SL_ERROR_UNSUPPORTED); }

const Command analyze_command = {
    .name = "analyze",
    .operands = "KIND [FILE]",
    .summary = "show dominators, loops or dataflow, as text or JSON",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_FUNCTION,
    .run = run,
};
