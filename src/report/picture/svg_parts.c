#include "report/picture/svg_parts.h"
#include "support/utf8.h"

enum { BASELINE = 12 }; // in a row

static const char style[] =
    "<style>\n"
    "text{font:12px 'DejaVu Sans Mono',Menlo,Consolas,monospace;fill:#1b1f27;white-space:pre}\n"
    ".name,.heading{font-weight:bold}.note{font-size:10px;text-anchor:end;fill:#646c7a}\n"
    ".block rect{fill:#fff;stroke:#939bab}.block .title{fill:#e5e8ee}\n"
    ".terminal .name{text-anchor:middle;fill:#646c7a}\n"
    ".unreachable{opacity:.6;stroke-dasharray:5 4}\n"
    ".loop{fill:#8a3fc7;fill-opacity:.06;stroke:#8a3fc7;stroke-opacity:.35}\n"
    ".irreducible{stroke-opacity:1;stroke-dasharray:5}\n"
    ".edge{color:#596273}.true{color:#1d6fd6}.false{color:#cf6a00}.virtual{color:#939bab}\n"
    ".back{color:#8a3fc7}.abnormal,.virtual{stroke-dasharray:5}\n"
    ".edge path{fill:none;stroke:currentColor;stroke-width:1.3}\n"
    ".edge .tip{fill:currentColor;stroke:none}\n"
    ".edge text{font-size:10px;font-weight:bold;fill:currentColor}\n"
    "</style>\n";

// What stands for a character in XML, or null if it can stand for itself.
static const char *escape_of(uint32_t code) {
  if (code == '<') return "&lt;";
  if (code == '>') return "&gt;";
  if (code == '&') return "&amp;";
  return (code < ' ' && code != '\t') || code == 0xfffe || code == 0xffff ? "\uFFFD" : NULL;
}

static void write_text(Out *out, Str text) {
  const char *written = text.at, *end = text.at + text.length;
  for (const char *at = written; at < end;) {
    uint32_t code = (unsigned char)*at;
    size_t length = code < 0x80 ? 1 : utf8_decode(str_between(at, end), &code);
    const char *escape = escape_of(length ? code : 0), *next = at + MAX(length, 1);
    if (escape) {
      out_str(out, str_between(written, at));
      out_cstr(out, escape);
      written = next;
    }
    at = next;
  }
  out_str(out, str_between(written, end));
}

void svg_markup(Out *out, const char *markup, const Coord *numbers) {
  for (const char *gap; (gap = strchr(markup, '$')); markup = gap + 1) {
    out_str(out, str_between(markup, gap));
    out_i64(out, *numbers++);
  }
  out_cstr(out, markup);
}

void svg_open(Out *out, Coord width, Coord height) {
  MARKUP(
      out,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"$\" height=\"$\" viewBox=\"0 0 $ $\">\n",
      width, height, width, height);
  out_cstr(out, style);
  out_cstr(out, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
}

void svg_end_text(Out *out, Str text) {
  write_text(out, text);
  out_cstr(out, "</text>");
}

void svg_card(Out *out, Box box, const Card *card) {
  const Row *row = card->rows, *end = row + card->row_count;
  out_cstr(out, "<g class=\"block");
  out_cstr(out, card->is_terminal ? " terminal" : card->is_faded ? " unreachable" : "");
  MARKUP(out, "\" transform=\"translate($ $)\">", box.x, box.y);
  if (row + 1 < end) MARKUP(out, "<rect width=\"$\" height=\"$\"/>", box.width, box.height);
  MARKUP(out, "<rect class=\"title\" width=\"$\" height=\"$\" rx=\"$\"/>", box.width, TITLE_HEIGHT,
         card->is_terminal ? TITLE_HEIGHT / 2 : 0);
  MARKUP(out, "<text class=\"name\" x=\"$\" y=\"$\">",
         card->is_terminal ? box.width / 2 : TEXT_PADDING, ROW_INSET + BASELINE);
  svg_end_text(out, row->text);
  if (card->note) {
    MARKUP(out, "<text class=\"note\" x=\"$\" y=\"$\">", box.width - TEXT_PADDING,
           ROW_INSET + BASELINE);
    svg_end_text(out, str_of(card->note));
  }
  for (Coord y = TITLE_HEIGHT + ROW_INSET + BASELINE; ++row < end; y += ROW_HEIGHT) {
    MARKUP(out, "\n<text x=\"$\" y=\"$\">",
           TEXT_PADDING + columns_width(row->hangs ? HANGING_COLUMNS : 0), y);
    svg_end_text(out, row->text);
  }
  out_cstr(out, "</g>\n");
}

static Coord sign_of(Coord number) { return (number > 0) - (number < 0); }

// From the target backwards, so that the dashes of edges that merge are in step. Rounded corners
// tell a junction from a crossing.
static void trace_path(Out *out, const Path *path) {
  enum { CORNER = 5 };
  const Point *at = &path->at[path->count - 1];
  MARKUP(out, "<path d=\"M$ $", at->x, at->y);
  while (--at > path->at) {
    Point in = {at->x - at[1].x, at->y - at[1].y}, on = {at[-1].x - at->x, at[-1].y - at->y};
    Coord before = MAX(in.x + in.y, -in.x - in.y), after = MAX(on.x + on.y, -on.x - on.y);
    Coord radius = MIN(CORNER, MIN(before, after) / 2);
    in = (Point){radius * sign_of(in.x), radius * sign_of(in.y)};
    MARKUP(out, "L$ $q$ $ $ $", at->x - in.x, at->y - in.y, in.x, in.y,
           in.x + radius * sign_of(on.x), in.y + radius * sign_of(on.y));
  }
  MARKUP(out, "L$ $\"/>", at->x, at->y);
}

static void draw_tip(Out *out, Point tip, Coord dx, Coord dy) {
  MARKUP(out, "<path class=\"tip\" d=\"M$ $l$ $ $ $z\"/>", tip.x + dx, tip.y + dy, -9 * dx - 4 * dy,
         -9 * dy - 4 * dx, 8 * dy, 8 * dx);
}

void svg_edge(Out *out, const Path *path, Link link) {
  static const char classes[LINK_KINDS][12] = {"", " true", " false", " abnormal", " virtual"};
  out_cstr(out, "<g class=\"edge");
  out_cstr(out, classes[link]);
  out_cstr(out, path->is_back ? " back\">" : "\">");
  trace_path(out, path);
  const Point *start = path->at, *end = &path->at[path->count - 1];
  draw_tip(out, *end, sign_of(end->x - end[-1].x), sign_of(end->y - end[-1].y));
  if (path->is_back) draw_tip(out, (Point){start[2].x, start[2].y - 24}, 0, -1);
  if (link == LINK_TRUE)
    MARKUP(out, "<text x=\"$\" y=\"$\">T</text>", start->x - 11, start->y + 12);
  if (link == LINK_FALSE)
    MARKUP(out, "<text x=\"$\" y=\"$\">F</text>", start->x + 5, start->y + 12);
  out_cstr(out, "</g>\n");
}
