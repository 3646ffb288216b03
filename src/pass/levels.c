#include "pass/levels.h"

// `outer` has what the stages around this one say of its steps.
static void add_stage(Arena *arena, Pipeline *steps, const Stage *stage, Step outer) {
  if (stage->most_runs > 1) outer.repeated = stage;
  outer.callees_first |= stage->callees_first;
  FOR_EACH(const StageLine, line, *stage) {
    Step step = outer;
    step.pass = line->pass;
    if (outer.role == STEP_ALWAYS) step.role = line->role;
    if (line->condition) step.condition = line->condition;
    if (line->stage)
      add_stage(arena, steps, line->stage, step);
    else
      vec_push(arena, steps, step);
  }
}

Pipeline stage_steps(Arena *arena, const Stage *stage) {
  Pipeline steps = {0};
  add_stage(arena, &steps, stage, (Step){0});
  return steps;
}

bool stage_has_pass(const Stage *stage, const Pass *pass) {
  FOR_EACH(const StageLine, line, *stage)
    if (line->stage ? stage_has_pass(line->stage, pass) : line->pass == pass) return true;
  return false;
}
