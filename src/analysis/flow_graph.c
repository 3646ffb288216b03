#include "analysis/flow_graph.h"
#include "analysis/speculation.h"

typedef struct {
  Arena *arena, *scratch;
  const Function *fn;
  unsigned features;
  VEC(Segment) segments;
  VEC(uint8_t) steps; // for each segment
  ArcVec arcs;
} Cutter;

// Ends the segment `node` before `first`, and returns the one that starts there.
static Node cut(Cutter *cutter, Node node, InstId first) {
  Node next = cutter->segments.count;
  cutter->segments.at[node].end = first;
  cutter->segments.at[node].next = next;
  vec_push(cutter->arena, &cutter->segments, (Segment){first, NONE, NONE});
  vec_push(cutter->scratch, &cutter->steps, STEP_PLAIN);
  vec_push(cutter->scratch, &cutter->arcs, (Arc){node, next});
  return next;
}

// Returns its last segment.
static Node cut_block(Cutter *cutter, BlockId block) {
  const Function *fn = cutter->fn;
  Node node = block;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (inst->op == OP_GUARD) cutter->steps.at[node] = STEP_GUARD;
    if (inst->op == OP_SPECULATE || inst->op == OP_COMMIT)
      cutter->steps.at[node] = inst->op == OP_COMMIT ? STEP_COMMIT : STEP_SPECULATE;
    else if (!(cutter->features & FLOW_CUTS_EVERYWHERE) || inst->next == NONE)
      continue;
    node = cut(cutter, node, inst->next);
  }
  Node before_terminator = node;
  if (block_terminator(fn, block)->op == OP_INVOKE && (cutter->features & FLOW_CUTS_INVOKES))
    node = cut(cutter, node, block_at(fn, block)->last);
  for (uint32_t i = 0; i < block_at(fn, block)->succs.count; i++)
    vec_push(cutter->scratch, &cutter->arcs,
             (Arc){i ? before_terminator : node, block_succ(fn, block, i)});
  return node;
}

static Graph graph_of(Arena *arena, const ArcVec *arcs, uint32_t node_count, NodeSpan entries) {
  NodeLists succs = node_lists_from_arcs(arena, node_count, arcs->at, arcs->count);
  return graph_from_succs(arena, node_count, succs, entries);
}

static void add_abort(Cutter *cutter, ArcVec *arcs, Abort abort, NodeSpan sites, Node target) {
  if (cutter->features & FLOW_HAS_ABORTS) {
    vec_push(cutter->scratch, arcs, (Arc){abort.guard, abort.abort});
    vec_push(cutter->scratch, arcs, (Arc){abort.abort, target});
  }
  if (cutter->features & FLOW_HAS_ROLLBACKS) {
    FOR_EACH(const Node, site, sites) vec_push(cutter->scratch, arcs, (Arc){*site, abort.rollback});
    vec_push(cutter->scratch, arcs, (Arc){abort.rollback, target});
  }
}

static void reroute_aborts(Cutter *cutter, FlowGraph *flow) {
  const Graph *plain = &flow->graph;
  NodeLists sites = speculations_at_guards(cutter->arena, cutter->scratch, plain, cutter->steps.at);
  Node *rollback_of = NEW_IDS(cutter->arena, cutter->fn->blocks.count);
  uint32_t node_count = plain->node_count;
  ArcVec arcs = {0};
  FOR_BLOCKS(block, cutter->fn)
    FOR_SEGMENTS(node, flow, block) {
      NodeSpan succs = graph_succs(plain, node);
      if (node_list(sites, node).count) {
        Abort abort = {node, node_count, node_count + 1};
        node_count += 2;
        rollback_of[block] = abort.rollback;
        vec_push(cutter->arena, &flow->aborts, abort);
        add_abort(cutter, &arcs, abort, node_list(sites, node), succs.at[--succs.count]);
      }
      FOR_EACH(const Node, succ, succs) vec_push(cutter->scratch, &arcs, (Arc){node, *succ});
    }
  flow->rollback_of = rollback_of;
  flow->graph = graph_of(cutter->arena, &arcs, node_count, plain->entries);
}

FlowGraph flow_graph_build(Arena *arena, Arena *scratch, const Function *fn, const Graph *cfg,
                           unsigned features) {
  Cutter cutter = {arena, scratch, fn, .features = features};
  uint32_t count = fn->blocks.count;
  bool speculates = fn->flags & FUNCTION_SPECULATES;
  bool needs_cuts = speculates || features & FLOW_CUTS_EVERYWHERE;
  Node *last_segment = NEW_ARRAY(arena, Node, count);
  vec_reserve(arena, &cutter.segments, count);
  for (BlockId block = 0; block < count; block++) {
    cutter.segments.at[cutter.segments.count++] = (Segment){block_at(fn, block)->first, NONE, NONE};
    last_segment[block] = block;
  }
  if (features & FLOW_CUTS_INVOKES)
    FOR_BLOCKS(block, fn) needs_cuts |= block_terminator(fn, block)->op == OP_INVOKE;
  FlowGraph flow = {*cfg, cutter.segments.at, .last_segment = last_segment, .features = features};
  if (!needs_cuts) return flow;

  ArenaMark mark = arena_mark(scratch);
  while (cutter.steps.count < count) vec_push(scratch, &cutter.steps, STEP_PLAIN);
  FOR_BLOCKS(block, fn) last_segment[block] = cut_block(&cutter, block);
  flow.segments = cutter.segments.at;
  flow.graph = graph_of(arena, &cutter.arcs, cutter.segments.count, cfg->entries);
  if (speculates) reroute_aborts(&cutter, &flow);
  arena_release(scratch, mark);
  return flow;
}

Node flow_edge_source(const FlowGraph *flow, Edge from) {
  bool is_rollback = from.index == 1 && flow->rollback_of && flow->rollback_of[from.block] != NONE;
  return is_rollback ? flow->rollback_of[from.block] : flow->last_segment[from.block];
}

const FlowPlace *flow_places(Arena *arena, const Function *fn, const FlowGraph *flow) {
  FlowPlace *places = NEW_ARRAY(arena, FlowPlace, flow->graph.node_count);
  for (Node node = 0; node < flow->graph.node_count; node++) places[node] = (FlowPlace){NONE, NULL};
  FOR_BLOCKS(block, fn)
    FOR_SEGMENTS(node, flow, block)
      places[node] = (FlowPlace){block, node == block ? NULL : "a later part"};
  FOR_EACH(const Abort, abort, flow->aborts) {
    places[abort->abort] = (FlowPlace){places[abort->guard].block, "what its failed guard keeps"};
    places[abort->rollback] =
        (FlowPlace){places[abort->guard].block, "what its failed guard restores"};
  }
  return places;
}
