// Clang would write over its own input. Its command line shows the plain cases, and the jobs that
// it plans show the others.
#include "cc.h"
#include <string.h>

static bool has_extension(const char *name, const char *const *extensions) {
  const char *dot = strrchr(name, '.');
  while (dot && *extensions && strcmp(dot, *extensions) != 0) extensions++;
  return dot && *extensions;
}

static bool is_lost(const char *output, const char *input) {
  bool is_same = output && strcmp(output, "-") != 0 && is_same_file(output, input);
  if (is_same) terminal_error(INPUT_WOULD_BE_LOST, output);
  return is_same;
}

static const char *named_output(Words arguments) {
  const char *joined = words_last_starting(arguments, "-o");
  return joined && joined[2] ? joined + 2 : words_value(arguments, "-o");
}

bool arguments_lose_input(Words arguments) {
  static const char *const headers[] = {".h", ".hh", ".hpp", ".hxx", NULL};
  const char *output = named_output(arguments), *rules = words_value(arguments, "-MF");
  bool preprocesses = route_only_preprocesses(arguments);
  // Which headers are read is known too late, and only the preprocessor has cause to write one.
  if (output && !preprocesses && has_extension(output, headers) && is_lost(output, output))
    return true;
  for (size_t i = 0; i < arguments.count; i++) {
    const char *word = arguments.at[i];
    if (strcmp(word, "-o") == 0 || strcmp(word, "-MF") == 0 || strcmp(word, "-MT") == 0 ||
        strcmp(word, "-MQ") == 0)
      i++;
    else if ((preprocesses || *word == '@' || route_is_source_name(word)) &&
             (is_lost(output, word + (*word == '@')) || is_lost(rules, word)))
      return true;
  }
  return false;
}

// A linker has other words that may equal its output's name, as after -soname or -e.
bool job_loses_input(Words job) {
  static const char *const linked[] = {".o", ".obj", ".a", ".s", ".bc", NULL};
  const char *output = words_value(job, "-o");
  if (job_is_clang_itself(job)) return is_lost(output, job.at[job.count - 1]);
  for (size_t i = 1; i < job.count; i++)
    if (job.at[i] != output && has_extension(job.at[i], linked) && is_lost(output, job.at[i]))
      return true;
  return false;
}
