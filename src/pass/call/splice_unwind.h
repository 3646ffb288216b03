// Exceptions in a body that is inlined at an invoke.
#ifndef PASS_CALL_SPLICE_UNWIND_H
#define PASS_CALL_SPLICE_UNWIND_H

#include "ir/cfg.h"

// The landingpad that the block starts with, or NONE.
InstId block_landing_pad(const Function *fn, BlockId block);

// Makes all that would unwind out of the blocks from `first` up to, but without, `end` go where
// the invoke that ends `site` does.
void lead_to_handler(Function *fn, Arena *scratch, BlockId site, BlockId first, BlockId end);

#endif
