// What OUT's name says, and the names that would mislead or destroy.
#include "cli.h"
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

// An extension, the commands that write such a file, and how to get one.
static const struct {
  const char *extensions[6];
  const Command *writers[5];
  const char *advice;
} kinds[] = {
    {{".bril"},
     {&convert_command, &opt_command, &test_command, &reduce_command},
     "use `sluice opt` or `sluice convert`"},
    {{".ll"},
     {&convert_command, &opt_command, &test_command, &reduce_command, &compile_command},
     "use `sluice opt` or `sluice convert`"},
    {{".json"},
     {&convert_command, &opt_command, &analyze_command, &lint_command, &reduce_command},
     "use `sluice analyze` or `sluice convert`"},
    {{".wasm", ".wat", ".masm"}, {&compile_command}, "use `sluice compile`"},
    {{".dot", ".svg"}, {&graph_command}, "use `sluice graph`"},
    {{".html"}, {&view_command}, "use `sluice view`"},
    {{".png", ".pdf", ".jpg", ".jpeg", ".gif", ".eps"},
     {0},
     "pipe `sluice graph` to Graphviz, as in `dot -Tpng`"},
    {{".bc"}, {0}, "pipe LLVM IR to `llvm-as`"},
};

bool cli_output_is(const Cli *cli, const char *extension) {
  const char *dot = cli->output.path ? strrchr(cli->output.path, '.') : NULL;
  return dot && extension && strcasecmp(dot, extension) == 0;
}

void cli_check_output_name(Cli *cli) {
  for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
    bool is_named = false, is_written = false;
    for (size_t i = 0; i < COUNT_OF(kinds->extensions); i++)
      is_named |= cli_output_is(cli, kinds[kind].extensions[i]);
    for (size_t i = 0; i < COUNT_OF(kinds->writers); i++)
      is_written |= kinds[kind].writers[i] == cli->command;
    if (is_named && !is_written)
      cli_usage_error(cli, "`%s` writes no such file as %s; for that, %s", cli->command->name,
                      cli->output.path, kinds[kind].advice);
  }
}

static bool find_file(const char *path, int otherwise, struct stat *status) {
  return (path ? stat(path, status) : fstat(otherwise, status)) == 0 && S_ISREG(status->st_mode);
}

bool is_same_file(const char *output, const char *input) {
  struct stat written, read;
  return find_file(output, STDOUT_FILENO, &written) && find_file(input, STDIN_FILENO, &read) &&
         read.st_dev == written.st_dev && read.st_ino == written.st_ino;
}

void cli_protect_input(Cli *cli, const char *path) {
  if (is_same_file(cli->output.path, path))
    cli_usage_error(cli, INPUT_WOULD_BE_LOST,
                    cli->output.path ? cli->output.path : "standard output");
}

void cli_notice_file(void *user, const char *path) {
  Cli *cli = user;
  if (cli->output.path && is_same_file(cli->output.path, path)) cli->has_read_output = true;
}
