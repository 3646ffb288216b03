// A condition that holds when both of two tests do, or when either does.
#ifndef ANALYSIS_JUNCTION_H
#define ANALYSIS_JUNCTION_H

#include "ir/value.h"

typedef struct {
  ValueId tests[2];
  bool needs_both;
} Junction;

// Finds `and`, `or`, and the selects that stand for them where the second test may be poison.
static inline bool junction_find(const Function *fn, ValueId condition, Junction *junction) {
  const Inst *def = value_def(fn, condition);
  if (def && (def->op == OP_AND || def->op == OP_OR)) {
    *junction = (Junction){{inst_arg(def, 0), inst_arg(def, 1)}, def->op == OP_AND};
    return true;
  }
  if (!def || def->op != OP_SELECT) return false;
  bool needs_both = value_equals(fn, inst_arg(def, 2), 0);
  *junction = (Junction){{inst_arg(def, 0), inst_arg(def, needs_both ? 1 : 2)}, needs_both};
  return needs_both || value_equals(fn, inst_arg(def, 1), 1);
}

#endif
