// The man page, made from the tables of commands and options.
#include "cli.h"
#include <stdio.h>

static void print_roff(const char *text) {
  fputs("\\&", stdout); // so that a leading dot is no request
  for (; *text; text++) {
    if (*text == '\\')
      fputs("\\e", stdout);
    else if (*text == '\n')
      fputs("\n.br\n\\&", stdout);
    else
      printf("%s%c", *text == '-' ? "\\" : "", *text);
  }
}

static void print_option(void *unused __attribute__((unused)), const Option *option) {
  fputs(".TP\n\\fB", stdout);
  if (option->letter) printf("\\-%c\\fR, \\fB", option->letter);
  fputs("\\-\\-", stdout);
  print_roff(option->name);
  if (option->value) printf(" \\fI%s", option->value);
  fputs("\\fR\n", stdout);
  print_roff(option->help);
  putchar('\n');
}

static void print_command(const Command *command) {
  printf(".SS \"sluice %s [OPTION...] ", command->name);
  print_roff(command->operands);
  fputs("\"\n", stdout);
  print_roff(command->summary);
  if (command->details) {
    fputs("\n.PP\n", stdout);
    print_roff(command->details);
  }
  putchar('\n');
  command_each_option(command, print_option, NULL);
}

void help_man_page(const Command *const *commands, size_t count) {
  printf(".TH SLUICE 1 \"\" \"Sluice %s\"\n", sl_version());
  puts(".SH NAME\nsluice \\- analyse, optimise, run and draw programs in Bril and LLVM IR\n"
       ".SH SYNOPSIS\n.B sluice\n.I COMMAND\n[\\fIOPTION\\fR...] [\\fIFILE\\fR]\n"
       ".SH DESCRIPTION\n"
       "FILE is Bril text (.bril), Bril JSON (.json), or LLVM IR as text (.ll) or bitcode.\n"
       "With \\- or no FILE it is standard input, and its first token tells the format.\n"
       "Options may stand before or after FILE.\n.PP\n"
       "Called as\n.BR bril2json ,\n.BR bril2txt ,\n.B brili\nor\n.BR brilck ,\n"
       "the program stands in for that tool.\n"
       ".SH COMMANDS");
  for (size_t i = 0; i < count; i++) print_command(commands[i]);
  puts(
      ".SH EXIT STATUS\n"
      "0 on success, 1 for bad input or usage, and 2 when the program being run faults.\n"
      "It is also 1 for findings under lint \\-\\-werror, a difference under \\-\\-compare, and a\n"
      "pass that fails test. cc and c++ end as clang would, and a WASI program as it chooses.\n"
      ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nUnless empty, turns colour off.\n"
      ".TP\n.B SLUICE_CLANG\nThe clang that cc, c++ and run call.\n"
      ".TP\n.B SLUICE_LLVM_DIS\nThe llvm\\-dis that turns bitcode into text.\n"
      ".TP\n.B SLUICE_MIDEN\nThe folder in which install\\-miden keeps the Miden VM.\n"
      ".TP\n.B TMPDIR\nThe folder for temporary files.\n"
      ".SH SEE ALSO\nThe manual, in share/doc/sluice/commands.md under the installation prefix.");
}
