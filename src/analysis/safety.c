#include "analysis/safety.h"
#include "graph/order.h"

Effects division_effects(const Function *fn, const Inst *inst) {
  ValueId divisor = value_behind_const(fn, inst_arg(inst, 1));
  if (!value_is_constant(fn, divisor) || value_type(fn, divisor)->kind != KIND_INTEGER ||
      value_equals(fn, divisor, 0))
    return inst->effects;
  bool may_overflow = inst->op == OP_SDIV || inst->op == OP_SREM;
  return may_overflow && value_signed(fn, divisor) == -1 ? inst->effects : 0;
}

BitWord *find_unsafe_values(Arena *arena, const Function *fn) {
  // With room for the constants that a pass may fold on its way.
  size_t room = bitset_words(2 * (size_t)fn->values.count) * sizeof(BitWord);
  if (fn->flags & FUNCTION_DYNAMIC) return arena_filled(arena, room, 0xff);
  if (!fn->has_unset) return NULL;
  IdVec sources = {0};
  for (ValueId id = 0; id < fn->values.count; id++)
    if (value_at(fn, id)->kind == VALUE_UNSET) vec_push(arena, &sources, id);
  BitWord *unsafe = arena_filled(arena, room, 0);
  ArenaMark mark = arena_mark(arena);
  VEC(Arc) flows = {0};
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->op == OP_PHI || inst->op == OP_COPY)
      FOR_ARGS(arg, inst) vec_push(arena, &flows, (Arc){*arg, inst->dest});
  graph_flood(arena, node_lists_from_arcs(arena, fn->values.count, flows.at, flows.count),
              (NodeSpan){sources.at, sources.count}, unsafe);
  arena_release(arena, mark);
  return unsafe;
}

bool inst_can_speculate(const Function *fn, const Inst *inst, const BitWord *unsafe) {
  if (inst->op == OP_CONST) return true;
  if (!inst_is(inst, TRAIT_EXPRESSION) && inst->op != OP_CALL) return false;
  if (inst->dest == NONE || inst_effects(fn, inst)) return false;
  FOR_ARGS(arg, inst)
    if (value_at(fn, *arg)->flags & VALUE_MAY_FAULT || (unsafe && bitset_has(unsafe, *arg)))
      return false;
  return true;
}

bool is_dead_end(const Function *fn, BlockId block) {
  enum { MOST_READ = 32, WAYS_OUT = EFFECT_MAY_STOP | EFFECT_MAY_UNWIND | EFFECT_ORDERED };
  if (block_at(fn, block)->succs.count || block_terminator(fn, block)->op != OP_UNREACHABLE)
    return false;
  unsigned read = 0;
  FOR_INSTS_REVERSE(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (inst->op == OP_PHI) break;
    if (inst_is(inst, TRAIT_DEBUG)) continue;
    if (++read > MOST_READ || inst->effects & WAYS_OUT ||
        (inst->op == OP_CALL && inst->detail & CALL_NO_RETURN))
      return false;
  }
  return true;
}

const char *speculation_hazard(const Function *fn, const Inst *inst) {
  if (!inst_effects(fn, inst)) return "an operand may be unset or of the wrong type";
  if (inst->op < OP_DIV || inst->op > OP_UREM) return "it may fault";
  ValueId divisor = inst_arg(inst, 1);
  bool is_nonzero = value_is_constant(fn, divisor) && !value_equals(fn, divisor, 0);
  return is_nonzero ? "it may overflow" : "it may divide by zero";
}
