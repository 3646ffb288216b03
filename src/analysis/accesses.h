// The instructions of each block that touch memory or may not hand control on, so that a walk can
// skip the others and need not take an address apart twice.
#ifndef ANALYSIS_ACCESSES_H
#define ANALYSIS_ACCESSES_H

#include "analysis/alias.h"
#include "graph/loops.h"

// After an instruction with one of these, the next one may never run, or run too late.
enum { EFFECTS_BARRIER = EFFECT_MAY_STOP | EFFECT_MAY_UNWIND | EFFECT_ORDERED | EFFECT_CONVERGENT };

typedef struct {
  InstId inst;
  Effects effects;
  uint8_t op;  // OP_LOAD or OP_STORE if it is a plain one; else 0
  Place place; // of a plain load or store
} MemoryAccess;

typedef struct {
  uint32_t first, end;
} AccessRange;

typedef struct {
  Aliases aliases;
  VEC(MemoryAccess) all;
  AccessRange *of_block;
} Accesses;

// A quick test that needs no graph: every cycle has an edge to a block with no higher id.
bool may_have_loops(const Function *fn);

// Lists them block by block, in the order of the forest's members, or without one that of the text.
Accesses accesses_build(Arena *arena, Function *fn, const LoopForest *forest);

// Lists those of these blocks. aliases_follow_escapes pays in loops, so a forest implies it above.
Accesses accesses_in_order(Arena *arena, Function *fn, NodeSpan blocks, bool follows_escapes);

// Only if they were listed by this forest.
static inline AccessRange accesses_of_loop(const Accesses *accesses, const LoopForest *forest,
                                           LoopId loop) {
  NodeSpan members = loop_members(forest, loop);
  return (AccessRange){accesses->of_block[members.at[0]].first,
                       accesses->of_block[members.at[members.count - 1]].end};
}

// As effects_on_place, for those of `wanted`.
static inline bool access_affects(const Accesses *accesses, const MemoryAccess *access,
                                  Effects wanted, const Place *place) {
  if (!(access->effects & wanted)) return false;
  if (access->op) return places_may_overlap(&accesses->aliases, &access->place, place);
  const Inst *inst = inst_at(accesses->aliases.fn, access->inst);
  return effects_on_place(&accesses->aliases, inst, place) & wanted;
}

// Whether a caller may go on from there by way of longjmp, and find memory as it then is.
static inline bool call_may_jump_out(const Inst *inst) {
  enum {
    NEEDED = EFFECT_MAY_STOP | EFFECT_WRITES,
    CONFINED = CALL_ARGUMENT_MEMORY_ONLY | CALL_HIDDEN_MEMORY_ONLY | CALL_WRITES_ARGUMENTS_ONLY
  };
  return inst_is_call(inst) && (inst->effects & NEEDED) == NEEDED && !(inst->detail & CONFINED);
}

// A call that gives a result, and does the same again for as long as memory stays the same.
bool call_only_reads(const Inst *inst);
// Whether `access` may change what such a call reads.
bool access_disturbs_call(const Accesses *accesses, const MemoryAccess *access, const Inst *call);

// Whether the block defines the base or the index.
static inline bool address_is_made_in(const Function *fn, const Address *address, BlockId block) {
  return value_block(fn, address->base) == block ||
         (address->index != NONE && value_block(fn, address->index) == block);
}

// Walks draw on a budget that grows with each of them, which keeps their total linear and still
// lets a few go far.
typedef struct {
  uint32_t saved, left;
} WalkBudget;

static inline WalkBudget walk_budget(void) { return (WalkBudget){.saved = 1 << 15}; }
static inline void walk_begin(WalkBudget *budget) {
  enum { EARNED = 24, LONGEST = 1000 };
  uint32_t total = budget->saved + budget->left + EARNED;
  budget->left = MIN(total, LONGEST);
  budget->saved = total - budget->left;
}
static inline bool walk_spend(WalkBudget *budget, uint32_t steps) {
  if (steps > budget->left) return false;
  budget->left -= steps;
  return true;
}

#endif
