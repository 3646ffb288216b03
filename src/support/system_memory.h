// The allocator of a context whose caller supplied none. Page faults would take a fifth of a large
// job, so after its first megabytes it asks for huge pages, which malloc alone does not.
#ifndef SUPPORT_SYSTEM_MEMORY_H
#define SUPPORT_SYSTEM_MEMORY_H

#include <stddef.h>

typedef struct SystemMemory SystemMemory;

// Null if memory has run out.
SystemMemory *system_memory_new(void);
// Null is ignored. All blocks must have been given back.
void system_memory_free(SystemMemory *memory);

// An sl_allocator's function; `user` is a SystemMemory.
void *system_resize(void *user, void *block, size_t old_size, size_t new_size);

#endif
