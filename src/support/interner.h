// Gives each distinct string a dense id, from 0. The bytes are not copied. A zeroed one is empty.
#ifndef SUPPORT_INTERNER_H
#define SUPPORT_INTERNER_H

#include "support/hash.h"
#include "support/vec.h"

typedef struct {
  VEC(Str) strings;
  HashIndex index;
} Interner;

typedef struct {
  const Interner *interner;
  Str text;
} InternerKey;

static inline bool interner_matches(const void *key, uint32_t id) {
  const InternerKey *wanted = key;
  return str_equal(wanted->interner->strings.at[id], wanted->text);
}

// The id of `text`, or NONE.
static inline uint32_t interner_find(const Interner *interner, Str text) {
  return hash_find(&interner->index, hash_str(text), interner_matches,
                   &(InternerKey){interner, text});
}

// The id of `text`. A new string gets the next id.
static inline uint32_t intern(Arena *arena, Interner *interner, Str text) {
  uint32_t *id = hash_entry(arena, &interner->index, hash_str(text), interner_matches,
                            &(InternerKey){interner, text});
  if (*id == NONE) {
    vec_push(arena, &interner->strings, text);
    *id = interner->strings.count - 1;
  }
  return *id;
}

#endif
