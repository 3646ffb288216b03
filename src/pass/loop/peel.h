// Copying a loop's first iterations out in front of it.
#ifndef PASS_LOOP_PEEL_H
#define PASS_LOOP_PEEL_H

#include "pass/edit/duplicate.h"

// `unused_exit` is an edge out of the loop that none of them takes, or one whose block is NONE.
void peel_iterations(Duplicator *duplicator, const LoopForest *forest, LoopId loop,
                     BlockId preheader, uint32_t count, Edge unused_exit);

#endif
