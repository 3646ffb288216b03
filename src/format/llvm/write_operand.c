// Types, values, labels and slices of the source.
#include "format/llvm/writer.h"
#include <math.h>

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

void ll_write_type(Writer *w, TypeId type) {
  if (type >= NAMED_BY_WORD_COUNT) {
    out_str(w->out, type_at(&w->module->types, type)->spelling);
    return;
  }
  const TypeWord *word = &ll_type_words[type];
  memcpy(out_reserve(w->out, sizeof *word), word, sizeof *word);
  w->out->cursor += word->length;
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

static void write_local(Writer *w, ValueId id) {
  const Numbering *numbering = &w->numbering;
  NameId name = value_at(w->fn, id)->name;
  out_char(w->out, '%');
  if (numbering->values && numbering->values[id] != NONE)
    out_u64(w->out, numbering->values[id]);
  else if (name != NONE)
    write_name(w->out, w->fn, name, numbering->naming ? numbering->naming->value_suffix[id] : 0);
  else
    naming_write_value(w->out, w->fn, numbering->naming, id);
}

void ll_write_block_name(Out *out, const Function *fn, const Numbering *numbering, BlockId block) {
  NameId name = block_at(fn, block)->name;
  if (numbering->blocks && numbering->blocks[block] != NONE)
    out_u64(out, numbering->blocks[block]);
  else if (name != NONE)
    write_name(out, fn, name, numbering->naming ? numbering->naming->block_suffix[block] : 0);
  else
    naming_write_label(out, fn, numbering->naming, block);
}

void ll_write_label(Writer *w, BlockId block) {
  out_char(w->out, '%');
  ll_write_block_name(w->out, w->fn, &w->numbering, block);
}

// LLVM reads a decimal only if it is exact, so this writes one for the short, exact cases.
static bool write_decimal(Out *out, double number) {
  double size = fabs(number);
  if (!(size < 1e15) || size * 64 != floor(size * 64)) return false;
  int exponent = size == floor(size) ? 6 : 0;
  if (!exponent && size >= 1e6) return false;
  uint64_t digits = (uint64_t)(exponent ? size : size * 1e6);
  for (; digits >= 10000000 && digits % 10 == 0; exponent++) digits /= 10;
  for (; digits && digits < 1000000; exponent--) digits *= 10;
  if (digits >= 10000000) return false;
  out_printf(out, "%s%u.%06ue%+03d", signbit(number) ? "-" : "", (unsigned)(digits / 1000000),
             (unsigned)(digits % 1000000), digits ? exponent : 0);
  return true;
}

static void write_constant(Writer *w, const Value *value) {
  const Type *type = function_type_at(w->fn, value->type);
  if (value->type == TYPE_BOOL) {
    out_cstr(w->out, value->bits ? "true" : "false");
  } else if (type->kind == KIND_INTEGER) {
    out_i64(w->out, sign_extend(value->bits, type->bits));
  } else if (value->type == TYPE_F32 || value->type == TYPE_F64) {
    if (!write_decimal(w->out, double_from_bits(value->bits)))
      out_printf(w->out, "0x%llX", (unsigned long long)value->bits);
  } else {
    assert(!value->bits);
    out_cstr(w->out, type->kind == KIND_POINTER ? "null" : "zeroinitializer");
  }
}

static void write_literal(Writer *w, Str text) {
  uintptr_t offset = (uintptr_t)text.at - (uintptr_t)w->text;
  if (offset < w->module->sources.at[0]->text.length)
    write_source(w, (Span){(uint32_t)offset, (uint32_t)(offset + text.length)});
  else
    out_str(w->out, text);
}

void ll_write_value(Writer *w, ValueId id) {
  const Value *value = value_at(w->fn, id);
  if (LIKELY(value->kind <= VALUE_PARAMETER)) {
    write_local(w, id);
    return;
  }
  switch (value->kind) {
  case VALUE_CONSTANT: write_constant(w, value); break;
  case VALUE_SYMBOL: {
    Span name = ((const ModuleSyntax *)w->module->syntax)->symbol_names.at[value->symbol];
    out_str(w->out, str_between(w->text + name.begin, w->text + name.end));
    break;
  }
  case VALUE_LITERAL: write_literal(w, name_text(w->fn, value->literal)); break;
  case VALUE_POISON: PUT(w, "poison"); break;
  default: PUT(w, "undef");
  }
}

void ll_write_typed_value(Writer *w, ValueId value) {
  ll_write_type(w, value_at(w->fn, value)->type);
  out_char(w->out, ' ');
  ll_write_value(w, value);
}
