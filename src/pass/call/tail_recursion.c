// The parameters become variables that each tail call assigns before it jumps to the top, and SSA
// construction makes the loop's phis.
#include "analysis/alias.h"
#include "analysis/safety.h"
#include "analysis/summary.h"
#include "pass/edit/ssa_build.h"
#include "pass/pass.h"

enum { MOST_INSTS_AFTER_CALL = 8, MOST_JUMPS_TO_RETURN = 4 };

typedef struct {
  InstId call;
  InstId combine; // the add or mul between the call and the return, or NONE
} TailCall;

static bool calls_itself(const Function *fn, const Inst *inst) {
  // Another thread may be changing any other body.
  const Symbol *callee = inst->op == OP_CALL ? inst_callee(fn, inst) : NULL;
  return callee && callee->body == fn && !(inst->detail & (CALL_NO_TAIL | CALL_BY_VALUE)) &&
         callee_body(fn, inst);
}

// Whether the block's terminator does nothing more than return `value`, or nothing for NONE.
static bool goes_on_to_return(const Function *fn, BlockId block, ValueId value) {
  for (unsigned jumps = 0; jumps <= MOST_JUMPS_TO_RETURN; jumps++) {
    const Inst *last = block_terminator(fn, block);
    if (last->op == OP_RET) return value == (last->arg_count ? inst_arg(last, 0) : NONE);
    if (last->op != OP_JUMP) return false;
    Edge edge = {block, 0};
    block = block_succ(fn, block, 0);
    ValueId carried = value;
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op != OP_PHI && !inst_is(inst, TRAIT_DEBUG | TRAIT_TERMINATOR)) return false;
      if (inst->op == OP_PHI && phi_operand_on(fn, id, edge) == carried) value = inst->dest;
    }
  }
  return false;
}

static bool reads(const Inst *inst, ValueId value) {
  FOR_ARGS(arg, inst)
    if (*arg == value) return true;
  return false;
}

// Between the call and the return there may be one add or mul of its result, and expressions that
// do not depend on it.
static bool is_tail_call(const Function *fn, TailCall *tail) {
  const Inst *call = inst_at(fn, tail->call);
  ValueId result = call->dest;
  for (const Inst *inst = inst_at(fn, call->next); inst->next != NONE;
       inst = inst_at(fn, inst->next)) {
    if (inst_is(inst, TRAIT_DEBUG)) continue;
    if (!inst_is(inst, TRAIT_EXPRESSION) || inst_effects(fn, inst)) return false;
    if (!reads(inst, call->dest) && !reads(inst, result)) continue;
    const Type *type = value_type(fn, inst->dest);
    if (tail->combine != NONE || (inst->op != OP_ADD && inst->op != OP_MUL) ||
        inst_arg(inst, 0) == inst_arg(inst, 1) || type->kind != KIND_INTEGER || type->bits > 64)
      return false;
    tail->combine = value_at(fn, inst->dest)->def;
    result = inst->dest;
  }
  return goes_on_to_return(fn, call->block, result);
}

static bool find_tail_call(const Function *fn, BlockId block, TailCall *tail) {
  unsigned passed = 0;
  FOR_INSTS_REVERSE(id, fn, block) {
    *tail = (TailCall){id, NONE};
    if (calls_itself(fn, inst_at(fn, id))) return is_tail_call(fn, tail);
    if (!inst_is(inst_at(fn, id), TRAIT_DEBUG) && ++passed > MOST_INSTS_AFTER_CALL) break;
  }
  return false;
}

static void assign(Function *fn, InstId before, Opcode op, ValueId dest, const ValueId *args,
                   uint32_t count) {
  InstId id = inst_new(fn, op, dest, args, count);
  inst_at(fn, id)->origin = inst_at(fn, before)->origin;
  inst_insert_before(fn, before, id);
}

