#include "support/context.h"
#include <sched.h>
#include <unistd.h>

const char *sl_version(void) { return SLUICE_VERSION; }

const char *sl_status_text(sl_status status) {
  switch (status) {
  case SL_OK: return "success";
  case SL_ERROR_MEMORY: return "out of memory";
  case SL_ERROR_ARGUMENT: return "bad argument";
  case SL_ERROR_SYNTAX: return "the input cannot be read";
  case SL_ERROR_INVALID: return "the program is not well formed";
  case SL_ERROR_UNSUPPORTED: return "not supported";
  case SL_ERROR_LIMIT: return "a limit was passed";
  case SL_ERROR_IO: return "input or output failed";
  case SL_ERROR_FAULT: return "the program faulted";
  }
  return "unknown status";
}

sl_context *sl_context_new(const sl_allocator *allocator) {
  SystemMemory *system = allocator ? NULL : system_memory_new();
  if (!allocator && !system) return NULL;
  sl_allocator chosen = allocator ? *allocator : (sl_allocator){system_resize, system};
  sl_context *context = chosen.resize ? chosen.resize(chosen.user, NULL, 0, sizeof *context) : NULL;
  if (!context) {
    system_memory_free(system);
    return NULL;
  }
  *context = (sl_context){.allocator = chosen, .system = system, .threads = 1};
  context->arena = context->diagnostic_arena = arena_make(context);
  pthread_mutex_init(&context->trap_lock, NULL);
  pthread_mutex_init(&context->diagnostic_lock, NULL);
  return context;
}

void sl_context_free(sl_context *context) {
  if (!context) return;
  arena_free(&context->arena);
  arena_free(&context->diagnostic_arena);
  pthread_mutex_destroy(&context->trap_lock);
  pthread_mutex_destroy(&context->diagnostic_lock);
  SystemMemory *system = context->system;
  context->allocator.resize(context->allocator.user, context, sizeof *context, 0);
  system_memory_free(system);
}

static unsigned usable_cores(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (unsigned)CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (unsigned)online : 1;
}

void sl_context_watch_files(sl_context *context, void (*notice)(void *user, const char *path),
                            void *user) {
  if (!context) return;
  context->notice_file = notice;
  context->file_watcher = user;
}

void sl_context_set_threads(sl_context *context, unsigned threads) {
  if (context) context->threads = threads ? threads : usable_cores();
}
