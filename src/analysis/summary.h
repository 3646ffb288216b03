// What a function's body shows about all calls of it.
#ifndef ANALYSIS_SUMMARY_H
#define ANALYSIS_SUMMARY_H

#include "ir/module.h"

typedef struct {
  Effects effects;
  CallTraits traits; // those about memory
  uint64_t uncaptured_params, unwritten_params;
} Summary;

// Whether the arguments and the result have the types that the body states.
bool call_fits(const Function *fn, const Inst *call, const Function *body);
// The same, but further arguments may follow.
bool call_fills_parameters(const Function *fn, const Inst *call, const Function *body);
// The function that the call is sure to run just as its body says; else null.
const Function *callee_body(const Function *fn, const Inst *call);

// Takes what callees do from their symbols, and from `traits`, which is by symbol. Knows nothing
// of recursion. The function must be in SSA form. `scratch` is left as it was found.
Summary summarise_function(Arena *scratch, Function *fn, const CallTraits *traits);

#endif
