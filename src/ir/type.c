#include "ir/type.h"
#include "support/out.h"
#include "support/trap.h"

#define BUILTIN(text, its_kind, width, bytes)                                                      \
  {                                                                                                \
    .spelling = {text, sizeof(text) - 1}, .kind = (its_kind), .bits = (width), .element = NONE,    \
    .alignment = (bytes), .size = (bytes)                                                          \
  }

// The layouts are those of the common 64-bit targets; a reader corrects them with type_set_layout.
static const Type builtins[BUILTIN_TYPE_COUNT] = {
    [TYPE_VOID] = BUILTIN("void", KIND_OTHER, 0, 0),
    [TYPE_BOOL] = BUILTIN("i1", KIND_INTEGER, 1, 1),
    [TYPE_I8] = BUILTIN("i8", KIND_INTEGER, 8, 1),
    [TYPE_I16] = BUILTIN("i16", KIND_INTEGER, 16, 2),
    [TYPE_I32] = BUILTIN("i32", KIND_INTEGER, 32, 4),
    [TYPE_I64] = BUILTIN("i64", KIND_INTEGER, 64, 8),
    [TYPE_F32] = BUILTIN("float", KIND_FLOAT, 32, 4),
    [TYPE_F64] = BUILTIN("double", KIND_FLOAT, 64, 8),
    [TYPE_PTR] = BUILTIN("ptr", KIND_POINTER, 0, 8),
    [TYPE_CHAR] = BUILTIN("char", KIND_CHAR, 32, 4),
    [TYPE_ANY] = BUILTIN("any", KIND_OTHER, 0, 0),
    [TYPE_TOKEN] = BUILTIN("token", KIND_OTHER, 0, 0),
};

void types_init(TypeTable *table, sl_context *context) {
  *table = (TypeTable){.arena = arena_make(context)};
  pthread_mutex_init(&table->lock, NULL);
}

void types_free(TypeTable *table) {
  arena_free(&table->arena);
  pthread_mutex_destroy(&table->lock);
}

static const void *copy_array(Arena *arena, const void *items, size_t size) {
  return items ? memcpy(arena_alloc(arena, size), items, size) : NULL;
}

static TypeId add_type(TypeTable *table, const Type *type) {
  Arena *arena = &table->arena;
  TypeId id = table->spellings.strings.count;
  if (id == table->capacity) {
    const Type **grown = NEW_ARRAY(arena, const Type *, MAX(id * 2, 32));
    if (id) memcpy(grown, table->by_id, id * sizeof *grown);
    table->by_id = grown;
    table->capacity = MAX(id * 2, 32);
  }
  Type *copy = NEW(arena, Type);
  *copy = *type;
  copy->spelling = arena_copy_str(arena, type->spelling);
  copy->fields = copy_array(arena, type->fields, type->count * sizeof *type->fields);
  copy->offsets = copy_array(arena, type->offsets, type->count * sizeof *type->offsets);
  table->by_id[id] = copy;
  return intern(arena, &table->spellings, copy->spelling);
}

void types_add_builtins(TypeTable *table) {
  for (TypeId id = 0; id < BUILTIN_TYPE_COUNT; id++) add_type(table, &builtins[id]);
}

void type_set_layout(TypeTable *table, TypeId id, uint64_t size, uint32_t alignment) {
  Type *type = (Type *)type_at(table, id);
  type->size = size;
  type->alignment = alignment;
}

TypeId type_find(TypeTable *table, Str spelling) {
  pthread_mutex_lock(&table->lock);
  TypeId id = interner_find(&table->spellings, spelling);
  pthread_mutex_unlock(&table->lock);
  return id;
}

typedef struct {
  TypeTable *table;
  const Type *type;
  TypeId id;
} Request;

static void find_or_add(void *data) {
  Request *request = data;
  request->id = interner_find(&request->table->spellings, request->type->spelling);
  if (request->id == NONE) request->id = add_type(request->table, request->type);
}

TypeId type_intern(TypeTable *table, const Type *type) {
  Request request = {table, type, type_find(table, type->spelling)};
  if (request.id == NONE) trap_locked(table->arena.context, &table->lock, find_or_add, &request);
  return request.id;
}

TypeId type_pointer_to(TypeTable *table, Arena *scratch, TypeId element) {
  ArenaMark mark = arena_mark(scratch);
  Out spelling = out_to_memory(scratch);
  out_cstr(&spelling, "ptr<");
  out_str(&spelling, type_at(table, element)->spelling);
  out_char(&spelling, '>');
  TypeId id = type_intern(
      table, &(Type){.spelling = out_text(&spelling), .kind = KIND_POINTER, .element = element});
  arena_release(scratch, mark);
  return id;
}
