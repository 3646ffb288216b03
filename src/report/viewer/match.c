// A function that comes from another file, or back from a command, has all new ids. It is recorded
// apart, and then each of its instructions is paired with one of the last state, by the strongest
// likeness that any has. Among equals, they pair in order.
#include "report/viewer/history.h"

typedef enum {
  LIKE_TEXT_IN_BLOCK,
  LIKE_TEXT,
  LIKE_RESULT_IN_BLOCK,
  LIKE_RESULT,
  LIKE_FORM_IN_BLOCK,
  LIKE_LAST_IN_BLOCK,
  LIKENESS_COUNT
} Likeness;

typedef struct {
  CodeRow row;
  Key block, result;               // the latter may be NONE
  uint64_t traits[LIKENESS_COUNT]; // 0 where it has none
  uint32_t partner;
} Candidate;

typedef VEC(Candidate) Candidates;

static uint64_t name_trait(const History *history, Key key) {
  const Named *named = &history->named.at[key];
  return named->is_anonymous ? 0 : (uint64_t)hash_str(named->spelling) + 1;
}

// A form starts `0,"",1,` if its text starts with a gap, which is then the result.
static Key result_of(const History *history, uint32_t line) {
  const StoredLine *stored = history_line(history, line);
  Str form = history->forms.strings.at[stored->form];
  return str_starts_with((Str){form.at + 2, form.length - 2}, STR("\"\",")) ? stored->keys[0]
                                                                            : NONE;
}

// A number says nothing, as a writer counts afresh. Such a variable goes by how it is computed.
static Candidate describe(const History *history, Key block, const CodeRow *row, bool is_last,
                          uint64_t *computed) {
  const StoredLine *line = history_line(history, row->line);
  Key result = result_of(history, row->line);
  uint64_t form = hash_str(history->forms.strings.at[line->form]), text = form;
  for (uint32_t i = 0; i < history_line_key_count(history, row->line); i++) {
    uint64_t name = name_trait(history, line->keys[i]);
    text = hash_mix(text, name ? name : computed[line->keys[i]]);
  }
  if (result != NONE) computed[result] = text;
  uint64_t home = name_trait(history, block),
           name = result == NONE ? 0 : name_trait(history, result);
  return (Candidate){*row,
                     block,
                     result,
                     {hash_mix(text, home), text, name ? hash_mix(name, home) : 0, name,
                      hash_mix(form, home), is_last && result == NONE ? home : 0},
                     NONE};
}

static Candidates candidates_of(const History *history, Arena *arena) {
  Candidates all = {0};
  uint64_t *computed = NEW_ZEROED(arena, uint64_t, history->named.count);
  for (uint32_t i = 0; i < history_line_key_count(history, history->signature); i++)
    computed[history_line(history, history->signature)->keys[i]] = i + 1;
  FOR_EACH(const Key, block, history->order) {
    const Named *named = &history->named.at[*block];
    for (uint32_t i = 0; i < named->rows.count; i++)
      vec_push(arena, &all,
               describe(history, *block, &named->rows.at[i], i + 1 == named->rows.count, computed));
  }
  return all;
}

static Str bytes_of(const uint64_t *trait) { return (Str){(const char *)trait, sizeof *trait}; }

static void pair_by(Likeness likeness, Candidates old, Candidates now, Arena *scratch) {
  ArenaMark mark = arena_mark(scratch);
  Interner traits = {0};
  uint32_t *first = NEW_IDS(scratch, old.count), *next = NEW_IDS(scratch, old.count);
  for (uint32_t i = old.count; i--;) {
    if (old.at[i].partner != NONE || !old.at[i].traits[likeness]) continue;
    uint32_t trait = intern(scratch, &traits, bytes_of(&old.at[i].traits[likeness]));
    next[i] = first[trait];
    first[trait] = i;
  }
  for (uint32_t i = 0; i < now.count; i++) {
    uint32_t trait = interner_find(&traits, bytes_of(&now.at[i].traits[likeness]));
    if (now.at[i].partner != NONE || trait == NONE || first[trait] == NONE) continue;
    now.at[i].partner = first[trait];
    old.at[first[trait]].partner = i;
    first[trait] = next[first[trait]];
  }
  arena_release(scratch, mark);
}

