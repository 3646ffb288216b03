// Names and lines. web/lines.js reads them.
#include "ir/value.h"
#include "report/json.h"
#include "report/viewer/history.h"

// What fills a gap in a form.
typedef enum { GAP_USE, GAP_DEFINITION, GAP_VALUE, GAP_BLOCK, GAP_CONSTANT } Gap;

Key history_inst_key(History *history, InstId id) {
  while (history->insts.count <= id)
    vec_push(&history->arena, &history->insts, (InstRecord){.key = NONE});
  Key *key = &history->insts.at[id].key;
  if (*key == NONE) *key = history->inst_keys++;
  return *key;
}

static Key key_for(History *history, IdVec *keys, uint32_t id) {
  while (keys->count <= id) vec_push(&history->arena, keys, NONE);
  if (keys->at[id] == NONE) {
    keys->at[id] = history->named.count;
    vec_push(&history->arena, &history->named, (Named){0});
  }
  return keys->at[id];
}

static bool is_anonymous(const Function *fn, NameId name) {
  return name == NONE || fn->names.at[name].flags & NAME_NUMBERED;
}

// Or -1, if it is anything but a sigil and a number.
static int64_t number_in(const Function *fn, Str spelling) {
  if (!fn->module->language->labels_share_names || spelling.length > 10) return -1;
  int64_t number = 0;
  for (size_t i = 1; i < spelling.length; i++) {
    if (spelling.at[i] < '0' || spelling.at[i] > '9') return -1;
    number = 10 * number + spelling.at[i] - '0';
  }
  return number;
}

// A constant comes with the variable that stands in for it in the function's text.
static void write_constant(Moment *moment, Out *out, ValueId id, Str literal) {
  Out text = out_to_memory(moment->arena);
  out_cstr(out, ",[");
  json_string(out, literal);
  stand_in_write_name(&text, moment->fn, id, literal);
  out_char(out, ',');
  json_string(out, out_text(&text));
  out_clear(&text);
  stand_in_write_definition(&text, moment->fn, id, literal);
  out_char(out, ',');
  json_string(out, out_text(&text));
  out_char(out, ']');
}

static Key key_spelt(Moment *moment, MentionKind kind, uint32_t id, Str spelling) {
  History *history = moment->history;
  const Function *fn = moment->fn;
  bool is_block = kind == MENTION_BLOCK;
  const uint32_t *numbers = is_block ? moment->block_numbers : moment->value_numbers;
  char digits[16];
  if (numbers && numbers[id] != NONE) {
    char *at = digits + sizeof digits;
    for (uint32_t rest = numbers[id]; at == digits + sizeof digits || rest; rest /= 10)
      *--at = (char)('0' + rest % 10);
    *--at = *fn->module->language->label_sigil;
    spelling = str_between(at, digits + sizeof digits);
  }
  Key key = key_for(history, is_block ? &history->block_keys : &history->value_keys, id);
  Named *named = &history->named.at[key];
  if (named->spelling.at && str_equal(named->spelling, spelling)) return key;
  named->spelling = arena_copy_str(&history->arena, spelling);
  named->is_anonymous =
      kind != MENTION_CONSTANT &&
      is_anonymous(fn, is_block ? block_at(fn, id)->name : value_at(fn, id)->name);
  Out *out = &history->renames;
  put_change(out, &history->last_renamed, key);
  int64_t number = named->is_anonymous ? number_in(fn, spelling) : -1;
  if (kind == MENTION_CONSTANT) {
    write_constant(moment, out, id, spelling);
  } else if (number >= 0) {
    put_change(out, &history->last_number, number);
  } else {
    out_char(out, ',');
    json_string(out, spelling);
  }
  return key;
}

Key moment_key(Moment *moment, MentionKind kind, uint32_t id) {
  naming_write_operand(&moment->shown, moment->fn, &moment->naming, kind, id);
  Key key = key_spelt(moment, kind, id, out_text(&moment->shown));
  out_clear(&moment->shown);
  moment->mentions.count = 0;
  return key;
}

static Gap gap_for(const Moment *moment, const Inst *inst, const TextMention *mention,
                   ValueId *defined) {
  if (mention->kind != MENTION_VALUE)
    return mention->kind == MENTION_BLOCK ? GAP_BLOCK : GAP_CONSTANT;
  if (!inst) return GAP_VALUE;
  if (mention->id == *defined) {
    *defined = NONE;
    return GAP_DEFINITION;
  }
  return variable_is_used(&moment->variables, inst, mention->id) ? GAP_USE : GAP_VALUE;
}

// A form is whether it is of a phi, and then texts with gaps between them.
uint32_t moment_keep_line(Moment *moment, const Inst *inst, Place place) {
  History *history = moment->history;
  Str text = out_text(&moment->shown);
  Out *form = &moment->form, *stored = &moment->stored;
  ValueId defined = inst ? variable_defined(&moment->variables, inst) : NONE;
  StoredLine line = {.place = place};
  out_str(stored, (Str){(const char *)&line, sizeof line});
  out_cstr(form, inst && inst->op == OP_PHI ? "1," : "0,");
  uint32_t written = 0;
  FOR_EACH(const TextMention, mention, moment->mentions) {
    json_string(form, (Str){text.at + written, mention->begin - written});
    out_str(form,
            (Str){(char[]){',', (char)('0' + gap_for(moment, inst, mention, &defined)), ','}, 3});
    written = mention->end;
    Key key = key_spelt(moment, mention->kind, mention->id,
                        (Str){text.at + mention->begin, mention->end - mention->begin});
    out_str(stored, (Str){(const char *)&key, sizeof key});
  }
  json_string(form, text.length ? (Str){text.at + written, text.length - written} : STR(""));
  line.form = history_keep(history, &history->forms, form);
  memcpy(stored->begin, &line, sizeof line);
  out_clear(&moment->shown);
  moment->mentions.count = 0;
  return history_keep(history, &history->lines, stored);
}

// LLVM counts all that has no name, in the order of the text.
void moment_number_as_writer(Moment *moment) {
  const Function *fn = moment->fn;
  if (!fn->module->language->labels_share_names) return;
  uint32_t *values = NEW_IDS(moment->arena, fn->values.count);
  uint32_t *blocks = NEW_IDS(moment->arena, fn->blocks.count), next = 0;
  FOR_EACH(const ValueId, param, fn->params)
    if (is_anonymous(fn, value_at(fn, *param)->name)) values[*param] = next++;
  FOR_BLOCKS(block, fn) {
    if (is_anonymous(fn, block_at(fn, block)->name)) blocks[block] = next++;
    FOR_INSTS(id, fn, block) {
      ValueId dest = inst_at(fn, id)->dest;
      if (dest != NONE && is_anonymous(fn, value_at(fn, dest)->name)) values[dest] = next++;
    }
  }
  moment->value_numbers = values;
  moment->block_numbers = blocks;
  // No line changes, so none would bring the new names along.
  for (ValueId id = 0; id < fn->values.count; id++)
    if (values[id] != NONE) moment_key(moment, MENTION_VALUE, id);
}
