#include "cli.h"

static int graph(Cli *cli) {
  static const char *const drawings[] = {"cfg", "dom", "postdom", NULL};
  static const char *const formats[] = {"dot", "svg", NULL};
  sl_drawing drawing =
      (sl_drawing)cli_choice(cli, "graph", cli->operand_count ? cli->operands[0] : NULL, drawings);
  const char *format = cli_option(cli, "format");
  sl_draw_options options = {.function = cli->read.function = cli->function,
                             .svg = format ? cli_choice(cli, "format", format, formats) == 1
                                           : cli_output_is(cli, ".svg"),
                             .no_statements = cli_flag(cli, "no-statements"),
                             .no_frontiers = cli_flag(cli, "no-frontiers")};
  sl_module *module = cli_read(cli, cli_file(cli, 1), SL_CHECK_LABELS);
  if (!module) return EXIT_FAILURE;
  progress_show("drawing");
  return cli_finish(cli, sl_module_draw(module, drawing, &options, cli_output(cli)));
}

const Command graph_command = {
    .name = "graph",
    .operands = "cfg|dom|postdom [FILE]",
    .summary = "draw the CFG or a dominator tree, as DOT or SVG",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_FUNCTION,
    .options =
        (const Option[]){
            {"format", 0, "dot|svg", "the format (default: by OUT's extension, else dot)"},
            {"no-statements", 0, NULL, "show blocks by name alone"},
            {"no-frontiers", 0, NULL, "DOT: leave out the dashed frontier edges"},
            {0}},
    .run = graph,
};
