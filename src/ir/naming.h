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
  uint32_t brackets;                           // see naming_write_virtual
};

Naming naming_build(Arena *arena, Arena *scratch, const Function *fn);

// These write no sigil and no quotes. With a null `naming` they write the source's own names,
// which need not be distinct. A variable without a name is "v.N".
void naming_write_value(Out *out, const Function *fn, const Naming *naming, ValueId value);
// A block without a name is "#N", by its position. A label that looks like that keeps its sigil.
void naming_write_block(Out *out, const Function *fn, const Naming *naming, BlockId block);
// A block without a name is "b.N", which a jump can name.
void naming_write_label(Out *out, const Function *fn, const Naming *naming, BlockId block);

// For reports, which add blocks called ENTRY and RETURN. Where a label has either name, those are
// written as <ENTRY> and <RETURN>, in more brackets than any such label has.
void naming_make_room_for_virtual(Naming *naming, const Function *fn);
void naming_write_virtual(Out *out, const Naming *naming, bool is_entry);

#endif
