#include "ir/module.h"

// A longer chain loses its outer links, or the copies would grow with the square of its length.
enum { LONGEST_CHAIN = 16 };

// Origins count down from the top, and this is its own inverse.
static uint32_t flipped(uint32_t origin_or_index) { return NONE - 1 - origin_or_index; }

const SourcePlace *module_place(const Module *module, uint32_t origin) {
  const PlaceTable *table = &module->places;
  return flipped(origin) < table->count ? &table->at[flipped(origin)] : NULL;
}

static uint32_t add_place(Module *module, SourcePlace place) {
  PlaceTable *table = &module->places;
  uint32_t count = table->count;
  if (count == table->capacity) {
    const Source *last = module->sources.count ? vec_last(&module->sources) : NULL;
    uint64_t capacity = MAX((uint64_t)count * 2, 64);
    if (capacity + (last ? last->base + last->text.length : 0) >= NONE - 1)
      fail(module->context, SL_ERROR_LIMIT, "the module has too many source positions");
    SourcePlace *grown = NEW_ARRAY(&module->symbols.arena, SourcePlace, capacity);
    if (count) memcpy(grown, table->at, count * sizeof *grown);
    table->at = grown;
    table->capacity = (uint32_t)capacity;
  }
  table->at[count] = place;
  atomic_store_explicit(&table->count, count + 1, memory_order_release);
  return flipped(count);
}

uint32_t function_current_place(const Function *fn) {
  const IdVec *current = &fn->module->places.current;
  return fn->symbol < current->count ? current->at[fn->symbol] : NONE;
}

static const char *file_name(Module *module, const char *name) {
  Interner *files = &module->places.files;
  uint32_t id = interner_find(files, str_of(name));
  if (id == NONE) id = intern(&module->arena, files, arena_copy_str(&module->arena, str_of(name)));
  return files->strings.at[id].at;
}

void function_set_place(Function *fn, const char *file, uint32_t line, uint32_t column) {
  Module *module = fn->module;
  IdVec *current = &module->places.current;
  while (current->count <= fn->symbol) vec_push(&module->arena, current, NONE);
  uint32_t origin =
      add_place(module, (SourcePlace){file_name(module, file), line, column, fn->symbol, NONE});
  current->at[fn->symbol] = origin;
  if (fn->origin == NONE) fn->origin = symbol_describe(module, fn->symbol)->origin = origin;
}

typedef struct {
  uint32_t original, copy;
} PlaceCopy;

typedef struct {
  Function *caller;
  Arena *scratch;
  uint32_t site;
  InstId first;
  VEC(PlaceCopy) copies;
  HashIndex index;
  uint32_t wanted;
} Inlining;

static bool is_wanted(const void *key, uint32_t index) {
  const Inlining *inlining = key;
  return inlining->copies.at[index].original == inlining->wanted;
}

// The same place, with a chain of calls that ends at the site.
static uint32_t relocate(Inlining *inlining, uint32_t origin, unsigned depth) {
  Module *module = inlining->caller->module;
  const SourcePlace *place = module_place(module, origin);
  if (!place || depth == LONGEST_CHAIN) return inlining->site;
  uint32_t hash = (uint32_t)hash_mix(depth, origin);
  inlining->wanted = origin;
  uint32_t known = hash_find(&inlining->index, hash, is_wanted, inlining);
  if (known != NONE) return inlining->copies.at[known].copy;
  SourcePlace copy = *place;
  copy.inlined_at = relocate(inlining, place->inlined_at, depth + 1);
  inlining->wanted = origin;
  *hash_entry(inlining->scratch, &inlining->index, hash, is_wanted, inlining) =
      inlining->copies.count;
  vec_push(inlining->scratch, &inlining->copies, (PlaceCopy){origin, add_place(module, copy)});
  return vec_last(&inlining->copies).copy;
}

static void relocate_all(void *data) {
  Inlining *inlining = data;
  for (InstId id = inlining->first; id < inlining->caller->insts.count; id++) {
    Inst *inst = inst_at(inlining->caller, id);
    inst->origin = relocate(inlining, inst->origin, 0);
  }
}

void places_note_inlined(Function *caller, Arena *scratch, InstId call, InstId first) {
  Module *module = caller->module;
  Inlining inlining = {caller, scratch, inst_at(caller, call)->origin, first, .wanted = NONE};
  if (module_place(module, inlining.site))
    trap_locked(module->context, &module->symbols.lock, relocate_all, &inlining);
}
