// Bril's types in a module's type table. Its syntax allows any `name` and `name<type>`: those that
// the language does not define are kept as "foreign" types, so that they can be shown and passed
// on.
#ifndef FORMAT_BRIL_TYPES_H
#define FORMAT_BRIL_TYPES_H

#include "ir/type.h"
#include "support/out.h"

enum { DEEPEST_TYPE = 256 };

// One for each thread.
typedef struct {
  TypeTable *table;
  Arena *scratch;
  bool saw_any;
  TypeId pointers[32]; // by element, or 0; saves taking the table's lock
} TypeMaker;

// `name<element>`, or the plain `name` if `element` is NONE.
TypeId bril_type_make(TypeMaker *maker, Str name, TypeId element);
TypeId bril_type_pointer(TypeMaker *maker, TypeId element);

// The part before any `<`.
Str bril_type_name(const TypeTable *table, TypeId type);
// The part after it, or NONE.
static inline TypeId bril_type_element(const TypeTable *table, TypeId type) {
  return type < BUILTIN_TYPE_COUNT ? NONE : type_at(table, type)->element;
}
// Whether the language defines it and all its parts.
bool bril_type_is_known(const TypeTable *table, TypeId type);
void bril_type_write(Out *out, const TypeTable *table, TypeId type);

#endif
