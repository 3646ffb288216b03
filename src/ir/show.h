// A function between two passes, as text that its language's reader takes. web/listing-text.js
// makes the same text from the viewer's data.
#ifndef IR_SHOW_H
#define IR_SHOW_H

#include "ir/naming.h"

// Whether people see the instruction: not so debug information, or a jump that falls through.
static inline bool inst_is_shown(const Function *fn, InstId id) {
  const Inst *inst = inst_at(fn, id);
  return !inst_is(inst, TRAIT_DEBUG) &&
         !(fn->module->language->falls_through && inst_falls_through(fn, inst));
}

// The signature, with what else the body needs in order to be valid.
void function_show_heading(Out *out, const Function *fn, const Naming *naming);
// Leaves things in `scratch`.
void function_show(Out *out, Arena *scratch, const Function *fn, const Naming *naming);

// Where an operand cannot be a constant, a variable stands in for it. Its name is this many
// underscores, which no other name starts with, and then a spelling of the value.
uint32_t stand_in_underscores(const Function *fn);
void stand_in_write_name(Out *out, const Function *fn, ValueId constant, Str literal);
// Such as ": int = const 5".
void stand_in_write_definition(Out *out, const Function *fn, ValueId constant, Str literal);

// Names that are numbers must rise through the text. If a pass has upset that, all are quoted.
bool numbers_need_quotes(const Function *fn);

#endif
