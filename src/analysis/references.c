#include "analysis/references.h"
#include "ir/cfg.h"

static bool is_inline_assembly(const Function *fn, const Value *callee) {
  return callee->kind == VALUE_LITERAL &&
         str_starts_with(name_text(fn, callee->literal), STR("asm"));
}

// The signature can be read while another thread has the callee's body.
static bool is_plain_call(const Function *fn, const Inst *call, SymbolId callee) {
  TypeId id = symbol_at(fn->module, callee)->signature;
  if (id == NONE || call->detail & (CALL_HAS_BUNDLES | CALL_RETURNS_TWICE | CALL_MUST_TAIL))
    return false;
  const Type *signature = function_type_at(fn, id);
  bool fits =
      signature->count == call->arg_count - 1U &&
      signature->element == (call->dest != NONE ? value_at(fn, call->dest)->type : TYPE_VOID);
  for (uint32_t i = 0; fits && i < signature->count; i++)
    fits = signature->fields[i] == value_at(fn, inst_arg(call, i + 1))->type;
  return fits;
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
        vec_push(scratch, &found,
                 (Reference){value->symbol, arg == callee ? id : NONE,
                             arg == callee && is_plain_call(fn, inst, value->symbol)});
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
