// Adding to a module what its text does not have. Such a function has no `syntax`, and the writer
// prints it, like every other new symbol, from its row.
#ifndef FORMAT_LLVM_BUILT_H
#define FORMAT_LLVM_BUILT_H

#include "ir/module.h"

// Fills an empty module that has no source. A null `triple` is this machine's.
void llvm_start_module(Module *module, const char *triple);

// `name` is any bytes here: it gets the escapes and the quotes that it needs.
NameId llvm_local_name(Function *fn, Arena *scratch, Str name);
// NONE if there is none.
SymbolId llvm_find_symbol(const Module *module, Arena *scratch, Str name);
// The next two add an external symbol, whose name must be new.
SymbolId llvm_declare_function(Module *module, Arena *scratch, Str name, TypeId signature);
// Give its row an initialiser to define it.
SymbolId llvm_declare_global(Module *module, Arena *scratch, Str name, TypeId type);
// Whether its declaration is in the text.
bool llvm_symbol_was_read(const Module *module, SymbolId symbol);
// Sets the flags that go with it. Not for a symbol that was read.
void llvm_set_linkage(Module *module, SymbolId id, LinkKind linkage);

// Why a declared function cannot be given a body, or null.
const char *llvm_objection_to_defining(Module *module, Arena *scratch, SymbolId id);
// A body without parameters or blocks, marked as in SSA form.
Function *llvm_define_function(Module *module, SymbolId id);

// The type of a symbol as an operand, and that of the address of a stack slot.
TypeId llvm_address_type(Module *module, Arena *scratch, SymbolId id);
TypeId llvm_slot_type(Module *module, Arena *scratch, TypeId contents);
// Whether the module's pointers say what they point to, as they did before LLVM 15.
bool llvm_has_typed_pointers(const Module *module);

// Gives a new function's symbol what LLVM knows of that name. llvm_declare_function calls it.
void llvm_settle_declaration(Module *module, SymbolId id);
// Why a call without attributes would not do for this function, or null.
const char *llvm_objection_to_calling(const Module *module, SymbolId id);
// Gives a new call, which stands in its block, its effects and traits.
void llvm_settle_call(Function *fn, InstId id);

// Makes a load or a store volatile, or not. It must not be atomic.
void llvm_set_volatile(Function *fn, InstId id, bool is_volatile);
bool llvm_is_atomic(const Inst *access);

#endif
