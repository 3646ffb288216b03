// The lowered module starts as the run-time support, read from its text, and then gets a function
// for each of the program's.
#include "format/llvm/built.h"
#include "format/llvm/llvm.h"
#include "pass/pipeline.h"
#include "support/embedded.h"
#include "target/bril/lowering.h"

static void read_support(BrilLowering *lowering, MachineKind machine, Arena *scratch) {
  static const char *const names[SUPPORT_COUNT] = {
#define SUPPORT(id, name) "sluice." name,
#include "target/bril/support.def"
#undef SUPPORT
  };
  Module *low = lowering->low;
  Out text = out_to_memory(scratch);
  bool is_native = machine == MACHINE_NATIVE;
  if (!is_native)
    out_cstr(&text, "target datalayout = \"e-m:e-p:32:32-i64:64-n32:64-S128\"\n"
                    "target triple = \"wasm32-unknown-unknown\"\n");
  out_str(&text, embedded_file("runtime/bril/common.ll"));
  out_char(&text, '\n');
  out_str(&text, embedded_file(is_native ? "runtime/bril/native.ll" : "runtime/bril/wasm.ll"));
  if (is_native) write_messages(&text, lowering, scratch);
  Str whole = out_text(&text);
  module_add_source(low, "runtime/bril", &whole);
  low->format = SL_FORMAT_LLVM;
  llvm_read(low, &(sl_read_options){0});
  module_describe(low);
  if (!is_native) vec_push(&low->arena, &low->object.features, STR("+bulk-memory"));
  for (Support i = 0; i < SUPPORT_COUNT; i++)
    lowering->support[i] = llvm_find_symbol(low, scratch, str_of(names[i]));
}

Function *define_function(Module *low, Arena *scratch, const char *prefix, Str name, TypeId result,
                          IdVec params) {
  Out whole_name = out_to_memory(scratch);
  out_cstr(&whole_name, prefix);
  out_str(&whole_name, name);
  TypeId signature =
      module_type(low, scratch, (TypeShape){FORM_FUNCTION, result, params.count, params.at});
  SymbolId symbol = llvm_declare_function(low, scratch, out_text(&whole_name), signature);
  Function *fn = llvm_define_function(low, symbol);
  llvm_set_linkage(low, symbol, LINK_INTERNAL);
  FOR_EACH(TypeId, type, params) value_new_parameter(fn, *type, NONE);
  return fn;
}

static SymbolId add_function(Module *low, const Function *source, Arena *scratch) {
  ArenaMark mark = arena_mark(scratch);
  IdVec types = {0};
  FOR_EACH(ValueId, param, source->params) {
    TypeId type = value_at(source, *param)->type;
    vec_push(scratch, &types, lowered_type(type));
    if (is_pointer(type)) vec_push(scratch, &types, TYPE_I64);
  }
  vec_push(scratch, &types, TYPE_I32);
  Function *fn = define_function(low, scratch, "bril.", function_name(source),
                                 lowered_type(source->return_type), types);
  arena_release(scratch, mark);
  return fn->symbol;
}

static void lower_function(void *job, uint32_t index, Worker *worker) {
  const BrilLowering *lowering = job;
  const CheckedProgram *program = lowering->program;
  lower_body(lowering, program->bodies[program->module->functions.at[index]->symbol], worker);
}

// With a main, that is the only export. A module without one is a library, and exports all.
static void define_exports(const BrilLowering *lowering, Arena *scratch) {
  const Module *module = lowering->program->module;
  const Function *main = target_main(module);
  FOR_EACH(Function *, fn, module->functions) {
    ArenaMark mark = arena_mark(scratch);
    if (!main || *fn == main) define_wasm_export(lowering, *fn, scratch);
    arena_release(scratch, mark);
  }
}

void bril_lower(Module *low, const CheckedProgram *program, MachineKind machine, Arena *scratch) {
  const Module *module = program->module;
  BrilLowering lowering = {program, low, call_graph_build(&low->arena, scratch, module).recursive,
                           NEW_IDS(scratch, module->symbols.count),
                           .sites.of_function =
                               NEW_ZEROED(scratch, FunctionSites, module->symbols.count)};
  read_support(&lowering, machine, scratch);
  FOR_EACH(Function *, fn, module->functions)
    lowering.lowered[(*fn)->symbol] = add_function(low, *fn, scratch);
  parallel_for(module->context, module->functions.count, module_weight(module), lower_function,
               &lowering);
  if (machine == MACHINE_NATIVE)
    define_native_start(&lowering, scratch);
  else
    define_exports(&lowering, scratch);
  // Clang does its own inlining, but nothing follows for WebAssembly.
  sl_pass_options tidy = {.passes = machine == MACHINE_NATIVE ? "dce,simplify-cfg,dead-functions"
                                                              : "always-inline,dce,simplify-cfg",
                          .only = true};
  pipeline_run(low, pipeline_choose(scratch, low, &tidy), &tidy, NULL);
}
