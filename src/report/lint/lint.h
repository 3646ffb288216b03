// `sluice lint`: what the analyses know that the program's author would want to be told.
#ifndef REPORT_LINT_LINT_H
#define REPORT_LINT_LINT_H

#include "analysis/program_calls.h"
#include "ir/debug_info.h"
#include <sluice/lint.h>

typedef struct {
  sl_finding_kind kind;
  const Function *fn;
  InstId inst; // NONE for the function itself
  Location where;
  Str message;
  Str variable; // the name of the one that it is about, or empty
  // For an unset variable: blocks from the first to that of the use, and the same in words.
  NodeSpan path;
  const Naming *naming; // for those blocks
  Str note;             // or empty
  Location note_where;
} Finding;

typedef VEC(Finding) Findings;

const char *finding_kind_name(sl_finding_kind kind);

// All kinds but SL_UNUSED_FUNCTION, in no particular order. `ignored` is as in sl_lint_options.
Findings lint_function(Arena *arena, Arena *scratch, const Function *fn, unsigned ignored);
// Whether a function that the program cannot reach is a finding.
bool lint_wants_use_of(const Function *fn);

// Reports as sl_lint does, and returns the number of findings.
size_t lint_program(Arena *arena, ModuleSpan modules, const sl_lint_options *options);

#endif
