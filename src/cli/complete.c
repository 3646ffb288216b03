// The words that a shell's completion may offer. Where none is printed, it offers file names.
#include "cli.h"
#include <stdio.h>
#include <string.h>

// A placeholder such as "wasm|wat|masm" lists its own choices.
static void offer_alternatives(const char *placeholder) {
  size_t length = strcspn(placeholder, " ");
  if (!memchr(placeholder, '|', length)) return;
  for (size_t i = 0; i < length; i++) putchar(placeholder[i] == '|' ? '\n' : placeholder[i]);
  putchar('\n');
}

// Null past the last.
typedef const char *NameAt(size_t index);

static const char *pass_name(size_t index) {
  sl_pass_info pass;
  return sl_pass_at(index, &pass) ? pass.name : NULL;
}

static const char *rule_name(size_t index) {
  sl_rule_info rule;
  return sl_rule_at(index, &rule) ? rule.name : NULL;
}

static const char *finding_name(size_t index) { return sl_finding_kind_name(index); }

// For the last place in a list with commas.
static void offer_names(const char *word, NameAt *name_at) {
  const char *comma = strrchr(word, ',');
  for (size_t i = 0; name_at(i); i++)
    printf("%.*s%s\n", comma ? (int)(comma + 1 - word) : 0, word, name_at(i));
}

static void offer_option(void *stream, const Option *option) {
  fprintf(stream, "--%s\n", option->name);
}

typedef struct {
  const char *word;
  const Option *found;
} Search;

static void match_option_with_value(void *user, const Option *option) {
  Search *search = user;
  const char *word = search->word;
  if (!option->value || word[0] != '-' || !word[1]) return;
  if (word[1] == '-' ? strcmp(word + 2, option->name) == 0 : word[1] == option->letter && !word[2])
    search->found = option;
}

static const Option *option_awaiting_value(const Command *command, const char *word) {
  Search search = {word, NULL};
  command_each_option(command, match_option_with_value, &search);
  return search.found;
}

void help_complete(const Command *command, int count, char **words) {
  const Option *awaiting = NULL;
  bool has_operand = false, is_about_rules = false;
  for (int i = 0; i < count - 1; i++) {
    has_operand |= !awaiting && words[i][0] != '-';
    is_about_rules |= strcmp(words[i], "--rules") == 0;
    awaiting = awaiting ? NULL : option_awaiting_value(command, words[i]);
  }
  const char *word = words[count - 1];
  if (!awaiting && *word == '-')
    command_each_option(command, offer_option, stdout);
  else if (strstr(awaiting ? awaiting->value : command->operands, "PASS"))
    offer_names(word, is_about_rules ? rule_name : pass_name);
  else if (awaiting && strstr(awaiting->value, "KIND"))
    offer_names(word, finding_name);
  else if (awaiting || !has_operand)
    offer_alternatives(awaiting ? awaiting->value : command->operands);
}
