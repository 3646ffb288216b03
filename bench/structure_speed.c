// Times the structuriser on one shape, or Binaryen's Relooper if its library is named.
// Prints the best time in seconds, and for ours the number of steps and that of edges.
#include "support/shapes.h"
#include <dlfcn.h>
#include <sluice/structure.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// From the caller's arrays to the finished tree, through the public API.
static double time_ours(const Graph *graph, uint32_t *step_count) {
  double start = now();
  sl_context *context = sl_context_new(NULL);
  sl_graph *copy;
  const sl_step *steps;
  sl_graph_input input = {graph->node_count, .starts = graph->succs.starts,
                          .targets = graph->succs.items};
  sl_status status = sl_graph_new(context, &input, &copy);
  if (status != SL_OK || sl_graph_structure(copy, &steps, step_count) != SL_OK) exit(1);
  double seconds = now() - start;
  sl_graph_free(copy);
  sl_context_free(context);
  return seconds;
}

// The part of binaryen-c.h that is needed. The library is loaded when the benchmark runs, so that
// building it takes no peer.
typedef struct {
  void *(*ModuleCreate)(void);
  void (*ModuleDispose)(void *module);
  uintptr_t (*TypeInt32)(void);
  void *(*LocalGet)(void *module, uint32_t index, uintptr_t type);
  void *(*LocalSet)(void *module, uint32_t index, void *value);
  void *(*Create)(void *module);
  void *(*AddBlock)(void *relooper, void *code);
  void (*AddBranch)(void *from, void *to, void *condition, void *code);
  void *(*RenderAndDispose)(void *relooper, void *entry, uint32_t label_local);
} Binaryen;

static void load(void *library, const char *name, void *function) {
  void *address = library ? dlsym(library, name) : NULL;
  if (!address) {
    fprintf(stderr, "%s\n", dlerror());
    exit(1);
  }
  memcpy(function, &address, sizeof address);
}

static Binaryen load_binaryen(const char *path) {
  Binaryen api;
  void *library = dlopen(path, RTLD_NOW);
#define LOAD(prefix, name) load(library, #prefix #name, (void *)&api.name)
  LOAD(Binaryen, ModuleCreate);
  LOAD(Binaryen, ModuleDispose);
  LOAD(Binaryen, TypeInt32);
  LOAD(Binaryen, LocalGet);
  LOAD(Binaryen, LocalSet);
  LOAD(Relooper, Create);
  LOAD(Relooper, AddBlock);
  LOAD(Relooper, AddBranch);
  LOAD(Relooper, RenderAndDispose);
  return api;
}

// Each block has code, since the Relooper is slow on empty ones, and each branch but its last has a
// condition. The Relooper takes no parallel edges.
static double time_binaryen(const Binaryen *api, const Graph *graph, void **blocks) {
  void *module = api->ModuleCreate();
  double start = now();
  void *relooper = api->Create(module);
  for (Node node = 0; node < graph->node_count; node++) {
    void *code = api->LocalSet(module, 0, api->LocalGet(module, 0, api->TypeInt32()));
    blocks[node] = api->AddBlock(relooper, code);
  }
  for (Node node = 0; node < graph->node_count; node++) {
    NodeSpan succs = graph_succs(graph, node);
    for (uint32_t i = 0; i < succs.count; i++) {
      bool is_last = i + 1 == succs.count;
      if (!is_last && succs.at[i] == succs.at[i + 1]) continue;
      void *condition = is_last ? NULL : api->LocalGet(module, 0, api->TypeInt32());
      api->AddBranch(blocks[node], blocks[succs.at[i]], condition, NULL);
    }
  }
  api->RenderAndDispose(relooper, blocks[0], 1);
  double seconds = now() - start;
  api->ModuleDispose(module);
  return seconds;
}

// The same graph, with the two successors of each branch in the other order.
static Graph swapped(Arena *arena, const Graph *graph) {
  const uint32_t *starts = graph->succs.starts;
  Node *items = NEW_ARRAY(arena, Node, starts[graph->node_count]);
  for (Node node = 0; node < graph->node_count; node++)
    for (uint32_t edge = starts[node]; edge < starts[node + 1]; edge++)
      items[edge] = graph->succs.items[starts[node] + starts[node + 1] - 1 - edge];
  return graph_from_succs(arena, graph->node_count, (NodeLists){starts, items}, graph->entries);
}

int main(int argc, char **argv) {
  char *suffix = argc > 1 ? strstr(argv[1], "-swapped") : NULL;
  if (suffix) *suffix = '\0';
  if (argc < 3 || shape_named(argv[1]) == SHAPE_COUNT) {
    fputs("usage: structure_speed SHAPE[-swapped] BLOCKS [LIBBINARYEN]\n", stderr);
    return 1;
  }
  sl_context *context = sl_context_new(NULL);
  Arena arena = arena_make(context);
  Graph graph = shape_graph(&arena, shape_named(argv[1]), (uint32_t)strtoul(argv[2], NULL, 10));
  if (suffix) graph = swapped(&arena, &graph);
  Binaryen api = argc > 3 ? load_binaryen(argv[3]) : (Binaryen){0};
  void **blocks = NEW_ARRAY(&arena, void *, graph.node_count);
  uint32_t step_count = 0;
  double best = 0, total = 0;
  for (int run = 0; run < 20 && total < 0.2; run++) {
    double seconds =
        argc > 3 ? time_binaryen(&api, &graph, blocks) : time_ours(&graph, &step_count);
    best = run ? MIN(best, seconds) : seconds;
    total += seconds;
  }
  printf("%.9f %u %u\n", best, step_count, graph.succs.starts[graph.node_count]);
  arena_free(&arena);
  sl_context_free(context);
  return 0;
}
