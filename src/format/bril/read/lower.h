// From a checked body to the IR.
#ifndef FORMAT_BRIL_READ_LOWER_H
#define FORMAT_BRIL_READ_LOWER_H

#include "format/bril/read/check.h"
#include "ir/cfg.h"

// What Function.syntax points to when the JSON states positions. Inst.syntax is a Position.
typedef struct {
  uint32_t origin;
  const Position *position;
} LabelPosition;

typedef struct {
  const Position *own;
  VEC(LabelPosition) labels; // in the order of their origins
} FunctionPositions;

// Parses and checks a body, and fills the empty `fn` from it unless that is null. Raises an error
// for what `checking` refuses. Returns whether the body is well formed.
bool lower_definition(Parser *parser, const Definition *definition, sl_checking checking,
                      Function *fn);

// The rest is shared by the lower*.c files.

typedef struct {
  const Item *item;
  InstId inst;
} PendingPhi;

typedef struct {
  Checker *checker;
  const Body *body;
  Function *fn;
  Arena *scratch;
  BlockId block;    // being filled
  ValueId *shadows; // by name
  // Only for a body with phis.
  BlockId labelled;    // the block of the latest label
  BlockId *touched_in; // by name: what `labelled` was when it was last read or assigned
  InstId last_phi;     // of `labelled`, or NONE
  VEC(PendingPhi) phis;
} Lowering;

static inline bool ends_block(const Item *item) {
  const uint64_t enders =
      1ULL << BRIL_JMP | 1ULL << BRIL_BR | 1ULL << BRIL_RET | 1ULL << BRIL_GUARD;
  return enders >> item->op & 1;
}

// lower_tables.c: makes the names and the empty blocks, and room for the rest. Each label's meaning
// becomes its block.
void lower_make_tables(Lowering *lowering);

// A type that the IR can work with: `any` in place of one that is foreign or missing.
TypeId lower_type(const Module *module, TypeId type);
ValueId lower_new_variable(Lowering *lowering, NameId name);

static inline ValueId lower_variable(Lowering *lowering, NameId name) {
  ValueId variable = lowering->checker->meanings[name].variable;
  return variable != NONE ? variable : lower_new_variable(lowering, name);
}

// Appends an instruction with the place of `item`, building it where it will stay. The caller fills
// in its operands.
static HOT Inst *lower_emit(Lowering *lowering, const Item *item, Opcode op, ValueId dest,
                            uint32_t arg_count) {
  Function *fn = lowering->fn;
  Block *block = block_at(fn, lowering->block);
  InstId id = fn->insts.count;
  vec_reserve(&fn->arena, &fn->insts, (size_t)id + 1);
  Inst *inst = &fn->insts.at[fn->insts.count++];
  *inst = (Inst){.op = op,
                 .effects = opcode_table[op].effects,
                 .arg_count = arg_count <= INLINE_ARGS ? arg_count : 0,
                 .dest = dest,
                 .block = lowering->block,
                 .prev = block->last,
                 .next = NONE,
                 .origin = item->origin,
                 .syntax =
                     lowering->body->positions.count ? item_position(lowering->body, item) : NULL};
  if (UNLIKELY(arg_count > INLINE_ARGS)) inst_resize_args(fn, inst, arg_count);
  *(block->last != NONE ? &inst_at(fn, block->last)->next : &block->first) = id;
  block->last = id;
  if (dest != NONE && value_at(fn, dest)->kind == VALUE_VARIABLE) value_at(fn, dest)->def = id;
  return inst;
}

// The variable that an item assigns; a new one if it names none.
static inline ValueId lower_dest(Lowering *lowering, const Item *item) {
  return LIKELY(item->dest != NONE) ? lower_variable(lowering, item->dest)
                                    : value_new_variable(lowering->fn, TYPE_ANY, NONE);
}

// lower_phi.c: each item is noted in turn, and the operands are filled in once the edges exist.
void lower_note_for_phis(Lowering *lowering, const Item *item);
void lower_phi(Lowering *lowering, const Item *item);
void lower_phi_operands(Lowering *lowering);

// lower_fault.c: an instruction that the IR cannot express becomes OP_FAULT, with brili's message.
// Returns false if the item can be lowered as usual.
bool lower_ill_formed(Lowering *lowering, const Item *item);
// A block that faults, for a jump whose label is missing or undefined.
BlockId lower_bad_target(Lowering *lowering, const Item *item, uint32_t index);
// Follows a call that disagrees with its callee about having a result.
void lower_bad_result(Lowering *lowering, const Item *item, const Definition *callee);
// The whole body of a function that is defined twice.
void lower_redefined(Lowering *lowering);

#endif
