// The first step of compiling Bril for any target: the interpreter's checks on variables become
// instructions.
#ifndef TARGET_CHECK_UNSET_H
#define TARGET_CHECK_UNSET_H

#include "ir/module.h"

// A module's functions without phis, in which no use of a variable that is unset or undef goes
// unnoticed. A failed check leads to a block of just an OP_FAULT, whose operand is the message, and
// an OP_UNREACHABLE. The module stays as it is: a function that needs a change is copied.
typedef struct {
  const Module *module;
  const Function **bodies; // by symbol; null for one without
  Function *copies;        // as the module's functions; zeroed where there is none
} CheckedProgram;

void checked_program_build(CheckedProgram *program, const Module *module, Arena *arena);
// Also for one that is zeroed, or whose building was interrupted.
void checked_program_free(CheckedProgram *program);

// The OP_FAULT that comes before this terminator, or null.
static inline const Inst *failed_check(const Function *fn, const Inst *exit) {
  return exit->prev != NONE && inst_at(fn, exit->prev)->op == OP_FAULT ? inst_at(fn, exit->prev)
                                                                       : NULL;
}

#endif
