// Landing pads that are not worth unwinding to.
#ifndef PASS_CFG_IDLE_PADS_H
#define PASS_CFG_IDLE_PADS_H

#include "ir/cfg.h"

// Whether the invoke that ends `block` unwinds to a pad that catches nothing, and does nothing but
// let the same exception go on.
bool unwinds_to_idle_pad(Function *fn, BlockId block);

#endif
