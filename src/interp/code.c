#include "interp/code.h"

enum {
  D = USES_D,
  A = USES_A,
  B = USES_B,
  V = USES_VALUE,
  B_OR_IMMEDIATE = USES_B | TAKES_IMMEDIATE,
  PURE = IS_PURE,
  COMPARES = IS_COMPARISON,
  JUMPS = IS_JUMP
};

#define OPERATION(name, usage) usage,
const uint8_t code_usage[CODE_COUNT] = {ALL_OPERATIONS};

uint32_t program_function_of(const Program *program, const Op *op) {
  uint32_t index = (uint32_t)(op - program->ops.at);
  if (index >= program->start) return program->main;
  uint32_t low = 0, high = program->module->functions.count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(program->routines[middle].first_op <= index ? &low : &high) = middle;
  }
  return low;
}

InstId program_inst_of(const Program *program, const Op *op) {
  if (!(code_usage[op->code] & IS_JUMP) && op->code != DO_RETURN && op->code != DO_RETURN_KEYED)
    return op->inst;
  const Transfer *transfer = program->transfers.at;
  while (&program->ops.at[transfer->op] != op) transfer++;
  return transfer->inst;
}
