#include "pass/cfg/speculate.h"
#include "ir/inst.h"

// A debug record would now speak for both ways. One of a value says that its variable is unknown,
// and one of a label goes.
void speculate_block(Function *fn, BlockId block, BlockId head) {
  FOR_INSTS(id, fn, block) {
    Inst *inst = inst_at(fn, id);
    if (inst_is(inst, TRAIT_TERMINATOR)) break;
    if (inst->op == OP_DEBUG_OTHER && !inst->arg_count) {
      inst_remove(fn, id);
      continue;
    }
    if (inst->op == OP_DEBUG_VALUE || inst->op == OP_DEBUG_OTHER)
      FOR_ARGS(arg, inst) *arg = value_undefined(fn, value_at(fn, *arg)->type, VALUE_POISON);
    inst->flags |= FLAG_MOVED;
    inst_move_before(fn, block_at(fn, head)->last, id);
  }
}
