// Statements that allocate, alias, load and store. Every access is to an initialised, live cell.
#include "testing/generate/writer.h"

static VarType pointer_type(Writer *w) {
  if (w->features & WITH_ANY && chance(w, 20)) return ANY_POINTER;
  if (w->features & WITH_FLOAT && chance(w, 15)) return FLOAT_POINTER;
  return chance(w, 75) ? INT_POINTER : chance(w, 70) ? POINTER_POINTER : BOOL_POINTER;
}

static VarType element_type(VarType pointer) {
  static const VarType elements[] = {INT, BOOL, FLOAT, INT_POINTER, ANY};
  return elements[pointer - INT_POINTER];
}

// Something that may be stored through `pointer`, or null. A stored pointer must outlive the cell.
static const Var *storable(Writer *w, const Var *pointer) {
  VarType type = element_type(pointer->type);
  if (type != INT_POINTER) return operand(w, type == ANY ? scalar_type(w) : type);
  const Var *value = pick(w, INT_POINTER, false, 1);
  return value && value->allocations <= pointer->allocations ? value : NULL;
}

static Var *offset_pointer(Writer *w, const Var *base, const Var *offset, uint32_t extent) {
  Var *pointer = binary(w, base->type, "ptradd", base, offset);
  pointer->extent = extent;
  if (base->type == POINTER_POINTER) pointer->allocations = base->allocations;
  return pointer;
}

static void fill_by_loop(Writer *w, const Var *owner, const Var *value, uint32_t size) {
  const Var *index = integer(w, 0), *one = integer(w, 1), *end = integer(w, size);
  const Var *cursor = copy_of(w, owner);
  uint32_t top = new_label(w), exit = new_label(w);
  place_label(w, top);
  w->repeats *= size;
  if (chance(w, 50)) {
    put(w, "store %s %s", cursor->name, value->name);
    assign(w, cursor, "ptradd %s %s", cursor->name, one->name);
  } else {
    put(w, "store %s %s", offset_pointer(w, owner, index, 0)->name,
        value->type == INT ? index->name : value->name);
  }
  assign(w, index, "add %s %s", index->name, one->name);
  branch(w, binary(w, BOOL, "lt", index, end), top, exit);
  w->repeats /= size;
  place_label(w, exit);
}

static void fill(Writer *w, const Var *owner, const Var *value, uint32_t size) {
  uint32_t scope = w->scope.count;
  if (size > 1 && chance(w, size > 4 ? 90 : 20)) {
    fill_by_loop(w, owner, value, size);
  } else {
    put(w, "store %s %s", owner->name, value->name);
    for (uint32_t i = 1; i < size; i++) {
      const Var *other = storable(w, owner);
      put(w, "store %s %s", offset_pointer(w, owner, integer(w, i), 0)->name,
          (other ? other : value)->name);
    }
  }
  w->scope.count = scope;
}

void write_frees(Writer *w, uint32_t kept) {
  for (uint32_t i = w->allocations.count; i > kept; i--)
    put(w, "free %s", w->allocations.at[i - 1]->name);
}

void write_allocation(Writer *w) {
  static const uint32_t sizes[] = {1, 1, 2, 3, 3, 4, 5, 8};
  uint32_t scope = w->scope.count, size = ONE_OF(w, sizes);
  VarType type = pointer_type(w);
  const Var *value = storable(w, &(Var){.type = type, .allocations = w->allocations.count});
  if (!value) return;
  const Var *count = integer(w, size);
  if (chance(w, 15)) count = binary(w, INT, "add", count, bounded(w, 3));
  Var *owner = declare(w, type);
  assign(w, owner, "alloc %s", count->name);
  vec_push(w->arena, &w->allocations, owner);
  owner->fixed = true;
  owner->allocations = w->allocations.count;
  fill(w, owner, value, size);
  owner->extent = size;
  write_statements(w);
  write_access(w);
  write_frees(w, w->allocations.count - 1);
  w->allocations.count--;
  w->scope.count = scope;
}

static Var *any_pointer(Writer *w) {
  Var *pointer = pick(w, pointer_type(w), false, 1);
  return pointer ? pointer : pick(w, INT_POINTER, false, 1);
}

// Reads two neighbours, with indices that are offset by some number and a pointer that undoes it.
static void write_neighbours(Writer *w, const Var *pointer) {
  const Var *index = bounded(w, pointer->extent - 1), *detour = operand(w, INT);
  bool subtracts = chance(w, 30), goes_first = chance(w, 50);
  const Var *back = subtracts ? detour : binary(w, INT, "sub", integer(w, 0), detour);
  if (goes_first) pointer = offset_pointer(w, pointer, back, 0);
  for (unsigned i = 0; i < 2; i++) {
    if (i) index = binary(w, INT, "add", index, integer(w, 1));
    const Var *cell =
        offset_pointer(w, pointer, binary(w, INT, subtracts ? "sub" : "add", index, detour), 0);
    if (!goes_first) cell = offset_pointer(w, cell, back, 0);
    const Var *loaded = declare(w, INT);
    assign(w, loaded, "load %s", cell->name);
  }
}

void write_access(Writer *w) {
  const Var *pointer = any_pointer(w);
  if (!pointer) return;
  if (pointer->type == INT_POINTER && pointer->extent > 1 && chance(w, 25))
    write_neighbours(w, pointer);
  if (chance(w, 60)) pointer = offset_pointer(w, pointer, bounded(w, pointer->extent), 1);
  VarType type = element_type(pointer->type);
  for (uint32_t accesses = 1 + below(w, 2); accesses; accesses--) {
    const Var *value = chance(w, 45) ? storable(w, pointer) : NULL;
    if (value) {
      put(w, "store %s %s", pointer->name, value->name);
      continue;
    }
    Var *dest = type == INT_POINTER ? declare(w, type) : destination(w, type);
    if (type == INT_POINTER) dest->extent = 1;
    assign(w, dest, "load %s", pointer->name);
  }
}

// A new pointer into the same cells, perhaps by way of one that is out of bounds, or an old
// pointer that is turned there.
void write_alias(Writer *w) {
  const Var *source = any_pointer(w);
  if (!source) return;
  const Var *old = source->type == POINTER_POINTER ? NULL : pick(w, source->type, true, 1);
  if (old && old->extent <= source->extent && source->allocations <= old->allocations &&
      chance(w, 70)) {
    assign(w, old, "id %s", source->name);
    return;
  }
  uint32_t offset = below(w, source->extent), extent = source->extent - offset;
  int64_t detour = chance(w, 20) ? -100 : 0;
  if (detour) source = offset_pointer(w, source, integer(w, detour), 0);
  const Var *step = integer(w, offset - detour);
  offset_pointer(w, source, step, 1 + below(w, extent));
}
