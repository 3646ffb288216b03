// The writer's state. It also shows single instructions to people.
#ifndef FORMAT_LLVM_WRITE_WRITER_H
#define FORMAT_LLVM_WRITE_WRITER_H

#include "format/llvm/keywords.h"
#include "format/llvm/syntax.h"
#include "ir/naming.h"
#include "ir/value.h"

extern const Language llvm_language;

// Its functions for streaming.
void ll_load_body(Function *fn, Worker *worker);
void ll_finish_loading(Module *module);
void ll_retire_body(Function *fn, Worker *worker);

// What a rewritten function calls its values and blocks.
typedef struct {
  Word *values, *blocks; // with the sigil; empty for one that must be spelled out
  const Naming *naming;  // null if no name needs a suffix
} Numbering;

typedef struct {
  Out *out;
  const Module *module;
  const char *text;
  const Function *fn;
  Numbering numbering; // without words when showing: then those of the source stand
  bool showing;        // on one line, and without annotations
  // Null unless some patch must be applied. By SymbolId: that of each rewritten function which has
  // a block whose address is taken.
  const Numbering *const *targets;
  const KeywordTable *keywords;
  bool wrote_debug_value_call;
  bool has_lines; // the function was built, with places in its own source
} Writer;

static inline bool ll_syntax_fits(const Writer *w, const Inst *inst) {
  return syntax_fits(w->fn, inst);
}

#define PUT(w, literal) out_str((w)->out, STR(literal))

static inline Scanner writer_scanner(const Writer *w, uint32_t offset) {
  return ll_scanner((Module *)w->module, w->out->arena, offset);
}

// operand.c
void ll_write_source_slowly(Writer *w, Span text);
static inline void write_source(Writer *w, Span text) {
  if (UNLIKELY(w->targets || w->showing))
    ll_write_source_slowly(w, text);
  else
    out_str(w->out, (Str){w->text + text.begin, text.end - text.begin});
}
// For the source's character on either side of what is replaced or left out. `i32%x` needs no
// space, but `i32 3` does.
static inline void keep_apart(Writer *w, uint32_t neighbour) {
  if (UNLIKELY(is_name_char(w->text[neighbour]))) out_char(w->out, ' ');
}
HOT void write_word(Out *out, const Word *word) {
  char *at = out_reserve(out, sizeof *word);
  memcpy(at, word, sizeof *word);
  out->cursor = at + word->length;
}

HOT void write_type(Writer *w, TypeId type) {
  if (LIKELY(type < NAMED_BY_WORD_COUNT))
    write_word(w->out, &ll_type_words[type]);
  else
    out_str(w->out, type_at(&w->module->types, type)->spelling);
}

// `bits` as in Value.
void ll_write_scalar(Writer *w, TypeId id, uint64_t bits);
void ll_spell_value(Writer *w, ValueId id);
HOT void write_value(Writer *w, ValueId value) {
  if (LIKELY(w->numbering.values && w->numbering.values[value].length))
    write_word(w->out, &w->numbering.values[value]);
  else
    ll_spell_value(w, value);
}
void ll_write_typed_value(Writer *w, ValueId value);
// Without its sigil.
void ll_write_block_name(Out *out, const Function *fn, const Numbering *numbering, BlockId block);
void ll_write_label(Writer *w, BlockId block);

// symbol.c
void ll_write_escaped(Out *out, Str bytes);
// The same in quotes.
void ll_write_string(Out *out, Str bytes);
bool ll_needs_quotes(Str name);
// Its name, with the sigil.
void ll_write_symbol(Writer *w, SymbolId id);
// From `define` to the brace, for a function that has no text.
void ll_write_built_header(Writer *w);
// The globals and declarations that a builder added.
void ll_write_built_symbols(Writer *w);
// After all that may mention them.
void ll_write_provided_symbols(Writer *w);

// data.c
void ll_write_data(Writer *w, const Data *data, uint64_t offset, TypeId id);

// lines.c
bool ll_has_lines(const Function *fn);
// A reference to it.
void ll_write_subprogram(Writer *w, SymbolId function);
// Its `!dbg`.
void ll_write_line_of(Writer *w, const Inst *inst);
// For a call that was made in a function that was read: LLVM wants a location on it too.
void ll_write_missing_line(Writer *w, const Inst *call);
void ll_define_lines(Writer *w);

// call.c
// The calling convention in a function's text; zeroed if it has none.
Span ll_convention_of(const Module *module, Arena *scratch, SymbolId function);
void ll_write_call(Writer *w, const Inst *inst);

// inst.c
// With its flags, and a space after it.
void ll_write_opcode(Writer *w, const Inst *inst);
// All of it but the result's name.
void ll_write_operation(Writer *w, const Inst *inst);
void ll_write_inst(Writer *w, const Inst *inst);
// The same, on a new line.
void ll_write_inst_line(Writer *w, const Inst *inst);

// syntax.c
void ll_write_template(Writer *w, const Inst *inst);
void ll_write_attachments(Writer *w, const Inst *inst);

// header.c
// From the parenthesis before the parameters up to the brace.
void ll_write_header(Writer *w);

// debug.c
// The bits of a source variable that a debug instruction is about. All of them if `size` is 0.
typedef struct {
  Span expression; // the one to replace
  uint64_t offset, size;
} Fragment;

// Returns false if nothing true can be said, and the instruction must be left out.
bool ll_plan_fragment(const Writer *w, const Inst *inst, Fragment *fragment);
void ll_write_debug(Writer *w, const Inst *inst, Fragment fragment);

#endif
