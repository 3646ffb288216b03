// Nothing here may raise while an inner context lives, so all goes through calls that return a
// status, and into sinks that do not raise.
#include "testing/sandbox.h"
#include "interp/interp.h"
#include "support/context.h"
#include "support/gather.h"
#include <sluice/bril.h>
#include <sluice/pass.h>
#include <sluice/testing.h>

#define BLANKS " \t\r"

Arguments arguments_in(Arena *arena, Str text) {
  Arguments arguments = {0};
  const char *end = text.at + text.length;
  for (const char *line = text.at, *stop; line < end; line = stop + (stop < end)) {
    stop = memchr(line, '\n', (size_t)(end - line));
    if (!stop) stop = end;
    const char *comment = memchr(line, '#', (size_t)(stop - line));
    const char *mark = comment ? memmem(comment, (size_t)(stop - comment), "ARGS:", 5) : NULL;
    if (!mark) continue;
    char *rest = (char *)arena_copy_str(arena, str_between(mark + 5, stop)).at;
    for (const char *word; (word = strsep(&rest, BLANKS));)
      if (*word) vec_push(arena, &arguments, word);
    break;
  }
  return arguments;
}

void arguments_write(Out *out, Arguments arguments) {
  if (!arguments.count) return;
  out_cstr(out, "# ARGS:");
  FOR_EACH(const char *, word, arguments) out_printf(out, " %s", *word);
  out_char(out, '\n');
}

static sl_context *open_sandbox(Arena *arena) {
  sl_context *inner = sl_context_new(&arena->context->allocator);
  if (!inner) trap_raise(arena->context, SL_ERROR_MEMORY);
  return inner;
}

static void close_sandbox(Arena *arena, sl_context *inner, sl_module *module, sl_status status) {
  sl_module_free(module);
  sl_context_free(inner);
  if (status == SL_ERROR_MEMORY) trap_raise(arena->context, status);
}

static bool only_lacks_assignments(const sl_context *context) {
  for (size_t i = 0; i < sl_diagnostic_count(context); i++) {
    const sl_diagnostic *each = sl_diagnostic_at(context, i);
    if (each->severity == SL_ERROR && !strstr(each->message, ") undefined")) return false;
  }
  return true;
}

static sl_status read_bril(sl_context *inner, const RunRequest *request, sl_module **module) {
  Str text = request->text;
  size_t blanks = 0;
  while (blanks < text.length && strchr(BLANKS "\n", text.at[blanks])) blanks++;
  bool is_text = blanks < text.length && strchr("@#", text.at[blanks]);
  sl_read_options options = {.format = is_text ? SL_FORMAT_BRIL : SL_FORMAT_JSON};
  sl_status status = sl_module_read(inner, request->name, text.at, text.length, &options, module);
  if (status == SL_ERROR_INVALID && request->allows_undefined && only_lacks_assignments(inner)) {
    sl_diagnostics_clear(inner);
    options.checking = SL_CHECK_AT_RUN;
    status = sl_module_read(inner, request->name, text.at, text.length, &options, module);
  }
  return status == SL_OK && request->needs_ssa ? sl_module_check_ssa(*module) : status;
}

static sl_status run_module(sl_module *module, const RunRequest *request, Gather *output,
                            uint64_t *executed) {
  sl_run_options options = {.arguments = request->arguments.at,
                            .argument_count = request->arguments.count,
                            .output = request->output_limit ? gather_sink(output) : (sl_sink){0},
                            .step_limit = request->step_limit};
  Trap trap;
  if (TRAP_SET(module->context, &trap))
    *executed = interpret_traced(module, &options, request->tracer, &trap.scratch);
  return trap_clear(&trap);
}

RunResult sandbox_run(Arena *arena, const RunRequest *request) {
  Gather output = gather_make(arena, request->output_limit);
  Gather messages = gather_make(arena, SIZE_MAX);
  RunResult result = {.ending = RUN_ENDS};
  sl_context *inner = open_sandbox(arena);
  sl_module *module = NULL;
  sl_status status = read_bril(inner, request, &module);
  if (status != SL_OK)
    result.ending = status == SL_ERROR_INVALID ? RUN_ILL_FORMED : RUN_UNREADABLE;
  else if (request->step_limit && (status = run_module(module, request, &output, &result.executed)))
    result.ending = status == SL_ERROR_FAULT ? RUN_FAULTS : RUN_TOO_LONG;
  if (status != SL_OK && request->keeps_messages)
    sl_diagnostics_write(inner, gather_sink(&messages), false);
  close_sandbox(arena, inner, module, status);
  result.output = gather_text(&output);
  result.messages = gather_text(&messages);
  return result;
}

Str sandbox_translate(Arena *arena, Str text, sl_format format) {
  Gather translated = gather_make(arena, SIZE_MAX);
  sl_context *inner = open_sandbox(arena);
  sl_status status = sl_bril_translate(inner, (sl_bril_input){NULL, text.at, text.length}, format,
                                       false, gather_sink(&translated));
  close_sandbox(arena, inner, NULL, status);
  Str result = gather_text(&translated);
  return status == SL_OK ? result : (Str){0};
}

Str sandbox_to_ssa(Arena *arena, Str text) {
  // Without its copies, a program has the swaps and lost copies that make leaving the form hard.
  static const sl_pass_options passes = {.passes = "ssa,fold-phis", .only = true, .keep_ssa = true};
  Gather converted = gather_make(arena, SIZE_MAX);
  arguments_write(&converted.out, arguments_in(arena, text));
  sl_context *inner = open_sandbox(arena);
  sl_module *module = NULL;
  sl_status status = read_bril(inner, &(RunRequest){.text = text}, &module);
  if (status == SL_OK) status = sl_optimize(module, &passes);
  if (status == SL_OK) status = sl_module_write(module, SL_FORMAT_BRIL, gather_sink(&converted));
  close_sandbox(arena, inner, module, status);
  Str result = gather_text(&converted);
  return status == SL_OK ? result : (Str){0};
}

Str module_to_testable_text(Arena *arena, Module *module) {
  Gather text = gather_make(arena, SIZE_MAX);
  if (module->sources.count && module->format == SL_FORMAT_BRIL)
    arguments_write(&text.out, arguments_in(arena, module->sources.at[0]->text));
  if (module->sources.count > 1) module_mark_modified(module); // then the imports are written out
  sl_status status = sl_module_write(module, SL_FORMAT_BRIL, gather_sink(&text));
  Str result = gather_text(&text);
  if (status != SL_OK) trap_raise(arena->context, status);
  return result;
}
