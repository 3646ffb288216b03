// Intervals at the graph level: exact on counting loops, and sound on any graph.
#include "support/modules.h"
#include <stdlib.h>

enum { VARIABLES = 2, MOST_NODES = 12, FAR = 1000000 };

typedef struct {
  int low[VARIABLES], high[VARIABLES]; // empty if low > high
} Box;

// A node sets a variable or adds to it, and may then test it: successor 0 is for less than `bound`.
typedef struct {
  enum { KEEP, SET, ADD } action;
  int variable, number, bound;
  sl_node successors[2];
} Step;

static const Box empty = {{FAR, FAR}, {-FAR, -FAR}};

static bool is_empty(const Box *box) {
  return box->low[0] > box->high[0] || box->low[1] > box->high[1];
}
static int clamp(int number) { return number < -FAR ? -FAR : number > FAR ? FAR : number; }

static bool join(Box *into, const Box *value, bool widens) {
  if (is_empty(value)) return false;
  widens &= !is_empty(into);
  bool changed = false;
  for (int v = 0; v < VARIABLES; v++) {
    changed |= value->low[v] < into->low[v] || value->high[v] > into->high[v];
    if (value->low[v] < into->low[v]) into->low[v] = widens ? -FAR : value->low[v];
    if (value->high[v] > into->high[v]) into->high[v] = widens ? FAR : value->high[v];
  }
  return changed;
}

static bool meet(void *user, void *into, const void *value) {
  (void)user;
  return join(into, value, false);
}

static bool widen(void *user, sl_node header, void *into, const void *value) {
  (void)user, (void)header;
  return join(into, value, true);
}

static int after(const Step *step, int number) {
  if (step->action == SET) return step->number;
  return step->action == ADD && abs(number) != FAR ? clamp(number + step->number) : number;
}

static void transfer(void *user, sl_node node, const void *value, void *result) {
  const Step *step = (const Step *)user + node;
  Box *box = result;
  *box = *(const Box *)value;
  if (is_empty(box)) return;
  box->low[step->variable] = after(step, box->low[step->variable]);
  box->high[step->variable] = after(step, box->high[step->variable]);
}

static void along_edge(void *user, sl_node from, sl_node to, void *value) {
  const Step *step = (const Step *)user + from;
  Box *box = value;
  int *low = &box->low[step->variable], *high = &box->high[step->variable];
  if (step->successors[0] == step->successors[1]) return;
  if (to == step->successors[0] && *high >= step->bound) *high = step->bound - 1;
  if (to == step->successors[1] && *low < step->bound) *low = step->bound;
}

static sl_node successor(void *user, sl_node node, uint32_t index) {
  return index < 2 ? ((const Step *)user)[node].successors[index] : SL_NONE;
}

static void solve(Fixture *f, Step *steps, uint32_t count, Box *in) {
  Box out[MOST_NODES];
  sl_graph *graph;
  assert_ok(
      f, sl_graph_new(f->context,
                      &(sl_graph_input){.node_count = count, .successor = successor, .user = steps},
                      &graph));
  sl_lattice boxes = {SL_FORWARD, sizeof(Box), &empty,     &(Box){{0}, {0}},
                      meet,       transfer,    along_edge, steps};
  assert_ok(f, sl_graph_solve_widening(graph, &boxes, &(sl_widening){.widen = widen}, in, out));
  sl_graph_free(graph);
}

#define assert_interval(box, variable, least, most)                                                \
  (assert_int_equal((box).low[variable], least), assert_int_equal((box).high[variable], most))

// for (i = 0; i < 100; i++) for (j = 0; j < 10; j++) {}  for (j = 0; j < 5; j++) {}
static void counting_loops_get_their_bounds(void **state) {
  enum { I, J };
  Step steps[] = {{SET, I, 0, 0, {1, 1}}, {KEEP, I, 0, 100, {2, 6}},
                  {SET, J, 0, 0, {3, 3}}, {KEEP, J, 0, 10, {4, 5}},
                  {ADD, J, 1, 0, {3, 3}}, {ADD, I, 1, 0, {1, 1}},
                  {SET, J, 0, 0, {7, 7}}, {KEEP, J, 0, 5, {8, 9}},
                  {ADD, J, 1, 0, {7, 7}}, {KEEP, I, 0, 0, {SL_NONE, SL_NONE}}};
  Box in[MOST_NODES];
  solve(*state, steps, 10, in);
  assert_interval(in[1], I, 0, 100);
  assert_interval(in[4], I, 0, 99);
  assert_interval(in[4], J, 0, 9);
  assert_interval(in[9], I, 100, 100);
  assert_interval(in[9], J, 5, 5);
}

static void every_run_stays_within_its_intervals(void **state) {
  unsigned short seed[3] = {1, 2, 3};
  for (int trial = 0; trial < 2000; trial++) {
    Step steps[MOST_NODES];
    for (int i = 0; i < MOST_NODES; i++)
      steps[i] = (Step){nrand48(seed) % 3,
                        (int)(nrand48(seed) % VARIABLES),
                        (int)(nrand48(seed) % 7) - 3,
                        (int)(nrand48(seed) % 40) - 20,
                        {nrand48(seed) % MOST_NODES, nrand48(seed) % MOST_NODES}};
    Box in[MOST_NODES];
    solve(*state, steps, MOST_NODES, in);
    int values[VARIABLES] = {0};
    for (sl_node node = 0, steps_left = 200; steps_left--;) {
      for (int v = 0; v < VARIABLES; v++)
        assert_true(in[node].low[v] <= values[v] && values[v] <= in[node].high[v]);
      const Step *step = &steps[node];
      values[step->variable] = after(step, values[step->variable]);
      node = step->successors[values[step->variable] >= step->bound];
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(counting_loops_get_their_bounds),
                                     FIXTURE_TEST(every_run_stays_within_its_intervals)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
