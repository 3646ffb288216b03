// Allocations that are not simply made, filled and freed in one place, and accesses that are safe
// only where they stand.
#include "testing/generate/writer.h"

const char pointer_functions[] = "@make(value: int): ptr<int> {\n"
                                 "  size: int = const 2;\n"
                                 "  first: ptr<int> = alloc size;\n"
                                 "  one: int = const 1;\n"
                                 "  second: ptr<int> = ptradd first one;\n"
                                 "  store first value;\n"
                                 "  store second one;\n"
                                 "  ret first;\n"
                                 "}\n"
                                 "@drop(p: ptr<int>) {\n"
                                 "  free p;\n"
                                 "}\n"
                                 "@choose(c: bool, p: ptr<int>, q: ptr<int>): ptr<int> {\n"
                                 "  br c .first .second;\n"
                                 ".first:\n"
                                 "  ret p;\n"
                                 ".second:\n"
                                 "  ret q;\n"
                                 "}\n"
                                 "@poke(pp: ptr<ptr<int>>, value: int) {\n"
                                 "  p: ptr<int> = load pp;\n"
                                 "  store p value;\n"
                                 "}\n";

enum { BUFFER_CELLS = 2, CALL_COST = 8, MOST_ROUNDS = 4 };

static bool makes_call(Writer *w) {
  if (!(w->features & WITH_CALLS) || w->speculating || chance(w, 40)) return false;
  w->function->cost += CALL_COST * w->repeats;
  return true;
}

static void make_buffer(Writer *w, const Var *owner, const Var *value) {
  if (makes_call(w)) {
    assign(w, owner, "call @make %s", value->name);
    return;
  }
  assign(w, owner, "alloc %s", integer(w, BUFFER_CELLS)->name);
  put(w, "store %s %s", owner->name, value->name);
  const Var *second = binary(w, INT_POINTER, "ptradd", owner, integer(w, 1));
  put(w, "store %s %s", second->name, value->name);
}

static void drop_buffer(Writer *w, const Var *owner) {
  put(w, "%s %s", makes_call(w) ? "call @drop" : "free", owner->name);
}

static Var *declare_owner(Writer *w) {
  Var *owner = declare(w, INT_POINTER);
  vec_push(w->arena, &w->allocations, owner);
  owner->fixed = true;
  owner->allocations = w->allocations.count;
  return owner;
}

// The two change places, or the first gives way to a new one from the same instruction.
static void exchange_buffers(Writer *w, const Var *first, const Var *second) {
  const Var *old = copy_of(w, first);
  if (chance(w, 50)) {
    assign(w, first, "id %s", second->name);
    assign(w, second, "id %s", old->name);
    return;
  }
  make_buffer(w, first, operand(w, INT));
  const Var *kept = destination(w, INT);
  assign(w, kept, "load %s", old->name);
  drop_buffer(w, old);
}

void write_buffers(Writer *w) {
  if (w->repeats > MOST_REPEATS) return;
  uint32_t scope = w->scope.count;
  const Var *value = operand(w, INT);
  Var *first = declare_owner(w), *second = declare_owner(w);
  make_buffer(w, first, value);
  make_buffer(w, second, value);
  first->extent = second->extent = BUFFER_CELLS;
  // Neither may be pointed to from outside the round.
  first->allocations = second->allocations;
  Rounds rounds = begin_rounds(w, MOST_ROUNDS);
  write_access(w);
  write_body(w);
  exchange_buffers(w, first, second);
  end_rounds(w, rounds);
  write_access(w);
  drop_buffer(w, second);
  drop_buffer(w, first);
  w->allocations.count -= 2;
  w->scope.count = scope;
}

void write_pointer_call(Writer *w) {
  const Var *p = pick(w, INT_POINTER, false, 1), *q = pick(w, INT_POINTER, false, 1);
  const Var *pp = pick(w, POINTER_POINTER, false, 1);
  if (!p || !makes_call(w)) return;
  if (pp && chance(w, 60)) {
    put(w, "call @poke %s %s", pp->name, operand(w, INT)->name);
    return;
  }
  const Var *test = operand(w, BOOL);
  Var *chosen = declare(w, INT_POINTER);
  chosen->extent = MIN(p->extent, q->extent);
  assign(w, chosen, "call @choose %s %s %s", test->name, p->name, q->name);
}

static void access_once_if(Writer *w, const Var *is_safe, const Var *pointer, const Var *total) {
  uint32_t scope = w->scope.count, end = begin_if(w, is_safe);
  const Var *loaded = declare(w, INT);
  assign(w, loaded, "load %s", pointer->name);
  if (total) assign(w, total, "add %s %s", total->name, loaded->name);
  if (total && chance(w, 50)) put(w, "store %s %s", pointer->name, total->name);
  w->scope.count = scope;
  place_label(w, end);
}

static void access_if(Writer *w, const Var *is_safe, const Var *pointer) {
  const Var *total = pick(w, INT, true, 0);
  Rounds rounds = begin_rounds(w, MOST_ROUNDS);
  access_once_if(w, is_safe, pointer, total);
  end_rounds(w, rounds);
}

// A cell that is first set in a loop, in any round or in none, and is read in and after the loop.
void write_late_cell(Writer *w) {
  if (w->repeats > MOST_REPEATS) return;
  uint32_t scope = w->scope.count;
  const Var *total = copy_of(w, operand(w, INT)), *size = integer(w, 1 + below(w, 2));
  const Var *cell = declare(w, INT_POINTER);
  assign(w, cell, "alloc %s", size->name);
  Var *is_set = declare(w, BOOL);
  is_set->fixed = true;
  assign(w, is_set, "const false");
  Rounds rounds = begin_rounds(w, MOST_ROUNDS);
  if (chance(w, 60)) access_once_if(w, is_set, cell, total);
  uint32_t end = chance(w, 50) ? begin_if(w, condition(w)) : new_label(w);
  uint32_t round_scope = w->scope.count;
  put(w, "store %s %s", cell->name, (chance(w, 50) ? rounds.left : operand(w, INT))->name);
  assign(w, is_set, "const true");
  w->scope.count = round_scope;
  place_label(w, end);
  if (chance(w, 40)) access_once_if(w, is_set, cell, total);
  end_rounds(w, rounds);
  if (chance(w, 80)) access_once_if(w, is_set, cell, total);
  put(w, "free %s", cell->name);
  if (!w->function->is_pure) put(w, "print %s", total->name);
  w->scope.count = scope;
}

// In a loop, a load from a fixed address that may be out of bounds, or of a cell that may be unset.
void write_guarded_access(Writer *w) {
  if (w->repeats > MOST_REPEATS) return;
  uint32_t scope = w->scope.count;
  const Var *base = chance(w, 60) ? pick(w, INT_POINTER, false, 1) : NULL;
  const Var *number = operand(w, INT);
  if (base) {
    const Var *above = binary(w, BOOL, "ge", number, integer(w, 0));
    const Var *within = binary(w, BOOL, "lt", number, integer(w, base->extent));
    const Var *is_safe = binary(w, BOOL, "and", above, within);
    access_if(w, is_safe, binary(w, INT_POINTER, "ptradd", base, number));
  } else {
    const Var *is_set = condition(w), *size = integer(w, 1), *cell = declare(w, INT_POINTER);
    assign(w, cell, "alloc %s", size->name);
    uint32_t end = begin_if(w, is_set);
    put(w, "store %s %s", cell->name, number->name);
    place_label(w, end);
    access_if(w, is_set, cell);
    put(w, "free %s", cell->name);
  }
  w->scope.count = scope;
}
