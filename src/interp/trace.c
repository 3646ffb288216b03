#include "interp/trace.h"
#include "format/bril/literal.h"
#include "interp/text.h"
#include "ir/naming.h"
#include "ir/value.h"
#include <inttypes.h>
#include <math.h>

enum { DEEPEST_INDENT = 16, VALUE_COLUMN = 40 };

void trace_write_value(Out *out, const TraceStep *step) {
  bool is_finite = step->tag == TAG_FLOAT && isfinite(double_from_bits(step->bits));
  if (is_finite || step->tag == TAG_CHAR)
    literal_write(out, (Literal){is_finite ? LITERAL_FLOAT : LITERAL_CHAR, .bits = step->bits});
  else if (step->tag == TAG_POINTER)
    out_printf(out, "ptr#%u[%" PRId64 "]", step->allocation, (int64_t)step->bits);
  else if (step->tag == TAG_UNDEF)
    out_cstr(out, "undef");
  else
    print_value(out, step->tag, step->bits);
}

typedef struct {
  Arena *arena;
  Out *out, text;
  Naming *namings; // by symbol, made as each function is first entered
} TextTracer;

static void write_step(void *user, const TraceStep *step) {
  TextTracer *tracer = user;
  const Function *fn = step->fn;
  Naming *naming = &tracer->namings[fn->symbol];
  if (!naming->block_position) {
    Arena *arena = tracer->arena;
    Trap trap;
    if (TRAP_SET(arena->context, &trap)) *naming = naming_build(arena, &trap.scratch, fn);
    trap_propagate(&trap);
  }
  Out *text = &tracer->text;
  out_clear(text);
  out_repeat(text, ' ', 2 * (size_t)MIN(step->depth, DEEPEST_INDENT));
  Location where =
      step->inst == NONE ? module_locate(fn->module, fn->origin) : inst_location(fn, step->inst);
  out_printf(text, "@%.*s:%u  ", STR_ARGS(function_name(fn)), where.line);
  if (step->inst == NONE) {
    out_cstr(text, "parameter ");
    naming_write_value(text, fn, naming, step->variable);
  } else {
    fn->module->language->show_inst(text, fn, naming, step->inst, false);
  }
  if (step->tag != TAG_UNSET) {
    size_t length = out_text(text).length;
    out_repeat(text, ' ', length < VALUE_COLUMN ? VALUE_COLUMN - length : 0);
    out_cstr(text, "  # ");
    trace_write_value(text, step);
  }
  out_char(text, '\n');
  out_str(tracer->out, out_text(text));
  out_flush(tracer->out);
}

Tracer tracer_to_text(Arena *arena, const Module *module, Out *out) {
  TextTracer *tracer = NEW(arena, TextTracer);
  *tracer = (TextTracer){arena, out, out_to_memory(arena),
                         NEW_ZEROED(arena, Naming, module->symbols.count)};
  return (Tracer){write_step, tracer};
}
