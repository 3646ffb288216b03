// Lays diagnostics out for a terminal.
#include "support/context.h"
#include "support/out.h"
#include "support/trap.h"

static const struct {
  const char *word, *colour;
} severities[] = {
    [SL_ERROR] = {"error: ", "\033[1;31m"},
    [SL_WARNING] = {"warning: ", "\033[1;35m"},
    [SL_NOTE] = {"note: ", "\033[1;36m"},
    [SL_REMARK] = {"remark: ", "\033[1;34m"},
};

// The input must not be able to send control codes to the terminal.
static void write_printable(Out *out, const char *text) {
  for (; *text; text++) {
    bool control = ((unsigned char)*text < ' ' && *text != '\t') || *text == '\x7f';
    out_char(out, control ? '?' : *text);
  }
}

static void write_coloured(Out *out, const char *text, const char *colour) {
  if (colour) out_cstr(out, colour);
  out_cstr(out, text);
  if (colour) out_cstr(out, "\033[0m");
}

static void write_excerpt(Out *out, const sl_diagnostic *shown, bool colour) {
  write_printable(out, shown->excerpt);
  out_char(out, '\n');
  for (uint32_t i = 0; i < shown->caret; i++) {
    char byte = shown->excerpt[i];
    if ((byte & 0xc0) != 0x80) out_char(out, byte == '\t' ? '\t' : ' ');
  }
  write_coloured(out, "^", colour ? "\033[1;32m" : NULL);
  out_char(out, '\n');
}

static void write_diagnostic(Out *out, const sl_diagnostic *shown, bool colour) {
  if (shown->file) {
    write_printable(out, shown->file);
    if (shown->line) out_printf(out, ":%u", shown->line);
    if (shown->line && shown->column) out_printf(out, ":%u", shown->column);
    out_cstr(out, ": ");
  }
  write_coloured(out, severities[shown->severity].word,
                 colour ? severities[shown->severity].colour : NULL);
  write_printable(out, shown->message);
  out_char(out, '\n');
  if (shown->excerpt && shown->severity != SL_REMARK) write_excerpt(out, shown, colour);
}

sl_status sl_diagnostics_write(sl_context *context, sl_sink sink, bool colour) {
  if (!context || !sink.write) return SL_ERROR_ARGUMENT;
  if (!context->diagnostics.count) return SL_OK;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    Out out = out_to_sink(&trap.scratch, sink);
    FOR_EACH(Diagnostic, each, context->diagnostics) write_diagnostic(&out, &each->shown, colour);
    out_flush(&out);
  }
  return trap_clear(&trap);
}
