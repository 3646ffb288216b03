/*
 * Control-flow analysis of your own graphs: orders, dominators, frontiers, loops and dataflow.
 *
 * A result is computed when it is first asked for, and belongs to the graph: unless its function
 * says otherwise, it lasts until the graph is freed or reset. A node or loop that the graph does
 * not have, or a null pointer, gives SL_ERROR_ARGUMENT.
 */
#ifndef SLUICE_GRAPH_H
#define SLUICE_GRAPH_H

#include <sluice/context.h>

/** A node: a number below the graph's node count. */
typedef uint32_t sl_node;

/** A list of nodes. */
typedef struct sl_nodes {
  const sl_node *at;
  size_t count;
} sl_nodes;

typedef struct sl_edge {
  sl_node from, to;
} sl_edge;

/** Returns the successor of `node` that has this index, from 0, or SL_NONE after the last. */
typedef sl_node sl_successor_fn(void *user, sl_node node, uint32_t index);

/**
 * What a graph is made from. Start from a zeroed value, and give the edges in one of three ways.
 * Self-loops and parallel edges are allowed. A node's successors keep the order given.
 */
typedef struct sl_graph_input {
  uint32_t node_count;

  /** As pairs, in any order. */
  const sl_edge *edges;
  size_t edge_count;
  /** As lists: those of `n` are targets[starts[n]] up to, but without, targets[starts[n + 1]]. */
  const uint32_t *starts;
  const sl_node *targets;
  /** By a function, which is not called again once the graph is made. */
  sl_successor_fn *successor;
  void *user;

  /** Where control comes in; a virtual root precedes them. If `at` is null: node 0. */
  sl_nodes entries;
  /** Where it leaves; a virtual root follows them. If `at` is null: nodes with no successor. */
  sl_nodes exits;
} sl_graph_input;

/** A directed graph that does not change, with the results computed on it so far. */
typedef struct sl_graph sl_graph;

/** Makes a graph from a copy of `input`. It can have up to 2^30 nodes and as many edges. */
SL_API sl_status sl_graph_new(sl_context *context, const sl_graph_input *input, sl_graph **graph);

/**
 * Turns `graph` into another one and drops its results, but keeps its memory: the fast way through
 * many small graphs. `input` must not point into those results. After an error it has no nodes.
 */
SL_API sl_status sl_graph_reset(sl_graph *graph, const sl_graph_input *input);

/** Frees a graph and all its results, or does nothing for null. */
SL_API void sl_graph_free(sl_graph *graph);

/** The number of nodes; 0 for null. */
SL_API uint32_t sl_graph_node_count(const sl_graph *graph);

/** The targets of the edges from `node`, in the order given. */
SL_API sl_status sl_graph_successors(sl_graph *graph, sl_node node, sl_nodes *successors);

/** The sources of the edges to `node`, sorted. */
SL_API sl_status sl_graph_predecessors(sl_graph *graph, sl_node node, sl_nodes *predecessors);

typedef enum sl_order {
  SL_PREORDER,          /**< As a depth-first search enters them. */
  SL_POSTORDER,         /**< As it leaves them. */
  SL_REVERSE_POSTORDER, /**< Only an edge that closes a cycle points backwards. */
  SL_LOOP_ORDER /**< Likewise, with each loop in one run; where there is a choice, by number. */
} sl_order;

/** The nodes that a path from an entry reaches, in one of the orders. */
SL_API sl_status sl_graph_order(sl_graph *graph, sl_order order, sl_nodes *nodes);

/** The nodes that no path from an entry reaches, sorted. No other result takes notice of them. */
SL_API sl_status sl_graph_unreachable(sl_graph *graph, sl_nodes *nodes);

/** The reachable nodes from which no path leads to an exit, sorted. */
SL_API sl_status sl_graph_never_exiting(sl_graph *graph, sl_nodes *nodes);

/**
 * The nodes that post-dominators and backward dataflow treat as further exits: the last one, in
 * SL_LOOP_ORDER, of each cycle or dead end that has no exit and that no edge leaves.
 */
SL_API sl_status sl_graph_tied_nodes(sl_graph *graph, sl_nodes *nodes);

/* Dominators */

/**
 * A dominator or post-dominator tree. The same queries serve both: for the second, read
 * "post-dominates". The frontier there is control dependence.
 */
typedef struct sl_dominators sl_dominators;

/** The dominator tree, in near-linear time. */
SL_API sl_status sl_graph_dominators(sl_graph *graph, sl_dominators **tree);

