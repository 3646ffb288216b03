// Holds drawings of shapes and random graphs against each promise of graph/layout/layout.h.
// Arguments: how many random graphs, and the seed.
#include "graph/layout/layout.h"
#include "graph/loops.h"
#include "graph/order.h"
#include "support/shapes.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static uint32_t graph_count = 1500;
static uint64_t seed = 1;
static Arena arena, scratch;

typedef struct {
  Graph graph;
  Size *sizes;
  Layout layout;
} Drawing;

typedef struct {
  Node from, to;
  Box box; // with no width or no height
} Stretch;

static bool boxes_touch(Box a, Box b) {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
         b.y <= a.y + a.height;
}

static bool box_holds(Box outer, Box inner) {
  return outer.x < inner.x && inner.x + inner.width < outer.x + outer.width && outer.y < inner.y &&
         inner.y + inner.height < outer.y + outer.height;
}

static Box between(Point a, Point b) {
  return (Box){MIN(a.x, b.x), MIN(a.y, b.y), llabs(a.x - b.x), llabs(a.y - b.y)};
}

static Box whole(const Layout *layout) { return (Box){0, 0, layout->width, layout->height}; }

static void check_nodes(const Drawing *drawing) {
  const Box *boxes = drawing->layout.boxes;
  Node entry = drawing->graph.entries.at[0];
  for (Node node = 0; node < drawing->graph.node_count; node++) {
    assert_true(box_holds(whole(&drawing->layout), boxes[node]));
    assert_true(boxes[node].width >= drawing->sizes[node].width);
    assert_int_equal(boxes[node].height, drawing->sizes[node].height);
    assert_true(node == entry || boxes[node].y > boxes[entry].y + boxes[entry].height);
    for (Node other = 0; other < node; other++)
      assert_false(boxes_touch(boxes[node], boxes[other]));
  }
}

static void check_ends(const Path *path, Box source, Box target) {
  Point start = path->at[0], end = path->at[path->count - 1], before = path->at[path->count - 2];
  assert_int_equal(start.y, source.y + source.height);
  assert_in_range(start.x, source.x + 1, source.x + source.width - 1);
  if (path->is_back) {
    assert_int_equal(end.x, before.x < end.x ? target.x : target.x + target.width);
    assert_in_range(end.y, target.y + 1, target.y + target.height - 1);
    return;
  }
  assert_int_equal(end.y, target.y);
  assert_in_range(end.x, target.x + 1, target.x + target.width - 1);
  for (uint32_t i = 1; i < path->count; i++) assert_true(path->at[i].y >= path->at[i - 1].y);
}

static bool run_along(Box a, Box b) { return !a.width == !b.width && boxes_touch(a, b); }

static void check_stretch(const Drawing *drawing, Stretch stretch, bool is_first, bool is_last) {
  assert_true(!stretch.box.width != !stretch.box.height);
  assert_true(box_holds(whole(&drawing->layout), stretch.box));
  for (Node node = 0; node < drawing->graph.node_count; node++)
    if (!(is_first && node == stretch.from) && !(is_last && node == stretch.to))
      assert_false(boxes_touch(stretch.box, drawing->layout.boxes[node]));
}

static void check_edges(const Drawing *drawing) {
  const Graph *graph = &drawing->graph;
  const Layout *layout = &drawing->layout;
  VEC(Stretch) stretches = {0};
  for (Node from = 0; from < graph->node_count; from++) {
    NodeSpan succs = graph_succs(graph, from);
    for (uint32_t k = 0; k < succs.count; k++) {
      Path path = layout_path(layout, graph, from, k);
      check_ends(&path, layout->boxes[from], layout->boxes[succs.at[k]]);
      if (k == 1 && succs.count == 2)
        assert_true(layout_path(layout, graph, from, 0).at[0].x < path.at[0].x);
      for (uint32_t i = 1; i < path.count; i++) {
        Stretch stretch = {from, succs.at[k], between(path.at[i - 1], path.at[i])};
        assert_int_equal(!stretch.box.width, i % 2);
        check_stretch(drawing, stretch, i == 1, i + 1 == path.count);
        FOR_EACH(Stretch, other, stretches)
          if (other->to != stretch.to && (other->from != from || succs.count <= 2))
            assert_false(run_along(other->box, stretch.box));
        vec_push(&arena, &stretches, stretch);
      }
    }
  }
}

