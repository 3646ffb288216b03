// Language.literal_address and Language.initial_value.
#ifndef FORMAT_LLVM_READ_CONTENTS_H
#define FORMAT_LLVM_READ_CONTENTS_H

#include "ir/module.h"

bool ll_literal_address(const Function *fn, Arena *scratch, ValueId literal, SymbolId *symbol,
                        int64_t *offset);
ValueId ll_initial_value(Function *fn, Arena *scratch, SymbolId global, uint64_t offset,
                         TypeId type);

TypeId ll_make_type(Module *module, Arena *scratch, TypeShape shape);

#endif
