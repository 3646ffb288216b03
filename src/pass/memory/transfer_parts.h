// Loads and stores that stand for a part of a memcpy, memmove or memset. They go before the call,
// and take what it says of their alignment and type.
#ifndef PASS_MEMORY_TRANSFER_PARTS_H
#define PASS_MEMORY_TRANSFER_PARTS_H

#include "pass/pass.h"

// How well the bytes from `offset` on are aligned, behind the call's operand at `position`.
static inline uint32_t transfer_alignment(const Inst *call, uint32_t position, uint32_t offset) {
  uint32_t both = call_alignment(call->detail, position) | offset;
  return both & -both;
}

ValueId emit_transferred_load(PassRun *run, InstId call, uint32_t offset, TypeId type);
void emit_transferred_store(PassRun *run, InstId call, uint32_t offset, ValueId value);

#endif