static Box box_of_loop(const Layout *layout, Node header) {
  uint32_t i = 0;
  while (i < layout->loop_count && layout->loops[i].header != header) i++;
  assert_true(i < layout->loop_count);
  return layout->loops[i].box;
}

static void check_loops(const Drawing *drawing) {
  const Graph *graph = &drawing->graph;
  const Layout *layout = &drawing->layout;
  LoopForest forest = loops_build(&arena, &scratch, graph);
  Order order = order_build(&arena, &scratch, graph);
  for (LoopId loop = 0; loop < forest.count; loop++) {
    Box box = box_of_loop(layout, forest.loops[loop].header);
    LoopId parent = forest.loops[loop].parent;
    if (parent != NONE)
      assert_true(box_holds(box_of_loop(layout, forest.loops[parent].header), box));
    FOR_EACH(const Node, node, order.reverse_postorder) {
      if (loop_contains(&forest, loop, *node))
        assert_true(box_holds(box, layout->boxes[*node]));
      else
        assert_false(boxes_touch(box, layout->boxes[*node]));
    }
  }
  FOR_EACH(const Node, node, order.reverse_postorder) {
    NodeSpan succs = graph_succs(graph, *node);
    for (uint32_t k = 0; k < succs.count; k++) {
      Node succ = succs.at[k];
      bool is_back =
          is_loop_header(&forest, succ) && loop_contains(&forest, forest.innermost[succ], *node);
      assert_int_equal(layout_path(layout, graph, *node, k).is_back, is_back);
      for (LoopId left = forest.innermost[*node];
           !is_back && left != NONE && !loop_contains(&forest, left, succ);
           left = forest.loops[left].parent) {
        Box box = box_of_loop(layout, forest.loops[left].header);
        assert_true(layout->boxes[succ].y > box.y + box.height);
      }
    }
  }
}

// With no `random`, all nodes have one size.
static Drawing draw(Graph graph, Random *random) {
  Size *sizes = NEW_ARRAY(&arena, Size, graph.node_count);
  for (Node node = 0; node < graph.node_count; node++)
    sizes[node] = random ? (Size){1 + random_below(random, 300), 4 + random_below(random, 90)}
                         : (Size){96, 40};
  return (Drawing){graph, sizes, layout_build(&arena, &scratch, &graph, sizes)};
}

static void check(Drawing drawing) {
  check_nodes(&drawing);
  check_edges(&drawing);
  check_loops(&drawing);
  arena_reset(&arena);
}

static Graph graph_of(uint32_t node_count, const Arc *arcs, uint32_t arc_count, Node entry) {
  Node *entries = NEW(&arena, Node);
  *entries = entry;
  NodeLists succs = node_lists_from_arcs(&arena, node_count, arcs, arc_count);
  return graph_from_succs(&arena, node_count, succs, (NodeSpan){entries, 1});
}

// The graph with one more node, on the edge from `from` to `to`. With no `from` it is the entry.
static Graph with_node(Graph graph, Node from, Node to) {
  ArcVec arcs = {0};
  Node added = graph.node_count;
  for (Node node = 0; node < added; node++)
    FOR_EACH(const Node, succ, graph_succs(&graph, node))
      vec_push(&arena, &arcs, (Arc){node, node == from && *succ == to ? added : *succ});
  vec_push(&arena, &arcs, (Arc){added, to});
  return graph_of(added + 1, arcs.at, arcs.count, from == NONE ? added : graph.entries.at[0]);
}

static void shapes_keep_the_promises(void **state UNUSED) {
  Random random = {seed};
  for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
    for (uint32_t size = 1; size < 300; size += 1 + size / 2) {
      check(draw(shape_graph(&arena, shape, size), NULL));
      check(draw(shape_graph(&arena, shape, size), &random));
    }
  }
}

static void random_graphs_keep_the_promises(void **state UNUSED) {
  Random random = {seed};
  for (uint32_t i = 0; i < graph_count; i++) {
    Graph graph = random_graph(&arena, &random, i % 7 ? 16 : 70, 2 + i % 3 * 2);
    check(draw(with_node(graph, NONE, 0), i % 2 ? &random : NULL));
  }
}