/** The post-dominator tree, in near-linear time. It has every reachable node. */
SL_API sl_status sl_graph_post_dominators(sl_graph *graph, sl_dominators **tree);

/**
 * An array with the immediate dominator of each node: SL_NONE where the node is unreachable, or
 * only the virtual root dominates it. Null for a null tree.
 */
SL_API const sl_node *sl_immediate_dominators(const sl_dominators *tree);

/**
 * Whether every path from the root to `below` has `above`, in constant time. A reachable node
 * dominates itself. An unreachable one neither dominates nor is dominated.
 */
SL_API sl_status sl_dominates(const sl_dominators *tree, sl_node above, sl_node below,
                              bool *answer);

/** All that `node` dominates, in a preorder of the tree. For SL_NONE, the whole tree. */
SL_API sl_status sl_dominated_nodes(const sl_dominators *tree, sl_node node, sl_nodes *nodes);

/** The nodes whose immediate dominator is `node`. */
SL_API sl_status sl_dominator_children(sl_dominators *tree, sl_node node, sl_nodes *children);

/** How many other nodes dominate `node`; SL_NONE if it is unreachable. */
SL_API sl_status sl_dominator_depth(sl_dominators *tree, sl_node node, uint32_t *depth);

/** The deepest node that dominates both, or SL_NONE, in logarithmic time. */
SL_API sl_status sl_nearest_common_dominator(sl_dominators *tree, sl_node a, sl_node b,
                                             sl_node *nearest);

/**
 * The dominance frontier of `node`, sorted. The first call builds all frontiers, which can be
 * quadratic in size: past 2^28 members it gives SL_ERROR_LIMIT.
 */
SL_API sl_status sl_frontier(sl_dominators *tree, sl_node node, sl_nodes *frontier);

/** Says whether a node belongs in a result. It must not call this library on the same graph. */
typedef bool sl_node_filter(void *user, sl_node node);

/**
 * The iterated frontier of `nodes`: where a variable that they assign needs a phi. It builds no
 * frontiers, and costs a logarithm for each node given or found. A node that `wanted` (which may
 * be null) rejects is neither returned nor iterated, so a liveness test there gives pruned SSA.
 * The result is in no particular order, and lasts until the next call on this tree.
 */
SL_API sl_status sl_iterated_frontier(sl_dominators *tree, sl_nodes nodes, sl_node_filter *wanted,
                                      void *user, sl_nodes *frontier);

/** The branches that decide whether `node` runs: its frontier in the post-dominator tree. */
SL_API sl_status sl_graph_controlled_by(sl_graph *graph, sl_node node, sl_nodes *branches);

/* Loops */

/**
 * A loop is a maximal strongly connected region. Its header is the node that a depth-first search
 * enters first, and its inner loops are those of what is left without the header. On a reducible
 * graph these are the natural loops, merged by header. Loops are numbered from 0, each before the
 * loops inside it.
 */
typedef struct sl_loop {
  sl_node header;
  uint32_t parent;  /**< The loop around it, or SL_NONE. */
  uint32_t depth;   /**< 1 for an outermost loop. */
  bool irreducible; /**< It can be entered at a node other than the header. */
  sl_nodes members; /**< In SL_LOOP_ORDER, so the header first; inner loops included. */
} sl_loop;

/** Sorted lists of the nodes at a loop's boundary. */
typedef struct sl_loop_edges {
  sl_nodes entries; /**< Members that can be entered from outside. */
  sl_nodes latches; /**< Members with an edge to the header. */
  sl_nodes exits;   /**< Nodes outside that have a predecessor inside. */
} sl_loop_edges;

/** The number of loops. The forest is built in near-linear time. */
SL_API sl_status sl_graph_loop_count(sl_graph *graph, uint32_t *count);

/** The loop with this number. */
SL_API sl_status sl_graph_loop(sl_graph *graph, uint32_t number, sl_loop *loop);

/** How a loop is entered, repeated and left. The first call finds this for all loops. */
SL_API sl_status sl_graph_loop_edges(sl_graph *graph, uint32_t number, sl_loop_edges *edges);

/** The number of the innermost loop around `node`, or SL_NONE. */
SL_API sl_status sl_graph_loop_of(sl_graph *graph, sl_node node, uint32_t *number);

/** Whether `node` is in the loop or one inside it, in constant time. */
SL_API sl_status sl_graph_loop_contains(sl_graph *graph, uint32_t number, sl_node node,
                                        bool *answer);

