#include "ir/naming.h"
#include "ir/value.h"

// A name that already ends in ".N".
typedef struct {
  Str stem;
  uint32_t suffix;
} Suffixed;

typedef struct {
  const Function *fn;
  Arena *scratch;
  IdVec read_early; // variables that are read before the text assigns them
  bool surveyed;    // the rest is made only when some name needs a suffix
  VEC(Suffixed) taken;
  HashIndex taken_index;
  Suffixed wanted;
  NameId unnamed_value, unnamed_block; // whose counters those without a name share
} Namer;

static bool is_wanted(const void *key, uint32_t id) {
  const Namer *namer = key;
  return namer->taken.at[id].suffix == namer->wanted.suffix &&
         str_equal(namer->taken.at[id].stem, namer->wanted.stem);
}

static uint32_t hash_wanted(const Namer *namer) {
  return (uint32_t)hash_mix((uint64_t)hash_str(namer->wanted.stem) << 32, namer->wanted.suffix);
}

static void note_if_suffixed(Namer *namer, Str text) {
  uint64_t suffix = 0, scale = 1;
  size_t end = text.length;
  for (; end && text.length - end < 10 && text.at[end - 1] >= '0' && text.at[end - 1] <= '9';
       end--) {
    suffix += scale * (uint64_t)(text.at[end - 1] - '0');
    scale *= 10;
  }
  if (!suffix || suffix > UINT32_MAX || !end || text.at[end - 1] != '.') return;
  namer->wanted = (Suffixed){{text.at, end - 1}, (uint32_t)suffix};
  vec_push(namer->scratch, &namer->taken, namer->wanted);
  *hash_entry(namer->scratch, &namer->taken_index, hash_wanted(namer), is_wanted, namer) =
      namer->taken.count - 1;
}

static void survey(Namer *namer) {
  const Function *fn = namer->fn;
  namer->surveyed = true;
  for (NameId id = 0; id < fn->names.count; id++) {
    if (fn->names.at[id].flags & (NAME_OF_LITERAL | NAME_NUMBERED)) continue;
    Str text = name_text(fn, id);
    note_if_suffixed(namer, text);
    if (str_equal(text, UNNAMED_VALUE)) namer->unnamed_value = id;
    if (str_equal(text, UNNAMED_BLOCK)) namer->unnamed_block = id;
  }
}

// For each name: bit 0 says that the plain name is in use, and the rest is its last suffix.
typedef uint32_t Claims;

static uint32_t next_suffix(Namer *namer, Claims *claims, Str stem) {
  do {
    *claims += 2;
    namer->wanted = (Suffixed){stem, *claims / 2};
  } while (namer->taken.count &&
           hash_find(&namer->taken_index, hash_wanted(namer), is_wanted, namer) != NONE);
  return *claims / 2;
}

static inline uint32_t claim(Namer *namer, Claims *claims, NameId name, bool is_block) {
  if (name != NONE && !(claims[name] & 1)) {
    claims[name] |= 1;
    return 0;
  }
  if (!namer->surveyed) survey(namer);
  if (name != NONE) return next_suffix(namer, &claims[name], name_text(namer->fn, name));
  return is_block ? next_suffix(namer, &claims[namer->unnamed_block], UNNAMED_BLOCK)
                  : next_suffix(namer, &claims[namer->unnamed_value], UNNAMED_VALUE);
}

static inline void name_value(Namer *namer, Claims *claims, uint32_t *suffixes, ValueId id) {
  if (suffixes[id] != NONE) return;
  const Value *value = value_at(namer->fn, id);
  bool is_own = value->kind <= VALUE_PARAMETER && !(value->flags & VALUE_SHADOW);
  suffixes[id] = is_own ? claim(namer, claims, value->name, false) : 0;
}

