#include "report/lint/terms.h"
#include "ir/fold.h"

Terms *terms_new(Arena *arena, Ranges *ranges, const DomTree *dominators, bool trusts_memory) {
  Terms *terms = NEW(arena, Terms);
  *terms = (Terms){arena,
                   ranges->fn,
                   ranges,
                   dominators,
                   .trusts_memory = trusts_memory,
                   .stored = NEW_ZEROED(arena, uint64_t, ranges->fn->blocks.count),
                   .last_call = NEW_IDS(arena, ranges->fn->blocks.count),
                   .knows_stored = bitset_new(arena, ranges->fn->blocks.count)};
  return terms;
}

const Inst *term_operation(const Terms *terms, TermId id) {
  return term_at(terms, id)->leaf == NONE ? inst_at(terms->fn, term_at(terms, id)->inst) : NULL;
}

TypeId term_type(const Terms *terms, TermId id) {
  const Inst *inst = term_operation(terms, id);
  return value_at(terms->fn, inst ? inst->dest : term_at(terms, id)->leaf)->type;
}

ValueId term_constant(const Terms *terms, TermId id) {
  ValueId leaf = term_at(terms, id)->leaf;
  return leaf != NONE && value_is_constant(terms->fn, leaf) ? leaf : NONE;
}

static bool is_wanted(const void *key, uint32_t id) {
  const Terms *terms = key;
  const Term *a = &terms->wanted, *b = term_at(terms, id);
  if (a->leaf != NONE || b->leaf != NONE) return a->leaf == b->leaf;
  const Inst *first = inst_at(terms->fn, a->inst), *second = inst_at(terms->fn, b->inst);
  return first->op == second->op && first->detail == second->detail &&
         value_at(terms->fn, first->dest)->type == value_at(terms->fn, second->dest)->type &&
         memcmp(a->operands, b->operands, sizeof a->operands) == 0;
}

static TermId intern_term(Terms *terms, Term term) {
  uint64_t hash = term.leaf != NONE ? term.leaf : inst_at(terms->fn, term.inst)->op;
  for (unsigned i = 0; i < MOST_OPERANDS; i++) hash = hash_mix(hash, term.operands[i]);
  terms->wanted = term;
  TermId *id = hash_entry(terms->arena, &terms->index, (uint32_t)hash, is_wanted, terms);
  if (*id != NONE) return *id;
  *id = terms->all.count;
  vec_push(terms->arena, &terms->all, term);
  return *id;
}

static TermId leaf_term(Terms *terms, ValueId value) {
  BlockId home = value_block(terms->fn, value);
  return intern_term(terms, (Term){value, NONE, .blocks = home != NONE ? filter_bit(home) : 0});
}

static TermId operation_term(Terms *terms, InstId id, const TermId *operands) {
  const Inst *inst = inst_at(terms->fn, id);
  Term term = {NONE, id, .operands = {NONE, NONE, NONE}};
  ValueId constants[MOST_OPERANDS];
  bool is_constant = inst_is(inst, TRAIT_EXPRESSION);
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    if (operands[i] == NONE) return NONE;
    const Term *operand = term_at(terms, term.operands[i] = operands[i]);
    term.height = MAX(term.height, operand->height + 1);
    term.blocks |= operand->blocks;
    term.addresses |= operand->addresses;
    is_constant &= (constants[i] = term_constant(terms, operands[i])) != NONE;
  }
  if (inst->op == OP_LOAD) term.addresses |= filter_bit(operands[0]);
  ValueId folded = is_constant ? fold_operation(terms->fn, inst, constants) : NONE;
  if (folded != NONE && value_is_constant(terms->fn, folded)) return leaf_term(terms, folded);
  // A boolean is widened to be stored, and narrowed when it is loaded.
  const Inst *inner = inst->op == OP_TRUNC ? term_operation(terms, operands[0]) : NULL;
  TermId source = inner && inner->op == OP_ZEXT ? term_at(terms, operands[0])->operands[0] : NONE;
  if (source != NONE && term_type(terms, source) == value_at(terms->fn, inst->dest)->type)
    return source;
  return term.height <= TALLEST_TERM ? intern_term(terms, term) : NONE;
}

