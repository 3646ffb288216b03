// Values as `print` shows them and as a command line gives them.
#ifndef INTERP_TEXT_H
#define INTERP_TEXT_H

#include "interp/slot.h"

void print_value(Out *out, Tag tag, uint64_t bits);

// Both raise SL_ERROR_FAULT. The key of each argument is its tag.
const Function *find_main(const Module *module);
Slot *parse_main_arguments(Arena *arena, const Function *main, const char *const *texts,
                           size_t count);

#endif
