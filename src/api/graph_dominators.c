#include "api/graph.h"

static sl_dominators *tree_new(sl_graph *owner, const Graph *graph) {
  sl_dominators *tree = NEW(&owner->arena, sl_dominators);
  tree->owner = owner;
  tree->graph = graph;
  tree->tree = dominators_build(&owner->arena, &owner->scratch, graph);
  return tree;
}

static void find_dominators(sl_graph *graph, UNUSED void *data) {
  graph->results.dominators = tree_new(graph, &graph->graph);
}

static void find_post_dominators(sl_graph *graph, UNUSED void *data) {
  graph_find_endings(graph, NULL);
  graph->results.post_dominators = tree_new(graph, &graph->results.ends->reversed);
}

sl_status sl_graph_dominators(sl_graph *graph, sl_dominators **tree) {
  if (!graph || !tree) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(graph, graph->results.dominators, find_dominators, NULL);
  *tree = graph->results.dominators;
  return SL_OK;
}

sl_status sl_graph_post_dominators(sl_graph *graph, sl_dominators **tree) {
  if (!graph || !tree) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(graph, graph->results.post_dominators, find_post_dominators, NULL);
  *tree = graph->results.post_dominators;
  return SL_OK;
}

static bool tree_has_node(const sl_dominators *tree, sl_node node) {
  return tree && node < tree->graph->node_count;
}

const sl_node *sl_immediate_dominators(const sl_dominators *tree) {
  return tree ? tree->tree.idom : NULL;
}

sl_status sl_dominates(const sl_dominators *tree, sl_node above, sl_node below, bool *answer) {
  if (!tree_has_node(tree, MAX(above, below)) || !answer) return SL_ERROR_ARGUMENT;
  *answer = dominates(&tree->tree, above, below);
  return SL_OK;
}

sl_status sl_dominated_nodes(const sl_dominators *tree, sl_node node, sl_nodes *nodes) {
  if (!tree || (node != NONE && !tree_has_node(tree, node)) || !nodes) return SL_ERROR_ARGUMENT;
  *nodes = node == NONE ? public_nodes(tree->tree.preorder)
           : dominator_tree_has(&tree->tree, node)
               ? public_nodes(dominated_nodes(&tree->tree, node))
               : (sl_nodes){0};
  return SL_OK;
}

static void find_children(sl_graph *graph, void *data) {
  sl_dominators *tree = data;
  tree->children = dominator_children(&graph->arena, &tree->tree, tree->graph->node_count);
}

sl_status sl_dominator_children(sl_dominators *tree, sl_node node, sl_nodes *children) {
  if (!tree_has_node(tree, node) || !children) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(tree->owner, tree->children.starts, find_children, tree);
  *children = public_nodes(node_list(tree->children, node));
  return SL_OK;
}

static void find_ancestry(sl_graph *graph, void *data) {
  sl_dominators *tree = data;
  tree->ancestry = dominator_ancestry(&graph->arena, &tree->tree, tree->graph->node_count);
}

sl_status sl_dominator_depth(sl_dominators *tree, sl_node node, uint32_t *depth) {
  if (!tree_has_node(tree, node) || !depth) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(tree->owner, tree->ancestry.depth, find_ancestry, tree);
  *depth = tree->ancestry.depth[node];
  return SL_OK;
}

sl_status sl_nearest_common_dominator(sl_dominators *tree, sl_node a, sl_node b, sl_node *nearest) {
  if (!tree_has_node(tree, MAX(a, b)) || !nearest) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(tree->owner, tree->ancestry.depth, find_ancestry, tree);
  *nearest = nearest_common_dominator(&tree->ancestry, a, b);
  return SL_OK;
}

static void find_frontiers(sl_graph *graph, void *data) {
  sl_dominators *tree = data;
  tree->frontiers = frontiers_build(&graph->arena, &graph->scratch, tree->graph, &tree->tree);
}

sl_status sl_frontier(sl_dominators *tree, sl_node node, sl_nodes *frontier) {
  if (!tree_has_node(tree, node) || !frontier) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(tree->owner, tree->frontiers.starts, find_frontiers, tree);
  *frontier = public_nodes(node_list(tree->frontiers, node));
  return SL_OK;
}

static void find_frontier_index(sl_graph *graph, void *data) {
  sl_dominators *tree = data;
  tree->frontier_index =
      frontier_index_build(&graph->arena, &graph->scratch, tree->graph, &tree->tree);
}

sl_status sl_iterated_frontier(sl_dominators *tree, sl_nodes nodes, sl_node_filter *wanted,
                               void *user, sl_nodes *frontier) {
  if (!tree || (nodes.count && !nodes.at) || nodes.count > GRAPH_SIZE_LIMIT || !frontier)
    return SL_ERROR_ARGUMENT;
  FOR_EACH(const sl_node, node, nodes)
    if (!tree_has_node(tree, *node)) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(tree->owner, tree->frontier_index, find_frontier_index, tree);
  NodeSpan given = {nodes.at, (uint32_t)nodes.count};
  *frontier = public_nodes(iterated_frontier(tree->frontier_index, given, wanted, user));
  return SL_OK;
}

sl_status sl_graph_controlled_by(sl_graph *graph, sl_node node, sl_nodes *branches) {
  sl_dominators *tree;
  sl_status status = sl_graph_post_dominators(graph, &tree);
  return status == SL_OK ? sl_frontier(tree, node, branches) : status;
}
