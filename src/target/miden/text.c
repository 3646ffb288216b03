#include "target/miden/masm.h"

// The assembler takes 65,535 instructions in one body. Those after the first so many are wrapped,
// a run at a time, in a construct that does nothing.
enum { MOST_WORDS = 60000 };
enum { DEEPEST_INDENT = 12 }; // keeps the text linear in size

static void start_word(MasmText *text) {
  if (!text->in_line && text->open[text->depth].words > MOST_WORDS) {
    if (text->open[text->depth].is_wrapped) out_cstr(text->out, "end ");
    out_cstr(text->out, "repeat.1\n");
    text->open[text->depth].words = 0;
    text->open[text->depth].is_wrapped = true;
  }
  out_repeat(text->out, ' ', text->in_line ? 1 : 2 * MIN(text->depth, DEEPEST_INDENT));
  text->in_line = true;
}

void masm_words(MasmText *text, const char *words) {
  start_word(text);
  Str all = str_of(words);
  out_str(text->out, all);
  text->open[text->depth].words += (uint32_t)all.length / 3 + 1;
}

void masm_number(MasmText *text, const char *prefix, uint64_t number) {
  masm_words(text, prefix);
  out_u64(text->out, number);
}

void masm_end_line(MasmText *text) {
  if (text->in_line) out_char(text->out, '\n');
  text->in_line = false;
}

static void enter_body(MasmText *text) {
  masm_end_line(text);
  text->depth++;
  assert(text->depth < MASM_MOST_NESTING);
  text->open[text->depth].words = 0;
  text->open[text->depth].is_wrapped = false;
}

static void leave_body(MasmText *text, const char *keyword) {
  if (!text->open[text->depth].words) masm_words(text, "nop"); // a body may not be empty
  masm_end_line(text);
  if (text->open[text->depth--].is_wrapped) out_cstr(text->out, "end\n");
  out_repeat(text->out, ' ', 2 * MIN(text->depth, DEEPEST_INDENT));
  out_cstr(text->out, keyword);
  out_char(text->out, '\n');
}

void masm_open(MasmText *text, const char *keyword) {
  if (keyword) masm_words(text, keyword);
  enter_body(text);
}

void masm_else(MasmText *text) {
  leave_body(text, "else");
  enter_body(text);
}

void masm_close(MasmText *text) { leave_body(text, "end"); }
