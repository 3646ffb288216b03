// Numbered strings, each spelt once and then copied to the output many times.
#ifndef REPORT_TEXTS_H
#define REPORT_TEXTS_H

#include "support/out.h"
#include "support/vec.h"

typedef struct {
  Out out; // write the next string here, then call texts_end
  VEC(size_t) ends;
} Texts;

Texts texts_make(Arena *arena, uint32_t expected_count);
static inline void texts_end(Texts *texts) {
  vec_push(texts->out.arena, &texts->ends, out_text(&texts->out).length);
}

static inline void texts_clear(Texts *texts) {
  out_clear(&texts->out);
  texts->ends.count = 1;
}

// Valid until the next write.
static inline Str texts_at(const Texts *texts, uint32_t id) {
  const size_t *ends = texts->ends.at + id;
  return str_between(texts->out.begin + ends[0], texts->out.begin + ends[1]);
}
static inline uint32_t texts_count(const Texts *texts) { return texts->ends.count - 1; }

// The ids, ordered by the bytes of their strings.
uint32_t *texts_sorted(Arena *arena, const Texts *texts);

// Writes a string in some notation, such as json_string.
typedef void Spelling(Out *out, Str text);
// For people: a control character becomes a backslash and two hexadecimal digits, as in LLVM IR.
void printable_string(Out *out, Str text);
// The strings in another notation, and in `order` if that is not null.
Texts texts_respelt(Arena *arena, const Texts *texts, const uint32_t *order, Spelling *spell);

// How many characters UTF-8 text has.
static inline size_t text_width(Str text) {
  size_t width = 0;
  for (size_t i = 0; i < text.length; i++) width += (text.at[i] & 0xc0) != 0x80;
  return width;
}

#endif
