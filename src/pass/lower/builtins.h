// Operations and intrinsics that the machine lacks, and how each is written in simpler ones.
#ifndef PASS_LOWER_BUILTINS_H
#define PASS_LOWER_BUILTINS_H

#include "pass/lower/lowering.h"

// An Intrinsic, or one of those below. INTRINSIC_OTHER is one that is not known.
typedef unsigned Builtin;
enum {
  BUILTIN_UNKNOWN = INTRINSIC_OTHER,
#define BUILTIN(id, name) BUILTIN_##id,
#define ALSO(id, name)
#include "pass/lower/builtins.def"
#undef BUILTIN
#undef ALSO
};

// INTRINSIC_NONE for any other instruction.
Builtin builtin_called(const Function *fn, const Inst *inst);
// Whether the machine has an instruction for this call of an intrinsic.
bool builtin_is_native(const Function *fn, const LowerTarget *target, const Inst *call,
                       Builtin builtin);

// Each of these is about the scalar instruction at hand. It writes code that does the same, and
// returns the result. That code is lowered in its turn.

// integer_builtins.c, float_builtins.c: NONE for a builtin of another kind.
ValueId expand_integer_builtin(Lowering *l, Builtin builtin);
ValueId expand_float_builtin(Lowering *l, Builtin builtin);
// runtime_calls.c: arithmetic, comparisons and conversions.
bool needs_runtime(const Lowering *l, const Inst *inst);
ValueId expand_with_runtime(Lowering *l);
// A function of libm, whose ending follows from the first argument.
ValueId make_math_call(Lowering *l, Str name, TypeId result, const ValueId *args, uint32_t count);
ValueId make_float(Lowering *l, TypeId type, double number);
// The i16 of a float that is rounded to a half.
ValueId make_half_bits(Lowering *l, ValueId x);
// memory.c: memcpy, memmove and memset. False if the call is to stay.
bool expand_memory_builtin(Lowering *l, Builtin builtin);
// atomics.c: any OP_OPAQUE.
ValueId expand_opaque(Lowering *l);
// calls.c: va_arg.
ValueId make_next_argument(Lowering *l, ValueId list, TypeId type);
// operations.c: an intrinsic that ir/intrinsics.def lacks, and that is declared for one type.
ValueId make_named_intrinsic(Lowering *l, const char *name, ValueId a, ValueId b);

#endif
