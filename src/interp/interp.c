#include "interp/interp.h"
#include "format/bril/faults.h"
#include "interp/machine.h"
#include "interp/text.h"

static bool drop_output(UNUSED void *user, UNUSED const char *bytes, UNUSED size_t size) {
  return true;
}

// The stack starts as the frame that calls main, then the start of main's own, with its arguments.
static void make_stack(Machine *machine, const Slot *arguments, size_t count) {
  Slot *slots = NEW_ZEROED(machine->arena, Slot, 2 + count);
  memcpy(slots + 2, arguments, count * sizeof *slots);
  machine->stack = (char *)slots;
  machine->stack_end = (char *)(slots + 2 + count);
}

static uint64_t run_to_end(Machine *machine) {
  uint64_t executed = machine_execute(machine);
  machine->frame = NULL;
  if (executed > machine->step_limit) fault_step_limit(machine, NULL);
  const Allocation *leak = heap_first_leak(&machine->heap);
  if (leak) fault(machine, &machine->program.ops.at[leak->origin], SAYS_LEAK);
  out_flush(&machine->out);
  return executed;
}

static void report_blocks(const Program *program, const sl_run_options *options) {
  for (uint32_t i = 0; i < program->module->functions.count; i++) {
    const uint64_t *counts = program->routines[i].block_counts;
    FOR_BLOCKS(block, program->module->functions.at[i]) {
      if (counts[block]) options->report_block(options->user, i, block, counts[block]);
    }
  }
}

uint64_t interpret_traced(const Module *module, const sl_run_options *options, const Tracer *tracer,
                          Arena *scratch) {
  sl_context *context = module->context;
  if (!module->language->runnable)
    fail(context, SL_ERROR_UNSUPPORTED, "only Bril can be run, and this is %s",
         module->language->name);
  const Function *main = find_main(module);
  const Slot *arguments =
      parse_main_arguments(scratch, main, options->arguments, options->argument_count);
  Machine *machine = NEW(scratch, Machine);
  machine->arena = machine->undo.arena = scratch;
  machine->out =
      out_to_sink(scratch, options->output.write ? options->output : (sl_sink){drop_output, NULL});
  machine->tracer = tracer;
  machine->step_limit = options->step_limit ? options->step_limit : UINT64_MAX;
  machine->stack_limit = options->stack_limit ? options->stack_limit : DEFAULT_STACK_LIMIT;
  machine->heap_limit = options->heap_limit ? options->heap_limit : DEFAULT_HEAP_LIMIT;
  machine->heap = heap_make(scratch, machine->heap_limit);

  make_stack(machine, arguments, options->argument_count);

  volatile uint64_t executed = 0;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    machine->program =
        lower_module(scratch, &trap.scratch, module, main, options->report_block, tracer);
    arena_free(&trap.scratch);
    executed = run_to_end(machine);
  }
  if (options->report_block && machine->program.routines) report_blocks(&machine->program, options);
  if (trap.status == SL_ERROR_MEMORY) { // what the program printed is still its output
    trap_clear(&trap);
    out_flush(&machine->out);
    trap_raise(context, SL_ERROR_MEMORY);
  }
  trap_propagate(&trap);
  return executed;
}
