// The first phase of the layout: each node's layer, and the tree that placement follows.
#include "graph/dominators.h"
#include "graph/layout/plan.h"
#include "graph/order.h"
#include "support/union_find.h"

typedef struct {
  const Graph *graph;
  Arena *scratch;
  DomAncestry ancestry;
  BitWord *gathered, *reached;
  IdVec region; // of unreachable nodes that edges connect
  ArcVec arcs;
} Tying;

static void gather(Tying *tying, NodeSpan nodes) {
  FOR_EACH(const Node, node, nodes)
    if (!bitset_has(tying->reached, *node) && bitset_insert(tying->gathered, *node))
      vec_push(tying->scratch, &tying->region, *node);
}

// A node that strictly dominates all the reachable nodes that the region leads to. New paths from
// there change neither the dominators nor the loops of what is reachable.
static Node region_anchor(const Tying *tying) {
  Node anchor = NONE;
  FOR_EACH(Node, node, tying->region) {
    FOR_EACH(const Node, succ, graph_succs(tying->graph, *node)) {
      Node above = tying->ancestry.tree.idom[*succ];
      if (above == NONE) continue;
      anchor = anchor == NONE ? above : nearest_common_dominator(&tying->ancestry, anchor, above);
    }
  }
  return anchor == NONE ? tying->graph->entries.at[0] : anchor;
}

static void tie(Tying *tying, Node anchor, Node root) {
  if (bitset_has(tying->reached, root)) return;
  vec_push(tying->scratch, &tying->arcs, (Arc){anchor, root});
  graph_flood(tying->scratch, tying->graph->succs, (NodeSpan){&root, 1}, tying->reached);
}

static void tie_region(Tying *tying, Node start) {
  tying->region.count = 0;
  gather(tying, (NodeSpan){&start, 1});
  for (uint32_t i = 0; i < tying->region.count; i++) {
    gather(tying, graph_succs(tying->graph, tying->region.at[i]));
    gather(tying, graph_preds(tying->graph, tying->region.at[i]));
  }
  Node anchor = region_anchor(tying);
  FOR_EACH(Node, node, tying->region)
    if (!graph_preds(tying->graph, *node).count) tie(tying, anchor, *node);
  FOR_EACH(Node, node, tying->region) tie(tying, anchor, *node);
}

// The graph with edges that are never drawn, after the real ones, so that every node is reachable.
static Graph tie_unreachable(Arena *arena, Arena *scratch, const Graph *graph) {
  uint32_t count = graph->node_count;
  ArenaMark mark = arena_mark(scratch);
  Tying tying = {graph, scratch, .reached = bitset_new(scratch, count)};
  graph_flood(scratch, graph->succs, graph->entries, tying.reached);
  Node first = 0;
  while (first < count && bitset_has(tying.reached, first)) first++;
  Graph tied = *graph;
  if (first < count) {
    DomTree tree = dominators_build(scratch, arena, graph);
    tying.ancestry = dominator_ancestry(scratch, &tree, count);
    tying.gathered = bitset_new(scratch, count);
    for (Node node = 0; node < count; node++)
      FOR_EACH(const Node, succ, graph_succs(graph, node))
        vec_push(scratch, &tying.arcs, (Arc){node, *succ});
    for (Node node = first; node < count; node++) tie_region(&tying, node);
    NodeLists succs = node_lists_from_arcs(arena, count, tying.arcs.at, tying.arcs.count);
    tied = graph_from_succs(arena, count, succs, graph->entries);
  }
  arena_release(scratch, mark);
  return tied;
}

// A sweep over the forest's members collapses each loop that it has passed into its header.
static Node *leaders_new(Arena *arena, uint32_t count) {
  Node *leader = NEW_ARRAY(arena, Node, count);
  for (Node node = 0; node < count; node++) leader[node] = node;
  return leader;
}

// The loops inside it must have been collapsed. Folds `bottom`, if given, into the header's.
static void collapse(const LoopForest *forest, LoopId loop, Node *leader, uint32_t *bottom) {
  NodeSpan members = loop_members(forest, loop);
  Node header = members.at[0];
  for (uint32_t i = 1; i < members.count;) {
    Node node = members.at[i];
    leader[node] = header;
    if (bottom) bottom[header] = MAX(bottom[header], bottom[node]);
    i += is_loop_header(forest, node) ? forest->loops[forest->innermost[node]].member_count : 1;
  }
}

