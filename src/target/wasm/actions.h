// Writes the straight parts of a function's code.
#ifndef TARGET_WASM_ACTIONS_H
#define TARGET_WASM_ACTIONS_H

#include "target/wasm/coder.h"

typedef struct {
  Coder *coder;
  Out out;
  Body body;
  Arena *lasting; // for the body's signatures
  IdVec moved;    // the locals whose new values are on the stack
} CodeWriter;

void write_actions(CodeWriter *w, uint32_t from, uint32_t to);
// The operand of the block's branch, or its opposite.
void write_condition(CodeWriter *w, BlockId block, bool is_negated);
// `edge` is an entry of a list of successors.
bool edge_has_moves(const Coder *coder, Edge edge);
void write_moves(CodeWriter *w, Edge edge);
void write_machine_inst(CodeWriter *w, const MachineInst *inst);

#endif
