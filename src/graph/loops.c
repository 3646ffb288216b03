// Tarjan's loop nesting forest: headers are tried from the inside out, and each finds its members
// by walking back from its latches, with finished loops collapsed. An edge that enters a loop
// from the side is put off until the walk can contain both of its ends (Ramalingam's correction
// to Havlak), so no edge is looked at more than twice. Works on depth-first numbers.
#include "graph/loops.h"
#include "support/union_find.h"

// An edge into a loop at a node other than its header. Linked first into the list of the ends'
// common ancestor, then into that of the outermost loop that it enters.
typedef struct {
  uint32_t source, target, next;
} SideEntry;

typedef struct {
  uint32_t leader;    // union-find: towards the header of the outermost loop found so far
  uint32_t enclosing; // the header of the innermost loop around it, not counting its own; or 0
  uint32_t size;      // of the loop that it heads, or 0
  uint32_t inner;     // how many loops that one holds, itself included
} Vertex;

typedef struct {
  Arena *scratch;
  const Graph *graph;
  SearchTree search;
  Vertex *vertices;
  uint32_t *stack, stack_size;
  uint32_t loop_count;
  VEC(SideEntry) side_entries;
  uint32_t *postponed, *entering; // the heads of the two lists; null until there is a side entry
} Finder;

// The nearest ancestor of `at` whose number is at most `limit`. Shortens the way for later calls,
// whose limits are no higher.
static uint32_t ancestor_up_to(uint32_t *parent, uint32_t at, uint32_t limit) {
  while (at > limit) {
    if (parent[at] > limit) parent[at] = parent[parent[at]];
    at = parent[at];
  }
  return at;
}

static void postpone(Finder *finder, uint32_t source, uint32_t header) {
  if (!finder->postponed) {
    finder->postponed = NEW_IDS(finder->scratch, (size_t)finder->search.count + 1);
    finder->entering = NEW_IDS(finder->scratch, (size_t)finder->search.count + 1);
  }
  uint32_t *list = &finder->postponed[ancestor_up_to(finder->search.parent, source, header)];
  vec_push(finder->scratch, &finder->side_entries, (SideEntry){source, header, *list});
  *list = finder->side_entries.count - 1;
}

static void resume_postponed(Finder *finder, uint32_t ancestor) {
  for (uint32_t id = finder->postponed[ancestor], next; id != NONE; id = next) {
    SideEntry *entry = &finder->side_entries.at[id];
    uint32_t *list = &finder->entering[UNION_FIND_ROOT(finder->vertices, leader, entry->target)];
    next = entry->next;
    entry->next = *list;
    *list = id;
  }
}

static inline uint32_t first_side_entry(const Finder *finder, uint32_t header) {
  return finder->entering ? finder->entering[header] : NONE;
}

static inline void absorb(Finder *finder, uint32_t header, uint32_t number) {
  uint32_t leader = UNION_FIND_ROOT(finder->vertices, leader, number);
  if (leader == header) return;
  Vertex *member = &finder->vertices[leader], *loop = &finder->vertices[header];
  member->leader = member->enclosing = header;
  loop->size += MAX(member->size, 1);
  loop->inner += member->inner;
  finder->stack[finder->stack_size++] = leader;
}

static void absorb_preds(Finder *finder, uint32_t header, uint32_t member) {
  const SearchTree *search = &finder->search;
  NodeSpan preds = graph_preds(finder->graph, search->node[member]);
  FOR_EACH(const Node, pred, preds) {
    uint32_t source = search->number[*pred];
    if (search_is_under(search, header, source))
      absorb(finder, header, source);
    else if (source != NONE)
      postpone(finder, source, header);
  }
  for (uint32_t id = first_side_entry(finder, member); id != NONE;
       id = finder->side_entries.at[id].next)
    absorb(finder, header, finder->side_entries.at[id].source);
}

static void find_loop_at(Finder *finder, uint32_t header) {
  const SearchTree *search = &finder->search;
  NodeSpan preds = graph_preds(finder->graph, search->node[header]);
  bool has_latch = false;
  FOR_EACH(const Node, pred, preds) {
    if (!search_is_under(search, header, search->number[*pred])) continue;
    has_latch = true;
    absorb(finder, header, search->number[*pred]);
  }
  if (!has_latch) return;
  while (finder->stack_size) absorb_preds(finder, header, finder->stack[--finder->stack_size]);
  finder->vertices[header].size++;
  finder->vertices[header].inner++;
  finder->loop_count++;
}

// The forest while its nodes are placed, each after its predecessors.
typedef struct {
  Loop *loops;
  LoopId *innermost;
  Node *members;
  Loop outside; // stands for the whole graph
} Layout;

// While a loop fills up, `member_count` and `inner_end` say how far it has come.
static void place(const Finder *finder, Layout *layout, uint32_t number) {
  const Vertex *vertex = &finder->vertices[number];
  Node node = finder->search.node[number];
  LoopId id = vertex->enclosing ? layout->innermost[finder->search.node[vertex->enclosing]] : NONE;
  Loop *around = id == NONE ? &layout->outside : &layout->loops[id];
  uint32_t position = around->first_member + around->member_count;
  around->member_count += MAX(vertex->size, 1);
  if (vertex->size) {
    LoopId own = around->inner_end;
    around->inner_end += vertex->inner;
    layout->loops[own] = (Loop){node, id, around->depth + 1, own + 1, position, 1, false};
    id = own;
  }
  layout->innermost[node] = id;
  layout->members[position] = node;
}

