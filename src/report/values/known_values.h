// What the optimiser's constant propagation, or its range analysis, knows of each variable of a
// function at each place. The function need not be in SSA form, and is left as it is.
#ifndef REPORT_VALUES_KNOWN_VALUES_H
#define REPORT_VALUES_KNOWN_VALUES_H

#include "analysis/variables.h"
#include "graph/graph.h"
#include "ir/debug_info.h"
#include "report/texts.h"
#include "support/bitset.h"

typedef enum { KNOWN_CONSTANTS, KNOWN_RANGES } KnownKind;

// It holds wherever the variable has a value at all.
typedef struct {
  ValueId variable;
  uint32_t text;     // of a constant, in KnownValues.constants; NONE for a range
  int64_t low, high; // signed and inclusive; for a VALUE_CONSTANT, both are its bits
} Known;

// A run of KnownValues.all, in the order of the variables' ids.
typedef struct {
  uint32_t first, count;
} KnownRun;

// One step of the solver.
typedef struct {
  BlockId block;
  const char *step; // such as "widening"; null for an ordinary visit
  KnownRun in, out, earlier_out;
  bool changed;
  NodeSpan queued; // the blocks that it gave the solver cause to visit
} KnownVisit;

typedef struct {
  VEC(Known) all;
  Texts constants;     // as the language writes them
  BitWord *executable; // blocks; the others have empty runs
  KnownRun *in, *out;  // for each block; its phis count as done at its start
  KnownRun *after;     // for each instruction, if that was asked for
  VEC(KnownVisit) visits;
  bool is_abridged;  // the function was too costly to follow in full: less is listed than is known
  bool is_too_large; // it gave up, and the rest means nothing
} KnownValues;

typedef struct {
  KnownKind kind;
  const Variables *variables;
  // If not null, only these are listed. Else all are, but a numbered value that no other block
  // uses is listed in its own block alone.
  const SourceVariable *source_variables;
  bool each_instruction, trace;
  size_t most_entries; // of `all`
  bool lists_all;      // even in a huge function, a block's temporaries are listed beyond it
  size_t most_merged;  // entries in all runs, with those that repeat the run before; 0 for any
} KnownOptions;

KnownValues known_values_find(Arena *arena, Arena *scratch, const KnownOptions *options);

typedef struct {
  const Known *at;
  uint32_t count;
} KnownSpan;

static inline KnownSpan known_span(const KnownValues *values, KnownRun run) {
  return (KnownSpan){run.count ? values->all.at + run.first : NULL, run.count};
}
static inline bool known_equal(const Known *a, const Known *b) {
  return a->variable == b->variable && a->text == b->text && a->low == b->low && a->high == b->high;
}
// Such as `47` or `[0, 99]`.
void known_write(Out *out, const KnownValues *values, const Known *known);

#endif
