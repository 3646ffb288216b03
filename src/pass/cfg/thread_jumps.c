// Finds the edges into a block that settle its branch, and gives each a copy without the branch.
#include "analysis/facts.h"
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
  ValueId variables[LARGEST_BLOCK + MOST_PHIS], values[LARGEST_BLOCK + MOST_PHIS];
  uint32_t count;
  uint32_t cost; // of the instructions that do not fold
} Trace;

typedef struct {
  PassRun *run;
  Facts facts;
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

static ValueId evaluate(Threader *threader, const Trace *trace, const Inst *inst) {
  if (!inst_is(inst, TRAIT_EXPRESSION) || inst->arg_count > 2) return NONE;
  ValueId outside[2] = {NONE, NONE}, args[2] = {NONE, NONE};
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    outside[i] = traced(trace, inst_arg(inst, i));
    args[i] = outside[i] != NONE ? facts_constant(&threader->facts, outside[i]) : inst_arg(inst, i);
  }
  ValueId folded = fold_operation(threader->run->fn, inst, args);
  if (folded != NONE || inst->op != OP_ICMP || outside[0] == NONE || outside[1] == NONE)
    return folded;
  return facts_decide(&threader->facts, inst->detail, outside[0], outside[1]);
}

// The successor that the edge's target must take, or NONE.
static uint32_t trace_edge(Threader *threader, Edge edge, Trace *trace) {
  Function *fn = threader->run->fn;
  BlockId block = block_succ(fn, edge.block, edge.index);
  facts_assume_edge(&threader->facts, edge);
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (inst_is(inst, TRAIT_DEBUG | TRAIT_TERMINATOR)) continue;
    ValueId value =
        inst->op == OP_PHI ? phi_operand_on(fn, id, edge) : evaluate(threader, trace, inst);
    trace->cost += value == NONE;
    trace->variables[trace->count] = inst->dest;
    trace->values[trace->count++] = value;
  }
  const Inst *terminator = block_terminator(fn, block);
  ValueId condition = traced(trace, inst_arg(terminator, 0));
  if (condition != NONE) condition = facts_constant(&threader->facts, condition);
  return condition != NONE && value_is_constant(fn, condition)
             ? successor_taken(fn, terminator, condition)
             : NONE;
}

// Going past a loop's header would give the loop a second entry.
static bool is_eligible(const Function *fn, const LoopForest *forest, BlockId block) {
  Opcode op = block_terminator(fn, block)->op;
  if ((op != OP_BRANCH && op != OP_SWITCH) || block_at(fn, block)->preds.count < 2 ||
      block_at(fn, block)->succs.count > LARGEST_BLOCK || is_loop_header(forest, block))
    return false;
  uint32_t size = 0;
  FOR_INSTS(id, fn, block)
    if (!inst_is(inst_at(fn, id), TRAIT_DEBUG) && ++size > LARGEST_BLOCK + MOST_PHIS) return false;
  return copy_cost(fn, block) <= LARGEST_BLOCK;
}

static void find_shortcuts_from(Threader *threader, BlockId block) {
  Function *fn = threader->run->fn;
  uint32_t most_kept = cost_model(fn->module)->threading_copy;
  facts_enter(&threader->facts, block);
  for (uint32_t i = 0; i < block_at(fn, block)->succs.count; i++) {
    BlockId target = block_succ(fn, block, i);
    if (!bitset_has(threader->eligible, target) || !edge_can_split(fn, block, i)) continue;
    Trace trace;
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
  facts_forget_edge(&threader->facts, block);
}

static bool run_thread_jumps(PassRun *run) {
  Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  Threader threader = {.run = run, .eligible = bitset_new(run->scratch, fn->blocks.count)};
  const LoopForest *forest = analyses_loops(run->analyses);
  bool any = false;
  FOR_BLOCKS(block, fn)
    if (is_eligible(fn, forest, block)) any = bitset_insert(threader.eligible, block);
  if (!any) return false;
  const DomTree *tree = analyses_dominators(run->analyses);
  threader.facts = facts_make(run->scratch, fn, tree);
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
