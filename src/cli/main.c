// Finds the command, by the program's own name or by its first argument, and runs it.
#include "cc.h"
#include "engine.h"
#include "shell.h"
#include <stdio.h>
#include <string.h>

static const Command *const commands[] = {
    &check_command, &convert_command, &analyze_command, &lint_command,   &opt_command,
    &run_command,   &compile_command, &cc_command,      &cxx_command,    &install_miden_command,
    &graph_command, &view_command,    &test_command,    &reduce_command, &passes_command};
enum { COMMAND_COUNT = COUNT_OF(commands) };

static const Command *find(const char *name) {
  for (size_t i = 0; i < COMMAND_COUNT; i++)
    if (strcmp(commands[i]->name, name) == 0) return commands[i];
  return NULL;
}

static const Command *command_named(Cli *cli, const char *name) {
  const char *names[COMMAND_COUNT + 1] = {0};
  for (size_t i = 0; i < COMMAND_COUNT; i++) names[i] = commands[i]->name;
  return commands[cli_choice(cli, "command", name, names)];
}

// The command for which the program stands under this name, or null.
static const Command *command_called(const char *name) {
  if (strcmp(name, "sluice-cc") == 0) return &cc_command;
  return strcmp(name, "sluice-c++") == 0 ? &cxx_command : bril_tool_named(name);
}

static void complete(int count, char **words) {
  const Command *command = count > 1 ? find(words[0]) : NULL;
  if (command) help_complete(command, count - 1, words + 1);
  bool wants_command = count <= 1 || (count == 2 && strcmp(words[0], "help") == 0);
  for (size_t i = 0; wants_command && i < COMMAND_COUNT; i++) puts(commands[i]->name);
}

// Answers what is asked of the program as a whole, and says whether anything was.
static bool answer_about_program(Cli *cli, int argc, char **argv) {
  const char *word = argc > 1 ? argv[1] : "--help";
  if (strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0)
    printf("sluice %s\n", sl_version());
  else if (strcmp(word, "--man-page") == 0)
    help_man_page(commands, COMMAND_COUNT);
  else if (strcmp(word, "--complete") == 0)
    complete(argc - 2, argv + 2);
  else if (strcmp(word, "help") != 0 && strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0)
    return false;
  else if (argc > 2)
    help_command(command_named(cli, argv[2]));
  else
    help_program(commands, COMMAND_COUNT);
  return true;
}

int main(int argc, char **argv) {
  static Cli cli;
  const char *called = argc ? argv[0] : "", *slash = strrchr(called, '/');
  cli.command = command_called(slash ? slash + 1 : called);
  if (!cli.command) {
    if (answer_about_program(&cli, argc, argv))
      cli_exit(&cli, argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE);
    cli.command = command_named(&cli, argv[1]);
    argc--;
    argv++;
  }
  cli.context = sl_context_new(NULL);
  if (!cli.context) cli_exit(&cli, cli_finish(&cli, SL_ERROR_MEMORY));
  sl_context_set_shell(cli.context, system_shell());
  sl_context_watch_files(cli.context, cli_notice_file, &cli);
  cli_parse(&cli, argc, argv);
  cli_exit(&cli, cli.command->run(&cli));
}
