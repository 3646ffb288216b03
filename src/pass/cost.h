// What is cheap on the machine that will run a module. Passes ask this what pays, and the module's
// Language what can be written; never which language or machine it is.
#ifndef PASS_COST_H
#define PASS_COST_H

#include "ir/module.h"

enum { HIGHEST_LEVEL = 2 };

typedef struct Stage Stage;

// The most that inlining one call may cost, in instructions, for each kind of call.
typedef struct {
  int32_t cold, anywhere, hinted, in_loop, only_call;
  int32_t resolving;      // a call that hands the callee a known function to call
  int32_t unsimplified;   // for an only call, if the callee is to be spared its own simplification
  int32_t recursive;      // for a function's own body; with 0, no recursive function is inlined
  uint32_t growth, spare; // calls may add this many times a caller's size, and this many more
  uint32_t frame;         // the bytes of stack slots that a caller may gain
  uint32_t recursive_frame; // or one that is recursive
} InlineLimits;

// In instructions, unless they say otherwise.
typedef struct {
  uint32_t unrolled_iterations; // of a loop that is written out in full
  uint32_t unrolled_copy;       // in all those copies
  uint32_t unrolled_size;       // and the cost of what is left of them after folding
  uint32_t unrolled_nest;       // in such a loop, if it has others inside
  uint32_t peeled_size;         // in a loop whose first iteration is peeled off
  uint32_t unswitched_growth;   // in both versions of an unswitched loop
  uint32_t batch_size;          // the cost of one batch of iterations, where a back end follows
  uint32_t batch_spare, batch_percent; // batches may add this many, and this share of a function
} LoopLimits;

typedef struct {
  const char *name;
  const Stage *levels[HIGHEST_LEVEL]; // the pipelines of -O1 and up

  // The code runs as it stands, and each instruction costs one: a jump, a constant or an address
  // too. Otherwise instruction selection follows, and gets many of those for nothing.
  bool counts_instructions;
  bool jumps_for_tail_calls; // a call that is marked as one gives up its caller's frame

  uint32_t spare_growth;   // a pass that copies code may double a function, and add this many
  uint32_t threading_copy; // the instructions that threading one jump may add
  InlineLimits inlining;
  LoopLimits loops;
} CostModel;

extern const CostModel cost_models[MACHINE_COUNT];

static inline const CostModel *cost_model(const Module *module) {
  return &cost_models[module->machine];
}

// For Pass.suits.
static inline bool counts_instructions(const Module *module) {
  return cost_model(module)->counts_instructions;
}
static inline bool has_back_end(const Module *module) { return !counts_instructions(module); }

static inline bool is_optimised_for_size(const Function *fn) {
  return fn->flags & (FUNCTION_OPT_SIZE | FUNCTION_MIN_SIZE);
}

enum { CALL_OVERHEAD = 4 }; // beside its arguments: registers that must be saved, and the jumps

// About how many of the machine's instructions it becomes.
uint32_t inst_cost(const Function *fn, const Inst *inst);
// Whether its result is its first operand plus a constant number of bytes.
bool is_constant_offset(const Function *fn, const Inst *inst);

#endif
