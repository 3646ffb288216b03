#include "api/ready.h"
#include "report/compare/compare.h"
#include "report/picture/calls.h"
#include "report/picture/dot.h"
#include "report/picture/svg.h"

static ModuleSpan span_of(sl_module *const *modules, size_t count) {
  return (ModuleSpan){(const Module *const *)modules, (uint32_t)count};
}

sl_status sl_modules_report(sl_module *const *modules, size_t count, sl_report report,
                            const sl_report_options *options, sl_sink sink) {
  sl_status status = modules_ready(modules, count);
  if (status != SL_OK) return status;
  sl_report_options chosen = options ? *options : (sl_report_options){0};
  if ((unsigned)report > SL_REPORT_CALLS || (unsigned)chosen.names > SL_NAMES_IR || !sink.write ||
      ((chosen.trace || chosen.each_instruction) && !report_has_sets(report)))
    return SL_ERROR_ARGUMENT;
  chosen.colour &= !chosen.json;
  Trap trap;
  if (TRAP_SET(modules[0]->context, &trap)) {
    Out out = out_to_sink(&trap.scratch, sink);
    report_write(&out, span_of(modules, count), report, &chosen);
    out_flush(&out);
  }
  return trap_clear(&trap);
}

sl_status sl_module_report(sl_module *module, sl_report report, const sl_report_options *options,
                           sl_sink sink) {
  return sl_modules_report(&module, 1, report, options, sink);
}

sl_status sl_module_compare(sl_module *module, sl_report report, const sl_report_options *options,
                            const char *name, const char *text, size_t size, sl_sink sink,
                            bool *agrees) {
  if (agrees) *agrees = false;
  sl_status status = module_ready(module);
  if (status != SL_OK) return status;
  sl_report_options chosen = options ? *options : (sl_report_options){0};
  if ((unsigned)report > SL_REPORT_CALLS || report == SL_REPORT_STRUCTURE ||
      (unsigned)chosen.names > SL_NAMES_IR || !sink.write || !agrees)
    return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    functions_named(&trap.scratch, module, chosen.function);
    Out out = out_to_sink(&trap.scratch, sink);
    *agrees = compare_answer(&out, module, report, &chosen, text && !name ? "<text>" : name,
                             text ? &(Str){text, size} : NULL);
    out_flush(&out);
  }
  return trap_clear(&trap);
}

static void draw(Out *out, ModuleSpan modules, sl_drawing drawing, const sl_draw_options *options) {
  if (drawing == SL_DRAW_CALLS) {
    calls_draw(out, modules, options);
    return;
  }
  FunctionSpan functions = functions_chosen(out->arena, modules, options->function);
  (options->svg ? svg_write : dot_write)(out, functions, drawing, options);
}

sl_status sl_modules_draw(sl_module *const *modules, size_t count, sl_drawing drawing,
                          const sl_draw_options *options, sl_sink sink) {
  sl_status status = modules_ready(modules, count);
  if (status != SL_OK) return status;
  if ((unsigned)drawing > SL_DRAW_CALLS || !sink.write) return SL_ERROR_ARGUMENT;
  sl_draw_options chosen = options ? *options : (sl_draw_options){0};
  Trap trap;
  if (TRAP_SET(modules[0]->context, &trap)) {
    Out out = out_to_sink(&trap.scratch, sink);
    draw(&out, span_of(modules, count), drawing, &chosen);
    out_flush(&out);
  }
  return trap_clear(&trap);
}

sl_status sl_module_draw(sl_module *module, sl_drawing drawing, const sl_draw_options *options,
                         sl_sink sink) {
  return sl_modules_draw(&module, 1, drawing, options, sink);
}
