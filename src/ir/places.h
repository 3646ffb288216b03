// Places in a front end's own source, for code that was built and not read. Each has an origin, as
// in Inst, beyond those of the module's text: so they follow instructions through every pass.
#ifndef IR_PLACES_H
#define IR_PLACES_H

#include "ir/function.h"

typedef struct {
  const char *file; // equal names are one pointer
  uint32_t line, column;
  SymbolId function;   // in which it was written
  uint32_t inlined_at; // the origin of the call for which it was copied, or NONE
} SourcePlace;

// Inlining adds to it from any thread. Nothing may be ordered by the origins of those places.
typedef struct {
  _Atomic(SourcePlace *) at; // replaced when it fills; old copies stay readable
  _Atomic uint32_t count;
  uint32_t capacity;
  Interner files;
  IdVec current; // by SymbolId: where a builder stands in that function, or NONE
} PlaceTable;

// The place of this origin; null if it lies in the module's text, or is NONE.
const SourcePlace *module_place(const Module *module, uint32_t origin);

// What is built in the function from now on comes from this place. The first is the function's own.
void function_set_place(Function *fn, const char *file, uint32_t line, uint32_t column);
// Its origin, or NONE.
uint32_t function_current_place(const Function *fn);

// The instructions from `first` on are a body that has just been copied for `call`.
void places_note_inlined(Function *caller, Arena *scratch, InstId call, InstId first);

#endif
