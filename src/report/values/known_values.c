// A walk down the dominator tree. Each list is the one before it, merged with what has changed, so
// the time follows the size of the answer.
#include "graph/order.h"
#include "report/values/inquiry.h"
#include "support/sort.h"

enum { MOST_HOLDERS = 32 }; // variables that a branch can refine through one value

// A binding that is in force, and what it hides.
typedef struct {
  ValueId variable, value, hidden_value;
  uint32_t earlier_holder; // of the same value, or NONE
  uint32_t until;          // a position in the preorder
} Holder;

typedef struct {
  Inquiry *inquiry;
  Arena *arena;
  const DomTree *tree;
  ValueId *current;        // for each variable
  uint32_t *latest_holder; // for each value
  VEC(Holder) holders;
  VEC(Keyed) changed; // variables, as keys
  KnownRun *lasting;  // for each block of the copy: what its children start from
} Walk;

static void note_change(Walk *walk, ValueId variable) {
  vec_push(walk->arena, &walk->changed, (Keyed){variable, 0});
}

static void hold(Walk *walk, const Binding *binding, BlockId block) {
  Holder holder = {binding->variable, binding->value, walk->current[binding->variable],
                   walk->latest_holder[binding->value],
                   walk->tree->position[block] + walk->tree->subtree_size[block]};
  walk->latest_holder[binding->value] = walk->holders.count;
  walk->current[binding->variable] = binding->value;
  vec_push(walk->arena, &walk->holders, holder);
  note_change(walk, binding->variable);
}

static void release_holders(Walk *walk, uint32_t position) {
  while (walk->holders.count && vec_last(&walk->holders).until <= position) {
    Holder holder = vec_pop(&walk->holders);
    walk->current[holder.variable] = holder.hidden_value;
    walk->latest_holder[holder.value] = holder.earlier_holder;
  }
}

// Returns whether the branch into the block says anything.
static bool note_refined(Walk *walk, BlockId block) {
  const Inquiry *inquiry = walk->inquiry;
  if (!inquiry->ranges) return false;
  ConditionSpan conditions = conditions_of_block(&inquiry->ranges->conditions, block);
  FOR_EACH(const Condition, condition, conditions) {
    uint32_t at = walk->latest_holder[condition->value];
    for (unsigned i = 0; at != NONE && i < MOST_HOLDERS; i++) {
      const Holder *holder = &walk->holders.at[at];
      if (!bitset_has(inquiry->is_passing, holder->variable)) note_change(walk, holder->variable);
      at = holder->earlier_holder;
    }
  }
  return conditions.count != 0;
}

// `base` with the changed variables asked about afresh, or with `asks_all` the others too.
static KnownRun merge_changes(Walk *walk, KnownRun base, BlockId block, bool asks_all) {
  Inquiry *inquiry = walk->inquiry;
  KnownValues *result = inquiry->result;
  if (!walk->changed.count && !asks_all) return base;
  sort_keyed(inquiry->copy->scratch, walk->changed.at, walk->changed.count);
  uint32_t first = result->all.count, old = base.first, old_end = base.first + base.count, next = 0;
  while (old < old_end || next < walk->changed.count) {
    Known kept = old < old_end ? result->all.at[old] : (Known){.variable = NONE};
    ValueId changed = next < walk->changed.count ? (ValueId)walk->changed.at[next].key : NONE;
    ValueId variable = MIN(kept.variable, changed);
    if (variable == changed || asks_all)
      inquiry_add(inquiry, variable, walk->current[variable], block);
    else
      vec_push(inquiry->arena, &result->all, kept);
    old += kept.variable == variable;
    while (next < walk->changed.count && walk->changed.at[next].key == variable) next++;
  }
  walk->changed.count = 0;
  return inquiry_end_run(inquiry, first, base);
}

