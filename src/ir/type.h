// Types, shared by a module's functions. Equal types have equal ids. The ids of the others depend
// on thread timing, so nothing may be ordered by them.
#ifndef IR_TYPE_H
#define IR_TYPE_H

#include "support/interner.h"
#include <pthread.h>
#include <stdatomic.h>

typedef uint32_t TypeId;

// Bril's int, bool and float are TYPE_I64, TYPE_BOOL and TYPE_F64.
enum {
  TYPE_VOID,
  TYPE_BOOL,
  TYPE_I8,
  TYPE_I16,
  TYPE_I32,
  TYPE_I64,
  TYPE_F32,
  TYPE_F64,
  TYPE_PTR, // opaque, in the default address space
  TYPE_CHAR,
  TYPE_ANY,   // known only at run time
  TYPE_TOKEN, // may not pass through a phi or a select
  BUILTIN_TYPE_COUNT
};

typedef enum {
  KIND_INTEGER,
  KIND_FLOAT,
  KIND_POINTER,
  KIND_CHAR,
  KIND_ARRAY,
  KIND_VECTOR,
  KIND_STRUCT,
  KIND_OTHER // void, any, function, token, metadata and the like
} TypeKind;

typedef struct {
  Str spelling; // the type's identity; LLVM's own text for an LLVM type
  TypeKind kind;
  uint32_t bits;           // of an integer or float
  TypeId element;          // of an array, vector or typed pointer; else NONE
  uint32_t alignment;      // in bytes; 0 when the type has no fixed layout
  uint64_t size;           // in bytes, with padding: the stride of an array of them
  uint64_t count;          // of elements or fields
  const TypeId *fields;    // of a struct
  const uint64_t *offsets; // of a struct's fields, when it has a layout
} Type;

// Worker threads may read and add types at the same time.
typedef struct {
  _Atomic(const Type **) by_id; // replaced when it fills; old copies stay readable
  pthread_mutex_t lock;
  uint32_t capacity;
  Interner spellings;
  Arena arena;
} TypeTable;

void types_init(TypeTable *table, sl_context *context); // cannot fail
void types_add_builtins(TypeTable *table);
void types_free(TypeTable *table);

// The id of the type with this spelling. A new one is copied, with all that it points to.
TypeId type_intern(TypeTable *table, const Type *type);
// Only while no other thread uses the table.
void type_set_layout(TypeTable *table, TypeId id, uint64_t size, uint32_t alignment);
// The id of the type with this spelling, or NONE.
TypeId type_find(TypeTable *table, Str spelling);
// A pointer that counts in whole elements, as Bril's do.
TypeId type_pointer_to(TypeTable *table, Arena *scratch, TypeId element);

static inline const Type *type_at(const TypeTable *table, TypeId id) {
  return atomic_load_explicit(&((TypeTable *)table)->by_id, memory_order_acquire)[id];
}

#endif