Naming naming_build(Arena *arena, Arena *scratch, const Function *fn) {
  uint32_t *value_suffix = NEW_IDS(arena, fn->values.count);
  uint32_t *block_suffix = NEW_ZEROED(arena, uint32_t, fn->blocks.count);
  uint32_t *block_position = NEW_IDS(arena, fn->blocks.count);
  ArenaMark mark = arena_mark(scratch);
  uint32_t name_count = fn->names.count, position = 0;
  Namer namer = {fn, scratch, .unnamed_value = name_count, .unnamed_block = name_count + 1};
  Claims *value_claims = NEW_ZEROED(scratch, Claims, name_count + 2);
  Claims *block_claims = fn->module->language->labels_share_names
                             ? value_claims
                             : NEW_ZEROED(scratch, Claims, name_count + 2);
  FOR_EACH(ValueId, param, fn->params) name_value(&namer, value_claims, value_suffix, *param);
  FOR_BLOCKS(block, fn) {
    block_position[block] = position++;
    block_suffix[block] = claim(&namer, block_claims, block_at(fn, block)->name, true);
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      if (!(fn->flags & FUNCTION_SSA))
        FOR_ARGS(arg, inst)
          if (value_suffix[*arg] == NONE && value_is_local(fn, *arg))
            vec_push(scratch, &namer.read_early, *arg);
      if (inst->dest != NONE) name_value(&namer, value_claims, value_suffix, inst->dest);
    }
  }
  // Outside SSA form a variable can be read although nothing assigns it.
  FOR_EACH(ValueId, id, namer.read_early) name_value(&namer, value_claims, value_suffix, *id);
  for (ValueId id = 0; id < fn->values.count; id++)
    if (value_suffix[id] == NONE) value_suffix[id] = 0;
  arena_release(scratch, mark);
  return (Naming){value_suffix, block_suffix, block_position, 0, NULL};
}

void naming_write_suffixed(Out *out, Str stem, uint32_t suffix) {
  out_str(out, stem);
  if (!suffix) return;
  out_char(out, '.');
  out_u64(out, suffix);
}

void naming_write_value(Out *out, const Function *fn, const Naming *naming, ValueId value) {
  NameId name = value_at(fn, value)->name;
  uint32_t suffix = naming ? naming->value_suffix[value] : name == NONE ? value : 0;
  naming_write_suffixed(out, name != NONE ? name_text(fn, name) : UNNAMED_VALUE, suffix);
}

void naming_write_label(Out *out, const Function *fn, const Naming *naming, BlockId block) {
  NameId name = block_at(fn, block)->name;
  uint32_t suffix = naming ? naming->block_suffix[block] : name == NONE ? block : 0;
  naming_write_suffixed(out, name != NONE ? name_text(fn, name) : UNNAMED_BLOCK, suffix);
}

void naming_write_block(Out *out, const Function *fn, const Naming *naming, BlockId block) {
  NameId name = block_at(fn, block)->name;
  if (name != NONE) {
    if (str_starts_with(name_text(fn, name), STR("#")))
      out_cstr(out, fn->module->language->label_sigil);
    naming_write_label(out, fn, naming, block);
    return;
  }
  out_char(out, '#');
  out_u64(out, naming ? naming->block_position[block] : block);
}

void naming_note_mention(const Out *out, const Naming *naming, size_t begin, MentionKind kind,
                         uint32_t id) {
  if (naming && naming->mentions)
    vec_push(naming->mentions->arena, naming->mentions,
             (TextMention){(uint32_t)begin, (uint32_t)out_text(out).length, kind, id});
}

void naming_write_operand(Out *out, const Function *fn, const Naming *naming, MentionKind kind,
                          uint32_t id) {
  const Language *language = fn->module->language;
  size_t begin = out_text(out).length;
  bool is_block = kind == MENTION_BLOCK;
  NameId name = is_block ? block_at(fn, id)->name : value_at(fn, id)->name;
  bool is_quoted = name != NONE && fn->names.at[name].flags & NAME_QUOTED;
  if (is_block && naming_goes_by_position(fn, naming, id)) {
    naming_write_block(out, fn, naming, id);
  } else {
    if (is_block || language->labels_share_names) out_cstr(out, language->label_sigil);
    if (is_quoted) out_char(out, '"');
    (is_block ? naming_write_label : naming_write_value)(out, fn, naming, id);
    if (is_quoted) out_char(out, '"');
  }
  naming_note_mention(out, naming, begin, kind, id);
}

static Str virtual_name(bool is_entry) { return is_entry ? STR("ENTRY") : STR("RETURN"); }

void naming_make_room_for_virtual(Naming *naming, const Function *fn) {
  FOR_BLOCKS(block, fn) {
    if (block_at(fn, block)->name == NONE) continue;
    Str label = name_text(fn, block_at(fn, block)->name);
    uint32_t brackets = 0;
    for (; label.length > 2 && label.at[0] == '<' && label.at[label.length - 1] == '>'; brackets++)
      label = (Str){label.at + 1, label.length - 2};
    if (str_equal(label, virtual_name(true)) || str_equal(label, virtual_name(false)))
      naming->brackets = MAX(naming->brackets, brackets + 1);
  }
}

void naming_write_virtual(Out *out, const Naming *naming, bool is_entry) {
  uint32_t brackets = naming ? naming->brackets : 0;
  out_repeat(out, '<', brackets);
  out_str(out, virtual_name(is_entry));
  out_repeat(out, '>', brackets);
}
