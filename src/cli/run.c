#include "cli.h"

static int run(Cli *cli) { return cli_finish(cli, SL_ERROR_UNSUPPORTED); }

const Command run_command = {
    .name = "run",
    .operands = "[FILE [ARG...]]",
    .summary = "run a Bril program",
    .takes = TAKES_INPUT | TAKES_NUMBERS,
    .run = run,
};

const Command brili_command = {
    .name = "brili",
    .operands = "[-p] [ARG...]",
    .summary = "the reference interpreter's command line",
    .takes = TAKES_ANYTHING,
    .run = run,
};
