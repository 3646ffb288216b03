#include "report/table/table.h"

// A wider cell pushes the rest of its own row aside. A long table is written a page at a time.
enum { WIDEST_COLUMN = 40, GAP = 2, PAGE_CELLS = 1 << 16, PAGE_BYTES = 1 << 20 };

Table *table_begin(Report *report, const char *key, const char *const *columns) {
  Table *table = NEW(report->arena, Table);
  table->report = report;
  table->json = report->options->json;
  table->columns = columns;
  while (columns[table->column_count]) table->column_count++;
  assert(table->column_count <= MOST_COLUMNS);
  if (table->json) {
    table->out = report->out;
    out_cstr(table->out, ", \"");
    out_cstr(table->out, key);
    out_cstr(table->out, "\": [");
    return table;
  }
  table->texts = texts_make(report->arena, 8 * table->column_count);
  table->out = &table->texts.out;
  for (uint32_t i = 0; i < table->column_count; i++) {
    out_cstr(table->out, columns[i]);
    cell_end(table, TINT_QUIET);
  }
  return table;
}

static void write_row(const Table *table, uint32_t first) {
  Out *out = table->report->out;
  size_t wanted = GAP, reached = 0;
  for (uint32_t i = 0; i < table->column_count; wanted += table->widths[i++] + GAP) {
    Cell cell = table->cells.at[first + i];
    if (!cell.width) continue;
    size_t start = MAX(wanted, reached + GAP);
    out_repeat(out, ' ', start - reached);
    report_tinted(table->report, cell.tint, texts_at(&table->texts, first + i));
    reached = start + cell.width;
  }
  out_char(out, '\n');
}

static void write_page(Table *table) {
  for (uint32_t first = 0; first < table->cells.count; first += table->column_count)
    write_row(table, first);
  table->cells.count = 0;
  texts_clear(&table->texts);
}

void table_end(Table *table) {
  if (table->json)
    out_cstr(table->out, table->has_rows ? "\n  ]" : "]");
  else
    write_page(table);
}

void cell_begin(Table *table) {
  if (!table->json) return;
  out_str(table->out, table->column     ? STR(", \"")
                      : table->has_rows ? STR(",\n    {\"")
                                        : STR("\n    {\""));
  out_cstr(table->out, table->columns[table->column]);
  out_str(table->out, STR("\": "));
}

static void keep_cell(Table *table, Tint tint) {
  texts_end(&table->texts);
  uint32_t width = (uint32_t)text_width(texts_at(&table->texts, table->cells.count));
  vec_push(table->report->arena, &table->cells, (Cell){width, tint});
  if (width <= WIDEST_COLUMN)
    table->widths[table->column] = MAX(table->widths[table->column], width);
}

void cell_end(Table *table, Tint tint) {
  if (!table->json) keep_cell(table, tint);
  if (++table->column < table->column_count) return;
  table->column = 0;
  table->has_rows = true;
  if (table->json)
    out_char(table->out, '}');
  else if (table->cells.count > PAGE_CELLS || out_text(table->out).length > PAGE_BYTES)
    write_page(table);
}

void list_begin(Table *table) {
  cell_begin(table);
  table->has_items = false;
  if (table->json) out_char(table->out, '[');
}

static bool is_shown(const Table *table, Node node) {
  return table->json ? shown_cfg_is_block(&table->report->cfg, node) : node != NONE;
}

void list_add_node(Table *table, Node node) {
  if (is_shown(table, node)) list_add(table, texts_at(&table->report->cfg.names, node));
}

void list_end(Table *table) {
  if (table->json || !table->has_items) out_char(table->out, table->json ? ']' : '-');
  cell_end(table, table->has_items ? TINT_NONE : TINT_QUIET);
}

static void cell_text(Table *table, Str text, Tint tint) {
  cell_begin(table);
  out_str(table->out, text);
  cell_end(table, tint);
}

void cell_name_at(Table *table, Node node, SourcePosition position) {
  Report *report = table->report;
  cell_begin(table);
  out_str(table->out, texts_at(&report->cfg.names, node));
  if (report->has_positions)
    (table->json ? place_write_json : place_write_aside)(table->out, &report->places, position);
  cell_end(table, node_tint(report, node));
}

void cell_name(Table *table, Node node) {
  const Report *report = table->report;
  if (table->json && report->has_positions)
    cell_name_at(table, node, block_position(report->cfg.fn, report->cfg.block[node]));
  else
    cell_text(table, texts_at(report->labels, node), node_tint(report, node));
}

void cell_node(Table *table, Node node) {
  if (is_shown(table, node))
    cell_text(table, texts_at(&table->report->cfg.names, node), TINT_NONE);
  else
    cell_text(table, table->json ? STR("null") : STR("-"), TINT_QUIET);
}

void cell_nodes(Table *table, NodeSpan nodes) {
  list_begin(table);
  FOR_EACH(const Node, node, nodes) list_add_node(table, *node);
  list_end(table);
}

void cell_number(Table *table, uint32_t number) {
  cell_begin(table);
  out_u64(table->out, number);
  cell_end(table, TINT_NONE);
}

void cell_flag(Table *table, bool flag) {
  cell_text(table, flag ? STR("true") : STR("false"), TINT_NONE);
}

void cell_note(Table *table, const char *note) {
  if (!table->json) cell_text(table, str_of(note ? note : ""), TINT_NOTE);
}
