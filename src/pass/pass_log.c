#include "pass/pass_log.h"
#include "ir/show.h"
#include "ir/trail.h"
#include "pass/exec.h"
#include "pass/table.h"
#include <time.h>

static PassTimer *find_timer(const PassLog *log, const Pass *pass) {
  FOR_EACH(PassTimer, timer, log->timers)
    if (timer->pass == pass) return timer;
  return NULL;
}

void pass_log_init(PassLog *log, Arena *arena, Pipeline pipeline, const sl_pass_options *options) {
  *log = (PassLog){.options = options};
  if (!options->report_time) return;
  log->timers.at = NEW_ZEROED(arena, PassTimer, pipeline.count + 1);
  FOR_EACH(Step, step, pipeline) {
    if (step->pass->form == FORM_SSA && !find_timer(log, &pass_ssa))
      log->timers.at[log->timers.count++].pass = &pass_ssa;
    if (!find_timer(log, step->pass)) log->timers.at[log->timers.count++].pass = step->pass;
  }
}

double pass_log_now(const PassLog *log) {
  if (!log->timers.count) return 0;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void pass_log_time(PassLog *log, const Pass *pass, double start, bool changed) {
  if (!log->timers.count) return;
  uint64_t nanoseconds = (uint64_t)((pass_log_now(log) - start) * 1e9);
  PassTimer *timer = find_timer(log, pass);
  timer->nanoseconds += nanoseconds;
  timer->runs++;
  timer->changes += changed;
}

void pass_log_report(const PassLog *log) {
  FOR_EACH(PassTimer, timer, log->timers) {
    sl_pass_time time = {timer->pass->name, (double)timer->nanoseconds * 1e-9, timer->runs,
                         timer->changes};
    if (time.runs) log->options->report_time(log->options->user, &time);
  }
}

void pass_log_print(const PassRun *run, Out *out, bool changed) {
  const char *wanted = run->options->print_after;
  bool is_wanted = strcmp(wanted, "all") == 0    ? changed
                   : strcmp(wanted, "exec") == 0 ? names_command(str_of(run->pass->name))
                                                 : strcmp(wanted, run->pass->name) == 0;
  if (!is_wanted) return;
  out_printf(out, "*** after %s ***\n", run->pass->name);
  function_show(out, run->scratch, run->fn, &run->fn->trail->naming);
}
