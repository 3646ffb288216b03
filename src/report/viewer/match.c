// A function that comes from another file, or back from a command, has all new ids. It is recorded
// apart, and its blocks are paired with those of the last state. The instructions of two such
// blocks are aligned, and each that is left is paired by the strongest likeness that any has.
#include "report/viewer/align.h"
#include "report/viewer/history.h"

typedef enum {
  LIKE_TEXT,
  LIKE_RESULT,
  LIKE_FORM,
  LIKE_OPERATION,
  LIKE_END,
  LIKENESS_COUNT
} Likeness;

typedef struct {
  CodeRow row;
  Key block, result;               // the latter may be NONE
  uint64_t traits[LIKENESS_COUNT]; // 0 where it has none
  bool is_numbered;                // so that its text is a poor guide
  uint32_t partner;
} Candidate;

typedef struct {
  Candidate *rows;
  uint32_t count;
  uint64_t sketches[LIKENESS_COUNT]; // a bit for each trait of those
} CandidateBlock;

typedef struct {
  const History *history;
  VEC(Candidate) rows;
  CandidateBlock *blocks; // by key
} Side;

typedef struct {
  Side old, now;
  Key *old_key; // for each of the new ones
  BitWord *is_taken;
  Arena *scratch;
} Pairing;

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

static Str first_word_of(Str form) {
  const char *begin = form.at, *end = form.at + form.length;
  while (begin < end && *begin < 'a') begin++;
  const char *stop = begin;
  while (stop < end && *stop >= 'a') stop++;
  return str_between(begin, stop);
}

// A number says nothing, as a writer counts afresh. Such a variable goes by how it is computed.
static Candidate describe(const History *history, Key block, const CodeRow *row, bool is_last,
                          uint64_t *computed) {
  const StoredLine *line = history_line(history, row->line);
  Str form = history->forms.strings.at[line->form];
  Candidate made = {*row, block, result_of(history, row->line), .partner = NONE};
  uint64_t text = made.traits[LIKE_FORM] = hash_str(form);
  for (uint32_t i = 0; i < history_line_key_count(history, row->line); i++) {
    uint64_t name = name_trait(history, line->keys[i]);
    made.is_numbered |= !name;
    text = hash_mix(text, name ? name : computed[line->keys[i]]);
  }
  made.traits[LIKE_TEXT] = text;
  made.traits[LIKE_END] = is_last && made.result == NONE;
  if (made.is_numbered)
    made.traits[LIKE_OPERATION] = hash_mix(hash_str(first_word_of(form)), line->place.line);
  if (made.result == NONE) return made;
  computed[made.result] = text;
  made.traits[LIKE_RESULT] = name_trait(history, made.result);
  return made;
}

static Side side_of(const History *history, Arena *arena) {
  Side side = {history, .blocks = NEW_ZEROED(arena, CandidateBlock, history->named.count)};
  vec_reserve(arena, &side.rows, history->size + 1); // blocks point into it
  uint64_t *computed = NEW_ZEROED(arena, uint64_t, history->named.count);
  for (uint32_t i = 0; i < history_line_key_count(history, history->signature); i++)
    computed[history_line(history, history->signature)->keys[i]] = i + 1;
  FOR_EACH(const Key, key, history->order) {
    const Named *named = &history->named.at[*key];
    CandidateBlock *block = &side.blocks[*key];
    *block = (CandidateBlock){.rows = side.rows.at + side.rows.count, named->rows.count};
    for (uint32_t i = 0; i < block->count; i++) {
      Candidate row = describe(history, *key, &named->rows.at[i], i + 1 == block->count, computed);
      vec_push(arena, &side.rows, row);
      for (Likeness each = 0; each < LIKENESS_COUNT; each++)
        block->sketches[each] |= (uint64_t)1 << hash_mix(row.traits[each], each) % 64;
    }
  }
  return side;
}

static void pair_names(Pairing *pairing, Key old, Key now) {
  if (old != NONE && now != NONE && pairing->old_key[now] == NONE &&
      bitset_insert(pairing->is_taken, old))
    pairing->old_key[now] = old;
}

