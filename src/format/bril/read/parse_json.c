// The JSON form, built from YAJL's events as they come.
#include "format/bril/read/json_scan.h"
#include "format/bril/read/json_schema.h"
#include "format/bril/read/parser.h"
#include "format/json_memory.h"
#include "ir/value.h"

// An object or array that is open.
typedef struct {
  Slot slot;
  const char *at;
  uint64_t members; // a bit for each Slot that a key has named
  Str type_name;    // in a type object: the key, and the type under it
  TypeId inner_type;
  uint32_t type_depth;
} Container;

static_assert(SLOT_COUNT <= 64, "a word has a bit for each slot");

enum { DEEPEST_CONTAINER = DEEPEST_TYPE + 8 };

typedef struct {
  Parser *parser;
  Unit *unit; // null while a body is read
  yajl_alloc_funcs allocator;
  yajl_handle yajl;
  const char *chunk; // what YAJL is reading
  Slot slot;         // of the next value
  Container *top;    // the outermost stands for the file
  size_t ignored_depth;
  bool at_body, has_functions;

  // The function or item in hand.
  Item *item;
  Str op, label;
  Literal literal;
  bool is_minus_zero, is_broken;
  Position position;
} Json;

static Str whole_file(const Json *json) { return json->parser->unit->source->text; }

// The last byte of the token that YAJL has just read.
static const char *here(const Json *json) {
  return json->chunk + MAX(yajl_get_bytes_consumed(json->yajl), 1) - 1;
}

// What a pass in Python is apt to print in place of JSON, or null.
static const char *likely_slip(const Json *json, const char *at) {
  Str file = whole_file(json), rest = str_between(at, file.at + file.length);
  if (str_starts_with(rest, STR("'"))) return "strings take double quotes";
  if (str_starts_with(rest, STR("NaN"))) return "it has no NaN";
  if (str_starts_with(rest, STR("Infinity")) || str_starts_with(rest, STR("-Infinity")))
    return "it has no Infinity; write 1e999";
  return NULL;
}

static _Noreturn void refuse_syntax(Json *json, const char *at) {
  const char *message = (const char *)yajl_get_error(json->yajl, 0, NULL, 0);
  const char *colon = strchr(message, ':');
  if (colon) message = colon + 2;
  const char *slip = likely_slip(json, at);
  if (slip) message = slip;
  size_t length = strcspn(message, "\n");
  if (strstr(message, "premature EOF"))
    parser_error(json->parser, at, "the JSON is cut off: the file ends here");
  else
    parser_error(json->parser, at, "not valid JSON: %.*s",
                 (int)(length - (length && message[length - 1] == '.')), message);
  trap_raise(json->parser->module->context, SL_ERROR_SYNTAX);
}

static bool feed(Json *json, Str text) {
  json->chunk = text.at;
  return yajl_parse(json->yajl, (const unsigned char *)text.at, text.length) == yajl_status_ok;
}

// A slip in a body can throw the search for its end off, so that the outline goes wrong somewhere
// else. This finds the first place where the file is not JSON, if there is one.
static void refuse_if_not_json(const Json *outline) {
  Json json = {outline->parser, .allocator = outline->allocator};
  json.yajl = yajl_alloc(NULL, &json.allocator, NULL);
  Str text = whole_file(&json);
  if (!feed(&json, text)) refuse_syntax(&json, here(&json));
  while (text.length && (uint8_t)text.at[text.length - 1] <= ' ') text.length--;
  if (yajl_complete_parse(json.yajl) != yajl_status_ok) refuse_syntax(&json, text.at + text.length);
}

static void expected(Json *json, const char *at, Slot slot) {
  if (json->unit && json->parser->status == SL_OK) refuse_if_not_json(json);
  parser_error(json->parser, at, "expected %s", slot_rules[slot].expected);
  json->is_broken = true;
}

