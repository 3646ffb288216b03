// A Bril program as it is written, whether or not it is well formed. Both notations parse into
// this in two steps: first the outline of a file, then each body on its own, on any thread.
#ifndef FORMAT_BRIL_SYNTAX_H
#define FORMAT_BRIL_SYNTAX_H

#include "format/bril/literal.h"
#include "format/bril/operations.h"
#include "format/bril/types.h"
#include "ir/module.h"
#include <sluice/module.h>

typedef struct {
  uint32_t row, col;
  bool given;
} Point;

// Where JSON says that something came from.
typedef struct {
  Point start, end;
  Str file;             // terminated; null if not given
  const char *stand_in; // what messages then call the file, which is not the JSON itself
} Position;

// A name, followed by ".N" unless `suffix` is 0.
typedef struct {
  const char *stem;
  uint32_t length, suffix;
} Word;

static inline Word word_of(Str text) { return (Word){text.at, (uint32_t)text.length, 0}; }
static inline Str word_stem(Word word) { return (Str){word.stem, word.length}; }

// A parameter, or a member of a struct.
typedef struct {
  Word name;
  TypeId type;
} Field;

typedef VEC(Field) Fields;

typedef struct {
  Str name;
  Fields params;
  TypeId result; // TYPE_VOID for none
  uint32_t origin;
  const Position *position; // or null
} Signature;

typedef struct Unit Unit;

typedef struct {
  Signature signature;
  Str body; // the text of its instructions
  const Unit *unit;
  SymbolId symbol;
  uint32_t redefined_at; // the origin of a later function of the same name, or NONE
  bool is_redefinition;
  bool is_broken; // the signature has a syntax error
} Definition;

typedef struct {
  Str name, alias; // the alias is null if not given
  uint32_t origin;
} Imported;

typedef struct {
  Str path;
  VEC(Imported) functions;
  uint32_t origin;
  Unit *unit; // once it has been found
} Import;

typedef struct {
  Str name;
  Fields members;
  uint32_t origin;
} Struct;

// The outline of one file.
struct Unit {
  Source *source;
  sl_format format;
  VEC(Definition) functions;
  VEC(Import) imports;
  VEC(Struct) structs;
  // What each function name means here: null for an import that failed.
  Interner scope;
  VEC(Definition *) callees;
};

// A label or an instruction.
typedef struct {
  uint32_t origin;
  NameId dest; // or a label's name; NONE if there is none
  TypeId type; // NONE if left out
  // Its operands start here: arguments, labels, functions, then the name of an unknown operation
  // or the two halves of a literal.
  uint32_t first;
  uint32_t arg_count, label_count;
  uint16_t func_count;
  uint8_t op;      // BrilOp
  uint8_t literal; // LiteralKind
} Item;

typedef struct {
  VEC(Item) items;
  IdVec operands;
  VEC(Name) names; // of variables, labels and callees alike
  HashIndex name_index;
  VEC(const Position *) positions; // by item, up to the last that has one
  IdVec params;                    // their names
  uint64_t ops_used;               // a bit for each BrilOp
} Body;

// What one thread needs to parse.
typedef struct {
  Module *module;
  Arena *scratch; // for the outline or the body in hand
  Arena *lasting; // lives as long as the module
  const Unit *unit;
  TypeMaker types;
  OperationIndex operations;
  sl_status status; // of the first error
  const Unit *stand_in_unit;
  const char *stand_in; // for the positions of that unit
  Body body;
  IdVec labels, funcs; // of the item in hand, whose arguments are already among the operands
} Parser;

void parser_init(Parser *parser, Module *module, Arena *scratch, Arena *lasting);
// The worker's own parser, with no error noted.
Parser *worker_parser(Worker *worker, Module *module);

// These report errors, note them in `parser->status`, and carry on where they can.
void parse_outline(Parser *parser, Unit *unit);
void parse_body(Parser *parser, const Definition *definition);

// The text of the main file. A module that was built, not read, has none.
static inline Str main_text(const Module *module) {
  return module->sources.count ? module->sources.at[0]->text : (Str){0};
}

// Roughly the number of instructions in part of a file, or in all of it, for parallel_for.
size_t instructions_in(const Unit *unit, Str text);
static inline size_t unit_weight(const Unit *unit) {
  return instructions_in(unit, unit->source->text);
}
// SL_FORMAT_JSON or SL_FORMAT_BRIL, by the first token.
sl_format source_notation(const Source *source);

// The place to show for something at `origin` that may have a position of its own.
Location position_locate(const Module *module, uint32_t origin, const Position *position);
void position_apply(const Position *position, Location *where);

static inline Str body_name(const Body *body, NameId name) {
  return (Str){body->names.at[name].text, body->names.at[name].length};
}
static inline bool body_uses(const Body *body, BrilOp op) { return body->ops_used >> op & 1; }

static inline const NameId *item_args(const Body *body, const Item *item) {
  return body->operands.at + item->first;
}
static inline const NameId *item_labels(const Body *body, const Item *item) {
  return item_args(body, item) + item->arg_count;
}
static inline const NameId *item_funcs(const Body *body, const Item *item) {
  return item_labels(body, item) + item->label_count;
}
static inline Str item_op_name(const Body *body, const Item *item) {
  if (item->op != BRIL_UNKNOWN) return operation_name(item->op);
  return body_name(body, item_funcs(body, item)[item->func_count]);
}
static inline Literal item_literal(const Body *body, const Item *item) {
  Literal literal = {.kind = item->literal};
  if (item->literal == LITERAL_NONE) return literal;
  memcpy(&literal.bits, item_funcs(body, item) + item->func_count, sizeof literal.bits);
  if (item->literal >= LITERAL_HUGE) literal.text = body_name(body, (NameId)literal.bits);
  return literal;
}
static inline const Position *item_position(const Body *body, const Item *item) {
  size_t index = (size_t)(item - body->items.at);
  return index < body->positions.count ? body->positions.at[index] : NULL;
}

#endif
