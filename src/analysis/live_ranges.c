#include "analysis/live_ranges.h"
#include "ir/value.h"
#include "support/bitset.h"
#include "support/sort.h"

// A use, just before which the value must still be live.
typedef struct {
  BlockId block;
  uint32_t until;
  uint32_t next; // of the same value, earlier in the order
} Use;

// An interval, ready for sorting: the key is its start and the id its end.
typedef Keyed Span;

typedef struct {
  uint32_t start, end; // within the block that defines it
  BlockId home;
  uint32_t last_use; // in another block
} Life;

typedef struct {
  const Function *fn;
  IdVec phis;
  const Graph *graph;
  const DomTree *tree;
  const LoopForest *forest;
  BitWord *sealed;
  BlockId *run_start; // for a sealed block: how far up its dominators are sealed, within its loop
  Arena *arena, *scratch;
  LiveRanges ranges;
  BitWord *chosen; // the values of interest
  Life *lives;     // of those
  VEC(Use) uses;
  LoopId *outermost; // for each loop
  // About the value at hand.
  ValueId value;
  BlockId home;
  size_t budget;
  ValueId *live_in; // for each block, the last value that was
  IdVec pending;
  VEC(Span) spans;
} Tracer;

static bool is_reachable_pred(const Tracer *tracer, BlockId block) {
  return tracer->ranges.all_edges_reachable || dominator_tree_has(tracer->tree, block);
}

static bool has_unreachable_edges(const Graph *graph, const DomTree *tree) {
  for (Node node = 0; node < graph->node_count; node++)
    if (!dominator_tree_has(tree, node) && graph_succs(graph, node).count) return true;
  return false;
}

static void choose_values(Tracer *tracer) {
  const Function *fn = tracer->fn;
  FOR_EACH(InstId, id, tracer->phis) {
    const Inst *phi = inst_at(fn, *id);
    if (!dominator_tree_has(tracer->tree, phi->block)) continue;
    NodeSpan preds = graph_preds(tracer->graph, phi->block);
    bitset_add(tracer->chosen, phi->dest);
    for (uint32_t i = 0; i < preds.count; i++)
      if (is_reachable_pred(tracer, preds.at[i])) bitset_add(tracer->chosen, inst_arg(phi, i));
  }
  // Taking constants out afterwards spares a look at each operand.
  FOR_CONSTANTS(id, fn) bitset_remove(tracer->chosen, id);
}

static inline void note_definition(Tracer *tracer, ValueId value, BlockId block,
                                   uint32_t position) {
  if (bitset_has(tracer->chosen, value))
    tracer->lives[value] = (Life){position, position + 1, block, NONE};
}

static inline void note_use(Tracer *tracer, ValueId value, BlockId block, uint32_t until) {
  if (!bitset_has(tracer->chosen, value)) return;
  Life *life = &tracer->lives[value];
  if (life->home == block) {
    life->end = until;
  } else if (life->last_use != NONE && tracer->uses.at[life->last_use].block == block) {
    tracer->uses.at[life->last_use].until = until;
  } else {
    vec_push(tracer->scratch, &tracer->uses, (Use){block, until, life->last_use});
    life->last_use = tracer->uses.count - 1;
  }
}

// A result is live from its instruction's position, and an operand up to it, so they may share.
static void number_instructions(Tracer *tracer) {
  const Function *fn = tracer->fn;
  uint32_t position = 0;
  FOR_EACH(ValueId, param, fn->params) note_definition(tracer, *param, fn->entry, 0);
  FOR_EACH(const Node, block, tracer->forest->members) {
    tracer->ranges.block_start[*block] = position;
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op != OP_PHI) {
        position++;
        FOR_ARGS(arg, inst) note_use(tracer, *arg, *block, position);
      }
      if (inst->dest != NONE) note_definition(tracer, inst->dest, *block, position);
    }
    tracer->ranges.block_end[*block] = ++position;
  }
  tracer->ranges.end = position;
  FOR_EACH(InstId, id, tracer->phis) {
    const Inst *phi = inst_at(fn, *id);
    NodeSpan preds = graph_preds(tracer->graph, phi->block);
    for (uint32_t i = 0; i < preds.count; i++) {
      uint32_t end = tracer->ranges.block_end[preds.at[i]];
      if (end != NONE) note_use(tracer, inst_arg(phi, i), preds.at[i], end);
    }
  }
}

