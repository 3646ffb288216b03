// A whole WebAssembly module. Its functions are the builtins, the program's own, and last, if the
// program has a main, the one that is exported in its place. Each has a type of the same index.
#include "target/wasm/bril_wasm.h"

// The JavaScript API's limits, which the engines share.
enum { MOST_PARAMS = 1000, MOST_LOCALS = 50000, MOST_BODY_BYTES = 7654321 };

enum { TYPE_SECTION = 1, IMPORT_SECTION, FUNCTION_SECTION, MEMORY_SECTION = 5 };
enum { EXPORT_SECTION = 7, CODE_SECTION = 10 };

typedef struct {
  WasmWriter writer; // whose `out` each part sets for itself
  const Function *main;
  uint32_t function_count;
} Job;

typedef struct {
  WasmTypes params;
  WasmType result;
} Signature;

static WasmTypes types_until_void(const WasmType *types) {
  uint32_t count = 0;
  while (types[count] != WASM_VOID) count++;
  return (WasmTypes){(WasmType *)types, count, 0};
}

static bool is_entry(const Job *job, uint32_t index) {
  return job->main && index == job->function_count - 1;
}

static const Function *function_at(const Job *job, uint32_t index) {
  return is_entry(job, index) ? job->main
                              : job->writer.module->functions.at[index - WASM_BUILTIN_COUNT];
}

static Signature signature_of(const Job *job, uint32_t index, Arena *arena) {
  if (index < WASM_BUILTIN_COUNT)
    return (Signature){types_until_void(wasm_builtins[index].params), wasm_builtins[index].result};
  const Function *fn = function_at(job, index);
  Signature signature = {0};
  FOR_EACH(ValueId, param, fn->params)
    vec_push(arena, &signature.params, wasm_type(value_repr(fn, *param)));
  if (fn->return_type != TYPE_VOID) signature.result = wasm_type(type_repr(fn->return_type));
  return signature;
}

static void warn_of_limit(const Function *fn, size_t count, size_t most, const char *what) {
  if (count > most)
    diagnose(fn->module->context, SL_WARNING, module_locate(fn->module, fn->origin),
             "@%.*s has %zu %s; the module is valid, but Node and browsers take at most %zu",
             STR_ARGS(function_name(fn)), count, what, most);
}

// Writes the instructions, and returns the locals after the parameters.
static WasmTypes write_code(const Job *job, uint32_t index, Out *out, Worker *worker) {
  WasmWriter writer = job->writer;
  writer.out = out;
  if (index < WASM_BUILTIN_COUNT) {
    const WasmRoutine *routine = &wasm_builtins[index];
    for (size_t i = 0; i < routine->length; i++)
      wasm_emit(&writer, routine->code[i].op, routine->code[i].immediate);
    return types_until_void(routine->locals);
  }
  const Function *fn = function_at(job, index);
  if (is_entry(job, index)) {
    for (uint32_t i = 0; i < fn->params.count; i++) wasm_emit(&writer, W_GET, i);
    wasm_emit(&writer, W_CALL, writer.index[fn->symbol]);
    wasm_emit(&writer, W_CALL, WASM_CHECK_LEAKS);
    return (WasmTypes){0};
  }
  WasmTypes locals = wasm_write_code(&writer, fn, worker->scratch, worker->spare);
  warn_of_limit(fn, fn->params.count, MOST_PARAMS, "parameters");
  warn_of_limit(fn, fn->params.count + locals.count, MOST_LOCALS, "locals");
  if (!writer.as_text) warn_of_limit(fn, out_text(out).length, MOST_BODY_BYTES, "bytes of code");
  return locals;
}

// With a main, that is the only export. A module without one is a library, and exports all.
static bool is_exported(const Job *job, uint32_t index) {
  return index >= WASM_BUILTIN_COUNT && (!job->main || is_entry(job, index));
}

static void show_types(Out *out, const char *keyword, WasmTypes types) {
  if (!types.count) return;
  out_cstr(out, " (");
  out_cstr(out, keyword);
  FOR_EACH(WasmType, type, types)
    out_cstr(out, *type == WASM_I32 ? " i32" : *type == WASM_I64 ? " i64" : " f64");
  out_char(out, ')');
}

static void show_string(Out *out, Str text) {
  out_char(out, '"');
  for (size_t i = 0; i < text.length; i++) {
    unsigned char byte = (unsigned char)text.at[i];
    if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
      out_printf(out, "\\%02x", byte);
    else
      out_char(out, (char)byte);
  }
  out_char(out, '"');
}

