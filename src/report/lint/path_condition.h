// What must hold at a place for control to go on from there along one path. It is carried backwards
// over edges and blocks of an SSA copy, until it contradicts itself or arrives at the start.
#ifndef REPORT_LINT_PATH_CONDITION_H
#define REPORT_LINT_PATH_CONDITION_H

#include "analysis/ranges.h"

typedef uint32_t TermId; // an expression; those that are written alike have one id

// `left` compares with `right` in one of these ways.
typedef struct {
  TermId left, right;
  Predicate outcomes;
  BlockId origin; // the block whose branch asks for it
} Requirement;

// What does not fit, or cannot be expressed, is forgotten. So a contradiction is always real.
enum { MOST_REQUIREMENTS = 12 };
typedef struct {
  Requirement at[MOST_REQUIREMENTS];
  uint32_t count;
  bool spans_call; // one lies between here and a load that it speaks of
  BlockId arm;     // where the edge that was last crossed leads, if nothing else does; or NONE
} PathCondition;

typedef struct Terms Terms;

// With `trusts_memory`, a load is taken to give what the latest load of that very address did, or
// the latest store to it if no call lies between. That is how people read code, but it is no proof.
Terms *terms_new(Arena *arena, Ranges *ranges, const DomTree *dominators, bool trusts_memory);

// These return false on a contradiction.

// From the end of the block to just after its phis.
bool path_cross_block(Terms *terms, PathCondition *path, BlockId block);
// From there to the end of the predecessor with this index.
bool path_cross_edge(Terms *terms, PathCondition *path, BlockId block, uint32_t index);

// Forgets what it requires of memory, if a call may have changed that.
void path_distrust_calls(const Terms *terms, PathCondition *path);

// Keeps what `other` requires too. Returns whether that changed anything.
bool path_intersect(PathCondition *path, const PathCondition *other);

#endif
