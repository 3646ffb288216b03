#include "api/ready.h"
#include "interp/interp.h"

sl_status sl_run(sl_module *module, const sl_run_options *options, uint64_t *executed) {
  static const sl_run_options defaults;
  sl_status status = module_ready(module);
  if (status != SL_OK) return status;
  if (options && !are_strings(options->arguments, options->argument_count))
    return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    uint64_t count = interpret(module, options ? options : &defaults, &trap.scratch);
    if (executed) *executed = count;
  }
  return trap_clear(&trap);
}
