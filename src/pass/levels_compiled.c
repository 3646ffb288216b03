// The levels for code that goes on to a back end.
#include "pass/call/inline.h"
#include "pass/levels.h"

// clang-format off
static STAGE(promote_slots,
  RUN(fix_cfg,      "an unwind edge that cannot be taken would cost phis"),
  RUN(simplify_cfg, "a front end leaves chains of blocks, cheaper to merge than to analyse"),
  RUN(mem2reg,      "all that follows works on values"));

STAGE(compiled_level_1,
  RUN_STAGE(promote_slots, "most of the input is loads and stores"),
  RUN(always_inline, "the program may not link without it"),
  RUN_STAGE(propagate_constants, "variables that held constants are now constants"),
  RUN(dce,           "nothing dead is worth hoisting"),
  RUN(simplify_cfg,  "folded branches leave empty blocks"),
  TRY(licm,          "on the loops that are left"),
  TIDY(simplify_cfg, "takes back the preheaders that stayed empty"));

static STAGE(canonicalise,
  RUN_STAGE(promote_slots, "most of the input is loads and stores"),
  RUN(lower_expect, "before algebra can part a branch from its expectation"),
  RUN_STAGE(propagate_constants, "a call that cannot run must not count as one"));

static STAGE(digest_callees,
  RUN(fix_cfg,        "an inlined call may have turned out not to unwind"),
  RUN(simplify_cfg,   "each inlined body came with blocks of its own"),
  RUN(sroa,           "inlining shows the slots that were passed by address"),
  RUN_STAGE(simplify, "arguments were constants, and loads are values"),
  TRY(forward_loads,  "a constructor's stores meet an accessor's loads"),
  TRY(fold_calls,     "a string's length is often all that a constructor waits for"),
  TRY(thread_jumps,   "an inlined result is often tested at once"),
  TRY(tail_recursion, "a loop can be inlined, and recursion cannot"),
  TIDY(dce,           "a choice between two slots that is no longer loaded from"),
  TIDY(sroa,          "an address that was kept in memory is now a value"),
  TIDY_STAGE(propagate_constants, "and so is a flag"),
  TIDY_IF(is_near_inlining_limit, dead_stores, "a store whose loads have gone must not count"),
  TIDY(dce,           "a callee is judged by what is left of it"),
  TIDY(simplify_cfg,  "and is cheaper to copy as one block"));

static REPEATED_STAGE(inline_further, 2,
  TRY(inline,          "calls have become direct, or their arguments constant"),
  TIDY(sroa,           "as after the first ones"),
  TIDY_IF(inlining_was_decisive, forward_loads, "a pointer to a function may have been kept in memory"),
  TIDY_STAGE(propagate_constants, "their arguments were constants too"),
  TIDY(simplify_cfg,   "each came with blocks of its own"),
  TIDY_IF(inlining_was_decisive, gvn, "a callee is judged by what is left of it"),
  TIDY(const_branch,   "gvn decides conditions from those above them"),
  TIDY(dce,            "a call that is dead must not count as one"),
  TIDY(simplify_cfg,   "nor one that cannot be reached"));

static CALLEES_FIRST_STAGE(inline_bottom_up,
  RUN(inline,               "each later pass gains from seeing through calls"),
  RUN_STAGE(digest_callees, "only the cheap passes, since most functions will not survive"),
  RUN_STAGE(inline_further, "what that has brought to light"));

static STAGE(inline_calls,
  RUN(dead_functions,         "their calls would count against an only call"),
  RUN(const_args,             "a callee is judged with the constants that it always gets"),
  RUN(infer_globals,          "and with the globals that never change"),
  RUN_STAGE(inline_bottom_up, "a callee is complete before it is copied"),
  RUN(dead_functions,         "no time goes to a body that was inlined everywhere"),
  RUN(const_args,             "inlining has made more arguments constant"),
  RUN(dead_args,              "which leaves their parameters unread"),
  RUN(infer_effects,          "for the calls that stay"),
  RUN(infer_globals,          "an address that was passed to a callee may no longer be"));

static STAGE(simplify_survivors,
  RUN(fix_cfg,              "a callee may have turned out not to unwind"),
  RUN(forward_copies,       "no caller will split what is still copied"),
  RUN_STAGE(forward_memory, "a callee may have turned out to leave memory alone"),
  RUN_STAGE(propagate_constants, "or its argument to be constant"),
  RUN(dce,                  "or to have no effect"),
  RUN(simplify_cfg,         "longer blocks let more values dominate"),
  TRY(fold_ranges,          "before loops are copied, whose passes want to know what cannot wrap"),
  TRY(thread_jumps,         "on conditions that were loads"),
  TIDY_STAGE(propagate_constants, "a block that lost its edges has fewer values"),
  TIDY(dce,                 "and fewer uses"),
  TIDY(simplify_cfg,        "and may be merged"));

