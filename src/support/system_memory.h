// The allocator of a context whose caller supplied none.
#ifndef SUPPORT_SYSTEM_MEMORY_H
#define SUPPORT_SYSTEM_MEMORY_H

#include <stddef.h>

void *system_resize(void *user, void *block, size_t old_size, size_t new_size);

#endif
