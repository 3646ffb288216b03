// A dataflow analysis on your own lattice: which signs can x have in each block of this?
//
//   0: x = 0
//   1: while (...) {
//   2:   x = x + 1
//      }
//   3: x = -x
//   4: return x
#include <sluice/sluice.h>
#include <stdio.h>

typedef unsigned char Signs;
enum { NEGATIVE = 1, ZERO = 2, POSITIVE = 4 };

typedef enum { NOTHING, CLEAR, INCREMENT, NEGATE } Statement;

static bool meet(void *user, void *into, const void *value) {
  (void)user;
  Signs *signs = into, before = *signs;
  *signs |= *(const Signs *)value;
  return *signs != before;
}

static Signs after(Statement statement, Signs x) {
  switch (statement) {
  case CLEAR: return ZERO;
  case INCREMENT: return (x & NEGATIVE ? NEGATIVE | ZERO : 0) | (x & ~NEGATIVE ? POSITIVE : 0);
  case NEGATE: return (x & NEGATIVE ? POSITIVE : 0) | (x & ZERO) | (x & POSITIVE ? NEGATIVE : 0);
  default: return x;
  }
}

static void transfer(void *user, sl_node node, const void *value, void *result) {
  const Statement *statements = user;
  *(Signs *)result = after(statements[node], *(const Signs *)value);
}

int main(void) {
  enum { BLOCKS = 5 };
  Statement statements[BLOCKS] = {CLEAR, NOTHING, INCREMENT, NEGATE, NOTHING};
  const sl_edge edges[] = {{0, 1}, {1, 2}, {1, 3}, {2, 1}, {3, 4}};
  const sl_graph_input input = {.node_count = BLOCKS, .edges = edges, .edge_count = 5};
  const Signs none = 0, any = NEGATIVE | ZERO | POSITIVE;
  const sl_lattice problem = {.direction = SL_FORWARD,
                              .value_size = sizeof(Signs),
                              .initial = &none,
                              .boundary = &any,
                              .meet = meet,
                              .transfer = transfer,
                              .user = statements};

  sl_context *context = sl_context_new(NULL);
  sl_graph *graph = NULL;
  Signs in[BLOCKS], out[BLOCKS];
  sl_status status = sl_graph_new(context, &input, &graph);
  if (status == SL_OK) status = sl_graph_solve(graph, &problem, in, out);

  const char *const words[] = {"none", "< 0", "= 0", "<= 0", "> 0", "!= 0", ">= 0", "any"};
  for (sl_node node = 0; status == SL_OK && node < BLOCKS; node++)
    printf("block %u: in %s, out %s\n", node, words[in[node]], words[out[node]]);

  if (status != SL_OK) fprintf(stderr, "%s\n", sl_status_text(status));
  sl_graph_free(graph);
  sl_context_free(context);
  return status != SL_OK;
}
