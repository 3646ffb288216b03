// Rows of cells, written either as aligned text or as a JSON member that holds an array of objects.
// Text shows ENTRY and RETURN, and JSON leaves them out.
#ifndef REPORT_TABLE_TABLE_H
#define REPORT_TABLE_TABLE_H

#include "report/report.h"

enum { MOST_COLUMNS = 8 };

typedef struct {
  uint32_t width;
  Tint tint;
} Cell;

typedef struct {
  Report *report;
  bool json;
  Out *out; // where the open cell's content goes
  const char *const *columns;
  uint32_t column_count, column; // `column` is the next to be filled
  bool has_rows, has_items;
  // Text waits here until the widths are known.
  Texts texts;
  VEC(Cell) cells;
  uint32_t widths[MOST_COLUMNS];
} Table;

// `columns` ends with null, and gives the JSON keys or the titles. Each row must fill them all.
Table *table_begin(Report *report, const char *key, const char *const *columns);
void table_end(Table *table);
#define COLUMNS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Between these two, write to table->out.
void cell_begin(Table *table);
void cell_end(Table *table, Tint tint);

// A cell with a list of strings that are already spelt.
void list_begin(Table *table);
static inline void list_add(Table *table, Str item) {
  if (table->has_items) out_str(table->out, STR(", "));
  table->has_items = true;
  out_str(table->out, item);
}
void list_add_node(Table *table, Node node);
void list_end(Table *table);

// The row's own node, with its place if there is debug information.
void cell_name(Table *table, Node node);
void cell_name_at(Table *table, Node node, SourcePosition position);
// `node` may be NONE.
void cell_node(Table *table, Node node);
void cell_nodes(Table *table, NodeSpan nodes);
void cell_number(Table *table, uint32_t number);
void cell_flag(Table *table, bool flag);
// For text: a remark, or null.
void cell_note(Table *table, const char *note);

#endif