static void seal(Tracer *tracer, BlockId block, BlockId above) {
  const LoopId *loop = tracer->forest->innermost;
  bool goes_on = bitset_has(tracer->sealed, above) && loop[above] == loop[block];
  bitset_add(tracer->sealed, block);
  tracer->run_start[block] = goes_on ? tracer->run_start[above] : above;
}

// A block is sealed if all the blocks between its immediate dominator and it lead only on towards
// it, and nothing else leads to them. What is live into it is then live in all of that run.
static void find_sealed_blocks(Tracer *tracer) {
  const uint32_t *start = tracer->ranges.block_start;
  // The open runs: each ends at the latest block, and goes no further than `reach`.
  VEC(Arc) runs = {0}; // from the run's first position to its reach
  FOR_EACH(const Node, block, tracer->forest->members) {
    BlockId above = tracer->tree->idom[*block];
    uint32_t reach = 0, first = start[*block];
    while (above != NONE && runs.count && vec_last(&runs).from > start[above]) {
      Arc run = vec_pop(&runs);
      reach = MAX(reach, run.to);
      first = run.from;
    }
    bool is_whole = above != NONE && first == tracer->ranges.block_end[above];
    if (is_whole && reach <= start[*block] && !is_loop_header(tracer->forest, *block))
      seal(tracer, *block, above);
    NodeSpan succs = graph_succs(tracer->graph, *block);
    if (!succs.count) reach = NONE;
    FOR_EACH(const Node, to, succs)
      reach = start[*to] > start[*block] ? MAX(reach, start[*to]) : NONE;
    vec_push(tracer->scratch, &runs, (Arc){first, reach});
  }
}

static uint32_t loop_end(const Tracer *tracer, LoopId loop) {
  NodeSpan members = loop_members(tracer->forest, loop);
  return tracer->ranges.block_end[members.at[members.count - 1]];
}

static bool spend(Tracer *tracer, size_t steps) {
  if (steps > tracer->budget) return false;
  tracer->budget -= steps;
  return true;
}

// The value is live in `block` before `until`. If a loop around the block does not define it, it
// is live all through that loop, which is then passed in one step.
static bool cover(Tracer *tracer, BlockId block, uint32_t until) {
  const LoopForest *forest = tracer->forest;
  if (block == tracer->home) {
    tracer->spans.at[0].id = MAX(tracer->spans.at[0].id, until);
    return true;
  }
  for (LoopId loop = forest->innermost[block];
       loop != NONE && !loop_contains(forest, loop, tracer->home);
       loop = forest->loops[loop].parent) {
    if (forest->loops[loop].irreducible || !spend(tracer, 1)) return false;
    block = forest->loops[loop].header;
    until = MAX(until, loop_end(tracer, loop));
  }
  uint32_t from = tracer->ranges.block_start[block];
  Span *last = &vec_last(&tracer->spans);
  if (last->key == until && tracer->spans.count > 1)
    last->key = from;
  else
    vec_push(tracer->scratch, &tracer->spans, (Span){from, until});
  if (tracer->live_in[block] != tracer->value) vec_push(tracer->scratch, &tracer->pending, block);
  tracer->live_in[block] = tracer->value;
  return true;
}

static bool trace_exactly(Tracer *tracer) {
  tracer->pending.count = 0;
  for (uint32_t i = tracer->lives[tracer->value].last_use; i != NONE; i = tracer->uses.at[i].next) {
    tracer->budget += 16;
    if (!cover(tracer, tracer->uses.at[i].block, tracer->uses.at[i].until)) return false;
  }
  while (tracer->pending.count) {
    BlockId block = vec_pop(&tracer->pending);
    if (bitset_has(tracer->sealed, block)) {
      // The definition dominates the block too, so it lies either in the run or above it.
      const uint32_t *start = tracer->ranges.block_start;
      BlockId top = tracer->run_start[block];
      if (start[tracer->home] > start[top]) top = tracer->home;
      if (!spend(tracer, 1) || !cover(tracer, top, start[block])) return false;
      continue;
    }
    NodeSpan preds = graph_preds(tracer->graph, block);
    if (!spend(tracer, preds.count)) return false;
    FOR_EACH(const Node, pred, preds) {
      uint32_t end = tracer->ranges.block_end[*pred];
      if (end != NONE && !cover(tracer, *pred, end)) return false;
    }
  }
  return true;
}

