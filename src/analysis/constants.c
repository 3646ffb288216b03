// Sparse conditional constant propagation (Wegman and Zadeck). Most values turn out to vary at
// first sight, so in place of def-use lists an instruction subscribes to an operand only while
// both may still change.
#include "analysis/constants.h"
#include "ir/fold.h"
#include "ir/fold_filter.h"

typedef struct {
  InstId user;
  uint32_t next;
} Subscription;

typedef struct {
  Function *fn;
  Arena *scratch;
  ValueId *known;
  uint8_t *weights; // of each value: the most fold_weight that it has had
  uint32_t *first_subscription;
  VEC(Subscription) subscriptions;
  IdVec changed_values, late_blocks;
  BitWord *executable;
  BitWord *settled;         // the executable blocks whose phis all vary
  uint32_t *opened;         // for each block: NONE, the one successor that it takes, or VARYING
  const uint32_t *position; // of each block in the first sweep
  uint32_t swept;           // the blocks before this position have had their turn
  bool found_any;
  uint32_t value_count;
  ConstantsWatcher *watch; // or null
  void *user;
} Propagation;

static KnownConstants result_of(const Propagation *state) {
  return (KnownConstants){state->known, state->value_count, state->executable, state->opened,
                          state->found_any};
}

static inline void tell_watcher(const Propagation *state, BlockId block, bool at_edges) {
  if (LIKELY(!state->watch)) return;
  KnownConstants so_far = result_of(state);
  state->watch(state->user, &so_far, block, at_edges);
}

static inline ValueId known_of(const Propagation *state, ValueId id) {
  const Value *value = value_at(state->fn, id);
  if (value->kind == VALUE_VARIABLE) return state->known[id];
  return value->kind == VALUE_PARAMETER || value->flags & VALUE_MAY_FAULT ? VARYING : id;
}

static void subscribe(Propagation *state, ValueId value, InstId user) {
  if (value_at(state->fn, value)->kind != VALUE_VARIABLE || state->known[value] == VARYING) return;
  vec_push(state->scratch, &state->subscriptions,
           (Subscription){user, state->first_subscription[value]});
  state->first_subscription[value] = state->subscriptions.count - 1;
}

// Poison may become undef, and either may become any constant.
static ValueId meet(const Function *fn, ValueId a, ValueId b) {
  if (a == NOT_SEEN || a == b) return b;
  if (b == NOT_SEEN) return a;
  if (a == VARYING || b == VARYING) return VARYING;
  if (value_at(fn, a)->kind > value_at(fn, b)->kind) SWAP(ValueId, a, b);
  return value_is_undefined(fn, b) ? a : VARYING;
}

static inline void lower(Propagation *state, ValueId variable, ValueId news) {
  const Function *fn = state->fn;
  if (news < VARYING && value_at(fn, news)->type != value_at(fn, variable)->type) news = VARYING;
  news = meet(fn, state->known[variable], news);
  if (news == state->known[variable]) return;
  state->known[variable] = news;
  state->found_any |= news != VARYING;
  if (news != VARYING) state->weights[variable] |= fold_weight(fn, news);
  if (state->first_subscription[variable] != NONE)
    vec_push(state->scratch, &state->changed_values, variable);
}

// Returns whether any of the target's phis may still be constant.
static bool feed_phis(Propagation *state, Edge edge) {
  bool any_open = false;
  FOR_PHIS(id, state->fn, edge.block) {
    const Inst *phi = inst_at(state->fn, id);
    if (state->known[phi->dest] == VARYING) continue;
    lower(state, phi->dest, known_of(state, inst_arg(phi, edge.index)));
    if (state->known[phi->dest] == VARYING) continue;
    subscribe(state, inst_arg(phi, edge.index), id);
    any_open = true;
  }
  return any_open;
}

static void open_edge(Propagation *state, Edge edge) {
  if (bitset_has(state->settled, edge.block)) return;
  if (!feed_phis(state, edge)) bitset_add(state->settled, edge.block);
  if (bitset_insert(state->executable, edge.block) && state->position[edge.block] < state->swept)
    vec_push(state->scratch, &state->late_blocks, edge.block);
}

