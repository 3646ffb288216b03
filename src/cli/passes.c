#include "cli.h"
#include <stdio.h>
#include <string.h>

static void list(void) {
  sl_pass_info pass;
  for (size_t i = 0; sl_pass_at(i, &pass); i++) {
    char level[16] = "";
    if (pass.level) snprintf(level, sizeof level, "-O%u", pass.level);
    printf("%-16s %-4s %s\n", pass.name, level, pass.summary);
  }
}

static void describe(Cli *cli, const char *name) {
  sl_pass_info pass;
  size_t index = 0;
  do {
    if (!sl_pass_at(index++, &pass))
      cli_usage_error(cli, "unknown pass `%s`; `sluice passes` lists them", name);
  } while (strcmp(pass.name, name) != 0);
  printf("%s: %s\n\n", pass.name, pass.summary);
  help_print_wrapped(pass.description);
  sl_pass_synonyms synonyms;
  sl_pass_synonyms_at(index - 1, &synonyms);
  printf("\nin textbooks   %s\n", synonyms.textbook);
  printf("in LLVM        %s\n", synonyms.llvm ? synonyms.llvm : "nothing like it");
  printf("runs on        each %s\n", pass.scope);
  printf("follows        %s\n", pass.follows ? pass.follows : "nothing");
  printf("needs SSA      %s\n", pass.needs_ssa ? "yes" : "no");
  printf("keeps the CFG  %s\n", pass.preserves_cfg ? "yes" : "no");
  if (pass.level) printf("part of        -O%u and above\n", pass.level);
}

static int passes(Cli *cli) {
  if (!cli->operand_count) list();
  for (size_t i = 0; i < cli->operand_count; i++) {
    if (i) putchar('\n');
    describe(cli, cli->operands[i]);
  }
  return EXIT_SUCCESS;
}

const Command passes_command = {
    .name = "passes",
    .operands = "[PASS...]",
    .summary = "list the passes, or describe one in full",
    .run = passes,
};
