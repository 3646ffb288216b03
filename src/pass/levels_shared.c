// The stages that the pipelines of all cost models use.
#include "pass/levels.h"

// clang-format off
STAGE(propagate_constants,
  RUN(const_ops,    "finds the constants, and the edges that cannot be taken"),
  RUN(const_branch, "their conditions are now constants"),
  RUN(dead_blocks,  "the edges to them have gone"),
  RUN(fold_phis,    "a join that lost its edges has phis of one value"));

STAGE(simplify,
  RUN_STAGE(propagate_constants, "the cheapest way to less code"),
  RUN(simplify_cfg, "longer blocks let more values dominate"),
  RUN(gvn,          "algebra and redundancy, on what is left"),
  RUN(const_branch, "gvn decides conditions from those above them"),
  RUN(dce,          "all of these leave operands unused"),
  RUN(simplify_cfg, "and blocks empty"));

STAGE(forward_memory,
  RUN(sroa,          "an object that becomes values needs no alias analysis"),
  RUN(forward_loads, "for what stays in memory"),
  RUN(dead_stores,   "a store whose loads were forwarded may have no reader left"));
