// New calls, also of functions that the module does not declare yet. Any thread may make them; the
// output declares those that are still called. `scratch` is left as it was.
#ifndef IR_CALL_H
#define IR_CALL_H

#include "ir/inst.h"

// A call before `before`, with its source position. `args` starts with the callee, from which it
// takes its effects. Its result is a new variable called `name`, unless `type` is TYPE_VOID.
InstId call_emit(Function *fn, InstId before, TypeId type, NameId name, const ValueId *args,
                 uint32_t arg_count);
// Turns an instruction into such a call, with the same result. An invoke stays one.
void call_rewrite(Function *fn, InstId id, const ValueId *args, uint32_t arg_count);

// Gives a call the effects and traits of its callee, as those two do.
void call_settle(Function *fn, Inst *call);

// The functions below need a language with `make_type`.

// The callee for an intrinsic of intrinsics.def. `type` is the T of its form.
ValueId intrinsic_callee(Function *fn, Arena *scratch, Intrinsic intrinsic, TypeId type);
// A call of one, as by call_emit. `args` are its arguments alone. Pointers must be in the default
// address space; typed ones are cast as needed.
InstId intrinsic_emit(Function *fn, Arena *scratch, InstId before, Intrinsic intrinsic, NameId name,
                      const ValueId *args, uint32_t arg_count);

// The callee for a function of the C library or the run time. NONE if the module gives the name
// another type or a meaning of its own. `effects` are for one that it does not declare. Within a
// module, all who ask for a name must give the same signature and effects.
ValueId library_callee(Function *fn, Arena *scratch, Str name, TypeShape signature,
                       Effects effects);

#endif
