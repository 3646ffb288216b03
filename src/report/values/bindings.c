#include "report/values/bindings.h"
#include "graph/frontiers.h"

// Each probe at a join can cost a phi operand for each predecessor.
enum { OPERANDS_PER_INST = 3, SPARE_OPERANDS = 1 << 18 };

typedef struct {
  SsaCopy *copy;
  Arena *arena;
  const Variables *variables;
  BitWord *watched;
  const BitWord *passing;
  VEC(Binding) bindings; // `value` is a probe, until the copy is finished
  ArcVec places;         // from blocks to bindings
} Binder;

// `before` is NONE for a variable that is in SSA form already.
static void bind(Binder *binder, BlockId block, InstId before, ValueId variable, InstId after) {
  InstId probe = before != NONE ? ssa_copy_probe(binder->copy, before, variable) : NONE;
  vec_push(binder->arena, &binder->places, (Arc){block, binder->bindings.count});
  vec_push(binder->arena, &binder->bindings, (Binding){variable, probe, after});
}

// The watched variable that an instruction of the original assigns in the copy, or NONE.
static ValueId assigned_by(const Binder *binder, const Inst *inst) {
  bool declares = inst->op == OP_ALLOCA && bitset_has(binder->copy->is_tracked, inst->dest);
  ValueId variable = declares ? inst->dest : variable_defined(binder->variables, inst);
  return variable != NONE && bitset_has(binder->watched, variable) ? variable : NONE;
}

#define FOR_KEPT_BLOCKS(block, copy)                                                               \
  FOR_BLOCKS(block, (copy)->original)                                                              \
    if (ssa_copy_keeps(copy, block))

static NodeLists blocks_that_assign(Binder *binder) {
  const SsaCopy *copy = binder->copy;
  ArcVec arcs = {0};
  FOR_KEPT_BLOCKS(block, copy)
  FOR_INSTS(id, copy->original, block) {
    ValueId variable = assigned_by(binder, inst_at(copy->original, id));
    if (variable != NONE && bitset_has(copy->is_tracked, variable))
      vec_push(binder->arena, &arcs, (Arc){variable, block});
  }
  FOR_EACH(const Arc, restored, copy->restored)
    vec_push(binder->arena, &arcs, (Arc){restored->to, restored->from});
  return node_lists_from_arcs(binder->arena, copy->original->values.count, arcs.at, arcs.count);
}

// Without these, a variable that one block assigns is still right wherever that block dominates.
static void bind_at_joins(Binder *binder) {
  SsaCopy *copy = binder->copy;
  const Function *fn = copy->fn;
  NodeLists assigning = blocks_that_assign(binder);
  FrontierIndex *frontiers = NULL;
  int64_t budget = SPARE_OPERANDS + OPERANDS_PER_INST * (int64_t)fn->insts.count;
  FOR_BITS(variable, binder->watched, bitset_words(copy->original->values.count)) {
    NodeSpan blocks = node_list(assigning, variable);
    if (!blocks.count || bitset_has(binder->passing, variable)) continue;
    bool is_in_one_block = blocks.at[0] == blocks.at[blocks.count - 1];
    if (is_in_one_block && blocks.at[0] == fn->entry) continue;
    if (budget < 0) {
      copy->is_abridged = true;
      if (!is_in_one_block || value_at(fn, variable)->kind == VALUE_PARAMETER)
        bitset_remove(binder->watched, variable);
      continue;
    }
    if (!frontiers)
      frontiers = frontier_index_build(binder->arena, copy->scratch, analyses_graph(copy->analyses),
                                       analyses_dominators(copy->analyses));
    NodeSpan joins = iterated_frontier(frontiers, blocks, NULL, NULL);
    FOR_EACH(const Node, join, joins) {
      bind(binder, *join, block_at(fn, *join)->first, variable, NONE);
      budget -= block_at(fn, *join)->preds.count;
    }
  }
}

static void bind_at_assignments(Binder *binder) {
  const SsaCopy *copy = binder->copy;
  FOR_EACH(const ValueId, param, copy->original->params)
    if (bitset_has(binder->watched, *param)) bind(binder, copy->fn->entry, NONE, *param, NONE);
  FOR_EACH(const Arc, restored, copy->restored)
    if (bitset_has(binder->watched, restored->to) && !bitset_has(binder->passing, restored->to))
      bind(binder, restored->from, block_at(copy->fn, restored->from)->last, restored->to, NONE);
  FOR_KEPT_BLOCKS(block, copy)
  FOR_INSTS(id, copy->original, block) {
    const Inst *inst = inst_at(copy->original, id);
    ValueId variable = assigned_by(binder, inst);
    if (variable == NONE) continue;
    bind(binder, block, bitset_has(copy->is_tracked, variable) ? inst_at(copy->fn, id)->next : NONE,
         variable, inst->op == OP_PHI ? NONE : id);
  }
}

Bindings bindings_find(SsaCopy *copy, const Variables *variables, BitWord *watched,
                       const BitWord *passing) {
  Function *fn = copy->fn;
  Binder binder = {copy, &fn->arena, variables, .watched = watched, .passing = passing};
  bind_at_joins(&binder);
  bind_at_assignments(&binder);
  ssa_copy_finish(copy);
  FOR_EACH(Binding, binding, binder.bindings)
    binding->value = binding->value != NONE ? probe_value(copy, binding->value)
                                            : value_resolve(fn, binding->variable);
  return (Bindings){
      binder.bindings.at,
      node_lists_from_arcs(binder.arena, fn->blocks.count, binder.places.at, binder.places.count)};
}
