// The files under web/ and runtime/, compiled in by cmake/embed.cmake.
#ifndef SUPPORT_EMBEDDED_H
#define SUPPORT_EMBEDDED_H

#include "support/base.h"

typedef struct {
  const char *path; // from the project's root, such as "web/style.css"
  Str text;         // with a zero after it
} EmbeddedFile;

// Sorted by path, and ended by a null path.
extern const EmbeddedFile embedded_files[];

// `at` is null if there is no such file.
static inline Str embedded_file(const char *path) {
  const EmbeddedFile *file = embedded_files;
  while (file->path && strcmp(file->path, path) != 0) file++;
  return file->text;
}

#endif
