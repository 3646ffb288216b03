// Reading and writing modules, and telling their formats apart.
#include "api/attachments.h"
#include "api/ready.h"
#include "format/bril/bril.h"
#include "format/llvm/llvm.h"
#include "pass/pipeline.h"
#include <sluice/module.h>

static bool equals_ignoring_case(const char *text, const char *lower) {
  for (; *lower; text++, lower++)
    if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower) return false;
  return !*text;
}

sl_format sl_format_of_path(const char *path) {
  const char *dot = path ? strrchr(path, '.') : NULL;
  if (dot && equals_ignoring_case(dot, ".bril")) return SL_FORMAT_BRIL;
  if (dot && equals_ignoring_case(dot, ".json")) return SL_FORMAT_JSON;
  if (dot && equals_ignoring_case(dot, ".ll")) return SL_FORMAT_LLVM;
  return SL_FORMAT_AUTO;
}

#define BLANKS " \t\r\n\f\v"

// Both languages can start with `@name`. In LLVM IR that is a global, and `=` comes next.
static bool starts_llvm_global(const char *text) {
  if (text[1] == '"') return true;
  text += strcspn(text, BLANKS "=({:<#");
  return text[strspn(text, BLANKS)] == '=';
}

// SL_FORMAT_AUTO if no program starts like this. The source's padding ends `text` with a zero.
static sl_format format_of_text(const char *text) {
  static const char *const llvm_starts[] = {
      ";",   "%",      "!",       "$",      "^",          "/*",     "source_filename",
      "***", "define", "declare", "target", "attributes", "module", "uselistorder"};
  text += strspn(text, BLANKS);
  if (*text == '{' || *text == '[') return SL_FORMAT_JSON;
  if (*text == '@') return starts_llvm_global(text) ? SL_FORMAT_LLVM : SL_FORMAT_BRIL;
  for (size_t i = 0; i < COUNT_OF(llvm_starts); i++)
    if (strncmp(text, llvm_starts[i], strlen(llvm_starts[i])) == 0) return SL_FORMAT_LLVM;
  return *text == '#' || strncmp(text, "from", 4) == 0 ? SL_FORMAT_BRIL : SL_FORMAT_AUTO;
}

static bool is_bitcode(Str text) {
  return str_starts_with(text, STR("BC\xc0\xde")) || str_starts_with(text, STR("\xde\xc0\x17\x0b"));
}

// An error must not jump past the caller's function, so running out of memory is a refusal.
static bool gather_text(void *user, const char *bytes, size_t size) {
  Out *text = user;
  Trap trap;
  if (TRAP_SET(text->arena->context, &trap)) out_str(text, (Str){bytes, size});
  return trap_clear(&trap) == SL_OK;
}

// Puts the text in the place of the module's bitcode, under the same name.
static const Source *disassemble(Module *module, const sl_read_options *options) {
  Arena *scratch = &trap_current(module->context)->scratch;
  Source *source = module->sources.at[0];
  Out text = out_to_memory(scratch);
  const char *problem = options->disassemble(options->user, source->text.at, source->text.length,
                                             (sl_sink){gather_text, &text});
  if (problem)
    fail_at(module->context, SL_ERROR_UNSUPPORTED, module_locate(module, NONE), "%s", problem);
  return module_replace_source(module, scratch, out_text(&text));
}

// Why the text cannot be a program in any format, or null.
static const char *reason_to_refuse(Str text, sl_format format) {
  enum { SNIFFED_BYTES = 512 };
  // An LLVM module may hold nothing. Without a word of its format, a tool before this one failed.
  if (strspn(text.at, BLANKS) == text.length)
    return format == SL_FORMAT_LLVM ? NULL : "the input is empty";
  if (is_bitcode(text)) return "this is LLVM bitcode; llvm-dis turns it into text";
  if (str_starts_with(text, STR("!<arch>\n")))
    return "this is an archive; `ar x` takes out its members, which must be LLVM bitcode";
  if (text.length >= 4 && !text.at[0] != !text.at[1] && !text.at[0] == !text.at[2] &&
      !text.at[1] == !text.at[3])
    return "the file is UTF-16; save it as UTF-8";
  if (!format_of_text(text.at) && memchr(text.at, '\0', MIN(text.length, SNIFFED_BYTES)))
    return "this is a binary file, not Bril, LLVM IR or the bitcode that `clang -flto -c` writes";
  return NULL;
}

