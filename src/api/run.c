#include "api/ready.h"
#include "interp/interp.h"

// `trace.write` may be null.
static sl_status run(Module *module, const sl_run_options *options, sl_sink trace,
                     uint64_t *executed) {
  static const sl_run_options defaults;
  sl_status status = module_ready(module);
  if (status != SL_OK) return status;
  if (options && !are_strings(options->arguments, options->argument_count))
    return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    Out out = trace.write ? out_to_sink(&trap.scratch, trace) : (Out){0};
    Tracer tracer = trace.write ? tracer_to_text(&trap.scratch, module, &out) : (Tracer){0};
    uint64_t count = interpret_traced(module, options ? options : &defaults,
                                      trace.write ? &tracer : NULL, &trap.scratch);
    if (executed) *executed = count;
  }
  return trap_clear(&trap);
}

sl_status sl_run(sl_module *module, const sl_run_options *options, uint64_t *executed) {
  return run(module, options, (sl_sink){0}, executed);
}

sl_status sl_run_traced(sl_module *module, const sl_run_options *options, sl_sink trace,
                        uint64_t *executed) {
  return trace.write ? run(module, options, trace, executed) : SL_ERROR_ARGUMENT;
}
