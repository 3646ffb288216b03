#include "format/json_memory.h"

// YAJL does not say how large a block was, so each starts with its size.
static void *yajl_resize(void *arena, void *block, size_t size) {
  size_t *old = block ? (size_t *)block - 1 : NULL, old_size = old ? *old : 0;
  size += sizeof *old;
  if (size <= old_size) return block;
  size_t *moved = arena_grow(arena, old, old_size, size);
  *moved = size;
  return moved + 1;
}
static void *yajl_allocate(void *arena, size_t size) { return yajl_resize(arena, NULL, size); }
static void yajl_release(UNUSED void *arena, UNUSED void *block) {}

yajl_alloc_funcs json_memory(Arena *arena) {
  return (yajl_alloc_funcs){yajl_allocate, yajl_resize, yajl_release, arena};
}
