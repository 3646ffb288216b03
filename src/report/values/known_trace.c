// The two solvers keep one fact for each SSA value. To show a visit as a textbook would, all the
// variables are looked up at both ends of its block.
#include "report/values/inquiry.h"

typedef struct {
  Inquiry *inquiry;
  const DomTree *tree;
  ValueId *current;   // for each variable
  KnownRun *in, *out; // for each block of the original, as at its latest visit
  BitWord *visited, *queued;
  size_t steps;
} Tracer;

static void bind_latest_first(Tracer *tracer, BlockId block, bool is_own, bool only_start) {
  const Inquiry *inquiry = tracer->inquiry;
  NodeSpan own = node_list(inquiry->bindings.of_block, block);
  tracer->steps += own.count + 1;
  while (own.count--) {
    const Binding *binding = &inquiry->bindings.all[own.at[own.count]];
    if (tracer->current[binding->variable] == NONE && !(only_start && binding->after != NONE) &&
        (is_own || !bitset_has(inquiry->is_passing, binding->variable)))
      tracer->current[binding->variable] = binding->value;
  }
}

static KnownRun look_up(Tracer *tracer, BlockId block, bool at_start, KnownRun like) {
  Inquiry *inquiry = tracer->inquiry;
  uint32_t variable_count = inquiry->copy->original->values.count;
  uint32_t first = inquiry->result->all.count;
  memset(tracer->current, 0xff, variable_count * sizeof *tracer->current);
  for (BlockId above = block; above != NONE; above = tracer->tree->idom[above])
    bind_latest_first(tracer, above, above == block, above == block && at_start);
  for (ValueId variable = 0; variable < variable_count; variable++)
    if (tracer->current[variable] != NONE)
      inquiry_add(inquiry, variable, tracer->current[variable], block);
  tracer->steps += variable_count;
  inquiry->result->is_too_large |= tracer->steps / 16 > inquiry->options->most_entries;
  return inquiry_end_run(inquiry, first, like);
}

static bool is_same_run(KnownRun a, KnownRun b) { return a.first == b.first && a.count == b.count; }

static bool is_shown(const Tracer *tracer, BlockId block) {
  const Inquiry *inquiry = tracer->inquiry;
  return block < inquiry->copy->original->blocks.count && !inquiry->result->is_too_large;
}

// Returns the visit, which is not recorded yet.
static KnownVisit look_at(Tracer *tracer, BlockId block, const char *step) {
  KnownVisit visit = {block, step, look_up(tracer, block, true, tracer->in[block]),
                      look_up(tracer, block, false, tracer->out[block]),
                      .earlier_out = tracer->out[block]};
  visit.changed = bitset_insert(tracer->visited, block) ||
                  !is_same_run(visit.in, tracer->in[block]) ||
                  !is_same_run(visit.out, tracer->out[block]);
  tracer->in[block] = visit.in;
  tracer->out[block] = visit.out;
  return visit;
}

static void record(const Tracer *tracer, KnownVisit visit) {
  vec_push(tracer->inquiry->arena, &tracer->inquiry->result->visits, visit);
}

// A block is queued when an edge into it opens, or brings its phis something new.
static NodeSpan queued_by(Tracer *tracer, const KnownConstants *so_far, BlockId block) {
  Inquiry *inquiry = tracer->inquiry;
  const Function *fn = inquiry->copy->original;
  IdVec queued = {0};
  for (uint32_t i = 0; i < block_at(fn, block)->succs.count && is_shown(tracer, block); i++) {
    BlockId succ = block_succ(fn, block, i);
    if (!constants_take_edge(so_far, block, i) || bitset_has(tracer->queued, succ)) continue;
    if (bitset_has(tracer->visited, succ) &&
        is_same_run(look_up(tracer, succ, true, tracer->in[succ]), tracer->in[succ]))
      continue;
    bitset_add(tracer->queued, succ);
    vec_push(inquiry->arena, &queued, succ);
  }
  return (NodeSpan){queued.at, queued.count};
}

