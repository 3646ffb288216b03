// What the page is told about one function. web/program.js describes the result.
//
// Names, lines and parts are each stored once and known by number, so whatever a pass leaves as it
// was costs nothing again.
#ifndef REPORT_VIEWER_HISTORY_H
#define REPORT_VIEWER_HISTORY_H

#include "analysis/variables.h"
#include "report/picture/picture.h"
#include "report/viewer/numbers.h"
#include "support/interner.h"

// How a variable or block was last called.
typedef struct {
  NameId name;
  uint32_t suffix;
  uint32_t spelling; // among the history's names
  uint32_t state;    // the last one that had it, counting from 1
} Alias;

typedef VEC(Alias) AliasVec;

typedef struct {
  Str code;          // its instructions and their lines
  uint32_t columns;  // that they needed
  uint32_t width;    // that it was given
  uint32_t position; // by which it is called if it has no label
} BlockHistory;

typedef struct {
  Arena arena;
  Str name;
  SymbolId symbol;
  uint32_t block_count; // in the input
  uint32_t states;      // how many steps have changed it, the input being the first
  Interner names, lines, parts;
  AliasVec value_aliases, block_aliases;
  VEC(BlockHistory) blocks;
  uint32_t next_position;
  Out steps, remarks, runs; // items of JSON arrays; remarks wait for the end of their pass
} History;

// The function as it is now, while that is being recorded.
typedef struct {
  History *history;
  const Function *fn;
  Arena *arena, *scratch; // the first lasts until the state is recorded
  Chart chart;
  Variables variables;
  Naming naming;
  Out text;  // for one name or line
  Out shown; // an instruction's text
  Out part;
} Moment;

void history_init(History *history, const Function *fn);
void history_add_remark(History *history, InstId about, Str text);
// `pass` is empty for the input. Leaves things in `arena`.
void history_add_step(History *history, const Function *fn, const char *pass, bool changed,
                      Arena *arena, Arena *scratch);
void history_add_removal(History *history);
// `counts` has one for each block id.
void history_add_run(History *history, const uint64_t *counts, uint32_t block_count);
void history_write(Out *out, const History *history);

// The number of what has gathered in `text`, which is then emptied.
uint32_t history_keep(History *history, Interner *table, Out *text);

static inline uint32_t moment_keep_name(Moment *moment) {
  return history_keep(moment->history, &moment->history->names, &moment->text);
}
static inline uint32_t moment_keep_part(Moment *moment) {
  return history_keep(moment->history, &moment->history->parts, &moment->part);
}
static inline uint32_t moment_name_of(const Moment *moment, ValueId variable) {
  return moment->history->value_aliases.at[variable].spelling;
}

// Sets `naming`, and the spelling of each variable.
void moment_choose_names(Moment *moment);

// Each of these fills `part`.

// Notes the columns that each block needs in `columns`, by node. Returns how many instructions
// there are.
uint32_t moment_put_code(Moment *moment, uint32_t *columns);
void moment_put_facts(Moment *moment);
void moment_put_drawing(Moment *moment, sl_drawing kind, const uint32_t *columns);

// Writes the members of a JSON object: for each analysis, the number of its part.
void moment_write_flows(Moment *moment, Out *out, uint32_t inst_count);

#endif
