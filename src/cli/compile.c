#include "cli.h"

static int run(Cli *cli) { return cli_finish(cli, SL_ERROR_UNSUPPORTED); }

const Command compile_command = {
    .name = "compile",
    .operands = "[FILE]",
    .summary = "compile Bril to WebAssembly or Miden Assembly",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_PASSES,
    .run = run,
};
