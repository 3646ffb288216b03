// Prints random Bril programs that have an irreducible loop, each after a line `# seed N`.
#include "graph/loops.h"
#include "ir/cfg.h"
#include "testing/random_bril.h"
#include <sluice/module.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_irreducible(Arena *arena, Arena *scratch, Str text) {
  sl_module *module;
  if (sl_module_read(arena->context, NULL, text.at, text.length, NULL, &module) != SL_OK) exit(1);
  bool found = false;
  FOR_EACH(Function *, fn, module->functions) {
    Graph graph = function_graph(arena, *fn);
    found |= !loops_build(arena, scratch, &graph).reducible;
  }
  sl_module_free(module);
  return found;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: irreducible_bril COUNT SEED [FEATURE TO LEAVE OUT]...\n", stderr);
    return 1;
  }
  unsigned features = WITH_ALL_THAT_ENDS;
  for (int i = 3; i < argc; i++) features &= ~(unsigned)bril_feature_named(str_of(argv[i]));
  sl_context *context = sl_context_new(NULL);
  Arena arena = arena_make(context), scratch = arena_make(context);
  unsigned long long count = strtoull(argv[1], NULL, 10);
  for (unsigned long long seed = strtoull(argv[2], NULL, 10); count; seed++, arena_reset(&arena)) {
    Str text = random_bril(&arena, seed, features).text;
    if (!is_irreducible(&arena, &scratch, text)) continue;
    printf("# seed %llu\n%.*s", seed, STR_ARGS(text));
    count--;
  }
  arena_free(&arena);
  arena_free(&scratch);
  sl_context_free(context);
  return 0;
}
