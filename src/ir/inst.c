#include "ir/inst.h"
#include "ir/trail.h"

enum { MOST_ARGS = (1 << 27) - 1 };

void inst_resize_args(Function *fn, Inst *inst, uint32_t count) {
  uint32_t room = inst->arg_room ? 1U << inst->arg_room : INLINE_ARGS;
  if (count > room) {
    if (count > MOST_ARGS)
      fail(fn->module->context, SL_ERROR_LIMIT, "an instruction has over %d operands", MOST_ARGS);
    uint32_t log2 = 32 - (uint32_t)__builtin_clz(count - 1);
    ValueId *array = NEW_ARRAY(&fn->arena, ValueId, (size_t)1 << log2);
    if (inst->arg_count) memcpy(array, inst_args(inst), inst->arg_count * sizeof *array);
    inst->arg_array = array;
    inst->arg_room = log2;
  }
  inst->arg_count = count;
}

void inst_insert_before(Function *fn, InstId before, InstId id) {
  Inst *inst = inst_at(fn, id), *next = inst_at(fn, before);
  inst->block = next->block;
  inst->prev = next->prev;
  inst->next = before;
  *(inst->prev != NONE ? &inst_at(fn, inst->prev)->next : &block_at(fn, inst->block)->first) = id;
  next->prev = id;
}

InstId inst_emit(Function *fn, InstId before, Opcode op, TypeId type, NameId name,
                 const ValueId *args, uint32_t arg_count) {
  ValueId dest = type == TYPE_VOID ? NONE : value_new_variable(fn, type, name);
  InstId id = inst_new(fn, op, dest, args, arg_count);
  inst_at(fn, id)->origin = inst_at(fn, before)->origin;
  inst_insert_before(fn, before, id);
  return id;
}

void inst_rewrite(Function *fn, InstId id, Opcode op, const ValueId *args, uint32_t arg_count) {
  Inst *inst = inst_at(fn, id);
  inst->op = op;
  inst->effects = opcode_table[op].effects;
  inst->flags = FLAG_MOVED;
  inst->detail = 0;
  inst_resize_args(fn, inst, arg_count);
  if (arg_count) memmove(inst_args(inst), args, arg_count * sizeof *args);
}

InstId inst_copy(Function *fn, const Inst *original) {
  InstId id = fn->insts.count;
  size_t own_id = ((uintptr_t)original - (uintptr_t)fn->insts.at) / sizeof *original;
  if (own_id < id) trail_note_copy(fn, (InstCopy){id, (InstId)own_id, NONE, NONE});
  vec_reserve(&fn->arena, &fn->insts, (size_t)id + 1);
  if (own_id < id) original = inst_at(fn, (InstId)own_id); // the table may have moved
  Inst *copy = &fn->insts.at[fn->insts.count++];
  *copy = *original;
  copy->block = copy->prev = copy->next = NONE;
  if (!original->arg_room) return id;
  copy->arg_count = copy->arg_room = 0;
  inst_resize_args(fn, copy, original->arg_count);
  ValueId *operand = inst_args(copy);
  FOR_ARGS(arg, original) *operand++ = *arg;
  return id;
}

InstId phi_new(Function *fn, BlockId block, ValueId dest, ValueId initial) {
  InstId id = inst_new(fn, OP_PHI, dest, NULL, block_at(fn, block)->preds.count);
  FOR_ARGS(arg, inst_at(fn, id)) *arg = initial;
  if (block_at(fn, block)->first == NONE)
    inst_append(fn, block, id);
  else
    inst_insert_before(fn, block_at(fn, block)->first, id);
  return id;
}

bool has_constant_operand(const Function *fn) {
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->block != NONE)
      FOR_ARGS(arg, inst)
        if (needs_variable(fn, inst, *arg)) return true;
  return false;
}
