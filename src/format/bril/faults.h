// What a running program's faults say, in the interpreter and in native code. The wording is the
// reference interpreter's, where that has the same fault. Each number is a long long.
#ifndef FORMAT_BRIL_FAULTS_H
#define FORMAT_BRIL_FAULTS_H

#include "ir/module.h"

#define SAYS_DIVISION "division by zero"
#define SAYS_CHARACTER "value %lld cannot be converted to char"
#define SAYS_NO_RESULT "non-void function (type: %s) doesn't return anything"
#define SAYS_WRONG_RESULT "type of value returned by function does not match destination type"
#define SAYS_SIZE "must allocate a positive amount of memory: %lld <= 0"
#define SAYS_NO_MEMORY "cannot allocate %lld entries"
#define SAYS_ADDRESS "Uninitialized heap location %lld and/or illegal offset %lld"
#define SAYS_UNSET_CELL "Pointer %.*s points to uninitialized data"
#define SAYS_FREE                                                                                  \
  "Tried to free illegal memory location base: %lld, offset: %lld. Offset must be 0."
#define SAYS_LEAK "Some memory locations have not been freed by end of execution."
#define SAYS_STACK "stack overflow at a call depth of %lld"
#define SAYS_ARITY "mismatched main argument arity: expected %lld; got %lld"

// The variable's name in the source.
Str fault_name(const Function *fn, ValueId value);
// What the messages call a type.
const char *fault_type_name(TypeId type);
// Operand `index` is unset; or else it holds something other than the `wanted` type.
void fault_write_operand(Out *out, const Function *fn, const Inst *inst, uint32_t index,
                         bool is_unset, TypeId wanted);
// What is wrong with an argument of main that is not of this type. "; got" and its text follow.
const char *fault_of_argument(TypeId type);

#endif
