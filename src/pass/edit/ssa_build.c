// Renames variables down the dominator tree, once phis stand where they are needed.
#include "pass/edit/ssa_build.h"
#include "ir/operand_sample.h"
#include "pass/edit/phi_placement.h"

// What a variable held before a block assigned it, to be restored on leaving that block's subtree.
typedef struct {
  ValueId variable, held;
  uint32_t until; // a position in the preorder
} Undo;

typedef struct {
  Function *fn;
  Arena *scratch;
  const BitWord *variables;
  BitWord *concerned;   // the blocks in which there is anything to rename; null for all
  uint32_t value_count; // before any new version
  Placement placement;
  ValueId *current; // NONE while a variable is unassigned
  BitWord *claimed; // the variables whose own id has gone to one of their assignments
  VEC(Undo) undo;
  uint32_t until;
} Renamer;

static inline bool is_rebuilt(const Renamer *renamer, ValueId id) {
  return id < renamer->value_count && bitset_has(renamer->variables, id);
}

static inline ValueId read_variable(Renamer *renamer, ValueId id) {
  if (!is_rebuilt(renamer, id)) return id;
  if (renamer->current[id] != NONE) return renamer->current[id];
  return value_missing(renamer->fn, value_at(renamer->fn, id)->type);
}

static inline void assign(Renamer *renamer, ValueId variable, ValueId value) {
  if (bitset_has(renamer->placement.crossing, variable))
    vec_push(renamer->scratch, &renamer->undo,
             (Undo){variable, renamer->current[variable], renamer->until});
  renamer->current[variable] = value;
}

// A debug operand asks for no phi, so what reaches it is known only just after an assignment.
static void rename_debug_operands(Renamer *renamer, const Inst *inst) {
  Function *fn = renamer->fn;
  FOR_ARGS(arg, inst) {
    if (!is_rebuilt(renamer, *arg)) continue;
    ValueId held = renamer->current[*arg];
    *arg = held != NONE && value_block(fn, held) == inst->block
               ? held
               : value_undefined(fn, value_at(fn, *arg)->type, VALUE_POISON);
  }
}

// The value that the instruction merely hands on, or NONE.
static ValueId value_copied(Function *fn, Inst *inst) {
  if (inst->op == OP_UNDEF || (inst->op == OP_PHI && !inst->arg_count))
    return value_missing(fn, value_at(fn, inst->dest)->type);
  if (inst->op != OP_COPY && inst->op != OP_SET && inst->op != OP_GET) return NONE;
  inst->op = OP_COPY;
  ValueId source = inst_arg(inst, 0);
  return value_at(fn, source)->type == value_at(fn, inst->dest)->type ? source : NONE;
}

static void rename_result(Renamer *renamer, InstId id) {
  Function *fn = renamer->fn;
  ValueId variable = inst_at(fn, id)->dest, value = value_copied(fn, inst_at(fn, id));
  if (!is_rebuilt(renamer, variable)) {
    if (value != NONE) inst_replace(fn, id, value);
    return;
  }
  if (value != NONE) {
    inst_remove(fn, id);
  } else {
    value = bitset_insert(renamer->claimed, variable) ? variable : value_new_version(fn, variable);
    value_at(fn, value)->flags &= ~VALUE_SHADOW;
    inst_set_dest(fn, id, value);
  }
  assign(renamer, variable, value);
}

static void rename_block(Renamer *renamer, BlockId block) {
  Function *fn = renamer->fn;
  FOR_INSTS(id, fn, block) {
    Inst *inst = inst_at(fn, id);
    if (id >= renamer->placement.first_phi) {
      assign(renamer, inst->detail, inst->dest);
      continue;
    }
    if (inst_is(inst, TRAIT_DEBUG))
      rename_debug_operands(renamer, inst);
    else if (inst->op != OP_PHI)
      FOR_ARGS(arg, inst) *arg = read_variable(renamer, *arg);
    if (inst->dest != NONE) rename_result(renamer, id);
  }
  FOR_EACH(Edge, edge, block_at(fn, block)->succs)
    FOR_PHIS(id, fn, edge->block) {
      ValueId *arg = &inst_args(inst_at(fn, id))[edge->index];
      *arg = read_variable(renamer, *arg);
    }
}

