#include "support/hash.h"
#include "support/diagnostics.h"

void hash_reserve(Arena *arena, HashIndex *index, size_t count) {
  if (count <= index->capacity / 2) return;
  if (count > 1U << 30) fail(arena->context, SL_ERROR_LIMIT, "a hash table grew past 2^30 entries");
  uint32_t capacity = 16;
  while (capacity / 2 < count) capacity *= 2;
  HashSlot *slots = arena_filled(arena, capacity * sizeof *slots, 0xff);
  for (uint32_t old = 0; old < index->capacity; old++) {
    HashSlot moved = index->slots[old];
    if (moved.id == NONE) continue;
    uint32_t i = moved.hash & (capacity - 1);
    while (slots[i].id != NONE) i = (i + 1) & (capacity - 1);
    slots[i] = moved;
  }
  arena_discard(arena, index->slots, index->capacity * sizeof *slots);
  index->slots = slots;
  index->capacity = capacity;
}
