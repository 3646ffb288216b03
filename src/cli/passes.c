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

static void print_rule(const sl_rule_info *rule) {
  enum { NAME_COLUMN = 21 };
  int length = printf("%s:", rule->name);
  printf("%*s%s => %s", length < NAME_COLUMN ? NAME_COLUMN - length : 1, "", rule->pattern,
         rule->result);
  if (*rule->condition) printf(" if %s", rule->condition);
  if (*rule->profit) printf(" when %s", rule->profit);
  putchar('\n');
}

static int list_rules(Cli *cli) {
  sl_rule_info rule;
  for (size_t i = 0; !cli->operand_count && sl_rule_at(i, &rule); i++) print_rule(&rule);
  for (size_t i = 0; i < cli->operand_count; i++) {
    size_t index = 0;
    do {
      if (!sl_rule_at(index++, &rule))
        cli_usage_error(cli, "unknown rule `%s`; `sluice passes --rules` lists them",
                        cli->operands[i]);
    } while (strcmp(rule.name, cli->operands[i]) != 0);
    print_rule(&rule);
  }
  return EXIT_SUCCESS;
}

static int passes(Cli *cli) {
  if (cli_flag(cli, "rules")) return list_rules(cli);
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
    .options =
        (const Option[]){{"rules", 0, NULL, "list the rules of algebra, or the named ones"}, {0}},
    .run = passes,
};
