#include "cli.h"
#include <unistd.h>

enum { DEFAULT_STEP_LIMIT = 1000000000 };

static int view(Cli *cli) {
  if (!cli->output.path && isatty(STDOUT_FILENO))
    cli_usage_error(cli, "`view` writes a web page: name it with -o, as in `-o page.html`");
  if (cli_flag(cli, "time-passes"))
    cli_usage_error(cli, "recording the passes would distort their times: use `opt --time-passes`");
  bool has_file = cli->operand_count > 0;
  sl_run_options run = {.arguments = cli->operands + has_file,
                        .argument_count = cli->operand_count - has_file,
                        .step_limit = cli_number(cli, "max-steps", DEFAULT_STEP_LIMIT, UINT64_MAX)};
  bool runs = run.argument_count || cli_flag(cli, "run");
  sl_view_options options = {cli->passes, runs ? &run : NULL};
  options.passes.keep_ssa = cli_flag(cli, "keep-ssa");
  const char *against = cli_option(cli, "against");
  if (against && cli_asks_for_passes(cli))
    cli_usage_error(cli, "--against compares two files, and runs no pass");
  bool optimises = !against && (!options.passes.passes || *options.passes.passes);
  sl_checking checking = optimises ? SL_CHECK_ALL : runs ? SL_CHECK_AT_RUN : SL_CHECK_LABELS;
  if (checking == SL_CHECK_LABELS) cli->read.function = cli->function;
  sl_view_extras extras = {against ? cli_read(cli, against, checking) : NULL,
                           !cli_flag(cli, "no-source")};
  if (against && !extras.against) return EXIT_FAILURE;
  cli->module = NULL; // or the next read would free it
  sl_module *module = cli_read(cli, has_file ? cli->operands[0] : NULL, checking);
  if (module) progress_show("following the passes");
  int exit_status = module
                        ? cli_finish(cli, sl_view_with(module, &options, &extras, cli_output(cli)))
                        : EXIT_FAILURE;
  sl_module_free(extras.against);
  return exit_status;
}

const Command view_command = {
    .name = "view",
    .operands = "[FILE [ARG...]]",
    .summary = "write a web page that shows what every pass did",
    .details = "With no choice of passes it follows the highest level. -O0 shows the input alone, "
               "which then need only parse. With ARGs for a Bril program's @main, or --run, "
               "blocks are shaded by how often they ran.",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_FUNCTION | TAKES_PASSES | TAKES_NUMBERS,
    .options =
        (const Option[]){
            {"against", 0, "AFTER", "show FILE and AFTER as two steps, and run no pass"},
            {"no-source", 0, NULL,
             "do not put the source that debug information names in the page"},
            {"run", 0, NULL, "count how often blocks run, although @main takes no arguments"},
            {"max-steps", 0, "N", "stop that run after N instructions (default: a billion)"},
            {"keep-ssa", 0, NULL, "leave Bril in SSA form"},
            {0}},
    .run = view,
};
