// Answers what ir/annotations.h asks, from the text that the reader passed over.
#ifndef FORMAT_LLVM_READ_ANNOTATIONS_H
#define FORMAT_LLVM_READ_ANNOTATIONS_H

#include "ir/module.h"

// annotations.c
Promises ll_promises_of(const Function *fn, ValueId id);
LoopHints ll_loop_hints(const Function *fn, const Inst *latch);

// alias_tags.c
AccessTags ll_access_tags(const Function *fn, const Inst *access);
bool ll_tags_may_alias(const Module *module, AccessTags a, AccessTags b);
void ll_tag_part(const Function *fn, Arena *lasting, Inst *access, uint64_t offset, uint64_t size);

#endif
