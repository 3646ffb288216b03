// What the checks of one function share.
#ifndef REPORT_LINT_LINTER_H
#define REPORT_LINT_LINTER_H

#include "analysis/ranges.h"
#include "report/lint/lint.h"
#include "report/values/ssa_copy.h"

// A read of a variable that may have no value.
typedef struct {
  InstId inst; // of the original
  ValueId variable;
  InstId reader; // in the copy, where its operand `position` is what the variable holds
  uint32_t position;
  bool must_be_certain; // only a part of the variable is read, so one path is no evidence
} Use;

typedef struct {
  Arena *arena, *scratch; // the first is for findings
  const Function *fn;
  unsigned ignored;
  Variables variables;
  bool has_debug_info;
  const SourceVariable *source; // or null
  ValueId result;               // see result_slot.h
  const BitWord *declared;      // the slots that are the author's variables
  const Naming *naming;         // made for the first finding
  const uint32_t *use_counts;   // made when first needed
  Findings findings;

  // These are set while there is an SSA copy.
  SsaCopy *copy;
  Ranges *ranges;
  VEC(Use) uses;
  // Of the copy, or else of the original: the blocks that can run, and the edges that can be taken.
  BitWord *runs;
  const BlockId *came_from;   // on a shortest way to each that can
  const uint32_t *first_edge; // of each block
  BitWord *is_open;
} Linter;

static inline bool linter_wants(const Linter *linter, sl_finding_kind kind) {
  return !(linter->ignored >> kind & 1);
}
static inline bool linter_takes_edge(const Linter *linter, BlockId block, uint32_t index) {
  return bitset_has(linter->is_open, linter->first_edge[block] + index);
}
// Whether reading a variable that has no value stops the program. Then no such read may be missed.
static inline bool unset_is_fault(const Function *fn) {
  return fn->module->language->missing_value == VALUE_UNSET;
}

// The result is valid until the next one.
Finding *linter_add(Linter *linter, sl_finding_kind kind, InstId inst, const char *format, ...)
    PRINTF_LIKE(4, 5);
// As the source calls it, or else as the IR does.
Str linter_variable_name(Linter *linter, ValueId variable);
uint32_t linter_use_count(Linter *linter, ValueId value);
const Naming *linter_naming(Linter *linter);

// uses.c: before the copy is finished.
void mark_uses(Linter *linter);
// unset.c
void check_unset_variables(Linter *linter);
// path_note.c: words the finding's path. `declared` is the variable's place on it.
void note_path(Linter *linter, Finding *finding, ValueId variable, uint32_t declared);
// assignments.c
void check_assignments(Linter *linter);
// control.c
void check_branches(Linter *linter);
void check_endless_loops(Linter *linter);

// outcome.c
typedef struct {
  const char *state; // such as "true" or "null"
  Str variable;      // the one that is in that state, or empty
  bool is_of_value;  // the state is that of a value, and not of a test that the source spells out
} Outcome;
Outcome outcome_of(const Linter *linter, ValueId tested, bool holds);

// authorship.c: what the program's author did not write, or wrote for more than this one case.

// It is an instance of a template, or comes with the language.
bool is_generic(const Function *fn);
// A macro, an inlined function or a template made it, as far as debug information tells.
bool is_generated(const Linter *linter, InstId id);
const BitWord *find_declared_slots(const Linter *linter);
static inline bool is_declared(const Linter *linter, ValueId slot) {
  return bitset_has(linter->declared, slot);
}
// A comparison as `if (x)` makes it.
bool is_test_of_zero(const Function *fn, const Inst *comparison);
// A debug record or a lifetime marker.
bool is_marker(const Function *fn, const Inst *inst);

#endif
