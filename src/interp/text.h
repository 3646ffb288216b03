// Values as `print` shows them and as a command line gives them.
#ifndef INTERP_TEXT_H
#define INTERP_TEXT_H

#include "interp/slot.h"

void print_value(Out *out, Tag tag, uint64_t bits);

// Reads argument `text` for a parameter with `tag`. Returns null, or else what is wrong with it.
const char *parse_argument(Arena *arena, Tag tag, const char *text, uint64_t *bits);

#endif
