// All memory belongs to an arena, so an error can unwind to the API boundary without leaking.
// Allocation never returns null: it raises SL_ERROR_MEMORY (see trap.h).
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include "support/base.h"

typedef struct ArenaChunk ArenaChunk;
typedef struct ArenaLarge ArenaLarge;

// Small requests are cut from chunks. Large ones are separate blocks, which lets the big arrays
// of a big function grow in place and go back to the allocator early.
typedef struct {
  char *cursor, *limit;
  ArenaChunk *chunks, *spare_chunks;
  ArenaLarge *large; // newest first
  size_t large_serial;
  sl_context *context;
} Arena;

typedef struct {
  ArenaChunk *chunk;
  char *cursor;
  size_t large_serial;
} ArenaMark;

#ifdef __SANITIZE_ADDRESS__
enum { ARENA_LARGE = 0 }; // every block on its own, so that the sanitizer sees its bounds
#else
enum { ARENA_LARGE = 4 << 10 };
#endif

static inline bool arena_is_large(size_t size) { return size + 1 > ARENA_LARGE; }

static inline Arena arena_make(sl_context *context) { return (Arena){.context = context}; }
// Gives everything back. The arena can be used again.
void arena_free(Arena *arena);

void *arena_alloc_slow(Arena *arena, size_t size);

// Uninitialised memory, aligned to 8 bytes.
static inline void *arena_alloc(Arena *arena, size_t size) {
  size_t rounded = (size + 7) & ~(size_t)7;
  if (UNLIKELY(arena_is_large(size) ||
               rounded >= (uintptr_t)arena->limit - (uintptr_t)arena->cursor))
    return arena_alloc_slow(arena, size);
  void *block = arena->cursor;
  arena->cursor += rounded;
  return block;
}

static inline void *arena_filled(Arena *arena, size_t size, int byte) {
  return memset(arena_alloc(arena, size), byte, size);
}

#define NEW(arena, Type) ((Type *)arena_filled(arena, sizeof(Type), 0))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))
#define NEW_ZEROED(arena, Type, count)                                                             \
  ((Type *)arena_filled(arena, sizeof(Type) * (size_t)(count), 0))
// An array of ids, all NONE.
#define NEW_IDS(arena, count)                                                                      \
  ((uint32_t *)arena_filled(arena, sizeof(uint32_t) * (size_t)(count), 0xff))

// Has the next `size` bytes of small requests come from one chunk of just that size.
void arena_prepare(Arena *arena, size_t size);

// Moves `block` (which may be null) to a place of `new_size` bytes, no less than `old_size`.
void *arena_grow(Arena *arena, void *block, size_t old_size, size_t new_size);
// Gives a large block back early; a small one stays until the arena is released.
void arena_discard(Arena *arena, void *block, size_t size);
// A copy with a terminating zero after it.
Str arena_copy_str(Arena *arena, Str text);

// Releasing a mark frees all that was allocated since, and that includes the new storage of an
// older vector that grew in between.
static inline ArenaMark arena_mark(const Arena *arena) {
  return (ArenaMark){arena->chunks, arena->cursor, arena->large_serial};
}
void arena_release(Arena *arena, ArenaMark mark);
// Empties the arena but keeps its chunks for reuse.
static inline void arena_reset(Arena *arena) {
  if (arena->chunks || arena->large) arena_release(arena, (ArenaMark){0});
}

#endif
