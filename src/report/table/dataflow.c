// Liveness, reaching definitions, available expressions and very busy expressions.
#include "graph/order.h"
#include "ir/cfg.h"
#include "report/facts.h"
#include "report/table/trace.h"

typedef struct {
  Report *report;
  SpeltFlow spelt;
  SetStyle style;
  const BitWord *reachable;
  const Node *segment_ended; // with a set at each instruction, the segment that each ends
} Dataflow;

static void add_items(const Dataflow *dataflow, SetLine *line, ItemSet set) {
  for (uint32_t item; (item = item_set_next(&set)) != NONE;)
    set_add(line, texts_at(&dataflow->spelt.texts, item));
}

static void list_facts(const void *user, SetLine *line, BlockId block, InstId after) {
  const Dataflow *dataflow = user;
  const Flow *flow = &dataflow->spelt.flow;
  add_items(dataflow, line,
            after == NONE ? flow_in(flow, block)
            : after == block_at(dataflow->report->cfg.fn, block)->last
                ? flow_out(flow, block)
                : flow_after_segment(flow, dataflow->segment_ended[after]));
}

// The meet of the exits. For a backward analysis, that is of empty sets.
static void list_before_return(const Dataflow *dataflow, SetLine *line) {
  const Report *report = dataflow->report;
  const Flow *flow = &dataflow->spelt.flow;
  uint32_t *holders = NEW_ZEROED(report->arena, uint32_t, flow->fact_count), exit_count = 0;
  FOR_EACH(const Node, node, graph_preds(&report->cfg.graph, report->cfg.return_node)) {
    BlockId exit = report->cfg.block[*node];
    exit_count += bitset_has(dataflow->reachable, exit);
    FOR_FACTS(fact, flow, flow_out(flow, exit)) holders[fact - flow->facts]++;
  }
  uint32_t needed = report->kind == SL_REPORT_AVAILABLE ? exit_count : 1;
  for (uint32_t item = 0; item < flow->fact_count; item++)
    if (holders[item] >= needed) set_add(line, texts_at(&dataflow->spelt.texts, item));
}

static void list_virtual(const void *user, SetLine *line, bool is_entry) {
  const Dataflow *dataflow = user;
  const Flow *flow = &dataflow->spelt.flow;
  if (!is_entry)
    list_before_return(dataflow, line);
  else if (flow->backward)
    add_items(dataflow, line, flow_in(flow, dataflow->report->cfg.fn->entry));
  else
    for (uint32_t item = 0; item < flow->fact_count; item++)
      if (flow->facts[item].variable != NONE && flow->facts[item].block == NONE)
        set_add(line, texts_at(&dataflow->spelt.texts, item));
}

static const Node *segments_ended(Arena *arena, const Function *fn, const FlowGraph *graph) {
  Node *ended = NEW_IDS(arena, fn->insts.count);
  FOR_BLOCKS(block, fn)
    FOR_SEGMENTS(node, graph, block)
      FOR_SEGMENT_INSTS(id, fn, graph->segments[node]) ended[id] = node;
  return ended;
}

// The members of `set` that `less`, if there is one, lacks. Text leaves an empty difference out.
static void write_visit_set(const Dataflow *dataflow, TraceWriter *writer, const char *key,
                            const BitWord *set, const BitWord *less) {
  size_t words = bitset_words(dataflow->spelt.flow.fact_count);
  bool is_shown = !less || dataflow->report->options->json;
  for (size_t i = 0; i < words && !is_shown; i++) is_shown = set[i] & ~less[i];
  if (!is_shown) return;
  SetLine line = visit_set(writer, key, dataflow->style);
  FOR_BITS(item, set, words)
    if (!less || !bitset_has(less, item)) set_add(&line, texts_at(&dataflow->spelt.texts, item));
  set_end(&line);
}

static NodeSpan blocks_of(IdVec *room, Arena *arena, const FlowPlace *places, NodeSpan nodes) {
  room->count = 0;
  FOR_EACH(const Node, node, nodes) vec_push(arena, room, places[*node].block);
  return (NodeSpan){room->at, room->count};
}

static void write_trace(const Dataflow *dataflow) {
  Report *report = dataflow->report;
  const Flow *flow = &dataflow->spelt.flow;
  const FlowPlace *places = flow_places(report->arena, report->cfg.fn, &flow->graph);
  IdVec room = {0};
  TraceWriter writer =
      trace_begin(report, blocks_of(&room, report->arena, places, flow->trace.first_worklist));
  FOR_EACH(const GenKillVisit, visit, flow->trace.visits) {
    visit_begin(&writer, places[visit->node].block, places[visit->node].part);
    write_visit_set(dataflow, &writer, flow->backward ? "out" : "in", visit->input, NULL);
    write_visit_set(dataflow, &writer, flow->backward ? "in" : "out", visit->output, NULL);
    write_visit_set(dataflow, &writer, "added", visit->output, visit->earlier_output);
    write_visit_set(dataflow, &writer, "removed", visit->earlier_output, visit->output);
    visit_finish(&writer, visit->output != visit->earlier_output,
                 blocks_of(&room, report->arena, places, visit->queued));
  }
  trace_end(&writer);
}

static SpeltFlow solve(const Report *report, const Variables *variables, const Graph *cfg,
                       FlowOptions options) {
  enum { LEAST_TEXT_OF_WORD = 4 }; // in bytes: one member, and a separator
  options.most_words = report->most_bytes / LEAST_TEXT_OF_WORD;
  SpeltFlow spelt = spelt_flow_build(report->arena, report->scratch, flow_kind_of(report->kind),
                                     variables, cfg, &report->cfg.naming, report->spell, options);
  if (!spelt.flow.solution.starts || (options.trace_bytes && !spelt.flow.trace.is_complete))
    refuse_as_too_large(variables->fn, report->most_bytes);
  return spelt;
}

void report_dataflow(Report *report) {
  const Function *fn = report->cfg.fn;
  const sl_report_options *options = report->options;
  Arena *arena = report->arena;
  Variables variables = variables_classify(arena, report->scratch, fn, options->shadows);
  Graph cfg = function_graph(arena, fn);
  BitWord *reachable = bitset_new(arena, cfg.node_count);
  graph_flood(report->scratch, cfg.succs, cfg.entries, reachable);
  Dataflow dataflow = {report, .style = {.separator = STR(", "), .sigil = variable_sigil(fn)},
                       .reachable = reachable};
  // An expression can have commas of its own.
  if (report->kind >= SL_REPORT_AVAILABLE) dataflow.style = (SetStyle){STR("; "), STR(""), false};
  if (options->trace) {
    dataflow.spelt =
        solve(report, &variables, &cfg, (FlowOptions){.trace_bytes = report->most_bytes});
    if (!dataflow.spelt.flow.fact_count && report_leaves_out(report)) return;
    report_begin(report);
    write_trace(&dataflow);
  }
  if (!options->trace || options->each_instruction)
    dataflow.spelt = solve(report, &variables, &cfg,
                           (FlowOptions){.each_instruction = options->each_instruction});
  if (!dataflow.spelt.flow.fact_count && report_leaves_out(report)) return;
  report_begin(report);
  if (options->each_instruction)
    dataflow.segment_ended = segments_ended(arena, fn, &dataflow.spelt.flow.graph);
  block_sets_write(
      report, &(BlockSets){dataflow.style, &dataflow, list_facts, list_virtual, reachable, false});
}
