#include "format/bril/bril.h"
#include "format/bril/link.h"
#include "format/bril/lower.h"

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
  const char *wanted = reading->options->function;
  if (fn && wanted && !str_equal(function_name(fn), str_of(wanted))) {
    fn->flags |= FUNCTION_UNREAD;
    return;
  }
  Parser *parser = worker_parser(worker, module);
  parse_body(parser, definition);
  Checker checker = check_function(parser, definition, reading->options->checking);
  if (parser->status != SL_OK) trap_raise(module->context, parser->status);
  if (fn) lower_function(&checker, fn);
  if ((checker.is_ill_formed || parser->types.saw_any) && !reading->is_dynamic)
    reading->is_dynamic = true;
}

static void read_program(Module *module, const sl_read_options *options, Arena *scratch) {
  Parser parser;
  parser_init(&parser, module, scratch, &module->arena);
  Reading reading = {module, options, link_program(&parser, options), false};
  parallel_for(module->context, reading.program.definitions.count, reading.program.weight,
               read_function, &reading);
  if (parser.status != SL_OK) trap_raise(module->context, parser.status);
  if (reading.is_dynamic || parser.types.saw_any)
    FOR_EACH(Function *, fn, module->functions) (*fn)->flags |= FUNCTION_DYNAMIC;
}

void bril_read(Module *module, const sl_read_options *options) {
  module->language = &bril_language;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) read_program(module, options, &trap.scratch);
  trap_propagate(&trap);
}
