#include "report/values/result_slot.h"
#include "ir/value.h"

// Clean-ups may come between a `return` statement's store and its jump. `main` also starts by
// storing zero.
static bool ends_statement(const Function *fn, const Inst *store) {
  const Inst *next = inst_at(fn, store->next);
  return next->op == OP_JUMP ||
         (next->op == OP_STORE && value_is_constant(fn, inst_arg(next, 1))) ||
         (inst_is_call(next) && next->dest == NONE) || str_equal(function_name(fn), STR("main"));
}

ValueId result_slot(const Function *fn) {
  const Inst *first = inst_at(fn, block_at(fn, fn->entry)->first);
  if (first->op != OP_ALLOCA || fn->return_type == TYPE_VOID) return NONE;
  uint32_t loads = 0;
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE) continue;
    FOR_ARGS(arg, inst) {
      if (*arg != first->dest) continue;
      bool is_returned = inst->op == OP_LOAD && inst_at(fn, inst->next)->op == OP_RET;
      if (!is_returned && (inst->op != OP_STORE || !ends_statement(fn, inst))) return NONE;
      loads += is_returned;
    }
  }
  return loads <= 1 ? first->dest : NONE;
}
