// The levels for code that goes on to a back end.
#include "pass/levels.h"

// clang-format off
static STAGE(promote_slots,
  RUN(fix_cfg,      "an unwind edge that cannot be taken would cost phis"),
  RUN(simplify_cfg, "a front end leaves chains of blocks, cheaper to merge than to analyse"),
  RUN(mem2reg,      "all that follows works on values"));

STAGE(compiled_level_1,
  RUN_STAGE(promote_slots, "most of the input is loads and stores"),
  RUN_STAGE(propagate_constants, "variables that held constants are now constants"),
  RUN(dce,           "nothing dead is worth hoisting"),
  RUN(simplify_cfg,  "folded branches leave empty blocks"),
  TRY(licm,          "on the loops that are left"),
  TIDY(simplify_cfg, "takes back the preheaders that stayed empty"));

static STAGE(canonicalise,
  RUN_STAGE(promote_slots, "most of the input is loads and stores"),
  RUN(sroa,           "structs and arrays too"),
  RUN_STAGE(simplify, "a callee is judged by what is left of it"),
  TRY(tail_recursion, "a loop can be inlined, and recursion cannot"));

static STAGE(inline_calls,
  TRY(inline,         "each later pass gains from seeing through calls"),
  RUN(dead_functions, "no time goes to a body that was inlined everywhere"),
  RUN(infer_effects,  "for the calls that stay"),
  TRY(fix_cfg,        "a callee may have turned out not to unwind"),
  TRY_STAGE(forward_memory, "inlining shows the slots that were passed by address"),
  TRY(thread_jumps,   "an inlined result is often tested at once"),
  TIDY_STAGE(simplify, "arguments were constants, and loads are values"));

static STAGE(flatten_branches,
  TRY(hoist_common,  "empties the arms for the next two"),
  TRY(form_switches, "before its compares become selects"),
  TRY(if_convert,    "after jump threading, which needs the branches"),
  TIDY(simplify_cfg, "the arms are empty"),
  TIDY(gvn,          "what was in two blocks is now in one"));

static STAGE(optimise_loops,
  TRY(licm,         "first the addresses"),
  TRY(hoist_loads,  "then the loads from them"),
  TRY(indvars,      "steps are invariant by now"),
  TRY(merge_bounds, "so are the bounds"));

static STAGE(finish,
  TRY(pre,           "after hoisting, which does its work on loops more cheaply"),
  TRY(adce,          "loops whose results have gone"),
  RUN(dce,           "what all of these left unused"),
  TIDY(simplify_cfg, "takes back the preheaders that stayed empty"),
  RUN(tail_calls,    "last: nothing may come between the call and its return"));

STAGE(compiled_level_2,
  RUN_STAGE(canonicalise,     "each function alone, as it is read"),
  RUN_STAGE(inline_calls,     "needs all functions, and their true sizes"),
  RUN_STAGE(flatten_branches, "leaves loops of fewer blocks"),
  RUN_STAGE(optimise_loops,   "calls no longer hide what a loop touches"),
  RUN_STAGE(finish,           "for the back end"));