// One interval from the definition to the last place that any use could be reached from.
static void widen_to_loops(Tracer *tracer) {
  const LoopForest *forest = tracer->forest;
  tracer->spans.count = 1;
  Span *span = &tracer->spans.at[0];
  for (uint32_t i = tracer->lives[tracer->value].last_use; i != NONE; i = tracer->uses.at[i].next) {
    LoopId loop = forest->innermost[tracer->uses.at[i].block];
    bool is_loop_carried = loop != NONE && !loop_contains(forest, loop, tracer->home);
    span->id = MAX(span->id, is_loop_carried ? loop_end(tracer, tracer->outermost[loop])
                                             : tracer->uses.at[i].until);
  }
}

static void store_spans(Tracer *tracer) {
  Span *spans = tracer->spans.at;
  if (tracer->spans.count > 2) sort_keyed(tracer->scratch, spans, tracer->spans.count);
  for (uint32_t i = 0; i < tracer->spans.count;) {
    Span joined = spans[i++];
    for (; i < tracer->spans.count && spans[i].key <= joined.id; i++)
      joined.id = MAX(joined.id, spans[i].id);
    vec_push(tracer->arena, &tracer->ranges.pool,
             (Interval){(uint32_t)joined.key, joined.id, .owner = tracer->value});
  }
}

static void trace_values(Tracer *tracer) {
  const Function *fn = tracer->fn;
  // Each value has an allowance, and draws on a common reserve for more.
  size_t reserve = 4096 + (size_t)fn->insts.count;
  FOR_BITS(value, tracer->chosen, bitset_words(fn->values.count)) {
    const Life *life = &tracer->lives[value];
    tracer->value = value;
    tracer->home = life->home;
    tracer->spans.count = 0;
    vec_push(tracer->scratch, &tracer->spans, (Span){life->start, life->end});
    size_t drawn = MIN(reserve, 1024);
    tracer->budget = 16 + drawn;
    if (!trace_exactly(tracer)) widen_to_loops(tracer);
    reserve -= drawn - MIN(drawn, tracer->budget);
    store_spans(tracer);
  }
}

LiveRanges live_ranges_build(Arena *arena, Analyses *analyses, IdVec phis) {
  const Function *fn = analyses->fn;
  const LoopForest *forest = analyses_loops(analyses);
  const Graph *graph = analyses_graph(analyses);
  const DomTree *tree = analyses_dominators(analyses);
  Arena *scratch = analyses->arena;
  ArenaMark mark = arena_mark(scratch);
  Tracer tracer = {.fn = fn,
                   .phis = phis,
                   .forest = forest,
                   .arena = arena,
                   .scratch = scratch,
                   .ranges = {.block_start = NEW_IDS(arena, fn->blocks.count),
                              .block_end = NEW_IDS(arena, fn->blocks.count)},
                   .graph = graph,
                   .tree = tree,
                   .sealed = bitset_new(scratch, fn->blocks.count),
                   .run_start = NEW_ARRAY(scratch, BlockId, fn->blocks.count),
                   .chosen = bitset_new(scratch, fn->values.count),
                   .lives = NEW_ARRAY(scratch, Life, fn->values.count),
                   .outermost = NEW_ARRAY(scratch, LoopId, forest->count),
                   .live_in = NEW_IDS(scratch, fn->blocks.count)};
  for (LoopId loop = 0; loop < forest->count; loop++) {
    LoopId parent = forest->loops[loop].parent;
    tracer.outermost[loop] = parent == NONE ? loop : tracer.outermost[parent];
  }
  tracer.ranges.all_edges_reachable = !has_unreachable_edges(graph, tree);
  choose_values(&tracer);
  number_instructions(&tracer);
  find_sealed_blocks(&tracer);
  trace_values(&tracer);
  arena_release(scratch, mark);
  return tracer.ranges;
}
