#include "target/wasm/routes.h"
#include "target/wasm/actions.h"

typedef struct {
  const Coder *coder;
  Routes routes;
  Node *onward; // by block: where control really goes on from its start
  IdVec succs;
  // By block, for the source at hand.
  BlockId *seen_from;
  uint32_t *arm;
} Router;

static void pass_empty_blocks(Router *r) {
  const Coder *coder = r->coder;
  NodeSpan order = analyses_loops(coder->analyses)->members;
  for (BlockId block = 0; block < coder->fn->blocks.count; block++) r->onward[block] = block;
  for (uint32_t i = order.count; i-- > 1;) {
    BlockId block = order.at[i];
    BlockActions span = coder->blocks[block];
    if (span.end - span.start > 1 || block_terminator(coder->fn, block)->op != OP_JUMP) continue;
    Edge edge = block_at(coder->fn, block)->succs.at[0];
    if (!edge_has_moves(coder, edge)) r->onward[block] = r->onward[edge.block];
  }
}

// Edges to one block have the same moves, and share their node.
static uint32_t route_edge(Router *r, BlockId block, uint32_t index, uint32_t first) {
  const Coder *coder = r->coder;
  EdgeList succs = block_at(coder->fn, block)->succs;
  Edge edge = succs.at[index];
  if (r->seen_from[edge.block] == block) return r->arm[edge.block];
  bool is_hoisted = index < 2 && coder->hoisted[block] >> index & 1;
  bool needs_node = succs.count > 1 && !is_hoisted && edge_has_moves(coder, edge);
  Node target =
      needs_node ? coder->fn->blocks.count + r->routes.edges.count : r->onward[edge.block];
  if (needs_node) vec_push(coder->arena, &r->routes.edges, edge);
  // A block with phis may be reached both ways, by edges with different moves.
  bool is_shared = !needs_node && !is_phi(coder->fn, block_at(coder->fn, target)->first);
  uint32_t arm =
      is_shared && r->seen_from[target] == block ? r->arm[target] : r->succs.count - first;
  if (arm == r->succs.count - first) vec_push(coder->arena, &r->succs, target);
  r->seen_from[edge.block] = block;
  r->arm[edge.block] = arm;
  if (is_shared) r->seen_from[target] = block, r->arm[target] = arm;
  return arm;
}

Routes find_routes(const Coder *coder) {
  const Function *fn = coder->fn;
  Arena *arena = coder->arena;
  uint32_t count = fn->blocks.count;
  Router r = {coder,
              {.arm_of = NEW_ZEROED(arena, uint32_t *, count)},
              NEW_ARRAY(arena, Node, count),
              {0},
              NEW_IDS(arena, count),
              NEW_ARRAY(arena, uint32_t, count)};
  pass_empty_blocks(&r);
  IdVec starts = {0};
  vec_reserve(arena, &r.succs, count);
  for (BlockId block = 0; block < count; block++) {
    vec_push(arena, &starts, r.succs.count);
    uint32_t ways = block_at(fn, block)->succs.count;
    if (ways && block_terminator(fn, block)->op == OP_SWITCH)
      r.routes.arm_of[block] = NEW_ARRAY(arena, uint32_t, ways);
    for (uint32_t i = 0; i < ways; i++) {
      uint32_t arm = route_edge(&r, block, i, vec_last(&starts));
      if (r.routes.arm_of[block]) r.routes.arm_of[block][i] = arm;
    }
    // With two ways it would be structured as an `if`. No case takes the third.
    if (r.routes.arm_of[block] && r.succs.count - vec_last(&starts) == 2) {
      Node repeated = r.succs.at[vec_last(&starts)];
      vec_push(arena, &r.succs, repeated);
    }
  }
  FOR_EACH(const Edge, edge, r.routes.edges) {
    vec_push(arena, &starts, r.succs.count);
    vec_push(arena, &r.succs, r.onward[edge->block]);
  }
  vec_push(arena, &starts, r.succs.count);
  r.routes.graph = graph_from_succs(arena, starts.count - 1, (NodeLists){starts.at, r.succs.at},
                                    (NodeSpan){&fn->entry, 1});
  return r.routes;
}
