#include "interp/heap.h"

enum {
  SMALLEST_BLOCK = 64,
  LARGE = HEAP_SIZE_CLASSES - 1,
  MOST_RECORDS = UINT32_MAX / sizeof(Allocation)
};
_Static_assert(SMALLEST_BLOCK << (LARGE - 1) >= ARENA_LARGE,
               "the arena must take back large blocks");

Heap heap_make(Arena *arena, size_t limit) {
  Heap heap = {.arena = arena, .bytes_left = limit};
  vec_push(arena, &heap.records, (Allocation){0});
  return heap;
}

static size_t words_needed(size_t size, Tag accepts) {
  return accepts >= TAG_POINTER ? 2 * size : size;
}

static size_t bytes_needed(size_t size, Tag accepts) {
  return words_needed(size, accepts) * sizeof(uint64_t) + size;
}

static unsigned size_class(size_t bytes) {
  if (LIKELY(bytes <= SMALLEST_BLOCK)) return 0;
  return MIN(__builtin_clzll(SMALLEST_BLOCK - 1) - __builtin_clzll(bytes - 1), LARGE);
}

// What an allocation takes from the limit. Tiny ones pay for what they really use.
static size_t charge(size_t bytes) { return MAX(bytes, SMALLEST_BLOCK) + sizeof(Allocation); }

// The index of a record that has a block of `bytes`, or 0 if no key could name it.
static uint32_t take_record(Heap *heap, size_t bytes) {
  unsigned list = size_class(bytes);
  uint32_t index = heap->free_records[list];
  if (LIKELY(index)) {
    heap->free_records[list] = heap->records.at[index].size;
    if (LIKELY(list != LARGE)) return index;
  } else {
    if ((index = heap->records.count) == MOST_RECORDS) return 0;
    vec_push(heap->arena, &heap->records, (Allocation){0});
  }
  heap->records.at[index].bits =
      arena_alloc(heap->arena, list == LARGE ? bytes : (size_t)SMALLEST_BLOCK << list);
  return index;
}

uint64_t heap_allocate(Heap *heap, uint64_t size, Tag accepts, uint32_t origin) {
  size_t bytes = bytes_needed(size, accepts);
  if (size > UINT32_MAX || charge(bytes) > heap->bytes_left) return 0;
  uint32_t index = take_record(heap, bytes);
  if (!index) return 0;
  heap->bytes_left -= charge(bytes);
  uint64_t *bits = heap->records.at[index].bits;
  uint8_t *tags = (uint8_t *)(bits + words_needed(size, accepts));
  uint64_t key = (uint64_t)heap->serial++ << 32 | index * sizeof(Allocation) | TAG_POINTER;
  heap->records.at[index] = (Allocation){key, bits, tags, (uint32_t)size, accepts, origin};
  if (size <= sizeof(uint64_t)) // most are; blocks end on a word, and one store needs no call
    memset(tags, TAG_UNSET, sizeof(uint64_t));
  else
    memset(tags, TAG_UNSET, size);
  return key;
}

void heap_free(Heap *heap, Allocation *allocation) {
  size_t bytes = bytes_needed(allocation->size, allocation->accepts);
  unsigned list = size_class(bytes);
  heap->bytes_left += charge(bytes);
  allocation->key = 0;
  allocation->size = heap->free_records[list];
  heap->free_records[list] = (uint32_t)(allocation - heap->records.at);
  if (list == LARGE) arena_discard(heap->arena, allocation->bits, bytes);
}

const Allocation *heap_first_leak(const Heap *heap) {
  const Allocation *oldest = NULL;
  FOR_EACH(const Allocation, allocation, heap->records) {
    if (allocation->key && (!oldest || allocation->key < oldest->key)) oldest = allocation;
  }
  return oldest;
}
