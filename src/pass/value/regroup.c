// Turns (x + a) + b into x + (a + b) where only x changes in the loop, for licm to hoist the rest.
#include "analysis/induction.h"
#include "analysis/match.h"
#include "analysis/safety.h"
#include "analysis/use_counts.h"
#include "pass/edit/emit.h"
#include "pass/pass.h"
#include "pass/value/regroup_bounds.h"

typedef struct {
  PassRun *run;
  Function *fn;
  const LoopForest *forest;
  const uint32_t *uses;
  const BitWord *unsafe;
  uint32_t value_count;
} Reassociator;

// An operation with one operand that changes in the loop, and one that does not.
typedef struct {
  Opcode op;
  ValueId varying, fixed;
  bool negates_varying, negates_fixed;
} Parts;

static bool is_fixed(const Reassociator *reassociator, ValueId value, LoopId loop) {
  if (value >= reassociator->value_count) return true; // made here, from fixed values
  return !varies_in(reassociator->fn, reassociator->forest, loop, value);
}

static bool is_safe(const Reassociator *reassociator, ValueId value) {
  return !reassociator->unsafe ||
         (value < reassociator->value_count && !bitset_has(reassociator->unsafe, value));
}

static bool take_apart(const Reassociator *reassociator, const Inst *inst, LoopId loop,
                       Parts *parts) {
  bool is_bitwise = inst->op == OP_AND || inst->op == OP_OR || inst->op == OP_XOR;
  if (!is_linear(inst->op, 1) && !is_bitwise) return false;
  bool first_is_fixed = is_fixed(reassociator, inst_arg(inst, 0), loop),
       subtracts = inst->op == OP_SUB;
  *parts = (Parts){subtracts ? OP_ADD : inst->op, inst_arg(inst, first_is_fixed),
                   inst_arg(inst, !first_is_fixed), subtracts && first_is_fixed,
                   subtracts && !first_is_fixed};
  if (first_is_fixed == is_fixed(reassociator, inst_arg(inst, 1), loop)) return false;
  return is_safe(reassociator, parts->fixed);
}

static ValueId emit_fixed(Function *fn, InstId before, Opcode op, ValueId a, ValueId b) {
  NameId name = name_derive(fn, value_at(fn, inst_at(fn, before)->dest)->name, "base");
  return emit_binary((Emitter){fn, before}, op, a, b, name);
}

static bool reassociate_sum(Function *fn, InstId id, Parts outer, Parts inner) {
  bool varying_is_less = outer.negates_varying != inner.negates_varying;
  bool inner_is_less = outer.negates_varying != inner.negates_fixed;
  ValueId first = outer.fixed, second = inner.fixed;
  if (outer.negates_fixed && !inner_is_less) SWAP(ValueId, first, second);
  // Both are taken away only in (x - a) - b.
  bool sum_is_less = outer.negates_fixed && inner_is_less;
  Opcode op = outer.negates_fixed == inner_is_less ? OP_ADD : OP_SUB;
  ValueId sum = emit_fixed(fn, id, op, first, second);
  if (varying_is_less)
    inst_rewrite(fn, id, OP_SUB, ARGS(sum, inner.varying));
  else
    inst_rewrite(fn, id, sum_is_less ? OP_SUB : OP_ADD, ARGS(inner.varying, sum));
  return true;
}

// p + (x + a) and (p + x) + a are both (p + a) + x.
static bool reassociate_address(Function *fn, InstId id, Parts outer, Parts inner) {
  if ((inner.op != OP_ADD && inner.op != OP_PTRADD) || inner.negates_varying) return false;
  ValueId pointer = outer.fixed, distance = inner.fixed;
  if (inner.op == OP_PTRADD) SWAP(ValueId, pointer, distance);
  if (value_type(fn, pointer)->kind != KIND_POINTER) return false;
  if (inner.negates_fixed)
    distance = emit_fixed(fn, id, OP_SUB, value_constant(fn, TYPE_I64, 0), distance);
  ValueId base = emit_fixed(fn, id, OP_PTRADD, pointer, distance);
  inst_rewrite(fn, id, OP_PTRADD, ARGS(base, inner.varying));
  return true;
}

