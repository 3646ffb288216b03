#include "report/viewer/view.h"
#include "api/ready.h"

sl_status sl_view_with(sl_module *module, const sl_view_options *options,
                       const sl_view_extras *extras, sl_sink sink) {
  static const sl_view_extras no_extras;
  static const sl_view_options defaults;
  sl_status status = sink.write ? module_ready(module) : SL_ERROR_ARGUMENT;
  if (!extras) extras = &no_extras;
  Module *other = extras->against;
  if (status == SL_OK && other)
    status = other != module && other->context == module->context ? module_ready(other)
                                                                  : SL_ERROR_ARGUMENT;
  if (status != SL_OK) return status;
  if (!options) options = &defaults;
  if (options->run && !are_strings(options->run->arguments, options->run->argument_count))
    return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    Out out = out_to_sink(&trap.scratch, sink);
    view_write(&out, module, options, extras);
    out_flush(&out);
  }
  return trap_clear(&trap);
}

sl_status sl_view(sl_module *module, const sl_view_options *options, sl_sink sink) {
  return sl_view_with(module, options, NULL, sink);
}
