// The intrinsics that passes understand.
#ifndef IR_INTRINSIC_H
#define IR_INTRINSIC_H

#include "ir/type.h"

typedef enum {
  INTRINSIC_NONE,
  INTRINSIC_LIFETIME, // start or end; the last argument is the stack slot
#define INTRINSIC(id, name, form) INTRINSIC_##id,
#include "ir/intrinsics.def"
#undef INTRINSIC
  INTRINSIC_OTHER
} Intrinsic;

// T is the type for which an intrinsic is declared: a number, or a vector of numbers.
typedef enum {
  TAKES_UNARY,      // T (T)
  TAKES_BINARY,     // T (T, T)
  TAKES_TERNARY,    // T (T, T, T)
  TAKES_FLAGGED,    // T (T, constant i1)
  TAKES_CHECKED,    // {T, i1} (T, T)
  TAKES_COPY,       // void (destination, source, T size, constant i1 is volatile)
  TAKES_FILL,       // void (destination, i8, T size, constant i1 is volatile)
  TAKES_ASSUMPTION, // void (i1)
  TAKES_STOP        // void ()
} IntrinsicForm;

typedef struct {
  const char *name;
  IntrinsicForm form;
  uint8_t parameter_count;
} IntrinsicInfo;

// For one that intrinsics.def lists.
IntrinsicInfo intrinsic_info(Intrinsic intrinsic);

// Whether it has no effect, and may run anywhere.
static inline bool intrinsic_is_pure(Intrinsic intrinsic) {
  return intrinsic > INTRINSIC_TRAP && intrinsic < INTRINSIC_OTHER;
}

static inline bool intrinsic_is_on_floats(Intrinsic intrinsic) {
  return intrinsic >= INTRINSIC_FABS && intrinsic < INTRINSIC_OTHER;
}

// The pure one with this name (after "llvm.") and function type, or else INTRINSIC_OTHER.
Intrinsic intrinsic_find_pure(const TypeTable *types, Str name, const Type *signature);

#endif
