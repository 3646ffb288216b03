// Sees through values that are taken apart and put together again, as they are when a small
// struct is passed in registers.
#ifndef PASS_VALUE_REPACKING_H
#define PASS_VALUE_REPACKING_H

#include "ir/value.h"

// For a cast, an `or` or an insertvalue: the existing value that it only rebuilds, or NONE.
ValueId value_before_packing(Function *fn, const Inst *inst);

#endif
