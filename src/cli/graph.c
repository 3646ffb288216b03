#include "cli.h"

static int run(Cli *cli) { return cli_finish(cli, SL_ERROR_UNSUPPORTED); }

const Command graph_command = {
    .name = "graph",
    .operands = "cfg|dom|postdom [FILE]",
    .summary = "draw the CFG or a dominator tree, as DOT or SVG",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_FUNCTION,
    .run = run,
};