typedef struct {
  Key *old_key; // for each of the new ones
  BitWord *is_taken;
} Pairing;

static void pair_names(Pairing *pairing, Key old, Key now) {
  if (old != NONE && now != NONE && pairing->old_key[now] == NONE &&
      bitset_insert(pairing->is_taken, old))
    pairing->old_key[now] = old;
}

static void pair_spellings(Pairing *pairing, const History *old, Candidates rows,
                           const History *now, Arena *arena) {
  Interner spellings = {0};
  IdVec keys = {0};
  FOR_EACH(const Key, block, old->order) vec_push(arena, &keys, *block);
  for (uint32_t i = 0; i <= rows.count; i++) {
    uint32_t line = i < rows.count ? rows.at[i].row.line : old->signature;
    for (uint32_t j = 0; j < history_line_key_count(old, line); j++)
      vec_push(arena, &keys, history_line(old, line)->keys[j]);
  }
  Key *key_of = NEW_ARRAY(arena, Key, keys.count);
  FOR_EACH(const Key, key, keys)
    if (name_trait(old, *key))
      key_of[intern(arena, &spellings, old->named.at[*key].spelling)] = *key;
  for (Key key = 0; key < now->named.count; key++) {
    uint32_t found = interner_find(&spellings, now->named.at[key].spelling);
    if (found != NONE && name_trait(now, key)) pair_names(pairing, key_of[found], key);
  }
}

// By name; else by position among the parameters; else as their instructions are paired.
static Key *pair_all_names(const History *old, Candidates old_rows, const History *now,
                           Candidates rows, Arena *arena) {
  Pairing pairing = {NEW_IDS(arena, now->named.count), bitset_new(arena, old->named.count)};
  pair_spellings(&pairing, old, old_rows, now, arena);
  for (uint32_t i = 0; i < MIN(history_line_key_count(old, old->signature),
                               history_line_key_count(now, now->signature));
       i++)
    pair_names(&pairing, history_line(old, old->signature)->keys[i],
               history_line(now, now->signature)->keys[i]);
  pair_names(&pairing, old->order.at[0], now->order.at[0]);
  FOR_EACH(const Candidate, each, rows) {
    if (each->partner == NONE) continue;
    const Candidate *partner = &old_rows.at[each->partner];
    pair_names(&pairing, partner->block, each->block);
    if (each->result != NONE && !name_trait(now, each->result))
      pair_names(&pairing, partner->result, each->result);
  }
  return pairing.old_key;
}

static void adopt_keys(History *history, IdVec *keys, IdVec apart, const Key *old_key) {
  keys->count = 0;
  FOR_EACH(const Key, key, apart)
    vec_push(&history->arena, keys, *key == NONE ? NONE : old_key[*key]);
}

static void match(History *history, History *apart, const Function *fn, Arena *arena,
                  Arena *scratch) {
  Moment moment;
  history_open(apart);
  moment_begin(&moment, apart, fn, arena, scratch);
  moment.variables = variables_classify(arena, scratch, fn, false);
  moment_write_code(&moment, &apart->steps);

  Candidates old = candidates_of(history, arena), now = candidates_of(apart, arena);
  for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
    pair_by(likeness, old, now, scratch);
  const Key *old_key = pair_all_names(history, old, apart, now, arena);
  adopt_keys(history, &history->value_keys, apart->value_keys, old_key);
  adopt_keys(history, &history->block_keys, apart->block_keys, old_key);
  history->insts.count = 0;
  while (history->insts.count < fn->insts.count)
    vec_push(&history->arena, &history->insts, (InstRecord){.key = NONE});
  FOR_EACH(const Candidate, each, now)
    if (each->partner != NONE) history->insts.at[each->row.id].key = old.at[each->partner].row.key;
}

void history_match(History *history, const Function *fn, Arena *arena, Arena *scratch) {
  History *apart = history_new(arena, fn);
  Trap trap;
  if (TRAP_SET(arena->context, &trap)) match(history, apart, fn, arena, scratch);
  arena_free(&apart->arena);
  trap_propagate(&trap);
  FOR_EACH(const Key, block, history->order)
    FOR_EACH(CodeRow, row, history->named.at[*block].rows) row->id = NONE;
  history->module = fn->module;
  history->generation = fn->module->generation;
  history->last_scope = NONE;
  history->shape = 0;
}
