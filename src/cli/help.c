// --help, made from the tables of commands and options.
#include "cli.h"
#include <stdio.h>

enum { HELP_COLUMN = 32 };

void help_program(const Command *const *commands, size_t count) {
  puts("Sluice analyses, optimises, runs and draws programs in Bril and LLVM IR.\n\n"
       "Usage: sluice COMMAND [OPTION...] [FILE]\n\nCommands:");
  for (size_t i = 0; i < count; i++)
    printf("  %-14s %s\n", commands[i]->name, commands[i]->summary);
  puts("\nFILE is Bril text (.bril), Bril JSON (.json) or LLVM IR (.ll); `-` or none is standard\n"
       "input. `sluice COMMAND --help` says more, and `sluice --version` gives the version.");
}

static void print_option(void *stream, const Option *option) {
  int width =
      option->letter ? fprintf(stream, "  -%c, ", option->letter) : fprintf(stream, "%6s", "");
  width += fprintf(stream, "--%s %s", option->name, option->value ? option->value : "");
  fprintf(stream, "%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
}

void help_command(const Command *command) {
  printf("sluice %s: %s\n\nUsage: sluice %s [OPTION...] %s\n\n", command->name, command->summary,
         command->name, command->operands);
  if (command->details) printf("%s\n\n", command->details);
  puts("Options:");
  command_each_option(command, print_option, stdout);
}
