// The results of an analysis as plain text, whoever worked them out: for each function rows, and in
// each row fields that hold sets.
#ifndef REPORT_COMPARE_ANSWER_H
#define REPORT_COMPARE_ANSWER_H

#include "support/source.h"

// A scalar is a set of one, and null is the empty set. An entry of a map reads `a: 47`.
typedef struct {
  Str key;
  VEC(Str) members;
} AnswerField;

typedef enum { ROW_BLOCK, ROW_LOOP, ROW_FUNCTION } RowKind;

typedef struct {
  RowKind kind;
  Str name; // of the block or the loop's header
  VEC(AnswerField) fields;
} AnswerRow;

typedef struct {
  Str name; // null if the form has none
  VEC(AnswerRow) rows;
} FunctionAnswer;

typedef enum {
  FORM_SLUICE,
  FORM_DOM_PY, // an object for each function; the one field of its rows has no key
  FORM_DF_PY   // one list of rows, with `in` and `out`, for all functions together
} AnswerForm;

typedef struct {
  AnswerForm form;
  VEC(FunctionAnswer) functions;
} Answer;

// Raises a located error for text in none of the forms.
Answer answer_read(Arena *arena, Source *source);

// Null if the row has none.
static inline const AnswerField *row_field(const AnswerRow *row, Str key) {
  FOR_EACH(const AnswerField, field, row->fields)
    if (str_equal(field->key, key)) return field;
  return NULL;
}

static inline bool field_has(const AnswerField *field, Str member) {
  FOR_EACH(const Str, each, field->members)
    if (str_equal(*each, member)) return true;
  return false;
}

#endif
