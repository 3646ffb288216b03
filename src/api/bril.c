// Bril's reference tools.
#include "format/bril/tools.h"
#include <sluice/bril.h>

typedef struct {
  sl_bril_input input;
  sl_format format;
  bool add_positions;
  sl_sink sink; // `write` is null to check instead
  Module *module;
} Job;

static void do_job(Job *job, sl_context *context, Arena *scratch) {
  sl_bril_input input = job->input;
  job->module = module_new(context);
  if (input.text)
    module_add_source(job->module, input.path ? input.path : "<text>",
                      &(Str){input.text, input.size});
  else
    module_add_source(job->module, input.path, NULL);
  if (!job->sink.write) {
    bril_check_as_reference(job->module, scratch);
    return;
  }
  Out out = out_to_sink(scratch, job->sink);
  bril_translate(job->module, scratch, job->format, job->add_positions, &out);
  out_flush(&out);
}

static sl_status run_job(sl_context *context, Job *job) {
  if (!context) return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(context, &trap)) do_job(job, context, &trap.scratch);
  sl_module_free(job->module);
  return trap_clear(&trap);
}

sl_status sl_bril_translate(sl_context *context, sl_bril_input input, sl_format format,
                            bool add_positions, sl_sink sink) {
  if (!sink.write || (format != SL_FORMAT_BRIL && format != SL_FORMAT_JSON))
    return SL_ERROR_ARGUMENT;
  return run_job(context, &(Job){input, format, add_positions, .sink = sink});
}

sl_status sl_bril_check(sl_context *context, sl_bril_input input) {
  return run_job(context, &(Job){.input = input});
}
