// Compiles a module's functions on all threads, and then writes it.
#include "ir/clone.h"
#include "target/wasm/coder.h"
#include "target/wasm/image.h"
#include "target/wasm/wasm.h"

// The JavaScript API's limits, which the engines share.
enum { MOST_PARAMS = 1000, MOST_LOCALS = 50000, MOST_BODY_BYTES = 7654321 };

typedef struct {
  Module *module;
  LowerTarget target;
  Body **bodies; // by symbol
  struct {
    Function copy; // lowering works on this
    Arena bodies;
  } workers[MAX_WORKERS];
} Job;

static _Noreturn void refuse(const Module *module, uint32_t origin, const char *what) {
  fail_at(module->context, SL_ERROR_UNSUPPORTED, module_locate(module, origin),
          "cannot compile to WebAssembly: %s is not supported", what);
}

static bool has_feature(const ObjectRows *object, char sign, Str name) {
  FOR_EACH(const Str, feature, object->features)
    if (*feature->at == sign && str_equal((Str){feature->at + 1, feature->length - 1}, name))
      return true;
  return false;
}

// What "generic" stands for has grown. Since LLVM 20, which also came to state the alignment of an
// i128, it has all that is asked about here. clang lists the features anyway, but rustc does not.
static bool may_use(const ObjectRows *object, Str name) {
  bool is_recent = object->layout.length &&
                   memmem(object->layout.at, object->layout.length, "i128:128", strlen("i128:128"));
  bool is_implied = is_recent && object->cpu.length && !str_equal(object->cpu, STR("mvp"));
  return has_feature(object, '+', name) || (is_implied && !has_feature(object, '-', name));
}

static LowerTarget choose_target(const Module *module, WasmForm form) {
  const ObjectRows *object = &module->object;
  if (str_starts_with(object->triple, STR("wasm64"))) refuse(module, NONE, "wasm64");
  if (!str_starts_with(object->triple, STR("wasm32")) && !form.is_finished)
    fail_at(module->context, SL_ERROR_UNSUPPORTED, module_locate(module, NONE),
            "cannot compile to WebAssembly: this IR is for %s%.*s; make it with `clang "
            "--target=wasm32-wasi` or `rustc --target wasm32-wasip1`",
            object->triple.length ? "" : "no stated target",
            STR_ARGS(object->triple.length ? object->triple : STR("")));
  if (module->big_endian || type_at(&module->types, TYPE_PTR)->size != 4)
    refuse(module, NONE, "a `target datalayout` other than wasm32's");
  if (object->assembly_origin) refuse(module, object->assembly_origin, "inline assembly");
  if (object->is_position_independent) refuse(module, NONE, "position-independent code");
  if (object->abi.length && !str_equal(object->abi, STR("mvp")))
    refuse(module, NONE, "the multi-value ABI");
  if (has_feature(object, '+', STR("atomics")))
    refuse(module, NONE, "the feature +atomics (threads)");
  return (LowerTarget){.name = "WebAssembly",
                       .extends_signs = may_use(object, STR("sign-ext")),
                       .saturates = may_use(object, STR("nontrapping-fptoint")),
                       .copies_memory = may_use(object, STR("bulk-memory")) ||
                                        has_feature(object, '+', STR("bulk-memory-opt")),
                       .passes_vectors = has_feature(object, '+', STR("simd128"))};
}

static void warn_of_limit(const Function *fn, size_t count, size_t most, const char *what) {
  if (count > most)
    diagnose(fn->module->context, SL_WARNING, module_locate(fn->module, fn->origin),
             "@%.*s has %zu %s; the module is valid, but Node and browsers take at most %zu",
             STR_ARGS(function_name(fn)), count, what, most);
}

// A volatile access looks like an atomic one.
static bool may_have_atomics(const Function *fn) {
  FOR_EACH(const Inst, inst, fn->insts)
    if (inst->effects & EFFECT_ORDERED &&
        (inst->op == OP_LOAD || inst->op == OP_STORE || inst->op == OP_OPAQUE))
      return true;
  return false;
}

