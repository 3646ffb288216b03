#include "ir/show.h"
#include "ir/value.h"
#include "support/bitset.h"
#include <inttypes.h>

uint32_t stand_in_underscores(const Function *fn) {
  uint32_t most = 0;
  FOR_EACH(const Name, name, fn->names) {
    uint32_t count = 0;
    while (count < name->length && name->text[count] == '_') count++;
    most = MAX(most, count);
  }
  return most + 1;
}

void stand_in_write_name(Out *out, const Function *fn, ValueId constant, Str literal) {
  const Value *value = value_at(fn, constant);
  if (value->kind != VALUE_CONSTANT) {
    out_printf(out, "undef%u", value->type);
  } else if (value->type == TYPE_CHAR) {
    out_printf(out, "char%" PRIu64, value->bits);
  } else {
    if (value->type == TYPE_F64) out_char(out, 'f');
    for (const char *at = literal.at; at < literal.at + literal.length; at++)
      if (*at != '+') out_char(out, *at == '-' ? 'm' : *at);
  }
}

void stand_in_write_definition(Out *out, const Function *fn, ValueId constant, Str literal) {
  out_cstr(out, ": ");
  fn->module->language->show_type(out, fn->module, value_at(fn, constant)->type);
  out_cstr(out, value_is_constant(fn, constant) ? " = const " : " = ");
  out_str(out, literal);
}

static bool is_numbered(const Function *fn, NameId name) {
  return name != NONE && fn->names.at[name].flags & NAME_NUMBERED;
}

// Returns false if the name is a number below `*next`.
static bool count_on(const Function *fn, NameId name, uint64_t *next) {
  if (!is_numbered(fn, name)) return true;
  uint64_t number = 0;
  Str digits = name_text(fn, name);
  for (size_t i = 0; i < digits.length; i++) number = 10 * number + (uint64_t)(digits.at[i] - '0');
  SWAP(uint64_t, number, *next);
  return number <= (*next)++;
}

bool numbers_need_quotes(const Function *fn) {
  uint64_t next = 0;
  bool rise = true;
  FOR_EACH(const ValueId, param, fn->params)
    rise &= count_on(fn, value_at(fn, *param)->name, &next);
  FOR_BLOCKS(block, fn) {
    rise &= count_on(fn, block_at(fn, block)->name, &next);
    FOR_INSTS(id, fn, block) {
      ValueId dest = inst_at(fn, id)->dest;
      if (dest != NONE) rise &= count_on(fn, value_at(fn, dest)->name, &next);
    }
  }
  return !rise;
}

typedef struct {
  const Function *fn;
  Naming naming;
  TextMentions mentions;
  Out line, stand_ins;
  BitWord *has_stand_in;
  uint32_t underscores;
  bool quotes_numbers;
} Shower;

static void write_stand_in(Shower *s, Out *out, ValueId constant, Str literal) {
  out_repeat(out, '_', s->underscores);
  stand_in_write_name(out, s->fn, constant, literal);
}

// `text` starts with a sigil, which is written only if asked for.
static void write_local(const Shower *s, Out *out, Str text, bool with_sigil) {
  bool is_number = text.length > 1 && text.at[1] >= '0' && text.at[1] <= '9';
  bool quotes = is_number && s->fn->module->language->labels_share_names &&
                (s->quotes_numbers || memchr(text.at, '.', text.length));
  size_t sigil = MIN(text.length, 1);
  if (with_sigil) out_str(out, (Str){text.at, sigil});
  if (quotes) out_char(out, '"');
  out_str(out, (Str){text.at + sigil, text.length - sigil});
  if (quotes) out_char(out, '"');
}

// Moves the line that has been shown to `out`, with its mentions made fit to be read.
static void write_line(Shower *s, Out *out) {
  const char *text = s->line.begin;
  uint32_t written = 0;
  FOR_EACH(const TextMention, mention, s->mentions) {
    Str word = str_between(text + mention->begin, text + mention->end);
    out_str(out, str_between(text + written, word.at));
    written = mention->end;
    if (mention->kind != MENTION_CONSTANT) {
      write_local(s, out, word, true);
      continue;
    }
    write_stand_in(s, out, mention->id, word);
    if (!bitset_insert(s->has_stand_in, mention->id)) continue;
    out_cstr(&s->stand_ins, "  ");
    write_stand_in(s, &s->stand_ins, mention->id, word);
    stand_in_write_definition(&s->stand_ins, s->fn, mention->id, word);
    out_printf(&s->stand_ins, "%s\n", s->fn->module->language->after_instruction);
  }
  out_str(out, str_between(text + written, s->line.cursor));
  out_clear(&s->line);
  s->mentions.count = 0;
}

static void write_block(Shower *s, Out *out, BlockId block) {
  const Function *fn = s->fn;
  const Language *language = fn->module->language;
  if (!naming_goes_by_position(fn, &s->naming, block)) {
    naming_write_operand(&s->line, fn, &s->naming, MENTION_BLOCK, block);
    write_local(s, out, out_text(&s->line), !language->labels_share_names);
    out_cstr(out, ":\n");
    out_clear(&s->line);
    s->mentions.count = 0;
  }
  FOR_INSTS(id, fn, block) {
    if (!inst_is_shown(fn, id)) continue;
    language->show_inst(&s->line, fn, &s->naming, id, false);
    out_cstr(out, "  ");
    write_line(s, out);
    out_cstr(out, language->after_instruction);
    out_char(out, '\n');
  }
}

void function_show_heading(Out *out, const Function *fn, const Naming *naming) {
  fn->module->language->show_signature(out, fn, naming);
  if (fn->personality.length) out_printf(out, " personality %.*s", STR_ARGS(fn->personality));
}

void function_show(Out *out, Arena *scratch, const Function *fn, const Naming *naming) {
  Shower s = {fn,
              *naming,
              {.arena = scratch},
              out_to_memory(scratch),
              out_to_memory(scratch),
              bitset_new(scratch, fn->values.count),
              stand_in_underscores(fn),
              numbers_need_quotes(fn)};
  s.naming.mentions = &s.mentions;
  out_cstr(out, fn->module->language->before_signature);
  function_show_heading(&s.line, fn, &s.naming);
  write_line(&s, out);
  out_cstr(out, " {\n");
  Out body = out_to_memory(scratch);
  FOR_BLOCKS(block, fn) write_block(&s, &body, block);
  out_str(out, out_text(&s.stand_ins));
  out_str(out, out_text(&body));
  out_cstr(out, "}\n");
}