// The forward edges, with one that enters loops from the side led to the outermost one's header.
// Returns them turned round, and notes the real ones as arrivals.
static NodeLists entering_edges(LayoutPlan *plan, const Graph *tied) {
  Arena *scratch = plan->scratch;
  const LoopForest *forest = &plan->forest;
  uint32_t count = tied->node_count;
  Node *leader = leaders_new(scratch, count);
  BitWord *later = bitset_new(scratch, count);
  Node *entered = NEW_IDS(scratch, plan_edge_count(plan));
  ArcVec arcs = {0};
  for (uint32_t i = count; i--;) {
    Node node = forest->members.at[i];
    NodeSpan succs = graph_succs(tied, node);
    for (uint32_t k = 0; k < succs.count; k++) {
      if (!bitset_has(later, succs.at[k])) continue;
      Node target = union_find_root(leader, succs.at[k]);
      vec_push(scratch, &arcs, (Arc){target, node});
      if (k < graph_succs(plan->graph, node).count)
        entered[plan->graph->succs.starts[node] + k] = target;
    }
    bitset_add(later, node);
    if (is_loop_header(forest, node)) collapse(forest, forest->innermost[node], leader, NULL);
  }
  NodeLists preds = node_lists_from_arcs(scratch, count, arcs.at, arcs.count);
  arcs.count = 0;
  for (EdgeId edge = 0; edge < plan_edge_count(plan); edge++)
    if (entered[edge] != NONE) vec_push(scratch, &arcs, (Arc){entered[edge], edge});
  plan->arrivals = node_lists_from_arcs(plan->arena, count, arcs.at, arcs.count);
  return preds;
}

static bool loop_ends_at(const LoopForest *forest, LoopId loop, uint32_t position) {
  return loop != NONE &&
         forest->loops[loop].first_member + forest->loops[loop].member_count == position + 1;
}

// Puts each node just below its predecessors and all the loops that they leave to reach it.
// Returns those edges as leading from the outermost such loop's header.
static NodeLists descend(LayoutPlan *plan, NodeLists preds) {
  const LoopForest *forest = &plan->forest;
  uint32_t count = plan->graph->node_count;
  uint32_t *layer = NEW_ZEROED(plan->arena, uint32_t, count);
  uint32_t *bottom = NEW_ARRAY(plan->scratch, uint32_t, count);
  Node *leader = leaders_new(plan->scratch, count);
  Node *leaving = NEW_ARRAY(plan->scratch, Node, preds.starts[count]);
  for (uint32_t i = 0; i < count; i++) {
    Node node = forest->members.at[i];
    for (uint32_t k = preds.starts[node]; k < preds.starts[node + 1]; k++) {
      leaving[k] = union_find_root(leader, preds.items[k]);
      layer[node] = MAX(layer[node], bottom[leaving[k]] + 1);
    }
    bottom[node] = layer[node];
    plan->layer_count = MAX(plan->layer_count, layer[node] + 1);
    for (LoopId loop = forest->innermost[node]; loop_ends_at(forest, loop, i);
         loop = forest->loops[loop].parent) {
      collapse(forest, loop, leader, bottom);
      plan->frames[loop].last_layer = bottom[forest->loops[loop].header];
    }
  }
  plan->layer = layer;
  return node_lists_inverted(plan->scratch, (NodeLists){preds.starts, leaving}, count, count);
}

static void group_nodes(LayoutPlan *plan, const DomTree *tree) {
  uint32_t count = plan->graph->node_count;
  Arc *arcs = NEW_ARRAY(plan->scratch, Arc, count);
  for (Node node = 0; node < count; node++) arcs[node] = (Arc){plan->layer[node], node};
  plan->layers = node_lists_from_arcs(plan->arena, plan->layer_count, arcs, count);
  for (uint32_t i = 1; i < count; i++)
    arcs[i - 1] = (Arc){tree->idom[plan->layers.items[i]], plan->layers.items[i]};
  plan->children = node_lists_from_arcs(plan->arena, count, arcs, count - 1);
}

void layout_assign_layers(LayoutPlan *plan) {
  const Graph *graph = plan->graph;
  Arena *arena = plan->arena, *scratch = plan->scratch;
  ArenaMark mark = arena_mark(scratch);
  Node *source = NEW_ARRAY(arena, Node, plan_edge_count(plan));
  for (Node node = 0; node < graph->node_count; node++)
    FOR_EDGES(edge, graph, node) source[edge] = node;
  plan->source = source;

  Graph tied = tie_unreachable(scratch, arena, graph);
  plan->forest = loops_build(arena, scratch, &tied);
  plan->frames = NEW_ZEROED(arena, LoopFrame, plan->forest.count);
  NodeLists succs = descend(plan, entering_edges(plan, &tied));
  Graph outline = graph_from_succs(scratch, graph->node_count, succs, graph->entries);
  DomTree tree = dominators_build(scratch, arena, &outline);
  group_nodes(plan, &tree);
  arena_release(scratch, mark);
}