static Body compile_function(const Job *job, Function *fn, Worker *worker, Arena *lasting) {
  bool had_atomics = may_have_atomics(fn);
  Analyses analyses = analyses_make(fn, worker->spare, worker->scratch);
  lower_function(fn, &job->target, &analyses, worker->scratch);
  Coder coder = {.fn = fn, .target = &job->target, .analyses = &analyses, .arena = worker->scratch};
  select_instructions(&coder);
  stack_operands(&coder);
  assign_locals(&coder);
  Body body = write_wasm_body(&coder, lasting);
  body.had_atomics = had_atomics;
  warn_of_limit(fn, fn->params.count, MOST_PARAMS, "parameters");
  warn_of_limit(fn, coder.local_types.count, MOST_LOCALS, "locals");
  warn_of_limit(fn, body.code.length, MOST_BODY_BYTES, "bytes of code");
  return body;
}

static void compile_item(void *data, uint32_t index, Worker *worker) {
  Job *job = data;
  Module *module = job->module;
  Function *fn = module->functions.at[index];
  if (module->unloaded_weight) module->language->load_body(fn, worker);
  if (fn->flags & FUNCTION_UNREAD) refuse(module, fn->origin, "a function whose body was not read");
  if (symbol_at(module, fn->symbol)->row->linkage == LINK_AVAILABLE) return;
  if (!module->streaming) {
    arena_free(&job->workers[worker->index].copy.arena); // after an error
    function_clone(&job->workers[worker->index].copy, fn);
    fn = &job->workers[worker->index].copy;
  }
  Arena *lasting = &job->workers[worker->index].bodies;
  Body body = compile_function(job, fn, worker, lasting);
  *(job->bodies[fn->symbol] = NEW(lasting, Body)) = body;
  arena_free(&fn->arena);
}

static size_t weigh_item(const void *data, uint32_t index) {
  const Function *fn = ((const Job *)data)->module->functions.at[index];
  return fn->flags & FUNCTION_UNREAD ? fn->unloaded_weight : fn->insts.count;
}

static void load_item(void *data, uint32_t index, Worker *worker) {
  Module *module = data;
  module->language->load_body(module->functions.at[index], worker);
}

static void compile_module(Job *job, WasmForm form, Out *out, Arena *arena) {
  Module *module = job->module;
  module_describe(module);
  job->target = choose_target(module, form);
  if (module->unloaded_weight && lowering_needs_all_bodies(module)) {
    parallel_for(module->context, module->functions.count, module->unloaded_weight, load_item,
                 module);
    module->language->finish_loading(module);
  }
  lowering_prepare(module, &job->target, arena);
  uint32_t count = module->symbols.count;
  job->bodies = NEW_ZEROED(arena, Body *, count);
  parallel_for_uneven(arena, module->functions.count,
                      module_weight(module) + module->unloaded_weight, weigh_item, compile_item,
                      job);
  module_settle_symbols(module);
  Image image = {module, &job->target, arena, .is_finished = form.is_finished};
  image_build(&image, job->bodies, count);
  if (form.as_text)
    image_write_text(&image, out);
  else
    image_write_binary(&image, out);
}

void wasm_write_module(Module *module, WasmForm form, Out *out) {
  Job *job = NEW(out->arena, Job);
  job->module = module;
  for (unsigned i = 0; i < MAX_WORKERS; i++)
    job->workers[i].copy.arena = job->workers[i].bodies = arena_make(module->context);
  Trap trap;
  if (TRAP_SET(module->context, &trap)) compile_module(job, form, out, &trap.scratch);
  for (unsigned i = 0; i < MAX_WORKERS; i++) {
    arena_free(&job->workers[i].copy.arena);
    arena_free(&job->workers[i].bodies);
  }
  module->broken |= module->streaming;
  trap_propagate(&trap);
}
