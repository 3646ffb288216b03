// Choosing passes, and running them on a module.
#ifndef PASS_PIPELINE_H
#define PASS_PIPELINE_H

#include "pass/pass.h"

typedef VEC(const Pass *) Pipeline;

// The passes that `options` asks for, then those that make the result fit to be written.
Pipeline pipeline_choose(Arena *arena, const Module *module, const sl_pass_options *options);

// `observer` may be null. An error leaves the module marked as broken.
void pipeline_run(Module *module, Pipeline pipeline, const sl_pass_options *options,
                  const PassObserver *observer);

// Does only what a writer needs: for Bril, gives each constant operand a variable.
void pipeline_make_writable(Module *module);

#endif
