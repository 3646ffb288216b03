// --help, made from the tables of commands and options.
#include "cli.h"
#include <stdio.h>
#include <string.h>

enum { TEXT_WIDTH = 100, HELP_COLUMN = 34 };

void help_print_wrapped(const char *text) {
  while (*text) {
    size_t length = strcspn(text, "\n");
    if (length > TEXT_WIDTH) {
      length = TEXT_WIDTH;
      while (length && text[length] != ' ') length--;
      if (!length) length = strcspn(text, " \n");
    }
    printf("%.*s\n", (int)length, text);
    text += length + (text[length] != '\0');
  }
}

void help_program(const Command *const *commands, size_t count) {
  puts("Sluice analyses, optimises, runs and draws programs in Bril and LLVM IR.\n\n"
       "Usage: sluice COMMAND [OPTION...] [FILE]\n\nCommands:");
  for (size_t i = 0; i < count; i++)
    printf("  %-14s %s\n", commands[i]->name, commands[i]->summary);
  puts("\nFILE is Bril text (.bril), Bril JSON (.json), or LLVM IR as text (.ll) or bitcode; `-` "
       "or\n"
       "none is standard input.\n"
       "`sluice COMMAND --help` says more, and `sluice --version` gives the version.");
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
  if (command->details) {
    help_print_wrapped(command->details);
    putchar('\n');
  }
  if (!(command->takes & TAKES_ANYTHING)) puts("Options:");
  command_each_option(command, print_option, stdout);
}
