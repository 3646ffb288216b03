#include "cli.h"

static int convert(Cli *cli) {
  sl_module *module = cli_read(cli, cli_file(cli, 0), SL_CHECK_ALL);
  return module ? cli_write_module(cli, module) : EXIT_FAILURE;
}

const Command convert_command = {
    .name = "convert",
    .operands = "[FILE]",
    .summary = "turn Bril text into JSON or back, or rewrite LLVM IR unchanged",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_TO,
    .run = convert,
};
