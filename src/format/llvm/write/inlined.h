// The debug locations of inlined code, and the metadata nodes that they need.
#ifndef FORMAT_LLVM_WRITE_INLINED_H
#define FORMAT_LLVM_WRITE_INLINED_H

#include "format/llvm/write/writer.h"

// Language.note_inlined.
void ll_note_inlined(Function *caller, Arena *scratch, InstId call, InstId first);

// A reference to one of ModuleSyntax.new_nodes, such as "!120".
void ll_write_new_node(Writer *w, uint32_t index);
// The definitions of all that has been referred to.
void ll_define_new_nodes(Writer *w);

#endif