/** Whether every loop is entered at its header only. */
SL_API sl_status sl_graph_is_reducible(sl_graph *graph, bool *answer);

/* Dataflow */

typedef enum sl_direction {
  SL_FORWARD, /**< From the entries, along the edges. */
  SL_BACKWARD /**< From the exits and the tied nodes, against the edges. */
} sl_direction;

/** The start and the end of a node, as control passes through it, in either direction of flow. */
typedef enum sl_side { SL_IN, SL_OUT } sl_side;

typedef enum sl_meet {
  SL_UNION,       /**< An item holds if it does on some path. */
  SL_INTERSECTION /**< An item holds if it does on every path. */
} sl_meet;

/** One of the items of a dataflow problem, at one node. */
typedef struct sl_node_item {
  sl_node node;
  uint32_t item;
} sl_node_item;

/**
 * A problem on sets of the numbers below `item_count`. A node passes on what it generates, and
 * what it receives and does not kill. The pairs may come in any order.
 */
typedef struct sl_gen_kill {
  sl_direction direction;
  sl_meet meet;
  uint32_t item_count;
  const sl_node_item *gen;
  size_t gen_count;
  const sl_node_item *kill;
  size_t kill_count;
  const uint32_t *boundary; /**< The items that come from the virtual root. */
  size_t boundary_count;
} sl_gen_kill;

/** The solution of an sl_gen_kill. It does not depend on the graph, and is the caller's to free. */
typedef struct sl_sets sl_sets;

/** Solves a problem, in time and space that follow the size of the answer. */
SL_API sl_status sl_graph_solve_sets(sl_graph *graph, const sl_gen_kill *problem, sl_sets **sets);

/** Whether `item` holds at one side of `node`. Nothing holds at an unreachable node. */
SL_API sl_status sl_sets_contain(const sl_sets *sets, sl_node node, sl_side side, uint32_t item,
                                 bool *answer);

/** The items that hold there, sorted. They last until the next call on `sets`. */
SL_API sl_status sl_sets_items(sl_sets *sets, sl_node node, sl_side side, const uint32_t **items,
                               size_t *count);

/** Frees a solution, or does nothing for null. */
SL_API void sl_sets_free(sl_sets *sets);

/**
 * A problem on the caller's own lattice, whose values are `value_size` plain bytes. The solver
 * ends if the lattice has finite height and `transfer` is monotone. For any other, see sl_widening.
 */
typedef struct sl_lattice {
  sl_direction direction;
  size_t value_size;
  const void *initial;  /**< What every node starts with: meeting it changes nothing. */
  const void *boundary; /**< What comes from the virtual root; null for `initial`. */
  /** Merges `value` into `into`, and says whether that changed it. */
  bool (*meet)(void *user, void *into, const void *value);
  /** Sets `result` to what `node` passes on when it receives `value`. */
  void (*transfer)(void *user, sl_node node, const void *value, void *result);
  /**
   * Optional. `value` is a copy of what is about to flow over the graph's edge from `from` to `to`,
   * and may be changed: for branch conditions and phis.
   */
  void (*along_edge)(void *user, sl_node from, sl_node to, void *value);
  void *user;
} sl_lattice;

/**
 * Solves a problem into the caller's two arrays, which have a value for each node: `in` for its
 * start and `out` for its end. An unreachable node has `initial` in both.
 */
SL_API sl_status sl_graph_solve(sl_graph *graph, const sl_lattice *problem, void *in, void *out);

/**
 * What a lattice of infinite height, such as intervals, needs besides. Both functions get the
 * lattice's `user`, and are called at loop headers alone: in the direction of flow, and at every
 * node where an irreducible loop comes round. All other nodes use `meet`.
 */
typedef struct sl_widening {
  /**
   * As `meet`, for a value that has come around the loop. It must go so far that any sequence of
   * calls soon stops changing `into`.
   */
  bool (*widen)(void *user, sl_node header, void *into, const void *value);
  /**
   * Optional. `value` is all that reaches the header now, which is no more than `into`. Moves
   * `into` toward it, and says whether that changed it. Without this, the header takes `value` as
   * it is.
   */
  bool (*narrow)(void *user, sl_node header, void *into, const void *value);
  uint32_t most_sweeps; /**< Of the descending phase, over each outermost loop; 0 for 8. */
} sl_widening;

/** As sl_graph_solve. Each outermost loop ascends until it settles, and then descends. */
SL_API sl_status sl_graph_solve_widening(sl_graph *graph, const sl_lattice *problem,
                                         const sl_widening *widening, void *in, void *out);

#endif
