// What the verifier's parts share. They run in this order, and each may rely on those before it.
#ifndef IR_VERIFIER_H
#define IR_VERIFIER_H

#include "ir/cfg.h"

typedef struct {
  const Function *fn;
  Arena *arena, *scratch;
  const char *when;
  uint32_t faults;
  bool is_building; // the fault is in what an API function was asked to make
  bool can_show;    // instructions are sound enough to be printed
} Verifier;

// Reports a fault of an instruction, or of the function if `about` is NONE. Besides %s and %u,
// the format has %B for a BlockId, %V for a ValueId, %T for a TypeId and %O for an Opcode.
void verifier_fault(Verifier *verifier, InstId about, const char *format, ...);

// Ids are in range, lists are well linked, and each edge has both its ends.
void verify_tables(Verifier *verifier);
// Each instruction has the right number of operands, results and successors, and the right place.
void verify_shape(Verifier *verifier);
void verify_types(Verifier *verifier);
// Operands exist; in SSA form, each has one assignment, which dominates its uses.
void verify_definitions(Verifier *verifier);

#endif