// Whether the value that has just begun is to be used. A member that is null counts as left out.
static inline bool accepts(Json *json, Shape shape) {
  const SlotRule *rule = &slot_rules[json->slot];
  if (LIKELY(rule->shapes & shape)) return true;
  bool is_member = !slot_rules[json->top->slot].element && json->slot != SLOT_PROGRAM;
  if (rule->expected && !(shape == SHAPE_NULL && is_member)) expected(json, here(json), json->slot);
  return false;
}

// Text that is padded and lasts. YAJL hands over a slice of the file unless it had to unescape it.
static inline Str keep(Json *json, const void *bytes, size_t length) {
  if (LIKELY(str_is_within(whole_file(json), bytes))) return (Str){bytes, length};
  return (Str){memcpy(NEW_ZEROED(json->parser->lasting, char, length + LANES), bytes, length),
               length};
}

static Definition *function_in_hand(const Json *json) { return &vec_last(&json->unit->functions); }
static Field *param_in_hand(const Json *json) {
  return &vec_last(&function_in_hand(json)->signature.params);
}
static Import *import_in_hand(const Json *json) { return &vec_last(&json->unit->imports); }
static Imported *imported_in_hand(const Json *json) {
  return &vec_last(&import_in_hand(json)->functions);
}
static Point *point_in_hand(Json *json) {
  return json->top->slot == SLOT_START ? &json->position.start : &json->position.end;
}

static inline void set_type(Json *json, TypeId type) {
  switch (json->top->slot) {
  case SLOT_ITEM: json->item->type = type; break;
  case SLOT_PARAM: param_in_hand(json)->type = type; break;
  case SLOT_FUNCTION: function_in_hand(json)->signature.result = type; break;
  default: json->top->inner_type = type;
  }
}

static inline void add_operand(Parser *parser, IdVec *list, Str text) {
  NameId name = parser_name(parser, text);
  vec_push(parser->scratch, list, name);
}

// YAJL lets some bytes through that are not UTF-8, and makes other characters of lone surrogates.
static inline bool is_unicode(const Json *json, Str text) {
  if (!str_is_within(whole_file(json), text.at) && json_has_lone_surrogate(here(json)))
    return false;
  if (LIKELY(text.length <= 8 && !(padded_head(text) & 0x8080808080808080U))) return true;
  for (size_t i = 0, length; i < text.length; i += length)
    if (!(length = utf8_decode((Str){text.at + i, text.length - i}, &(uint32_t){0}))) return false;
  return true;
}

static int on_string(void *data, const unsigned char *bytes, size_t length) {
  Json *json = data;
  Parser *parser = json->parser;
  if (!accepts(json, SHAPE_STRING)) return true;
  Str text = keep(json, bytes, length);
  if (UNLIKELY(!is_unicode(json, text)) && json->slot != SLOT_FILE) {
    parser_error(parser, here(json), "this string is not valid Unicode");
    json->is_broken = true;
  }
  switch (json->slot) {
  case SLOT_OP: json->op = text; break;
  case SLOT_LABEL: json->label = text; break;
  case SLOT_DEST: json->item->dest = parser_name(parser, text); break;
  case SLOT_ARG: add_operand(parser, &parser->body.operands, text); break;
  case SLOT_TARGET: add_operand(parser, &parser->labels, text); break;
  case SLOT_CALLEE: add_operand(parser, &parser->funcs, text); break;
  case SLOT_VALUE: json->literal = literal_from_string(text); break;
  case SLOT_FILE: json->position.file = arena_copy_str(parser->lasting, text); break;
  case SLOT_FUNCTION_NAME: function_in_hand(json)->signature.name = text; break;
  case SLOT_PARAM_NAME: param_in_hand(json)->name = word_of(text); break;
  case SLOT_PATH: import_in_hand(json)->path = text; break;
  case SLOT_IMPORTED_NAME: imported_in_hand(json)->name = text; break;
  case SLOT_ALIAS: imported_in_hand(json)->alias = text; break;
  default: set_type(json, bril_type_make(&parser->types, text, NONE));
  }
  return true;
}

