// Reads what ir/object.h describes, from text that has been checked, and only when it is asked for.
#ifndef FORMAT_LLVM_READ_ROWS_H
#define FORMAT_LLVM_READ_ROWS_H

#include "format/llvm/read/reader.h"

// For the Language.
void ll_describe_module(Module *module);
void ll_describe_call(const Function *fn, Arena *scratch, const Inst *call,
                      CallSignature *signature);
bool ll_literal_data(const Function *fn, Arena *scratch, ValueId literal, Data *data);
ValueId ll_expand_literal(Function *fn, Arena *scratch, ValueId literal, InstId before);
Str ll_opaque_words(const Function *fn, const Inst *inst);

// One that stands at `at`.
static inline Reader reader_within(Module *module, Arena *scratch, const char *at) {
  Outline *outline = ((const ModuleSyntax *)module->syntax)->outline;
  Reader r = {.in = ll_scanner(module, scratch, 0),
              .outline = outline,
              .keywords = outline->syntax->keywords,
              .types = &module->types,
              .lasting = scratch,
              .scratch = scratch};
  r.in.at = at;
  return r;
}

// A string's contents without their escapes; a copy only if there were any.
Str ll_unescape(Arena *arena, Str text);

// constant.c
// Reads a number, null or undefined value, as in Value. False for any other constant.
bool ll_read_bits(Reader *r, TypeId id, uint64_t *bits);

// data.c
// Reads a constant of this type. False if it is more than bytes and relocations.
bool ll_read_data(Reader *r, Arena *arena, TypeId type, Data *data);
// The same for a number or an address. Its type is read too, unless an expression leaves it out.
bool ll_read_address(Reader *r, Relocation *address);

// passing.c
// Takes in the attribute at hand, or passes over any other atom. Returns what it is called if no
// Passing can say it, and otherwise null.
const char *ll_read_passing(Reader *r, Passing *passing);
// From the opening parenthesis of a function's header.
const char *ll_read_signature(Reader *r, Arena *arena, TypeId id, CallSignature *signature);

// preamble.c
// What a function's attributes tell a linker.
typedef struct {
  Str import_module, import_name, export_name;
  bool is_unprototyped, protects_stack;
  bool reports_calls; // a back end must give an error or a warning for each that is left
} LinkAttributes;

// Takes in the attribute at hand, or passes over any other atom.
void ll_read_link_attribute(Reader *r, LinkAttributes *attributes);
// Fills Module.object from what stands between the symbols, and returns the attribute groups.
LinkAttributes *ll_read_preamble(Reader *r);

#endif
