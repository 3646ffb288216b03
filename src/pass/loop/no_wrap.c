#include "pass/loop/no_wrap.h"
#include "analysis/trip_count.h"

void promise_no_wrap(PassRun *run, const SimpleLoop *loop) {
  Function *fn = run->fn;
  CountedExit counted;
  Induction induction;
  if (!counted_exit_find(fn, loop, NULL, &counted) || counted.before == NONE ||
      counted.stride.no_wrap || !induction_of(fn, loop, counted.test.tested, &induction) ||
      induction.op == OP_GEP || !value_equals(fn, induction.step, 1))
    return;
  // Only now is the guard worth its dominators.
  counted_exit_find(fn, loop, analyses_dominators(run->analyses), &counted);
  Predicate stays = counted.test.stays;
  if (!counted.is_guarded || stays & IF_EQUAL) return;
  bool rises_from_zero = induction.op == OP_ADD && value_equals(fn, induction.start, 0);
  if (stays != IF_NOT_EQUAL || rises_from_zero)
    value_def(fn, induction.next)->flags |=
        stays == IF_NOT_EQUAL || stays & AS_UNSIGNED ? FLAG_NUW : FLAG_NSW;
}
