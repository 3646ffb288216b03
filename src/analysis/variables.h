// What dataflow counts as a variable, and which instructions define and use one.
//
// Besides the IR's own variables and parameters, a stack slot is one if its address is only ever
// loaded from and stored to: a store defines it, and a load uses it. Debug instructions and
// lifetime markers do neither.
#ifndef ANALYSIS_VARIABLES_H
#define ANALYSIS_VARIABLES_H

#include "ir/module.h"

typedef enum { ROLE_NONE, ROLE_VARIABLE, ROLE_SLOT } Role;

typedef struct {
  const Function *fn;
  const uint8_t *role; // for each value
} Variables;

// Without `with_shadows`, `set` defines nothing and `get` uses nothing.
Variables variables_classify(Arena *arena, Arena *scratch, const Function *fn, bool with_shadows);

// The variable that the instruction defines, or NONE.
static inline ValueId variable_defined(const Variables *variables, const Inst *inst) {
  if (inst->op == OP_STORE && variables->role[inst_arg(inst, 0)] == ROLE_SLOT)
    return inst_arg(inst, 0);
  return inst->dest != NONE && variables->role[inst->dest] == ROLE_VARIABLE ? inst->dest : NONE;
}

// Whether the instruction uses `operand`, which is one of its own, as a variable.
static inline bool variable_is_used(const Variables *variables, const Inst *inst, ValueId operand) {
  Role role = variables->role[operand];
  return role == ROLE_SLOT ? inst->op == OP_LOAD
                           : role == ROLE_VARIABLE && !inst_is(inst, TRAIT_DEBUG);
}

#endif