static void turn_into_jump(Function *fn, TailCall tail, ValueId accumulator, BlockId top) {
  Inst call = *inst_at(fn, tail.call);
  InstId last = block_at(fn, call.block)->last;
  if (tail.combine != NONE) {
    Inst combine = *inst_at(fn, tail.combine);
    ValueId other = inst_arg(&combine, inst_arg(&combine, 0) == call.dest);
    assign(fn, last, combine.op, accumulator, ARGS(accumulator, other));
    inst_remove(fn, tail.combine);
  }
  // All arguments are read before any parameter is assigned.
  ValueId first_held = fn->values.count;
  for (uint32_t i = 0; i < fn->params.count; i++)
    assign(fn, last, OP_COPY, value_new_version(fn, fn->params.at[i]),
           ARGS(inst_arg(&call, i + 1)));
  for (uint32_t i = 0; i < fn->params.count; i++)
    assign(fn, last, OP_COPY, fn->params.at[i], ARGS(first_held + i));
  inst_remove(fn, tail.call);
  terminator_make_unreachable(fn, call.block);
  inst_remove(fn, last);
  block_end_with_jump(fn, call.block, top, NONE);
}

static void accumulate_into_returns(Function *fn, Opcode op, ValueId accumulator) {
  FOR_BLOCKS(block, fn) {
    InstId last = block_at(fn, block)->last;
    if (inst_at(fn, last)->op != OP_RET || !inst_at(fn, last)->arg_count) continue;
    ValueId total = value_new_version(fn, accumulator);
    assign(fn, last, op, total, ARGS(accumulator, inst_arg(inst_at(fn, last), 0)));
    inst_args(inst_at(fn, last))[0] = total;
  }
}

// Stack slots, and what noalias and alias scopes say, belong to one call: a loop would share them
// between iterations.
static bool has_own_frame(const Function *fn) {
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->op == OP_ALLOCA || (inst_is_call(inst) && inst->detail & CALL_MUST_TAIL) ||
        inst_tags(fn, inst).scopes)
      return true;
  FOR_EACH(ValueId, param, fn->params)
    if (value_at(fn, *param)->flags & VALUE_NO_ALIAS) return true;
  return false;
}

static bool run_tail_recursion(PassRun *run) {
  Function *fn = run->fn;
  VEC(TailCall) tails = {0};
  Opcode combining = OP_NOP;
  FOR_BLOCKS(block, fn) {
    TailCall tail;
    if (!find_tail_call(fn, block, &tail)) continue;
    Opcode op = tail.combine != NONE ? inst_at(fn, tail.combine)->op : combining;
    if (combining != OP_NOP && op != combining) continue;
    combining = op;
    vec_push(run->scratch, &tails, tail);
  }
  if (!tails.count || has_own_frame(fn)) return false;

  BlockId top = fn->entry;
  if (block_at(fn, top)->name == NONE) block_at(fn, top)->name = name_intern(fn, STR("again"), 0);
  block_end_with_jump(fn, block_new(fn, NONE, NONE), top, NONE);
  ValueId accumulator = NONE;
  if (combining != OP_NOP) {
    accumulator = value_new_variable(fn, fn->return_type, name_intern(fn, STR("total"), 0));
    assign(fn, block_at(fn, fn->entry)->last, OP_COPY, accumulator,
           ARGS(value_constant(fn, fn->return_type, combining == OP_MUL)));
  }
  FOR_EACH(TailCall, tail, tails) {
    REMARK(run, tail->call, "turned %I into a jump to the top of %F", tail->call, fn);
    turn_into_jump(fn, *tail, accumulator, top);
  }
  if (accumulator != NONE) accumulate_into_returns(fn, combining, accumulator);
  BitWord *variables = bitset_new(run->scratch, fn->values.count);
  FOR_EACH(ValueId, param, fn->params) bitset_add(variables, *param);
  if (accumulator != NONE) bitset_add(variables, accumulator);
  ssa_rebuild(run, variables);
  return true;
}

static bool has_plain_calls(const Function *fn) {
  return !fn->by_value &&
         !(fn->flags & (FUNCTION_SPECIAL_CALLS | FUNCTION_CALLS_SETJMP | FUNCTION_DYNAMIC |
                        FUNCTION_KEEPS_FRAMES)) &&
         !(symbol_at(fn->module, fn->symbol)->flags & SYMBOL_REPLACEABLE);
}

const Pass pass_tail_recursion = {
    .name = "tail-recursion",
    .summary = "turn a function's last call of itself into a loop",
    .textbook_name = "tail recursion elimination",
    .llvm_name = "tailcallelim",
    .description = "A call of the function itself whose result is returned becomes a jump to the "
                   "top. So does one whose result is first added to or multiplied by an integer, "
                   "which an accumulator then gathers.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .applies = has_plain_calls,
    .run_on_function = run_tail_recursion,
};
