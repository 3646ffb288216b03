#include "api/ready.h"
#include "interp/text.h"
#include "support/embedded.h"
#include "target/target.h"
#include "target/wasm/wasm.h"
#include <sluice/pass.h>

static bool has_phis(const Module *module) {
  FOR_EACH(Function *, fn, module->functions)
    FOR_BLOCKS(block, *fn)
      if (is_phi(*fn, block_at(*fn, block)->first)) return true;
  return false;
}

static void compile(Module *module, const sl_compile_options *options, sl_sink sink, Arena *arena,
                    Arena *scratch) {
  Out out = out_to_sink(arena, sink);
  if (module->language->make_type && options->target != SL_TARGET_MASM) {
    wasm_write_module(module, (WasmForm){.as_text = options->target == SL_TARGET_WAT}, &out);
    out_flush(&out);
    return;
  }
  target_check(module, options->target);
  if (has_phis(module)) {
    sl_status status = sl_optimize(module, &(sl_pass_options){.passes = "ssa,from-ssa"});
    if (status != SL_OK) trap_raise(module->context, status);
  }
  if (options->target == SL_TARGET_MASM)
    masm_write(module, options, &out, arena, scratch);
  else
    wasm_write(module, options->target == SL_TARGET_WAT, &out, arena);
  out_flush(&out);
}

sl_status sl_compile(sl_module *module, const sl_compile_options *options, sl_sink sink) {
  static const sl_compile_options defaults;
  sl_status status = module_ready(module);
  if (status != SL_OK) return status;
  if (!options) options = &defaults;
  if (!sink.write || (unsigned)options->target > SL_TARGET_MASM ||
      (unsigned)options->form > SL_MASM_LINEAR)
    return SL_ERROR_ARGUMENT;
  Arena arena = arena_make(module->context);
  Trap trap;
  if (TRAP_SET(module->context, &trap)) compile(module, options, sink, &arena, &trap.scratch);
  arena_free(&arena);
  return trap_clear(&trap);
}

const char *sl_runtime_file(const char *name) {
  Str folder = STR("runtime/");
  for (const EmbeddedFile *file = embedded_files; name && file->path; file++)
    if (str_starts_with(str_of(file->path), folder) && !strcmp(file->path + folder.length, name))
      return file->text.at;
  return NULL;
}

static void parse_arguments(const Module *module, const char *const *texts, size_t count,
                            sl_argument *values, Arena *scratch) {
  static const sl_argument_type types[] = {[TAG_INT] = SL_ARGUMENT_INT,
                                           [TAG_BOOL] = SL_ARGUMENT_BOOL,
                                           [TAG_FLOAT] = SL_ARGUMENT_FLOAT,
                                           [TAG_CHAR] = SL_ARGUMENT_CHAR};
  const Slot *slots = parse_main_arguments(scratch, find_main(module), texts, count);
  for (size_t i = 0; i < count; i++) values[i] = (sl_argument){types[slots[i].key], slots[i].bits};
}

sl_status sl_parse_arguments(sl_module *module, const char *const *texts, size_t count,
                             sl_argument *values) {
  sl_status status = module_ready(module);
  if (status != SL_OK) return status;
  if (!are_strings(texts, count) || (count && !values)) return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(module->context, &trap))
    parse_arguments(module, texts, count, values, &trap.scratch);
  return trap_clear(&trap);
}
