// Replaces a switch that only chooses constants with arithmetic, or a look into a table.
#ifndef PASS_CFG_SWITCH_TABLE_H
#define PASS_CFG_SWITCH_TABLE_H

#include "pass/pass.h"

// Where the cases lie: from `least` on, within `span` more, going round if need be.
typedef struct {
  uint64_t least, span;
} CaseBounds;

CaseBounds case_bounds(const Function *fn, const Inst *choice);

// `block` ends in a switch on an integer of up to 64 bits. Returns whether that was replaced.
bool tabulate_switch(PassRun *run, BlockId block);

#endif
