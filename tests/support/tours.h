// Walks through every area of the public API, for tests that vary the allocator or the threads.
#ifndef TESTS_SUPPORT_TOURS_H
#define TESTS_SUPPORT_TOURS_H

#include <sluice/sluice.h>

// A tour writes its results to `sink`. It stops at the first failure, and frees all that it made.
typedef struct {
  const char *name;
  const char *program; // that it starts by reading, or null
  sl_status (*on_module)(sl_context *context, sl_module *module, sl_sink sink);
} Tour;

// Ends in a zeroed row.
extern const Tour tours[];

sl_status tour_take(const Tour *tour, sl_context *context, sl_sink sink);

#endif
