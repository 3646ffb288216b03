// Writing a line without a check for room at each word. A pen is the place of the next byte, kept
// in a register. It has PEN_ROOM bytes when it is taken or refilled, which is enough for any
// instruction apart from its lists; whatever has no bound on its length refills it.
#ifndef FORMAT_LLVM_WRITE_PEN_H
#define FORMAT_LLVM_WRITE_PEN_H

#include "format/llvm/write/writer.h"

enum { PEN_ROOM = 256 };

typedef char *Pen;

HOT Pen pen_take(Writer *w) { return out_reserve(w->out, PEN_ROOM); }
HOT void pen_put_down(Writer *w, Pen pen) {
  assert(pen <= w->out->limit);
  w->out->cursor = pen;
}
// Evaluates `writing`, which writes to `w->out`, and gives the pen that follows it.
#define PEN_AFTER(w, pen, writing) (pen_put_down(w, pen), (writing), pen_take(w))
HOT Pen pen_refill(Writer *w, Pen pen) { return PEN_AFTER(w, pen, (void)0); }

HOT Pen put_text(Pen pen, const char *literal) {
  Str text = str_of(literal);
  return (Pen)memcpy(pen, text.at, text.length) + text.length;
}

HOT Pen put_word(Pen pen, const Word *word) {
  size_t length = word->length;
  return (Pen)memcpy(pen, word, sizeof *word) + length;
}

HOT Pen put_type(Writer *w, Pen pen, TypeId type) {
  if (LIKELY(type < NAMED_BY_WORD_COUNT)) return put_word(pen, &ll_type_words[type]);
  return PEN_AFTER(w, pen, out_str(w->out, type_at(&w->module->types, type)->spelling));
}

HOT Pen put_value(Writer *w, Pen pen, ValueId value) {
  const Word *words = w->numbering.values;
  if (LIKELY(words && words[value].length)) return put_word(pen, &words[value]);
  return PEN_AFTER(w, pen, ll_spell_value(w, value));
}

HOT Pen put_typed_value(Writer *w, Pen pen, ValueId value) {
  return put_value(w, put_text(put_type(w, pen, value_at(w->fn, value)->type), " "), value);
}

HOT Pen put_label(Writer *w, Pen pen, BlockId block) {
  const Word *words = w->numbering.blocks;
  if (LIKELY(words && words[block].length)) return put_word(pen, &words[block]);
  return PEN_AFTER(w, pen, ll_write_label(w, block));
}

#endif
