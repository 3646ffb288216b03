#include "analysis/early_loads.h"
#include "analysis/alias.h"

// By itself, or by letting another thread do so.
static bool may_free(const Function *fn, const Inst *inst) {
  enum { CONFINED = CALL_HIDDEN_MEMORY_ONLY | CALL_WRITES_ARGUMENTS_ONLY };
  if (!(inst->effects & EFFECT_WRITES)) return false;
  if (!inst_is_call(inst) || inst_intrinsic(fn, inst)) return inst->effects & EFFECT_ORDERED;
  if (!(inst->detail & CONFINED)) return true;
  for (uint32_t i = 1; i < inst->arg_count; i++) {
    TypeKind kind = value_type(fn, inst_arg(inst, i))->kind;
    if (kind == KIND_POINTER || kind >= KIND_ARRAY) return true;
  }
  return false;
}

static BitWord *find_blocks_after_free(const EarlyLoads *early) {
  const Function *fn = early->fn;
  BitWord *blocks = bitset_new(early->arena, fn->blocks.count);
  IdVec sources = {0};
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      if (!may_free(fn, inst_at(fn, id))) continue;
      vec_push(early->arena, &sources, block);
      break;
    }
  graph_flood(early->arena, analyses_graph(early->analyses)->succs,
              (NodeSpan){sources.at, sources.count}, blocks);
  return blocks;
}

// What is promised of a parameter holds on entry. To free counts as to write.
static bool outlasts_call(const Function *fn, const Value *base) {
  if (base->kind != VALUE_PARAMETER) return true;
  if (fn->by_value && fn->by_value[base->position].type != NONE) return true;
  return base->flags & VALUE_NO_ALIAS &&
         holds_for_operand(symbol_at(fn->module, fn->symbol)->unwritten_params, base->position + 1);
}

bool can_load_early(EarlyLoads *early, BlockId block, const Address *address, const Inst *load) {
  Function *fn = early->fn;
  if (!address_is_valid(fn, address, access_size(fn, load), load->detail)) return false;
  if (outlasts_call(fn, value_at(fn, address->base))) return true;
  if (!early->after_free) early->after_free = find_blocks_after_free(early);
  return !bitset_has(early->after_free, block);
}
