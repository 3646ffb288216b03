#include "format/bril/types.h"

// A foreign type's spelling is a mark, its name, and its element's id. Its `count` is the length
// of the name.
#define FOREIGN_MARK '?'

static const struct {
  Str name;
  TypeId type;
} primitives[] = {{{"int", 3}, TYPE_I64},
                  {{"bool", 4}, TYPE_BOOL},
                  {{"float", 5}, TYPE_F64},
                  {{"char", 4}, TYPE_CHAR},
                  {{"any", 3}, TYPE_ANY}};

static TypeId make_foreign(TypeMaker *maker, Str name, TypeId element) {
  ArenaMark mark = arena_mark(maker->scratch);
  Out spelling = out_to_memory(maker->scratch);
  out_char(&spelling, FOREIGN_MARK);
  out_str(&spelling, name);
  out_char(&spelling, '<');
  out_u64(&spelling, element);
  TypeId type = type_intern(maker->table, &(Type){out_text(&spelling), KIND_OTHER,
                                                  .element = element, .count = name.length});
  arena_release(maker->scratch, mark);
  return type;
}

TypeId bril_type_pointer(TypeMaker *maker, TypeId element) {
  if (element >= COUNT_OF(maker->pointers))
    return type_pointer_to(maker->table, maker->scratch, element);
  if (!maker->pointers[element])
    maker->pointers[element] = type_pointer_to(maker->table, maker->scratch, element);
  return maker->pointers[element];
}

TypeId bril_type_make(TypeMaker *maker, Str name, TypeId element) {
  if (element != NONE)
    return str_equal(name, STR("ptr")) ? bril_type_pointer(maker, element)
                                       : make_foreign(maker, name, element);
#pragma GCC unroll 5
  for (size_t i = 0; i < COUNT_OF(primitives); i++) {
    if (!str_equal(name, primitives[i].name)) continue;
    maker->saw_any |= primitives[i].type == TYPE_ANY;
    return primitives[i].type;
  }
  return make_foreign(maker, name, NONE);
}

static bool is_foreign(const Type *type) { return type->spelling.at[0] == FOREIGN_MARK; }

Str bril_type_name(const TypeTable *table, TypeId type) {
  for (size_t i = 0; i < COUNT_OF(primitives); i++)
    if (type == primitives[i].type) return primitives[i].name;
  const Type *described = type_at(table, type);
  if (is_foreign(described)) return (Str){described->spelling.at + 1, described->count};
  return described->kind == KIND_POINTER ? STR("ptr") : described->spelling;
}

bool bril_type_is_known(const TypeTable *table, TypeId type) {
  for (; type >= BUILTIN_TYPE_COUNT; type = type_at(table, type)->element)
    if (is_foreign(type_at(table, type))) return false;
  return true;
}

void bril_type_write(Out *out, const TypeTable *table, TypeId type) {
  size_t depth = 0;
  for (;; depth++) {
    out_str(out, bril_type_name(table, type));
    type = bril_type_element(table, type);
    if (type == NONE) break;
    out_char(out, '<');
  }
  if (depth) out_repeat(out, '>', depth);
}
