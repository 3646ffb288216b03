// Blocks are cut from regions, in four sizes to each doubling, and a freed one waits for the next
// request of its size. Only the largest go straight to malloc, and straight back.
#include "support/system_memory.h"
#include "support/base.h"
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SMALLEST_LOG2 = 6, LARGEST_LOG2 = 20, CLASSES = 4 * (LARGEST_LOG2 - SMALLEST_LOG2) + 1 };
enum { FIRST_REGION = 32 << 10, HUGE_PAGE = 2 << 20, HUGE_REGION = 4 * HUGE_PAGE };

#ifdef __SANITIZE_ADDRESS__
enum { LARGEST_CUT = 0 }; // so that the sanitizer sees every block
#else
enum { LARGEST_CUT = 1 << LARGEST_LOG2 };
#endif

// The start of a region or of a freed block.
typedef union Link {
  union Link *next;
  max_align_t alignment;
} Link;

struct SystemMemory {
  pthread_mutex_t lock;
  char *cursor;
  size_t room, region_size;
  Link *regions;
  Link *freed[CLASSES];
};

typedef struct {
  size_t size;
  unsigned index;
} SizeClass;

static SizeClass class_of(size_t size) {
  if (size <= 1 << SMALLEST_LOG2) return (SizeClass){1 << SMALLEST_LOG2, 0};
  unsigned log2 = 31 - (unsigned)__builtin_clz((unsigned)size - 1);
  unsigned quarters = (unsigned)((size - 1) >> (log2 - 2)) + 1; // from 5 to 8
  return (SizeClass){(size_t)quarters << (log2 - 2), 4 * (log2 - SMALLEST_LOG2) + quarters - 4};
}

static bool is_cut(size_t size) { return size && size <= LARGEST_CUT; }

// The advice covers whole pages, so that malloc's mapping stays in one piece and can still grow.
static void *with_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
  if (block && size >= HUGE_PAGE) {
    size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - before, before + size + sizeof(size_t), MADV_HUGEPAGE);
  }
#endif
  return block;
}

static void push(Link **list, void *block) {
  ((Link *)block)->next = *list;
  *list = block;
}

static bool add_region(SystemMemory *memory, size_t needed) {
  size_t size = MAX(MAX(2 * memory->region_size, FIRST_REGION), needed + sizeof(Link));
  bool is_huge = size > HUGE_PAGE / 4;
  if (is_huge) size = HUGE_REGION;
  Link *region = is_huge ? with_huge_pages(aligned_alloc(HUGE_PAGE, size), size) : malloc(size);
  if (!region) return false;
  push(&memory->regions, region);
  memory->cursor = (char *)(region + 1);
  memory->room = size - sizeof *region;
  memory->region_size = size;
  return true;
}

// A job that wants a large block will fill a huge page with small ones too.
static bool starts_large_job(SystemMemory *memory) {
  pthread_mutex_lock(&memory->lock);
  bool is_first = memory->region_size < HUGE_REGION;
  if (is_first) memory->room = 0;
  memory->region_size = HUGE_REGION;
  pthread_mutex_unlock(&memory->lock);
  return is_first;
}

// The first is mostly the input, which is used to its end. So it is worth whole huge pages, each of
// which costs about as much as a quarter of its small ones.
static void *take_large(SystemMemory *memory, size_t size) {
  if (size <= 1 << LARGEST_LOG2 || size > SIZE_MAX / 2 || !starts_large_job(memory))
    return with_huge_pages(malloc(size), size);
  size = MAX(size, (size + HUGE_PAGE - HUGE_PAGE / 4) / HUGE_PAGE * HUGE_PAGE);
  void *block;
  return posix_memalign(&block, HUGE_PAGE, size) ? NULL : with_huge_pages(block, size);
}

static void *take(SystemMemory *memory, size_t size) {
  if (!is_cut(size)) return take_large(memory, size);
  SizeClass class = class_of(size);
  pthread_mutex_lock(&memory->lock);
  void *block = memory->freed[class.index];
  if (block) {
    memory->freed[class.index] = ((Link *)block)->next;
  } else if (class.size <= memory->room || add_region(memory, class.size)) {
    block = memory->cursor;
    memory->cursor += class.size;
    memory->room -= class.size;
  }
  pthread_mutex_unlock(&memory->lock);
  return block;
}

static void give_back(SystemMemory *memory, void *block, size_t size) {
  if (!is_cut(size)) {
    free(block);
    return;
  }
  pthread_mutex_lock(&memory->lock);
  push(&memory->freed[class_of(size).index], block);
  pthread_mutex_unlock(&memory->lock);
}

void *system_resize(void *user, void *block, size_t old_size, size_t new_size) {
  if (old_size > LARGEST_CUT && new_size > LARGEST_CUT)
    return with_huge_pages(realloc(block, new_size), new_size);
  void *moved = new_size ? take(user, new_size) : NULL;
  if (moved && block) memcpy(moved, block, MIN(old_size, new_size));
  if (block && (moved || !new_size)) give_back(user, block, old_size);
  return moved;
}

SystemMemory *system_memory_new(void) {
  SystemMemory *memory = calloc(1, sizeof *memory);
  if (memory) pthread_mutex_init(&memory->lock, NULL);
  return memory;
}

void system_memory_free(SystemMemory *memory) {
  if (!memory) return;
  while (memory->regions) {
    Link *region = memory->regions;
    memory->regions = region->next;
    free(region);
  }
  pthread_mutex_destroy(&memory->lock);
  free(memory);
}
