#include "pass/expressions.h"

// What makes an expression itself, with operands that may be exchanged put in order.
typedef struct {
  const Function *fn;
  const Inst *inst;
  uint32_t detail;
  TypeId type;
  ValueId first, second;
} Key;

bool is_repeatable(const Inst *inst) {
  if (inst_is(inst, TRAIT_EXPRESSION) || inst->op == OP_PHI) return true;
  return inst->op == OP_CALL && inst->dest != NONE &&
         !(inst->effects & ~(EFFECT_MAY_FAULT | EFFECT_MAY_STOP)) &&
         !(inst->detail & (CALL_RETURNS_TWICE | CALL_MUST_TAIL | CALL_HAS_BUNDLES));
}

static inline Key key_of(const Function *fn, const Inst *inst) {
  Key key = {fn,
             inst,
             inst->detail,
             value_at(fn, inst->dest)->type,
             inst_arg(inst, 0),
             inst->arg_count > 1 ? inst_arg(inst, 1) : NONE};
  if (inst->op == OP_PHI) key.detail = inst->block;
  if (inst->op == OP_CALL) key.detail = 0;
  if (key.first > key.second && inst_is(inst, TRAIT_COMMUTATIVE | TRAIT_COMPARISON)) {
    SWAP(ValueId, key.first, key.second);
    if (inst_is(inst, TRAIT_COMPARISON)) key.detail = predicate_swapped(key.detail);
  }
  return key;
}

static inline uint32_t hash_of(const Key *key) {
  uint64_t hash = hash_mix((uint64_t)key->first << 32 | key->second, 0);
  for (uint32_t i = 2; i < key->inst->arg_count; i++) hash = hash_mix(hash, inst_arg(key->inst, i));
  return (uint32_t)hash_mix(hash, (uint64_t)key->detail << 32 | key->type << 8 | key->inst->op);
}

static bool matches(const void *wanted, uint32_t id) {
  const Key *key = wanted;
  const Inst *inst = inst_at(key->fn, id);
  if (inst->op != key->inst->op || inst->arg_count != key->inst->arg_count) return false;
  Key found = key_of(key->fn, inst);
  if (found.first != key->first || found.second != key->second || found.detail != key->detail ||
      found.type != key->type)
    return false;
  for (uint32_t i = 2; i < inst->arg_count; i++)
    if (inst_arg(inst, i) != inst_arg(key->inst, i)) return false;
  return true;
}

void expressions_add(Expressions *table, InstId id) {
  Key key = key_of(table->fn, inst_at(table->fn, id));
  InstId *latest = hash_entry(table->arena, &table->index, hash_of(&key), matches, &key);
  vec_reserve(table->arena, &table->earlier, table->fn->insts.count);
  table->earlier.at[id] = *latest;
  *latest = id;
}

InstId expressions_find(const Expressions *table, const Inst *model) {
  Key key = key_of(table->fn, model);
  return hash_find(&table->index, hash_of(&key), matches, &key);
}

void merge_promises(Inst *kept, const Inst *other) {
  kept->flags = (kept->flags & (other->flags | ~FLAGS_PROMISES)) | FLAG_MOVED;
}
