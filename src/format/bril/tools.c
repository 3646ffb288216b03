#include "format/bril/tools.h"
#include "format/bril/read/check.h"
#include "format/bril/write/print.h"

typedef struct {
  Module *module;
  Unit unit;
  sl_status outline_status;
  sl_format format;
  bool add_positions;
} Tool;

static void read_outline(Tool *tool, Arena *scratch) {
  Source *source = tool->module->sources.at[0];
  tool->unit = (Unit){source, .format = source_notation(source)};
  Parser parser;
  parser_init(&parser, tool->module, scratch, scratch);
  parse_outline(&parser, &tool->unit);
  tool->outline_status = parser.status;
}

static void raise_if_failed(const Tool *tool, sl_status status) {
  if (status != SL_OK) trap_raise(tool->module->context, status);
}

// Where JSON is due, no input at all means that an earlier tool in the pipe has failed.
static void refuse_if_empty(const Tool *tool) {
  Str text = tool->unit.source->text;
  if (strspn(text.at, " \t\r\n") == text.length)
    fail_at(tool->module->context, SL_ERROR_SYNTAX, module_locate(tool->module, NONE),
            "the input is empty");
}

// Null if the function's signature could not be read.
static Parser *read_body(Tool *tool, uint32_t index, Worker *worker) {
  const Definition *definition = &tool->unit.functions.at[index];
  if (definition->is_broken) return NULL;
  Parser *parser = worker_parser(worker, tool->module);
  parse_body(parser, definition);
  raise_if_failed(tool, parser->status);
  return parser;
}

// Valid until `room` is used again.
static const Position *position_to_write(const Tool *tool, uint32_t origin, const Position *stated,
                                         Position *room) {
  if (!tool->add_positions || tool->unit.format == SL_FORMAT_JSON) return stated;
  Location where = module_locate(tool->module, origin);
  *room = (Position){.start = {where.line, where.column, true}};
  return room;
}

static void translate_items(const Tool *tool, const Parser *parser, Printer *printer) {
  const Notation *notation = notation_for(tool->format);
  const Body *body = &parser->body;
  VEC(Word) words = {0};
  vec_reserve(parser->scratch, &words, 1);
  FOR_EACH(const Item, item, body->items) {
    Position room;
    const Position *position =
        position_to_write(tool, item->origin, item_position(body, item), &room);
    Word dest = item->dest != NONE ? word_of(body_name(body, item->dest)) : (Word){0};
    if (item->op == BRIL_LABEL) {
      notation->label(printer, dest, position);
      continue;
    }
    uint32_t count = item->arg_count + item->label_count + item->func_count;
    vec_reserve(parser->scratch, &words, count);
    for (uint32_t i = 0; i < count; i++)
      words.at[i] = word_of(body_name(body, item_args(body, item)[i]));
    notation->instruction(printer,
                          &(Statement){item_op_name(body, item), dest, item->type, item->arg_count,
                                       item->label_count, item->func_count, words.at,
                                       item_literal(body, item), position});
  }
}

static void translate_function(void *job, uint32_t index, Worker *worker) {
  Tool *tool = job;
  const Parser *parser = read_body(tool, index, worker);
  if (!parser) return;
  Printer printer = printer_for(tool->module, worker->out);
  Signature signature = tool->unit.functions.at[index].signature;
  Position room;
  signature.position = position_to_write(tool, signature.origin, signature.position, &room);
  // bril2txt takes a result called `void` for none.
  if (tool->format == SL_FORMAT_BRIL &&
      str_equal(bril_type_name(printer.types, signature.result), STR("void")))
    signature.result = TYPE_VOID;
  notation_for(tool->format)->begin_function(&printer, &signature, index == 0);
  translate_items(tool, parser, &printer);
  notation_for(tool->format)->end_function(&printer, &signature);
}

void bril_translate(Module *module, Arena *scratch, sl_format format, bool add_positions,
                    Out *out) {
  Tool tool = {module, .format = format, .add_positions = add_positions};
  read_outline(&tool, scratch);
  if (format == SL_FORMAT_BRIL) refuse_if_empty(&tool);
  const Unit *unit = &tool.unit;
  Frame frame = {unit->imports.at, unit->structs.at, unit->imports.count, unit->structs.count,
                 unit->functions.count};
  Printer printer = printer_for(module, out);
  notation_for(format)->begin_program(&printer, &frame);
  parallel_write(out, unit->functions.count, unit_weight(unit), translate_function, &tool);
  raise_if_failed(&tool, tool.outline_status);
  notation_for(format)->end_program(&printer, &frame);
}

static void check_one(void *job, uint32_t index, Worker *worker) {
  Tool *tool = job;
  Parser *parser = read_body(tool, index, worker);
  if (!parser) return;
  check_function_as_reference(parser, &tool->unit.functions.at[index]);
  raise_if_failed(tool, parser->status);
}

void bril_check_as_reference(Module *module, Arena *scratch) {
  Tool tool = {.module = module};
  read_outline(&tool, scratch);
  Unit *unit = &tool.unit;
  refuse_if_empty(&tool);
  FOR_EACH(Definition, function, unit->functions) // the last of a name counts
    *scope_declare(scratch, unit, function->signature.name, function) = function;
  parallel_for(module->context, unit->functions.count, unit_weight(unit), check_one, &tool);
  raise_if_failed(&tool, tool.outline_status);
}
