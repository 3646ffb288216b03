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

typedef enum {
  FORM_INTEGER,
  FORM_POINTER,
  FORM_ARRAY,
  FORM_VECTOR,
  FORM_SCALABLE,
  FORM_STRUCT,
  FORM_PACKED,
  FORM_FUNCTION,
  FORM_VARIADIC
} TypeForm;

// A type by its parts. The members are as in Type, but an integer's width is its `count`.
typedef struct {
  TypeForm form;
  TypeId element;
  uint64_t count;
  const TypeId *fields;
} TypeShape;

// A function type is of KIND_OTHER, with its result in `element` and its parameters in `fields`.
static inline bool is_function_type(const Type *type) {
  return type->kind == KIND_OTHER && type->element != NONE;
}
static inline bool is_variadic(const Type *function) {
  return function->spelling.length > 4 &&
         memcmp(function->spelling.at + function->spelling.length - 4, "...)", 4) == 0;
}
// Whether its constants are VALUE_CONSTANT.
static inline bool is_modelled_type(const Type *type, TypeId id) {
  return (type->kind == KIND_INTEGER && type->bits <= 64) || type->kind == KIND_POINTER ||
         id == TYPE_F32 || id == TYPE_F64;
}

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
