// Runs the code of one way from a branch before that branch.
#ifndef PASS_CFG_SPECULATE_H
#define PASS_CFG_SPECULATE_H

#include "ir/function.h"

// Moves all of `block` but its terminator to the end of `head`. It must be safe to run there.
void speculate_block(Function *fn, BlockId block, BlockId head);

#endif