// A predecessor that has to be placed before `number` and is not yet, or NONE. `progress` counts
// the predecessors already seen, and is NONE for a node that has its place.
static uint32_t next_obstacle(Finder *finder, uint32_t *progress, uint32_t number) {
  const SearchTree *search = &finder->search;
  NodeSpan preds = graph_preds(finder->graph, search->node[number]);
  for (uint32_t i = progress[number]; i < preds.count; i++) {
    uint32_t source = search->number[preds.at[i]];
    if (source == NONE || progress[source] == NONE || search_is_under(search, number, source))
      continue;
    progress[number] = i + 1;
    return source;
  }
  progress[number] = preds.count;
  for (uint32_t id; (id = first_side_entry(finder, number)) != NONE;) {
    const SideEntry *entry = &finder->side_entries.at[id];
    finder->entering[number] = entry->next;
    if (progress[entry->source] != NONE) return entry->source;
  }
  return NONE;
}

// Takes the nodes as they are numbered by the caller, and pulls forward what each must follow.
static void place_all(Finder *finder, Layout *layout) {
  uint32_t *progress = finder->search.postorder, *stack = finder->stack;
  memset(progress, 0, ((size_t)finder->search.count + 1) * sizeof *progress);
  for (Node node = 0; node < finder->graph->node_count; node++) {
    stack[0] = finder->search.number[node];
    for (uint32_t size = stack[0] != NONE && progress[stack[0]] != NONE; size;) {
      uint32_t number = stack[size - 1], obstacle = next_obstacle(finder, progress, number);
      if (obstacle != NONE) {
        stack[size++] = obstacle;
        continue;
      }
      place(finder, layout, number);
      progress[number] = NONE;
      size--;
    }
  }
}

// An edge from outside a loop comes from before it in `members`. So it is enough to know, for
// each loop, the earliest predecessor of the members other than its header.
static bool mark_irreducible(Arena *scratch, const Graph *graph, const LoopForest *forest,
                             Loop *loops) {
  uint32_t *earliest_pred = NEW_IDS(scratch, graph->node_count); // from 1; the root is 0
  FOR_EACH(const Node, entry, graph->entries) earliest_pred[*entry] = 0;
  uint32_t *earliest = NEW_IDS(scratch, forest->count);
  for (uint32_t i = 0; i < forest->members.count; i++) {
    Node node = forest->members.at[i];
    NodeSpan succs = graph_succs(graph, node);
    FOR_EACH(const Node, succ, succs) earliest_pred[*succ] = MIN(earliest_pred[*succ], i + 1);
    LoopId loop = forest->innermost[node];
    if (is_loop_header(forest, node)) loop = loops[loop].parent;
    if (loop != NONE) earliest[loop] = MIN(earliest[loop], earliest_pred[node]);
  }
  bool any = false;
  for (LoopId loop = forest->count; loop--;) {
    any |= loops[loop].irreducible = earliest[loop] <= loops[loop].first_member;
    LoopId parent = loops[loop].parent;
    if (parent != NONE) earliest[parent] = MIN(earliest[parent], earliest[loop]);
  }
  return any;
}

LoopForest loops_build(Arena *arena, Arena *scratch, const Graph *graph) {
  return loops_from_search(arena, scratch, graph, NULL);
}

LoopForest loops_from_search(Arena *arena, Arena *scratch, const Graph *graph,
                             const SearchTree *done) {
  ArenaMark mark = arena_mark(scratch);
  Finder finder = {.scratch = scratch,
                   .graph = graph,
                   .search = done ? search_copy(scratch, graph, done)
                                  : search_depth_first(scratch, graph)};
  uint32_t count = finder.search.count;
  finder.vertices = NEW_ARRAY(scratch, Vertex, (size_t)count + 1);
  finder.stack = NEW_ARRAY(scratch, uint32_t, (size_t)count + 1);
  for (uint32_t number = count; number; number--) {
    finder.vertices[number] = (Vertex){.leader = number};
    if (finder.postponed) resume_postponed(&finder, number);
    find_loop_at(&finder, number);
  }
  if (finder.postponed) resume_postponed(&finder, 0);

  Layout layout = {.loops = NEW_ARRAY(arena, Loop, finder.loop_count),
                   .innermost = NEW_IDS(arena, graph->node_count),
                   .members = NEW_ARRAY(arena, Node, count)};
  place_all(&finder, &layout);
  LoopForest forest = {
      layout.loops, finder.loop_count, layout.innermost, {layout.members, count}, true};
  if (finder.postponed || graph->entries.count > 1)
    forest.reducible = !mark_irreducible(scratch, graph, &forest, layout.loops);
  arena_release(scratch, mark);
  return forest;
}