// NOLINTBEGIN(misc-no-recursion): once at most
// The solver goes from instruction to instruction. Its steps in one block are shown as one visit.
static void watch_constants(void *user, const KnownConstants *so_far, BlockId block,
                            bool at_edges) {
  Tracer *tracer = user;
  KnownValues *result = tracer->inquiry->result;
  if (!is_shown(tracer, block)) return;
  tracer->inquiry->constants = so_far;
  KnownVisit *latest = result->visits.count ? &vec_last(&result->visits) : NULL;
  bool goes_on = latest && latest->block == block && !latest->queued.count;
  KnownVisit visit = {block, NULL, tracer->in[block], tracer->out[block],
                      .earlier_out = tracer->out[block]};
  if (at_edges) {
    visit.queued = queued_by(tracer, so_far, block);
    visit.changed = visit.queued.count != 0;
  } else {
    visit = look_at(tracer, block, NULL);
    bitset_remove(tracer->queued, block);
  }
  if (!visit.changed) return;
  if (goes_on) visit.earlier_out = vec_pop(&result->visits).earlier_out;
  record(tracer, visit);
  // It has changed the phis of these already.
  FOR_EACH(const BlockId, succ, visit.queued)
    if (bitset_has(tracer->visited, *succ)) watch_constants(tracer, so_far, *succ, false);
}
// NOLINTEND(misc-no-recursion)

// This solver sweeps, so a block waits only for its first visit, or because widening changed it.
static void watch_ranges(void *user, Ranges *so_far, BlockId block, RangeStep step) {
  static const char *const steps[] = {
      [RANGES_VISITED] = NULL, [RANGES_WIDENED] = "widening", [RANGES_NARROWED] = "narrowing"};
  Tracer *tracer = user;
  Inquiry *inquiry = tracer->inquiry;
  if (!is_shown(tracer, block)) return;
  inquiry->ranges = so_far;
  KnownVisit visit = look_at(tracer, block, steps[step]);
  IdVec queued = {0};
  FOR_EACH(const Edge, edge, block_at(inquiry->copy->original, block)->succs)
    if (step != RANGES_WIDENED && bitset_insert(tracer->queued, edge->block))
      vec_push(inquiry->arena, &queued, edge->block);
  if (step == RANGES_WIDENED) vec_push(inquiry->arena, &queued, block);
  visit.queued = (NodeSpan){queued.at, queued.count};
  record(tracer, visit);
}

static Tracer tracer_make(Inquiry *inquiry) {
  Arena *arena = &inquiry->copy->fn->arena;
  const Function *fn = inquiry->copy->original;
  Tracer tracer = {inquiry,
                   analyses_dominators(inquiry->copy->analyses),
                   NEW_ARRAY(arena, ValueId, fn->values.count),
                   NEW_ZEROED(arena, KnownRun, fn->blocks.count),
                   NEW_ZEROED(arena, KnownRun, fn->blocks.count),
                   bitset_new(arena, fn->blocks.count),
                   .queued = bitset_new(arena, fn->blocks.count)};
  bitset_add(tracer.queued, fn->entry);
  return tracer;
}

KnownConstants constants_find_traced(Inquiry *inquiry) {
  Function *fn = inquiry->copy->fn;
  Tracer tracer = tracer_make(inquiry);
  const Order *order = analyses_order(inquiry->copy->analyses);
  KnownConstants constants =
      constants_find_watched(&fn->arena, fn, order, watch_constants, &tracer);
  // The solver never goes back to a block that only lets a changed variable through.
  FOR_EACH(const Node, block, order->reverse_postorder)
    if (constants_reach(&constants, *block)) watch_constants(&tracer, &constants, *block, false);
  return constants;
}

Ranges ranges_find_traced(Inquiry *inquiry) {
  Function *fn = inquiry->copy->fn;
  Tracer tracer = tracer_make(inquiry);
  return ranges_find_watched(&fn->arena, fn, inquiry->copy->analyses, watch_ranges, &tracer);
}
