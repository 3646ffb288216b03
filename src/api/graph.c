// Making graphs, and their orders and reachability.
#include "api/graph.h"
#include "graph/search.h"
#include "support/context.h"
#include "support/diagnostics.h"

sl_status graph_try(sl_graph *graph, void (*work)(sl_graph *graph, void *data), void *data) {
  ArenaMark mark = arena_mark(&graph->scratch); // not empty if this is a call from a callback
  Trap trap;
  if (TRAP_SET(graph->context, &trap)) work(graph, data);
  arena_release(&graph->scratch, mark);
  return trap_clear(&trap);
}

static void check_size(sl_context *context, size_t count, const char *what) {
  if (count > GRAPH_SIZE_LIMIT)
    fail(context, SL_ERROR_LIMIT, "a graph can have at most %d %s", GRAPH_SIZE_LIMIT, what);
}

static void check_node(sl_context *context, Node node, uint32_t node_count) {
  if (node >= node_count)
    fail(context, SL_ERROR_ARGUMENT, "there is no node %u in a graph of %u", node, node_count);
}

static const Node *copy_nodes(Arena *arena, sl_nodes nodes, uint32_t node_count) {
  check_size(arena->context, nodes.count, "edges, entries or exits");
  if (nodes.count && !nodes.at) fail(arena->context, SL_ERROR_ARGUMENT, "a list of nodes is null");
  Node *copy = NEW_ARRAY(arena, Node, nodes.count), highest = 0;
  for (size_t i = 0; i < nodes.count; i++) {
    copy[i] = nodes.at[i];
    highest = MAX(highest, copy[i]);
  }
  if (nodes.count) check_node(arena->context, highest, node_count);
  return copy;
}

static NodeLists succs_from_lists(Arena *arena, const sl_graph_input *input) {
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, (size_t)input->node_count + 1);
  uint32_t first = input->starts[0], latest = first;
  for (Node node = 0; node <= input->node_count; node++) {
    if (input->starts[node] < latest)
      fail(arena->context, SL_ERROR_ARGUMENT, "the successor list of node %u ends before it starts",
           node - 1);
    latest = input->starts[node];
    starts[node] = latest - first;
  }
  sl_nodes targets = {input->targets ? input->targets + first : NULL, latest - first};
  return (NodeLists){starts, copy_nodes(arena, targets, input->node_count)};
}

static NodeLists succs_from_function(Arena *arena, const sl_graph_input *input) {
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, (size_t)input->node_count + 1);
  IdVec targets = {0};
  vec_reserve(arena, &targets, 2 * (size_t)input->node_count + 1);
  for (Node node = 0; node < input->node_count; node++) {
    starts[node] = targets.count;
    for (Node to;
         (to = input->successor(input->user, node, targets.count - starts[node])) != NONE;) {
      check_node(arena->context, to, input->node_count);
      vec_push(arena, &targets, to);
      check_size(arena->context, targets.count, "edges");
    }
  }
  starts[input->node_count] = targets.count;
  return (NodeLists){starts, targets.at};
}

static NodeLists succs_from_edges(Arena *arena, Arena *scratch, const sl_graph_input *input) {
  check_size(arena->context, input->edge_count, "edges");
  if (input->edge_count && !input->edges)
    fail(arena->context, SL_ERROR_ARGUMENT, "the list of edges is null");
  Arc *arcs = NEW_ARRAY(scratch, Arc, input->edge_count);
  for (size_t i = 0; i < input->edge_count; i++) {
    arcs[i] = (Arc){input->edges[i].from, input->edges[i].to};
    check_node(arena->context, MAX(arcs[i].from, arcs[i].to), input->node_count);
  }
  return node_lists_from_arcs(arena, input->node_count, arcs, (uint32_t)input->edge_count);
}

static void fill(sl_graph *graph, void *data) {
  static const Node first_node = 0;
  const sl_graph_input *input = data;
  Arena *arena = &graph->arena;
  uint32_t count = input->node_count;
  check_size(graph->context, count, "nodes");
  if (!!input->edge_count + !!input->starts + !!input->successor > 1)
    fail(graph->context, SL_ERROR_ARGUMENT, "the edges are given in more than one way");
  NodeLists succs = input->starts      ? succs_from_lists(arena, input)
                    : input->successor ? succs_from_function(arena, input)
                                       : succs_from_edges(arena, &graph->scratch, input);
  NodeSpan entries = {&first_node, count > 0}, exits = {0};
  if (input->entries.at || input->entries.count)
    entries = (NodeSpan){copy_nodes(arena, input->entries, count), (uint32_t)input->entries.count};
  if (input->exits.at || input->exits.count)
    exits = (NodeSpan){copy_nodes(arena, input->exits, count), (uint32_t)input->exits.count};
  graph->graph = graph_from_succs(arena, count, succs, entries);
  graph->exits = exits;
}

sl_status sl_graph_reset(sl_graph *graph, const sl_graph_input *input) {
  static const uint32_t no_edges[1] = {0};
  if (!graph) return SL_ERROR_ARGUMENT;
  arena_reset(&graph->arena);
  graph->graph = (Graph){.succs = {no_edges, no_edges}, .preds = {no_edges, no_edges}};
  graph->exits = (NodeSpan){0};
  graph->results = (GraphResults){0};
  return input ? graph_try(graph, fill, (void *)input) : SL_ERROR_ARGUMENT;
}

