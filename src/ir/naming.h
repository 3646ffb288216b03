// Distinct names for a function's variables and blocks. The first of those that share a name keeps
// it, and the others get ".1", ".2" and so on, passing over any that are taken.
#ifndef IR_NAMING_H
#define IR_NAMING_H

#include "ir/module.h"

// The stems of the names of what has none.
#define UNNAMED_VALUE STR("v")
#define UNNAMED_BLOCK STR("b")

typedef enum { MENTION_VALUE, MENTION_BLOCK, MENTION_CONSTANT } MentionKind;

// Where shown text names something. A constant counts only where the language has none as operands.
typedef struct {
  uint32_t begin, end; // in what the Out has gathered
  MentionKind kind;
  uint32_t id;
} TextMention;

typedef struct {
  TextMention *at;
  uint32_t count, capacity;
  Arena *arena;
} TextMentions;

struct Naming {
  const uint32_t *value_suffix, *block_suffix; // 0 for none
  const uint32_t *block_position;              // in the text, from 0; NONE to call it by its label
  uint32_t brackets;                           // see naming_write_virtual
  TextMentions *mentions;                      // if set, what is shown with it is noted here
};

Naming naming_build(Arena *arena, Arena *scratch, const Function *fn);

// These write no sigil and no quotes. With a null `naming` they write the source's own names,
// which need not be distinct. A variable without a name is "v.N".
void naming_write_value(Out *out, const Function *fn, const Naming *naming, ValueId value);
// A block without a name is "#N", by its position. A label that looks like that keeps its sigil.
void naming_write_block(Out *out, const Function *fn, const Naming *naming, BlockId block);
// A block without a name is "b.N", which a jump can name.
void naming_write_label(Out *out, const Function *fn, const Naming *naming, BlockId block);
void naming_write_suffixed(Out *out, Str stem, uint32_t suffix);

// Whether the block is shown as "#N", and has no label in a function's text.
static inline bool naming_goes_by_position(const Function *fn, const Naming *naming,
                                           BlockId block) {
  return block_at(fn, block)->name == NONE && fn->module->language->falls_through &&
         (!naming || naming->block_position[block] != NONE);
}
// A variable or a block as an instruction shows it, with its sigil and its quotes.
void naming_write_operand(Out *out, const Function *fn, const Naming *naming, MentionKind kind,
                          uint32_t id);
// Notes what has been written from the offset `begin` on.
void naming_note_mention(const Out *out, const Naming *naming, size_t begin, MentionKind kind,
                         uint32_t id);

// For reports, which add blocks called ENTRY and RETURN. Where a label has either name, those are
// written as <ENTRY> and <RETURN>, in more brackets than any such label has.
void naming_make_room_for_virtual(Naming *naming, const Function *fn);
void naming_write_virtual(Out *out, const Naming *naming, bool is_entry);

#endif