static int on_number(void *data, const char *digits, size_t length) {
  Json *json = data;
  if (!accepts(json, SHAPE_NUMBER)) return true;
  Literal number = literal_from_number(json->parser->scratch, keep(json, digits, length));
  if (json->slot == SLOT_VALUE) {
    json->literal = number;
    json->is_minus_zero = str_equal((Str){digits, length}, STR("-0"));
  } else if (number.kind == LITERAL_INT && number.bits <= UINT32_MAX) {
    Point *point = point_in_hand(json);
    *(json->slot == SLOT_ROW ? &point->row : &point->col) = (uint32_t)number.bits;
    point->given = true;
  }
  return true;
}

static int on_boolean(void *data, int truth) {
  Json *json = data;
  if (accepts(json, SHAPE_BOOLEAN)) json->literal = (Literal){LITERAL_BOOL, .bits = truth != 0};
  return true;
}

static int on_null(void *data) {
  accepts(data, SHAPE_NULL);
  return true;
}

static bool is_type(Slot slot) { return slot == SLOT_TYPE || slot == SLOT_INNER_TYPE; }

// Among several keys of a type, "ptr" counts, or else the first that holds a type.
static Slot type_member(Json *json, Str key) {
  Container *type = json->top;
  if (type->inner_type != NONE && !str_equal(key, STR("ptr"))) return SLOT_IGNORED;
  type->type_name = keep(json, key.at, key.length);
  type->inner_type = NONE;
  return SLOT_INNER_TYPE;
}

// Of two members with one key the last counts, as in JavaScript and Python.
static void forget_member(Json *json) {
  Parser *parser = json->parser;
  switch (json->slot) {
  case SLOT_FUNCTIONS:
    json->unit->functions.count = 0;
    json->has_functions = false;
    break;
  case SLOT_FUNCTION_NAME: function_in_hand(json)->signature.name = (Str){0}; break;
  case SLOT_PARAMS: function_in_hand(json)->signature.params.count = 0; break;
  case SLOT_PARAM_NAME: param_in_hand(json)->name = (Word){0}; break;
  case SLOT_BODY: function_in_hand(json)->body = (Str){0}; break;
  case SLOT_OP: json->op = (Str){0}; break;
  case SLOT_DEST: json->item->dest = NONE; break;
  case SLOT_LABEL: json->label = (Str){0}; break;
  case SLOT_VALUE:
    json->literal.kind = LITERAL_NONE;
    json->is_minus_zero = false;
    break;
  case SLOT_ARGS: parser->body.operands.count = json->item->first; break;
  case SLOT_TARGETS: parser->labels.count = 0; break;
  case SLOT_CALLEES: parser->funcs.count = 0; break;
  case SLOT_TYPE: set_type(json, json->top->slot == SLOT_FUNCTION ? TYPE_VOID : NONE); break;
  case SLOT_START: json->position.start = (Point){0}; break;
  case SLOT_END: json->position.end = (Point){0}; break;
  case SLOT_ROW: point_in_hand(json)->row = 0; break;
  case SLOT_COLUMN: point_in_hand(json)->col = 0; break;
  case SLOT_FILE: json->position.file = (Str){0}; break;
  case SLOT_IMPORTS: json->unit->imports.count = 0; break;
  case SLOT_PATH: import_in_hand(json)->path = (Str){0}; break;
  case SLOT_IMPORTED_LIST: import_in_hand(json)->functions.count = 0; break;
  case SLOT_IMPORTED_NAME: imported_in_hand(json)->name = (Str){0}; break;
  case SLOT_ALIAS: imported_in_hand(json)->alias = (Str){0}; break;
  default: break;
  }
}