static void show_function(void *data, uint32_t index, Worker *worker) {
  const Job *job = data;
  Out *out = worker->out;
  WasmWriter writer = job->writer;
  writer.out = out;
  out_cstr(out, "  (func ");
  if (is_entry(job, index))
    out_cstr(out, "$sluice:main");
  else
    wasm_write_function_name(&writer, index);
  if (index < WASM_IMPORT_COUNT)
    out_printf(out, " (import \"sluice\" \"%s\")", wasm_builtins[index].name);
  if (is_exported(job, index)) {
    out_cstr(out, " (export ");
    show_string(out, function_name(function_at(job, index)));
    out_char(out, ')');
  }
  Signature signature = signature_of(job, index, worker->scratch);
  show_types(out, "param", signature.params);
  show_types(out, "result", (WasmTypes){&signature.result, signature.result != WASM_VOID, 0});
  if (index >= WASM_IMPORT_COUNT) {
    Out code = out_to_memory(worker->scratch);
    show_types(out, "local", write_code(job, index, &code, worker));
    out_char(out, '\n');
    out_str(out, out_text(&code));
    out_cstr(out, "  ");
  }
  out_cstr(out, ")\n");
}

static void write_sized(Out *out, Str bytes) {
  wasm_write_unsigned(out, bytes.length);
  out_str(out, bytes);
}

static void encode_body(void *data, uint32_t item, Worker *worker) {
  Out code = out_to_memory(worker->scratch), head = out_to_memory(worker->scratch);
  WasmTypes locals = write_code(data, WASM_IMPORT_COUNT + item, &code, worker);
  out_char(&code, 0x0b);
  wasm_write_unsigned(&head, locals.count);
  FOR_EACH(WasmType, type, locals) {
    out_char(&head, 1);
    out_char(&head, (char)*type);
  }
  wasm_write_unsigned(worker->out, out_text(&head).length + out_text(&code).length);
  out_str(worker->out, out_text(&head));
  out_str(worker->out, out_text(&code));
}

static void end_section(Out *out, char id, Out *section) {
  out_char(out, id);
  write_sized(out, out_text(section));
  out_clear(section);
}

static void encode_types(const Job *job, Out *section, Arena *scratch) {
  wasm_write_unsigned(section, job->function_count);
  for (uint32_t index = 0; index < job->function_count; index++) {
    Signature signature = signature_of(job, index, scratch);
    out_char(section, 0x60);
    wasm_write_unsigned(section, signature.params.count);
    FOR_EACH(WasmType, type, signature.params) out_char(section, (char)*type);
    out_char(section, signature.result != WASM_VOID);
    if (signature.result != WASM_VOID) out_char(section, (char)signature.result);
  }
}

static void write_function_reference(Out *section, Str name, uint32_t index) {
  write_sized(section, name);
  out_char(section, 0);
  wasm_write_unsigned(section, index);
}

static void encode_module(Job *job, Out *out, Arena *scratch) {
  const Module *module = job->writer.module;
  uint32_t body_count = job->function_count - WASM_IMPORT_COUNT;
  Out section = out_to_memory(scratch);
  out_str(out, STR("\0asm\1\0\0\0"));
  encode_types(job, &section, scratch);
  end_section(out, TYPE_SECTION, &section);

  wasm_write_unsigned(&section, WASM_IMPORT_COUNT);
  for (uint32_t index = 0; index < WASM_IMPORT_COUNT; index++) {
    write_sized(&section, STR("sluice"));
    write_function_reference(&section, str_of(wasm_builtins[index].name), index);
  }
  end_section(out, IMPORT_SECTION, &section);

  wasm_write_unsigned(&section, body_count);
  for (uint32_t index = WASM_IMPORT_COUNT; index < job->function_count; index++)
    wasm_write_unsigned(&section, index);
  end_section(out, FUNCTION_SECTION, &section);

  out_str(&section, STR("\1\0\1")); // one memory, without a maximum, of one page
  end_section(out, MEMORY_SECTION, &section);

  wasm_write_unsigned(&section, job->main ? 1 : module->functions.count);
  for (uint32_t index = 0; index < job->function_count; index++)
    if (is_exported(job, index))
      write_function_reference(&section, function_name(function_at(job, index)), index);
  end_section(out, EXPORT_SECTION, &section);

  wasm_write_unsigned(&section, body_count);
  parallel_write(&section, body_count, module_weight(module), encode_body, job);
  end_section(out, CODE_SECTION, &section);
}

void wasm_write(const Module *module, bool as_text, Out *out, Arena *scratch) {
  uint32_t *index = NEW_IDS(scratch, module->symbols.count);
  for (uint32_t i = 0; i < module->functions.count; i++)
    index[module->functions.at[i]->symbol] = WASM_BUILTIN_COUNT + i;
  Job job = {{module, as_text, .index = index}, .main = target_main(module)};
  job.function_count = WASM_BUILTIN_COUNT + module->functions.count + (job.main != NULL);
  if (!as_text) {
    encode_module(&job, out, scratch);
    return;
  }
  out_cstr(out, "(module\n");
  parallel_write(out, job.function_count, module_weight(module), show_function, &job);
  out_cstr(out, "  (memory 1)\n)\n");
}
