// Making, placing, changing and removing instructions. Edges are the business of ir/cfg.h.
#ifndef IR_INST_H
#define IR_INST_H

#include "ir/value.h"

// Sets the number of operands, keeping those that stay. New ones are uninitialised.
void inst_resize_args(Function *fn, Inst *inst, uint32_t count);

// An instruction in no block. `dest` may be NONE. With null `args`, the caller fills them in.
static inline InstId inst_new(Function *fn, Opcode op, ValueId dest, const ValueId *args,
                              uint32_t arg_count) {
  Inst inst = {.op = op,
               .effects = opcode_table[op].effects,
               .dest = dest,
               .block = NONE,
               .prev = NONE,
               .next = NONE,
               .origin = NONE};
  if (arg_count > INLINE_ARGS)
    inst_resize_args(fn, &inst, arg_count);
  else
    inst.arg_count = arg_count;
  ValueId *stored = inst_args(&inst);
  for (uint32_t i = 0; args && i < arg_count; i++) stored[i] = args[i];
  InstId id = fn->insts.count;
  vec_push(&fn->arena, &fn->insts, inst);
  if (dest != NONE && value_at(fn, dest)->kind == VALUE_VARIABLE) value_at(fn, dest)->def = id;
  return id;
}

static inline void inst_append(Function *fn, BlockId block, InstId id) {
  Block *owner = block_at(fn, block);
  Inst *inst = inst_at(fn, id);
  inst->block = block;
  inst->prev = owner->last;
  inst->next = NONE;
  *(owner->last != NONE ? &inst_at(fn, owner->last)->next : &owner->first) = id;
  owner->last = id;
}
void inst_insert_before(Function *fn, InstId before, InstId id);
// Takes it out of its block, to be placed again.
static inline void inst_detach(Function *fn, InstId id) {
  Inst *inst = inst_at(fn, id);
  Block *owner = block_at(fn, inst->block);
  *(inst->prev != NONE ? &inst_at(fn, inst->prev)->next : &owner->first) = inst->next;
  *(inst->next != NONE ? &inst_at(fn, inst->next)->prev : &owner->last) = inst->prev;
  inst->block = NONE;
}
static inline void inst_remove(Function *fn, InstId id) {
  inst_detach(fn, id);
  inst_at(fn, id)->op = OP_REMOVED;
}
// Removes it, and has its uses read `replacement`.
static inline void inst_replace(Function *fn, InstId id, ValueId replacement) {
  value_replace(fn, inst_at(fn, id)->dest, replacement);
  inst_remove(fn, id);
}
static inline void inst_move_before(Function *fn, InstId before, InstId id) {
  inst_detach(fn, id);
  inst_insert_before(fn, before, id);
}

static inline void inst_set_dest(Function *fn, InstId id, ValueId dest) {
  inst_at(fn, id)->dest = dest;
  if (dest != NONE && value_at(fn, dest)->kind == VALUE_VARIABLE) value_at(fn, dest)->def = id;
}

// A new instruction before `before`, with its source position. Its result is a new variable of
// `type` called `name`, unless `type` is TYPE_VOID.
InstId inst_emit(Function *fn, InstId before, Opcode op, TypeId type, NameId name,
                 const ValueId *args, uint32_t arg_count);
// Turns it into another operation with the same result and position, and no flags or detail.
void inst_rewrite(Function *fn, InstId id, Opcode op, const ValueId *args, uint32_t arg_count);
// A copy in no block, with the same operands and result, which the caller then changes.
// `original` may belong to another function.
InstId inst_copy(Function *fn, const Inst *original);
// A phi at the start of `block` whose operands are all `initial`.
InstId phi_new(Function *fn, BlockId block, ValueId dest, ValueId initial);

static inline unsigned writable_promises(const Function *fn, Opcode op) {
  const Language *language = fn->module->language;
  return language->writable_promises ? language->writable_promises(fn->module, op) : 0;
}

// An array literal and its length, for the two operand parameters above.
#define ARGS(...) (const ValueId[]){__VA_ARGS__}, COUNT_OF(((const ValueId[]){__VA_ARGS__}))

// Whether the operand would need a variable, in a language without literal operands.
static inline bool needs_variable(const Function *fn, const Inst *user, ValueId value) {
  if (user->op == OP_CONST) return false;
  return value_is_constant(fn, value) || value_at(fn, value)->kind == VALUE_UNSET;
}
// Whether any operand would.
bool has_constant_operand(const Function *fn);

#endif