static void open_successors(Propagation *state, InstId id) {
  const Function *fn = state->fn;
  const Inst *terminator = inst_at(fn, id);
  uint32_t taken = VARYING, before = state->opened[terminator->block];
  if (terminator->op == OP_BRANCH || terminator->op == OP_SWITCH) {
    ValueId condition = known_of(state, inst_arg(terminator, 0));
    if (condition < VARYING && value_is_constant(fn, condition))
      taken = successor_taken(fn, terminator, condition);
  }
  if (before == VARYING || before == taken) return;
  if (before != NONE) taken = VARYING;
  state->opened[terminator->block] = taken;
  EdgeList succs = block_at(fn, terminator->block)->succs;
  if (taken != VARYING) {
    subscribe(state, inst_arg(terminator, 0), id); // first: the edge may change the condition
    open_edge(state, succs.at[taken]);
  }
  for (uint32_t i = 0; taken == VARYING && i < succs.count; i++)
    if (i != before) open_edge(state, succs.at[i]);
}

static inline ValueId known_constant(const void *state, ValueId id) {
  ValueId known = known_of(state, id);
  return known < VARYING ? known : NONE;
}

static ValueId evaluate(Propagation *state, const Inst *inst) {
  ValueId folded = fold_substituted(state->fn, inst, known_constant, state);
  return folded != NONE ? folded : VARYING;
}

static void visit_block(Propagation *state, BlockId block) {
  Function *fn = state->fn;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (inst->op == OP_PHI) continue;
    if (LIKELY(!may_fold(inst, state->weights))) {
      state->known[MIN(inst->dest, state->value_count)] = VARYING; // nothing has subscribed yet
    } else if (inst->dest != NONE) {
      lower(state, inst->dest, evaluate(state, inst));
      if (state->known[inst->dest] != VARYING)
        FOR_ARGS(arg, inst) subscribe(state, *arg, id);
    }
  }
  tell_watcher(state, block, false);
  open_successors(state, block_at(fn, block)->last);
  tell_watcher(state, block, true);
}

static void tell_subscribers(Propagation *state, ValueId value) {
  for (uint32_t i = state->first_subscription[value]; i != NONE;
       i = state->subscriptions.at[i].next) {
    const Inst *user = inst_at(state->fn, state->subscriptions.at[i].user);
    if (user->dest == NONE)
      open_successors(state, state->subscriptions.at[i].user);
    else if (state->known[user->dest] != VARYING)
      lower(state, user->dest, user->op == OP_PHI ? state->known[value] : evaluate(state, user));
    tell_watcher(state, user->block, user->dest == NONE);
  }
}

static void propagate(Propagation *state, NodeSpan order) {
  bitset_add(state->executable, state->fn->entry);
  FOR_EACH(const Node, block, order) {
    state->swept++;
    if (bitset_has(state->executable, *block)) visit_block(state, *block);
    while (state->changed_values.count || state->late_blocks.count) {
      if (state->changed_values.count)
        tell_subscribers(state, vec_pop(&state->changed_values));
      else
        visit_block(state, vec_pop(&state->late_blocks));
    }
  }
}

KnownConstants constants_find_watched(Arena *arena, Function *fn, const Order *order,
                                      ConstantsWatcher *watch, void *user) {
  uint32_t value_count = fn->values.count;
  Propagation state = {.fn = fn,
                       .scratch = arena,
                       .known = NEW_IDS(arena, (size_t)value_count + 1), // the last is for no value
                       .weights = NEW_ZEROED(arena, uint8_t, (size_t)value_count + 1),
                       .first_subscription = NEW_IDS(arena, value_count),
                       .executable = bitset_new(arena, fn->blocks.count),
                       .settled = bitset_new(arena, fn->blocks.count),
                       .opened = NEW_IDS(arena, fn->blocks.count),
                       .position = order->position,
                       .value_count = value_count,
                       .watch = watch,
                       .user = user};
  for (ValueId id = 0; id < value_count; id++) state.weights[id] = fold_weight(fn, id);
  propagate(&state, order->reverse_postorder);
  return result_of(&state);
}
