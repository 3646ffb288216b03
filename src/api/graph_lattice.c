// Dataflow on the caller's own lattice, with or without widening.
#include "api/graph.h"
#include "graph/worklist.h"

enum { USUAL_SWEEPS = 8 };

typedef struct {
  const sl_lattice *lattice;
  const sl_widening *widening; // or null
  char *inputs, *outputs;      // in the direction of flow
  char *on_edge, *met;         // room for one value each
  const Graph *flow;
  BitWord *is_root;
  Worklist list;
  uint32_t end; // of the positions that are being solved
} Solver;

static char *input_of(const Solver *solver, Node node) {
  return solver->inputs + node * solver->lattice->value_size;
}

static char *output_of(const Solver *solver, Node node) {
  return solver->outputs + node * solver->lattice->value_size;
}

static bool transfer(void *data, Node node) {
  const Solver *solver = data;
  solver->lattice->transfer(solver->lattice->user, node, input_of(solver, node),
                            output_of(solver, node));
  return true;
}

static const void *value_on_edge(const Solver *solver, Node from, Node to) {
  const sl_lattice *lattice = solver->lattice;
  if (!lattice->along_edge) return output_of(solver, from);
  memcpy(solver->on_edge, output_of(solver, from), lattice->value_size);
  bool forward = lattice->direction == SL_FORWARD;
  lattice->along_edge(lattice->user, forward ? from : to, forward ? to : from, solver->on_edge);
  return solver->on_edge;
}

// Widening only what comes around a loop keeps an outer loop's bounds within an inner one.
static bool pass_on(void *data, Node from, Node to) {
  const Solver *solver = data;
  const sl_lattice *lattice = solver->lattice;
  const uint32_t *position = solver->list.position;
  if (position[to] >= solver->end) return false;
  const void *value = value_on_edge(solver, from, to);
  if (solver->widening && position[to] <= position[from])
    return solver->widening->widen(lattice->user, to, input_of(solver, to), value);
  return lattice->meet(lattice->user, input_of(solver, to), value);
}

// Meets what the predecessors before position `end` bring. Says whether any of them closes a loop.
static bool gather(const Solver *solver, Node node, uint32_t end, void *result) {
  const sl_lattice *lattice = solver->lattice;
  const uint32_t *position = solver->list.position;
  bool is_bounded = lattice->boundary && bitset_has(solver->is_root, node), is_header = false;
  memcpy(result, is_bounded ? lattice->boundary : lattice->initial, lattice->value_size);
  NodeSpan preds = node_list(solver->flow->preds, node);
  FOR_EACH(const Node, pred, preds) {
    if (position[*pred] >= end) continue;
    lattice->meet(lattice->user, result, value_on_edge(solver, *pred, node));
    is_header |= position[*pred] >= position[node];
  }
  return is_header;
}

static void ascend(Solver *solver, uint32_t begin) {
  for (uint32_t i = begin; i < solver->end; i++) {
    Node node = solver->list.order.at[i];
    gather(solver, node, begin, input_of(solver, node));
    worklist_add(&solver->list, node);
  }
  worklist_solve(&solver->list, solver, transfer, pass_on);
}

// One sweep. Says whether any input changed.
static bool descend(Solver *solver, uint32_t begin) {
  const sl_lattice *lattice = solver->lattice;
  bool changed = false;
  for (uint32_t i = begin; i < solver->end; i++) {
    Node node = solver->list.order.at[i];
    char *input = input_of(solver, node);
    if (gather(solver, node, solver->end, solver->met) && solver->widening->narrow) {
      changed |= solver->widening->narrow(lattice->user, node, input, solver->met);
    } else {
      changed |= memcmp(input, solver->met, lattice->value_size) != 0;
      memcpy(input, solver->met, lattice->value_size);
    }
    transfer(solver, node);
  }
  return changed;
}

// The caller's values may need more alignment than an arena gives.
static char *new_value(Arena *arena, size_t size) {
  enum { ALIGNMENT = 64 };
  char *room = arena_alloc(arena, size + ALIGNMENT);
  return room + -(uintptr_t)room % ALIGNMENT;
}

// Each outermost loop is narrowed before what follows it starts, or a later loop would keep for
// ever what it got from an earlier one's widening.
static void solve(sl_graph *graph, void *data) {
  Solver *solver = data;
  const sl_lattice *lattice = solver->lattice;
  const Graph *flow = solver->flow = graph_going(graph, lattice->direction);
  for (Node node = 0; node < flow->node_count; node++) {
    memcpy(input_of(solver, node), lattice->initial, lattice->value_size);
    memcpy(output_of(solver, node), lattice->initial, lattice->value_size);
  }
  solver->is_root = bitset_new(&graph->scratch, flow->node_count);
  FOR_EACH(const Node, root, flow->entries) bitset_add(solver->is_root, *root);
  solver->on_edge = new_value(&graph->scratch, lattice->value_size);
  solver->met = new_value(&graph->scratch, lattice->value_size);
  solver->list = worklist_make(&graph->scratch, &graph->arena, flow);
  const sl_widening *widening = solver->widening;
  uint32_t sweeps = !widening ? 0 : widening->most_sweeps ? widening->most_sweeps : USUAL_SWEEPS;
  for (uint32_t begin = 0; begin < solver->list.order.count; begin = solver->end) {
    solver->end = solver->list.region_end[begin];
    ascend(solver, begin);
    for (uint32_t sweep = 0; sweep < sweeps && descend(solver, begin);) sweep++;
  }
}

static sl_status solve_checked(sl_graph *graph, const sl_lattice *problem,
                               const sl_widening *widening, void *in, void *out) {
  if (!graph || !problem || (unsigned)problem->direction > SL_BACKWARD || !problem->value_size ||
      !problem->initial || !problem->meet || !problem->transfer || !in || !out || in == out)
    return SL_ERROR_ARGUMENT;
  bool forward = problem->direction == SL_FORWARD;
  Solver solver = {.lattice = problem,
                   .widening = widening,
                   .inputs = forward ? in : out,
                   .outputs = forward ? out : in};
  return graph_try(graph, solve, &solver);
}

sl_status sl_graph_solve(sl_graph *graph, const sl_lattice *problem, void *in, void *out) {
  return solve_checked(graph, problem, NULL, in, out);
}

sl_status sl_graph_solve_widening(sl_graph *graph, const sl_lattice *problem,
                                  const sl_widening *widening, void *in, void *out) {
  if (!widening || !widening->widen) return SL_ERROR_ARGUMENT;
  return solve_checked(graph, problem, widening, in, out);
}
