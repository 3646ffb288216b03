// Rewrites an instruction so that it needs no constant, or one that more others need.
#include "analysis/match.h"
#include "analysis/use_counts.h"
#include "ir/fold.h"
#include "pass/pass.h"

typedef struct {
  PassRun *run;
  Function *fn;
  uint32_t *uses;
  uint32_t value_count;
  InstId *last_offset; // for each value: the latest instruction that added a constant to it
  uint64_t *offset;    // for each of those, by its result
} Reuser;

// The constant, if it is used at least as often as the instruction's own; else NONE.
static ValueId in_use(const Reuser *reuser, InstId id, uint64_t bits) {
  ValueId constant = writable_constant(reuser->fn, TYPE_I64, bits);
  ValueId own = inst_arg(inst_at(reuser->fn, id), 1);
  return constant < reuser->value_count && constant != own &&
                 reuser->uses[constant] >= reuser->uses[own]
             ? constant
             : NONE;
}

static bool rewrite(Reuser *reuser, InstId id, Opcode op, uint32_t detail, ValueId a, ValueId b) {
  Function *fn = reuser->fn;
  if (b == NONE) return false;
  ValueId dropped = inst_arg(inst_at(fn, id), 1);
  reuser->uses[dropped]--;
  reuser->uses[b]++;
  inst_rewrite(fn, id, op, ARGS(a, b));
  inst_at(fn, id)->detail = detail;
  REMARK(reuser->run, id, "rewrote it as %I, which does without the constant %V", id, dropped);
  return true;
}

static bool add_with(Reuser *reuser, InstId id, ValueId base, uint64_t offset) {
  if (inst_at(reuser->fn, id)->op == OP_PTRADD)
    return rewrite(reuser, id, OP_PTRADD, 0, base, in_use(reuser, id, offset));
  return rewrite(reuser, id, OP_ADD, 0, base, in_use(reuser, id, offset)) ||
         rewrite(reuser, id, OP_SUB, 0, base, in_use(reuser, id, -offset));
}

// p + 7 can be (p + 6) + 1, if p + 6 came earlier in the block.
static bool reuse_in_offset(Reuser *reuser, InstId id) {
  Function *fn = reuser->fn;
  Inst inst = *inst_at(fn, id);
  Offset here = split_offset(fn, inst.dest);
  InstId earlier = reuser->last_offset[here.base];
  reuser->last_offset[here.base] = id;
  reuser->offset[inst.dest] = here.offset;
  if (inst.op != OP_PTRADD && add_with(reuser, id, here.base, here.offset)) return true;
  if (reuser->uses[inst_arg(&inst, 1)] > 1 || earlier == NONE ||
      inst_at(fn, earlier)->block != inst.block)
    return false;
  ValueId nearer = inst_at(fn, earlier)->dest;
  return add_with(reuser, id, nearer, here.offset - reuser->offset[nearer]);
}

// x < 1 is x <= 0, and so on.
static bool reuse_in_comparison(Reuser *reuser, InstId id) {
  const Inst *inst = inst_at(reuser->fn, id);
  int64_t bound = value_signed(reuser->fn, inst_arg(inst, 1));
  Predicate predicate = inst->detail;
  bool goes_down = predicate == IF_LESS || predicate == (IF_GREATER | IF_EQUAL);
  bool goes_up = predicate == IF_GREATER || predicate == (IF_LESS | IF_EQUAL);
  if (goes_down ? bound == INT64_MIN : !goes_up || bound == INT64_MAX) return false;
  return rewrite(reuser, id, OP_ICMP, predicate ^ IF_EQUAL, inst_arg(inst, 0),
                 in_use(reuser, id, (uint64_t)(goes_down ? bound - 1 : bound + 1)));
}

static bool reuse_in(Reuser *reuser, InstId id) {
  Function *fn = reuser->fn;
  const Inst *inst = inst_at(fn, id);
  if (!inst_is(inst, TRAIT_EXPRESSION) || inst->arg_count != 2) return false;
  ValueId a = inst_arg(inst, 0), constant = inst_arg(inst, 1);
  if (!value_is_local(fn, a) || !value_is_constant(fn, constant)) return false;
  switch (inst->op) {
  case OP_MUL: return value_equals(fn, constant, 2) && rewrite(reuser, id, OP_ADD, 0, a, a);
  case OP_FMUL:
    return value_equals(fn, constant, double_to_bits(2)) && rewrite(reuser, id, OP_FADD, 0, a, a);
  case OP_ICMP: return reuse_in_comparison(reuser, id);
  case OP_ADD:
  case OP_SUB:
  case OP_PTRADD: return reuse_in_offset(reuser, id);
  default: return false;
  }
}

static bool run_reuse_consts(PassRun *run) {
  Function *fn = run->fn;
  Reuser reuser = {run,
                   fn,
                   count_uses(run->scratch, fn),
                   fn->values.count,
                   NEW_IDS(run->scratch, fn->values.count),
                   NEW_ARRAY(run->scratch, uint64_t, fn->values.count)};
  bool changed = false;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) changed |= reuse_in(&reuser, id);
  return changed;
}

const Pass pass_reuse_consts = {
    .name = "reuse-consts",
    .summary = "make do with fewer distinct constants",
    .textbook_name = "constant rebasing",
    .llvm_name = "consthoist",
    .description = "In Bril each distinct constant costs an instruction. So x * 2 becomes x + x, "
                   "x < 1 becomes x <= 0 where 0 is needed anyway, and p + 7 becomes (p + 6) + 1.",
    .follows = "gvn",
    .form = FORM_SSA,
    .preserves_cfg = true,
    .suits = counts_instructions,
    .applies = has_static_types,
    .run_on_function = run_reuse_consts,
};
