#include "graph/layout/figure.h"

Figure figure_bar(ContourPool *pool, uint32_t top, uint32_t end, Coord half_width) {
  Contour *left = contour_flat(pool, top, end, half_width);
  return (Figure){{left, contour_flat(pool, top, end, half_width)}, top, end};
}

void figure_shift(Figure *figure, Coord distance) {
  contour_raise(figure->reach[LEFT], -distance);
  contour_raise(figure->reach[RIGHT], distance);
}

// Figures have no gaps: the lower of two is stretched upwards to meet the other.
static void stretch_up(ContourPool *pool, Figure *figure, uint32_t top) {
  if (top >= figure->top) return;
  for (Side side = LEFT; side <= RIGHT; side++) {
    Coord level = contour_level_at(figure->reach[side], figure->top);
    Contour *above = contour_flat(pool, top, figure->top, level);
    figure->reach[side] = contour_join(above, figure->reach[side]);
  }
  figure->top = top;
}

// Cuts one side of the figure at the layers that `other` covers.
static ContourParts cut(ContourPool *pool, const Figure *figure, Side side, const Figure *other) {
  if (figure->end <= other->top) return (ContourParts){.before = figure->reach[side]};
  if (figure->top >= other->end) return (ContourParts){.after = figure->reach[side]};
  return contour_cut(pool, figure->reach[side], other->top, other->end);
}

static Contour *join_three(Contour *first, Contour *second, Contour *third) {
  return contour_join(contour_join(first, second), third);
}

Coord figure_add(ContourPool *pool, Figure *figure, Figure piece, Side side, Coord wanted) {
  if (!figure->end) {
    figure_shift(&piece, wanted);
    *figure = piece;
    return wanted;
  }
  stretch_up(pool, &piece, figure->end);
  stretch_up(pool, figure, piece.end);
  Side other = side == LEFT ? RIGHT : LEFT;
  Coord sign = side == LEFT ? -1 : 1;
  ContourParts own = cut(pool, figure, side, &piece), facing = cut(pool, &piece, other, figure);
  Coord clearance = contour_take_highest_sum(pool, own.within, facing.within);
  Coord outwards = MAX(clearance, sign * wanted);
  figure->reach[side] =
      join_three(own.before, contour_raise(piece.reach[side], outwards), own.after);
  figure->reach[other] = join_three(contour_raise(facing.before, -outwards), figure->reach[other],
                                    contour_raise(facing.after, -outwards));
  figure->top = MIN(figure->top, piece.top);
  figure->end = MAX(figure->end, piece.end);
  return sign * outwards;
}

Coord figure_middle(const Figure *figure, uint32_t layer) {
  layer = MAX(figure->top, MIN(layer, figure->end - 1));
  Coord left = contour_level_at(figure->reach[LEFT], layer);
  return (contour_level_at(figure->reach[RIGHT], layer) - left) / 2;
}
