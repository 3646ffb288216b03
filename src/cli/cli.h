// What a subcommand is, and what the frame does for it. A typical one:
//
//   static int run(Cli *cli) {
//     sl_module *module = cli_read(cli, cli_file(cli, 0), SL_CHECK_ALL);
//     if (!module) return EXIT_FAILURE;
//     return cli_finish(cli, sl_module_write(module, SL_FORMAT_AUTO, cli_output(cli)));
//   }
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "output.h"
#include "terminal.h"
#include <sluice/sluice.h>
#include <stdatomic.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { EXIT_FAULT = 2 }; // of the program being run

typedef struct {
  const char *name;  // the long form, without dashes
  char letter;       // the short form, or 0
  const char *value; // what the help calls its value; null for a flag
  const char *help;
} Option;

// The shared options that a command takes, besides --help and --color.
enum {
  TAKES_INPUT = 1 << 0,    // --from, -I, -j
  TAKES_OUTPUT = 1 << 1,   // -o
  TAKES_FUNCTION = 1 << 2, // --function
  TAKES_PASSES = 1 << 3,   // -O, --passes, --only, --verify-each, --remarks and so on
  TAKES_TO = 1 << 4,       // --to
  TAKES_NUMBERS = 1 << 5,  // -5 and -.5 are operands
  TAKES_ANYTHING = 1 << 6  // nothing is parsed: every argument is an operand
};

typedef struct Cli Cli;

typedef struct {
  const char *name;
  const char *operands; // for the usage line, such as "cfg|dom [FILE]"; shells complete a|b|c
  const char *summary;  // one line
  const char *details;  // more for its --help, or null
  unsigned takes;
  const Option *options; // its own, ending in a zeroed row; or null
  int (*run)(Cli *cli);  // returns the exit status
} Command;

extern const Command check_command, convert_command, analyze_command, lint_command, opt_command,
    run_command, compile_command, graph_command, view_command, test_command, reduce_command,
    passes_command;
// The stand-in for the reference's tool of this name, or null.
const Command *bril_tool_named(const char *name);

typedef struct {
  const Option *option;
  const char *value; // "" for a flag
} GivenOption;

struct Cli {
  const Command *command;
  sl_context *context;
  const char **operands;
  size_t operand_count;
  GivenOption *given;
  size_t given_count;

  const char *function; // or null
  sl_read_options read; // `function` is left null: set it to have other bodies skipped
  sl_pass_options passes;
  char *named_passes, *skipped_passes; // the lists that `passes` points to
  bool bare_errors;                    // without their place, as brili prints them

  sl_module *module;   // the last one read
  sl_module **modules; // from cli_read_all
  size_t module_count;
  char bitcode_problem[1024];
  Output output;
  atomic_bool has_read_output; // the library has, unasked
};

// options.c

// Fills in `cli` from the arguments after the command's name, which is argv[0].
void cli_parse(Cli *cli, int argc, char **argv);
// The last value given for the option with this long name ("" for a flag), or null.
const char *cli_option(const Cli *cli, const char *name);
static inline bool cli_flag(const Cli *cli, const char *name) { return cli_option(cli, name); }
// The option's value, a whole number from 0 to `most`; `fallback` if it is not given.
uint64_t cli_number(Cli *cli, const char *name, uint64_t fallback, uint64_t most);
// The index of `word` in the null-terminated `choices`. Anything else, or null, is a usage error
// that lists them. `what` is a noun such as "target".
size_t cli_choice(Cli *cli, const char *what, const char *word, const char *const *choices);
// The format called bril, json or llvm.
sl_format cli_format_named(Cli *cli, const char *name);
// Prints a message with a pointer to --help, and exits.
_Noreturn void cli_usage_error(Cli *cli, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// Calls `visit` on each option that the command takes, its own first.
void command_each_option(const Command *command, void (*visit)(void *user, const Option *option),
                         void *user);

// help.c, manual.c and complete.c

// Prints the text with its long lines broken at spaces.
void help_print_wrapped(const char *text);
void help_program(const Command *const *commands, size_t count);
void help_command(const Command *command);
void help_man_page(const Command *const *commands, size_t count);
// `words` are those after the command's name; the last is the one being typed.
void help_complete(const Command *command, int count, char **words);

// output_name.c

// Whether OUT ends in this extension, such as ".svg", in any case.
bool cli_output_is(const Cli *cli, const char *extension);
// Refuses an OUT whose extension promises another kind of file than the command writes.
void cli_check_output_name(Cli *cli);
// Whether the two are one regular file. Null is standard output, and standard input.
bool is_same_file(const char *output, const char *input);
// Refuses to write over `path`, or over standard input for null. cli_read sees to a program and
// its imports, and cli_finish to any other file that the library has read.
void cli_protect_input(Cli *cli, const char *path);
// The message of that refusal, for the output's name.
#define INPUT_WOULD_BE_LOST "%s is an input, and what it holds would be lost"
// For sl_context_watch_files, with a Cli.
void cli_notice_file(void *user, const char *path);

// bitcode.c

// For sl_read_options.disassemble, with the Cli as `user`.
const char *cli_disassemble(void *user, const char *bitcode, size_t size, sl_sink text);

// session.c

// The operand at `index`, which must be the last one; null if there is none.
const char *cli_file(Cli *cli, size_t index);
// Reads `path`, or standard input for null or "-". On failure prints why and returns null.
// The frame owns the module, and frees it when the next is read.
sl_module *cli_read(Cli *cli, const char *path, sl_checking checking);
// Reads the operands from `first` on into cli->modules, or standard input if there are none. It
// goes on after a failure, and returns whether there was none.
bool cli_read_all(Cli *cli, size_t first, sl_checking checking);
// Runs the passes that the options choose, and prints remarks and times.
sl_status cli_optimize(Cli *cli, sl_module *module);
// For a command that runs none by default. Without them, an option about passes is a usage error.
bool cli_asks_for_passes(Cli *cli);
// Runs the module, with -p's count if `profile` is set, and finishes.
int cli_interpret(Cli *cli, sl_module *module, sl_run_options options, bool profile);
// The format that --to or OUT's extension asks for, or SL_FORMAT_AUTO.
sl_format cli_output_format(Cli *cli);
// Writes the module in that format, and finishes.
int cli_write_module(Cli *cli, sl_module *module);
// An unbuffered sink for OUT, or for standard output. OUT appears only in cli_finish.
sl_sink cli_output(Cli *cli);
// Whether the output goes to a terminal that should get colour.
bool cli_output_has_colour(const Cli *cli);
// Prints and clears the diagnostics; if `status` is a failure that none explains, says what it is.
void cli_report(Cli *cli, sl_status status);
// Reports, keeps the output if `status` is SL_OK, and returns the exit status.
int cli_finish(Cli *cli, sl_status status);
// Ends the process, dropping any output that was not finished.
_Noreturn void cli_exit(Cli *cli, int exit_status);

#endif
