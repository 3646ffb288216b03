// Finds the edges into a block that settle its branch, and gives each a copy without the branch.
#include "analysis/ranges.h"
#include "ir/fold.h"
#include "pass/edit/duplicate.h"
#include "support/bitset.h"

enum { LARGEST_BLOCK = 12, MOST_PHIS = 16 };

typedef struct {
  Edge edge;
  uint32_t taken;
} Shortcut;

// What a block's values are when it is entered by one edge.
typedef struct {
  const Ranges *ranges; // with the edge assumed
  ValueId variables[LARGEST_BLOCK + MOST_PHIS], values[LARGEST_BLOCK + MOST_PHIS];
  uint32_t count;
  uint32_t cost; // of the instructions that do not fold
} Trace;

typedef struct {
  PassRun *run;
  Ranges ranges;
  Duplicator duplicator;
  VEC(Shortcut) shortcuts;
  BitWord *eligible;
} Threader;

// NONE for a variable of the block that is nothing known outside it.
static ValueId traced(const Trace *trace, ValueId value) {
  for (uint32_t i = 0; i < trace->count; i++)
    if (trace->variables[i] == value) return trace->values[i];
  return value;
}

static ValueId traced_constant(const void *state, ValueId value) {
  const Trace *trace = state;
  ValueId outside = traced(trace, value);
  return outside != NONE ? ranges_constant(trace->ranges, outside) : NONE;
}

static ValueId evaluate(Function *fn, const Trace *trace, const Inst *inst) {
  ValueId folded = fold_substituted(fn, inst, traced_constant, trace);
  if (folded != NONE || inst->op != OP_ICMP || value_at(fn, inst->dest)->type != TYPE_BOOL)
    return folded;
  ValueId a = traced(trace, inst_arg(inst, 0)), b = traced(trace, inst_arg(inst, 1));
  return a != NONE && b != NONE ? ranges_decide(trace->ranges, inst->detail, a, b) : NONE;
}

// The successor that the edge's target must take, or NONE.
static uint32_t trace_edge(Threader *threader, Edge edge, Trace *trace) {
  Function *fn = threader->run->fn;
  BlockId block = block_succ(fn, edge.block, edge.index);
  conditions_assume_edge(&threader->ranges.conditions, edge.index);
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (inst_is(inst, TRAIT_DEBUG | TRAIT_TERMINATOR)) continue;
    ValueId value = inst->op == OP_PHI ? phi_operand_on(fn, id, edge) : evaluate(fn, trace, inst);
    trace->cost += value == NONE;
    trace->variables[trace->count] = inst->dest;
    trace->values[trace->count++] = value;
  }
  const Inst *terminator = block_terminator(fn, block);
  ValueId condition = traced_constant(trace, inst_arg(terminator, 0));
  return condition != NONE ? successor_taken(fn, terminator, condition) : NONE;
}

// Going past a loop's header would give the loop a second entry.
static bool is_eligible(PassRun *run, BlockId block) {
  const Function *fn = run->fn;
  Opcode op = block_terminator(fn, block)->op;
  if ((op != OP_BRANCH && op != OP_SWITCH) || block_at(fn, block)->preds.count < 2 ||
      block_at(fn, block)->succs.count > LARGEST_BLOCK ||
      order_returns_to(analyses_order(run->analyses), analyses_graph(run->analyses), block))
    return false;
  uint32_t size = 0;
  FOR_INSTS(id, fn, block)
    if (!inst_is(inst_at(fn, id), TRAIT_DEBUG) && ++size > LARGEST_BLOCK + MOST_PHIS) return false;
  return copy_cost(fn, block) <= LARGEST_BLOCK;
}

static void find_shortcuts_from(Threader *threader, BlockId block) {
  Function *fn = threader->run->fn;
  uint32_t most_kept = cost_model(fn->module)->threading_copy;
  ranges_enter(&threader->ranges, block);
  for (uint32_t i = 0; i < block_at(fn, block)->succs.count; i++) {
    BlockId target = block_succ(fn, block, i);
    if (!bitset_has(threader->eligible, target) || !edge_can_split(fn, block, i)) continue;
    Trace trace;
    trace.ranges = &threader->ranges;
    trace.count = trace.cost = 0;
    uint32_t taken = trace_edge(threader, (Edge){block, i}, &trace);
    if (taken == NONE || trace.cost > most_kept ||
        !duplicator_afford(&threader->duplicator, trace.count + 1))
      continue;
    REMARK(threader->run, block_at(fn, target)->last,
           "from %B, %B always goes to %B: threaded that edge", block, target,
           block_succ(fn, target, taken));
    vec_push(threader->run->scratch, &threader->shortcuts, (Shortcut){{block, i}, taken});
  }
}

static bool run_thread_jumps(PassRun *run) {
  Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  Threader threader = {.run = run, .eligible = bitset_new(run->scratch, fn->blocks.count)};
  bool any = false;
  FOR_BLOCKS(block, fn)
    if (is_eligible(run, block)) any = bitset_insert(threader.eligible, block);
  if (!any) return false;
  const DomTree *tree = analyses_dominators(run->analyses);
  // It defines no results: what the branches say is nearly all that settles another.
  threader.ranges = ranges_begin_walk(run->scratch, fn, tree);
  threader.duplicator = duplicator_make(run);
  FOR_EACH(const Node, block, tree->preorder) find_shortcuts_from(&threader, *block);
  // Later edges first, so that a copy of a block takes over the shortcuts out of it.
  while (threader.shortcuts.count) {
    Shortcut shortcut = vec_pop(&threader.shortcuts);
    terminator_make_jump(fn, duplicate_for_edge(&threader.duplicator, shortcut.edge),
                         shortcut.taken);
  }
  return duplicator_finish(&threader.duplicator);
}

const Pass pass_thread_jumps = {
    .name = "thread-jumps",
    .summary = "skip a test whose outcome is known on the way in",
    .textbook_name = "jump threading",
    .llvm_name = "jump-threading",
    .description = "Where a phi's constant operand or an earlier branch settles a small block's "
                   "branch for one incoming edge, that edge gets a copy of the block that jumps "
                   "straight on.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .applies = has_static_types,
    .run_on_function = run_thread_jumps,
};
