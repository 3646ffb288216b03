// Marks what is needed, starting from effects and going through operands and control dependence.
// A branch that nothing needed depends on becomes a jump.
#include "analysis/induction.h"
#include "analysis/safety.h"
#include "graph/frontiers.h"
#include "graph/post_dominators.h"
#include "pass/edit/preheader.h"

// Each iteration is one step of control dependence through data. Past this many, all is left alone.
enum { MOST_ITERATIONS = 32 };

typedef struct {
  const Function *fn;
  Arena *scratch;
  BitWord *needed_insts, *needed_blocks;
  BitWord *finite;       // the headers of loops that must end
  BitWord *exit_is_last; // the blocks whose second edge is the way out of one
  IdVec pending_insts, new_blocks;
} Marker;

static bool is_choice(const Inst *inst) { return inst->op == OP_BRANCH || inst->op == OP_SWITCH; }

static inline void need_block(Marker *marker, BlockId block) {
  if (bitset_insert(marker->needed_blocks, block))
    vec_push(marker->scratch, &marker->new_blocks, block);
}

static inline void need_inst(Marker *marker, InstId id) {
  if (bitset_insert(marker->needed_insts, id))
    vec_push(marker->scratch, &marker->pending_insts, id);
}

static void follow_operands(Marker *marker) {
  const Function *fn = marker->fn;
  while (marker->pending_insts.count) {
    const Inst *inst = inst_at(fn, vec_pop(&marker->pending_insts));
    need_block(marker, inst->block);
    FOR_ARGS(arg, inst)
      if (value_def(fn, *arg)) need_inst(marker, value_at(fn, *arg)->def);
    if (inst->op != OP_PHI) continue;
    // A phi's value depends on the edge taken.
    FOR_EACH(Edge, edge, block_at(fn, inst->block)->preds)
      need_inst(marker, block_at(fn, edge->block)->last);
  }
}

static void find_finite_loops(Marker *marker, const LoopForest *forest) {
  for (LoopId id = 0; has_static_types(marker->fn) && id < forest->count; id++) {
    SimpleLoop loop;
    if (!simple_loop_find(marker->fn, forest, id, &loop)) continue;
    Edge exit = find_sure_exit(marker->fn, &loop);
    // A test that belongs to an inner loop as well would have two ways out to choose from.
    if (exit.block == NONE || forest->innermost[exit.block] != id) continue;
    bitset_add(marker->finite, loop.header);
    if (exit.index) bitset_add(marker->exit_is_last, exit.block);
  }
}

// Any other loop may be endless, so whatever closes one is needed.
static void need_effects(Marker *marker, const Order *order) {
  const Function *fn = marker->fn;
  FOR_EACH(const Node, block, order->reverse_postorder) {
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (!inst_is_removable(fn, inst) && !inst_is(inst, TRAIT_DEBUG) && !is_choice(inst) &&
          inst->op != OP_JUMP)
        need_inst(marker, id);
    }
    FOR_EACH(Edge, edge, block_at(fn, *block)->succs)
      if (order->position[edge->block] <= order->position[*block] &&
          !bitset_has(marker->finite, edge->block))
        need_inst(marker, block_at(fn, *block)->last);
  }
}

static bool is_unneeded_choice(const Marker *marker, BlockId block) {
  InstId id = block_at(marker->fn, block)->last;
  return is_choice(inst_at(marker->fn, id)) && !bitset_has(marker->needed_insts, id);
}

// A branch that leads straight to needed blocks either decides between them or is for
// simplify-cfg. Most functions have no other, and are spared their post-dominators.
static bool has_candidate(const Marker *marker) {
  const Function *fn = marker->fn;
  FOR_BLOCKS(block, fn) {
    if (!is_unneeded_choice(marker, block)) continue;
    FOR_EACH(Edge, edge, block_at(fn, block)->succs)
      if (!bitset_has(marker->needed_blocks, edge->block)) return true;
  }
  return false;
}

static bool follow_control(Marker *marker, Analyses *analyses) {
  const Function *fn = marker->fn;
  IdVec exits = {0};
  FOR_BLOCKS(block, fn)
    if (!block_at(fn, block)->succs.count) vec_push(marker->scratch, &exits, block);
  const Graph *graph = analyses_graph(analyses);
  PostDomTree post = post_dominators_build(marker->scratch, analyses->arena, graph,
                                           (NodeSpan){exits.at, exits.count});
  FOR_EACH(const Node, tied, post.endings.tied) need_inst(marker, block_at(fn, *tied)->last);
  FrontierIndex *index =
      frontier_index_build(marker->scratch, analyses->arena, &post.reversed, &post.tree);
  for (unsigned iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    follow_operands(marker);
    if (!marker->new_blocks.count) return true;
    NodeSpan deciders = iterated_frontier(
        index, (NodeSpan){marker->new_blocks.at, marker->new_blocks.count}, NULL, NULL);
    marker->new_blocks.count = 0;
    FOR_EACH(const Node, decider, deciders) {
      bitset_add(marker->needed_blocks, *decider);
      need_inst(marker, block_at(fn, *decider)->last);
    }
  }
  return false;
}

static bool run_adce(PassRun *run) {
  Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  make_preheaders(run);
  Marker marker = {.fn = fn,
                   .finite = bitset_new(run->scratch, fn->blocks.count),
                   .exit_is_last = bitset_new(run->scratch, fn->blocks.count),
                   .scratch = run->scratch,
                   .needed_insts = bitset_new(run->scratch, fn->insts.count),
                   .needed_blocks = bitset_new(run->scratch, fn->blocks.count)};
  find_finite_loops(&marker, analyses_loops(run->analyses));
  need_effects(&marker, analyses_order(run->analyses));
  follow_operands(&marker);
  if (!has_candidate(&marker) || !follow_control(&marker, run->analyses)) return false;
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    if (!is_unneeded_choice(&marker, block)) continue;
    REMARK(run, block_at(fn, block)->last, "removed the branch in %B: nothing needed depends on it",
           block);
    terminator_make_jump(fn, block, bitset_has(marker.exit_is_last, block));
    changed = true;
  }
  if (!changed) return false;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block)
      if (!bitset_has(marker.needed_insts, id) &&
          !inst_is(inst_at(fn, id), TRAIT_TERMINATOR | TRAIT_DEBUG))
        inst_remove(fn, id);
  function_remove_unreachable(fn, run->scratch);
  return true;
}

const Pass pass_adce = {
    .name = "adce",
    .summary = "remove branches and counted loops that decide nothing",
    .textbook_name = "aggressive dead code elimination",
    .llvm_name = "adce",
    .description =
        "Aggressive dead-code removal. Code is needed only if an effect depends on it, through "
        "data or through control. A branch that is not needed goes, with its condition and its "
        "arms. So does a loop, but only if its induction variable shows that it would have ended.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .run_on_function = run_adce,
};