// A far jump leads to a block, and then to phis, that are not in the cache. Each step of that way
// is fetched some blocks ahead of the next.
static void prefetch_successors(const Function *fn, const Graph *graph, NodeSpan ahead) {
  enum { BLOCK_LEAD = 8, PHI_LEAD = 4, MOST_PHIS = 8 };
  if (ahead.count <= BLOCK_LEAD) return;
  FOR_EACH(const Node, succ, graph_succs(graph, ahead.at[BLOCK_LEAD]))
    __builtin_prefetch(&block_at(fn, *succ)->first);
  FOR_EACH(const Node, succ, graph_succs(graph, ahead.at[PHI_LEAD])) {
    InstId first = block_at(fn, *succ)->first, end = MIN(first + MOST_PHIS, fn->insts.count);
    for (InstId id = first; id < end; id++) __builtin_prefetch(inst_at(fn, id));
  }
}

static void rename_all(Renamer *renamer, const Graph *graph, const DomTree *tree) {
  enum { BLOCKS_IN_CACHE = 4096 };
  FOR_EACH(ValueId, param, renamer->fn->params) {
    renamer->current[*param] = *param;
    bitset_add(renamer->claimed, *param);
  }
  for (uint32_t position = 0; position < tree->preorder.count; position++) {
    BlockId block = tree->preorder.at[position];
    if (renamer->concerned && !bitset_has(renamer->concerned, block)) continue;
    while (renamer->undo.count && vec_last(&renamer->undo).until <= position) {
      Undo undo = vec_pop(&renamer->undo);
      renamer->current[undo.variable] = undo.held;
    }
    renamer->until = position + tree->subtree_size[block];
    if (tree->preorder.count > BLOCKS_IN_CACHE)
      prefetch_successors(
          renamer->fn, graph,
          (NodeSpan){tree->preorder.at + position, tree->preorder.count - position});
    rename_block(renamer, block);
  }
}

// The new phis are numbered from 0, and their results have consecutive ids too.
typedef struct {
  ValueId first_result;
  uint32_t count;
  BitWord *used;
  IdVec pending;
} PhiUses;

static void mark_phis_read(PhiUses *uses, const Inst *reader) {
  FOR_ARGS(arg, reader) {
    uint32_t number = *arg - uses->first_result;
    if (number < uses->count && bitset_insert(uses->used, number))
      uses->pending.at[uses->pending.count++] = number;
  }
}

void remove_unused_phis(Function *fn, Arena *scratch, InstId first_phi, InstId end) {
  uint32_t count = end - first_phi;
  if (!count) return;
  PhiUses uses = {inst_at(fn, first_phi)->dest,
                  count,
                  bitset_new(scratch, count),
                  {.at = NEW_ARRAY(scratch, uint32_t, count)}};
  for (InstId id = 0; id < first_phi; id++)
    if (inst_at(fn, id)->block != NONE && !inst_is(inst_at(fn, id), TRAIT_DEBUG))
      mark_phis_read(&uses, inst_at(fn, id));
  // As a queue, so that the cache misses of several phis overlap.
  for (uint32_t next = 0; next < uses.pending.count; next++)
    mark_phis_read(&uses, inst_at(fn, first_phi + uses.pending.at[next]));
  for (uint32_t number = 0; number < count; number++)
    if (!bitset_has(uses.used, number)) inst_remove(fn, first_phi + number);
}

// An invoke assigns its result on the normal edge only, so the assignment is moved onto that edge.
static void assign_on_normal_edges(Function *fn, const BitWord *variables) {
  FOR_BLOCKS(block, fn) {
    InstId id = block_at(fn, block)->last;
    ValueId variable = inst_at(fn, id)->dest;
    if (inst_at(fn, id)->op != OP_INVOKE || variable == NONE || !bitset_has(variables, variable))
      continue;
    ValueId result = value_new_version(fn, variable);
    inst_set_dest(fn, id, result);
    BlockId landing = edge_split(fn, block, 0, NONE);
    inst_insert_before(fn, block_at(fn, landing)->last,
                       inst_new(fn, OP_COPY, variable, &result, 1));
  }
}

