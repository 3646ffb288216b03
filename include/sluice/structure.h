/* Any graph as nested blocks, loops and ifs, without a goto and without copying a node. */
#ifndef SLUICE_STRUCTURE_H
#define SLUICE_STRUCTURE_H

#include <sluice/graph.h>

/**
 * The tree is listed in the order of its text. BLOCK, LOOP, IF, SWITCH and DISPATCH open a
 * construct, and an END closes it.
 */
typedef enum sl_step_kind {
  SL_STEP_CODE,  /**< Run `node`. Each reachable node has exactly one. */
  SL_STEP_EXIT,  /**< Stop: `node` has just run, and has no successor. */
  SL_STEP_BLOCK, /**< Does nothing, but can be left by a BREAK. */
  SL_STEP_LOOP,  /**< Starts again whenever its END is reached. */
  /** Run the first arm if `node` goes to its successor number `index`: 0 or 1, of two. */
  SL_STEP_IF,
  SL_STEP_ELSE, /**< The other arm, if there is one. */
  /**
   * Run the CASE whose `index` is that of the successor that `node` goes to. A graph with several
   * entries starts with one whose `node` is SL_NONE, and which has a CASE for each entry.
   */
  SL_STEP_SWITCH,
  /** Run the CASE whose `index` was last chosen. It is the header of an irreducible loop. */
  SL_STEP_DISPATCH,
  /** An arm, which leads to `node`. They count up from 0, and none falls into the next. */
  SL_STEP_CASE,
  SL_STEP_END,
  SL_STEP_BREAK,    /**< Go on after the END of the enclosing BLOCK or LOOP `link`. */
  SL_STEP_CONTINUE, /**< Start the enclosing LOOP `link` again. */
  /** Have the next DISPATCH take its CASE `index`, to `node`. One variable serves all of them. */
  SL_STEP_CHOOSE
} sl_step_kind;

typedef struct sl_step {
  sl_step_kind kind;
  uint32_t node;  /**< SL_NONE where the kind names none. */
  uint32_t index; /**< For a SWITCH or DISPATCH, its number of cases. */
  /**
   * The position of another step. What opens a construct or an arm points to the construct's next
   * ELSE, CASE or END, and an END points back to what it closes.
   */
  uint32_t link;
} sl_step;

/**
 * The structured tree, which lives as long as the graph. Its size is linear in the graph's, and the
 * time to build it nearly so. It can nest as deeply as the graph is large, so walk it with a loop.
 * Unreachable nodes are left out, and a node whose two edges have one target gets no IF.
 */
SL_API sl_status sl_graph_structure(sl_graph *graph, const sl_step **steps, uint32_t *count);

#endif
