#include "analysis/live_ranges.h"
#include "ir/value.h"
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
  const Function *fn;
  const LoopForest *forest;
  Arena *arena, *scratch;
  LiveRanges ranges;
  uint32_t *defined_at; // for each value; NONE if it is of no interest
  uint32_t *last_use;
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

static void choose_values(Tracer *tracer) {
  const Function *fn = tracer->fn;
  FOR_EACH(const Node, block, tracer->forest->members)
    FOR_PHIS(id, fn, *block) {
      tracer->defined_at[inst_at(fn, id)->dest] = 0;
      FOR_ARGS(arg, inst_at(fn, id))
        if (value_is_local(fn, *arg)) tracer->defined_at[*arg] = 0;
    }
}

static inline void note_use(Tracer *tracer, ValueId value, BlockId block, uint32_t until) {
  if (tracer->defined_at[value] == NONE) return;
  uint32_t last = tracer->last_use[value];
  if (last != NONE && tracer->uses.at[last].block == block) {
    tracer->uses.at[last].until = until;
    return;
  }
  tracer->last_use[value] = tracer->uses.count;
  vec_push(tracer->scratch, &tracer->uses, (Use){block, until, last});
}

// A result is live from its instruction's position, and an operand up to it, so they may share.
static void number_instructions(Tracer *tracer) {
  const Function *fn = tracer->fn;
  uint32_t position = 0;
  FOR_EACH(const Node, block, tracer->forest->members) {
    tracer->ranges.block_start[*block] = position;
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op != OP_PHI) {
        position++;
        FOR_ARGS(arg, inst) note_use(tracer, *arg, *block, position);
      }
      if (inst->dest != NONE && tracer->defined_at[inst->dest] != NONE)
        tracer->defined_at[inst->dest] = position;
    }
    tracer->ranges.block_end[*block] = ++position;
    FOR_EACH(Edge, edge, block_at(fn, *block)->succs)
      FOR_PHIS(id, fn, edge->block)
        note_use(tracer, inst_arg(inst_at(fn, id), edge->index), *block, position);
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
    until = loop_end(tracer, loop);
  }
  vec_push(tracer->scratch, &tracer->spans, (Span){tracer->ranges.block_start[block], until});
  if (tracer->live_in[block] != tracer->value) vec_push(tracer->scratch, &tracer->pending, block);
  tracer->live_in[block] = tracer->value;
  return true;
}

static bool trace_exactly(Tracer *tracer) {
  tracer->pending.count = 0;
  for (uint32_t i = tracer->last_use[tracer->value]; i != NONE; i = tracer->uses.at[i].next) {
    tracer->budget += 16;
    if (!cover(tracer, tracer->uses.at[i].block, tracer->uses.at[i].until)) return false;
  }
  while (tracer->pending.count) {
    BlockId block = vec_pop(&tracer->pending);
    EdgeList preds = block_at(tracer->fn, block)->preds;
    if (!spend(tracer, preds.count)) return false;
    FOR_EACH(Edge, edge, preds) {
      uint32_t end = tracer->ranges.block_end[edge->block];
      if (end != NONE && !cover(tracer, edge->block, end)) return false;
    }
  }
  return true;
}

// One interval from the definition to the last place that any use could be reached from.
static void round_up(Tracer *tracer) {
  const LoopForest *forest = tracer->forest;
  tracer->spans.count = 1;
  Span *span = &tracer->spans.at[0];
  for (uint32_t i = tracer->last_use[tracer->value]; i != NONE; i = tracer->uses.at[i].next) {
    LoopId loop = forest->innermost[tracer->uses.at[i].block];
    bool goes_round = loop != NONE && !loop_contains(forest, loop, tracer->home);
    span->id = MAX(span->id, goes_round ? loop_end(tracer, tracer->outermost[loop])
                                        : tracer->uses.at[i].until);
  }
}

static void store_spans(Tracer *tracer) {
  Span *spans = tracer->spans.at;
  sort_keyed(tracer->scratch, spans, tracer->spans.count);
  for (uint32_t i = 0; i < tracer->spans.count;) {
    Span joined = spans[i++];
    for (; i < tracer->spans.count && spans[i].key <= joined.id; i++)
      joined.id = MAX(joined.id, spans[i].id);
    intervals_add(tracer->arena, &tracer->ranges.pool, &tracer->ranges.range[tracer->value],
                  (uint32_t)joined.key, joined.id);
    tracer->ranges.interval_count[tracer->value]++;
  }
}

static void trace_values(Tracer *tracer) {
  const Function *fn = tracer->fn;
  // Each value has an allowance, and draws on a common reserve for more.
  size_t reserve = 4096 + (size_t)fn->insts.count;
  for (tracer->value = 0; tracer->value < fn->values.count; tracer->value++) {
    uint32_t start = tracer->defined_at[tracer->value];
    if (start == NONE) continue;
    BlockId home = value_block(fn, tracer->value);
    tracer->home = home != NONE ? home : fn->entry;
    tracer->spans.count = 0;
    vec_push(tracer->scratch, &tracer->spans, (Span){start, start + 1});
    size_t drawn = MIN(reserve, 1024);
    tracer->budget = 16 + drawn;
    if (!trace_exactly(tracer)) round_up(tracer);
    reserve -= drawn - MIN(drawn, tracer->budget);
    store_spans(tracer);
  }
}

LiveRanges live_ranges_build(Arena *arena, Analyses *analyses) {
  const Function *fn = analyses->fn;
  const LoopForest *forest = analyses_loops(analyses);
  Arena *scratch = analyses->arena;
  ArenaMark mark = arena_mark(scratch);
  Tracer tracer = {.fn = fn,
                   .forest = forest,
                   .arena = arena,
                   .scratch = scratch,
                   .ranges = {.block_start = NEW_IDS(arena, fn->blocks.count),
                              .block_end = NEW_IDS(arena, fn->blocks.count),
                              .range = NEW_IDS(arena, fn->values.count),
                              .interval_count = NEW_ZEROED(arena, uint32_t, fn->values.count)},
                   .defined_at = NEW_IDS(scratch, fn->values.count),
                   .last_use = NEW_IDS(scratch, fn->values.count),
                   .outermost = NEW_ARRAY(scratch, LoopId, forest->count),
                   .live_in = NEW_IDS(scratch, fn->blocks.count)};
  for (LoopId loop = 0; loop < forest->count; loop++) {
    LoopId parent = forest->loops[loop].parent;
    tracer.outermost[loop] = parent == NONE ? loop : tracer.outermost[parent];
  }
  choose_values(&tracer);
  number_instructions(&tracer);
  trace_values(&tracer);
  arena_release(scratch, mark);
  return tracer.ranges;
}
