// The optimiser's analyses want SSA form, and people want answers about the program as they wrote
// it. So reports work on a private copy in which the original's blocks, instructions and values
// keep their ids. Stack slots become variables there, and a failed guard assigns what it restores.
//
// A probe is an instruction that only reads a variable. Once the copy is in SSA form, its operand
// is what the variable holds at that place.
#ifndef REPORT_VALUES_SSA_COPY_H
#define REPORT_VALUES_SSA_COPY_H

#include "analysis/cache.h"
#include "analysis/variables.h"
#include "ir/cfg.h"
#include "support/bitset.h"

typedef struct {
  const Function *original;
  Function *fn;
  Analyses *analyses; // of `fn`
  Arena *scratch;
  IdVec rebuilt;       // the variables that are not in SSA form yet; unused if that is all of them
  BitWord *is_tracked; // the same, among the original's values
  ArcVec restored;     // from a new block to each variable that it puts back after a guard
  bool is_abridged;    // some variables were too costly to follow, and may hold anything
} SsaCopy;

// Calls `use` with a copy that is not in SSA form yet, and frees that afterwards. The first block
// has no predecessor. Returns false, without a call, for a function whose
// speculations do not nest alike on every path, or restore too much.
typedef void SsaCopyUser(void *user, SsaCopy *copy);
bool with_ssa_copy(Arena *scratch, const Variables *variables, SsaCopyUser *use, void *user);

// Where a variable has no value of the program's: the detail of an OP_OPAQUE that stands for it.
// Each slot starts as UNASSIGNED.
enum { UNASSIGNED = 1, UNDEFINED /* by Bril's `undef` */ };

ValueId ssa_copy_new_variable(SsaCopy *copy, TypeId type);
// `detail` is one of the above, or 0 for a value of which nothing is known.
void ssa_copy_assign(SsaCopy *copy, InstId before, ValueId variable, uint32_t detail);
InstId ssa_copy_probe(SsaCopy *copy, InstId before, ValueId variable);
// Puts it in SSA form, in which the types of each instruction's operands fit.
void ssa_copy_finish(SsaCopy *copy);

// Whether a block of the original has its code in the copy, as it does if it can be reached.
static inline bool ssa_copy_keeps(const SsaCopy *copy, BlockId block) {
  return order_reaches(analyses_order(copy->analyses), block);
}
static inline ValueId probe_value(const SsaCopy *copy, InstId probe) {
  return inst_arg(inst_at(copy->fn, probe), 0);
}
// UNASSIGNED, UNDEFINED or 0.
static inline uint32_t absence_of(const Function *fn, ValueId value) {
  const Inst *def = value_def(fn, value);
  if (value_at(fn, value)->kind == VALUE_UNSET) return UNDEFINED; // an operand that a phi lacks
  return def && def->op == OP_OPAQUE && !def->arg_count ? def->detail : 0;
}

// For ssa_copy.c.
bool model_speculation(SsaCopy *copy);

#endif
