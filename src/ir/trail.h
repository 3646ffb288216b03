// What a function keeps while somebody watches the passes at work: names that last, and where its
// instructions were copied from.
//
// ir/naming.h counts suffixes afresh, so removing "x.1" would turn "x.2" into "x.1". Remarks,
// --print-after and the viewer all take their names from here instead. From pass to pass in SSA
// form each variable and block keeps its name, and none gets one that another has had. Outside that
// form, and on entering it, the names are those that the function would be written with.
#ifndef IR_TRAIL_H
#define IR_TRAIL_H

#include "ir/naming.h"

typedef struct {
  InstId copy, original;
  SymbolId callee; // whose instruction the original is, if it was inlined; else NONE
  InstId call;     // then, for which
} InstCopy;

// The variables, or the blocks.
typedef struct {
  IdVec suffixes;
  IdVec names; // for which each suffix was chosen
} NameFamily;

typedef struct Trail {
  Naming naming; // only for what has been settled or met
  NameFamily values, blocks;
  IdVec positions;
  Interner taken;      // filled when the first newcomer is met
  IdVec last_suffixes; // by name, from 1
  Out spelling;
  uint32_t epoch; // changes when the names are chosen afresh
  bool was_ssa;
  VEC(InstCopy) copies; // since the watcher last took them
  void *user;           // the watcher's
} Trail;

// Names all that the function has now. The first call begins its trail. `scratch` and `spare` are
// left as they were.
void trail_settle(Function *fn, Arena *scratch, Arena *spare);

// These name one thing in the midst of a pass, so that `naming` can write it.
void trail_meet_value(Function *fn, ValueId id);
void trail_meet_block(Function *fn, BlockId id);
// With all that it mentions.
void trail_meet_inst(Function *fn, InstId id);

static inline void trail_note_copy(Function *fn, InstCopy copy) {
  if (UNLIKELY(fn->trail)) vec_push(&fn->arena, &fn->trail->copies, copy);
}

#endif
