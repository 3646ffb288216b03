// Reads of variables that have no value. A mark of absence that can flow to a read is only a
// suspicion. It becomes a finding if a search backwards from there comes to the function's start,
// by way of the mark, along a path whose conditions do not contradict each other.
#include "report/lint/linter.h"
#include "report/lint/path_condition.h"

// A block keeps so many conditions apart, and past that only what they share.
enum { MOST_STATES = 4 };
// What contradicts a path lies near it: the search goes only so many states beyond the mark.
enum { MOST_PAST_MARK = 256 };
enum { STEPS_PER_INST = 16, SPARE_STEPS = 1 << 16 };

// A path from just after a block's phis to the read.
typedef struct {
  BlockId block;
  ValueId tracked; // what the variable holds there; NONE once the mark has been passed
  uint32_t next;   // the state that it leads to, or NONE
  uint32_t other;  // an earlier state of the same block, or NONE
  PathCondition condition;
  // The first block whose branch has a say in whether the variable is assigned, as far as the path
  // has shown; NONE once that has been passed.
  BlockId decider;
} State;

typedef struct {
  Linter *linter;
  Arena *arena;
  Function *fn; // the copy
  uint32_t absence;
  BitWord *may_be_absent;
  Terms *terms;
  // Each read of a suspect value that is the first in its block. A path stops at such a one, which
  // has a finding of its own.
  HashIndex first_reads;
  Arc wanted; // a block and a value
  VEC(State) states;
  uint32_t *latest_state; // of each block
  uint32_t (*places)[2];  // of each block: its first two on the path that is being listed
  int64_t budget;
} Search;

static ValueId value_read(const Search *search, const Use *use) {
  return inst_arg(inst_at(search->fn, use->reader), use->position);
}

// The marks, and the phis that they can reach. Returns whether there are any.
static bool find_suspects(Search *search) {
  const Function *fn = search->fn;
  ArcVec feeds = {0};
  IdVec marks = {0};
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE || inst->dest == NONE) continue;
    if (absence_of(fn, inst->dest) == search->absence) vec_push(search->arena, &marks, inst->dest);
    if (inst->op == OP_PHI)
      FOR_ARGS(arg, inst) vec_push(search->arena, &feeds, (Arc){*arg, inst->dest});
  }
  FOR_CONSTANTS(id, fn)
    if (absence_of(fn, id) == search->absence) vec_push(search->arena, &marks, id);
  if (!marks.count) return false;
  search->may_be_absent = bitset_new(search->arena, fn->values.count);
  graph_flood(search->linter->scratch,
              node_lists_from_arcs(search->arena, fn->values.count, feeds.at, feeds.count),
              (NodeSpan){marks.at, marks.count}, search->may_be_absent);
  return true;
}

static bool is_wanted_read(const void *key, uint32_t index) {
  const Search *search = key;
  const Use *use = &search->linter->uses.at[index];
  return inst_at(search->fn, use->reader)->block == search->wanted.from &&
         value_read(search, use) == search->wanted.to;
}

static uint32_t want_read(Search *search, BlockId block, ValueId value) {
  search->wanted = (Arc){block, value};
  return (uint32_t)hash_mix((uint64_t)block << 32, value);
}

// No path assigns the variable, so the read is a mistake whether or not it can run.
static bool is_certain(const Search *search, const Use *use) {
  return absence_of(search->fn, value_read(search, use));
}

static bool can_run(const Search *search, const Use *use) {
  return bitset_has(search->linter->runs, inst_at(search->fn, use->reader)->block);
}

// What `undef` gives may be copied.
static bool is_suspect(const Search *search, const Use *use) {
  return bitset_has(search->may_be_absent, value_read(search, use)) &&
         (search->absence == UNASSIGNED || use->reader == use->inst) &&
         (is_certain(search, use) || (can_run(search, use) && !use->must_be_certain));
}

// Whether no phi lies between here and the mark.
static bool is_settled(const Search *search, ValueId tracked) {
  return tracked == NONE || absence_of(search->fn, tracked);
}

static void add_state(Search *search, State state) {
  uint32_t *latest = &search->latest_state[state.block], alike = 0;
  if (*latest >= search->states.count || search->states.at[*latest].block != state.block)
    *latest = NONE; // it is left from another search
  state.other = *latest;
  for (uint32_t at = *latest; at != NONE; at = search->states.at[at].other, search->budget--) {
    const State *known = &search->states.at[at];
    if (known->tracked != state.tracked || known->decider != state.decider) continue;
    PathCondition shared = known->condition;
    if (!path_intersect(&shared, &state.condition)) return;
    if (++alike >= MOST_STATES) state.condition = shared;
  }
  *latest = search->states.count;
  vec_push(search->arena, &search->states, state);
}

// `state` stands at the end of its block. That a call leaves memory as it was is believed only of
// the tests that decide on the assignment: elsewhere it would rule out paths that runs do take.
static void cross_block(Search *search, State state) {
  if (state.tracked != NONE && absence_of(search->fn, state.tracked) &&
      (!value_def(search->fn, state.tracked) ||
       value_block(search->fn, state.tracked) == state.block))
    state.tracked = NONE;
  if (!path_cross_block(search->terms, &state.condition, state.block)) return;
  if (state.block == state.decider && is_settled(search, state.tracked)) state.decider = NONE;
  if (state.decider == NONE) path_distrust_calls(search->terms, &state.condition);
  add_state(search, state);
}