static KnownRun merge_bindings(Walk *walk, KnownRun base, BlockId block, NodeSpan indices,
                               bool passing) {
  const Inquiry *inquiry = walk->inquiry;
  FOR_EACH(const uint32_t, index, indices) {
    ValueId variable = inquiry->bindings.all[*index].variable;
    if (bitset_has(inquiry->is_passing, variable) == passing) note_change(walk, variable);
  }
  return merge_changes(walk, base, block, false);
}

static void walk_block(Walk *walk, BlockId block) {
  const Inquiry *inquiry = walk->inquiry;
  const Function *original = inquiry->copy->original;
  KnownValues *result = inquiry->result;
  NodeSpan own = node_list(inquiry->bindings.of_block, block);
  const uint32_t *next = own.at, *end = own.at + own.count;
  for (; next != end && inquiry->bindings.all[*next].after == NONE; next++)
    hold(walk, &inquiry->bindings.all[*next], block);
  bool is_refined = note_refined(walk, block);
  BlockId parent = walk->tree->idom[block];
  KnownRun in = merge_changes(walk, parent != NONE ? walk->lasting[parent] : (KnownRun){0}, block,
                              is_refined);
  walk->lasting[block] = in;
  if (block >= original->blocks.count) return;
  NodeSpan later = {next, (uint32_t)(end - next)};
  KnownRun run = in;
  for (InstId id = block_at(original, block)->first; result->after && id != NONE;
       id = inst_at(original, id)->next) {
    if (next != end && inquiry->bindings.all[*next].after == id)
      hold(walk, &inquiry->bindings.all[*next++], block);
    result->after[id] = run = merge_changes(walk, run, block, false);
    if (result->is_too_large) return;
  }
  for (; next != end; next++) hold(walk, &inquiry->bindings.all[*next], block);
  walk->changed.count = 0;
  walk->lasting[block] = merge_bindings(walk, in, block, later, false);
  result->in[block] = in;
  result->out[block] = merge_bindings(walk, walk->lasting[block], block, later, true);
  bitset_add(result->executable, block);
}

static void walk_function(Inquiry *inquiry) {
  Function *fn = inquiry->copy->fn;
  Walk walk = {inquiry,
               &fn->arena,
               analyses_dominators(inquiry->copy->analyses),
               NEW_IDS(&fn->arena, inquiry->copy->original->values.count),
               NEW_IDS(&fn->arena, fn->values.count),
               .lasting = NEW_ARRAY(&fn->arena, KnownRun, fn->blocks.count)};
  const BitWord *executable =
      inquiry->ranges ? inquiry->ranges->executable : inquiry->constants->executable;
  for (uint32_t position = 0;
       position < walk.tree->preorder.count && !inquiry->result->is_too_large;) {
    BlockId block = walk.tree->preorder.at[position];
    release_holders(&walk, position);
    if (bitset_has(executable, block)) walk_block(&walk, block);
    position += bitset_has(executable, block) ? 1 : walk.tree->subtree_size[block];
  }
}

static bool may_be_known(const Inquiry *inquiry, ValueId variable) {
  const SsaCopy *copy = inquiry->copy;
  const KnownOptions *options = inquiry->options;
  Role role = options->variables->role[variable];
  bool is_tracked = bitset_has(copy->is_tracked, variable);
  if (role == ROLE_NONE || (role == ROLE_SLOT && !is_tracked)) return false;
  const SourceVariable *source = options->source_variables;
  if (source && (!source[variable].name.length || source[variable].is_address != is_tracked))
    return false;
  const Value *value = value_at(copy->fn, variable);
  return options->kind == KNOWN_CONSTANTS ||
         (value_type(copy->fn, variable)->kind == KIND_INTEGER && value->type != TYPE_BOOL);
}

