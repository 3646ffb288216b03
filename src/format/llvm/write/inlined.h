// The debug locations of inlined code, and the metadata nodes that they need.
#ifndef FORMAT_LLVM_WRITE_INLINED_H
#define FORMAT_LLVM_WRITE_INLINED_H

#include "format/llvm/write/writer.h"

// Language.note_inlined.
void ll_note_inlined(Function *caller, Arena *lasting, Arena *scratch, InstId call, InstId first);

// Before any body is written: the new nodes follow those of the source, function by function.
void ll_number_new_nodes(Module *module);
// A reference to one of the function's new nodes, such as "!120".
void ll_write_new_node(Writer *w, uint32_t index);
// The definitions of all that has been referred to.
void ll_define_new_nodes(Writer *w);

#endif
