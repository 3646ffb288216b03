// JSON allows any string as a name, and the text form does not.
#ifndef FORMAT_BRIL_WRITE_SPELLING_H
#define FORMAT_BRIL_WRITE_SPELLING_H

#include "ir/module.h"

bool name_is_spellable(Str name);
bool symbols_are_spellable(const Module *module);

// Returns `names` if the text form can spell them all. Else returns a copy in which the others
// have new spellings, unlike every other name.
const Name *names_make_spellable(Arena *arena, const Module *module, const Name *names,
                                 uint32_t count);

#endif
