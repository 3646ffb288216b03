// Usage: compile_rules OUTPUT.c FILE...    the tables that the library is built from
//        compile_rules --json FILE...      the same rules, a line each, on standard output
#include "rules.h"
#include <stdlib.h>

static void print_rule(const ParsedRule *rule) { json_write_rule(stdout, rule); }

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: compile_rules OUTPUT.c|--json FILE...\n", stderr);
    return EXIT_FAILURE;
  }
  bool as_json = strcmp(argv[1], "--json") == 0;
  for (int i = 2; i < argc; i++)
    read_rules(argv[i], as_json ? NULL : tables_take_line, as_json ? print_rule : tables_take_rule);
  FILE *out = as_json ? stdout : fopen(argv[1], "w");
  if (out && !as_json) tables_write(out);
  if (out && !ferror(out) && fclose(out) == 0) return EXIT_SUCCESS;
  perror(argv[1]);
  return EXIT_FAILURE;
}
