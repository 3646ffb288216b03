// The inside of sl_context.
#ifndef SUPPORT_CONTEXT_H
#define SUPPORT_CONTEXT_H

#include "support/system_memory.h"
#include "support/vec.h"
#include <pthread.h>
#include <sluice/shell.h>

typedef struct {
  sl_diagnostic shown;
  uint32_t item;     // of the parallel loop that reported it
  uint32_t sequence; // keeps the order within one item
} Diagnostic;

struct sl_context {
  sl_allocator allocator;
  SystemMemory *system; // behind the allocator, unless the caller supplied that
  unsigned threads;
  sl_shell shell;                                    // or zeroed
  void (*notice_file)(void *user, const char *path); // or null
  void *file_watcher;
  Arena arena;
  VEC(const struct Pass *) user_passes;
  bool has_workers; // other threads are running, so the traps need their lock
  pthread_mutex_t trap_lock;
  struct Trap *traps; // of all threads, newest first
  pthread_mutex_t diagnostic_lock;
  Arena diagnostic_arena;
  VEC(Diagnostic) diagnostics;
};

#endif
