#include "support/system_memory.h"
#include "support/base.h"
#include <stdlib.h>

void *system_resize(UNUSED void *user, void *block, UNUSED size_t old_size, size_t new_size) {
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}
