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

static void offer_passes(const char *word) {
  const char *comma = strrchr(word, ',');
  sl_pass_info pass;
  for (size_t i = 0; sl_pass_at(i, &pass); i++)
    printf("%.*s%s\n", comma ? (int)(comma + 1 - word) : 0, word, pass.name);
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
  bool has_operand = false;
  for (int i = 0; i < count - 1; i++) {
    has_operand |= !awaiting && words[i][0] != '-';
    awaiting = awaiting ? NULL : option_awaiting_value(command, words[i]);
  }
  const char *word = words[count - 1];
  if (!awaiting && *word == '-')
    command_each_option(command, offer_option, stdout);
  else if (strstr(awaiting ? awaiting->value : command->operands, "PASS"))
    offer_passes(word);
  else if (awaiting || !has_operand)
    offer_alternatives(awaiting ? awaiting->value : command->operands);
}
