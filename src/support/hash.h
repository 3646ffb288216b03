// A hash index over things that are stored elsewhere and known by id. A zeroed one is empty.
#ifndef SUPPORT_HASH_H
#define SUPPORT_HASH_H

#include "support/arena.h"

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
  __extension__ unsigned __int128 product =
      (unsigned __int128)(hash ^ word ^ 0x2d358dccaa6c78a5U) * 0x9e3779b97f4a7c15U;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint32_t hash_str(Str text) {
  const unsigned char *bytes = (const unsigned char *)text.at;
  size_t length = text.length;
  uint64_t hash = length, word = 0;
  if (length >= 8) {
    size_t i = 0;
    // Each mixing waits for the one before, so a long name takes two words at a time.
    for (uint64_t pair[2]; i + 16 < length; i += 16) {
      memcpy(pair, bytes + i, 16);
      hash = hash_mix(hash, pair[0] ^ hash_mix(0, pair[1]));
    }
    if (i + 8 < length) {
      memcpy(&word, bytes + i, 8);
      hash = hash_mix(hash, word);
    }
    memcpy(&word, bytes + length - 8, 8);
  } else if (length >= 4) {
    uint32_t head, tail;
    memcpy(&head, bytes, 4);
    memcpy(&tail, bytes + length - 4, 4);
    word = (uint64_t)head << 32 | tail;
  } else if (length) {
    word = (uint64_t)(bytes[0] << 16 | bytes[length / 2] << 8 | bytes[length - 1]) << 8;
  }
  return (uint32_t)hash_mix(hash, word);
}

typedef struct {
  uint32_t hash, id; // the id is NONE in a free slot
} HashSlot;

typedef struct {
  HashSlot *slots;
  uint32_t count, capacity;
} HashIndex;

// Says whether the thing `id` is the one that `key` describes.
typedef bool HashMatch(const void *key, uint32_t id);

// Makes room for `count` entries in all.
void hash_reserve(Arena *arena, HashIndex *index, size_t count);

static inline HashSlot *hash_probe(const HashIndex *index, uint32_t hash, HashMatch *matches,
                                   const void *key) {
  for (uint32_t mask = index->capacity - 1, i = hash & mask;; i = (i + 1) & mask) {
    HashSlot *slot = &index->slots[i];
    if (slot->id == NONE || (slot->hash == hash && matches(key, slot->id))) return slot;
  }
}

// The id that matches, or NONE.
static inline uint32_t hash_find(const HashIndex *index, uint32_t hash, HashMatch *matches,
                                 const void *key) {
  return index->count ? hash_probe(index, hash, matches, key)->id : NONE;
}

// Where the matching id is kept. If it holds NONE, the caller must store an id there.
static inline uint32_t *hash_entry(Arena *arena, HashIndex *index, uint32_t hash,
                                   HashMatch *matches, const void *key) {
  if (UNLIKELY(index->count >= index->capacity / 2)) hash_reserve(arena, index, index->count + 1);
  HashSlot *slot = hash_probe(index, hash, matches, key);
  if (slot->id == NONE) {
    slot->hash = hash;
    index->count++;
  }
  return &slot->id;
}

#endif
