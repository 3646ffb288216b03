#include "cli.h"
#include <sys/ioctl.h>
#include <unistd.h>

static unsigned terminal_width(const Cli *cli) {
  struct winsize size;
  return !cli->output.path && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static int analyze(Cli *cli) {
  static const char *const kinds[] = {"cfg",  "dom",       "postdom",   "loops",
                                      "live", "reaching",  "available", "busy",
                                      "uses", "structure", NULL};
  sl_report kind =
      (sl_report)cli_choice(cli, "analysis", cli->operand_count ? cli->operands[0] : NULL, kinds);
  sl_report_options options = {
      .function = cli->read.function = cli->function,
      .variable = cli_option(cli, "var"),
      .json = cli_flag(cli, "json") || cli_output_is(cli, ".json"),
      .colour = cli_output_has_colour(cli),
      .width = (unsigned)cli_number(cli, "width", terminal_width(cli), UINT16_MAX),
      .sets = cli_flag(cli, "sets"),
      .shadows = cli_flag(cli, "shadows")};
  if (options.variable && kind != SL_REPORT_USES)
    cli_usage_error(cli, "--var is for `analyze uses`");
  if (options.variable && options.variable[0] == '%') options.variable++;
  sl_module *module = cli_read(cli, cli_file(cli, 1), SL_CHECK_LABELS);
  if (!module) return EXIT_FAILURE;
  progress_show("analysing");
  return cli_finish(cli, sl_module_report(module, kind, &options, cli_output(cli)));
}

const Command analyze_command = {
    .name = "analyze",
    .operands = "cfg|dom|postdom|loops|live|reaching|available|busy|uses|structure [FILE]",
    .summary = "show dominators, loops or dataflow, as text or JSON",
    .details = "  cfg        edges, unreachable blocks and blocks that never exit\n"
               "  dom        dominators and dominance frontiers\n"
               "  postdom    post-dominators and control dependence\n"
               "  loops      the loop nesting forest, with irreducible loops\n"
               "  live       live variables\n"
               "  reaching   reaching definitions\n"
               "  available  available expressions\n"
               "  busy       very busy expressions\n"
               "  uses       each variable's definitions and uses\n"
               "  structure  the function as nested blocks, loops and ifs",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_FUNCTION,
    .options =
        (const Option[]){{"json", 0, NULL, "write JSON"},
                         {"sets", 0, NULL, "dom, loops: list whole sets, however large"},
                         {"var", 0, "NAME", "uses: only this variable"},
                         {"shadows", 0, NULL, "count the shadow variables of set and get"},
                         {"width", 0, "N", "wrap dataflow sets (default: at the terminal's edge)"},
                         {0}},
    .run = analyze,
};
