// The outline of a rigid part of a drawing, layer by layer. Two figures are pushed together until
// they touch, as in Reingold and Tilford's tidy trees.
#ifndef GRAPH_LAYOUT_FIGURE_H
#define GRAPH_LAYOUT_FIGURE_H

#include "graph/layout/contour.h"
#include "graph/layout/plan.h"

// A zeroed one is empty.
typedef struct {
  Contour *reach[2]; // for each Side, how far outwards it extends
  uint32_t top, end; // it covers the layers from `top` up to, and not including, `end`
} Figure;

Figure figure_bar(ContourPool *pool, uint32_t top, uint32_t end, Coord half_width);
void figure_shift(Figure *figure, Coord distance);

// Adds `piece` at `wanted`, or as little further to `side` as clears the figure. Returns the x
// that the piece's origin comes to.
Coord figure_add(ContourPool *pool, Figure *figure, Figure piece, Side side, Coord wanted);

// Halfway between its sides, in the nearest layer that it covers.
Coord figure_middle(const Figure *figure, uint32_t layer);

#endif
