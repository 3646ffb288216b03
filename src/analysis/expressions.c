#include "analysis/expressions.h"

enum { LONGEST_LIST = 4 };

// What makes an expression itself, with operands that may be exchanged put in order.
typedef struct {
  const Function *fn;
  const Inst *inst;
  uint32_t detail;
  TypeId type;
  ValueId first, second;
} Key;

bool is_repeatable(const Inst *inst) {
  if (inst_is(inst, TRAIT_EXPRESSION) || inst->op == OP_PHI) return inst->arg_count != 0;
  return inst->op == OP_CALL && inst->dest != NONE &&
         !(inst->effects & ~(EFFECT_MAY_FAULT | EFFECT_MAY_STOP)) &&
         !(inst->detail & (CALL_RETURNS_TWICE | CALL_MUST_TAIL | CALL_HAS_BUNDLES | CALL_NO_MERGE));
}

static inline Key key_of(const Function *fn, const Inst *inst) {
  Key key = {fn,
             inst,
             inst->detail,
             value_at(fn, inst->dest)->type,
             inst_arg(inst, 0),
             inst->arg_count > 1 ? inst_arg(inst, 1) : NONE};
  if (inst->op == OP_PHI) key.detail = inst->block;
  if (inst->op == OP_CALL) key.detail = inst->effects; // each call may promise its own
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

static inline bool has_key(const Inst *inst, const Key *key) {
  if (inst->op != key->inst->op || inst->arg_count != key->inst->arg_count) return false;
  Key found = key_of(key->fn, inst);
  if (found.first != key->first || found.second != key->second || found.detail != key->detail ||
      found.type != key->type)
    return false;
  for (uint32_t i = 2; i < inst->arg_count; i++)
    if (inst_arg(inst, i) != inst_arg(key->inst, i)) return false;
  return true;
}

static bool matches(const void *wanted, uint32_t id) {
  const Key *key = wanted;
  return has_key(inst_at(key->fn, id), key);
}

bool same_expression(const Function *fn, const Inst *one, const Inst *other) {
  Key key = key_of(fn, one);
  return has_key(other, &key);
}

// The operand that is likely to have the fewest other uses.
static inline ValueId anchor_of(const Key *key) {
  if (key->inst->op == OP_CALL && key->second != NONE) return key->second;
  bool second_is_local = key->second != NONE && value_is_local(key->fn, key->second);
  if (!second_is_local) return key->first;
  return value_is_local(key->fn, key->first) ? MAX(key->first, key->second) : key->second;
}

// The link that holds the expression, or else the empty one at the end of its list. Null if the
// list is full without it.
static inline InstId *find_link(const Expressions *table, const Key *key, uint32_t hash) {
  InstId *link = &table->first.at[anchor_of(key)];
  for (unsigned length = 0; length < LONGEST_LIST; length++) {
    if (*link == NONE || (table->filings.at[*link].hash == hash && matches(key, *link)))
      return link;
    link = &table->filings.at[*link].sibling;
  }
  return NULL;
}

static inline InstId *entry_for(Expressions *table, const Key *key, uint32_t hash) {
  InstId *link = find_link(table, key, hash);
  return link ? link : hash_entry(table->arena, &table->overflow, hash, matches, key);
}

static void make_room(Expressions *table) {
  uint32_t known = table->first.count, count = table->fn->values.count;
  vec_reserve(table->arena, &table->first, (size_t)count + 16);
  memset(table->first.at + known, 0xff, (count - known) * sizeof(InstId));
  table->first.count = count;
}

InstId expressions_add(Expressions *table, InstId id) {
  if (table->first.count < table->fn->values.count) make_room(table);
  vec_reserve(table->arena, &table->filings, table->fn->insts.count);
  Key key = key_of(table->fn, inst_at(table->fn, id));
  uint32_t hash = hash_of(&key);
  InstId *entry = entry_for(table, &key, hash), earlier = *entry;
  table->filings.at[id] =
      (Filing){hash, earlier != NONE ? table->filings.at[earlier].sibling : NONE, earlier};
  *entry = id;
  return earlier;
}

void expressions_take_back(Expressions *table, InstId id) {
  Key key = key_of(table->fn, inst_at(table->fn, id));
  *entry_for(table, &key, table->filings.at[id].hash) = table->filings.at[id].earlier;
}

InstId expressions_find(const Expressions *table, const Inst *model) {
  Key key = key_of(table->fn, model);
  if (anchor_of(&key) >= table->first.count) return NONE;
  uint32_t hash = hash_of(&key);
  const InstId *link = find_link(table, &key, hash);
  return link ? *link : hash_find(&table->overflow, hash, matches, &key);
}

void merge_promises(Inst *kept, const Inst *other) {
  kept->flags = (kept->flags & (other->flags | ~FLAGS_PROMISES)) | FLAG_MOVED;
}
