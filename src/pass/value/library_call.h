// A call of the C library that fold-calls is looking at, and the folds for each kind.
#ifndef PASS_VALUE_LIBRARY_CALL_H
#define PASS_VALUE_LIBRARY_CALL_H

#include "pass/pass.h"

typedef struct {
  PassRun *run;
  Function *fn;
  InstId id;
  Str name;
  TypeId type;     // of the result
  ValueId args[3]; // the first of them, resolved
  uint32_t arg_count;
  bool result_is_used;
} LibraryCall;

// Whether the result and then the arguments have these kinds of type: `p` for a pointer, `i` for an
// integer. A function of that name with other types is the program's own.
bool call_is(const LibraryCall *call, Str name, const char *kinds);

// The text, without its terminator, that a pointer into a constant global points to. Its `at` is
// null if that is not known, or too long to matter.
Str constant_string(const LibraryCall *call, ValueId pointer);

// Each may put instructions before the call, and returns what can stand for its result, or NONE.
ValueId fold_string_call(const LibraryCall *call);
ValueId fold_output_call(const LibraryCall *call);
ValueId fold_math_call(const LibraryCall *call);

#endif