static void parse(Module *module, const char *path, const Str *text,
                  const sl_read_options *options) {
  if ((unsigned)options->format > SL_FORMAT_LLVM || (unsigned)options->checking > SL_CHECK_AT_RUN ||
      (unsigned)options->streamed_to > SL_FORMAT_COMPILED ||
      !are_strings(options->import_paths, options->import_path_count))
    fail(module->context, SL_ERROR_ARGUMENT, "the options for reading are not valid");
  const Source *source = module_add_source(module, path, text);
  sl_format format = options->format ? options->format : sl_format_of_path(path);
  if (options->disassemble && is_bitcode(source->text)) {
    source = disassemble(module, options);
    format = SL_FORMAT_LLVM;
  }
  const char *reason = reason_to_refuse(source->text, format);
  if (reason) fail_at(module->context, SL_ERROR_SYNTAX, module_locate(module, NONE), "%s", reason);
  if (!format) format = format_of_text(source->text.at);
  module->format = format ? format : SL_FORMAT_BRIL;
  sl_read_options chosen = *options;
  module->awaits_compiling = options->streamed_to == SL_FORMAT_COMPILED;
  if (module->awaits_compiling && module->format != SL_FORMAT_LLVM) chosen.streaming = false;
  (module->format == SL_FORMAT_LLVM ? llvm_read : bril_read)(module, &chosen);
}

static sl_status read_module(sl_context *context, const char *path, const Str *text,
                             const sl_read_options *options, sl_module **module) {
  if (module) *module = NULL;
  if (!context || !module || (text && !text->at && text->length)) return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    *module = module_new(context);
    parse(*module, path, text, options ? options : &(sl_read_options){0});
  }
  sl_status status = trap_clear(&trap);
  if (status != SL_OK) {
    sl_module_free(*module);
    *module = NULL;
  }
  return status;
}

sl_status sl_module_read(sl_context *context, const char *name, const char *text, size_t size,
                         const sl_read_options *options, sl_module **module) {
  return read_module(context, name ? name : "<text>", &(Str){text, size}, options, module);
}

sl_status sl_module_read_file(sl_context *context, const char *path, const sl_read_options *options,
                              sl_module **module) {
  return read_module(context, path, NULL, options, module);
}

static void write_module(Module *module, sl_format format, Out *out) {
  bool is_llvm = module->format == SL_FORMAT_LLVM;
  if (module->streaming && module->awaits_compiling)
    fail(module->context, SL_ERROR_ARGUMENT, "the module was read to be compiled, not written");
  if ((format == SL_FORMAT_LLVM) != is_llvm)
    fail_at(module->context, SL_ERROR_UNSUPPORTED, module_locate(module, NONE), "%s",
            is_llvm ? "LLVM IR cannot be written as Bril" : "Bril cannot be written as LLVM IR");
  pipeline_make_writable(module);
  if (is_llvm)
    llvm_write(module, out);
  else
    bril_write(module, format, out);
  out_flush(out);
}

sl_status sl_module_write(sl_module *module, sl_format format, sl_sink sink) {
  if (!sink.write || (unsigned)format > SL_FORMAT_LLVM) return SL_ERROR_ARGUMENT;
  sl_status status = module_ready_to_stream(module);
  if (status != SL_OK) return status;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    Out out = out_to_sink(&trap.scratch, sink);
    write_module(module, format ? format : sl_module_format(module), &out);
  }
  return trap_clear(&trap);
}

sl_format sl_module_format(const sl_module *module) {
  return module ? (sl_format)module->format : SL_FORMAT_AUTO;
}

const char *sl_module_import_path(const sl_module *module, size_t index) {
  bool exists = module && index < MAX(module->sources.count, 1) - 1;
  return exists ? module->sources.at[index + 1]->name : NULL;
}

void sl_module_free(sl_module *module) {
  if (!module) return;
  attachments_release(module);
  module_free(module);
}
