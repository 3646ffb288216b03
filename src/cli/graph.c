#include "cli.h"

static int graph(Cli *cli) {
  static const char *const drawings[] = {"cfg", "dom", "postdom", "calls", NULL};
  static const char *const names[] = {"auto", "source", "ir", NULL};
  static const char *const formats[] = {"dot", "svg", NULL};
  sl_drawing drawing =
      (sl_drawing)cli_choice(cli, "graph", cli->operand_count ? cli->operands[0] : NULL, drawings);
  const char *format = cli_option(cli, "format"), *chosen_names = cli_option(cli, "names");
  sl_draw_options options = {
      .function = cli->function,
      .svg = format ? cli_choice(cli, "format", format, formats) == 1 : cli_output_is(cli, ".svg"),
      .no_statements = cli_flag(cli, "no-statements"),
      .no_frontiers = cli_flag(cli, "no-frontiers"),
      .ir_names = chosen_names && cli_choice(cli, "--names", chosen_names, names) == SL_NAMES_IR};
  if (drawing != SL_DRAW_CALLS) cli->read.function = cli->function;
  if (!cli_read_all(cli, 1, SL_CHECK_LABELS)) return EXIT_FAILURE;
  progress_show("drawing");
  return cli_finish(
      cli, sl_modules_draw(cli->modules, cli->module_count, drawing, &options, cli_output(cli)));
}

const Command graph_command = {
    .name = "graph",
    .operands = "cfg|dom|postdom|calls [FILE...]",
    .summary = "draw the CFG, a dominator tree or the call graph, as DOT or SVG",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_FUNCTION,
    .options =
        (const Option[]){
            {"format", 0, "dot|svg", "the format (default: by OUT's extension, else dot)"},
            {"no-statements", 0, NULL, "show blocks by name alone"},
            {"no-frontiers", 0, NULL, "DOT: leave out the dashed frontier edges"},
            {"names", 0, "auto|source|ir", "what to call variables, with debug information"},
            {0}},
    .run = graph,
};
