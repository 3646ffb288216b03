// The levels for code that runs as it stands, where each instruction costs one.
#include "pass/levels.h"

// clang-format off
static STAGE(enter_ssa,
  RUN(fix_cfg, "a guard that cannot fail need not keep its function out of SSA form"),
  RUN(ssa,     "all that follows works on values"));

STAGE(interpreted_level_1,
  RUN_STAGE(enter_ssa, "which also removes the copies"),
  RUN_STAGE(propagate_constants, "variables that held constants are now constants"),
  RUN(dce,           "nothing dead is worth hoisting"),
  RUN(simplify_cfg,  "folded branches leave empty blocks"),
  TRY(rotate_loops,  "what is hoisted should run only if its loop does"),
  TIDY_STAGE(propagate_constants, "the copied test often folds"),
  TIDY(dce,          "and leaves its operands unused"),
  TIDY(simplify_cfg, "joins the old header to the block before it"),
  TRY(licm,          "on the loops that are left"),
  TIDY(simplify_cfg, "takes back the preheaders that stayed empty"),
  RUN(from_ssa,      "the text has no phis"));

static STAGE(canonicalise,
  RUN_STAGE(enter_ssa,      "which also removes the copies"),
  RUN_STAGE(simplify,       "a callee is judged by what is left of it"),
  TRY_STAGE(forward_memory, "its own cells need no caller to be seen through"),
  TRY(tail_recursion,       "a loop can be inlined, and recursion cannot"),
  TIDY_STAGE(simplify,      "loads and parameters are now values and phis"));

static CALLEES_FIRST_STAGE(inline_bottom_up,
  TRY(inline,          "each later pass gains from seeing through calls"),
  TIDY_STAGE(simplify, "a callee is judged by what is left of it"));

static STAGE(inline_calls,
  RUN(dead_functions,       "their calls would count against an only call"),
  RUN_STAGE(inline_bottom_up, "a callee is complete before it is copied"),
  RUN(dead_functions,       "no time goes to a body that was inlined everywhere"),
  TRY(dead_args,            "an argument that nobody reads need not be computed"),
  TRY(infer_effects,        "for the calls that stay"),
  TIDY_STAGE(simplify,      "calls may now be merged, or go"),
  TRY_STAGE(forward_memory, "an array and its users are now in one function"),
  TRY(thread_jumps,         "an inlined result is often tested at once"),
  TIDY_STAGE(simplify,      "loads are values, and joins are gone"));

static REPEATED_STAGE(unroll_nests, 2,
  TRY(unroll,          "takes only innermost loops"),
  TIDY_STAGE(simplify, "shows how small the loop around them has become"));

static STAGE(unroll_loops,
  TRY(rotate_loops,         "saves a jump an iteration, and shows that the body runs"),
  TIDY_STAGE(simplify,      "the copied test often folds"),
  RUN_STAGE(unroll_nests,   "trip counts are known by now"),
  TRY_STAGE(forward_memory, "indices have become constants"),
  TIDY_STAGE(simplify,      "loads are values"));

static REPEATED_STAGE(solve_loops, 3,
  TRY(indvars,         "takes innermost loops, and may first peel one"),
  TIDY_STAGE(simplify, "leaves one of each value"),
  TIDY(licm,           "a closed form may not change in the loop around it"));

static STAGE(hoist_invariants,
  TRY(licm,            "first the addresses"),
  TRY(hoist_loads,     "then the loads from them"),
  TRY(sink_stores,     "a cell that the loop no longer loads can wait in a variable"),
  TRY(fold_ranges,     "loops test at the bottom by now, and are not yet copied"),
  TRY(thread_jumps,    "a hoisted condition may be tested twice in a row"),
  TIDY_STAGE(simplify, "hoisted code meets its twins"),
  TRY(unswitch,        "its conditions are outside their loops by now"),
  TIDY_STAGE(simplify, "each copy loses an arm"),
  TIDY(hoist_loads,    "the arm that has gone may have stored"),
  TIDY(sink_stores,    "or loaded"),
  TRY(adce,            "loops whose results have gone"),
  TRY(unswitch,        "a second condition of the same loop"),
  TIDY_STAGE(simplify, "each copy loses an arm"),
  RUN_STAGE(solve_loops, "steps are invariant by now"));

static STAGE(cheapen_iterations,
  TRY(share_offsets,   "addresses that differ by a constant share the rest"),
  TIDY(dce,            "so that reassociation counts true uses"),
  TRY(regroup,         "brings invariant terms together"),
  TIDY(licm,           "to be hoisted"),
  TIDY(gvn,            "where they meet their twins"),
  TIDY(dce,            "so that strength reduction counts true uses"),
  TRY(reduce_strength, "on sums that are as short as they get"),
  TIDY(gvn,            "folds the new starts and steps"),
  TIDY(licm,           "hoists them from outer loops"),
  TIDY(dce,            "the products have no use left"),
  TIDY(indvars,        "two new induction variables may be one"),
  TIDY(gvn,            "and so are their users"),
  TIDY(dce,            "so that unrolling sees the true size"),
  TRY(batch_rounds,    "last, since it multiplies the loop's body"),
  TIDY_STAGE(simplify, "the copies' steps add up"),
  TIDY(share_offsets,  "their addresses differ by constants"),
  TIDY(forward_loads,  "one copy loads what the last one stored"),
  TIDY(gvn,            "or computes what it did"),
  TIDY(licm,           "the new bounds are invariant in outer loops"),
  TIDY(dce,            "what all of these left unused"));

static STAGE(save_jumps,
  RUN(sink,            "after all hoisting, which would undo it"),
  TRY(alternate,       "the copies that it saves are known only now"),
  TIDY(fold_phis,      "the second body's phis have one value"),
  TIDY(dce,            "or no use"),
  RUN(simplify_cfg,    "the preheaders are no longer needed"),
  TRY(copy_joins,      "after the loop passes, which want one latch"),
  TIDY(fold_phis,      "each copy has one predecessor"),
  TIDY(forward_loads,  "and knows what that one stored"),
  TIDY_STAGE(simplify, "and what it computed"),
  TRY(split_branches,  "a branch on `and` or `or` skips its second operand"),
  TIDY(thread_jumps,   "the first half may decide a later branch"),
  TIDY_STAGE(simplify, "joins are gone"),
  RUN(sink,            "the second operand moves to where it is needed"),
  RUN(simplify_cfg,    "leaves the blocks that will be laid out"));

static STAGE(leave_ssa,
  RUN(reuse_consts, "after the last algebra, which would undo it"),
  RUN(from_ssa,     "the text has no phis"),
  RUN(layout,       "the blocks for copies exist only now"),
  TRY(copy_tails,   "for the jumps that no order could save"),
  TIDY(layout,      "the copies may let others fall through"));

STAGE(interpreted_level_2,
  RUN_STAGE(canonicalise,       "each function alone, as it is read"),
  RUN_STAGE(inline_calls,       "needs all functions, and their true sizes"),
  RUN_STAGE(unroll_loops,       "inlining has made bounds constant"),
  RUN_STAGE(hoist_invariants,   "from the loops that stay"),
  RUN_STAGE(cheapen_iterations, "what is left in them varies"),
  RUN_STAGE(save_jumps,         "trades the loops' regular form for fewer instructions"),
  RUN_STAGE(leave_ssa,          "for the writer"));
