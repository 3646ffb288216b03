// What --time-passes and --print-after show of a pipeline.
#ifndef PASS_PASS_LOG_H
#define PASS_PASS_LOG_H

#include "pass/pipeline.h"

typedef struct {
  const Pass *pass;
  atomic_uint_least64_t nanoseconds;
  atomic_uint runs, changes;
} PassTimer;

typedef struct {
  const sl_pass_options *options;
  VEC(PassTimer) timers; // empty unless times were asked for
} PassLog;

void pass_log_init(PassLog *log, Arena *arena, Pipeline pipeline, const sl_pass_options *options);
double pass_log_now(const PassLog *log);
// Counts a run that began at `start`. Safe to call from worker threads.
void pass_log_time(PassLog *log, const Pass *pass, double start, bool changed);
void pass_log_report(const PassLog *log);

// Shows the function, if this is the pass after which to do so. "All" means those that changed it.
void pass_log_print(const PassRun *run, Out *out, bool changed);

#endif
