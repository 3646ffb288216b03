#include "ir/opcode.h"

// Short names, so that a row of the table fits on a line.
enum {
  MANY = MANY_OPERANDS,
  EXPRESSION = TRAIT_EXPRESSION,
  COMMUTATIVE = TRAIT_COMMUTATIVE,
  COMPARISON = TRAIT_COMPARISON,
  CAST = TRAIT_CAST,
  TERMINATOR = TRAIT_TERMINATOR,
  FIXED_EDGES = TRAIT_FIXED_EDGES,
  PAD = TRAIT_PAD,
  DEBUG = TRAIT_DEBUG,
  READS = EFFECT_READS,
  WRITES = EFFECT_WRITES,
  MAY_FAULT = EFFECT_MAY_FAULT,
  MAY_STOP = EFFECT_MAY_STOP,
  MAY_UNWIND = EFFECT_MAY_UNWIND,
  ORDERED = EFFECT_ORDERED,
  FRESH = EFFECT_FRESH,
  ANY_EFFECT = EFFECTS_UNKNOWN
};

const OpcodeInfo opcode_table[OPCODE_COUNT] = {
#define OPCODE(id, name, operands, traits, effects) {operands, traits, effects},
#include "ir/opcodes.def"
#undef OPCODE
};

const char *opcode_name(Opcode op) {
  static const char names[OPCODE_COUNT][16] = {
#define OPCODE(id, name, operands, traits, effects) name,
#include "ir/opcodes.def"
#undef OPCODE
  };
  return names[op];
}
