// What every picture in SVG is made of.
#ifndef REPORT_PICTURE_SVG_PARTS_H
#define REPORT_PICTURE_SVG_PARTS_H

#include "report/picture/picture.h"

// Writes `markup` with each $ replaced by the next number.
void svg_markup(Out *out, const char *markup, const Coord *numbers);
#define MARKUP(out, markup, ...) svg_markup(out, markup, (const Coord[]){__VA_ARGS__})

// The start of the document, with its styles and its background.
void svg_open(Out *out, Coord width, Coord height);
// The content of a text element, and its closing tag.
void svg_end_text(Out *out, Str text);

enum { HANGING_COLUMNS = 4 };

typedef struct {
  Str text;
  bool hangs;
} Row;

typedef struct {
  const Row *rows; // the first is its title
  uint32_t row_count;
  const char *note; // beside the title, or null
  bool is_terminal, is_faded;
} Card;

void svg_card(Out *out, Box box, const Card *card);
void svg_edge(Out *out, const Path *path, Link link);

#endif
