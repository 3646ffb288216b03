// The structured tree, by following every edge of the graph through it.
#include "graph/reducible.h"
#include "graph/structure.h"
#include "support/small_graph.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SAMPLES = 20000, LARGE = 30000 };

typedef struct {
  Structure tree;
  uint32_t *code;  // the step of each node
  uint32_t *end;   // of each opener or arm: its construct's END
  uint32_t *cases; // of each switch: where `case_steps` lists them
  IdVec case_steps;
  uint32_t depth; // the greatest
} Checked;

// Checks that constructs nest, that links agree and that jumps name enclosing constructs.
static void check_nesting(Arena *arena, Checked *checked) {
  const sl_step *steps = checked->tree.at;
  IdVec open = {0};
  for (uint32_t i = 0; i < checked->tree.count; i++) {
    sl_step step = steps[i];
    if (step_opens(step.kind)) {
      vec_push(arena, &open, i);
      checked->depth = MAX(checked->depth, open.count);
      checked->cases[i] = checked->case_steps.count;
      uint32_t end = step.link;
      for (; steps[end].kind != SL_STEP_END; end = steps[end].link)
        vec_push(arena, &checked->case_steps, end);
      assert_int_equal(steps[end].link, i);
      for (uint32_t arm = i; arm != end; arm = steps[arm].link) checked->end[arm] = end;
    } else if (step.kind == SL_STEP_END) {
      assert_true(open.count && vec_pop(&open) == step.link);
    } else if (step.kind == SL_STEP_BREAK || step.kind == SL_STEP_CONTINUE) {
      assert_true(step.link < i && i < checked->end[step.link]);
      assert_true(steps[step.link].kind == SL_STEP_LOOP ||
                  (steps[step.link].kind == SL_STEP_BLOCK && step.kind == SL_STEP_BREAK));
    } else if (step.kind == SL_STEP_CODE) {
      assert_int_equal(checked->code[step.node], NONE);
      checked->code[step.node] = i;
    }
  }
  assert_int_equal(open.count, 0);
}

static uint32_t case_step(const Checked *checked, uint32_t opener, uint32_t index) {
  assert_true(index < checked->tree.at[opener].index);
  uint32_t found = checked->case_steps.at[checked->cases[opener] + index];
  assert_int_equal(checked->tree.at[found].index, index);
  return found;
}

// The node that runs next, starting at step `at`, when `from` goes to its successor `index`.
static Node follow(const Checked *checked, uint32_t at, Node from, uint32_t index) {
  const sl_step *steps = checked->tree.at;
  for (uint32_t chosen = NONE;; at++) {
    assert_true(at < checked->tree.count);
    sl_step step = steps[at];
    if (step.kind == SL_STEP_IF || step.kind == SL_STEP_SWITCH || step.kind == SL_STEP_EXIT)
      assert_int_equal(step.node, from);
    switch (step.kind) {
    case SL_STEP_CODE: return step.node;
    case SL_STEP_EXIT: return NONE;
    case SL_STEP_BLOCK:
    case SL_STEP_LOOP: break;
    case SL_STEP_IF: at = step.index == index ? at : step.link; break;
    case SL_STEP_SWITCH: at = case_step(checked, at, index); break;
    case SL_STEP_DISPATCH: at = case_step(checked, at, chosen); break;
    case SL_STEP_ELSE:
    case SL_STEP_CASE: at = checked->end[at]; break;
    case SL_STEP_END: at = steps[step.link].kind == SL_STEP_LOOP ? step.link : at; break;
    case SL_STEP_BREAK: at = checked->end[step.link]; break;
    case SL_STEP_CONTINUE: at = step.link; break;
    case SL_STEP_CHOOSE: chosen = step.index; break;
    }
  }
}

static Checked check_structure(Arena *arena, Arena *scratch, const Graph *graph) {
  Structure tree = structure_build(arena, scratch, graph);
  Checked checked = {tree, NEW_IDS(arena, graph->node_count), NEW_IDS(arena, tree.count),
                     .cases = NEW_IDS(arena, tree.count)};
  check_nesting(arena, &checked);
  for (uint32_t i = 0; i < graph->entries.count; i++)
    assert_int_equal(follow(&checked, 0, NONE, i), graph->entries.at[i]);
  for (Node node = 0; node < graph->node_count; node++) {
    if (checked.code[node] == NONE) continue;
    NodeSpan succs = graph_succs(graph, node);
    for (uint32_t i = 0; i < MAX(succs.count, 1); i++)
      assert_int_equal(follow(&checked, checked.code[node] + 1, node, i),
                       succs.count ? succs.at[i] : NONE);
  }
  size_t size = graph->node_count + graph->succs.starts[graph->node_count] + graph->entries.count;
  assert_true(tree.count <= 6 * size);
  return checked;
}

static void check_sample(const Sample *sample) {
  Checked checked = check_structure(sample->arena, sample->scratch, &sample->graph);
  for (Node node = 0; node < sample->graph.node_count; node++)
    assert_int_equal(checked.code[node] != NONE, has(sample->reachable, node));
}

static void random_graphs(UNUSED void **state) { for_small_graphs(SAMPLES, check_sample); }

static void check_dispatchers(const Sample *sample) {
  const Graph *graph = &sample->graph;
  if (graph->entries.count != 1) return;
  LoopForest forest = loops_build(sample->arena, sample->scratch, graph);
  DispatchPlan plan = dispatch_plan(sample->arena, sample->scratch, graph, &forest);
  assert_int_equal(plan.dispatcher_count == 0, forest.reducible);
  for (uint32_t i = 0; i < plan.dispatcher_count; i++)
    assert_true(node_list(plan.targets, i).count >= 2);
  Graph reduced = dispatch_graph(sample->arena, graph, &plan);
  assert_true(loops_build(sample->arena, sample->scratch, &reduced).reducible);
}

static void dispatchers(UNUSED void **state) { for_small_graphs(SAMPLES, check_dispatchers); }

static void large_shapes(UNUSED void **state) {
  sl_context *context = sl_context_new(NULL);
  Arena arena = arena_make(context), scratch = arena_make(context);
  for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
    Graph graph = shape_graph(&arena, shape, LARGE);
    uint32_t depth = check_structure(&arena, &scratch, &graph).depth;
    bool needs_depth = shape == SHAPE_NEST || shape == SHAPE_LADDER || shape == SHAPE_RANDOM ||
                       shape == SHAPE_COMB;
    assert_true(needs_depth || depth < 30);
    arena_free(&arena);
  }
  arena_free(&scratch);
  sl_context_free(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(random_graphs), cmocka_unit_test(dispatchers),
                                     cmocka_unit_test(large_shapes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