static void cross_edges(Search *search, uint32_t from) {
  const Function *fn = search->fn;
  State after = search->states.at[from];
  const Inst *phi = after.tracked != NONE ? value_def(fn, after.tracked) : NULL;
  for (uint32_t i = 0; i < block_at(fn, after.block)->preds.count; i++, search->budget--) {
    Edge edge = block_at(fn, after.block)->preds.at[i];
    State state = {edge.block, after.tracked, from, NONE, after.condition, after.decider};
    if (phi && phi->block == after.block) {
      state.tracked = inst_arg(phi, i);
      state.decider = analyses_dominators(search->linter->copy->analyses)->idom[after.block];
    }
    if (!linter_takes_edge(search->linter, edge.block, edge.index)) continue;
    if (state.tracked != NONE &&
        (!bitset_has(search->may_be_absent, state.tracked) ||
         hash_find(&search->first_reads, want_read(search, edge.block, state.tracked),
                   is_wanted_read, search) != NONE))
      continue;
    if (path_cross_edge(search->terms, &state.condition, after.block, i))
      cross_block(search, state);
  }
}

// Returns a state that any way from the function's start will complete, or NONE. Breadth first, so
// that the path is short.
static uint32_t find_path(Search *search, const Use *use) {
  search->states.count = 0;
  BlockId block = inst_at(search->fn, use->reader)->block;
  cross_block(search, (State){block, value_read(search, use), NONE, NONE, .decider = block});
  for (uint32_t at = 0, past_mark = 0; at < search->states.count && search->budget > 0; at++) {
    const State *state = &search->states.at[at];
    if (state->block == search->fn->entry ||
        (state->tracked == NONE && (!state->condition.count || ++past_mark > MOST_PAST_MARK)))
      return at;
    cross_edges(search, at);
  }
  return NONE;
}

// The search may go round a loop many times. Once is enough to show.
static void extend_path(Search *search, IdVec *path, BlockId block) {
  if (block >= search->linter->fn->blocks.count) return;
  uint32_t *places = search->places[block];
  bool seen[2];
  for (unsigned i = 0; i < 2; i++)
    seen[i] = places[i] < path->count && path->at[places[i]] == block;
  if (seen[0] && seen[1] && places[0] < places[1]) path->count = places[1];
  places[seen[0]] = path->count;
  vec_push(search->linter->arena, path, block);
}

static void describe_path(Search *search, Finding *finding, const Use *use, uint32_t start) {
  const BlockId *came_from = search->linter->came_from;
  IdVec path = {0}, before = {0};
  for (BlockId block = search->states.at[start].block; (block = came_from[block]) != NONE;
       search->budget--)
    vec_push(search->arena, &before, block);
  while (before.count) extend_path(search, &path, vec_pop(&before));
  uint32_t declared = 0;
  for (uint32_t at = start; at != NONE; at = search->states.at[at].next) {
    const State *state = &search->states.at[at];
    if (state->tracked == NONE) declared = path.count;
    extend_path(search, &path, state->block);
    declared = MIN(declared, path.count - (path.count != 0));
  }
  finding->path = (NodeSpan){path.at, path.count};
  note_path(search->linter, finding, use->variable, declared);
}

static void check_use(Search *search, const Use *use) {
  Linter *linter = search->linter;
  uint32_t start = search->budget > 0 && can_run(search, use) ? find_path(search, use) : NONE;
  if (start == NONE && !is_certain(search, use) &&
      (search->budget > 0 || !unset_is_fault(linter->fn)))
    return;
  Str name = linter_variable_name(linter, use->variable);
  bool is_shadow = value_at(linter->fn, use->variable)->flags & VALUE_SHADOW;
  Finding *finding = linter_add(linter, SL_UNSET_VARIABLE, use->inst, "'%.*s' %s used %s",
                                STR_ARGS(name), is_certain(search, use) ? "is" : "may be",
                                search->absence == UNDEFINED ? "while it is undef"
                                : is_shadow                  ? "by a get before any set"
                                                             : "before it is assigned");
  finding->variable = name;
  if (start != NONE) describe_path(search, finding, use, start);
}

static void check_absence(Linter *linter, uint32_t absence) {
  Function *fn = linter->copy->fn;
  Search search = {linter, &fn->arena, fn, absence,
                   .budget = SPARE_STEPS + STEPS_PER_INST * (int64_t)fn->insts.count};
  if (!find_suspects(&search)) return;
  IdVec suspects = {0};
  for (uint32_t i = 0; i < linter->uses.count; i++) {
    const Use *use = &linter->uses.at[i];
    if (!is_suspect(&search, use)) continue;
    uint32_t hash = want_read(&search, inst_at(fn, use->reader)->block, value_read(&search, use));
    uint32_t *first = hash_entry(search.arena, &search.first_reads, hash, is_wanted_read, &search);
    if (*first != NONE) continue;
    *first = i;
    vec_push(search.arena, &suspects, i);
  }
  if (!suspects.count) return;
  search.terms = terms_new(search.arena, linter->ranges,
                           analyses_dominators(linter->copy->analyses), !unset_is_fault(fn));
  search.latest_state = NEW_IDS(search.arena, fn->blocks.count);
  search.places = arena_filled(search.arena, fn->blocks.count * sizeof *search.places, 0xff);
  // The doubtful ones get the budget first, as the others need it only for their notes.
  for (unsigned certain = 0; certain < 2; certain++)
    FOR_EACH(const uint32_t, index, suspects)
      if (is_certain(&search, &linter->uses.at[*index]) == certain)
        check_use(&search, &linter->uses.at[*index]);
}

void check_unset_variables(Linter *linter) {
  if (!linter->uses.count) return;
  check_absence(linter, UNASSIGNED);
  if (unset_is_fault(linter->fn)) check_absence(linter, UNDEFINED);
}
