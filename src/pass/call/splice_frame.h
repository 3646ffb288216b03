// What a callee's own stack frame did, once its body runs in the caller's.
#ifndef PASS_CALL_SPLICE_FRAME_H
#define PASS_CALL_SPLICE_FRAME_H

#include "ir/cfg.h"

// Whether copy_arguments can copy all that the callee takes by value.
bool can_copy_arguments(const Function *callee);
// Has the call pass slots of the caller that hold copies of those objects.
void copy_arguments(Function *caller, Arena *scratch, InstId call, const Function *callee);

// The instructions from `first` on are the copy of a body, and `home` that of its first block.
// Moves the slots of fixed size there to the caller's first block. Returns whether others are left.
bool raise_slots(Function *caller, InstId first, BlockId home);
// Frees what those allocate: the body runs from the end of `head` to the start of `rest`.
void restore_stack(Function *caller, Arena *scratch, BlockId head, BlockId rest);

#endif
