#include "ir/value.h"
#include "pass/cost.h"

bool is_constant_offset(const Function *fn, const Inst *inst) {
  if (inst->op != OP_GEP) return inst->op == OP_BITCAST;
  for (uint32_t i = 1; i < inst->arg_count; i++)
    if (!value_is_constant(fn, inst_arg(inst, i))) return false;
  return true;
}

static uint32_t call_cost(const Function *fn, const Inst *call) {
  switch (inst_intrinsic(fn, call)) {
  case INTRINSIC_NONE: return CALL_OVERHEAD + call->arg_count;
  case INTRINSIC_LIFETIME:
  case INTRINSIC_ASSUME: return 0;
  case INTRINSIC_MEMCPY:
  case INTRINSIC_MEMMOVE:
  case INTRINSIC_MEMSET: return 3;
  default: return 1;
  }
}

uint32_t inst_cost(const Function *fn, const Inst *inst) {
  if (inst->op == OP_PHI || inst->op == OP_JUMP || inst_is(inst, TRAIT_DEBUG)) return 0;
  if (counts_instructions(fn->module)) return 1;
  switch (inst->op) {
  case OP_ALLOCA:
  case OP_TRUNC:
  case OP_BITCAST:
  case OP_PTRTOINT:
  case OP_INTTOPTR:
  case OP_FREEZE:
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE:
  case OP_UNREACHABLE: return 0;
  case OP_SDIV:
  case OP_UDIV:
  case OP_SREM:
  case OP_UREM: return 4; // by a constant, a product and its corrections
  case OP_GEP: return !is_constant_offset(fn, inst);
  case OP_SWITCH: return MIN(2 * inst->arg_count, inst->arg_count + 4U);
  case OP_CALL:
  case OP_INVOKE: return call_cost(fn, inst);
  default: return 1;
  }
}
