// The functions that a report or a picture is about, and the loop that writes a part for each.
#ifndef REPORT_FUNCTIONS_H
#define REPORT_FUNCTIONS_H

#include "analysis/program_calls.h"

typedef struct {
  const Function *const *at;
  uint32_t count;
} FunctionSpan;

// Those that `pattern` chooses, as in ir/function_names.h. It is an error if a pattern finds none.
FunctionSpan functions_chosen(Arena *arena, ModuleSpan modules, const char *pattern);
static inline FunctionSpan functions_named(Arena *arena, const Module *module,
                                           const char *pattern) {
  return functions_chosen(arena, (ModuleSpan){&module, 1}, pattern);
}

// How the text of a function grows with its size.
typedef enum {
  GROWTH_SPARSE,         // there may be a set at each block, but large ones are rare
  GROWTH_DENSE,          // large ones are the rule
  GROWTH_PER_INSTRUCTION // and there is one at each instruction
} Growth;

// As parallel_write, with an item for each function. One whose text may be too large to hold in
// memory runs alone, and so writes straight to `out`.
void write_each_function(Out *out, FunctionSpan functions, Growth growth, ParallelBody *body,
                         void *job);
// The same, but if the large functions would take more than `most_bytes` together, it writes
// nothing and raises an error that names the worst.
void write_each_function_within(Out *out, FunctionSpan functions, Growth growth, size_t most_bytes,
                                ParallelBody *body, void *job);
// That error, for a body that can tell before it writes.
_Noreturn void refuse_as_too_large(const Function *fn, size_t most_bytes);

#endif
