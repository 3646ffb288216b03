#include "pass/levels.h"

static void add_stage(Arena *arena, Pipeline *steps, const Stage *stage, StepRole role,
                      const Stage *repeated) {
  if (stage->most_runs > 1) repeated = stage;
  FOR_EACH(const StageLine, line, *stage) {
    StepRole own = role == STEP_ALWAYS ? line->role : role;
    if (line->stage)
      add_stage(arena, steps, line->stage, own, repeated);
    else
      vec_push(arena, steps, (Step){line->pass, own, repeated});
  }
}

Pipeline stage_steps(Arena *arena, const Stage *stage) {
  Pipeline steps = {0};
  add_stage(arena, &steps, stage, STEP_ALWAYS, NULL);
  return steps;
}

bool stage_has_pass(const Stage *stage, const Pass *pass) {
  FOR_EACH(const StageLine, line, *stage)
    if (line->stage ? stage_has_pass(line->stage, pass) : line->pass == pass) return true;
  return false;
}
