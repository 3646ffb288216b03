// The overlays, which web/flow.js reads. Each is a list of items, then the sets at the start and
// the end of every block, and then perhaps the solver's visits.
#include "analysis/flow.h"
#include "ir/cfg.h"
#include "report/values/known_values.h"
#include "report/viewer/history.h"
#include "report/viewer/sets.h"

// The page keeps a bit for each block and item. An answer can also be quadratic in the function, as
// in a long chain of tests, so one that is out of proportion is left out.
enum {
  MOST_BLOCKS_TIMES_ITEMS = 1 << 29,
  MOST_WORDS_PER_INST = 8,
  MOST_KNOWN_PER_INST = 16,
  MOST_LISTINGS_PER_KNOWN = 8,
  MOST_PREDS_TRIED = 3,
  MOST_TRACED_BLOCKS = 300,
  MOST_TRACE_BYTES = 1 << 20
};

typedef enum { ITEMS_VARIABLES, ITEMS_DEFINITIONS, ITEMS_LINES } ItemKind;
enum { VISIT_CHANGED = 1 << 0, VISIT_BACKWARD = 1 << 1 };

typedef struct {
  Moment *moment;
  const Graph *cfg;
  const uint32_t *position; // of each block, in the text
  uint32_t block_count;
  bool traces;
  SetWriter sets;
} Overlay;

// For each block in turn.
static void put_block_sets(Overlay *overlay, BlockId block, ItemSet in, ItemSet out) {
  uint32_t hints[MOST_PREDS_TRIED], count = 0;
  FOR_EACH(const Node, pred, graph_preds(overlay->cfg, block))
    if (overlay->position[*pred] + 1 < overlay->position[block] && count < MOST_PREDS_TRIED)
      hints[count++] = 2 * overlay->position[*pred] + 1;
  put_set(&overlay->sets, in, (NodeSpan){hints, count});
  put_set(&overlay->sets, out, (NodeSpan){0});
}

static void put_blocks(Overlay *overlay, NodeSpan blocks) {
  put_number(&overlay->moment->part, blocks.count);
  FOR_EACH(const Node, block, blocks) put_number(&overlay->moment->part, overlay->position[*block]);
}

// `step` may be null.
static void put_visit(Overlay *overlay, BlockId block, unsigned flags, const char *step,
                      NodeSpan queued, ItemSet in, ItemSet out) {
  Moment *moment = overlay->moment;
  if (step) out_cstr(&moment->shown, step);
  put_number(&moment->part, overlay->position[block]);
  put_number(&moment->part, flags);
  put_optional(&moment->part, step ? moment_keep_line(moment, NULL, (Place){0}) : NONE);
  put_blocks(overlay, queued);
  put_set(&overlay->sets, in, (NodeSpan){0});
  put_set(&overlay->sets, out, (NodeSpan){0});
}

static void put_facts(Moment *moment, FlowKind kind, const Flow *flow) {
  const Function *fn = moment->fn;
  const History *history = moment->history;
  Out *out = &moment->part;
  int64_t last = 0, last_block = 0;
  put_number(out, kind == FLOW_LIVE       ? ITEMS_VARIABLES
                  : kind == FLOW_REACHING ? ITEMS_DEFINITIONS
                                          : ITEMS_LINES);
  put_number(out, flow->fact_count);
  for (const Fact *fact = flow->facts; fact < flow->facts + flow->fact_count; fact++) {
    if (fact->variable == NONE) {
      fn->module->language->show_expression(&moment->shown, fn, &moment->naming, fact->expression);
      put_change(out, &last, moment_keep_line(moment, NULL, (Place){0}));
      continue;
    }
    Key key =
        fact->variable < history->value_keys.count ? history->value_keys.at[fact->variable] : NONE;
    put_change(out, &last, key != NONE ? key : moment_key(moment, MENTION_VALUE, fact->variable));
    if (kind == FLOW_REACHING)
      put_change(out, &last_block,
                 fact->block == NONE ? -1 : (int64_t)history->block_keys.at[fact->block]);
  }
}

static void put_flow_visits(Overlay *overlay, const Flow *flow) {
  Arena *arena = overlay->sets.arena;
  // Where blocks are cut into segments, a visit is not of one block.
  if (!flow->trace.is_complete || flow->graph.graph.node_count != overlay->cfg->node_count) return;
  put_blocks(overlay, flow->trace.first_worklist);
  FOR_EACH(const GenKillVisit, visit, flow->trace.visits) {
    ItemSet in = item_set_of_bits(arena, visit->input, flow->fact_count);
    ItemSet out = item_set_of_bits(arena, visit->output, flow->fact_count);
    if (flow->backward) SWAP(ItemSet, in, out);
    unsigned flags = visit->output != visit->earlier_output ? VISIT_CHANGED : 0;
    put_visit(overlay, visit->node, flags | (flow->backward ? VISIT_BACKWARD : 0), NULL,
              visit->queued, in, out);
  }
}

static bool put_flow(Overlay *overlay, FlowKind kind) {
  Moment *moment = overlay->moment;
  FlowOptions options = {.most_words = MOST_WORDS_PER_INST *
                                       ((size_t)moment->history->size + overlay->block_count),
                         .trace_bytes = overlay->traces ? MOST_TRACE_BYTES : 0};
  Flow flow = flow_analyse_with(moment->scratch, moment->arena, kind, &moment->variables,
                                overlay->cfg, options);
  if (!flow.solution.starts ||
      (uint64_t)overlay->block_count * flow.fact_count > MOST_BLOCKS_TIMES_ITEMS)
    return false;
  put_facts(moment, kind, &flow);
  FOR_BLOCKS(block, moment->fn)
    put_block_sets(overlay, block, flow_in(&flow, block), flow_out(&flow, block));
  if (overlay->traces) put_flow_visits(overlay, &flow);
  return true;
}

