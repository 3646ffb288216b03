#include "graph/gen_kill.h"
#include "graph/worklist.h"

// A node's part in the word being solved. All zero in between.
typedef struct {
  BitWord in, out, gen, kill;
  uint32_t arrivals; // forward edges that have brought something
  bool touched, visited;
} Cell;

// A cause with many sites that ends items of many words is not written into the cells each time:
// its sites are searched when one of its items arrives somewhere.
enum { FEW_SITES = 16, FEW_WORDS = 8 };

typedef struct {
  BitWord items; // of the word being solved
  uint32_t words_seen;
} Cause;

typedef struct {
  Arena *scratch;
  const Graph *graph;
  const GenKill *problem;
  Worklist list;
  Cell *cells;
  Cause *causes;
  uint32_t *forward_edges; // into each node; the way in from outside counts as one
  Node *touched;
  uint32_t touched_count;
  IdVec written, searched; // the causes of this word
  VEC(ItemWord) words;
} Solver;

static inline Cell *touch(Solver *solver, Node node) {
  Cell *cell = &solver->cells[node];
  if (!cell->touched) solver->touched[solver->touched_count++] = node;
  cell->touched = true;
  return cell;
}

static bool sorted_has(NodeSpan nodes, Node node) {
  const Node *at = nodes.at;
  for (uint32_t count = nodes.count; count > 1; count -= count / 2)
    if (at[count / 2] <= node) at += count / 2;
  return *at == node;
}

static inline bool transfer(void *data, Node node) {
  Solver *solver = data;
  Cell *cell = &solver->cells[node];
  BitWord passing = cell->in & ~cell->kill;
  FOR_EACH(uint32_t, cause, solver->searched) {
    BitWord items = solver->causes[*cause].items;
    if ((passing & items) && sorted_has(node_list(solver->problem->sites, *cause), node))
      passing &= ~items;
  }
  BitWord before = cell->out;
  cell->out = passing | cell->gen;
  return cell->out != before;
}

static inline bool unite(void *data, Node from, Node to) {
  Solver *solver = data;
  BitWord added = solver->cells[from].out & ~solver->cells[to].in;
  if (added) touch(solver, to)->in |= added;
  return added;
}

static inline bool intersect(void *data, Node from, Node to) {
  Solver *solver = data;
  BitWord removed = solver->cells[to].in & ~solver->cells[from].out;
  solver->cells[to].in &= ~removed;
  return removed;
}

static inline bool is_forward(const Solver *solver, Node from, Node to) {
  return solver->list.position[from] < solver->list.position[to];
}

// Starting an intersection from "everything, everywhere" would be dense. One sweep that ignores
// back edges gives a start that is still high enough, and that stays where the items are.
static inline bool transfer_once(void *data, Node node) {
  Solver *solver = data;
  if (solver->cells[node].arrivals < solver->forward_edges[node]) solver->cells[node].in = 0;
  solver->cells[node].visited = true;
  return transfer(solver, node);
}

static inline bool arrive(void *data, Node from, Node to) {
  Solver *solver = data;
  if (!is_forward(solver, from, to)) return false;
  Cell *cell = touch(solver, to);
  cell->in = (cell->arrivals++ ? cell->in : ~(BitWord)0) & solver->cells[from].out;
  return cell->in && cell->arrivals == solver->forward_edges[to];
}

static void meet_back_edges(Solver *solver, Node node) {
  Cell *cell = &solver->cells[node];
  if (!cell->visited) cell->in = 0;
  NodeSpan preds = graph_preds(solver->graph, node);
  for (uint32_t i = 0; i < preds.count && cell->in; i++)
    if (worklist_reaches(&solver->list, preds.at[i]) && intersect(solver, preds.at[i], node))
      worklist_add(&solver->list, node);
}

static void propagate(Solver *solver) {
  if (solver->problem->meet == ON_SOME_PATH) {
    worklist_solve(&solver->list, solver, transfer, unite);
    return;
  }
  worklist_solve(&solver->list, solver, transfer_once, arrive);
  for (uint32_t i = 0; i < solver->touched_count; i++) meet_back_edges(solver, solver->touched[i]);
  worklist_solve(&solver->list, solver, transfer, intersect);
}

static void seed(Solver *solver, NodeSpan nodes, Side side, BitWord bit) {
  FOR_EACH(const Node, node, nodes) {
    if (!worklist_reaches(&solver->list, *node)) continue;
    Cell *cell = touch(solver, *node);
    *(side == SIDE_INPUT ? &cell->in : &cell->gen) |= bit;
    if (side == SIDE_INPUT) cell->arrivals = 1;
    worklist_add(&solver->list, *node);
  }
}

