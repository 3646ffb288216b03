// Fails each allocation of each tour in turn. That must be a returned error, and leak nothing.
#include "support/modules.h"
#include "support/tours.h"
#include <stdlib.h>

typedef struct {
  size_t requests, failing; // counted from 1
  bool fails_ever_after;
  size_t live_blocks, live_bytes; // by the sizes that the library states
} Heap;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  Heap *heap = user;
  if (new_size) {
    heap->requests++;
    if (heap->requests == heap->failing) return NULL;
    if (heap->requests > heap->failing && heap->fails_ever_after) return NULL;
  }
  heap->live_blocks += (size_t)(new_size != 0) - (block != NULL);
  heap->live_bytes += new_size - old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static sl_status take(const Tour *tour, Heap *heap, Captured *output) {
  sl_context *context = sl_context_new(&(sl_allocator){resize, heap});
  sl_status status = context ? tour_take(tour, context, capture_into(output)) : SL_ERROR_MEMORY;
  sl_context_free(context);
  if (heap->live_blocks || heap->live_bytes)
    fail_msg("%s: %zu blocks and %zu bytes leak when allocation %zu fails", tour->name,
             heap->live_blocks, heap->live_bytes, heap->failing);
  return status;
}

// Under ASan each piece of an arena is an allocation, and failing all would take minutes.
static size_t step_among(size_t requests) {
  enum { SAMPLE = 200 };
  const char *sanitizers = getenv("SLUICE_SANITIZE");
  return sanitizers && *sanitizers ? requests / SAMPLE | 1 : 1;
}

static void each_failure_is_an_error(void **state) {
  Captured *output = &((Fixture *)*state)->captured;
  for (const Tour *tour = tours; tour->name; tour++) {
    Heap plenty = {0};
    sl_status status = take(tour, &plenty, output);
    if (status != SL_OK) fail_msg("%s: %s", tour->name, sl_status_text(status));
    print_message("%s: %zu allocations\n", tour->name, plenty.requests);
    size_t step = step_among(plenty.requests);
    for (size_t failing = 1; failing <= plenty.requests; failing += step) {
      status = take(tour, &(Heap){.failing = failing, .fails_ever_after = failing % 2}, output);
      if (status != SL_ERROR_MEMORY)
        fail_msg("%s: \"%s\" when allocation %zu fails", tour->name, sl_status_text(status),
                 failing);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(each_failure_is_an_error)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
