#include "report/picture/svg.h"

#include "report/picture/picture.h"
#include "support/parallel.h"
#include "support/utf8.h"

enum {
  MOST_COLUMNS = 90, // a longer instruction is wrapped
  HANGING_COLUMNS = 4,
  NOTE_COLUMNS = 12,
  HEADING_HEIGHT = 40,
  MARGIN = 16,
  BASELINE = 12 // in a row
};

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

// Writes `markup` with each $ replaced by the next number.
static void write_markup(Out *out, const char *markup, const Coord *numbers) {
  for (const char *gap; (gap = strchr(markup, '$')); markup = gap + 1) {
    out_str(out, str_between(markup, gap));
    out_i64(out, *numbers++);
  }
  out_cstr(out, markup);
}

#define MARKUP(out, markup, ...) write_markup(out, markup, (const Coord[]){__VA_ARGS__})

typedef struct {
  Str text;
  bool hangs;
} Row;

typedef struct {
  Out *out;
  Arena *arena;
  Out shown; // the text of one thing
  Chart chart;
  VEC(Row) rows;       // for each node its name, then its instructions
  uint32_t *first_row; // of each node, and one more
  Picture picture;
} Artist;

static Str keep_shown(Artist *artist) {
  Str text = arena_copy_str(artist->arena, out_text(&artist->shown));
  out_clear(&artist->shown);
  return text;
}

// Returns the columns that the widest of the new rows takes.
static uint32_t add_wrapped_rows(Artist *artist, Str text) {
  uint32_t widest = 0;
  for (uint32_t indent = 0; text.length; indent = HANGING_COLUMNS) {
    const char *begin = text.at;
    uint32_t columns = text_take_columns(&text, MOST_COLUMNS - indent);
    const char *space = memrchr(begin, ' ', (size_t)(text.at - begin));
    if (text.length && space && space - begin > MOST_COLUMNS / 2)
      text = str_between(space + 1, text.at + text.length);
    vec_push(artist->arena, &artist->rows, (Row){str_between(begin, text.at), indent != 0});
    widest = MAX(widest, indent + columns);
  }
  return widest;
}

static Size gather_rows(Artist *artist, Node node, bool with_code) {
  const Function *fn = artist->chart.cfg.fn;
  BlockId block = artist->chart.cfg.block[node];
  chart_write_name(&artist->shown, &artist->chart, &artist->chart.cfg.naming, node);
  Str name = keep_shown(artist);
  vec_push(artist->arena, &artist->rows, (Row){name, false});
  uint32_t first = artist->rows.count;
  uint32_t columns = text_take_columns(&name, UINT16_MAX) + (block == NONE ? 2 : 0);
  if (artist->chart.marks[node]) columns += NOTE_COLUMNS;
  if (with_code && block != NONE) {
    FOR_INSTS(id, fn, block) {
      if (!inst_is_shown(fn, id)) continue;
      fn->module->language->show_inst(&artist->shown, fn, &artist->chart.cfg.naming, id, false);
      uint32_t widest = add_wrapped_rows(artist, keep_shown(artist));
      columns = MAX(columns, widest);
    }
  }
  uint32_t rows = artist->rows.count - first;
  return (Size){columns_width(columns) + 2 * TEXT_PADDING,
                TITLE_HEIGHT + (rows ? rows * ROW_HEIGHT + 2 * ROW_INSET : 0)};
}

static void write_row(Out *out, Str text) {
  write_text(out, text);
  out_cstr(out, "</text>");
}

