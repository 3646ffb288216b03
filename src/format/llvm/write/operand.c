// Types, values, labels and slices of the source.
#include "format/llvm/write/writer.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void write_on_one_line(Writer *w, Span text) {
  for (const char *at = w->text + text.begin, *end = w->text + text.end; at < end;) {
    const char *next = at;
    while (next < end && (*next == ' ' || *next == '\n' || *next == '\r' || *next == '\t')) next++;
    out_char(w->out, next == at ? *next++ : ' ');
    at = next;
  }
}

static const Patch *first_patch_from(const PatchVec *patches, uint32_t offset) {
  uint32_t low = 0, high = patches->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (patches->at[middle].text.begin < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return patches->at + low;
}

void ll_write_source_slowly(Writer *w, Span text) {
  if (w->showing) {
    write_on_one_line(w, text);
    return;
  }
  const PatchVec *patches = &((const ModuleSyntax *)w->module->syntax)->patches;
  const Patch *patch = first_patch_from(patches, text.begin), *end = patches->at + patches->count;
  for (; patch != end && patch->text.end <= text.end; patch++) {
    bool is_label = patch->symbol != NONE;
    if (patch->text.begin < text.begin || (is_label && !w->targets[patch->symbol])) continue;
    out_str(w->out, str_between(w->text + text.begin, w->text + patch->text.begin));
    text.begin = patch->text.end;
    if (!is_label) continue;
    out_char(w->out, '%');
    ll_write_block_name(w->out, symbol_at(w->module, patch->symbol)->body,
                        w->targets[patch->symbol], patch->block);
  }
  out_str(w->out, str_between(w->text + text.begin, w->text + text.end));
}

static void write_name(Out *out, const Function *fn, NameId id, uint32_t suffix) {
  bool quoted = fn->names.at[id].flags & NAME_QUOTED;
  if (quoted) out_char(out, '"');
  out_str(out, name_text(fn, id));
  if (suffix) {
    out_char(out, '.');
    out_u64(out, suffix);
  }
  if (quoted) out_char(out, '"');
}

void ll_write_block_name(Out *out, const Function *fn, const Numbering *numbering, BlockId block) {
  NameId name = block_at(fn, block)->name;
  if (numbering->blocks && numbering->blocks[block].length)
    out_str(out, (Str){numbering->blocks[block].word + 1, numbering->blocks[block].length - 1U});
  else if (name != NONE)
    write_name(out, fn, name, numbering->naming ? numbering->naming->block_suffix[block] : 0);
  else
    naming_write_label(out, fn, numbering->naming, block);
}

void ll_write_label(Writer *w, BlockId block) {
  if (w->numbering.blocks && w->numbering.blocks[block].length) {
    write_word(w->out, &w->numbering.blocks[block]);
    return;
  }
  naming_write_operand(w->out, w->fn, w->numbering.naming, MENTION_BLOCK, block);
}

// As LLVM does: six digits if those read back as the same number, else its bits.
static void write_float(Out *out, uint64_t bits) {
  double number = double_from_bits(bits);
  if (isfinite(number)) {
    char text[48], digits[48];
    snprintf(text, sizeof text, "%.5e", fabs(number)); // its point is the locale's
    const char *letter = strrchr(text, 'e'), *fraction = letter - 5;
    snprintf(digits, sizeof digits, "%c%.5se%ld", *text, fraction,
             strtol(letter + 1, NULL, 10) - 5);
    if (strtod(digits, NULL) == fabs(number)) {
      out_printf(out, "%s%c.%.5s0%s", signbit(number) ? "-" : "", *text, fraction, letter);
      return;
    }
  }
  out_printf(out, "0x%llX", (unsigned long long)bits);
}

void ll_write_scalar(Writer *w, TypeId id, uint64_t bits) {
  const Type *type = type_at(&w->module->types, id);
  if (id == TYPE_BOOL) {
    out_cstr(w->out, bits ? "true" : "false");
  } else if (type->kind == KIND_INTEGER) {
    out_i64(w->out, sign_extend(bits, type->bits));
  } else if (id == TYPE_F32 || id == TYPE_F64) {
    write_float(w->out, bits);
  } else if (bits) {
    out_printf(w->out, "inttoptr (i64 %lld to %.*s)", (long long)bits, STR_ARGS(type->spelling));
  } else {
    out_cstr(w->out, type->kind == KIND_POINTER ? "null" : "zeroinitializer");
  }
}

// Keeps a short text for the value's next use. That was written without the buffer moving.
static void keep_spelling(Writer *w, ValueId id, const char *begin) {
  size_t length = (size_t)(w->out->cursor - begin);
  Word *word = w->numbering.values ? &w->numbering.values[id] : NULL;
  if (!word || length > sizeof word->word) return;
  memcpy(word->word, begin, sizeof word->word);
  word->length = (uint8_t)length;
}

enum { SHORT_SPELLING = 32 }; // as of a constant, or a short name with a suffix

static void write_and_keep_constant(Writer *w, ValueId id) {
  assert(!value_at(w->fn, id)->bits || value_type(w->fn, id)->kind != KIND_POINTER);
  const char *begin = out_reserve(w->out, SHORT_SPELLING);
  ll_write_scalar(w, value_at(w->fn, id)->type, value_at(w->fn, id)->bits);
  keep_spelling(w, id, begin);
}

// One that has no word is long or quoted, or needs a suffix.
static void write_and_keep_local(Writer *w, ValueId id) {
  NameId name = value_at(w->fn, id)->name;
  if (!w->numbering.values || name == NONE) {
    naming_write_operand(w->out, w->fn, w->numbering.naming, MENTION_VALUE, id);
    return;
  }
  const char *begin = out_reserve(w->out, SHORT_SPELLING + w->fn->names.at[name].length);
  out_char(w->out, '%');
  write_name(w->out, w->fn, name, w->numbering.naming ? w->numbering.naming->value_suffix[id] : 0);
  keep_spelling(w, id, begin);
}

static void write_literal(Writer *w, Str text) {
  uintptr_t offset = (uintptr_t)text.at - (uintptr_t)w->text;
  if (offset < w->module->sources.at[0]->text.length)
    write_source(w, (Span){(uint32_t)offset, (uint32_t)(offset + text.length)});
  else
    out_str(w->out, text);
}

void ll_spell_value(Writer *w, ValueId id) {
  const Value *value = value_at(w->fn, id);
  if (LIKELY(value->kind <= VALUE_PARAMETER)) {
    write_and_keep_local(w, id);
    return;
  }
  switch (value->kind) {
  case VALUE_CONSTANT: write_and_keep_constant(w, id); break;
  case VALUE_SYMBOL: ll_write_symbol(w, value->symbol); break;
  case VALUE_LITERAL: write_literal(w, name_text(w->fn, value->literal)); break;
  case VALUE_POISON: PUT(w, "poison"); break;
  default: PUT(w, "undef");
  }
}

void ll_write_typed_value(Writer *w, ValueId value) {
  write_type(w, value_at(w->fn, value)->type);
  out_char(w->out, ' ');
  write_value(w, value);
}
