#include "graph/structure.h"
#include "graph/placement.h"
#include "graph/reducible.h"

// Deeper than this, an `if` takes only its smaller arm and the larger one comes after it, so that
// the nesting of ifs grows with the logarithm of the size at most.
enum { NATURAL_DEPTH = 24 };

// Pending work. `fall` is the node that control reaches by running off the end of it, or NONE.
typedef enum {
  TASK_TREE,       // the node `item` with all that it dominates
  TASK_OTHER_EDGE, // the edge `item`, after an if's first arm; `note` is the falls counted before
                   // that
  TASK_CASE,       // the edge `item`, as the arm `note` of a switch
  TASK_END,
  TASK_END_LOOP // `note` is the label that `fall` had outside the loop
} TaskKind;

typedef struct {
  TaskKind kind;
  uint32_t item;
  Node fall;
  uint32_t note;
} Task;

typedef struct {
  Arena *arena, *scratch;
  const Graph *source; // with one entry
  uint32_t real_nodes; // the nodes above these are that entry, if it was added, and dispatchers
  DispatchPlan plan;
  Graph graph; // reducible
  DomTree tree;
  LoopForest forest;
  Placement placement;
  uint32_t *label; // of each node: the BLOCK or LOOP to name in a jump to it; NONE if none is open
  uint32_t *falls; // how often control has run off an end into each node
  uint32_t depth, most_depth;
  VEC(Task) tasks;
  VEC(sl_step) steps;
} Builder;

static uint32_t emit(Builder *builder, sl_step_kind kind, Node node, uint32_t index) {
  Node shown = node < builder->real_nodes ? node : NONE;
  vec_push(builder->arena, &builder->steps, (sl_step){kind, shown, index, NONE});
  builder->depth += step_opens(kind) - (kind == SL_STEP_END);
  builder->most_depth = MAX(builder->most_depth, builder->depth);
  return builder->steps.count - 1;
}

static void later(Builder *builder, TaskKind kind, uint32_t item, Node fall, uint32_t note) {
  vec_push(builder->scratch, &builder->tasks, (Task){kind, item, fall, note});
}

// A label's `index` is the node that starting it again leads to, and its `link` the node that
// leaving it leads to, once something does.
static uint32_t open_label(Builder *builder, sl_step_kind kind, Node header) {
  return emit(builder, kind, NONE, header);
}

static bool is_back_label(const Builder *builder, Node node) {
  return builder->steps.at[builder->label[node]].index == node;
}

static void jump(Builder *builder, Node target, Node fall) {
  if (target == fall) {
    builder->falls[target]++;
    return;
  }
  uint32_t label = builder->label[target];
  bool goes_back = is_back_label(builder, target);
  uint32_t step = emit(builder, goes_back ? SL_STEP_CONTINUE : SL_STEP_BREAK, NONE, 0);
  builder->steps.at[step].link = label;
  if (!goes_back) builder->steps.at[label].link = target;
}

static bool is_routed(const Builder *builder, uint32_t edge) {
  return builder->plan.route && edge < builder->source->succs.starts[builder->source->node_count] &&
         builder->plan.route[edge] != NONE;
}

// The node that the edge was drawn to, even if a dispatcher now comes between.
static Node meant_target(const Builder *builder, uint32_t edge) {
  return (is_routed(builder, edge) ? builder->source : &builder->graph)->succs.items[edge];
}

// How many nodes stand in the place of the edge; 0 if it is only a jump.
static uint32_t edge_weight(const Builder *builder, uint32_t edge) {
  Node target = builder->graph.succs.items[edge];
  return builder->label[target] == NONE ? builder->tree.subtree_size[target] : 0;
}

static void take_edge(Builder *builder, uint32_t edge, Node fall) {
  Node target = builder->graph.succs.items[edge], meant = meant_target(builder, edge);
  if (meant != target) emit(builder, SL_STEP_CHOOSE, meant, builder->plan.choice[meant]);
  if (builder->label[target] == NONE)
    later(builder, TASK_TREE, target, fall, 0);
  else
    jump(builder, target, fall);
}

static bool edge_is_silent(const Builder *builder, uint32_t edge, Node fall) {
  return builder->graph.succs.items[edge] == fall && !is_routed(builder, edge);
}

