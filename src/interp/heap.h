// The program's allocations. A pointer's key names a record and carries the allocation's serial
// number, so a pointer to freed memory matches nothing, though the record is used again.
#ifndef INTERP_HEAP_H
#define INTERP_HEAP_H

#include "interp/slot.h"

typedef struct {
  uint64_t key;         // 0 once freed
  uint64_t *bits;       // of each cell; then their keys, if they can hold pointers
  uint8_t *tags;        // of each cell
  uint32_t size;        // in cells; once freed, the index of the next free record
  uint32_t accepts : 4; // the declared Tag of its cells
  uint32_t origin : 28; // the index of the operation that made it
} Allocation;

// A freed record keeps its block for the next allocation of that class, unless that is the last.
enum { HEAP_SIZE_CLASSES = 11 };

typedef struct {
  Arena *arena;
  VEC(Allocation) records;                  // the first is for null pointers
  uint32_t free_records[HEAP_SIZE_CLASSES]; // or 0
  uint32_t serial;
  size_t bytes_left;
} Heap;

Heap heap_make(Arena *arena, size_t limit);
// The key of a pointer to `size` unset cells, or 0 if they would pass the limit.
uint64_t heap_allocate(Heap *heap, uint64_t size, Tag accepts, uint32_t origin);
void heap_free(Heap *heap, Allocation *allocation);
// The oldest allocation that has not been freed, or null.
const Allocation *heap_first_leak(const Heap *heap);

// The low half of a key is the byte offset of its record, plus the tag.
static inline Allocation *heap_record(const Heap *heap, uint64_t key) {
  return (Allocation *)((char *)heap->records.at + (uint32_t)key - TAG_POINTER);
}
static inline uint32_t key_serial(uint64_t key) { return (uint32_t)(key >> 32); }

#endif
