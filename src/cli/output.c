#include "output.h"
#include "terminal.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static bool failed(Output *output, int error) {
  if (!output->error) output->error = error;
  return false;
}

// Sets `path` to `name` in the folder of `sibling`, which may be the same array.
static bool path_beside(Output *output, char *path, const char *sibling, const char *name) {
  const char *slash = strrchr(sibling, '/');
  size_t folder = slash && name[0] != '/' ? (size_t)(slash + 1 - sibling) : 0;
  size_t size = strlen(name) + 1;
  if (folder + size > PATH_MAX) return failed(output, ENAMETOOLONG);
  memmove(path, sibling, folder);
  memcpy(path + folder, name, size);
  return true;
}

// The descriptor that a path such as /dev/fd/1 stands for, or -1.
static int named_descriptor(const char *path) {
  static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
    size_t length = strlen(folders[i]);
    if (strncmp(path, folders[i], length) != 0) continue;
    char *end;
    long number = strtol(path + length, &end, 10);
    if (end != path + length && !*end && number >= 0 && number <= INT_MAX) return (int)number;
  }
  return -1;
}

// Unlike realpath, this follows a link to a file that does not exist yet.
static bool follow_links(Output *output) {
  if (!path_beside(output, output->target, "", output->path)) return false;
  for (int links = 0; links < MOST_LINKS; links++) {
    char next[PATH_MAX];
    if (named_descriptor(output->target) >= 0) return true;
    ssize_t length = readlink(output->target, next, sizeof next - 1);
    if (length < 0) return true;
    next[length] = '\0';
    if (!path_beside(output, output->target, output->target, next)) return false;
  }
  return failed(output, ELOOP);
}

static const char *volatile doomed_file;

static void remove_and_die(int signal_number) {
  unlink(doomed_file);
  signal(signal_number, SIG_DFL);
  raise(signal_number);
}

static void remove_on_signals(const char *path) {
  static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
  doomed_file = path;
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
    if (signal(signals[i], remove_and_die) == SIG_IGN) signal(signals[i], SIG_IGN);
}

// Gives the staged file a hidden name beside the target: `create` fails if the name is taken.
static bool name_temporary(Output *output, bool (*create)(Output *output, const char *path)) {
  remove_on_signals(output->temporary);
  for (unsigned attempt = 0;; attempt++) {
    char name[64];
    snprintf(name, sizeof name, ".sluice-%ld-%u", (long)getpid(), attempt);
    // The name is noted first, for a signal that arrives while the file is made.
    if (!path_beside(output, output->temporary, output->target, name)) return false;
    if (create(output, output->temporary)) return true;
    output->temporary[0] = '\0';
    if (errno != EEXIST) return failed(output, errno);
  }
}

static bool create_named(Output *output, const char *path) {
  output->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return output->descriptor >= 0;
}

static bool link_nameless(Output *output, const char *path) {
  char own[64];
  snprintf(own, sizeof own, "/proc/self/fd/%d", output->descriptor);
  return linkat(AT_FDCWD, own, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

// A file without a name leaves nothing behind, even after SIGKILL. Not every system has them.
static bool create_nameless(Output *output) {
  output->descriptor = -1;
#ifdef O_TMPFILE
  char folder[PATH_MAX];
  if (access("/proc/self/fd", X_OK) == 0 && path_beside(output, folder, output->target, "."))
    output->descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
#endif
  return output->descriptor >= 0;
}

static bool inherit_permissions(Output *output, const struct stat *old) {
  mode_t mode = old->st_mode & 0777;
  // Where the group cannot be kept, another group must not gain the old one's rights.
  if (fchown(output->descriptor, old->st_uid, old->st_gid) != 0 &&
      fchown(output->descriptor, (uid_t)-1, old->st_gid) != 0)
    mode = (mode & ~(mode_t)S_IRWXG) | (mode & S_IRWXO) << 3;
  // File systems without permissions refuse, and have nothing to keep.
  return fchmod(output->descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP ||
         failed(output, errno);
}

static bool open_staged(Output *output, const struct stat *old) {
  if (output->replaces_link && strcmp(output->target, output->path) != 0) {
    path_beside(output, output->target, "", output->path);
    old = NULL;
  }
  if (old && access(output->target, W_OK) != 0) return failed(output, errno);
  if (!create_nameless(output) && !name_temporary(output, create_named)) return false;
  output->state = OUTPUT_STAGED;
  return !old || inherit_permissions(output, old);
}

static bool open_output(Output *output) {
  if (output->error) return false;
  if (output->state != OUTPUT_CLOSED) return true;
  signal(SIGXFSZ, SIG_IGN); // so that a limit on file size is an error like a full disk
  if (output->path && !follow_links(output)) return false;
  output->descriptor = output->path ? named_descriptor(output->target) : STDOUT_FILENO;
  if (output->descriptor >= 0) {
    output->state = OUTPUT_BORROWED;
  } else {
    struct stat old;
    if (stat(output->path, &old) != 0)
      return errno == ENOENT ? open_staged(output, NULL) : failed(output, errno);
    if (S_ISREG(old.st_mode)) return open_staged(output, &old);
    output->descriptor = open(output->path, O_WRONLY | O_CLOEXEC);
    if (output->descriptor < 0) return failed(output, errno);
    output->state = OUTPUT_DIRECT;
  }
  struct stat opened;
  output->may_reach_terminal = fstat(output->descriptor, &opened) != 0 || !S_ISREG(opened.st_mode);
  return true;
}

bool output_write(void *user, const char *bytes, size_t size) {
  Output *output = user;
  if (!open_output(output)) return false;
  if (output->may_reach_terminal) progress_hide();
  while (size) {
    ssize_t written = write(output->descriptor, bytes, size);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return failed(output, errno);
    bytes += written;
    size -= (size_t)written;
  }
  return true;
}

static bool close_output(Output *output) {
  bool owned = output->state == OUTPUT_DIRECT || output->state == OUTPUT_STAGED;
  output->state = OUTPUT_CLOSED;
  return !owned || close(output->descriptor) == 0 || failed(output, errno);
}

bool output_commit(Output *output) {
  if (!open_output(output)) return false;
  if (output->state != OUTPUT_STAGED) return close_output(output);
  if (!output->temporary[0] && !name_temporary(output, link_nameless)) return false;
  if (!close_output(output)) return false;
  if (rename(output->temporary, output->target) != 0) return failed(output, errno);
  output->temporary[0] = '\0';
  return true;
}

void output_abandon(Output *output) {
  close_output(output);
  if (output->temporary[0]) unlink(output->temporary);
  output->temporary[0] = '\0';
}

bool output_write_to_stream(void *stream, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, stream) == size;
}
