// The shared options, and the parsing of a command's arguments.
#include "cli.h"
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const struct {
  unsigned group; // 0 for every command
  Option option;
} shared_options[] = {
    {TAKES_OUTPUT, {"output", 'o', "OUT", "write to OUT, whole or not at all"}},
    {TAKES_TO, {"to", 0, "bril|json", "the output's format (default: by OUT, else as read)"}},
    {TAKES_FUNCTION,
     {"function", 'f', "NAME",
      "work on this function alone: a symbol, a source name or a pattern"}},
    {TAKES_PASSES, {"level", 'O', "0|1|2", "run the passes of this level; 0 has none"}},
    {TAKES_PASSES,
     {"passes", 0, "PASS,...",
      "run these passes, and those that they follow; exec:COMMAND is your own"}},
    {TAKES_PASSES, {"only", 0, NULL, "do not pull in the passes that they follow"}},
    {TAKES_PASSES, {"skip", 0, "PASS,...", "leave these passes out"}},
    {TAKES_PASSES, {"verify-each", 0, NULL, "run the verifier after each pass"}},
    {TAKES_PASSES, {"print-after", 0, "PASS", "show the IR after PASS, or after `all`"}},
    {TAKES_PASSES, {"remarks", 0, NULL, "say what each pass did, and why"}},
    {TAKES_PASSES, {"time-passes", 0, NULL, "show the time that each pass took"}},
    {TAKES_PASSES, {"ignore-optnone", 0, NULL, "optimise LLVM functions marked optnone too"}},
    {TAKES_PASSES, {"treeify-budget", 0, "N", "the most instructions that treeify may leave"}},
    {TAKES_INPUT, {"from", 0, "bril|json|llvm", "the input's format, whatever its name"}},
    {TAKES_INPUT, {"import-path", 'I', "FOLDER", "also look here for Bril imports; repeatable"}},
    {TAKES_INPUT, {"jobs", 'j', "N", "use N threads (default: one for each core)"}},
    {0, {"color", 0, "auto|always|never", "when to use colour"}},
    {0, {"help", 'h', NULL, "show this help"}},
};

void command_each_option(const Command *command, void (*visit)(void *user, const Option *option),
                         void *user) {
  if (command->takes & TAKES_ANYTHING) return; // all go to another program
  for (const Option *own = command->options; own && own->name; own++) visit(user, own);
  for (size_t i = 0; i < COUNT_OF(shared_options); i++)
    if (!shared_options[i].group || shared_options[i].group & command->takes)
      visit(user, &shared_options[i].option);
}

void cli_usage_error(Cli *cli, const char *format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  terminal_error("%s", message);
  const char *command = cli->command ? cli->command->name : "";
  fprintf(stderr, "Try `sluice %s%s--help`.\n", command, *command ? " " : "");
  cli_exit(cli, EXIT_FAILURE);
}

static bool is_called(const GivenOption *given, const char *name) {
  return strcmp(given->option->name, name) == 0;
}

const char *cli_option(const Cli *cli, const char *name) {
  for (size_t i = cli->given_count; i--;)
    if (is_called(&cli->given[i], name)) return cli->given[i].value;
  return NULL;
}

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

uint64_t cli_number(Cli *cli, const char *name, uint64_t fallback, uint64_t most) {
  const char *text = cli_option(cli, name);
  if (!text) return fallback;
  char *end;
  errno = 0;
  uint64_t number = strtoull(text, &end, 10);
  if (!is_digit(*text) || *end || errno || number > most)
    cli_usage_error(cli, "--%s takes a whole number from 0 to %" PRIu64 ", not `%s`", name, most,
                    text);
  return number;
}

size_t cli_choice(Cli *cli, const char *what, const char *word, const char *const *choices) {
  char list[512] = "";
  for (size_t i = 0; choices[i]; i++) {
    if (word && strcmp(word, choices[i]) == 0) return i;
    size_t used = strlen(list);
    const char *separator = choices[i + 1] ? ", " : " or ";
    snprintf(list + used, sizeof list - used, "%s%s", i ? separator : "", choices[i]);
  }
  if (!word) cli_usage_error(cli, "no %s was given; choose %s", what, list);
  cli_usage_error(cli, "unknown %s `%s`; choose %s", what, word, list);
}

enum { MOST_OPTIONS = 48, OPERAND = 1, FIRST_LONG_CODE = 256 };

// A command's options as getopt_long wants them.
typedef struct {
  const Option *options[MOST_OPTIONS];
  struct option long_forms[MOST_OPTIONS + 1];
  char letters[2 * MOST_OPTIONS + 3];
  int count;
} Syntax;

static void add_to_syntax(void *user, const Option *option) {
  Syntax *syntax = user;
  if (syntax->count == MOST_OPTIONS) abort();
  int code = option->letter ? option->letter : FIRST_LONG_CODE + syntax->count;
  syntax->long_forms[syntax->count] =
      (struct option){option->name, option->value ? required_argument : no_argument, NULL, code};
  syntax->options[syntax->count++] = option;
  if (!option->letter) return;
  char *end = strchr(syntax->letters, '\0');
  end[0] = option->letter;
  end[1] = option->value ? ':' : '\0';
}

static const Option *option_with_code(const Syntax *syntax, int code) {
  for (int i = 0; i < syntax->count; i++)
    if (syntax->long_forms[i].val == code) return syntax->options[i];
  return NULL;
}

static bool is_negative_number(const char *word) {
  return word[0] == '-' &&
         (is_digit(word[1]) || (word[1] == '.' && is_digit(word[2])) || !strcmp(word, "-Infinity"));
}

