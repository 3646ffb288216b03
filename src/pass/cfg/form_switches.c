#include "pass/cfg/speculate.h"
#include "pass/pass.h"

enum { MOST_CASES = 128 }; // each new case is compared with all before it

// A branch on whether a value equals a constant.
typedef struct {
  ValueId value, constant;
  uint32_t if_equal; // the index of that successor
} Test;

static bool find_test(const Function *fn, BlockId block, Test *test) {
  const Inst *branch = block_terminator(fn, block);
  const Inst *def = branch->op == OP_BRANCH ? value_def(fn, inst_arg(branch, 0)) : NULL;
  if (!def || def->op != OP_ICMP || (def->detail != IF_EQUAL && def->detail != IF_NOT_EQUAL))
    return false;
  *test = (Test){inst_arg(def, 0), inst_arg(def, 1), def->detail != IF_EQUAL};
  return value_is_constant(fn, test->constant) &&
         value_type(fn, test->constant)->kind == KIND_INTEGER &&
         block_succ(fn, block, 0) != block_succ(fn, block, 1);
}

static bool only_tests(const Function *fn, BlockId block) {
  const Block *owner = block_at(fn, block);
  if (owner->preds.count != 1 || owner->flags & BLOCK_ADDRESS_TAKEN) return false;
  ValueId condition = inst_arg(block_terminator(fn, block), 0);
  FOR_INSTS(id, fn, block)
    if (id != owner->last && inst_at(fn, id)->dest != condition &&
        !inst_is(inst_at(fn, id), TRAIT_DEBUG))
      return false;
  return true;
}

// Edges from one block to another must all give its phis the same operands.
static bool can_take_over(const Function *fn, BlockId head, Edge edge) {
  BlockId target = block_succ(fn, edge.block, edge.index);
  for (uint32_t i = 0; i < block_at(fn, head)->succs.count; i++) {
    if (block_succ(fn, head, i) != target) continue;
    FOR_PHIS(id, fn, target)
      if (phi_operand_on(fn, id, (Edge){head, i}) != phi_operand_on(fn, id, edge)) return false;
    break;
  }
  return true;
}

// Whether `next`, where the head goes when nothing matches, only tests the value for another case.
static bool continues(const Function *fn, BlockId head, BlockId next, ValueId value, Test *test) {
  return next != head && find_test(fn, next, test) && test->value == value &&
         only_tests(fn, next) && can_take_over(fn, head, (Edge){next, 0}) &&
         can_take_over(fn, head, (Edge){next, 1});
}

static bool has_case(const Inst *choice, ValueId constant) {
  for (uint32_t i = 1; i < choice->arg_count; i++)
    if (inst_arg(choice, i) == constant) return true;
  return false;
}

static void add_case(Function *fn, BlockId head, BlockId next, Test test) {
  InstId choice = block_at(fn, head)->last;
  speculate_block(fn, next, head);
  Inst *inst = inst_at(fn, choice);
  inst_resize_args(fn, inst, inst->arg_count + 1);
  inst_args(inst)[inst->arg_count - 1] = test.constant;
  inst->flags |= FLAG_MOVED;
  Edge matched = block_at(fn, next)->succs.at[test.if_equal];
  Edge otherwise = block_at(fn, next)->succs.at[!test.if_equal];
  edge_add(fn, head, matched.block, matched.index);
  edge_redirect(fn, head, 0, otherwise.block, otherwise.index);
  block_remove(fn, next);
}

static void start_switch(Function *fn, BlockId head) {
  Test first, second;
  if (!find_test(fn, head, &first) ||
      !continues(fn, head, block_succ(fn, head, !first.if_equal), first.value, &second) ||
      first.constant == second.constant)
    return;
  edge_swap(fn, head, 1, first.if_equal);
  inst_rewrite(fn, block_at(fn, head)->last, OP_SWITCH, ARGS(first.value, first.constant));
}

static void extend_switch(PassRun *run, BlockId head) {
  Function *fn = run->fn;
  InstId id = block_at(fn, head)->last;
  for (Test test; inst_at(fn, id)->op == OP_SWITCH && inst_at(fn, id)->arg_count <= MOST_CASES;) {
    BlockId next = block_succ(fn, head, 0);
    if (!continues(fn, head, next, inst_arg(inst_at(fn, id), 0), &test) ||
        has_case(inst_at(fn, id), test.constant))
      return;
    REMARK(run, block_at(fn, next)->last, "made the test for %V a case of a switch on %V in %B",
           test.constant, test.value, head);
    add_case(fn, head, next, test);
  }
}

static bool run_form_switches(PassRun *run) {
  Function *fn = run->fn;
  uint32_t version = fn->cfg_version;
  FOR_BLOCKS(block, fn) {
    start_switch(fn, block);
    extend_switch(run, block);
  }
  fn->all_reachable_at = fn->cfg_version;
  return version != fn->cfg_version;
}

static bool has_switch(const Module *module) {
  return module->language->has_operation(OP_SWITCH, 0, TYPE_VOID);
}

const Pass pass_form_switches = {
    .name = "form-switches",
    .summary = "turn a chain of equality tests into a switch",
    .textbook_name = "switch formation",
    .llvm_name = "simplifycfg",
    .description = "Branches in a row that compare one value with different constants become one "
                   "switch, which a back end can lower to a table or a bit test. It applies only "
                   "to a language that has switch.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = has_switch,
    .run_on_function = run_form_switches,
};