static bool is_expression(const Inst *inst) {
  return inst_is(inst, TRAIT_EXPRESSION) && inst->op != OP_FREEZE &&
         inst->arg_count <= MOST_OPERANDS;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than `reach`, or than a term is tall
static TermId spell_out(Terms *terms, ValueId value, unsigned reach) {
  value = value_behind_const(terms->fn, value);
  const Inst *def = value_def(terms->fn, value);
  if (!def || !reach || !is_expression(def)) return leaf_term(terms, value);
  TermId operands[MOST_OPERANDS] = {0};
  for (uint32_t i = 0; i < def->arg_count; i++)
    operands[i] = spell_out(terms, inst_arg(def, i), reach - 1);
  return operation_term(terms, value_at(terms->fn, value)->def, operands);
}

TermId term_of(Terms *terms, ValueId value) { return spell_out(terms, value, TALLEST_TERM / 2); }

static bool repeats_result(const Terms *terms, const Inst *inst) {
  if (is_expression(inst)) return true;
  return terms->trusts_memory && (inst->op == OP_LOAD || inst->op == OP_CALL) &&
         inst->arg_count <= MOST_OPERANDS && !(inst->effects & (EFFECT_WRITES | EFFECT_ORDERED));
}

static bool is_wanted_store(const void *key, uint32_t index) {
  const Terms *terms = key;
  return terms->stores.at[index].block == terms->wanted_stores.block &&
         terms->stores.at[index].address == terms->wanted_stores.address;
}

static uint32_t want_stores(Terms *terms, BlockId block, TermId address) {
  terms->wanted_stores = (Stores){.block = block, .address = address};
  return (uint32_t)hash_mix((uint64_t)block << 32, address);
}

// In the order of the text, so that an address which is loaded sees the stores before it alone.
static void find_stores(Terms *terms, BlockId block) {
  const Function *fn = terms->fn;
  FOR_INSTS(id, fn, block) {
    if (inst_is_call(inst_at(fn, id)) && inst_at(fn, id)->effects & EFFECT_WRITES)
      terms->last_call[block] = id;
    if (inst_at(fn, id)->op != OP_STORE) continue;
    TermId address = term_before(terms, term_of(terms, inst_arg(inst_at(fn, id), 0)), block, NONE);
    if (address == NONE) continue;
    terms->stored[block] |= filter_bit(address);
    uint32_t *index = hash_entry(terms->arena, &terms->store_index,
                                 want_stores(terms, block, address), is_wanted_store, terms);
    if (*index == NONE) {
      *index = terms->stores.count;
      vec_push(terms->arena, &terms->stores, (Stores){block, address, id, id});
    }
    terms->stores.at[*index].last = id;
  }
}

static uint64_t addresses_stored(Terms *terms, BlockId block) {
  if (bitset_insert(terms->knows_stored, block)) find_stores(terms, block);
  return terms->stored[block];
}

bool block_calls(Terms *terms, BlockId block) {
  addresses_stored(terms, block);
  return terms->last_call[block] != NONE;
}

bool term_may_change(Terms *terms, TermId id, BlockId block, uint32_t index) {
  Term term = *term_at(terms, id);
  return term.blocks & filter_bit(block) ||
         (index == NONE && term.addresses && term.addresses & addresses_stored(terms, block));
}

// Null if the block has none.
static const Stores *stores_to(Terms *terms, BlockId block, TermId address) {
  if (address == NONE || !(addresses_stored(terms, block) & filter_bit(address))) return NULL;
  uint32_t index =
      hash_find(&terms->store_index, want_stores(terms, block, address), is_wanted_store, terms);
  return index != NONE ? &terms->stores.at[index] : NULL;
}

static TermId rewrite(Terms *terms, TermId id, BlockId block, uint32_t index, unsigned reach) {
  const Function *fn = terms->fn;
  Term term = *term_at(terms, id);
  if (!term_may_change(terms, id, block, index)) return id;
  if (!reach) return NONE;
  if (term.leaf != NONE) {
    const Inst *def = value_def(fn, term.leaf);
    if (def->block != block) return id;
    if (def->op == OP_PHI) return index == NONE ? id : term_of(terms, inst_arg(def, index));
    if (!repeats_result(terms, def)) return NONE;
    term.inst = value_at(fn, term.leaf)->def;
    for (uint32_t i = 0; i < def->arg_count; i++)
      term.operands[i] = term_of(terms, inst_arg(def, i));
  }
  for (uint32_t i = 0; i < inst_at(fn, term.inst)->arg_count; i++)
    term.operands[i] = rewrite(terms, term.operands[i], block, index, reach - 1);
  bool loads = index == NONE && inst_at(fn, term.inst)->op == OP_LOAD;
  const Stores *stores = loads ? stores_to(terms, block, term.operands[0]) : NULL;
  // A leaf is a load in this very block, whose instructions have ids in the order of the text.
  if (!stores || (term.leaf != NONE && term.inst < stores->first))
    return operation_term(terms, term.inst, term.operands);
  ValueId stored = inst_arg(inst_at(fn, stores->last), 1);
  InstId call = terms->last_call[block];
  if ((term.leaf != NONE ? term.inst < stores->last : !terms->forwards_stores) ||
      (call != NONE && call > stores->last) || value_at(fn, stored)->type != term_type(terms, id))
    return NONE;
  return rewrite(terms, term_of(terms, stored), block, index, reach - 1);
}

TermId term_before(Terms *terms, TermId id, BlockId block, uint32_t index) {
  return rewrite(terms, id, block, index, TALLEST_TERM + 1);
}
// NOLINTEND(misc-no-recursion)