static _Noreturn void refuse_option(Cli *cli, const Syntax *syntax, const char *word) {
  const Option *known = option_with_code(syntax, optopt);
  if (known && known->value) cli_usage_error(cli, "%s needs a value: %s", word, known->value);
  if (known) cli_usage_error(cli, "--%s takes no value", known->name);
  cli_usage_error(cli, "`%s` is not an option of `%s`", word, cli->command->name);
}

static void *allocate(Cli *cli, size_t count, size_t size) {
  void *items = calloc(count + 1, size);
  if (items) return items;
  terminal_error("%s", sl_status_text(SL_ERROR_MEMORY));
  cli_exit(cli, EXIT_FAILURE);
}

static void split_arguments(Cli *cli, int argc, char **argv) {
  Syntax syntax = {.letters = "-:"}; // operands come back in order, and errors are ours to print
  command_each_option(cli->command, add_to_syntax, &syntax);
  while (optind < argc && !(cli->command->takes & TAKES_ANYTHING)) {
    const char *word = argv[optind];
    if (cli->command->takes & TAKES_NUMBERS && is_negative_number(word)) {
      cli->operands[cli->operand_count++] = argv[optind++];
      continue;
    }
    int code = getopt_long(argc, argv, syntax.letters, syntax.long_forms, NULL);
    const Option *option = option_with_code(&syntax, code);
    if (code == -1) break;
    if (code == OPERAND)
      cli->operands[cli->operand_count++] = optarg;
    else if (option)
      cli->given[cli->given_count++] = (GivenOption){option, option->value ? optarg : ""};
    else
      refuse_option(cli, &syntax, word);
  }
  while (optind < argc) cli->operands[cli->operand_count++] = argv[optind++];
}

static void apply_input_options(Cli *cli) {
  const char *from = cli_option(cli, "from");
  if (from) cli->read.format = cli_format_named(cli, from);
  const char **paths = allocate(cli, cli->given_count, sizeof *paths);
  for (size_t i = 0; i < cli->given_count; i++)
    if (is_called(&cli->given[i], "import-path"))
      paths[cli->read.import_path_count++] = cli->given[i].value;
  cli->read.import_paths = paths;
  sl_context_set_threads(cli->context, (unsigned)cli_number(cli, "jobs", 0, 4096));
}

// Every value given for the option, with commas between them; or null. The caller frees it.
static char *joined_values(Cli *cli, const char *name) {
  size_t size = 0;
  for (size_t i = 0; i < cli->given_count; i++)
    if (is_called(&cli->given[i], name)) size += strlen(cli->given[i].value) + 1;
  if (!size) return NULL;
  char *list = allocate(cli, size, 1), *end = list;
  for (size_t i = 0; i < cli->given_count; i++)
    if (is_called(&cli->given[i], name))
      end += sprintf(end, "%s%s", end == list ? "" : ",", cli->given[i].value);
  return list;
}

bool cli_asks_for_passes(Cli *cli) {
  static const char *const about_passes[] = {"only",        "skip",    "verify-each",
                                             "print-after", "remarks", "time-passes"};
  if (cli_flag(cli, "passes") || cli_flag(cli, "level")) return true;
  for (size_t i = 0; i < COUNT_OF(about_passes); i++)
    if (cli_flag(cli, about_passes[i]))
      cli_usage_error(cli, "--%s needs -O or --passes, as no pass runs otherwise", about_passes[i]);
  return false;
}

static void apply_pass_options(Cli *cli) {
  const char *passes = cli->named_passes = joined_values(cli, "passes");
  cli->skipped_passes = joined_values(cli, "skip");
  bool has_level = cli_flag(cli, "level");
  if (passes && has_level) cli_usage_error(cli, "give either -O or --passes, not both");
  unsigned level = (unsigned)cli_number(cli, "level", 0, 2);
  cli->passes = (sl_pass_options){
      .level = level,
      .passes = has_level && level == 0 ? "" : passes,
      .only = cli_flag(cli, "only"),
      .skip = cli->skipped_passes,
      .verify_each = cli_flag(cli, "verify-each"),
      .remarks = cli_flag(cli, "remarks"),
      .ignore_optnone = cli_flag(cli, "ignore-optnone"),
      .function = cli->function,
      .treeify_budget = cli_number(cli, "treeify-budget", 0, UINT32_MAX),
      .print_after = cli_option(cli, "print-after"),
      .print_sink = terminal_sink(),
  };
}

sl_format cli_format_named(Cli *cli, const char *name) {
  static const char *const names[] = {"bril", "json", "llvm", NULL};
  return SL_FORMAT_BRIL + cli_choice(cli, "format", name, names);
}

void cli_parse(Cli *cli, int argc, char **argv) {
  size_t letters = 0; // each can be an option, as in -ph
  for (int i = 0; i < argc; i++) letters += strlen(argv[i]);
  cli->operands = allocate(cli, (size_t)argc, sizeof *cli->operands);
  cli->given = allocate(cli, letters, sizeof *cli->given);
  split_arguments(cli, argc, argv);
  if (cli_flag(cli, "help")) {
    help_command(cli->command);
    cli_exit(cli, EXIT_SUCCESS);
  }
  static const char *const colour_choices[] = {"auto", "always", "never", NULL};
  const char *colour = cli_option(cli, "color");
  if (colour) terminal_choose_colour(cli_choice(cli, "--color", colour, colour_choices));

  const char *output = cli_option(cli, "output");
  if (output && !*output) cli_usage_error(cli, "the output's name is empty");
  if (output && strcmp(output, "-") != 0) cli->output.path = output;
  cli_check_output_name(cli);
  cli->function = cli_option(cli, "function");
  if (cli->function && *cli->function == '@') cli->function++;
  apply_input_options(cli);
  apply_pass_options(cli);
}
