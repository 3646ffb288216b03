// Code before a loop that works out how often it runs, and what it computes in a given iteration.
#ifndef PASS_LOOP_CLOSED_FORM_H
#define PASS_LOOP_CLOSED_FORM_H

#include "analysis/trip_count.h"
#include "pass/edit/emit.h"
#include "support/bitset.h"

// Whether the value follows from invariants and the number of the iteration, by a few operations
// that cannot fail. `unsafe` is from find_unsafe_values.
bool has_closed_form(const Function *fn, const SimpleLoop *loop, const BitWord *unsafe,
                     ValueId value);
// Such a value in the iteration with this unsigned number, which counts from 0; NONE stands for 0.
ValueId emit_closed_form(Function *fn, const SimpleLoop *loop, ValueId value, ValueId iteration);

// Whether the language has what emit_last_iteration needs.
bool can_count_iterations(const Function *fn, const SimpleLoop *loop, const BitWord *unsafe,
                          const CountedExit *counted);
// The number of the iteration in which the exit is taken. For one that is not exact, a lower bound.
// It is an unsigned integer as wide as the tested value.
ValueId emit_last_iteration(Function *fn, const SimpleLoop *loop, const CountedExit *counted);

#endif
