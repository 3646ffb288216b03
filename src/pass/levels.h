// The pipelines of -O1 and -O2, as named stages: a pass a line, each with the reason for its place.
#ifndef PASS_LEVELS_H
#define PASS_LEVELS_H

#include "pass/table.h"

// One line of a stage: a pass or another stage, whose lines take this role unless it is ALWAYS.
typedef struct {
  const Pass *pass;
  const Stage *stage;
  StepRole role;
  const char *reason;
  StepCondition *condition; // or null
} StageLine;

struct Stage {
  const char *name;
  const StageLine *at;
  uint32_t count;
  // If above 1, a function goes through it until no TRY line changes anything, at most this often.
  // Such a stage holds neither a module pass nor another that repeats.
  uint8_t most_runs;
  // A function goes through all of it before its callers do. It holds no module pass.
  bool callees_first;
};

// clang-format off
#define RUN(name, why) {&pass_##name, NULL, STEP_ALWAYS, why, NULL}
// If it changes a function, the TIDY lines that come next run on that function.
#define TRY(name, why) {&pass_##name, NULL, STEP_TRIGGER, why, NULL}
#define TIDY(name, why) {&pass_##name, NULL, STEP_CLEAN_UP, why, NULL}
#define RUN_STAGE(name, why) {NULL, &(name), STEP_ALWAYS, why, NULL}
#define TRY_STAGE(name, why) {NULL, &(name), STEP_TRIGGER, why, NULL}
#define TIDY_STAGE(name, why) {NULL, &(name), STEP_CLEAN_UP, why, NULL}
// As those, for the functions of which the condition holds.
#define TIDY_IF(condition, name, why) {&pass_##name, NULL, STEP_CLEAN_UP, why, condition}

#define STAGE_WITH(id, most_runs, callees_first, ...) \
  const Stage id = {#id, (const StageLine[]){__VA_ARGS__}, \
                    COUNT_OF(((const StageLine[]){__VA_ARGS__})), most_runs, callees_first}
#define STAGE(id, ...) STAGE_WITH(id, 1, false, __VA_ARGS__)
#define REPEATED_STAGE(id, most_runs, ...) STAGE_WITH(id, most_runs, false, __VA_ARGS__)
#define CALLEES_FIRST_STAGE(id, ...) STAGE_WITH(id, 1, true, __VA_ARGS__)
// clang-format on

// levels_shared.c
extern const Stage propagate_constants, simplify, forward_memory;
// levels_compiled.c and levels_interpreted.c
extern const Stage compiled_level_1, compiled_level_2, interpreted_level_1, interpreted_level_2;

// The stage's passes, in order.
Pipeline stage_steps(Arena *arena, const Stage *stage);
bool stage_has_pass(const Stage *stage, const Pass *pass);

#endif
