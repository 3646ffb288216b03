#ifndef PASS_MEMORY_FORWARD_LOADS_H
#define PASS_MEMORY_FORWARD_LOADS_H

#include "pass/memory/memory_trace.h"

// The pass, for others to call. Returns whether it changed anything.
bool forward_loads(PassRun *run, bool follows_escapes);

// Its parts. This one deals with an access, unless that is a load whose trace then fails.
bool forward_access(Tracer *tracer, uint32_t index);
// After a trace that succeeded, and whose new loads have been given their values.
bool phis_pay(const Tracer *tracer);
ValueId build_traced_value(Tracer *tracer);

#endif
