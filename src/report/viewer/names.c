// ir/naming.h counts suffixes afresh, so removing "x.1" would rename "x.2" and show as a change
// wherever that is used. Here each variable and block keeps its name for as long as it lives.
#include "ir/value.h"
#include "report/viewer/history.h"

typedef void Speller(Out *out, const Function *fn, const Naming *naming, uint32_t id);

// The variables, or the blocks.
typedef struct {
  AliasVec *aliases;
  uint32_t *suffix; // in the moment's naming
  Speller *spell;
  uint32_t claim; // its bit in `claims`
  IdVec newcomers;
} Family;

typedef struct {
  Moment *moment;
  bool afresh;
  IdVec claims;          // for each spelling, the families that use it now
  uint32_t *last_suffix; // for each name, then for none
} Christening;

static bool claim(Christening *job, const Family *family, uint32_t spelling) {
  while (job->claims.count <= spelling) vec_push(job->moment->arena, &job->claims, 0);
  bool is_free = !(job->claims.at[spelling] & family->claim);
  job->claims.at[spelling] |= family->claim;
  return is_free;
}

static void respell(Moment *moment, const Family *family, uint32_t id) {
  family->spell(&moment->text, moment->fn, &moment->naming, id);
  family->aliases->at[id].spelling = moment_keep_name(moment);
  family->aliases->at[id].suffix = family->suffix[id];
}

// `afresh` takes the suffix that ir/naming.h gave.
static void meet(Christening *job, Family *family, uint32_t id, NameId name, bool afresh) {
  uint32_t state = job->moment->history->states;
  Alias *alias = &family->aliases->at[id];
  if (alias->state == state) return;
  bool is_known = alias->state + 1 == state && alias->name == name;
  alias->name = name;
  alias->state = state;
  if (afresh) {
    respell(job->moment, family, id);
  } else if (is_known) {
    family->suffix[id] = alias->suffix;
    claim(job, family, alias->spelling);
  } else {
    vec_push(job->moment->arena, &family->newcomers, id);
  }
}

static void meet_value(Christening *job, Family *values, ValueId id) {
  if (id == NONE || !value_is_local(job->moment->fn, id)) return;
  const Value *value = value_at(job->moment->fn, id);
  meet(job, values, id, value->name, job->afresh || value->flags & VALUE_SHADOW);
}

static void name_newcomers(Christening *job, const Family *family) {
  FOR_EACH(uint32_t, id, family->newcomers) {
    const Alias *alias = &family->aliases->at[*id];
    uint32_t *last = &job->last_suffix[MIN(alias->name, job->moment->fn->names.count)];
    for (family->suffix[*id] = alias->name == NONE ? ++*last : 0;; family->suffix[*id] = ++*last) {
      respell(job->moment, family, *id);
      if (claim(job, family, alias->spelling)) break;
    }
  }
}

static Family family_of(Moment *moment, AliasVec *aliases, uint32_t count,
                        const uint32_t **suffix) {
  while (aliases->count < count) vec_push(&moment->history->arena, aliases, (Alias){0});
  uint32_t *copy = NEW_ARRAY(moment->arena, uint32_t, count);
  *suffix = memcpy(copy, *suffix, count * sizeof *copy);
  return (Family){aliases, copy, .claim = 1};
}

static void keep_positions(Moment *moment) {
  History *history = moment->history;
  uint32_t *positions = NEW_IDS(moment->arena, moment->fn->blocks.count);
  FOR_BLOCKS(block, moment->fn) {
    uint32_t *position = &history->blocks.at[block].position;
    if (*position == NONE) *position = history->next_position++;
    positions[block] = *position;
  }
  moment->naming.block_position = positions;
}

void moment_choose_names(Moment *moment) {
  const Function *fn = moment->fn;
  History *history = moment->history;
  Naming *naming = &moment->naming;
  *naming = moment->chart.cfg.naming;
  keep_positions(moment);
  // Outside SSA form, the names are those that the program would be written with.
  Christening job = {moment, .afresh = history->states == 1 || !(fn->flags & FUNCTION_SSA),
                     .last_suffix = NEW_ZEROED(moment->arena, uint32_t, fn->names.count + 1)};
  Family values =
      family_of(moment, &history->value_aliases, fn->values.count, &naming->value_suffix);
  Family blocks =
      family_of(moment, &history->block_aliases, fn->blocks.count, &naming->block_suffix);
  values.spell = naming_write_value;
  blocks.spell = naming_write_label;
  if (!fn->module->language->labels_share_names) blocks.claim = 2;

  FOR_EACH(ValueId, param, fn->params) meet_value(&job, &values, *param);
  FOR_BLOCKS(block, fn) {
    meet(&job, &blocks, block, block_at(fn, block)->name, job.afresh);
    FOR_INSTS(id, fn, block) meet_value(&job, &values, inst_at(fn, id)->dest);
  }
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block)
      FOR_ARGS(arg, inst_at(fn, id)) meet_value(&job, &values, *arg);
  name_newcomers(&job, &values);
  name_newcomers(&job, &blocks);
}