// x + a == b is x == b - a, whatever wraps.
static bool reassociate_equality(const Reassociator *reassociator, InstId id, LoopId loop) {
  Function *fn = reassociator->fn;
  Inst test = *inst_at(fn, id);
  bool first_is_fixed = is_fixed(reassociator, inst_arg(&test, 0), loop);
  ValueId sum = inst_arg(&test, first_is_fixed), other = inst_arg(&test, !first_is_fixed);
  Parts parts;
  if ((test.detail != IF_EQUAL && test.detail != IF_NOT_EQUAL) ||
      is_fixed(reassociator, sum, loop) || !is_fixed(reassociator, other, loop) ||
      !is_safe(reassociator, other) || reassociator->uses[sum] != 1 ||
      !take_apart(reassociator, value_def(fn, sum), loop, &parts) || parts.op != OP_ADD)
    return false;
  ValueId wanted = parts.negates_varying ? emit_fixed(fn, id, OP_SUB, parts.fixed, other)
                                         : emit_fixed(fn, id, parts.negates_fixed ? OP_ADD : OP_SUB,
                                                      other, parts.fixed);
  inst_rewrite(fn, id, OP_ICMP, ARGS(parts.varying, wanted));
  inst_at(fn, id)->detail = test.detail;
  return true;
}

// A back end steps such a value along whatever its form, as long as it is known not to wrap.
static bool is_left_to_back_end(const Reassociator *reassociator, ValueId value, LoopId id) {
  const Function *fn = reassociator->fn;
  SimpleLoop loop;
  Stride stride;
  return has_back_end(fn->module) && simple_loop_find(fn, reassociator->forest, id, &loop) &&
         stride_find(fn, &loop, value, &stride);
}

static bool reassociate(const Reassociator *reassociator, InstId id, LoopId loop) {
  Function *fn = reassociator->fn;
  if (inst_at(fn, id)->op == OP_ICMP) return reassociate_equality(reassociator, id, loop);
  if (reassociate_bounds(fn, reassociator->forest, loop, id)) return true;
  Parts outer, inner;
  if (!take_apart(reassociator, inst_at(fn, id), loop, &outer) ||
      reassociator->uses[outer.varying] != 1 ||
      !take_apart(reassociator, value_def(fn, outer.varying), loop, &inner))
    return false;
  if (outer.op == OP_PTRADD) return reassociate_address(fn, id, outer, inner);
  if (outer.op != inner.op || is_left_to_back_end(reassociator, inner.varying, loop)) return false;
  if (outer.op == OP_ADD) return reassociate_sum(fn, id, outer, inner);
  ValueId fixed = emit_fixed(fn, id, outer.op, outer.fixed, inner.fixed);
  inst_rewrite(fn, id, outer.op, ARGS(inner.varying, fixed));
  return true;
}

static bool run_regroup(PassRun *run) {
  Function *fn = run->fn;
  Reassociator reassociator = {run,
                               fn,
                               analyses_loops(run->analyses),
                               count_uses(run->scratch, fn),
                               find_unsafe_values(run->scratch, fn),
                               fn->values.count};
  bool changed = false;
  FOR_EACH(const Node, block, reassociator.forest->members) {
    LoopId loop = reassociator.forest->innermost[*block];
    if (loop == NONE) continue;
    FOR_INSTS(id, fn, *block) {
      if (!reassociate(&reassociator, id, loop)) continue;
      REMARK(run, id, "reassociated it as %I, so that %I can leave %B", id, inst_at(fn, id)->prev,
             reassociator.forest->loops[loop].header);
      changed = true;
    }
  }
  return changed;
}

const Pass pass_regroup = {
    .name = "regroup",
    .summary = "bring together the terms of a sum that a loop does not change",
    .textbook_name = "reassociation",
    .llvm_name = "reassociate",
    .description =
        "Reassociation of integer sums, products, masks, addresses and tests, so that licm can "
        "hoist more. In a loop that changes only j, a[row + j] becomes (a + row)[j], j + a == b "
        "becomes j == b - a, and j < a && j < b becomes j < min(a, b).",
    .follows = "licm",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .applies = has_static_types,
    .run_on_function = run_regroup,
};