// Arms are nested in the order of this rank: a jump, a lone exit, other code, nothing at all.
static unsigned arm_rank(const Builder *builder, uint32_t edge, Node fall) {
  if (edge_is_silent(builder, edge, fall)) return 3;
  if (!edge_weight(builder, edge)) return builder->graph.succs.items[edge] == fall ? 2 : 0;
  return graph_succs(&builder->graph, builder->graph.succs.items[edge]).count ? 2 : 1;
}

static void branch_two_ways(Builder *builder, Node node, uint32_t edge, Node fall) {
  uint32_t weights[] = {edge_weight(builder, edge), edge_weight(builder, edge + 1)};
  bool flatten = builder->depth >= NATURAL_DEPTH && MAX(weights[0], weights[1]) > 1;
  uint32_t first = flatten ? weights[1] < weights[0]
                           : arm_rank(builder, edge + 1, fall) < arm_rank(builder, edge, fall);
  emit(builder, SL_STEP_IF, node, first);
  later(builder, TASK_OTHER_EDGE, edge + !first, fall, fall != NONE ? builder->falls[fall] : 0);
  take_edge(builder, edge + first, flatten ? NONE : fall);
}

// An `else` is needed only if control can run off the end of the first arm.
static void take_other_edge(Builder *builder, Task task) {
  bool first_falls = task.fall != NONE && builder->falls[task.fall] != task.note;
  if (first_falls && !edge_is_silent(builder, task.item, task.fall)) {
    emit(builder, SL_STEP_ELSE, NONE, 0);
    later(builder, TASK_END, 0, NONE, 0);
  } else {
    emit(builder, SL_STEP_END, NONE, 0);
  }
  take_edge(builder, task.item, task.fall);
}

static void branch(Builder *builder, Node node, Node fall) {
  uint32_t edge = builder->graph.succs.starts[node];
  uint32_t count = graph_succs(&builder->graph, node).count;
  bool is_pair = count == 2 && node < builder->real_nodes;
  if (count == 0) {
    emit(builder, SL_STEP_EXIT, node, 0);
  } else if (count == 1 ||
             (is_pair && meant_target(builder, edge) == meant_target(builder, edge + 1))) {
    take_edge(builder, edge, fall);
  } else if (is_pair) {
    branch_two_ways(builder, node, edge, fall);
  } else {
    bool dispatches = node >= builder->source->node_count;
    emit(builder, dispatches ? SL_STEP_DISPATCH : SL_STEP_SWITCH, node, count);
    later(builder, TASK_END, 0, NONE, 0);
    while (count--) later(builder, TASK_CASE, edge + count, fall, count);
  }
}

// Opens a block for each follower, and returns the one that stands first.
static Node open_blocks(Builder *builder, Node follower, Node fall) {
  for (; follower != NONE; follower = builder->placement.next[follower]) {
    builder->label[follower] = open_label(builder, SL_STEP_BLOCK, NONE);
    later(builder, TASK_TREE, follower, fall, 0);
    later(builder, TASK_END, 0, NONE, 0);
    fall = follower;
  }
  return fall;
}

static void open_loop(Builder *builder, Node header, Node fall) {
  uint32_t loop = open_label(builder, SL_STEP_LOOP, header);
  builder->label[header] = loop;
  later(builder, TASK_END_LOOP, loop, fall, fall != NONE ? builder->label[fall] : NONE);
  // A jump to what comes next leaves the loop itself, which spares a block around it.
  if (fall != NONE && !is_back_label(builder, fall)) builder->label[fall] = loop;
}

static void close_loop(Builder *builder, Task task) {
  emit(builder, SL_STEP_END, NONE, 0);
  if (task.fall == NONE) return;
  builder->label[task.fall] = task.note;
  builder->falls[task.fall] += builder->steps.at[task.item].link != NONE;
}

static void write_tree(Builder *builder, Node node, Node fall) {
  if (is_loop_header(&builder->forest, node)) {
    Node followers = builder->placement.after_loop[builder->forest.innermost[node]];
    open_loop(builder, node, open_blocks(builder, followers, fall));
    fall = node;
  }
  if (node < builder->real_nodes) emit(builder, SL_STEP_CODE, node, 0);
  branch(builder, node, open_blocks(builder, builder->placement.after_node[node], fall));
}

static void perform(Builder *builder, Task task) {
  switch (task.kind) {
  case TASK_TREE: write_tree(builder, task.item, task.fall); break;
  case TASK_OTHER_EDGE: take_other_edge(builder, task); break;
  case TASK_CASE:
    emit(builder, SL_STEP_CASE, meant_target(builder, task.item), task.note);
    take_edge(builder, task.item, task.fall);
    break;
  case TASK_END: emit(builder, SL_STEP_END, NONE, 0); break;
  case TASK_END_LOOP: close_loop(builder, task); break;
  }
}

