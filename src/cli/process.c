#include "process.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STREAMS = 2, READ_SIZE = 64 << 10, GLANCE_MS = 20, STILL_RUNNING = -4 };

typedef struct {
  const Process *process;
  pid_t pid;
  // A limited child leads a group, so that it can be killed with its own children. The terminal's
  // signals then miss it: they are held back here until it is dead.
  bool is_limited;
  sigset_t usual_signals;
  FILE *input;
  struct pollfd pipes[STREAMS];
  int far_ends[STREAMS];
  Captured *texts[STREAMS];
  size_t capacities[STREAMS];
} Child;

static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP};

// Those that are ignored, as under nohup, would stay pending if they were blocked.
static void mask_interruptions(int how, sigset_t *old) {
  sigset_t chosen;
  sigemptyset(&chosen);
  for (size_t i = 0; i < sizeof interruptions / sizeof(int); i++) {
    struct sigaction action;
    sigaction(interruptions[i], NULL, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&chosen, interruptions[i]);
  }
  pthread_sigmask(how, &chosen, old);
}

void process_defer_interruptions(void) { mask_interruptions(SIG_BLOCK, NULL); }
void process_allow_interruptions(void) { mask_interruptions(SIG_UNBLOCK, NULL); }

static void hold_interruptions(Child *child) {
  pthread_sigmask(SIG_BLOCK, NULL, &child->usual_signals);
  if (child->is_limited) process_defer_interruptions();
}

static bool is_interrupted(void) {
  sigset_t pending;
  sigpending(&pending);
  for (size_t i = 0; i < sizeof interruptions / sizeof(int); i++)
    if (sigismember(&pending, interruptions[i])) return true;
  return false;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void close_once(int *file) {
  if (*file >= 0) close(*file);
  *file = -1;
}

// The input is a file, so a child that does not read it all blocks nobody.
static bool open_streams(Child *child) {
  for (int i = 0; i < STREAMS; i++) {
    int ends[2];
    if (!child->texts[i]) continue;
    if (!(child->texts[i]->bytes = calloc(1, 1)) || pipe2(ends, O_CLOEXEC) != 0) return false;
    child->pipes[i].fd = ends[0];
    child->far_ends[i] = ends[1];
  }
  const Process *process = child->process;
  return !process->input ||
         ((child->input = tmpfile()) &&
          fwrite(process->input, 1, process->input_size, child->input) == process->input_size &&
          fseek(child->input, 0, SEEK_SET) == 0);
}

static size_t count_of(const char *const *list) {
  size_t count = 0;
  while (list && list[count]) count++;
  return count;
}

// The settings, and those of this process that they leave alone. The caller frees the list.
static const char **environment_with(const char *const *settings) {
  size_t own = count_of(settings), count = own;
  const char **all = calloc(own + count_of((const char *const *)environ) + 1, sizeof *all);
  for (size_t i = 0; all && i < own; i++) all[i] = settings[i];
  for (char **inherited = environ; all && *inherited; inherited++) {
    size_t i = 0;
    while (i < own && strncmp(all[i], *inherited, strcspn(all[i], "=") + 1) != 0) i++;
    if (i == own) all[count++] = *inherited;
  }
  return all;
}

static bool start(Child *child) {
  const char **environment = environment_with(child->process->settings);
  if (!environment) return false;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (child->input) posix_spawn_file_actions_adddup2(&actions, fileno(child->input), STDIN_FILENO);
  for (int i = 0; i < STREAMS; i++)
    if (child->texts[i])
      posix_spawn_file_actions_adddup2(&actions, child->far_ends[i], STDOUT_FILENO + i);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  if (child->is_limited)
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  char *const *argv = (char *const *)child->process->argv;
  int error =
      posix_spawnp(&child->pid, argv[0], &actions, &attributes, argv, (char *const *)environment);
  free(environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  for (int i = 0; i < STREAMS; i++) close_once(&child->far_ends[i]);
  errno = error;
  return !error;
}

static int read_some(Child *child, int stream) {
  Captured *text = child->texts[stream];
  if (text->size + READ_SIZE >= child->capacities[stream]) {
    char *grown = realloc(text->bytes, child->capacities[stream] = (text->size + READ_SIZE) * 2);
    if (!grown) return PROCESS_FAILED;
    text->bytes = grown;
  }
  ssize_t count = read(child->pipes[stream].fd, text->bytes + text->size, READ_SIZE);
  if (count < 0) return errno == EINTR ? STILL_RUNNING : PROCESS_FAILED;
  if (!count) close_once(&child->pipes[stream].fd);
  text->bytes[text->size += (size_t)count] = '\0';
  size_t most = child->process->most_bytes;
  return most && text->size > most ? PROCESS_WROTE_TOO_MUCH : STILL_RUNNING;
}

static int reap(Child *child) {
  int status;
  pid_t ended = waitpid(child->pid, &status, child->is_limited ? WNOHANG : 0);
  if (ended < 0 && errno != EINTR) return PROCESS_FAILED;
  if (ended <= 0) {
    nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    return STILL_RUNNING;
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : PROCESS_SIGNALLED + WTERMSIG(status);
}

static int advance(Child *child) {
  if (child->pipes[0].fd < 0 && child->pipes[1].fd < 0) return reap(child);
  if (poll(child->pipes, STREAMS, child->is_limited ? GLANCE_MS : -1) < 0)
    return errno == EINTR ? STILL_RUNNING : PROCESS_FAILED;
  int outcome = STILL_RUNNING;
  for (int i = 0; i < STREAMS && outcome == STILL_RUNNING; i++)
    if (child->pipes[i].revents) outcome = read_some(child, i);
  return outcome;
}

static int follow(Child *child) {
  double seconds = child->process->seconds, deadline = now() + seconds;
  int outcome;
  while ((outcome = advance(child)) == STILL_RUNNING && !is_interrupted())
    if (seconds > 0 && now() > deadline) return PROCESS_TIMED_OUT;
  return outcome == STILL_RUNNING ? (errno = EINTR, PROCESS_FAILED) : outcome;
}

int process_run(const Process *process) {
  Child child = {.process = process,
                 .is_limited = process->seconds > 0 || process->most_bytes,
                 .pipes = {{-1, POLLIN, 0}, {-1, POLLIN, 0}},
                 .far_ends = {-1, -1},
                 .texts = {process->output, process->errors}};
  for (int i = 0; i < STREAMS; i++)
    if (child.texts[i]) *child.texts[i] = (Captured){0};
  hold_interruptions(&child);
  bool is_started = open_streams(&child) && start(&child);
  int outcome = is_started ? follow(&child) : PROCESS_FAILED, error = errno;
  if (is_started && outcome < 0) {
    kill(child.is_limited ? -child.pid : child.pid, SIGKILL);
    waitpid(child.pid, NULL, 0);
  }
  for (int i = 0; i < STREAMS; i++) {
    close_once(&child.pipes[i].fd);
    close_once(&child.far_ends[i]);
  }
  if (child.input) fclose(child.input);
  pthread_sigmask(SIG_SETMASK, &child.usual_signals, NULL);
  errno = error;
  return outcome;
}
