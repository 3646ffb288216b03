#include "report/picture/svg.h"

#include "report/picture/svg_parts.h"
#include "support/parallel.h"

enum {
  MOST_COLUMNS = 90, // a longer instruction is wrapped
  NOTE_COLUMNS = 12,
  HEADING_HEIGHT = 40,
  MARGIN = 16
};

typedef struct {
  Out *out;
  Arena *arena;
  Out shown; // the text of one thing
  Places places;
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
  if (block != NONE) place_write_aside(&artist->shown, &artist->places, block_position(fn, block));
  Str name = keep_shown(artist);
  vec_push(artist->arena, &artist->rows, (Row){name, false});
  uint32_t first = artist->rows.count;
  uint32_t columns = text_take_columns(&name, UINT16_MAX) + (block == NONE ? 2 : 0);
  if (artist->chart.marks[node]) columns += NOTE_COLUMNS;
  if (with_code && block != NONE) {
    FOR_INSTS(id, fn, block) {
      if (!inst_is_shown(fn, id)) continue;
      statement_write(&artist->shown, fn, &artist->chart.cfg.naming, id);
      uint32_t widest = add_wrapped_rows(artist, keep_shown(artist));
      columns = MAX(columns, widest);
    }
  }
  uint32_t rows = artist->rows.count - first;
  return (Size){columns_width(columns) + 2 * TEXT_PADDING,
                TITLE_HEIGHT + (rows ? rows * ROW_HEIGHT + 2 * ROW_INSET : 0)};
}

static void draw_block(const Artist *artist, Node node, Box box) {
  uint32_t first = artist->first_row[node];
  uint8_t marks = artist->chart.marks[node];
  const char *note = marks & MARK_UNREACHABLE ? "unreachable" : marks ? "never exits" : NULL;
  svg_card(artist->out, box,
           &(Card){artist->rows.at + first, artist->first_row[node + 1] - first, note,
                   artist->chart.cfg.block[node] == NONE, marks & MARK_UNREACHABLE});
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
      svg_edge(artist->out, &path, picture->links[graph->succs.starts[node] + i]);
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
  const sl_draw_options *options;
} Job;

static void draw_function(void *data, uint32_t index, Worker *worker) {
  const Job *job = data;
  Panel *panel = &job->panels[index];
  Arena *arena = worker->scratch, *scratch = worker->spare;
  const Function *fn = function_to_draw(arena, panel->fn, job->options);
  Out out = out_to_memory(&panel->arena);
  Artist artist = {.out = &out,
                   .arena = arena,
                   .shown = out_to_memory(arena),
                   .places = {arena, .module = fn->module},
                   .chart = chart_build(arena, scratch, fn)};
  uint32_t count = artist.chart.node_count;
  Size *sizes = NEW_ARRAY(arena, Size, count);
  artist.first_row = NEW_ZEROED(arena, uint32_t, count + 1);
  for (Node node = 0; node < count; node++) {
    sizes[node] = gather_rows(&artist, node, job->with_code);
    artist.first_row[node + 1] = artist.rows.count;
  }
  artist.picture = picture_build(arena, scratch, &artist.chart, job->kind, sizes);

  heading_write(&artist.shown, arena, fn, &artist.chart.cfg.naming);
  Str heading = out_text(&artist.shown);
  MARKUP(&out, "<text class=\"heading\" x=\"$\" y=\"$\">", MARGIN, -MARGIN / 2);
  svg_end_text(&out, heading);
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
  svg_open(out, width, height);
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
             drawing == SL_DRAW_CFG && !options->no_statements, options};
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
