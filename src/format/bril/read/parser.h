// What the parsers of the two notations share.
#ifndef FORMAT_BRIL_READ_PARSER_H
#define FORMAT_BRIL_READ_PARSER_H

#include "format/bril/syntax.h"

void text_parse_outline(Parser *parser, Unit *unit);
void text_parse_body(Parser *parser, Str body);
void json_parse_outline(Parser *parser, Unit *unit);
void json_parse_body(Parser *parser, Str text);

static inline uint32_t parser_origin(const Parser *parser, const char *at) {
  const Source *source = parser->unit->source;
  return source->base + (uint32_t)(at - source->text.at);
}

void parser_error(Parser *parser, const char *at, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void parser_refuse_deep_type(Parser *parser, const char *at);

// Starts a function at `at`, with nothing in it.
Definition *parser_add_definition(Parser *parser, Unit *unit, const char *at);

typedef struct {
  const Body *body;
  Str text;
} BodyNameKey;

static inline bool body_name_matches(const void *key, uint32_t id) {
  const BodyNameKey *wanted = key;
  return padded_equal(body_name(wanted->body, id), wanted->text);
}

// `text` must be padded, and live as long as the module.
static HOT NameId parser_name(Parser *parser, Str text) {
  Body *body = &parser->body;
  // Names that differ only in their last byte, as generated ones do, stay within a few cache
  // lines: that spares a huge function most of its cache misses.
  Str stem = {text.at, text.length - (text.length > 0)};
  uint32_t hash = stem.length <= 8 ? (uint32_t)hash_mix(0, padded_head(stem)) : hash_str(stem);
  hash += text.length ? 2U * (uint8_t)text.at[stem.length] : 0;
  HashSlot *slot =
      hash_probe(&body->name_index, hash, body_name_matches, &(BodyNameKey){body, text});
  if (slot->id != NONE) return slot->id;
  *slot = (HashSlot){hash, body->names.count};
  vec_push(parser->scratch, &body->names, (Name){text.at, (uint32_t)text.length, 0});
  if (UNLIKELY(++body->name_index.count == body->name_index.capacity / 2))
    hash_reserve(parser->scratch, &body->name_index, body->name_index.count + 1);
  return body->names.count - 1;
}

// An item is built by starting it, adding names to `body.operands`, `labels` and `funcs` in any
// order, and finishing it.
static inline Item *parser_start_item(Parser *parser, const char *at) {
  Body *body = &parser->body;
  vec_push(parser->scratch, &body->items,
           (Item){parser_origin(parser, at), NONE, NONE, .first = body->operands.count});
  return &vec_last(&body->items);
}

void parser_move_labels_and_funcs(Parser *parser, Item *item);
void parser_add_op_name(Parser *parser, Str name);

// `op_name` matters only for BRIL_UNKNOWN.
static HOT void parser_finish_item(Parser *parser, Item *item, BrilOp op, Str op_name) {
  Body *body = &parser->body;
  item->op = op;
  item->arg_count = body->operands.count - item->first;
  body->ops_used |= (uint64_t)1 << op;
  if (parser->labels.count | parser->funcs.count) parser_move_labels_and_funcs(parser, item);
  if (UNLIKELY(op == BRIL_UNKNOWN)) parser_add_op_name(parser, op_name);
}

// For the `const` that has just been finished.
static inline void parser_add_literal(Parser *parser, Item *item, Literal literal) {
  IdVec *operands = &parser->body.operands;
  item->literal = literal.kind;
  if (UNLIKELY(literal.kind >= LITERAL_HUGE)) literal.bits = parser_name(parser, literal.text);
  vec_reserve(parser->scratch, operands, operands->count + 2);
  memcpy(operands->at + operands->count, &literal.bits, sizeof literal.bits);
  operands->count += 2;
}

#endif
