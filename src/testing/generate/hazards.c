// Instructions that would fault if they ran, in places where they do not.
#include "testing/generate/writer.h"

// Zero or not, in a way that few passes see through.
static Var *hidden_count(Writer *w) {
  const Var *seed = w->scope.at[below(w, 2)];
  const Var *zero = binary(w, INT, "sub", seed, copy_of(w, seed));
  Var *count = binary(w, INT, "add", zero, integer(w, chance(w, 70) ? 0 : 2));
  count->fixed = true;
  return count;
}

// It faults if `count` is 0. `cell` is null for a division.
static void write_risk(Writer *w, const Var *count, const Var *cell, const Var *total) {
  Var result = unique(w, INT);
  if (cell)
    assign(w, &result, "load %s", cell->name);
  else
    assign(w, &result, "div %s %s", w->scope.at[0]->name, count->name);
  assign(w, total, "add %s %s", total->name, result.name);
}

void write_hazard(Writer *w) {
  uint32_t scope = w->scope.count;
  const Var *count = hidden_count(w), *total = integer(w, 1), *zero = integer(w, 0);
  const Var *one = integer(w, 1), *index = integer(w, 0), *owner = NULL, *cell = NULL;
  if (w->features & WITH_MEMORY && chance(w, 40)) { // the cell at count / 2 - 1
    assign(w, owner = declare(w, INT_POINTER), "alloc %s", one->name);
    put(w, "store %s %s", owner->name, one->name);
    const Var *half = binary(w, INT, "div", count, integer(w, 2));
    cell = binary(w, INT_POINTER, "ptradd", owner, binary(w, INT, "sub", half, one));
  }
  // Either the loop does not run, or a test within it keeps the risk from running.
  bool is_guarded = chance(w, 50), tests_first = !is_guarded || chance(w, 50);
  const Var *limit = is_guarded ? integer(w, 2) : count;
  uint32_t top = new_label(w), exit = NONE;
  place_label(w, top);
  if (tests_first) exit = begin_if(w, binary(w, BOOL, "lt", index, limit));
  if (chance(w, 30)) put(w, "print %s", index->name);
  uint32_t skip = is_guarded ? begin_if(w, binary(w, BOOL, "gt", count, zero)) : NONE;
  write_risk(w, count, cell, total);
  if (is_guarded) place_label(w, skip);
  assign(w, index, "add %s %s", index->name, one->name);
  if (tests_first)
    put(w, "jmp .l%u", top);
  else
    branch(w, binary(w, BOOL, "lt", index, limit), top, exit = new_label(w));
  place_label(w, exit);
  put(w, "print %s", total->name);
  if (owner) put(w, "free %s", owner->name);
  w->scope.count = scope;
}
