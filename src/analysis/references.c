#include "analysis/references.h"
#include "ir/cfg.h"

static bool is_inline_assembly(const Function *fn, const Value *callee) {
  return callee->kind == VALUE_LITERAL &&
         str_starts_with(name_text(fn, callee->literal), STR("asm"));
}

static const References *find_references(Arena *arena, Arena *scratch, const Function *fn) {
  VEC(Reference) found = {0};
  uint32_t size = 0, indirect_calls = 0;
  for (InstId id = 0; id < fn->insts.count; id++) {
    const Inst *inst = inst_at(fn, id);
    if (inst->block == NONE || inst_is(inst, TRAIT_DEBUG)) continue;
    size += inst_has_size(inst);
    const ValueId *callee = inst_is_call(inst) ? inst_args(inst) : NULL;
    FOR_ARGS(arg, inst) {
      const Value *value = value_at(fn, *arg);
      if (value->kind == VALUE_SYMBOL)
        vec_push(scratch, &found, (Reference){value->symbol, arg == callee ? id : NONE});
      else if (arg == callee)
        indirect_calls += !is_inline_assembly(fn, value);
    }
  }
  References *list = arena_alloc(arena, sizeof *list + found.count * sizeof *found.at);
  Reference *copy = (Reference *)(list + 1);
  if (found.count) memcpy(copy, found.at, found.count * sizeof *copy);
  *list = (References){copy, found.count, indirect_calls, size};
  return list;
}

const References *function_references(Arena *arena, const Function *fn) {
  return fn->references ? fn->references : find_references(arena, arena, fn);
}

void function_keep_references(Function *fn, Arena *scratch) {
  if (!fn->references) fn->references = find_references(&fn->arena, scratch, fn);
}
