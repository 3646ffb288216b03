// How a lowered function becomes code, in four steps that change it as they go:
//   1. select.c puts machine instructions in the place of its own;
//   2. stack.c orders them so that most operands are left on the stack for their users;
//   3. locals.c finds locals for the other values, and the moves that stand for phis;
//   4. control.c nests the blocks, and writes all that.
#ifndef TARGET_WASM_CODER_H
#define TARGET_WASM_CODER_H

#include "ir/cfg.h"
#include "pass/lower/lower.h"
#include "support/bitset.h"
#include "target/wasm/encode.h"

// A machine instruction is an OP_OPAQUE whose detail is the index of one of these.
typedef struct {
  uint16_t op;       // WasmOp
  uint8_t alignment; // of an access, as a logarithm
  SymbolId symbol;   // whose number is added to the immediate, or NONE
  int64_t immediate;
} MachineInst;

typedef enum {
  ACTION_START, // of a block
  ACTION_PUSH,  // a value
  ACTION_RUN,   // an instruction
  ACTION_SET,   // a value's local
  ACTION_TEE,
  ACTION_DROP
} ActionKind;

typedef struct {
  uint32_t kind; // ActionKind
  uint32_t id;
} Action;

// Positions among the actions. Those from `exit` on give the terminator its operands.
typedef struct {
  uint32_t start, exit, end;
} BlockActions;

typedef struct {
  Function *fn;
  const LowerTarget *target;
  Analyses *analyses;
  Arena *arena;

  VEC(MachineInst) machine;
  bool frees_frame; // each return has a last operand that the stack pointer is set to

  NodeSpan order;  // of the blocks: only an edge to the header of a loop around it goes back
  Action *actions; // of all blocks, in that order
  BlockActions *blocks;
  IdVec phis;

  uint32_t *local;   // by value; NONE if it has none
  IdVec local_types; // the parameters' first
  uint8_t *hoisted;  // by block: a bit for each successor whose moves are made before the branch
} Coder;

void select_instructions(Coder *coder);
void stack_operands(Coder *coder);
void assign_locals(Coder *coder);
// The result lies in `lasting`.
Body write_wasm_body(Coder *coder, Arena *lasting);

static inline MachineInst *machine_inst(const Coder *coder, const Inst *inst) {
  return &coder->machine.at[inst->detail];
}

// actions.c: `bits` are as in Value.
MachineInst constant_inst(const Module *module, TypeId type, uint64_t bits);

// What is known of the bits that a register has above a narrow integer. Both may hold.
typedef uint8_t Fill;
enum { FILL_ANY, FILL_ZEROS = 1, FILL_SIGN = 2, FILL_BOTH = 3 };

// fills.c
// By value, for the instructions that select.c chooses. A load's says which it is to be.
Fill *find_fills(Arena *arena, const Function *fn, NodeSpan order);
// What an instruction needs of its operands, other than a shift's amount.
Fill fill_needed(const Inst *inst);

static inline uint32_t integer_width(const Function *fn, ValueId value) {
  TypeId type = value_at(fn, value)->type;
  if (type == TYPE_I32 || type == TYPE_PTR) return 32;
  uint32_t bits = function_type_at(fn, type)->bits;
  return bits ? bits : 32;
}
static inline bool is_narrow(const Function *fn, ValueId value) {
  TypeId type = value_at(fn, value)->type;
  return type < TYPE_I32 || (type > TYPE_PTR && function_type_at(fn, type)->kind == KIND_INTEGER);
}

#endif