static STAGE(flatten_branches,
  TRY(hoist_common,  "empties the arms for those below"),
  TRY(sink_common,   "from their other end"),
  TRY(form_switches, "before its compares become selects"),
  TRY(simplify_switches, "their arms are as empty as they get"),
  TRY(if_convert,    "after jump threading, which needs the branches"),
  TRY(simplify_cfg,  "the arms are empty"),
  TRY(rotate_loops,  "on headers that hold the whole test; here, to share the clean-up"),
  TIDY(fold_phis,    "the copied test has one predecessor"),
  TIDY(gvn,          "what was in two blocks is now in one"),
  TIDY(const_branch, "and a copied test often folds"),
  TIDY(fold_phis,    "a value and its copy may have turned out to be one"),
  TIDY(dce,          "which leaves its operands unused"),
  TIDY(simplify_cfg, "and joins the old header to the latch"));

static STAGE(hoist_terms,
  RUN(licm,    "tells the invariant terms from the others"),
  RUN(regroup, "brings them together"),
  RUN(licm,    "and hoists their sums"));

static STAGE(version_loops,
  TRY(unswitch,        "once, since each run may double a loop"),
  TIDY_STAGE(propagate_constants, "each copy loses an arm"),
  TIDY(simplify_cfg,   "and has fewer blocks"),
  TIDY(licm,           "the other one now runs in each iteration"),
  TIDY(hoist_loads,    "and the arm that has gone may have stored"));

static STAGE(prepare_loops,
  RUN(licm,            "first the addresses"),
  TRY(hoist_loads,     "then the loads from them"),
  TRY(pre_loads,       "after hoisting, which needs no phis"),
  TIDY(fold_phis,      "a rotated test loaded the same value on both ways in"),
  TIDY(licm,           "then what is computed from those loads"),
  TRY(regroup,         "brings the invariant terms of a sum together"),
  TIDY(licm,           "to be hoisted"),
  RUN(sink_stores,     "a cell that the loop no longer loads can wait in a variable"),
  RUN_STAGE(version_loops, "conditions are outside their loops by now"));

static REPEATED_STAGE(dissolve_nests, 6,
  TRY(loop_idioms,     "before unrolling hides them"),
  TRY(indvars,         "removes the loops that those have emptied"),
  TRY(unroll,          "takes inner loops first"),
  TIDY_STAGE(propagate_constants, "the copies' induction variables"),
  TIDY(simplify_cfg,   "the copies become one block"),
  TIDY_STAGE(forward_memory, "indices have become constants"),
  TIDY(licm,           "what an inner loop has left may not change in the outer one"),
  TIDY(if_convert,     "its guard may now choose between two values"),
  TIDY_STAGE(simplify, "shows how small the outer loop has become"),
  TIDY_STAGE(hoist_terms, "and whether it steps by an invariant"),
  TIDY(hoist_loads,    "an inner loop's loads may be the same for each run of the outer one"),
  TIDY(sink_stores,    "and so may its stores"));

static STAGE(optimise_loops,
  RUN_STAGE(prepare_loops,  "bounds and steps become invariant"),
  RUN_STAGE(dissolve_nests, "each run takes one level of a nest"),
  RUN(carry_loads,          "while indices still show their constant offsets"),
  RUN(widen_indvars,        "in the loops that stay"),
  RUN(exit_tests,           "after all passes that learn from `i < n`"),
  RUN(dce,                  "so that unrolling sees the true size"),
  TRY(batch_rounds,         "last, since it multiplies the loop's body"),
  TIDY(simplify_cfg,        "the copies become one block"),
  TIDY(gvn,                 "their steps add up"),
  TIDY(forward_loads,       "one copy loads what the last one stored"));

static STAGE(finish,
  RUN(reassociate,   "after the loop passes, since it drops nsw"),
  RUN(late_algebra,  "nothing needs the source's forms any more"),
  RUN(const_branch,  "it has answered llvm.is.constant"),
  TRY(adce,          "loops whose results have gone"),
  RUN(dce,           "what all of these left unused"),
  TRY(sroa,          "slots whose last loads have been forwarded since"),
  TIDY(dce,          "and what was only stored there"),
  RUN(sink,          "after all hoisting, which would undo it"),
  RUN(simplify_cfg,  "takes back the preheaders that stayed empty"),
  RUN(tail_calls,    "last: nothing may come between the call and its return"));

STAGE(compiled_level_2,
  RUN_STAGE(canonicalise,     "each function alone, as it is read"),
  RUN_STAGE(inline_calls,     "needs all functions, and their true sizes"),
  RUN_STAGE(simplify_survivors, "with all that is known of their callees"),
  RUN_STAGE(flatten_branches, "leaves loops of fewer blocks, which test at the bottom"),
  RUN_STAGE(optimise_loops,   "calls no longer hide what a loop touches"),
  RUN_STAGE(finish,           "for the back end"));
