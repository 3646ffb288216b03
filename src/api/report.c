#include "api/ready.h"
#include "report/picture/dot.h"
#include "report/picture/svg.h"

sl_status sl_module_report(sl_module *module, sl_report report, const sl_report_options *options,
                           sl_sink sink) {
  sl_status status = module_ready(module);
  if (status != SL_OK) return status;
  if ((unsigned)report > SL_REPORT_STRUCTURE || !sink.write) return SL_ERROR_ARGUMENT;
  sl_report_options chosen = options ? *options : (sl_report_options){0};
  chosen.colour &= !chosen.json;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    FunctionSpan functions = functions_named(&trap.scratch, module, chosen.function);
    if (report == SL_REPORT_USES && chosen.variable)
      functions = functions_with_variable(&trap.scratch, module, functions, chosen.variable);
    Out out = out_to_sink(&trap.scratch, sink);
    report_write(&out, functions, report, &chosen);
    out_flush(&out);
  }
  return trap_clear(&trap);
}

sl_status sl_module_draw(sl_module *module, sl_drawing drawing, const sl_draw_options *options,
                         sl_sink sink) {
  sl_status status = module_ready(module);
  if (status != SL_OK) return status;
  if ((unsigned)drawing > SL_DRAW_POSTDOM || !sink.write) return SL_ERROR_ARGUMENT;
  sl_draw_options chosen = options ? *options : (sl_draw_options){0};
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    FunctionSpan functions = functions_named(&trap.scratch, module, chosen.function);
    Out out = out_to_sink(&trap.scratch, sink);
    (chosen.svg ? svg_write : dot_write)(&out, functions, drawing, &chosen);
    out_flush(&out);
  }
  return trap_clear(&trap);
}