static void draw_block(const Artist *artist, Node node, Box box) {
  Out *out = artist->out;
  const Row *row = artist->rows.at + artist->first_row[node];
  const Row *end = artist->rows.at + artist->first_row[node + 1];
  bool is_virtual = artist->chart.cfg.block[node] == NONE;
  uint8_t marks = artist->chart.marks[node];
  out_cstr(out, "<g class=\"block");
  out_cstr(out, is_virtual ? " terminal" : marks & MARK_UNREACHABLE ? " unreachable" : "");
  MARKUP(out, "\" transform=\"translate($ $)\">", box.x, box.y);
  if (row + 1 < end) MARKUP(out, "<rect width=\"$\" height=\"$\"/>", box.width, box.height);
  MARKUP(out, "<rect class=\"title\" width=\"$\" height=\"$\" rx=\"$\"/>", box.width, TITLE_HEIGHT,
         is_virtual ? TITLE_HEIGHT / 2 : 0);
  MARKUP(out, "<text class=\"name\" x=\"$\" y=\"$\">", is_virtual ? box.width / 2 : TEXT_PADDING,
         ROW_INSET + BASELINE);
  write_row(out, row->text);
  if (marks) {
    MARKUP(out, "<text class=\"note\" x=\"$\" y=\"$\">", box.width - TEXT_PADDING,
           ROW_INSET + BASELINE);
    write_row(out, marks & MARK_UNREACHABLE ? STR("unreachable") : STR("never exits"));
  }
  for (Coord y = TITLE_HEIGHT + ROW_INSET + BASELINE; ++row < end; y += ROW_HEIGHT) {
    MARKUP(out, "\n<text x=\"$\" y=\"$\">",
           TEXT_PADDING + columns_width(row->hangs ? HANGING_COLUMNS : 0), y);
    write_row(out, row->text);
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

static void draw_edge(Out *out, const Path *path, Link link) {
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

static void draw_picture(const Artist *artist) {
  const Picture *picture = &artist->picture;
  const Layout *layout = &picture->layout;
  const Graph *graph = &picture->graph;
  for (const LoopBox *loop = layout->loops; loop < layout->loops + layout->loop_count; loop++) {
    LoopId id = artist->chart.loops.innermost[picture->shown[loop->header]];
    if (id == NONE) continue; // it is unreachable
    out_cstr(artist->out, "<rect class=\"loop");
    if (artist->chart.loops.loops[id].irreducible) out_cstr(artist->out, " irreducible");
    MARKUP(artist->out, "\" x=\"$\" y=\"$\" width=\"$\" height=\"$\"/>\n", loop->box.x, loop->box.y,
           loop->box.width, loop->box.height);
  }
  for (Node node = 0; node < graph->node_count; node++) {
    for (uint32_t i = 0; i < graph_succs(graph, node).count; i++) {
      Path path = layout_path(layout, graph, node, i);
      draw_edge(artist->out, &path, picture->links[graph->succs.starts[node] + i]);
    }
  }
  for (Node node = 0; node < graph->node_count; node++)
    draw_block(artist, picture->shown[node], layout->boxes[node]);
}

// One function, in its own coordinates. Its place depends on the sizes of those before it.
typedef struct {
  const Function *fn;
  Arena arena;
  Str markup;
  Coord width, height;
} Panel;

typedef struct {
  Panel *panels;
  sl_drawing kind;
  bool with_code;
} Job;

static void draw_function(void *data, uint32_t index, Worker *worker) {
  const Job *job = data;
  Panel *panel = &job->panels[index];
  const Function *fn = panel->fn;
  Arena *arena = worker->scratch, *scratch = worker->spare;
  Out out = out_to_memory(&panel->arena);
  Artist artist = {.out = &out,
                   .arena = arena,
                   .shown = out_to_memory(arena),
                   .chart = chart_build(arena, scratch, fn)};
  uint32_t count = artist.chart.node_count;
  Size *sizes = NEW_ARRAY(arena, Size, count);
  artist.first_row = NEW_ZEROED(arena, uint32_t, count + 1);
  for (Node node = 0; node < count; node++) {
    sizes[node] = gather_rows(&artist, node, job->with_code);
    artist.first_row[node + 1] = artist.rows.count;
  }
  artist.picture = picture_build(arena, scratch, &artist.chart, job->kind, sizes);

  fn->module->language->show_signature(&artist.shown, fn, &artist.chart.cfg.naming);
  Str heading = out_text(&artist.shown);
  MARKUP(&out, "<text class=\"heading\" x=\"$\" y=\"$\">", MARGIN, -MARGIN / 2);
  write_row(&out, heading);
  out_char(&out, '\n');
  draw_picture(&artist);
  Coord heading_width = columns_width(text_take_columns(&heading, UINT16_MAX)) + 2 * MARGIN;
  panel->width = MAX(artist.picture.layout.width, heading_width);
  panel->height = HEADING_HEIGHT + artist.picture.layout.height;
  panel->markup = out_text(&out);
}

static void write_document(Out *out, const Panel *panels, uint32_t count) {
  Coord width = MARGIN, height = MARGIN, y = HEADING_HEIGHT;
  for (uint32_t i = 0; i < count; i++) {
    width = MAX(width, panels[i].width);
    height += panels[i].height;
  }
  MARKUP(
      out,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"$\" height=\"$\" viewBox=\"0 0 $ $\">\n",
      width, height, width, height);
  out_cstr(out, style);
  out_cstr(out, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
  for (uint32_t i = 0; i < count; y += panels[i++].height) {
    MARKUP(out, "<g class=\"function\" transform=\"translate(0 $)\">\n", y);
    out_str(out, panels[i].markup);
    out_cstr(out, "</g>\n");
  }
  out_cstr(out, "</svg>\n");
}

void svg_write(Out *out, FunctionSpan functions, sl_drawing drawing,
               const sl_draw_options *options) {
  uint32_t count = functions.count;
  sl_context *context = out->arena->context;
  Job job = {NEW_ARRAY(out->arena, Panel, count), drawing,
             drawing == SL_DRAW_CFG && !options->no_statements};
  size_t weight = 0;
  for (uint32_t i = 0; i < count; i++) {
    job.panels[i] = (Panel){.fn = functions.at[i], .arena = arena_make(context)};
    weight += functions.at[i]->insts.count;
  }
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    parallel_for(context, count, weight, draw_function, &job);
    write_document(out, job.panels, count);
  }
  for (uint32_t i = 0; i < count; i++) arena_free(&job.panels[i].arena);
  trap_propagate(&trap);
}