// A copy of the set with room for the values that are about to be made.
static BitWord *choose_variables(PassRun *run, const BitWord *variables) {
  const Function *fn = run->fn;
  BitWord *chosen = bitset_new(run->scratch, 2 * (size_t)fn->values.count + fn->blocks.count);
  if (variables)
    memcpy(chosen, variables, bitset_words(fn->values.count) * sizeof *chosen);
  else
    for (ValueId id = 0; id < fn->values.count; id++)
      if (value_is_local(fn, id)) bitset_add(chosen, id);
  return chosen;
}

static void concern_phi(const Function *fn, BitWord *concerned, BlockId block) {
  bitset_add(concerned, block);
  FOR_EACH(const Edge, edge, block_at(fn, block)->preds) bitset_add(concerned, edge->block);
}

static bool is_concerned(const BitWord *variables, const Inst *inst) {
  static const bool may_hand_on[OPCODE_COUNT] = {
      [OP_UNDEF] = true, [OP_COPY] = true, [OP_SET] = true, [OP_GET] = true};
  OperandSample args = sample_operands(inst);
  ValueId dest = inst->dest & (uint32_t)mask_unless_zero(~inst->dest);
  bool found = may_hand_on[inst->op] | ((inst->op == OP_PHI) & !args.count);
  found |= bitset_has(variables, dest);
#pragma GCC unroll 4
  for (uint32_t i = 0; i < SAMPLE_SIZE; i++) found |= bitset_has(variables, args.at[i]);
  for (uint32_t i = 0; args.count > SAMPLE_SIZE && i < args.count; i++)
    found |= bitset_has(variables, inst_arg(inst, i));
  return found;
}

// After a local change these are few, and one sweep of the table saves two walks of all the rest.
static BitWord *find_concerned_blocks(const Renamer *renamer) {
  const Function *fn = renamer->fn;
  BitWord *concerned = bitset_new(renamer->scratch, fn->blocks.count);
  FOR_EACH(const Inst, inst, fn->insts) {
    if (!is_concerned(renamer->variables, inst) || inst->block == NONE) continue;
    bitset_add(concerned, inst->block);
    if (inst->op == OP_PHI) concern_phi(fn, concerned, inst->block);
  }
  return concerned;
}

static InstId rebuild(PassRun *run, const BitWord *variables, size_t budget,
                      const BitWord **costly) {
  Function *fn = run->fn;
  ArenaMark mark = arena_mark(run->scratch);
  Renamer renamer = {
      .fn = fn, .scratch = run->scratch, .variables = choose_variables(run, variables)};
  function_apply_replacements(fn);
  if (block_at(fn, fn->entry)->preds.count) {
    BlockId old_entry = fn->entry;
    block_end_with_jump(fn, block_new(fn, NONE, NONE), old_entry, NONE);
  }
  function_remove_unreachable(fn, run->scratch);
  assign_on_normal_edges(fn, renamer.variables);
  renamer.value_count = fn->values.count;
  if (variables && fn->values.count) renamer.concerned = find_concerned_blocks(&renamer);
  renamer.placement = place_phis(run, renamer.variables, renamer.concerned, budget);
  *costly = renamer.placement.costly;
  if (*costly) return NONE;
  for (InstId id = renamer.placement.first_phi; renamer.concerned && id < fn->insts.count; id++)
    concern_phi(fn, renamer.concerned, inst_at(fn, id)->block);
  renamer.current = NEW_IDS(run->scratch, renamer.value_count);
  renamer.claimed = bitset_new(run->scratch, renamer.value_count);
  rename_all(&renamer, analyses_graph(run->analyses), analyses_dominators(run->analyses));
  function_apply_replacements(fn);
  if (renamer.placement.may_be_dead)
    remove_unused_phis(fn, run->scratch, renamer.placement.first_phi, fn->insts.count);
  fn->flags |= FUNCTION_SSA;
  arena_release(run->scratch, mark);
  return renamer.placement.first_phi;
}

InstId ssa_rebuild(PassRun *run, const BitWord *variables) {
  const BitWord *costly;
  return rebuild(run, variables, SIZE_MAX, &costly);
}

InstId ssa_try_rebuild(PassRun *run, const BitWord *variables, const BitWord **costly) {
  return rebuild(run, variables, phi_operand_budget(run->fn), costly);
}
