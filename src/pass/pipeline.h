// Choosing passes, and running them on a module.
#ifndef PASS_PIPELINE_H
#define PASS_PIPELINE_H

#include "pass/pass.h"

typedef enum {
  STEP_ALWAYS,
  STEP_TRIGGER, // runs always, and a change calls for the clean-up steps that come next
  STEP_CLEAN_UP // runs only on a function that such a change has touched
} StepRole;

// Whether a step is worth its time for this function.
typedef bool StepCondition(const PassRun *run);

typedef struct {
  const Pass *pass;
  StepRole role;
  bool callees_first;       // it shares the walk of a pass beside it
  const Stage *repeated;    // the stage around it that may run again, or null
  StepCondition *condition; // or null
} Step;

typedef VEC(Step) Pipeline;

// A built-in or registered pass; null if there is none of that name.
const Pass *pass_find(const sl_context *context, Str name);

// The passes that `options` asks for, then those that make the result fit to be written.
Pipeline pipeline_choose(Arena *arena, const Module *module, const sl_pass_options *options);

// `observer` may be null. An error leaves the module marked as broken.
void pipeline_run(Module *module, Pipeline pipeline, const sl_pass_options *options,
                  const PassObserver *observer);

// Does only what a writer needs: for Bril, gives each constant operand a variable.
void pipeline_make_writable(Module *module);

#endif
