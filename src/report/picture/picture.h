// A function as the graphs that pictures show, and the measures that all pictures share.
#ifndef REPORT_PICTURE_PICTURE_H
#define REPORT_PICTURE_PICTURE_H

#include "graph/layout/layout.h"
#include "graph/loops.h"
#include "ir/debug_info.h"
#include "report/shown_cfg.h"
#include <sluice/report.h>

typedef enum { LINK_PLAIN, LINK_TRUE, LINK_FALSE, LINK_ABNORMAL, LINK_VIRTUAL, LINK_KINDS } Link;

enum { MARK_UNREACHABLE = 1 << 0, MARK_NEVER_EXITS = 1 << 1 };

// An cfg, with what pictures say about its nodes.
typedef struct {
  ShownCfg cfg;
  uint32_t node_count;
  NodeLists succs; // with parallel edges, and none from an unreachable block to RETURN
  DomTree tree;
  PostDomTree post;
  LoopForest loops;
  const Node *ipdom; // NONE for RETURN, and for an unreachable node
  const uint8_t *marks;
} Chart;

Chart chart_build(Arena *arena, Arena *scratch, const Function *fn);
void chart_write_name(Out *out, const Chart *chart, const Naming *naming, Node node);

// One of a chart's graphs, laid out. It leaves out a node that has no place in it.
typedef struct {
  Graph graph;
  const Node *shown;    // for each of its nodes, the chart's
  const uint8_t *links; // for each edge
  Layout layout;
} Picture;

// `sizes` has one for each node of the chart.
Picture picture_build(Arena *arena, Arena *scratch, const Chart *chart, sl_drawing kind,
                      const Size *sizes);

// With the names that the options ask for.
static inline const Function *function_to_draw(Arena *arena, const Function *fn,
                                               const sl_draw_options *options) {
  return options->ir_names ? fn
                           : function_with_source_names(arena, fn, source_variables(arena, fn));
}

// Text is monospaced, 12 units high and 7.2 wide. web/scene.js has the same measures.
enum { TITLE_HEIGHT = 24, ROW_HEIGHT = 16, ROW_INSET = 4, TEXT_INDENT = 20, TEXT_PADDING = 8 };

static inline uint32_t columns_width(uint32_t columns) { return (columns * 36 + 4) / 5; }

// Removes from `text` as much as fills `most` columns, and returns how many that does fill.
uint32_t text_take_columns(Str *text, uint32_t most);

#endif
