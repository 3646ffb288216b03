#include "format/bril/bril.h"
#include "format/bril/read/lower.h"
#include "format/bril/stream.h"
#include "ir/function_names.h"
#include "support/context.h"
#include "support/sort.h"

typedef struct {
  Module *module;
  const sl_read_options *options;
  Program program;
  atomic_bool is_dynamic;
} Reading;

static void read_function(void *job, uint32_t index, Worker *worker) {
  Reading *reading = job;
  Module *module = reading->module;
  const Definition *definition = reading->program.definitions.at[index];
  if (definition->is_broken) return;
  Function *fn = definition->symbol != NONE ? symbol_at(module, definition->symbol)->body : NULL;
  // A module that is to be written needs all its bodies.
  const char *wanted = reading->options->streaming ? NULL : reading->options->function;
  if (fn && !function_is_chosen(fn, wanted)) {
    fn->flags |= FUNCTION_UNREAD;
    return;
  }
  Parser *parser = worker_parser(worker, module);
  bool is_well_formed = lower_definition(parser, definition, reading->options->checking, fn);
  if ((!is_well_formed || parser->types.saw_any) && !reading->is_dynamic)
    reading->is_dynamic = true;
}

static void read_program(Module *module, const sl_read_options *options, Arena *scratch) {
  Parser parser;
  parser_init(&parser, module, options->streaming ? &module->arena : scratch, &module->arena);
  Reading reading = {module, options, link_program(&parser, options), false};
  if (options->streaming && parser.status == SL_OK &&
      stream_start(module, &reading.program, options))
    return;
  parallel_for(module->context, reading.program.definitions.count, reading.program.weight,
               read_function, &reading);
  if (parser.status != SL_OK) trap_raise(module->context, parser.status);
  if (reading.is_dynamic || parser.types.saw_any)
    FOR_EACH(Function *, fn, module->functions) (*fn)->flags |= FUNCTION_DYNAMIC;
}

static uint32_t source_called(const Module *module, const char *name) {
  uint32_t index = 0;
  while (index < module->sources.count &&
         (!name || strcmp(module->sources.at[index]->name, name) != 0))
    index++;
  return index;
}

// The outline, the parser and the checker each report on their own. People read by line.
static void sort_messages(const Module *module, size_t first, Arena *scratch) {
  Diagnostic *messages = module->context->diagnostics.at + first;
  uint32_t count = module->context->diagnostics.count - (uint32_t)first;
  Keyed *order = NEW_ARRAY(scratch, Keyed, count);
  for (uint32_t i = 0; i < count; i++) order[i] = (Keyed){messages[i].shown.column, i};
  sort_keyed(scratch, order, count);
  for (uint32_t i = 0; i < count; i++) {
    const sl_diagnostic *message = &messages[order[i].id].shown;
    order[i].key = (int64_t)source_called(module, message->file) << 32 | message->line;
  }
  sort_keyed(scratch, order, count);
  const Diagnostic *unsorted =
      memcpy(NEW_ARRAY(scratch, Diagnostic, count), messages, count * sizeof *messages);
  for (uint32_t i = 0; i < count; i++) messages[i] = unsorted[order[i].id];
}

void bril_read(Module *module, const sl_read_options *options) {
  sl_context *context = module->context;
  size_t first_message = sl_diagnostic_count(context);
  module->language = &bril_language;
  Trap trap;
  if (TRAP_SET(context, &trap)) read_program(module, options, &trap.scratch);
  sl_status status = trap_clear(&trap);
  if (status == SL_OK) return;
  if (sl_diagnostic_count(context) > first_message + 1) {
    if (TRAP_SET(context, &trap)) sort_messages(module, first_message, &trap.scratch);
    trap_propagate(&trap);
  }
  trap_raise(context, status);
}
