// What known_values.c and known_trace.c share: one of the two analyses, asked in the same way.
#ifndef REPORT_VALUES_INQUIRY_H
#define REPORT_VALUES_INQUIRY_H

#include "analysis/constants.h"
#include "analysis/ranges.h"
#include "report/values/bindings.h"
#include "report/values/known_values.h"

typedef struct {
  Arena *arena; // of the result
  const KnownOptions *options;
  KnownValues *result;
  SsaCopy *copy;
  Bindings bindings;
  BitWord *is_passing; // the variables that are listed in their own block alone
  // One of these is set, once its solver has started.
  const KnownConstants *constants;
  Ranges *ranges;
  size_t merged; // to hold against the options' most_merged
  IdVec text_of; // for each value of the copy
} Inquiry;

// Adds to the result what is known in `block` of a variable that holds `value`, if anything is.
void inquiry_add(Inquiry *inquiry, ValueId variable, ValueId value, BlockId block);
// The run of what was added from `first` on; or `like`, dropping the new one, if they are equal.
KnownRun inquiry_end_run(Inquiry *inquiry, uint32_t first, KnownRun like);

// These solve as constants_find and ranges_find do, and record the visits.
KnownConstants constants_find_traced(Inquiry *inquiry);
Ranges ranges_find_traced(Inquiry *inquiry);

#endif
