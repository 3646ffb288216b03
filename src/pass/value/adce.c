// Marks what is needed, starting from effects and going through operands and control dependence.
// A branch that nothing needed depends on becomes a jump.
#include "analysis/safety.h"
#include "analysis/trip_count.h"
#include "graph/frontiers.h"
#include "graph/post_dominators.h"
#include "pass/edit/preheader.h"

// Each iteration is one step of control dependence through data. Past this many, all is left alone.
enum { MOST_ITERATIONS = 32 };

typedef struct {
  Function *fn;
  Arena *scratch;
  BitWord *needed_insts, *needed_blocks;
  BitWord *finite;            // the headers of loops that must end
  const uint32_t *remoteness; // for each block: more than that of some successor, if it can end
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

static bool must_end(Function *fn, const LoopForest *forest, LoopId id) {
  if (forest->loops[id].irreducible) return false;
  // A loop that is not needed has no effect, and so makes no progress.
  if (fn->flags & FUNCTION_MUST_PROGRESS || loop_hints(fn, forest, id).must_progress) return true;
  SimpleLoop loop;
  CountedExit counted;
  return has_static_types(fn) && simple_loop_find(fn, forest, id, &loop) &&
         counted_exit_find(fn, &loop, NULL, &counted) && counted_exit_is_exact(fn, &counted);
}

static void find_finite_loops(Marker *marker, const LoopForest *forest) {
  for (LoopId id = 0; id < forest->count; id++)
    if (must_end(marker->fn, forest, id)) bitset_add(marker->finite, forest->loops[id].header);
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

// The first needed block that jumps alone lead to, or NONE.
static BlockId needed_ahead(const Marker *marker, BlockId block) {
  enum { MOST_JUMPS = 4 };
  for (unsigned jumps = 0; !bitset_has(marker->needed_blocks, block); jumps++) {
    if (jumps == MOST_JUMPS || block_terminator(marker->fn, block)->op != OP_JUMP) return NONE;
    block = block_succ(marker->fn, block, 0);
  }
  return block;
}

// Most branches plainly decide between two needed blocks.
static void need_plain_choices(Marker *marker, NodeSpan reverse_postorder) {
  const Function *fn = marker->fn;
  for (uint32_t i = reverse_postorder.count; i--;) {
    BlockId block = reverse_postorder.at[i];
    if (!is_unneeded_choice(marker, block)) continue;
    BlockId one = needed_ahead(marker, block_succ(fn, block, 0));
    BlockId other = needed_ahead(marker, vec_last(&block_at(fn, block)->succs).block);
    if (one == NONE || other == NONE || one == other) continue;
    need_inst(marker, block_at(fn, block)->last);
    follow_operands(marker);
  }
}

// A branch that leads straight to needed blocks either decides between them or is for
// simplify-cfg. Most functions have no other left, and are spared their post-dominators.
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
  marker->remoteness = order_build(marker->scratch, analyses->arena, &post.reversed).position;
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

// Any successor would do, except that the jumps must not close a cycle.
static uint32_t nearest_to_end(const Marker *marker, BlockId block) {
  EdgeList succs = block_at(marker->fn, block)->succs;
  uint32_t best = 0;
  for (uint32_t i = 1; i < succs.count; i++)
    if (marker->remoteness[succs.at[i].block] < marker->remoteness[succs.at[best].block]) best = i;
  return best;
}

static bool run_adce(PassRun *run) {
  Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  make_preheaders(run);
  Marker marker = {.fn = fn,
                   .finite = bitset_new(run->scratch, fn->blocks.count),
                   .scratch = run->scratch,
                   .needed_insts = bitset_new(run->scratch, fn->insts.count),
                   .needed_blocks = bitset_new(run->scratch, fn->blocks.count)};
  find_finite_loops(&marker, analyses_loops(run->analyses));
  need_effects(&marker, analyses_order(run->analyses));
  follow_operands(&marker);
  need_plain_choices(&marker, analyses_order(run->analyses)->reverse_postorder);
  if (!has_candidate(&marker) || !follow_control(&marker, run->analyses)) return false;
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    if (!is_unneeded_choice(&marker, block)) continue;
    REMARK(run, block_at(fn, block)->last, "removed the branch in %B: nothing needed depends on it",
           block);
    terminator_make_jump(fn, block, nearest_to_end(&marker, block));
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
        "arms. So does a loop, but only if its induction variable shows that it would have ended, "
        "or its source says that it must make progress.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .run_on_function = run_adce,
};
