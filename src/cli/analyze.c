#include "cli.h"
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static unsigned terminal_width(const Cli *cli) {
  struct winsize size;
  return !cli->output.path && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static sl_report_options options_for(Cli *cli, sl_report kind) {
  static const char *const names[] = {"auto", "source", "ir", NULL};
  static const char *const about_sets[] = {"trace", "each-instruction"};
  const char *chosen_names = cli_option(cli, "names");
  sl_report_options options = {
      .function = cli->function,
      .variable = cli_option(cli, "var"),
      .json = cli_flag(cli, "json") || cli_output_is(cli, ".json"),
      .colour = cli_output_has_colour(cli),
      .width = (unsigned)cli_number(cli, "width", terminal_width(cli), UINT16_MAX),
      .sets = cli_flag(cli, "sets"),
      .shadows = cli_flag(cli, "shadows"),
      .all = cli_flag(cli, "all"),
      .trace = cli_flag(cli, "trace"),
      .each_instruction = cli_flag(cli, "each-instruction"),
      .names = chosen_names ? cli_choice(cli, "--names", chosen_names, names) : SL_NAMES_AUTO};
  if (options.variable && kind != SL_REPORT_USES)
    cli_usage_error(cli, "--var is for `analyze uses`");
  if (options.variable && options.variable[0] == '%') options.variable++;
  bool has_sets = (kind >= SL_REPORT_LIVE && kind <= SL_REPORT_BUSY) ||
                  kind == SL_REPORT_CONSTANTS || kind == SL_REPORT_RANGES;
  for (size_t i = 0; i < COUNT_OF(about_sets); i++)
    if (!has_sets && cli_flag(cli, about_sets[i]))
      cli_usage_error(cli, "--%s is for live, reaching, available, busy, constants and ranges",
                      about_sets[i]);
  return options;
}

static int compare(Cli *cli, sl_report kind, const sl_report_options *options, const char *theirs) {
  const char *path = cli_file(cli, 1);
  if (strcmp(theirs, "-") == 0) theirs = NULL;
  if (kind == SL_REPORT_STRUCTURE)
    cli_usage_error(cli, "--compare is not for `structure`, which has many right answers");
  if (options->json || options->trace || options->each_instruction || options->variable)
    cli_usage_error(
        cli, "--compare writes its own text: drop --json, --trace, --each-instruction and --var");
  if (!theirs && (!path || strcmp(path, "-") == 0))
    cli_usage_error(cli, "the program and the answer cannot both be standard input");
  cli_protect_input(cli, theirs);
  sl_module *module = cli_read(cli, path, SL_CHECK_LABELS);
  if (!module) return EXIT_FAILURE;
  bool agrees;
  int status = cli_finish(
      cli, sl_module_compare(module, kind, options, theirs, NULL, 0, cli_output(cli), &agrees));
  return agrees ? status : EXIT_FAILURE;
}

static int analyze(Cli *cli) {
  static const char *const kinds[] = {"cfg",       "dom",       "postdom", "loops", "live",
                                      "reaching",  "available", "busy",    "uses",  "structure",
                                      "constants", "ranges",    "calls",   NULL};
  sl_report kind =
      (sl_report)cli_choice(cli, "analysis", cli->operand_count ? cli->operands[0] : NULL, kinds);
  sl_report_options options = options_for(cli, kind);
  if (cli_flag(cli, "compare")) return compare(cli, kind, &options, cli_option(cli, "compare"));
  if (kind != SL_REPORT_CALLS) cli->read.function = cli->function;
  if (!cli_read_all(cli, 1, SL_CHECK_LABELS)) return EXIT_FAILURE;
  progress_show("analysing");
  return cli_finish(
      cli, sl_modules_report(cli->modules, cli->module_count, kind, &options, cli_output(cli)));
}

const Command analyze_command = {
    .name = "analyze",
    .operands = "cfg|dom|postdom|loops|live|reaching|available|busy|uses|structure|constants|"
                "ranges|calls [FILE...]",
    .summary = "show dominators, loops, dataflow, values or calls, as text or JSON",
    .details = "  cfg        edges, unreachable blocks and blocks that never exit\n"
               "  dom        dominators and dominance frontiers\n"
               "  postdom    post-dominators and control dependence\n"
               "  loops      the loop nesting forest, with irreducible loops\n"
               "  live       live variables\n"
               "  reaching   reaching definitions\n"
               "  available  available expressions\n"
               "  busy       very busy expressions\n"
               "  uses       each variable's definitions and uses\n"
               "  structure  the function as loops, ifs and switches\n"
               "  constants  conditional constant propagation\n"
               "  ranges     the bounds of each integer variable\n"
               "  calls      the call graph, over all the files together",
    .takes = TAKES_INPUT | TAKES_OUTPUT | TAKES_FUNCTION,
    .options =
        (const Option[]){
            {"json", 0, NULL, "write JSON"},
            {"trace", 0, NULL, "show each visit of a dataflow solver"},
            {"each-instruction", 0, NULL, "give the sets between instructions too"},
            {"compare", 0, "THEIRS", "check your own answer: JSON, or as from dom.py or df.py"},
            {"sets", 0, NULL, "list whole sets, however large"},
            {"all", 0, NULL, "show the functions with nothing to say too"},
            {"names", 0, "auto|source|ir", "what to call variables, with debug information"},
            {"var", 0, "NAME", "uses: only this variable"},
            {"shadows", 0, NULL, "count the shadow variables of set and get"},
            {"width", 0, "N", "wrap dataflow sets (default: at the terminal's edge)"},
            {0}},
    .run = analyze,
};
