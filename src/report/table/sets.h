// The layout of every report that has a set at each end of each block. Sets are long, so text has
// a line for each, and no table.
#ifndef REPORT_TABLE_SETS_H
#define REPORT_TABLE_SETS_H

#include "report/report.h"

typedef struct {
  Str separator, sigil; // text: between members, and before each
  bool is_map;          // JSON: an object, and not an array
} SetStyle;

// One set, while it is being written.
typedef struct {
  Report *report;
  SetStyle style;
  size_t limit, margin, column;
  bool is_empty;
} SetLine;

// `margin` is the column at which text starts, and to which it wraps.
SetLine set_begin(Report *report, SetStyle style, size_t margin);
void set_wrap(SetLine *line, Str member);
// `member` is already spelt.
static inline void set_add(SetLine *line, Str member) {
  Out *out = line->report->out;
  if (line->limit)
    set_wrap(line, member);
  else if (!line->is_empty)
    out_str(out, line->style.separator);
  line->is_empty = false;
  out_str(out, line->style.sigil);
  out_str(out, member);
}
// In text, it ends the line.
void set_end(SetLine *line);

typedef struct {
  SetStyle style;
  const void *user;
  // Adds the members that hold after an instruction, or at the block's start for NONE.
  void (*list)(const void *user, SetLine *line, BlockId block, InstId after);
  // Optional: the same after ENTRY or before RETURN, which text then shows.
  void (*list_virtual)(const void *user, SetLine *line, bool is_entry);
  const BitWord *reached; // the blocks that have sets
  bool tells_executable;  // whether that says more than that a path leads there
} BlockSets;

void block_sets_write(Report *report, const BlockSets *sets);

#endif
