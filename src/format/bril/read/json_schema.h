// The shape of a Bril program in JSON: what may stand where.
#ifndef FORMAT_BRIL_READ_JSON_SCHEMA_H
#define FORMAT_BRIL_READ_JSON_SCHEMA_H

#include "support/base.h"

// A place for a value.
typedef enum {
  SLOT_IGNORED,
  SLOT_PROGRAM,
  SLOT_FUNCTIONS,
  SLOT_FUNCTION,
  SLOT_FUNCTION_NAME,
  SLOT_PARAMS,
  SLOT_PARAM,
  SLOT_PARAM_NAME,
  SLOT_BODY,
  SLOT_ITEM,
  SLOT_OP,
  SLOT_DEST,
  SLOT_LABEL,
  SLOT_VALUE,
  SLOT_ARGS,
  SLOT_ARG,
  SLOT_TARGETS,
  SLOT_TARGET,
  SLOT_CALLEES,
  SLOT_CALLEE,
  SLOT_TYPE,
  SLOT_INNER_TYPE,
  SLOT_START,
  SLOT_END,
  SLOT_ROW,
  SLOT_COLUMN,
  SLOT_FILE,
  SLOT_IMPORTS,
  SLOT_IMPORT,
  SLOT_PATH,
  SLOT_IMPORTED_LIST,
  SLOT_IMPORTED,
  SLOT_IMPORTED_NAME,
  SLOT_ALIAS,
  SLOT_COUNT
} Slot;

typedef enum {
  SHAPE_OBJECT = 1 << 0,
  SHAPE_ARRAY = 1 << 1,
  SHAPE_STRING = 1 << 2,
  SHAPE_NUMBER = 1 << 3,
  SHAPE_BOOLEAN = 1 << 4,
  SHAPE_NULL = 1 << 5
} Shape;

typedef struct {
  char key[14];
  uint8_t length, slot;
} Member;

typedef struct {
  uint8_t shapes;
  uint8_t element;       // the Slot of an array's elements
  const Member *members; // of an object, ending in a zeroed one
  const char *expected;  // null if a value of another shape is simply passed over
} SlotRule;

extern const SlotRule slot_rules[SLOT_COUNT];

static inline Slot slot_of_member(Slot object, Str key) {
  const Member *member = slot_rules[object].members;
  for (; member->length; member++) {
    if (member->length != key.length) continue;
    size_t same = 0;
    while (same < key.length && member->key[same] == key.at[same]) same++;
    if (same == key.length) break;
  }
  return member->slot;
}

#endif