static void large_shapes_take_linear_room(void **state UNUSED) {
  enum { COUNT = 30000, ROOM = 400 };
  for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
    Layout layout = draw(shape_graph(&arena, shape, COUNT), NULL).layout;
    assert_in_range(layout.width, 1, COUNT * ROOM);
    assert_in_range(layout.height, 1, COUNT * ROOM);
    arena_reset(&arena);
  }
}

static Coord centre_of(const Drawing *drawing, Node node) {
  return drawing->layout.boxes[node].x + drawing->layout.boxes[node].width / 2;
}

static void structure_in_a_row_does_not_drift(void **state UNUSED) {
  const Shape shapes[] = {SHAPE_CHAIN,  SHAPE_DIAMONDS, SHAPE_LOOPS,
                          SHAPE_LADDER, SHAPE_EXITS,    SHAPE_IRREDUCIBLE};
  for (size_t i = 0; i < COUNT_OF(shapes); i++) {
    Drawing drawing = draw(shape_graph(&arena, shapes[i], 1000), NULL);
    assert_int_equal(centre_of(&drawing, 0), centre_of(&drawing, 999));
    assert_in_range(drawing.layout.width, 1, 400);
  }
}

static void the_true_arm_is_on_the_left(void **state UNUSED) {
  const Arc arcs[] = {{0, 2}, {0, 1}, {1, 3}, {2, 3}};
  Drawing drawing = draw(graph_of(4, arcs, COUNT_OF(arcs), 0), NULL);
  assert_true(centre_of(&drawing, 2) < centre_of(&drawing, 0));
  assert_int_equal(centre_of(&drawing, 0) - centre_of(&drawing, 2),
                   centre_of(&drawing, 1) - centre_of(&drawing, 0));
}

// How many nodes moved unlike the node before them: 0 if the picture only slid as a whole.
static uint32_t count_tears(const Drawing *before, const Drawing *after) {
  uint32_t tears = 0;
  for (Node node = 1; node < before->graph.node_count; node++) {
    const Box *was = &before->layout.boxes[node], *is = &after->layout.boxes[node];
    tears += centre_of(after, node) - centre_of(after, node - 1) !=
                 centre_of(before, node) - centre_of(before, node - 1) ||
             is->y - is[-1].y != was->y - was[-1].y;
  }
  return tears;
}

static void a_small_change_moves_little(void **state UNUSED) {
  const Shape shapes[] = {SHAPE_DIAMONDS, SHAPE_LOOPS, SHAPE_NEST,
                          SHAPE_LADDER,   SHAPE_EXITS, SHAPE_IRREDUCIBLE};
  for (size_t i = 0; i < COUNT_OF(shapes); i++) {
    Drawing before = draw(shape_graph(&arena, shapes[i], 200), NULL);
    for (Node node = 60; node < 80; node++) {
      FOR_EACH(const Node, succ, graph_succs(&before.graph, node)) {
        Drawing split = draw(with_node(before.graph, node, *succ), NULL);
        assert_in_range(count_tears(&before, &split), 0, 5);
      }
      Drawing widened = before;
      widened.sizes[node].width += 200;
      widened.layout = layout_build(&arena, &scratch, &widened.graph, widened.sizes);
      widened.sizes[node].width -= 200;
      assert_in_range(count_tears(&before, &widened), 0, 5);
    }
    arena_reset(&arena);
  }
}

int main(int argc, char **argv) {
  if (argc > 1) graph_count = (uint32_t)strtoul(argv[1], NULL, 10);
  if (argc > 2) seed = strtoull(argv[2], NULL, 10);
  sl_context *context = sl_context_new(NULL);
  arena = scratch = arena_make(context);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shapes_keep_the_promises),
      cmocka_unit_test(random_graphs_keep_the_promises),
      cmocka_unit_test(large_shapes_take_linear_room),
      cmocka_unit_test(structure_in_a_row_does_not_drift),
      cmocka_unit_test(the_true_arm_is_on_the_left),
      cmocka_unit_test(a_small_change_moves_little),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  arena_free(&arena);
  arena_free(&scratch);
  sl_context_free(context);
  return failures;
}
