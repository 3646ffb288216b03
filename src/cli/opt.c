#include "cli.h"
#include <string.h>

static int opt(Cli *cli) {
  cli->passes.keep_ssa = cli_flag(cli, "keep-ssa");
  // A command gets the whole program at once.
  cli->read.streaming = !cli->passes.passes || !strstr(cli->passes.passes, "exec:");
  if (cli->read.streaming) cli->read.function = cli->function;
  cli->read.streamed_to = cli_output_format(cli);
  sl_module *module = cli_read(cli, cli_file(cli, 0), SL_CHECK_ALL);
  if (!module) return EXIT_FAILURE;
  sl_status status = cli_optimize(cli, module);
  return status == SL_OK ? cli_write_module(cli, module) : cli_finish(cli, status);
}

const Command opt_command = {
    .name = "opt",
    .operands = "[FILE]",
    .summary = "optimise a program",
    .details = "With no choice of passes it runs the highest level. `sluice passes` lists them.",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_TO | TAKES_FUNCTION | TAKES_PASSES,
    .options =
        (const Option[]){{"keep-ssa", 0, NULL, "leave Bril in SSA form, with set and get"}, {0}},
    .run = opt,
};
