// Finding clang, and reading the jobs that its driver plans.
#ifndef CLI_CLANG_H
#define CLI_CLANG_H

#include "process.h"

// A command line that grows. Once it has a word, a null follows the last. The words are borrowed.
typedef struct {
  const char **at;
  size_t count;
} Words;

void words_add(Words *words, const char *const *more, size_t count);
#define WORDS_ADD(words, ...)                                                                      \
  words_add(words, (const char *const[]){__VA_ARGS__},                                             \
            sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))
// Takes out each `option`, and the `value_count` words that follow it.
void words_remove(Words *words, const char *option, size_t value_count);
bool words_have(Words words, const char *word);
// What follows the last `option`, or null.
const char *words_value(Words words, const char *option);
// The last word with this start, or null.
const char *words_last_starting(Words words, const char *start);
bool starts_with(const char *text, const char *start);

// $SLUICE_CLANG; else the newest `clang-N`, or `clang`, in the first folder of PATH that has any.
// The name is in static storage.
const char *clang_program(void);
// Says why process_run could not start it.
void clang_report_missing(void);

typedef struct {
  Words *at;
  size_t count;
} Jobs;

// Takes apart what the driver prints for -###. The jobs point into `text`. `other` is called, if
// it is given, for each line that is not a job.
Jobs clang_parse_jobs(char *text, void (*other)(void *user, const char *line), void *user);
void jobs_free(Jobs *jobs);
static inline bool job_is_clang_itself(Words job) {
  return job.count > 1 && starts_with(job.at[1], "-cc1");
}

#endif
