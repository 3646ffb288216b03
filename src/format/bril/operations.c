#include "format/bril/operations.h"

enum {
  PATTERN_VOID = TYPE_VOID,
  PATTERN_INT = TYPE_I64,
  PATTERN_BOOL = TYPE_BOOL,
  PATTERN_FLOAT = TYPE_F64,
  PATTERN_CHAR = TYPE_CHAR,
  MANY = MANY_OPERANDS,
  EQ = IF_EQUAL,
  LT = IF_LESS,
  GT = IF_GREATER,
  LE = IF_LESS | IF_EQUAL,
  GE = IF_GREATER | IF_EQUAL
};

const Operation bril_operations[BRIL_OP_COUNT] = {
#define OPERATION(id, name, opcode, predicate, result, arg_count, first, second, label_count)      \
  [BRIL_##id] = {name,      sizeof(name) - 1, OP_##opcode,                                         \
                 predicate, PATTERN_##result, {PATTERN_##first, PATTERN_##second},                 \
                 arg_count, label_count},
#include "format/bril/operations.def"
#undef OPERATION
};

static const uint8_t by_opcode[OPCODE_COUNT][IF_UNORDERED] = {
#define OPERATION(id, name, opcode, predicate, ...) [OP_##opcode][predicate] = BRIL_##id,
#include "format/bril/operations.def"
#undef OPERATION
};

BrilOp operation_for(Opcode opcode, uint32_t detail) {
  Predicate predicate = opcode_is(opcode, TRAIT_COMPARISON) ? detail : 0;
  return predicate < COUNT_OF(by_opcode[0]) ? by_opcode[opcode][predicate] : BRIL_UNKNOWN;
}

void operation_index_init(OperationIndex *index) {
  memset(index, BRIL_UNKNOWN, sizeof *index);
  for (BrilOp op = BRIL_CONST; op < BRIL_OP_COUNT; op++)
    *(uint8_t *)operation_slot(index, operation_name(op)) = op;
}
