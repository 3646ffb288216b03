// Giving loops their preheaders.
#ifndef PASS_EDIT_PREHEADER_H
#define PASS_EDIT_PREHEADER_H

#include "pass/pass.h"

// Leads edges that have one target, each given by its source and successor index, through a new
// block just before that target. Returns the block.
BlockId gather_edges(Function *fn, Arena *scratch, const Edge *edges, uint32_t count, NameId name);

// Gives one to every reducible loop whose entering edges can be moved. Returns whether it added
// any.
bool make_preheaders(PassRun *run);

#endif
