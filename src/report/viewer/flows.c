// web/flow.js reads these. A set is stored as the runs of items in which it differs from an
// earlier one, which are few, since it is much like that of a neighbouring block.
#include "analysis/flow.h"
#include "ir/cfg.h"
#include "report/viewer/history.h"

// The page keeps a bit for each block and item. An answer can also be quadratic in the function, as
// in a long chain of tests, so one that is out of proportion is left out.
enum { MOST_BLOCKS_TIMES_ITEMS = 1 << 29, MOST_WORDS_PER_INST = 8, MOST_PREDS_TRIED = 3 };

// Two for each node, in and out, and before them an empty one.
typedef struct {
  ItemSet *at;
  IdVec shortest, tried; // ends of runs
} Sets;

static uint32_t in_set_of(Node node) { return 2 * node + 1; }
static uint32_t out_set_of(Node node) { return 2 * node + 2; }

static uint32_t next_index(ItemSet set) { return set.next != set.end ? set.next->index : NONE; }

static BitWord take_word(ItemSet *set, uint32_t index) {
  return next_index(*set) == index ? set->next++->bits[set->side] : 0;
}

// Lists where the two sets begin to differ and where they stop, giving up at `most` places.
static void find_runs(Arena *arena, ItemSet a, ItemSet b, uint32_t most, IdVec *ends) {
  BitWord carry = 0;
  ends->count = 0;
  for (uint32_t index = 0; ends->count < most; index++) {
    if (!carry) index = MIN(next_index(a), next_index(b));
    if (index == NONE) break;
    BitWord difference = take_word(&a, index) ^ take_word(&b, index);
    for (BitWord turns = difference ^ (difference << 1 | carry); turns; turns &= turns - 1)
      vec_push(arena, ends, 64 * index + (uint32_t)__builtin_ctzll(turns));
    carry = difference >> 63;
  }
}

static void put_set(Moment *moment, Sets *sets, uint32_t set, NodeSpan bases) {
  uint32_t best = NONE;
  IdVec *shortest = &sets->shortest;
  FOR_EACH(const uint32_t, base, bases) {
    find_runs(moment->scratch, sets->at[set], sets->at[*base],
              best == NONE ? NONE : shortest->count, &sets->tried);
    if (best != NONE && sets->tried.count >= shortest->count) continue;
    SWAP(IdVec, sets->tried, *shortest);
    best = *base;
  }
  put_number(&moment->part, best ? set - best : 0);
  put_number(&moment->part, shortest->count / 2);
  for (uint32_t i = 0; i < shortest->count; i++)
    put_number(&moment->part, shortest->at[i] - (i ? shortest->at[i - 1] : 0));
}

static void put_sets(Moment *moment, const Flow *flow) {
  const Chart *chart = &moment->chart;
  Sets sets = {.at = NEW_ZEROED(moment->scratch, ItemSet, in_set_of(chart->node_count))};
  for (Node node = 0; node < chart->node_count; node++) {
    BlockId block = chart->cfg.block[node];
    uint32_t bases[MOST_PREDS_TRIED + 2], count = 0;
    if (block != NONE) {
      sets.at[in_set_of(node)] = flow_in(flow, block);
      sets.at[out_set_of(node)] = flow_out(flow, block);
    }
    FOR_EACH(const Node, pred, graph_preds(&chart->cfg.graph, node))
      if (*pred + 1 < node && count < MOST_PREDS_TRIED) bases[count++] = out_set_of(*pred);
    bases[count++] = in_set_of(node) - 1;
    bases[count++] = 0;
    put_set(moment, &sets, in_set_of(node), (NodeSpan){bases, count});
    put_set(moment, &sets, out_set_of(node), (NodeSpan){(uint32_t[]){in_set_of(node), 0}, 2});
  }
}

static uint32_t name_of_fact(Moment *moment, const Fact *fact) {
  if (fact->variable != NONE) return moment_name_of(moment, fact->variable);
  const Function *fn = moment->fn;
  fn->module->language->show_expression(&moment->text, fn, &moment->naming, fact->expression);
  return moment_keep_name(moment);
}

static void put_flow(Moment *moment, FlowKind kind, Flow flow) {
  Out *out = &moment->part;
  int64_t last_name = 0, last_node = 0;
  put_number(out, kind == FLOW_REACHING);
  put_number(out, flow.fact_count);
  for (uint32_t i = 0; i < flow.fact_count; i++) {
    const Fact *fact = &flow.facts[i];
    put_change(out, &last_name, name_of_fact(moment, fact));
    if (kind == FLOW_REACHING)
      put_change(out, &last_node,
                 fact->block == NONE ? NODE_ENTRY
                                     : shown_cfg_node(&moment->chart.cfg, fact->block));
  }
  put_sets(moment, &flow);
}

void moment_write_flows(Moment *moment, Out *out, uint32_t inst_count) {
  static const char keys[FLOW_KIND_COUNT][16] = {
      "\"live\":", "\"reaching\":", "\"available\":", "\"busy\":"};
  Graph cfg = function_graph(moment->arena, moment->fn);
  uint64_t node_count = moment->chart.node_count;
  FlowOptions options = {.most_words = MOST_WORDS_PER_INST * (inst_count + node_count)};
  const char *separator = "";
  for (FlowKind kind = 0; kind < FLOW_KIND_COUNT; kind++) {
    ArenaMark mark = arena_mark(moment->scratch);
    Flow flow =
        flow_analyse_with(moment->scratch, moment->arena, kind, &moment->variables, &cfg, options);
    if (flow.solution.starts && node_count * flow.fact_count <= MOST_BLOCKS_TIMES_ITEMS) {
      put_flow(moment, kind, flow);
      out_cstr(out, separator);
      out_cstr(out, keys[kind]);
      out_u64(out, moment_keep_part(moment));
      separator = ",";
    }
    arena_release(moment->scratch, mark);
  }
}