static void pair_spellings(Pairing *pairing) {
  const History *old = pairing->old.history, *now = pairing->now.history;
  Arena *arena = pairing->scratch;
  Interner spellings = {0};
  IdVec keys = {0};
  FOR_EACH(const Key, block, old->order) vec_push(arena, &keys, *block);
  for (uint32_t i = 0; i <= pairing->old.rows.count; i++) {
    uint32_t line = i < pairing->old.rows.count ? pairing->old.rows.at[i].row.line : old->signature;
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

static void pair_parameters(Pairing *pairing) {
  const History *old = pairing->old.history, *now = pairing->now.history;
  uint32_t count =
      MIN(history_line_key_count(old, old->signature), history_line_key_count(now, now->signature));
  for (uint32_t i = 0; i < count; i++)
    pair_names(pairing, history_line(old, old->signature)->keys[i],
               history_line(now, now->signature)->keys[i]);
}

typedef struct {
  const Pairing *pairing;
  IdVec old, now;
} NumberedBlocks;

static uint32_t score_blocks(const void *user, uint32_t old, uint32_t now) {
  enum { ALL_SHARED = 16 };
  const NumberedBlocks *blocks = user;
  const uint64_t *a = blocks->pairing->old.blocks[blocks->old.at[old]].sketches;
  const uint64_t *b = blocks->pairing->now.blocks[blocks->now.at[now]].sketches;
  int score = 0;
  for (Likeness each = 0; each < LIKENESS_COUNT; each++)
    if (each != LIKE_RESULT && each != LIKE_END)
      score += ALL_SHARED * __builtin_popcountll(a[each] & b[each]) /
               __builtin_popcountll(a[each] | b[each] | 1);
  return (uint32_t)score;
}

// Passes seldom change the order of blocks.
static void pair_numbered_blocks(Pairing *pairing) {
  const History *old = pairing->old.history, *now = pairing->now.history;
  Arena *scratch = pairing->scratch;
  NumberedBlocks blocks = {.pairing = pairing};
  pair_names(pairing, old->order.at[0], now->order.at[0]);
  FOR_EACH(const Key, key, old->order)
    if (!name_trait(old, *key) && !bitset_has(pairing->is_taken, *key))
      vec_push(scratch, &blocks.old, *key);
  FOR_EACH(const Key, key, now->order)
    if (!name_trait(now, *key) && pairing->old_key[*key] == NONE)
      vec_push(scratch, &blocks.now, *key);
  const uint32_t *partners =
      align(scratch, blocks.old.count, blocks.now.count, score_blocks, &blocks);
  for (uint32_t i = 0; i < blocks.now.count; i++)
    if (partners[i] != NONE) pair_names(pairing, blocks.old.at[partners[i]], blocks.now.at[i]);
}

static void pair_rows(const Pairing *pairing, Candidate *old, Candidate *now) {
  old->partner = (uint32_t)(now - pairing->now.rows.at);
  now->partner = (uint32_t)(old - pairing->old.rows.at);
}

static uint32_t score_rows(const void *user, uint32_t old, uint32_t now) {
  const CandidateBlock *blocks = user;
  const Candidate *a = &blocks[0].rows[old], *b = &blocks[1].rows[now];
  if (a->traits[LIKE_TEXT] == b->traits[LIKE_TEXT]) return 3;
  return a->is_numbered && b->is_numbered && a->traits[LIKE_FORM] == b->traits[LIKE_FORM] ? 2 : 0;
}

static void align_rows(const Pairing *pairing, Key old, Key now) {
  ArenaMark mark = arena_mark(pairing->scratch);
  const CandidateBlock blocks[] = {pairing->old.blocks[old], pairing->now.blocks[now]};
  const uint32_t *partners =
      align(pairing->scratch, blocks[0].count, blocks[1].count, score_rows, blocks);
  for (uint32_t i = 0; i < blocks[1].count; i++)
    if (partners[i] != NONE) pair_rows(pairing, &blocks[0].rows[partners[i]], &blocks[1].rows[i]);
  arena_release(pairing->scratch, mark);
}

typedef struct {
  Likeness likeness;
  bool is_within_block;
} Round;

// Empty if it is not to be paired in this round.
static Str trait_in(Round round, const Candidate *row, Key old_block, uint64_t *buffer) {
  uint64_t trait = row->traits[round.likeness];
  if (!trait || row->partner != NONE) return (Str){0};
  *buffer = round.is_within_block ? hash_mix(trait, old_block) : trait;
  return (Str){(const char *)buffer, sizeof *buffer};
}

// Among equals, they pair in order.
static void pair_by(const Pairing *pairing, Round round) {
  Arena *scratch = pairing->scratch;
  ArenaMark mark = arena_mark(scratch);
  Interner traits = {0};
  Candidate *old = pairing->old.rows.at;
  uint32_t count = pairing->old.rows.count;
  uint32_t *first = NEW_IDS(scratch, count), *next = NEW_IDS(scratch, count);
  uint64_t *buffers = NEW_ARRAY(scratch, uint64_t, count + 1);
  for (uint32_t i = count; i--;) {
    Str trait = trait_in(round, &old[i], old[i].block, &buffers[i]);
    if (!trait.length) continue;
    uint32_t id = intern(scratch, &traits, trait);
    next[i] = first[id];
    first[id] = i;
  }
  FOR_EACH(Candidate, now, pairing->now.rows) {
    Str trait = trait_in(round, now, pairing->old_key[now->block], &buffers[count]);
    uint32_t id = trait.length ? interner_find(&traits, trait) : NONE;
    if (id == NONE || first[id] == NONE) continue;
    pair_rows(pairing, &old[first[id]], now);
    first[id] = next[first[id]];
  }
  arena_release(scratch, mark);
}

// What is still unpaired goes as its instructions do.
static void pair_names_by_rows(Pairing *pairing) {
  FOR_EACH(const Candidate, now, pairing->now.rows) {
    if (now->partner == NONE) continue;
    const Candidate *old = &pairing->old.rows.at[now->partner];
    pair_names(pairing, old->block, now->block);
    if (now->result != NONE && !name_trait(pairing->now.history, now->result))
      pair_names(pairing, old->result, now->result);
  }
}

static Pairing pair_all(const History *old, const History *now, Arena *arena, Arena *scratch) {
  static const Round rounds[] = {{LIKE_TEXT, true},    {LIKE_TEXT, false}, {LIKE_RESULT, true},
                                 {LIKE_RESULT, false}, {LIKE_FORM, true},  {LIKE_OPERATION, true},
                                 {LIKE_END, true}};
  Pairing pairing = {side_of(old, arena), side_of(now, arena), NEW_IDS(arena, now->named.count),
                     bitset_new(arena, old->named.count), scratch};
  ArenaMark mark = arena_mark(scratch);
  pair_spellings(&pairing);
  pair_parameters(&pairing);
  pair_numbered_blocks(&pairing);
  arena_release(scratch, mark);
  FOR_EACH(const Key, block, now->order)
    if (pairing.old_key[*block] != NONE) align_rows(&pairing, pairing.old_key[*block], *block);
  for (size_t i = 0; i < COUNT_OF(rounds); i++) pair_by(&pairing, rounds[i]);
  pair_names_by_rows(&pairing);
  return pairing;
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

  Pairing pairing = pair_all(history, apart, arena, scratch);
  adopt_keys(history, &history->value_keys, apart->value_keys, pairing.old_key);
  adopt_keys(history, &history->block_keys, apart->block_keys, pairing.old_key);
  history->insts.count = 0;
  while (history->insts.count < fn->insts.count)
    vec_push(&history->arena, &history->insts, (InstRecord){.key = NONE});
  FOR_EACH(const Candidate, each, pairing.now.rows)
    if (each->partner != NONE)
      history->insts.at[each->row.id].key = pairing.old.rows.at[each->partner].row.key;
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
