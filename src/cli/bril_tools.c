#include "cli.h"

static int run(Cli *cli) { return cli_finish(cli, SL_ERROR_UNSUPPORTED); }

const Command bril2json_command = {
    .name = "bril2json",
    .operands = "[-p]",
    .summary = "Bril text to JSON",
    .takes = TAKES_ANYTHING,
    .run = run,
};

const Command bril2txt_command = {
    .name = "bril2txt",
    .operands = "",
    .summary = "Bril JSON to text",
    .takes = TAKES_ANYTHING,
    .run = run,
};

const Command brilck_command = {
    .name = "brilck",
    .operands = "",
    .summary = "check Bril JSON",
    .takes = TAKES_ANYTHING,
    .run = run,
};
