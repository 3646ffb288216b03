// The table of symbols, to which passes on several threads may add.
#include "ir/module.h"
#include "support/trap.h"

// A row never moves, and an outgrown index stays readable.
static void make_room(Module *module, Arena *arena) {
  SymbolTable *table = &module->symbols;
  if (table->count < table->capacity) return;
  uint32_t count = table->count, added = MAX(count / 2, 16);
  Symbol **index = NEW_ARRAY(arena, Symbol *, count + added);
  Symbol *rows = NEW_ARRAY(arena, Symbol, added);
  if (count) memcpy(index, table->by_id, count * sizeof(Symbol *));
  for (uint32_t i = 0; i < added; i++) index[count + i] = &rows[i];
  table->by_id = index;
  table->capacity = count + added;
}

void module_settle_symbols(Module *module) {
  Interner *provided = &module->symbols.unsettled_names;
  FOR_EACH(const Str, name, provided->strings) {
    SymbolId id = intern(&module->arena, &module->symbol_names, *name);
    const Data *data = symbol_at(module, id)->row->initialiser;
    if (!data) continue;
    FOR_EACH(const Relocation, address, data->relocations)
      symbol_at(module, address->symbol)->flags |= SYMBOL_PINNED;
  }
  *provided = (Interner){0};
}

SymbolId module_symbol(Module *module, Str name) {
  if (module->symbols.unsettled_names.strings.count) module_settle_symbols(module);
  make_room(module, &module->arena);
  SymbolId id = intern(&module->arena, &module->symbol_names, name);
  if (id == module->symbols.count) {
    *symbol_at(module, id) =
        (Symbol){.name = name, .type = NONE, .signature = NONE, .effects = EFFECTS_UNKNOWN};
    atomic_store_explicit(&module->symbols.count, id + 1, memory_order_relaxed);
  }
  return id;
}

static Data *copy_initialiser(Arena *arena, const Data *original) {
  Data *copy = NEW(arena, Data);
  copy->size = copy->stored = original->size;
  copy->bytes = memcpy(arena_alloc(arena, copy->size), original->bytes, copy->size);
  FOR_EACH(const Relocation, address, original->relocations)
    vec_push(arena, &copy->relocations, *address);
  return copy;
}

static SymbolRow *make_row(const Module *module, Arena *arena, const Symbol *symbol) {
  SymbolRow *row = NEW(arena, SymbolRow);
  if (symbol->row) *row = *symbol->row;
  row->name = symbol->name;
  row->origin = row->aliasee = NONE;
  if (row->initialiser) row->initialiser = copy_initialiser(arena, row->initialiser);
  if (symbol->signature != NONE)
    row->signature = signature_of_type(arena, type_at(&module->types, symbol->signature));
  return row;
}

typedef struct {
  Module *module;
  const Symbol *model;
  SymbolId id;
} Request;

static void find_or_add(void *data) {
  Request *request = data;
  Module *module = request->module;
  SymbolTable *table = &module->symbols;
  uint32_t index = interner_find(&table->unsettled_names, request->model->name);
  if (index == NONE) {
    Symbol symbol = *request->model;
    symbol.name = arena_copy_str(&table->arena, symbol.name);
    symbol.flags |= SYMBOL_PROVIDED;
    symbol.row = make_row(module, &table->arena, &symbol);
    make_room(module, &table->arena);
    index = intern(&table->arena, &table->unsettled_names, symbol.name);
    *symbol_at(module, table->count) = symbol;
    table->count++;
  }
  request->id = module->symbol_names.strings.count + index;
}

SymbolId module_provide_symbol(Module *module, const Symbol *model) {
  Request request = {module, model, interner_find(&module->symbol_names, model->name)};
  if (request.id == NONE)
    trap_locked(module->context, &module->symbols.lock, find_or_add, &request);
  return request.id;
}
