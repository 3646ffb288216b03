#include "cli.h"

static int run(Cli *cli) { return cli_finish(cli, SL_ERROR_UNSUPPORTED); }

const Command view_command = {
    .name = "view",
    .operands = "[FILE]",
    .summary = "write a web page that shows what every pass did",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_FUNCTION | TAKES_PASSES,
    .run = run,
};