static void load_item(Solver *solver, uint32_t item, BitWord bit) {
  const GenKill *problem = solver->problem;
  seed(solver, node_list(problem->given, item), SIDE_INPUT, bit);
  seed(solver, node_list(problem->generators, item), SIDE_OUTPUT, bit);
  NodeSpan causes = node_list(problem->causes, item);
  FOR_EACH(const uint32_t, id, causes) {
    Cause *cause = &solver->causes[*id];
    if (!cause->items) {
      bool cheap =
          node_list(problem->sites, *id).count <= FEW_SITES || ++cause->words_seen <= FEW_WORDS;
      vec_push(solver->scratch, cheap ? &solver->written : &solver->searched, *id);
    }
    cause->items |= bit;
  }
}

static void load_word(Solver *solver, uint32_t index) {
  const GenKill *problem = solver->problem;
  for (uint32_t bit = 0, item = index * 64; bit < 64 && item < problem->item_count; bit++, item++)
    load_item(solver, problem->order ? problem->order[item] : item, (BitWord)1 << bit);
  FOR_EACH(uint32_t, cause, solver->written) {
    NodeSpan sites = node_list(problem->sites, *cause);
    FOR_EACH(const Node, site, sites) solver->cells[*site].kill |= solver->causes[*cause].items;
  }
}

static void store_word(Solver *solver, uint32_t index) {
  for (uint32_t i = 0; i < solver->touched_count; i++) {
    Node node = solver->touched[i];
    Cell *cell = &solver->cells[node];
    if (cell->in | cell->out)
      vec_push(solver->scratch, &solver->words, (ItemWord){{cell->in, cell->out}, index, node});
    *cell = (Cell){0};
  }
  FOR_EACH(uint32_t, cause, solver->written) {
    NodeSpan sites = node_list(solver->problem->sites, *cause);
    FOR_EACH(const Node, site, sites) solver->cells[*site].kill = 0;
    solver->causes[*cause].items = 0;
  }
  FOR_EACH(uint32_t, cause, solver->searched) solver->causes[*cause].items = 0;
  solver->touched_count = solver->written.count = solver->searched.count = 0;
}

static uint32_t *count_forward_edges(const Solver *solver) {
  uint32_t *counts = NEW_ZEROED(solver->scratch, uint32_t, solver->graph->node_count);
  FOR_EACH(const Node, entry, solver->graph->entries) counts[*entry] = 1;
  FOR_EACH(const Node, node, solver->list.order) {
    NodeSpan succs = graph_succs(solver->graph, *node);
    FOR_EACH(const Node, succ, succs) counts[*succ] += is_forward(solver, *node, *succ);
  }
  return counts;
}

static Solution sort_by_node(Arena *arena, const Solver *solver) {
  uint32_t node_count = solver->graph->node_count;
  uint32_t *starts = NEW_ZEROED(arena, uint32_t, (size_t)node_count + 2);
  ItemWord *words = NEW_ARRAY(arena, ItemWord, solver->words.count);
  FOR_EACH(ItemWord, word, solver->words) starts[word->node + 2]++;
  sum_list_lengths(starts, node_count);
  FOR_EACH(ItemWord, word, solver->words) words[starts[word->node + 1]++] = *word;
  return (Solution){starts, words};
}

Solution gen_kill_solve(Arena *arena, Arena *scratch, const Graph *graph, const GenKill *problem) {
  ArenaMark mark = arena_mark(scratch);
  Solver solver = {.scratch = scratch, .graph = graph, .problem = problem};
  if (problem->item_count) {
    solver.list = worklist_make(/*arena=*/solver.scratch, /*scratch=*/arena, graph);
    solver.cells = NEW_ZEROED(scratch, Cell, graph->node_count);
    solver.causes = NEW_ZEROED(scratch, Cause, problem->cause_count);
    solver.touched = NEW_ARRAY(scratch, Node, graph->node_count);
    if (problem->meet == ON_EVERY_PATH) solver.forward_edges = count_forward_edges(&solver);
  }
  bool fits = true;
  for (uint32_t index = 0; fits && index < bitset_words(problem->item_count); index++) {
    load_word(&solver, index);
    propagate(&solver);
    store_word(&solver, index);
    fits = !problem->most_words || solver.words.count <= problem->most_words;
  }
  arena_discard(scratch, solver.cells, graph->node_count * sizeof(Cell));
  Solution solution = fits ? sort_by_node(arena, &solver) : (Solution){0};
  arena_release(scratch, mark);
  return solution;
}

bool item_set_has(ItemSet set, uint32_t item) {
  if (set.next == set.end) return false;
  for (ptrdiff_t count = set.end - set.next; count > 1; count -= count / 2)
    if (set.next[count / 2].index <= item / 64) set.next += count / 2;
  return set.next->index == item / 64 && bitset_has(&set.next->bits[set.side], item % 64);
}