// Takes out those that some block reads before it has assigned them.
static void keep_temporaries(const Inquiry *inquiry, BitWord *candidates) {
  const Variables *variables = inquiry->options->variables;
  const Function *fn = variables->fn;
  BlockId *assigned_in = NEW_IDS(&inquiry->copy->fn->arena, fn->values.count);
  FOR_EACH(const ValueId, param, fn->params) bitset_remove(candidates, *param);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      FOR_ARGS(arg, inst)
        if (variable_is_used(variables, inst, *arg) &&
            (assigned_in[*arg] != block || inst->op == OP_PHI))
          bitset_remove(candidates, *arg);
      ValueId variable = variable_defined(variables, inst);
      if (variable != NONE) assigned_in[variable] = block;
      if (variable != NONE && inst->op == OP_PHI) bitset_remove(candidates, variable);
    }
}

// To list each block's temporaries in all the blocks after it takes quadratic space.
static BitWord *choose_passing(const Inquiry *inquiry, const BitWord *watched) {
  enum { MOST_LISTINGS = 1 << 20 };
  SsaCopy *copy = inquiry->copy;
  const Function *fn = copy->original;
  size_t words = bitset_words(fn->values.count);
  BitWord *passing =
      memcpy(bitset_new(&copy->fn->arena, fn->values.count), watched, words * sizeof *watched);
  keep_temporaries(inquiry, passing);
  IdVec named = {0};
  FOR_BITS(variable, passing, words) {
    NameId name = value_at(fn, variable)->name;
    if (name == NONE || !(fn->names.at[name].flags & NAME_NUMBERED) ||
        bitset_has(copy->is_tracked, variable))
      vec_push(&copy->fn->arena, &named, variable);
  }
  if (!inquiry->options->lists_all && (uint64_t)named.count * fn->blocks.count > MOST_LISTINGS)
    copy->is_abridged = true;
  else
    FOR_EACH(const ValueId, variable, named) bitset_remove(passing, *variable);
  return passing;
}

static void inquire(void *user, SsaCopy *copy) {
  Inquiry inquiry = *(const Inquiry *)user;
  const KnownOptions *options = inquiry.options;
  Function *fn = copy->fn;
  inquiry.copy = copy;
  BitWord *watched = bitset_new(&fn->arena, copy->original->values.count);
  for (ValueId id = 0; id < copy->original->values.count; id++)
    if (may_be_known(&inquiry, id)) bitset_add(watched, id);
  inquiry.is_passing = choose_passing(&inquiry, watched);
  inquiry.bindings = bindings_find(copy, options->variables, watched, inquiry.is_passing);
  inquiry.result->is_abridged = copy->is_abridged;
  KnownConstants constants;
  Ranges ranges;
  if (options->kind == KNOWN_CONSTANTS) {
    constants = options->trace ? constants_find_traced(&inquiry)
                               : constants_find(&fn->arena, fn, analyses_order(copy->analyses));
    inquiry.constants = &constants;
  } else {
    ranges =
        options->trace ? ranges_find_traced(&inquiry) : ranges_find(&fn->arena, fn, copy->analyses);
    inquiry.ranges = &ranges;
  }
  walk_function(&inquiry);
}

KnownValues known_values_find(Arena *arena, Arena *scratch, const KnownOptions *options) {
  const Function *fn = options->variables->fn;
  KnownValues result = {
      .constants = texts_make(arena, 0),
      .executable = bitset_new(arena, fn->blocks.count),
      .in = NEW_ZEROED(arena, KnownRun, fn->blocks.count),
      .out = NEW_ZEROED(arena, KnownRun, fn->blocks.count),
      .after = options->each_instruction ? NEW_ZEROED(arena, KnownRun, fn->insts.count) : NULL};
  if (with_ssa_copy(scratch, options->variables, inquire,
                    &(Inquiry){arena, options, .result = &result}))
    return result;
  Graph graph = function_graph(arena, fn);
  graph_flood(scratch, graph.succs, graph.entries, result.executable);
  result.is_abridged = true;
  return result;
}

void known_write(Out *out, const KnownValues *values, const Known *known) {
  if (known->text != NONE) {
    out_str(out, texts_at(&values->constants, known->text));
    return;
  }
  out_char(out, '[');
  out_i64(out, known->low);
  out_cstr(out, ", ");
  out_i64(out, known->high);
  out_char(out, ']');
}
