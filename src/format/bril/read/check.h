// Whether a parsed function is well formed, and what its names stand for.
#ifndef FORMAT_BRIL_READ_CHECK_H
#define FORMAT_BRIL_READ_CHECK_H

#include "format/bril/syntax.h"

// A name can be a variable and a label at once.
typedef struct {
  TypeId type;          // of the variable, or NONE
  uint32_t label;       // the first item that defines the label, or NONE; lowering makes it a block
  ValueId variable;     // for lowering to fill in
  uint8_t assignments;  // 0, 1, or 2 for more; being a parameter counts
  bool has_other_types; // as well as `type`
} Meaning;

typedef struct {
  Parser *parser;
  Body *body;
  const Definition *definition;
  sl_checking checking;
  bool as_reference; // apply brilck's rules, and give only its messages, in its order
  Meaning *meanings; // by name
  uint32_t problems; // whether or not `checking` minds them
} Checker;

// Checks the parser's body, and fills in left-out types. Errors that `checking` minds are reported,
// and noted in the parser's status.
Checker check_function(Parser *parser, const Definition *definition, sl_checking checking);
void check_function_as_reference(Parser *parser, const Definition *definition);

// Gives a type to each variable that has none, where its assignments and uses settle it.
void infer_types(Checker *checker);

// Adds a function to the unit's scope. Returns its place there, which holds an earlier function
// of that name, or else `definition`.
Definition **scope_declare(Arena *arena, Unit *unit, Str name, Definition *definition);
// The function's place in the scope, or null.
Definition *const *scope_find(const Unit *unit, Str name);

// The function that a call names, if it is known; else null.
static inline const Definition *checker_callee(const Checker *checker, const Item *call) {
  if (!call->func_count) return NULL;
  Str name = body_name(checker->body, item_funcs(checker->body, call)[0]);
  Definition *const *found = scope_find(checker->definition->unit, name);
  return found && *found && !(*found)->is_broken ? *found : NULL;
}

#endif
