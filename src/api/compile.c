#include "target/bril/compile.h"
#include "api/ready.h"
#include "interp/text.h"
#include "support/embedded.h"
#include "target/wasm/wasm.h"

static void compile(Module *module, const sl_compile_options *options, Out *out) {
  bool is_wasm = options->target == SL_TARGET_WASM || options->target == SL_TARGET_WAT;
  if (is_wasm && !module->language->runnable)
    wasm_write_module(module, (WasmForm){.as_text = options->target == SL_TARGET_WAT}, out);
  else
    bril_compile(module, options, out);
  out_flush(out);
}

sl_status sl_compile(sl_module *module, const sl_compile_options *options, sl_sink sink) {
  static const sl_compile_options defaults;
  if (!module) return SL_ERROR_ARGUMENT;
  sl_status status =
      module->awaits_compiling ? module_ready_to_stream(module) : module_ready(module);
  if (status != SL_OK) return status;
  if (!options) options = &defaults;
  if (!sink.write || (unsigned)options->target > SL_TARGET_LLVM ||
      (unsigned)options->form > SL_MASM_LINEAR)
    return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    Out out = out_to_sink(&trap.scratch, sink);
    compile(module, options, &out);
  }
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
