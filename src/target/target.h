// What the back ends for Bril share. They take a well-formed Bril module, and leave it as it is.
#ifndef TARGET_TARGET_H
#define TARGET_TARGET_H

#include "ir/value.h"
#include "target/check_unset.h"
#include <sluice/compile.h>

// Why a compiled program stopped. runtime/host.mjs has the message for each number.
typedef enum {
  FAULT_DIVISION = 1,
  FAULT_CHARACTER,
  FAULT_NO_RESULT,
  FAULT_SIZE,
  FAULT_NO_MEMORY,
  FAULT_ADDRESS,
  FAULT_UNSET_CELL,
  FAULT_FREE,
  FAULT_LEAK,
  FAULT_STACK,
  FAULT_UNSET_VARIABLE,
  FAULT_COUNT
} Fault;

// Raises a located error at the first thing that the target cannot express.
void target_check(const Module *module, sl_target target);

// Null if the module has none.
const Function *target_main(const Module *module);

static inline const Function *called_function(const Function *fn, const Inst *call) {
  return inst_callee(fn, call)->body;
}

// Whether the terminator ends the function without giving the result that it owes.
static inline bool lacks_result(const Function *fn, const Inst *exit) {
  return exit->op != OP_RET || (fn->return_type != TYPE_VOID && !exit->arg_count);
}

void masm_write(const CheckedProgram *checked, const sl_compile_options *options, Out *out,
                Arena *arena, Arena *scratch);

#endif
