#include "ir/verify.h"
#include "ir/naming.h"
#include "ir/verifier.h"

// One mistake in a pass can break every instruction of a large function.
enum { MOST_FAULTS_SHOWN = 50 };

static void write_block(Out *out, const Function *fn, BlockId block) {
  if (block_at(fn, block)->name != NONE) out_cstr(out, fn->module->language->label_sigil);
  naming_write_block(out, fn, NULL, block);
}

static void write_value(Out *out, const Function *fn, ValueId value) {
  if (fn->module->language->labels_share_names) out_cstr(out, fn->module->language->label_sigil);
  naming_write_value(out, fn, NULL, value);
}

static void write_message(Out *out, const Function *fn, const char *format, va_list arguments) {
  for (; *format; format++) {
    if (*format != '%') {
      out_char(out, *format);
    } else if (*++format == 's') {
      out_cstr(out, va_arg(arguments, const char *));
    } else {
      uint32_t number = va_arg(arguments, uint32_t);
      switch (*format) {
      case 'B': write_block(out, fn, number); break;
      case 'V': write_value(out, fn, number); break;
      case 'T': fn->module->language->show_type(out, fn->module, number); break;
      case 'O': out_cstr(out, opcode_name(number)); break;
      default: out_u64(out, number);
      }
    }
  }
}

void verifier_fault(Verifier *verifier, InstId about, const char *format, ...) {
  if (++verifier->faults > (verifier->is_building ? 1 : MOST_FAULTS_SHOWN)) return;
  const Function *fn = verifier->fn;
  Out out = out_to_memory(verifier->scratch);
  Location where = about != NONE ? inst_location(fn, about) : module_locate(fn->module, fn->origin);
  // The source line is enough only while it still says what the function holds.
  bool source_tells =
      !verifier->when && !verifier->is_building && !(fn->flags & FUNCTION_MODIFIED) && where.line;
  if (verifier->when) out_printf(&out, "after %s, ", verifier->when);
  if (verifier->is_building) out_printf(&out, "%s ", fn->module->entry_point);
  if (!source_tells) out_printf(&out, "in @%.*s: ", STR_ARGS(function_name(fn)));
  va_list arguments;
  va_start(arguments, format);
  write_message(&out, fn, format, arguments);
  va_end(arguments);
  if (!source_tells && about != NONE && verifier->can_show) {
    out_cstr(&out, ", at `");
    fn->module->language->show_inst(&out, fn, NULL, about, false);
    out_cstr(&out, "` in ");
    write_block(&out, fn, inst_at(fn, about)->block);
  }
  diagnose(fn->module->context, SL_ERROR, where, "%.*s", STR_ARGS(out_text(&out)));
}

static void run_checks(Verifier *verifier) {
  const Function *fn = verifier->fn;
  verify_tables(verifier);
  if (!verifier->faults) verify_shape(verifier);
  if (!verifier->faults) {
    verifier->can_show = true;
    if (!(fn->flags & FUNCTION_DYNAMIC)) verify_types(verifier);
    verify_definitions(verifier);
  }
  if (verifier->faults > MOST_FAULTS_SHOWN)
    diagnose(fn->module->context, SL_NOTE, module_locate(fn->module, fn->origin),
             "@%.*s has %u more errors", STR_ARGS(function_name(fn)),
             verifier->faults - MOST_FAULTS_SHOWN);
}

bool function_verify(const Function *fn, Arena *scratch, const char *when) {
  if (fn->flags & FUNCTION_UNREAD) return true;
  ArenaMark mark = arena_mark(scratch);
  Trap trap;
  Verifier verifier = {.fn = fn, .arena = scratch, .scratch = &trap.scratch, .when = when};
  if (TRAP_SET(fn->module->context, &trap)) run_checks(&verifier);
  trap_propagate(&trap);
  arena_release(scratch, mark);
  return !verifier.faults;
}
