#include "terminal.h"
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static ColourChoice colour_choice;

static bool is_capable_terminal(int descriptor) {
  const char *kind = getenv("TERM");
  return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

void terminal_choose_colour(ColourChoice choice) { colour_choice = choice; }

bool terminal_has_colour(int descriptor) {
  if (colour_choice != COLOUR_AUTO) return colour_choice == COLOUR_ALWAYS;
  const char *refusal = getenv("NO_COLOR");
  return !(refusal && *refusal) && is_capable_terminal(descriptor);
}

enum { TICKS_PER_SECOND = 5 };
#define ERASE_LINE "\r\033[K"

static struct {
  pthread_mutex_t lock;
  const char *stage; // null while hidden
  uint64_t done, total;
  bool started, on_screen;
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void *tick(void *unused) {
  sigset_t all; // signals are for the threads that do the work
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  for (unsigned ticks = 1;; ticks++) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_PER_SECOND}, NULL);
    pthread_mutex_lock(&progress.lock);
    if (progress.stage && ticks >= TICKS_PER_SECOND && tcgetpgrp(STDERR_FILENO) == getpgrp()) {
      fprintf(stderr, ERASE_LINE "sluice: %s... %.1f s", progress.stage,
              (double)ticks / TICKS_PER_SECOND);
      if (progress.done) fprintf(stderr, ", %" PRIu64, progress.done);
      if (progress.done) fprintf(stderr, progress.total ? " of %" PRIu64 : " runs", progress.total);
      progress.on_screen = true;
    }
    pthread_mutex_unlock(&progress.lock);
  }
  return unused;
}

void progress_show(const char *stage) { progress_count(stage, 0, 0); }

void progress_count(const char *stage, uint64_t done, uint64_t total) {
  pthread_mutex_lock(&progress.lock);
  progress.stage = stage;
  progress.done = done;
  progress.total = total;
  pthread_t thread;
  if (!progress.started && is_capable_terminal(STDERR_FILENO) &&
      pthread_create(&thread, NULL, tick, NULL) == 0)
    pthread_detach(thread);
  progress.started = true;
  pthread_mutex_unlock(&progress.lock);
}

void progress_hide(void) {
  pthread_mutex_lock(&progress.lock);
  if (progress.on_screen) fputs(ERASE_LINE, stderr);
  progress.stage = NULL;
  progress.on_screen = false;
  pthread_mutex_unlock(&progress.lock);
}

static bool write_stream(void *stream, const char *bytes, size_t size) {
  progress_hide();
  return fwrite(bytes, 1, size, stream) == size;
}

sl_sink terminal_sink(void) { return (sl_sink){write_stream, stderr}; }

void terminal_error(const char *format, ...) {
  progress_hide();
  fputs(terminal_has_colour(STDERR_FILENO) ? "sluice: \033[1;31merror: \033[0m" : "sluice: error: ",
        stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
}
