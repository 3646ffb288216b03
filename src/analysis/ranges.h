// The ranges and known bits of the integers of a function in SSA form, refined by the branches
// above the place where they are asked for. A value lies in its range, or else is poison or unset.
//
// There are two ways to get them. ranges_find solves the whole function, loops included, and can
// then be asked about any place in any order. A pass that rewrites code on a walk down the
// dominator tree can instead find them as it goes, in one sweep, and learns less about loops.
#ifndef ANALYSIS_RANGES_H
#define ANALYSIS_RANGES_H

#include "analysis/cache.h"
#include "analysis/conditions.h"
#include "analysis/range.h"

typedef struct {
  Function *fn;
  Arena *arena;
  Conditions conditions; // these also keep the place at hand
  IdVec slots;           // for each value: its index in `found`, or NONE if nothing is known
  VEC(Range) found;      // each as it is where its value is defined
  BitWord *executable;   // blocks; only from ranges_find
} Ranges;

// Whether the value is an integer of up to 64 bits. Only those may be asked about.
static inline bool has_range(const Function *fn, ValueId value) {
  const Type *type = value_type(fn, value);
  return type->kind == KIND_INTEGER && type->bits <= 64 && !(fn->flags & FUNCTION_DYNAMIC);
}

// Takes at most a fixed number of sweeps. The result borrows the dominator tree of `analyses`, and
// holds until an instruction moves or an edge changes.
Ranges ranges_find(Arena *arena, Function *fn, Analyses *analyses);

// The same, with a call after each step of the solver. The watcher may ask about any block.
typedef enum { RANGES_VISITED, RANGES_WIDENED, RANGES_NARROWED } RangeStep;
typedef void RangesWatcher(void *user, Ranges *so_far, BlockId block, RangeStep step);
Ranges ranges_find_watched(Arena *arena, Function *fn, Analyses *analyses, RangesWatcher *watch,
                           void *user);

// False only if no run can get there, or take the edge to this successor.
static inline bool ranges_reach(const Ranges *ranges, BlockId block) {
  return bitset_has(ranges->executable, block);
}
bool ranges_take_edge(Ranges *ranges, BlockId block, uint32_t index);

// These two move the place at hand. The block must be in the dominator tree.
Range range_at(Ranges *ranges, ValueId value, BlockId block);
Range range_on_edge(Ranges *ranges, ValueId value, BlockId block, uint32_t index);

// For a walk in preorder, which enters each block and defines each of its results in turn.
Ranges ranges_begin_walk(Arena *arena, Function *fn, const DomTree *tree);
void ranges_enter(Ranges *ranges, BlockId block);
void ranges_define(Ranges *ranges, const Inst *inst);
// `kept` is to stand for `other` too, and may lose promises by that.
void ranges_merge(Ranges *ranges, ValueId kept, ValueId other);

// The following ask about the place at hand: see ranges_enter and conditions_assume_edge.

Range range_here(const Ranges *ranges, ValueId value);
// The constant that a value of any type must be, or NONE.
ValueId ranges_constant(const Ranges *ranges, ValueId value);
// The ways in which two integers or pointers may compare, in the order that `predicate` uses.
Predicate ranges_outcomes(const Ranges *ranges, Predicate predicate, ValueId a, ValueId b);
// The constant result that their comparison must have, or NONE.
ValueId ranges_decide(const Ranges *ranges, Predicate predicate, ValueId a, ValueId b);
// The FLAG_ promises that the instruction is sure to keep, whether it makes them or not.
unsigned ranges_promises(const Ranges *ranges, const Inst *inst);

// Whether ranges_define found out anything about it.
static inline bool range_is_recorded(const Ranges *ranges, ValueId value) {
  return value < ranges->slots.count && ranges->slots.at[value] != NONE;
}

// For ranges_solve.c: what is recorded of a value, and what its instruction gives here.
Range range_recorded(const Ranges *ranges, ValueId id);
void ranges_record(Ranges *ranges, ValueId value, Range range);
Range ranges_evaluate(const Ranges *ranges, const Inst *inst);

#endif
