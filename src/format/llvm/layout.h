// Sizes and alignments, from a module's `target datalayout`.
#ifndef FORMAT_LLVM_LAYOUT_H
#define FORMAT_LLVM_LAYOUT_H

#include "format/llvm/scan.h"

typedef struct {
  char letter;  // i, f, v, p or a
  uint32_t key; // a width in bits, or a pointer's address space
  uint32_t bits, alignment;
} LayoutRule;

typedef struct {
  VEC(LayoutRule) rules; // a later one overrides an earlier
  bool stated;
  uint32_t program_space, alloca_space, global_space;
} DataLayout;

// `text` is the string's contents, with a null `at` if the module has none.
DataLayout ll_parse_layout(Scanner *in, Arena *arena, Str text);
// Sets the size and alignment of a type whose parts have theirs, and returns whether it has any.
// `offsets` has room for those of a struct's fields.
bool ll_lay_out(const DataLayout *layout, const TypeTable *types, Type *type, bool packed,
                uint64_t *offsets);

#endif
