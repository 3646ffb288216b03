// How dataflow facts read: `x`, `x@loop` and `add x y`.
#ifndef REPORT_FACTS_H
#define REPORT_FACTS_H

#include "analysis/flow.h"
#include "ir/naming.h"
#include "report/texts.h"

// A shadow variable reads `shadow x`.
void variable_write(Out *out, const Function *fn, const Naming *naming, ValueId variable);
void fact_write(Out *out, const Function *fn, const Naming *naming, FlowKind kind, Fact fact);

// An analysis whose items are numbered in the order of their texts, so that each set is sorted.
typedef struct {
  Flow flow;
  Texts texts; // for each item
} SpeltFlow;

SpeltFlow spelt_flow_build(Arena *arena, Arena *scratch, FlowKind kind, const Variables *variables,
                           const Graph *cfg, const Naming *naming, Spelling *spell,
                           FlowOptions options);

#endif
