// Distinct names for a function's variables and blocks. The first of those that share a name keeps
// it, and the others get ".1", ".2" and so on, passing over any that are taken.
#ifndef IR_NAMING_H
#define IR_NAMING_H

#include "ir/module.h"

// The stems of the names of what has none.
#define UNNAMED_VALUE STR("v")
#define UNNAMED_BLOCK STR("b")

struct Naming {
  const uint32_t *value_suffix, *block_suffix; // 0 for none
  const uint32_t *block_position;              // in the text, from 0
};

Naming naming_build(Arena *arena, Arena *scratch, const Function *fn);

// These write no sigil and no quotes. With a null `naming` they write the source's own names,
// which need not be distinct. A variable without a name is "v.N".
void naming_write_value(Out *out, const Function *fn, const Naming *naming, ValueId value);
// A block without a name is "#N", by its position.
void naming_write_block(Out *out, const Function *fn, const Naming *naming, BlockId block);
// A block without a name is "b.N", which a jump can name.
void naming_write_label(Out *out, const Function *fn, const Naming *naming, BlockId block);

#endif
