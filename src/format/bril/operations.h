// Bril's operations: their spellings, signatures and counterparts in the IR.
#ifndef FORMAT_BRIL_OPERATIONS_H
#define FORMAT_BRIL_OPERATIONS_H

#include "format/bril/scan.h"
#include "ir/opcode.h"
#include "ir/type.h"

typedef enum {
  BRIL_UNKNOWN,
  BRIL_LABEL,
  BRIL_BROKEN, // its syntax error has been reported
#define OPERATION(id, ...) BRIL_##id,
#include "format/bril/operations.def"
#undef OPERATION
  BRIL_OP_COUNT
} BrilOp;

// A type in a signature: a TypeId, or one of these two, which no type of Bril uses.
enum { PATTERN_T = TYPE_TOKEN, PATTERN_PTR_T = TYPE_PTR };

typedef struct {
  char name[LANES - 1]; // padded by the fields after it
  uint8_t name_length;
  uint8_t opcode, predicate;
  uint8_t result, args[2];        // patterns; TYPE_VOID for none
  uint8_t arg_count, label_count; // or MANY_OPERANDS
} Operation;

extern const Operation bril_operations[BRIL_OP_COUNT];

static inline Str operation_name(BrilOp op) {
  return (Str){bril_operations[op].name, bril_operations[op].name_length};
}

// BRIL_UNKNOWN if Bril has no such operation.
BrilOp operation_for(Opcode opcode, uint32_t detail);

enum { OPERATION_SLOT_BITS = 8 };

typedef struct {
  uint8_t slots[1 << OPERATION_SLOT_BITS];
} OperationIndex;

void operation_index_init(OperationIndex *index);

// The slot that holds the operation called `name`, or else BRIL_UNKNOWN. `name` must be padded.
static HOT const uint8_t *operation_slot(const OperationIndex *index, Str name) {
  uint8_t slot = (uint8_t)(padded_head(name) * 0x9e3779b97f4a7c15U >> (64 - OPERATION_SLOT_BITS));
  while (index->slots[slot] && !padded_equal(operation_name(index->slots[slot]), name)) slot++;
  return &index->slots[slot];
}

#endif
