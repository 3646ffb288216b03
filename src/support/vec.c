#include "support/vec.h"
#include "support/diagnostics.h"

void *vec_grow_storage(Arena *arena, void *items, uint32_t *capacity, size_t needed,
                       size_t item_size) {
  const size_t most = NONE - 1; // indices serve as ids
  if (needed > most)
    fail(arena->context, SL_ERROR_LIMIT, "a table would need more than %zu entries", most);
  size_t doubled = *capacity ? (size_t)*capacity * 2 : 4;
  size_t grown = MIN(MAX(needed, doubled), most);
  items = arena_grow(arena, items, *capacity * item_size, grown * item_size);
  *capacity = (uint32_t)grown;
  return items;
}
