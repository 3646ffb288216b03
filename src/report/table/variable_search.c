// Finds the functions that have the variable of `--var`.
#include "report/facts.h"
#include "report/report.h"
#include "support/near_misses.h"

enum { IN_IR = 1 << 0, IN_SOURCE = 1 << 1 };

typedef struct {
  FunctionSpan functions;
  Str name;
  uint8_t *found;     // for each function
  NearMisses *misses; // on a second search, which runs on one thread
} Search;

static bool is_named(const Search *search, Str name) {
  if (search->misses) near_misses_offer(search->misses, name, name);
  return str_equal(name, search->name);
}

static void search_function(void *data, uint32_t index, Worker *worker) {
  const Search *search = data;
  const Function *fn = search->functions.at[index];
  const SourceVariable *source = source_variables(worker->spare, fn);
  Naming naming = naming_build(worker->spare, worker->scratch, fn);
  Out text = out_to_memory(worker->spare);
  for (ValueId id = 0; id < fn->values.count; id++) {
    if (value_at(fn, id)->kind > VALUE_PARAMETER) continue;
    out_clear(&text);
    variable_write(&text, fn, &naming, id);
    if (is_named(search, out_text(&text))) search->found[index] |= IN_IR;
    if (source && source[id].name.length && is_named(search, source[id].name))
      search->found[index] |= IN_SOURCE;
  }
}

FunctionSpan functions_with_variable(Arena *arena, FunctionSpan functions, const char *name,
                                     bool *is_source_name) {
  Search search = {functions, str_of(name), NEW_ZEROED(arena, uint8_t, functions.count), NULL};
  size_t weight = 0;
  FOR_EACH(const Function *const, fn, functions) weight += (*fn)->insts.count;
  parallel_for(arena->context, functions.count, weight, search_function, &search);
  VEC(const Function *) chosen = {0};
  for (uint32_t i = 0; i < functions.count; i++) {
    if (search.found[i]) vec_push(arena, &chosen, functions.at[i]);
    *is_source_name |= (search.found[i] & IN_SOURCE) != 0;
  }
  if (chosen.count) return (FunctionSpan){chosen.at, chosen.count};
  search.misses = &(NearMisses){.arena = arena, .wanted = search.name};
  parallel_for(arena->context, functions.count, 0, search_function, &search);
  fail_at(arena->context, SL_ERROR_ARGUMENT,
          functions.count ? module_locate(functions.at[0]->module, NONE) : NOWHERE,
          "there is no variable called '%s'%s", name, near_misses_question(search.misses));
}
