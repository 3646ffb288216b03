// What attributes.def means for inlining and for changing a call. Language describes each.
#ifndef FORMAT_LLVM_CALLS_H
#define FORMAT_LLVM_CALLS_H

#include "ir/module.h"

const char *ll_inline_objection(const Function *caller, const Inst *call, const Function *callee);
void ll_merge_attributes(Function *caller, const Function *callee);
void ll_note_copied(Function *caller, Arena *lasting, Arena *scratch, InstId call, InstId first);
bool ll_calls_say_the_same(const Function *fn, const Inst *one, const Inst *other);
void ll_drop_arguments(Function *fn, Arena *lasting, InstId call, uint64_t dropped);

#endif