static int on_key(void *data, const unsigned char *bytes, size_t length) {
  Json *json = data;
  Str key = {(const char *)bytes, length};
  Slot object = json->top->slot;
  if (json->ignored_depth) return true;
  json->slot = is_type(object) ? type_member(json, key) : slot_of_member(object, key);
  if (UNLIKELY(json->top->members >> json->slot & 1)) forget_member(json);
  json->top->members |= (uint64_t)1 << json->slot;
  return true;
}

static inline void begin_container(Json *json, Slot slot, const char *at) {
  Parser *parser = json->parser;
  switch (slot) {
  case SLOT_ITEM:
    json->item = parser_start_item(parser, at);
    json->op = json->label = (Str){0};
    json->literal.kind = LITERAL_NONE;
    json->is_minus_zero = json->is_broken = false;
    break;
  case SLOT_FUNCTION:
    parser_add_definition(parser, json->unit, at);
    json->is_broken = false;
    break;
  case SLOT_PARAM:
    vec_push(parser->scratch, &function_in_hand(json)->signature.params, (Field){.type = NONE});
    break;
  case SLOT_IMPORT:
    vec_push(parser->lasting, &json->unit->imports, (Import){.origin = parser_origin(parser, at)});
    break;
  case SLOT_IMPORTED:
    vec_push(parser->lasting, &import_in_hand(json)->functions,
             (Imported){.origin = parser_origin(parser, at)});
    break;
  case SLOT_INNER_TYPE:
    if (json->top->type_depth == DEEPEST_TYPE) parser_refuse_deep_type(parser, at);
    break;
  case SLOT_FUNCTIONS: json->has_functions = true; break;
  case SLOT_BODY: json->at_body = true; break;
  default: break;
  }
}

static inline int open_container(Json *json, Shape shape) {
  if (!accepts(json, shape)) {
    json->ignored_depth++;
    json->slot = SLOT_IGNORED;
    return true;
  }
  const char *at = here(json);
  begin_container(json, json->slot, at);
  uint32_t type_depth = json->top->type_depth + is_type(json->slot);
  *++json->top = (Container){json->slot, at, .inner_type = NONE, .type_depth = type_depth};
  json->slot = slot_rules[json->slot].element;
  return true;
}

static int on_object(void *data) { return open_container(data, SHAPE_OBJECT); }
static int on_array(void *data) { return open_container(data, SHAPE_ARRAY); }

static const char *stand_in_name(Parser *parser) {
  if (parser->stand_in_unit != parser->unit) {
    Out name = out_to_memory(parser->lasting);
    out_printf(&name, "(source of %s)%c", parser->unit->source->name, '\0');
    parser->stand_in = name.begin;
    parser->stand_in_unit = parser->unit;
  }
  return parser->stand_in;
}

static inline const Position *take_position(Json *json) {
  Position *stated = &json->position;
  if (!stated->start.given && !stated->end.given && !stated->file.at) return NULL;
  stated->stand_in = stand_in_name(json->parser);
  Position *kept = memcpy(NEW_ARRAY(json->parser->lasting, Position, 1), stated, sizeof *stated);
  *stated = (Position){0};
  return kept;
}

static void end_item(Json *json, const char *at) {
  Parser *parser = json->parser;
  Body *body = &parser->body;
  Item *item = json->item;
  if (!json->op.at && !json->label.at && !json->is_broken) expected(json, at, SLOT_ITEM);
  BrilOp op = json->is_broken ? BRIL_BROKEN
              : json->op.at   ? *operation_slot(&parser->operations, json->op)
                              : BRIL_LABEL;
  if (op == BRIL_LABEL) item->dest = parser_name(parser, json->label);
  parser_finish_item(parser, item, op, json->op);
  if (op == BRIL_CONST && json->literal.kind != LITERAL_NONE) {
    if (json->is_minus_zero && item->type == TYPE_F64)
      json->literal = literal_from_constant(TYPE_F64, double_to_bits(-0.0));
    parser_add_literal(parser, item, json->literal);
  }
  const Position *position = take_position(json);
  while (position && body->positions.count < body->items.count)
    vec_push(parser->scratch, &body->positions, NULL);
  if (position) vec_last(&body->positions) = position;
}

