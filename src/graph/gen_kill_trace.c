#include "graph/gen_kill_trace.h"
#include "graph/worklist.h"

typedef struct {
  Arena *arena;
  const Graph *graph;
  Meet meet;
  size_t words;
  BitWord *given, *generated, *killed; // a set for each node
  const BitWord **output;              // of each node
  BitWord *is_entry, *waits;
  Worklist list;
} Tracer;

static BitWord *set_of(const Tracer *tracer, BitWord *sets, Node node) {
  return sets + node * tracer->words;
}

static void add_at(const Tracer *tracer, BitWord *sets, NodeSpan nodes, uint32_t item) {
  FOR_EACH(const Node, node, nodes) bitset_add(set_of(tracer, sets, *node), item);
}

static void fill_sets(Tracer *tracer, const GenKill *problem) {
  BitWord *start = bitset_new(tracer->arena, problem->item_count);
  for (uint32_t item = 0; item < problem->item_count; item++) {
    uint32_t posed = problem->order ? problem->order[item] : item;
    add_at(tracer, tracer->given, node_list(problem->given, posed), item);
    add_at(tracer, tracer->generated, node_list(problem->generators, posed), item);
    FOR_EACH(const uint32_t, cause, node_list(problem->causes, posed))
      add_at(tracer, tracer->killed, node_list(problem->sites, *cause), item);
    if (problem->meet == ON_EVERY_PATH) bitset_add(start, item);
  }
  for (Node node = 0; node < tracer->graph->node_count; node++) tracer->output[node] = start;
}

static BitWord *meet_at(const Tracer *tracer, Node node) {
  bool is_union = tracer->meet == ON_SOME_PATH;
  BitWord *input = NEW_ARRAY(tracer->arena, BitWord, tracer->words);
  const BitWord *given = set_of(tracer, tracer->given, node);
  bool starts_given = is_union || bitset_has(tracer->is_entry, node);
  for (size_t i = 0; i < tracer->words; i++) input[i] = starts_given ? given[i] : ~(BitWord)0;
  FOR_EACH(const Node, pred, graph_preds(tracer->graph, node)) {
    const BitWord *arriving = tracer->output[*pred];
    for (size_t i = 0; i < tracer->words && worklist_reaches(&tracer->list, *pred); i++)
      input[i] = is_union ? input[i] | arriving[i] : input[i] & arriving[i];
  }
  return input;
}

static GenKillVisit visit(Tracer *tracer, Node node) {
  const BitWord *input = meet_at(tracer, node), *earlier = tracer->output[node];
  const BitWord *generated = set_of(tracer, tracer->generated, node);
  const BitWord *killed = set_of(tracer, tracer->killed, node);
  BitWord *output = NEW_ARRAY(tracer->arena, BitWord, tracer->words), difference = 0;
  for (size_t i = 0; i < tracer->words; i++) {
    output[i] = generated[i] | (input[i] & ~killed[i]);
    difference |= output[i] ^ earlier[i];
  }
  bitset_remove(tracer->waits, node);
  if (!difference) return (GenKillVisit){node, input, earlier, earlier, {0}};
  tracer->output[node] = output;
  IdVec queued = {0};
  FOR_EACH(const Node, succ, graph_succs(tracer->graph, node)) {
    if (!bitset_insert(tracer->waits, *succ)) continue;
    worklist_add(&tracer->list, *succ);
    vec_push(tracer->arena, &queued, *succ);
  }
  return (GenKillVisit){node, input, earlier, output, {queued.at, queued.count}};
}

GenKillTrace gen_kill_trace(Arena *arena, Arena *scratch, const Graph *graph,
                            const GenKill *problem, size_t most_bytes) {
  size_t words = bitset_words(problem->item_count), count = graph->node_count;
  size_t most_visits = most_bytes / (2 * words * sizeof(BitWord) + sizeof(GenKillVisit));
  if (2 * count > most_visits) return (GenKillTrace){0};
  ArenaMark mark = arena_mark(scratch);
  Tracer tracer = {.arena = arena,
                   .graph = graph,
                   .meet = problem->meet,
                   .words = words,
                   .given = NEW_ZEROED(scratch, BitWord, words * count),
                   .generated = NEW_ZEROED(scratch, BitWord, words * count),
                   .killed = NEW_ZEROED(scratch, BitWord, words * count),
                   .output = NEW_ARRAY(scratch, const BitWord *, count),
                   .is_entry = bitset_new(scratch, count),
                   .waits = bitset_new(scratch, count),
                   .list = worklist_make(arena, scratch, graph)};
  fill_sets(&tracer, problem);
  FOR_EACH(const Node, entry, graph->entries) bitset_add(tracer.is_entry, *entry);
  GenKillTrace trace = {.first_worklist = tracer.list.order};
  FOR_EACH(const Node, node, trace.first_worklist) {
    bitset_add(tracer.waits, *node);
    worklist_add(&tracer.list, *node);
  }
  for (Node node; trace.visits.count < most_visits && (node = worklist_take(&tracer.list)) != NONE;)
    vec_push(arena, &trace.visits, visit(&tracer, node));
  trace.is_complete = trace.visits.count < most_visits;
  arena_release(scratch, mark);
  return trace;
}
