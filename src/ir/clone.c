#include "ir/clone.h"

static void *copy_of(Arena *arena, const void *items, size_t size, size_t room) {
  void *copy = arena_alloc(arena, room);
  return size ? memcpy(copy, items, size) : copy;
}

// With some room to grow.
#define COPY_TABLE(arena, table, room)                                                             \
  ((table)->capacity = (room),                                                                     \
   (table)->at = copy_of(arena, (table)->at, (table)->count * sizeof *(table)->at,                 \
                         (table)->capacity * sizeof *(table)->at))

void function_clone(Function *clone, const Function *fn) {
  enum { SPARE = 8 };
  *clone = *fn;
  clone->arena = arena_make(fn->module->context);
  clone->name_index = (HashIndex){0};
  clone->indexed_names = 0;
  Arena *arena = &clone->arena;
  COPY_TABLE(arena, &clone->params, fn->params.count);
  COPY_TABLE(arena, &clone->blocks, fn->blocks.count + SPARE);
  COPY_TABLE(arena, &clone->insts, fn->insts.count + fn->insts.count / 2 + SPARE);
  COPY_TABLE(arena, &clone->values, fn->values.count + fn->values.count / 4 + SPARE);
  COPY_TABLE(arena, &clone->names, fn->names.count);
  size_t index_size = fn->constants.capacity * sizeof(HashSlot);
  clone->constants.slots = copy_of(arena, fn->constants.slots, index_size, index_size);
  FOR_EACH(Block, block, clone->blocks) {
    COPY_TABLE(arena, &block->succs, block->succs.count);
    COPY_TABLE(arena, &block->preds, block->preds.count);
  }
  FOR_EACH(Inst, inst, clone->insts)
    if (inst->arg_room)
      inst->arg_array = copy_of(arena, inst->arg_array, inst->arg_count * sizeof(ValueId),
                                sizeof(ValueId) << inst->arg_room);
}