// Drops the blocks that nothing leaves, and gives every `link` its public meaning.
static Structure link_steps(Builder *builder) {
  typedef struct {
    uint32_t opener, arm; // both NONE for a dropped block
  } Open;
  Open *open = NEW_ZEROED(builder->scratch, Open, builder->most_depth + 1); // the innermost
  sl_step *steps = builder->steps.at;
  uint32_t *moved_to = NEW_ARRAY(builder->scratch, uint32_t, builder->steps.count), count = 0;
  for (uint32_t old = 0; old < builder->steps.count; old++) {
    sl_step step = steps[old];
    if (step_opens(step.kind)) {
      moved_to[old] = step.kind == SL_STEP_BLOCK && step.link == NONE ? NONE : count;
      *++open = (Open){moved_to[old], moved_to[old]};
      if (moved_to[old] == NONE) continue;
      if (step.kind == SL_STEP_BLOCK || step.kind == SL_STEP_LOOP) step.index = 0;
    } else if (step.kind == SL_STEP_ELSE || step.kind == SL_STEP_CASE) {
      steps[open->arm].link = count;
      open->arm = count;
    } else if (step.kind == SL_STEP_END) {
      Open closed = *open--;
      if (closed.opener == NONE) continue;
      steps[closed.arm].link = count;
      step.link = closed.opener;
    } else if (step.link != NONE) {
      step.link = moved_to[step.link];
    }
    steps[count++] = step;
  }
  return (Structure){steps, count};
}

// Adds a last node whose successors are the entries.
static Graph with_one_entry(Arena *arena, const Graph *graph) {
  uint32_t nodes = graph->node_count, edges = graph->succs.starts[nodes];
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, nodes + 2);
  Node *items = NEW_ARRAY(arena, Node, (size_t)edges + graph->entries.count);
  Node *entry = NEW(arena, Node);
  memcpy(starts, graph->succs.starts, (nodes + 1) * sizeof *starts);
  starts[nodes + 1] = edges + graph->entries.count;
  if (edges) memcpy(items, graph->succs.items, edges * sizeof *items);
  memcpy(items + edges, graph->entries.at, graph->entries.count * sizeof *items);
  *entry = nodes;
  return graph_from_succs(arena, nodes + 1, (NodeLists){starts, items}, (NodeSpan){entry, 1});
}

// The result's arena is still unused, and serves as scratch space for what is built here.
static void analyse(Builder *builder, bool for_people) {
  Arena *arena = builder->scratch, *scratch = builder->arena;
  builder->graph = *builder->source;
  builder->forest = loops_build(arena, scratch, &builder->graph);
  if (!builder->forest.reducible) {
    builder->plan = dispatch_plan(arena, scratch, builder->source, &builder->forest);
    builder->graph = dispatch_graph(arena, builder->source, &builder->plan);
    builder->forest = loops_build(arena, scratch, &builder->graph);
  }
  builder->tree = dominators_build(arena, scratch, &builder->graph);
  builder->placement = placement_build(arena, scratch, &builder->graph, &builder->tree,
                                       &builder->forest, for_people);
}

static Structure build(Arena *arena, Arena *scratch, const Graph *graph, bool for_people) {
  if (!graph->entries.count) return (Structure){0};
  ArenaMark mark = arena_mark(scratch);
  Graph source = graph->entries.count == 1 ? *graph : with_one_entry(scratch, graph);
  Builder builder = {arena, scratch, &source, .real_nodes = graph->node_count};
  analyse(&builder, for_people);
  builder.label = NEW_IDS(scratch, builder.graph.node_count);
  builder.falls = NEW_ZEROED(scratch, uint32_t, builder.graph.node_count);
  vec_reserve(arena, &builder.steps, (size_t)builder.forest.members.count * 4);
  later(&builder, TASK_TREE, source.entries.at[0], NONE, 0);
  while (builder.tasks.count) perform(&builder, vec_pop(&builder.tasks));
  Structure structure = link_steps(&builder);
  arena_release(scratch, mark);
  return structure;
}

Structure structure_build(Arena *arena, Arena *scratch, const Graph *graph) {
  return build(arena, scratch, graph, false);
}

Structure structure_build_for_people(Arena *arena, Arena *scratch, const Graph *graph) {
  return build(arena, scratch, graph, true);
}
