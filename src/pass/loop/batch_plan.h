// Which loops batch-rounds takes, and how many iterations it puts in a batch.
#ifndef PASS_LOOP_BATCH_PLAN_H
#define PASS_LOOP_BATCH_PLAN_H

#include "pass/loop/batch_limit.h"
#include "pass/pass.h"

typedef enum {
  BATCH_KNOWN,    // the number of iterations is a constant
  BATCH_BY_LIMIT, // see batch_limit.h
  BATCH_BY_COUNT, // the number is worked out before the loop, and a new variable counts up to it
  BATCH_TESTED    // each copy keeps its test: only where the source asks for copies
} BatchKind;

typedef struct {
  SimpleLoop loop;
  BatchKind kind;
  CountedExit counted;
  LimitTest limit; // where each instruction counts; else zeroed
  size_t size;
  uint32_t iterations;     // in a batch
  uint32_t odd_iterations; // before the first batch
  bool is_requested;
} BatchPlan;

// `plan` must be zeroed. `unsafe` is from find_unsafe_values.
bool batch_plan_find(PassRun *run, LoopId id, const BitWord *unsafe, BatchPlan *plan);
// Divides a known number of iterations into batches of at most `most`. False if there would not be
// two of them.
bool batch_plan_divide(const Function *fn, BatchPlan *plan, uint64_t most);

#endif
