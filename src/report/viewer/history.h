// What the page is told about one function. web/function-data.js describes the result.
//
// A step stores only what it changed. The page knows each instruction, variable and block by a key
// that outlasts its id, and its text by a line: a form, such as "_ = add i32 _, 1", and the keys
// that fill the gaps. So a new name changes no line, and nothing is guessed from the text.
#ifndef REPORT_VIEWER_HISTORY_H
#define REPORT_VIEWER_HISTORY_H

#include "analysis/variables.h"
#include "ir/trail.h"
#include "report/picture/picture.h"
#include "report/viewer/numbers.h"
#include "support/interner.h"

typedef uint32_t Key; // variables, blocks and constants share one kind; instructions have another

typedef struct {
  Key key;
  uint32_t line;
  InstId id;
} CodeRow;

typedef struct {
  Str spelling;
  bool is_anonymous; // its name is only a number
  // Of a block:
  VEC(CodeRow) rows;
  uint32_t columns, needed_columns; // by those, and by those before them too
  uint32_t width;                   // that it was given
  uint32_t state;                   // the last one that had it
} Named;

typedef struct {
  Key key;
  uint32_t line, columns;
  uint64_t digest; // of all that the line was made from
} InstRecord;

typedef struct {
  uint32_t file, line; // the line is 0 if it is not known
} Place;

typedef struct {
  uint32_t form;
  Place place;
  Key keys[];
} StoredLine;

typedef struct {
  Str name, directory;
  uint32_t number; // on the page, once that is being written
} PlaceFile;

typedef enum {
  DETAIL_LIVE,  // liveness alone
  DETAIL_SETS,  // the four analyses of sets
  DETAIL_KNOWN, // constants and ranges too
  DETAIL_VISITS // and how each was solved
} Detail;

typedef struct History History;
struct History {
  Arena arena;
  Str name;
  uint32_t position;           // among the page's functions
  uint32_t step_count, states; // the latter are the steps that changed it
  uint32_t first_size, size;   // in instructions

  // By id, in the module of this generation.
  const Module *module;
  uint32_t generation;
  IdVec value_keys, block_keys;
  VEC(InstRecord) insts;

  VEC(Named) named; // by key
  Key inst_keys;    // how many there are
  IdVec order;      // the keys of the blocks of the last state
  uint32_t signature;
  Interner forms, lines, parts;
  Interner symbols; // the names of those that its instructions use
  VEC(PlaceFile) files;
  uint32_t last_scope, last_file; // spares looking a file up again
  VEC(History *) inlined;         // each function of which it has taken in a copy

  // The parts of the last state, and digests of what they were made from.
  uint32_t facts, drawings[SL_DRAW_POSTDOM + 1];
  uint64_t shape, sizes;

  Out steps;            // the items of a JSON array
  Out renames, remarks; // likewise, for the step that is under way
  int64_t last_renamed, last_number;
};

// The function as it is now, while that or a remark on it is being recorded.
typedef struct {
  History *history;
  const Function *fn;
  Arena *arena, *scratch; // the first lasts as long as the moment
  Naming naming;          // which notes what it is asked for in `mentions`
  TextMentions mentions;
  const uint32_t *value_numbers, *block_numbers; // if not null, these replace anonymous names
  Variables variables;
  Chart chart; // if `has_chart`
  bool has_chart;
  Out shown; // the text of a line
  Out form, stored;
  Out part;
} Moment;

// How a step came about.
typedef struct {
  const char *pass; // empty for the input
  bool changed;
  bool is_output;         // then its names are those that the writer gives
  Detail detail;          // of its analyses
  const uint64_t *counts; // for each block, how often it ran; or null
} StepNote;

// history.c

// The history has no memory of its own until it is opened. Then its arena must be freed.
History *history_new(Arena *arena, const Function *fn);
void history_open(History *history);
// The function must have a trail. These two leave things in `arena`.
void history_add_step(History *history, Function *fn, StepNote note, Arena *arena, Arena *scratch);
void history_add_remark(History *history, const Function *fn, InstId about, Str text,
                        const TextMentions *mentions, Arena *arena);
void history_add_removal(History *history);
// Its files must have their numbers.
void history_write(Out *out, const History *history);

void moment_begin(Moment *moment, History *history, const Function *fn, Arena *arena,
                  Arena *scratch);
const Chart *moment_chart(Moment *moment);
// The number of what has gathered in `text`, which is then emptied.
uint32_t history_keep(History *history, Interner *table, Out *text);
static inline uint32_t moment_keep_part(Moment *moment) {
  return history_keep(moment->history, &moment->history->parts, &moment->part);
}

// lines.c

Key history_inst_key(History *history, InstId id);
// Also tells the page if its name has changed.
Key moment_key(Moment *moment, MentionKind kind, uint32_t id);
// Makes a line of what has been written to `shown`. `inst` is what that shows, or null.
uint32_t moment_keep_line(Moment *moment, const Inst *inst, Place place);
void moment_number_as_writer(Moment *moment);

static inline const StoredLine *history_line(const History *history, uint32_t line) {
  return (const StoredLine *)history->lines.strings.at[line].at;
}
static inline uint32_t history_line_key_count(const History *history, uint32_t line) {
  return (uint32_t)((history->lines.strings.at[line].length - sizeof(StoredLine)) / sizeof(Key));
}

// code.c

// Writes the members of a JSON object. Notes the columns that each block needs.
void moment_write_code(Moment *moment, Out *out);
void moment_write_copies(Moment *moment, Out *out, Key first_new);

// match.c

// Gives the keys of the last state to what resembles it in a function that has been read anew.
void history_match(History *history, const Function *fn, Arena *arena, Arena *scratch);

// These write the members of a JSON object, mostly the numbers of parts.

// graphs.c
void moment_write_graphs(Moment *moment, Out *out);
// analyses.c
void moment_write_analyses(Moment *moment, Out *out, Detail detail);

// findings.c
void moment_write_findings(Moment *moment, Out *out);

// sources.c

Place moment_place(Moment *moment, InstId id);

#endif
