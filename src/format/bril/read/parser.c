#include "format/bril/read/parser.h"

static_assert(BRIL_OP_COUNT <= 64, "Body.ops_used has a bit for each operation");

// Typical sizes of an instruction, in bytes.
enum { TEXT_INSTRUCTION = 20, JSON_INSTRUCTION = 80 };

void parser_init(Parser *parser, Module *module, Arena *scratch, Arena *lasting) {
  *parser =
      (Parser){module, scratch, lasting, .types = {.table = &module->types, .scratch = scratch}};
  operation_index_init(&parser->operations);
}

Parser *worker_parser(Worker *worker, Module *module) {
  if (!worker->state) {
    worker->state = NEW_ARRAY(worker->lasting, Parser, 1);
    parser_init(worker->state, module, worker->scratch, &module->workers[worker->index].arena);
  }
  Parser *parser = worker->state;
  parser->status = SL_OK;
  return parser;
}

static const char *first_token(const Source *source) {
  return source->text.at + strspn(source->text.at, " \t\r\n");
}

// A file's name, or the caller, can promise the other notation than it holds.
static void refuse_other_notation(Parser *parser, const Unit *unit) {
  const char *first = first_token(unit->source);
  bool wants_json = unit->format == SL_FORMAT_JSON;
  if (wants_json ? *first != '@' && *first != '#' : *first != '{') return;
  parser_error(parser, first, "this looks like %s; rename the file, or give --from %s",
               wants_json ? "Bril text, not JSON" : "JSON, not Bril text",
               wants_json ? "bril" : "json");
  trap_raise(parser->module->context, SL_ERROR_SYNTAX);
}

void parse_outline(Parser *parser, Unit *unit) {
  parser->unit = unit;
  refuse_other_notation(parser, unit);
  (unit->format == SL_FORMAT_JSON ? json_parse_outline : text_parse_outline)(parser, unit);
}

size_t instructions_in(const Unit *unit, Str text) {
  return text.length / (unit->format == SL_FORMAT_JSON ? JSON_INSTRUCTION : TEXT_INSTRUCTION);
}

void parse_body(Parser *parser, const Definition *definition) {
  Arena *scratch = parser->scratch;
  Body *body = &parser->body;
  *body = (Body){0};
  parser->unit = definition->unit;
  parser->labels = parser->funcs = (IdVec){0};
  // The tables of a larger body grow as needed, so that they take no more memory than they must.
  size_t expected = MIN(instructions_in(parser->unit, definition->body), 500) + 8;
  vec_reserve(scratch, &body->items, 2 * expected);
  vec_reserve(scratch, &body->operands, 4 * expected);
  vec_reserve(scratch, &body->names, 2 * expected);
  hash_reserve(scratch, &body->name_index, expected);
  FOR_EACH(const Field, param, definition->signature.params)
    vec_push(scratch, &body->params, parser_name(parser, word_stem(param->name)));
  if (!definition->body.length) return;
  bool is_json = parser->unit->format == SL_FORMAT_JSON;
  (is_json ? json_parse_body : text_parse_body)(parser, definition->body);
  arena_discard(scratch, body->name_index.slots, body->name_index.capacity * sizeof(HashSlot));
  body->name_index = (HashIndex){0};
}

sl_format source_notation(const Source *source) {
  return *first_token(source) == '{' ? SL_FORMAT_JSON : SL_FORMAT_BRIL;
}

void position_apply(const Position *position, Location *where) {
  if (!position || !position->start.given) return;
  *where = (Location){position->file.at ? position->file.at : position->stand_in,
                      .line = position->start.row, .column = position->start.col};
}

Location position_locate(const Module *module, uint32_t origin, const Position *position) {
  Location where = module_locate(module, origin);
  position_apply(position, &where);
  return where;
}

void parser_error(Parser *parser, const char *at, const char *format, ...) {
  ArenaMark mark = arena_mark(parser->scratch);
  Out message = out_to_memory(parser->scratch);
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&message, format, arguments);
  va_end(arguments);
  diagnose(parser->module->context, SL_ERROR,
           module_locate(parser->module, parser_origin(parser, at)), "%.*s",
           STR_ARGS(out_text(&message)));
  arena_release(parser->scratch, mark);
  parser->status = SL_ERROR_SYNTAX;
}

void parser_refuse_deep_type(Parser *parser, const char *at) {
  parser_error(parser, at, "this type is nested more than %d deep", DEEPEST_TYPE);
  trap_raise(parser->module->context, SL_ERROR_LIMIT);
}

Definition *parser_add_definition(Parser *parser, Unit *unit, const char *at) {
  vec_push(parser->scratch, &unit->functions,
           (Definition){.signature = {.result = TYPE_VOID, .origin = parser_origin(parser, at)},
                        .unit = unit,
                        .symbol = NONE,
                        .redefined_at = NONE});
  return &vec_last(&unit->functions);
}

void parser_move_labels_and_funcs(Parser *parser, Item *item) {
  if (parser->funcs.count > UINT16_MAX)
    fail_at(parser->module->context, SL_ERROR_LIMIT, module_locate(parser->module, item->origin),
            "an instruction names more than %d functions", UINT16_MAX);
  IdVec *operands = &parser->body.operands;
  FOR_EACH(NameId, label, parser->labels) vec_push(parser->scratch, operands, *label);
  FOR_EACH(NameId, func, parser->funcs) vec_push(parser->scratch, operands, *func);
  item->label_count = parser->labels.count;
  item->func_count = (uint16_t)parser->funcs.count;
  parser->labels.count = parser->funcs.count = 0;
}

void parser_add_op_name(Parser *parser, Str name) {
  NameId id = parser_name(parser, name);
  vec_push(parser->scratch, &parser->body.operands, id);
}
