#include "target/bril/compile.h"
#include "format/llvm/llvm.h"
#include "target/bril/lower.h"
#include "target/target.h"
#include "target/wasm/wasm.h"

// What must be freed, whatever happens.
typedef struct {
  Arena arena;
  CheckedProgram checked;
  Module *low;
} Compilation;

static void compile(Compilation *job, const Module *module, const sl_compile_options *options,
                    Out *out, Arena *scratch) {
  checked_program_build(&job->checked, module, &job->arena);
  if (options->target == SL_TARGET_MASM) {
    masm_write(&job->checked, options, out, &job->arena, scratch);
    return;
  }
  bool is_native = options->target == SL_TARGET_LLVM;
  job->low = module_new(module->context);
  bril_lower(job->low, &job->checked, is_native ? MACHINE_NATIVE : MACHINE_WASM, scratch);
  if (is_native)
    llvm_write(job->low, out);
  else
    wasm_write_module(job->low, (WasmForm){options->target == SL_TARGET_WAT, .is_finished = true},
                      out);
}

void bril_compile(const Module *module, const sl_compile_options *options, Out *out) {
  target_check(module, options->target);
  Compilation job = {.arena = arena_make(module->context)};
  Trap trap;
  if (TRAP_SET(module->context, &trap)) compile(&job, module, options, out, &trap.scratch);
  if (job.low) module_free(job.low);
  checked_program_free(&job.checked);
  arena_free(&job.arena);
  trap_propagate(&trap);
}
