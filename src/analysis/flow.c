#include "analysis/exits.h"
#include "analysis/flow_problem.h"
#include "graph/post_dominators.h"

static const struct {
  bool backward;
  Meet meet;
  unsigned features;
} kinds[FLOW_KIND_COUNT] = {
    [FLOW_LIVE] = {true, ON_SOME_PATH, FLOW_HAS_ABORTS | FLOW_HAS_ROLLBACKS},
    [FLOW_REACHING] = {false, ON_SOME_PATH,
                       FLOW_HAS_ABORTS | FLOW_HAS_ROLLBACKS | FLOW_CUTS_INVOKES},
    [FLOW_AVAILABLE] = {false, ON_EVERY_PATH, FLOW_HAS_ROLLBACKS},
    [FLOW_BUSY] = {true, ON_EVERY_PATH, FLOW_HAS_ABORTS}};

// Flow starts, with nothing, at the end of each block that is an exit or never reaches one. That
// is what "very busy" says of the second kind, and to liveness it makes no difference.
static Graph backward_graph(Arena *arena, Arena *scratch, const Function *fn,
                            const FlowGraph *flow) {
  IdVec starts = {0};
  FOR_BLOCKS(block, fn)
    if (block_is_exit(fn, block)) vec_push(arena, &starts, flow->last_segment[block]);
  Endings endings =
      endings_build(arena, scratch, &flow->graph, (NodeSpan){starts.at, starts.count});
  if (endings.tied.count) {
    starts.count = 0;
    FOR_BLOCKS(block, fn) {
      Node last = flow->last_segment[block];
      if (bitset_has(endings.reachable, last) &&
          (block_is_exit(fn, block) || !bitset_has(endings.exiting, last)))
        vec_push(arena, &starts, last);
    }
    endings.roots = (NodeSpan){starts.at, starts.count};
  }
  return graph_from_endings(arena, &flow->graph, &endings);
}

static NodeLists take_lists(Arena *arena, uint32_t count, ArcVec *arcs) {
  NodeLists lists = node_lists_from_arcs(arena, count, arcs->at, arcs->count);
  vec_discard(arena, arcs);
  return lists;
}

static GenKill finish_problem(FlowProblem *problem, Meet meet) {
  Arena *arena = problem->arena;
  uint32_t items = problem->facts.count, nodes = problem->graph->graph.node_count;
  uint32_t causes = problem->fn->values.count + EXTRA_CAUSES;
  return (GenKill){.meet = meet,
                   .item_count = items,
                   .cause_count = causes,
                   .given = take_lists(arena, items, &problem->given),
                   .generators = take_lists(arena, items, &problem->generators),
                   .causes = take_lists(arena, items, &problem->causes),
                   .sites = node_lists_inverted(arena, take_lists(arena, nodes, &problem->strikes),
                                                nodes, causes)};
}

Flow flow_analyse_with(Arena *arena, Arena *scratch, FlowKind kind, const Variables *variables,
                       const Graph *cfg, FlowOptions options) {
  const Function *fn = variables->fn;
  unsigned features = kinds[kind].features | (options.each_instruction ? FLOW_CUTS_EVERYWHERE : 0);
  Flow flow = {.backward = kinds[kind].backward,
               .graph = flow_graph_build(arena, scratch, fn, cfg, features)};
  // The problem lives in `scratch`, and so uses the top of `arena` for its own temporaries.
  ArenaMark mark = arena_mark(scratch);
  FlowProblem problem = {scratch,
                         fn,
                         variables,
                         cfg,
                         &flow.graph,
                         .assigned_in = NEW_IDS(scratch, fn->values.count),
                         .budget = options.most_words ? options.most_words : SIZE_MAX};
  switch (kind) {
  case FLOW_LIVE: pose_liveness(&problem); break;
  case FLOW_REACHING: pose_reaching(&problem); break;
  case FLOW_AVAILABLE: pose_available(&problem); break;
  default: pose_busy(&problem, arena);
  }
  if (!problem.budget) {
    arena_release(scratch, mark);
    return flow;
  }
  GenKill sets = finish_problem(&problem, kinds[kind].meet);
  sets.most_words = options.most_words;
  if (options.order)
    sets.order = options.order(options.user, scratch, problem.facts.at, problem.facts.count);
  Fact *facts = NEW_ARRAY(arena, Fact, sets.item_count);
  for (uint32_t i = 0; i < sets.item_count; i++)
    facts[i] = problem.facts.at[sets.order ? sets.order[i] : i];
  flow.facts = facts;
  flow.fact_count = sets.item_count;
  Graph graph = flow.backward && sets.item_count
                    ? backward_graph(problem.arena, arena, fn, &flow.graph)
                    : flow.graph.graph;
  flow.solution = gen_kill_solve(arena, scratch, &graph, &sets);
  if (options.trace_bytes)
    flow.trace = gen_kill_trace(arena, scratch, &graph, &sets, options.trace_bytes);
  arena_release(scratch, mark);
  return flow;
}
