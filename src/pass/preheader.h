// A loop's preheader is the only block outside it that enters it, and does so by a plain jump.
#ifndef PASS_PREHEADER_H
#define PASS_PREHEADER_H

#include "pass/pass.h"

// NONE if the loop has none.
BlockId loop_preheader(const Function *fn, const LoopForest *forest, LoopId loop);

// Leads edges that have one target, each given by its source and successor index, through a new
// block just before that target. Returns the block.
BlockId gather_edges(Function *fn, Arena *scratch, const Edge *edges, uint32_t count, NameId name);

// Gives one to every reducible loop whose entering edges can be moved. Returns whether it added
// any.
bool make_preheaders(PassRun *run);

#endif
