#include "analysis/induction.h"

bool simple_loop_find(const Function *fn, const LoopForest *forest, LoopId id, SimpleLoop *loop) {
  BlockId header = forest->loops[id].header;
  if (block_at(fn, header)->preds.count != 2) return false;
  BlockId preheader = loop_preheader(fn, forest, id);
  uint32_t back = block_pred(fn, header, 0) == preheader;
  *loop = (SimpleLoop){forest, id, header, preheader, block_pred(fn, header, back), !back, back};
  return preheader != NONE;
}

static bool adds_or_subtracts(Opcode op) {
  return op == OP_ADD || op == OP_SUB || op == OP_FADD || op == OP_FSUB;
}

bool induction_find(const Function *fn, const SimpleLoop *loop, InstId phi, Induction *induction) {
  const Inst *inst = inst_at(fn, phi), *update = value_def(fn, inst_arg(inst, loop->back_index));
  if (!update || (!adds_or_subtracts(update->op) && update->op != OP_PTRADD)) return false;
  ValueId counted = inst_arg(update, 0), step = inst_arg(update, 1);
  if (inst_is(update, TRAIT_COMMUTATIVE) && step == inst->dest) SWAP(ValueId, counted, step);
  *induction =
      (Induction){inst->dest, update->dest, inst_arg(inst, loop->entry_index), step, update->op};
  return counted == inst->dest && is_invariant(fn, loop, step) &&
         !value_is_undefined(fn, induction->start) && !value_is_undefined(fn, step);
}

// The header's phi that the value is, or is the next value of.
static bool find_induction(const Function *fn, const SimpleLoop *loop, ValueId value,
                           Induction *induction) {
  const Inst *def = value_def(fn, value);
  if (def && adds_or_subtracts(def->op)) def = value_def(fn, inst_arg(def, 0));
  return def && def->op == OP_PHI && def->block == loop->header &&
         induction_find(fn, loop, value_at(fn, def->dest)->def, induction) &&
         (value == induction->current || value == induction->next);
}

bool exit_test_find(const Function *fn, const SimpleLoop *loop, BlockId block, ExitTest *test) {
  const Inst *branch = block_terminator(fn, block);
  const Inst *compare = branch->op == OP_BRANCH ? value_def(fn, inst_arg(branch, 0)) : NULL;
  if (!compare || (compare->op != OP_ICMP && compare->op != OP_FCMP)) return false;
  test->exit_index = loop_contains(loop->forest, loop->id, block_succ(fn, block, 0));
  if (loop_contains(loop->forest, loop->id, block_succ(fn, block, test->exit_index)) ||
      !loop_contains(loop->forest, loop->id, block_succ(fn, block, !test->exit_index)))
    return false;
  test->stays =
      test->exit_index ? compare->detail : predicate_negated(compare->op, compare->detail);
  test->tested = inst_arg(compare, 0);
  test->bound = inst_arg(compare, 1);
  if (is_invariant(fn, loop, test->tested)) {
    SWAP(ValueId, test->tested, test->bound);
    test->stays = predicate_swapped(test->stays);
  }
  if (!is_invariant(fn, loop, test->bound) || value_is_undefined(fn, test->bound) ||
      !find_induction(fn, loop, test->tested, &test->induction) ||
      !value_is_constant(fn, test->induction.step))
    return false;
  uint64_t step = compare->op == OP_ICMP ? (uint64_t)value_signed(fn, test->induction.step) : 0;
  test->stride = (int64_t)(test->induction.op == OP_SUB ? -step : step);
  return true;
}

// An induction variable that moves by one cannot pass its bound without meeting it.
static bool must_fail(const Function *fn, const ExitTest *test) {
  Predicate stays = test->stays & ~AS_UNSIGNED, short_of = test->stride > 0 ? IF_LESS : IF_GREATER;
  if (test->stride != 1 && test->stride != -1) return false;
  if (!(stays & IF_EQUAL)) return true;
  if (stays != (short_of | IF_EQUAL) || test->stays & AS_UNSIGNED) return false;
  if (value_def(fn, test->induction.next)->flags & FLAG_NSW) return true;
  if (!value_is_constant(fn, test->bound)) return false;
  int64_t bound = value_signed(fn, test->bound);
  int64_t beyond =
      sign_extend((uint64_t)bound + (uint64_t)test->stride, value_type(fn, test->bound)->bits);
  return (beyond > bound) == (test->stride > 0);
}

Edge find_sure_exit(const Function *fn, const SimpleLoop *loop) {
  const BlockId in_every_iteration[] = {loop->latch, loop->header};
  ExitTest test;
  for (size_t i = 0; i < COUNT_OF(in_every_iteration); i++)
    if (exit_test_find(fn, loop, in_every_iteration[i], &test) && must_fail(fn, &test))
      return (Edge){in_every_iteration[i], test.exit_index};
  return (Edge){NONE, 0};
}