sl_status sl_graph_new(sl_context *context, const sl_graph_input *input, sl_graph **graph) {
  if (!graph) return SL_ERROR_ARGUMENT;
  *graph = NULL;
  if (!context) return SL_ERROR_ARGUMENT;
  sl_graph *made = context->allocator.resize(context->allocator.user, NULL, 0, sizeof *made);
  if (!made) return SL_ERROR_MEMORY;
  made->context = context;
  made->arena = made->scratch = arena_make(context);
  sl_status status = sl_graph_reset(made, input);
  if (status == SL_OK)
    *graph = made;
  else
    sl_graph_free(made);
  return status;
}

void sl_graph_free(sl_graph *graph) {
  if (!graph) return;
  arena_free(&graph->arena);
  arena_free(&graph->scratch);
  graph->context->allocator.resize(graph->context->allocator.user, graph, sizeof *graph, 0);
}

uint32_t sl_graph_node_count(const sl_graph *graph) { return graph ? graph->graph.node_count : 0; }

sl_status sl_graph_successors(sl_graph *graph, sl_node node, sl_nodes *successors) {
  if (!graph_has_node(graph, node) || !successors) return SL_ERROR_ARGUMENT;
  *successors = public_nodes(graph_succs(&graph->graph, node));
  return SL_OK;
}

sl_status sl_graph_predecessors(sl_graph *graph, sl_node node, sl_nodes *predecessors) {
  if (!graph_has_node(graph, node) || !predecessors) return SL_ERROR_ARGUMENT;
  *predecessors = public_nodes(graph_preds(&graph->graph, node));
  return SL_OK;
}

static void find_orders(sl_graph *graph, UNUSED void *data) {
  SearchTree search = search_depth_first(&graph->scratch, &graph->graph);
  uint32_t count = search.count;
  Node *pre = NEW_ARRAY(&graph->arena, Node, 3 * (size_t)count);
  Node *post = pre + count, *reverse_post = post + count;
  for (uint32_t i = 0; i < count; i++) {
    pre[i] = search.node[i + 1];
    post[i] = reverse_post[count - 1 - i] = search.node[search.postorder[i]];
  }
  NodeSpan *orders = NEW_ARRAY(&graph->arena, NodeSpan, SL_LOOP_ORDER);
  orders[SL_PREORDER] = (NodeSpan){pre, count};
  orders[SL_POSTORDER] = (NodeSpan){post, count};
  orders[SL_REVERSE_POSTORDER] = (NodeSpan){reverse_post, count};
  graph->results.depth_first_orders = orders;
}

sl_status sl_graph_order(sl_graph *graph, sl_order order, sl_nodes *nodes) {
  if (!graph || (unsigned)order > SL_LOOP_ORDER || !nodes) return SL_ERROR_ARGUMENT;
  if (order == SL_LOOP_ORDER) {
    GRAPH_ENSURE(graph, graph->results.loops, graph_find_loops, NULL);
    *nodes = public_nodes(graph->results.loops->members);
  } else {
    GRAPH_ENSURE(graph, graph->results.depth_first_orders, find_orders, NULL);
    *nodes = public_nodes(graph->results.depth_first_orders[order]);
  }
  return SL_OK;
}

static NodeSpan exits_of(sl_graph *graph) {
  if (graph->exits.at) return graph->exits;
  IdVec exits = {0};
  for (Node node = 0; node < graph->graph.node_count; node++)
    if (!graph_succs(&graph->graph, node).count) vec_push(&graph->scratch, &exits, node);
  return (NodeSpan){exits.at, exits.count};
}

void graph_find_endings(sl_graph *graph, UNUSED void *data) {
  if (graph->results.ends) return;
  Arena *arena = &graph->arena;
  GraphEnds *ends = NEW(arena, GraphEnds);
  ends->endings = endings_build(arena, &graph->scratch, &graph->graph, exits_of(graph));
  ends->reversed = graph_from_endings(arena, &graph->graph, &ends->endings);
  for (Node node = 0; node < graph->graph.node_count; node++) {
    if (bitset_has(ends->endings.exiting, node)) continue;
    bool reachable = bitset_has(ends->endings.reachable, node);
    vec_push(arena, reachable ? &ends->never_exiting : &ends->unreachable, node);
  }
  graph->results.ends = ends;
}

sl_status sl_graph_unreachable(sl_graph *graph, sl_nodes *nodes) {
  if (!graph || !nodes) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(graph, graph->results.ends, graph_find_endings, NULL);
  *nodes = (sl_nodes){graph->results.ends->unreachable.at, graph->results.ends->unreachable.count};
  return SL_OK;
}

sl_status sl_graph_never_exiting(sl_graph *graph, sl_nodes *nodes) {
  if (!graph || !nodes) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(graph, graph->results.ends, graph_find_endings, NULL);
  const IdVec *found = &graph->results.ends->never_exiting;
  *nodes = (sl_nodes){found->at, found->count};
  return SL_OK;
}

sl_status sl_graph_tied_nodes(sl_graph *graph, sl_nodes *nodes) {
  if (!graph || !nodes) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(graph, graph->results.ends, graph_find_endings, NULL);
  *nodes = public_nodes(graph->results.ends->endings.tied);
  return SL_OK;
}