static void end_function(Json *json, const char *at) {
  Definition *function = function_in_hand(json);
  function->signature.position = take_position(json);
  if (!function->signature.name.at && !json->is_broken) expected(json, at, SLOT_FUNCTION);
  function->is_broken = json->is_broken;
  if (!function->signature.name.at) json->unit->functions.count--;
}

static inline void end_container(Json *json, const Container *closed) {
  bool is_complete = true;
  switch (closed->slot) {
  case SLOT_ITEM: end_item(json, closed->at); break;
  case SLOT_FUNCTION: end_function(json, closed->at); break;
  case SLOT_PROGRAM: is_complete = json->has_functions || json->is_broken; break;
  case SLOT_PARAM:
    is_complete =
        json->is_broken || (param_in_hand(json)->name.stem && param_in_hand(json)->type != NONE);
    break;
  case SLOT_IMPORT:
    is_complete = import_in_hand(json)->path.at;
    json->unit->imports.count -= !is_complete;
    break;
  case SLOT_IMPORTED:
    is_complete = imported_in_hand(json)->name.at;
    import_in_hand(json)->functions.count -= !is_complete;
    break;
  case SLOT_TYPE:
  case SLOT_INNER_TYPE:
    is_complete = closed->inner_type != NONE;
    if (is_complete)
      set_type(json, bril_type_make(&json->parser->types, closed->type_name, closed->inner_type));
    break;
  default: break;
  }
  if (!is_complete && slot_rules[closed->slot].expected) expected(json, closed->at, closed->slot);
}

static int on_close(void *data) {
  Json *json = data;
  if (!json->ignored_depth)
    end_container(json, json->top--);
  else if (--json->ignored_depth)
    return true;
  json->slot = slot_rules[json->top->slot].element;
  return true;
}

static const yajl_callbacks callbacks = {.yajl_null = on_null,
                                         .yajl_boolean = on_boolean,
                                         .yajl_number = on_number,
                                         .yajl_string = on_string,
                                         .yajl_start_map = on_object,
                                         .yajl_map_key = on_key,
                                         .yajl_end_map = on_close,
                                         .yajl_start_array = on_array,
                                         .yajl_end_array = on_close};

static void json_start(Json *json, Parser *parser, Container *stack, Slot slot) {
  stack[0] = (Container){.slot = SLOT_IGNORED};
  *json = (Json){parser, .allocator = json_memory(parser->scratch), .slot = slot, .top = stack};
  json->yajl = yajl_alloc(&callbacks, &json->allocator, json);
}

void json_parse_body(Parser *parser, Str text) {
  Container stack[DEEPEST_CONTAINER];
  Json json;
  json_start(&json, parser, stack, SLOT_BODY);
  if (!feed(&json, text)) refuse_syntax(&json, here(&json));
}

// YAJL gets the file in pieces that end at each `[`. When one opens a body, the next starts at its
// `]`.
static bool feed_outline(Json *json) {
  const char *at = whole_file(json).at, *end = at + whole_file(json).length;
  for (const char *open; (open = json_find_bracket(str_between(at, end), 0));) {
    if (!feed(json, str_between(at, open + 1))) return false;
    at = open + 1;
    if (!json->at_body) continue;
    json->at_body = false;
    if (!(at = json_find_bracket(str_between(at, end), 1))) return false;
    function_in_hand(json)->body = str_between(open, at + 1);
  }
  return feed(json, str_between(at, end)) && yajl_complete_parse(json->yajl) == yajl_status_ok;
}

void json_parse_outline(Parser *parser, Unit *unit) {
  Container stack[DEEPEST_CONTAINER];
  Json json;
  json_start(&json, parser, stack, SLOT_PROGRAM);
  json.unit = unit;
  if (feed_outline(&json)) return;
  refuse_if_not_json(&json);
  refuse_syntax(&json, here(&json));
}
