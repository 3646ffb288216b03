#include "interp/heap.h"

enum { SMALLEST_BLOCK = 64, MOST_RECORDS = UINT32_MAX / sizeof(Allocation) };
_Static_assert(SMALLEST_BLOCK << (HEAP_SIZE_CLASSES - 1) >= ARENA_LARGE,
               "the arena must take back the blocks that have no size class");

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
  return (unsigned)(__builtin_clzll(SMALLEST_BLOCK - 1) -
                    __builtin_clzll((bytes - 1) | (SMALLEST_BLOCK - 1)));
}

static void *take_block(Heap *heap, size_t bytes) {
  unsigned index = size_class(bytes);
  if (index >= HEAP_SIZE_CLASSES) return arena_alloc(heap->arena, bytes);
  void *block = heap->free_blocks[index];
  if (!block) return arena_alloc(heap->arena, (size_t)SMALLEST_BLOCK << index);
  memcpy((void *)&heap->free_blocks[index], block, sizeof block);
  return block;
}

static void return_block(Heap *heap, void *block, size_t bytes) {
  unsigned index = size_class(bytes);
  if (index >= HEAP_SIZE_CLASSES) {
    arena_discard(heap->arena, block, bytes);
    return;
  }
  memcpy(block, (void *)&heap->free_blocks[index], sizeof block);
  heap->free_blocks[index] = block;
}

static uint32_t take_record(Heap *heap) {
  uint32_t index = heap->free_record;
  if (index) {
    heap->free_record = heap->records.at[index].size;
    return index;
  }
  vec_push(heap->arena, &heap->records, (Allocation){0});
  return heap->records.count - 1;
}

// What an allocation takes from the limit. Tiny ones pay for what they really use.
static size_t charge(size_t bytes) { return MAX(bytes, SMALLEST_BLOCK) + sizeof(Allocation); }

uint64_t heap_allocate(Heap *heap, uint64_t size, Tag accepts, uint32_t origin) {
  if (size > UINT32_MAX || (!heap->free_record && heap->records.count == MOST_RECORDS)) return 0;
  size_t bytes = bytes_needed(size, accepts);
  if (charge(bytes) > heap->bytes_left) return 0;
  heap->bytes_left -= charge(bytes);
  uint64_t *bits = take_block(heap, bytes);
  uint8_t *tags = (uint8_t *)(bits + words_needed(size, accepts));
  if (size <= sizeof(uint64_t)) // most are; blocks end on a word, and one store needs no call
    memset(tags, TAG_UNSET, sizeof(uint64_t));
  else
    memset(tags, TAG_UNSET, size);
  uint32_t index = take_record(heap);
  uint64_t key = (uint64_t)heap->serial++ << 32 | index * sizeof(Allocation) | TAG_POINTER;
  heap->records.at[index] = (Allocation){key, bits, tags, (uint32_t)size, accepts, origin};
  return key;
}

void heap_free(Heap *heap, Allocation *allocation) {
  size_t bytes = bytes_needed(allocation->size, allocation->accepts);
  heap->bytes_left += charge(bytes);
  return_block(heap, allocation->bits, bytes);
  *allocation = (Allocation){.size = heap->free_record};
  heap->free_record = (uint32_t)(allocation - heap->records.at);
}

const Allocation *heap_first_leak(const Heap *heap) {
  const Allocation *oldest = NULL;
  FOR_EACH(const Allocation, allocation, heap->records) {
    if (allocation->key && (!oldest || allocation->key < oldest->key)) oldest = allocation;
  }
  return oldest;
}