// Numbers the distinct things that are known, and writes a line for each.
static const uint32_t *put_known_items(Moment *moment, const KnownValues *values,
                                       uint32_t *item_count) {
  Arena *scratch = moment->scratch;
  uint32_t *item_of = NEW_ARRAY(scratch, uint32_t, values->all.count);
  Interner distinct = {0};
  IdVec lines = {0};
  for (uint32_t i = 0; i < values->all.count; i++) {
    const Known *known = &values->all.at[i];
    item_of[i] = intern(scratch, &distinct, (Str){(const char *)known, sizeof *known});
    if (item_of[i] < lines.count) continue;
    naming_write_operand(&moment->shown, moment->fn, &moment->naming, MENTION_VALUE,
                         known->variable);
    out_cstr(&moment->shown, known->text == NONE ? " ∈ " : " = ");
    known_write(&moment->shown, values, known);
    vec_push(scratch, &lines, moment_keep_line(moment, NULL, (Place){0}));
  }
  int64_t last = 0;
  put_number(&moment->part, ITEMS_LINES);
  put_number(&moment->part, *item_count = lines.count);
  FOR_EACH(const uint32_t, line, lines) put_change(&moment->part, &last, *line);
  return item_of;
}

typedef struct {
  Arena *arena;
  const uint32_t *item_of;
  uint32_t item_count;
  BitWord *bits; // empty between uses
} KnownItems;

static ItemSet set_of_run(const KnownItems *items, KnownRun run) {
  const uint32_t *first = items->item_of + run.first;
  for (uint32_t i = 0; i < run.count; i++) bitset_add(items->bits, first[i]);
  ItemSet set =
      run.count ? item_set_of_bits(items->arena, items->bits, items->item_count) : (ItemSet){0};
  for (uint32_t i = 0; i < run.count; i++) bitset_remove(items->bits, first[i]);
  return set;
}

// Blocks share equal runs, but each is written.
static uint64_t count_listings(const Function *fn, const KnownValues *values) {
  uint64_t count = 0;
  FOR_BLOCKS(block, fn) count += values->in[block].count + values->out[block].count;
  return count;
}

static bool put_known(Overlay *overlay, KnownKind kind) {
  Moment *moment = overlay->moment;
  const Function *fn = moment->fn;
  size_t most = MOST_KNOWN_PER_INST * (size_t)moment->history->size + (1 << 16);
  if ((uint64_t)overlay->block_count * moment->history->size > MOST_BLOCKS_TIMES_ITEMS)
    return false;
  KnownValues values = known_values_find(
      moment->scratch, moment->arena,
      &(KnownOptions){kind, &moment->variables, .trace = overlay->traces, .most_entries = most,
                      .most_merged = MOST_LISTINGS_PER_KNOWN * most});
  if (values.is_too_large || count_listings(fn, &values) > MOST_LISTINGS_PER_KNOWN * most)
    return false;
  KnownItems items = {.arena = moment->scratch};
  items.item_of = put_known_items(moment, &values, &items.item_count);
  items.bits = bitset_new(moment->scratch, items.item_count);
  FOR_BLOCKS(block, fn) {
    ItemSet in = set_of_run(&items, values.in[block]);
    put_block_sets(overlay, block, in, set_of_run(&items, values.out[block]));
  }
  if (values.visits.count) put_blocks(overlay, (NodeSpan){&fn->entry, 1});
  FOR_EACH(const KnownVisit, visit, values.visits) {
    ItemSet in = set_of_run(&items, visit->in);
    put_visit(overlay, visit->block, visit->changed ? VISIT_CHANGED : 0, visit->step, visit->queued,
              in, set_of_run(&items, visit->out));
  }
  return true;
}

void moment_write_analyses(Moment *moment, Out *out, Detail detail) {
  static const char names[][12] = {"live", "reaching", "available", "busy", "constants", "ranges"};
  const Function *fn = moment->fn;
  Graph cfg = function_graph(moment->arena, fn);
  uint32_t *position = NEW_IDS(moment->arena, fn->blocks.count);
  Overlay overlay = {moment, &cfg, .position = position};
  FOR_BLOCKS(block, fn) position[block] = overlay.block_count++;
  overlay.traces = detail == DETAIL_VISITS && overlay.block_count <= MOST_TRACED_BLOCKS;
  uint32_t count = detail == DETAIL_LIVE   ? 1
                   : detail == DETAIL_SETS ? FLOW_KIND_COUNT
                                           : COUNT_OF(names);
  for (uint32_t i = 0; i < count; i++) {
    ArenaMark mark = arena_mark(moment->scratch);
    overlay.sets = (SetWriter){moment->scratch, .out = &moment->part};
    bool fits =
        i < FLOW_KIND_COUNT ? put_flow(&overlay, i) : put_known(&overlay, i - FLOW_KIND_COUNT);
    out_cstr(out, i ? ",\"" : ",\"flows\":{\"");
    out_cstr(out, names[i]);
    if (fits)
      write_number(out, "\":", moment_keep_part(moment));
    else
      out_cstr(out, "\":null");
    arena_release(moment->scratch, mark);
  }
  out_char(out, '}');
}
