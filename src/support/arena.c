#include "support/arena.h"
#include "support/context.h"
#include "support/trap.h"

struct ArenaChunk {
  ArenaChunk *next;
  size_t size; // with this header
};

struct ArenaLarge {
  ArenaLarge *newer, *older;
  size_t size; // with this header
  size_t serial;
};

// The first chunk is small because a module can hold very many tiny functions.
enum { FIRST_CHUNK = 512, LARGEST_CHUNK = 128 << 10 };

static void *resize(Arena *arena, void *block, size_t old_size, size_t new_size) {
  const sl_allocator *allocator = &arena->context->allocator;
  void *moved = allocator->resize(allocator->user, block, old_size, new_size);
  if (!moved && new_size) trap_raise(arena->context, SL_ERROR_MEMORY);
  return moved;
}

static void *resize_large(Arena *arena, ArenaLarge *old, size_t size) {
  if (size > SIZE_MAX / 2) trap_raise(arena->context, SL_ERROR_MEMORY);
  ArenaLarge *large = resize(arena, old, old ? old->size : 0, sizeof *large + size);
  if (!old) *large = (ArenaLarge){.older = arena->large, .serial = ++arena->large_serial};
  large->size = sizeof *large + size;
  if (large->older) large->older->newer = large;
  *(large->newer ? &large->newer->older : &arena->large) = large;
  return large + 1;
}

static void free_large(Arena *arena, ArenaLarge *large) {
  if (large->older) large->older->newer = large->newer;
  if (large == arena->large)
    arena->large = large->older;
  else
    large->newer->older = large->older;
  resize(arena, large, large->size, 0);
}

static ArenaChunk *take_chunk(Arena *arena, size_t needed, size_t wanted) {
  while (arena->spare_chunks) {
    ArenaChunk *spare = arena->spare_chunks;
    arena->spare_chunks = spare->next;
    if (spare->size >= needed) return spare;
    resize(arena, spare, spare->size, 0);
  }
  ArenaChunk *chunk = resize(arena, NULL, 0, MAX(needed, wanted));
  chunk->size = MAX(needed, wanted);
  return chunk;
}

static void start_chunk(Arena *arena, size_t room, size_t wanted) {
  ArenaChunk *chunk = take_chunk(arena, sizeof(ArenaChunk) + room + 8, wanted);
  chunk->next = arena->chunks;
  arena->chunks = chunk;
  arena->cursor = (char *)(chunk + 1);
  arena->limit = (char *)chunk + chunk->size;
}

void arena_prepare(Arena *arena, size_t size) {
  if (!arena_is_large(1) && size >= (uintptr_t)arena->limit - (uintptr_t)arena->cursor)
    start_chunk(arena, size, 0);
}

void *arena_alloc_slow(Arena *arena, size_t size) {
  if (arena_is_large(size)) return resize_large(arena, NULL, size);
  size_t rounded = (size + 7) & ~(size_t)7, last = arena->chunks ? arena->chunks->size : 0;
  start_chunk(arena, rounded, MIN(MAX(last + last / 2, FIRST_CHUNK), LARGEST_CHUNK));
  arena->cursor += rounded;
  return arena->cursor - rounded;
}

void *arena_grow(Arena *arena, void *block, size_t old_size, size_t new_size) {
  if (block && arena_is_large(old_size))
    return resize_large(arena, (ArenaLarge *)block - 1, new_size);
  void *moved = arena_alloc(arena, new_size);
  return block ? memcpy(moved, block, old_size) : moved;
}

void arena_discard(Arena *arena, void *block, size_t size) {
  if (block && arena_is_large(size)) free_large(arena, (ArenaLarge *)block - 1);
}

Str arena_copy_str(Arena *arena, Str text) {
  char *copy = arena_alloc(arena, text.length + 1);
  if (text.length) memcpy(copy, text.at, text.length);
  copy[text.length] = '\0';
  return (Str){copy, text.length};
}

void arena_release(Arena *arena, ArenaMark mark) {
  while (arena->large && arena->large->serial > mark.large_serial) free_large(arena, arena->large);
  while (arena->chunks != mark.chunk) {
    ArenaChunk *chunk = arena->chunks;
    arena->chunks = chunk->next;
    chunk->next = arena->spare_chunks;
    arena->spare_chunks = chunk;
  }
  arena->cursor = mark.cursor;
  arena->limit = mark.chunk ? (char *)mark.chunk + mark.chunk->size : NULL;
}

void arena_free(Arena *arena) {
  arena_reset(arena);
  while (arena->spare_chunks) {
    ArenaChunk *chunk = arena->spare_chunks;
    arena->spare_chunks = chunk->next;
    resize(arena, chunk, chunk->size, 0);
  }
}
