// Dominance frontiers. That of `x` holds the nodes that have a predecessor which `x` dominates,
// and that `x` does not strictly dominate. Unreachable nodes take no part.
#ifndef GRAPH_FRONTIERS_H
#define GRAPH_FRONTIERS_H

#include "graph/dominators.h"

// The frontier of every node, sorted. Their total size can be quadratic: see FrontierIndex.
NodeLists frontiers_build(Arena *arena, Arena *scratch, const Graph *graph, const DomTree *tree);

// Lists the frontiers if all are short, and else finds them on demand, in linear space. A query
// costs a logarithm for each node that it is given or finds, whatever the size of the graph.
// Queries change it: one thread at a time.
typedef struct FrontierIndex FrontierIndex;

// Borrows the tree's arrays. Queries allocate nothing.
FrontierIndex *frontier_index_build(Arena *arena, Arena *scratch, const Graph *graph,
                                    const DomTree *tree);

// Says whether a node that was found belongs in the result.
typedef bool NodeFilter(void *user, Node node);

// The iterated frontier of `nodes`: where a variable that they assign needs a phi. They may repeat
// or be unreachable. A node that `wanted` (if not null) rejects is neither returned nor iterated,
// so testing for liveness there gives pruned SSA. The result is in no particular order, and is
// valid until the next query.
NodeSpan iterated_frontier(FrontierIndex *index, NodeSpan nodes, NodeFilter *wanted, void *user);

#endif
