// web/flow.js reads these. A set is stored as the runs of items in which it differs from an
// earlier one, which are few, since it is much like that of a neighbouring block.
#include "analysis/flow.h"
#include "ir/cfg.h"
#include "report/viewer/history.h"

// The page keeps a bit for each block and item.
enum { MOST_BLOCKS_TIMES_INSTS = 1 << 29, MOST_PREDS_TRIED = 3 };

// Two for each node, in and out, and before them an empty one.
typedef struct {
  BitWord *bits;
  size_t words;          // in each
  IdVec shortest, tried; // ends of runs
} Sets;

static uint32_t in_set_of(Node node) { return 2 * node + 1; }
static uint32_t out_set_of(Node node) { return 2 * node + 2; }

static void fill(const Sets *sets, uint32_t set, ItemSet items) {
  for (const ItemWord *word = items.next; word != items.end; word++)
    sets->bits[set * sets->words + word->index] = word->bits[items.side];
}

// Lists where the two sets begin to differ and where they stop, giving up at `most` places.
static void find_runs(Arena *arena, const Sets *sets, uint32_t set, uint32_t base, uint32_t most,
                      IdVec *ends) {
  const BitWord *a = sets->bits + set * sets->words, *b = sets->bits + base * sets->words;
  BitWord carry = 0;
  ends->count = 0;
  for (size_t i = 0; i < sets->words && ends->count < most; i++) {
    BitWord difference = a[i] ^ b[i];
    for (BitWord turns = difference ^ (difference << 1 | carry); turns; turns &= turns - 1)
      vec_push(arena, ends, (uint32_t)(64 * i + (size_t)__builtin_ctzll(turns)));
    carry = difference >> 63;
  }
}

static void put_set(Moment *moment, Sets *sets, uint32_t set, NodeSpan bases) {
  uint32_t best = NONE;
  IdVec *shortest = &sets->shortest;
  FOR_EACH(const uint32_t, base, bases) {
    find_runs(moment->scratch, sets, set, *base, best == NONE ? NONE : shortest->count,
              &sets->tried);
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
  Sets sets = {.words = bitset_words(flow->fact_count + 1)}; // the last run ends inside
  sets.bits = NEW_ZEROED(moment->scratch, BitWord, in_set_of(chart->node_count) * sets.words);
  for (Node node = 0; node < chart->node_count; node++) {
    BlockId block = chart->cfg.block[node];
    uint32_t bases[MOST_PREDS_TRIED + 2], count = 0;
    if (block != NONE) {
      fill(&sets, in_set_of(node), flow_in(flow, block));
      fill(&sets, out_set_of(node), flow_out(flow, block));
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

static void put_flow(Moment *moment, FlowKind kind, const Graph *cfg) {
  ArenaMark mark = arena_mark(moment->scratch);
  Flow flow = flow_analyse(moment->scratch, moment->arena, kind, &moment->variables, cfg);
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
  arena_release(moment->scratch, mark);
}

void moment_write_flows(Moment *moment, Out *out, uint32_t inst_count) {
  static const char keys[FLOW_KIND_COUNT][16] = {
      "\"live\":", ",\"reaching\":", ",\"available\":", ",\"busy\":"};
  if ((uint64_t)moment->chart.node_count * inst_count > MOST_BLOCKS_TIMES_INSTS) return;
  Graph cfg = function_graph(moment->arena, moment->fn);
  for (FlowKind kind = 0; kind < FLOW_KIND_COUNT; kind++) {
    put_flow(moment, kind, &cfg);
    out_cstr(out, keys[kind]);
    out_u64(out, moment_keep_part(moment));
  }
}
