#include "testing/minimise.h"
#include <ctype.h>

typedef struct {
  Arena *arena;
  const sl_test_options *options;
  TrialTerms terms;
  const Trial *failure;
  // Each that failed alike. They are kept, since a pass need not do the same twice.
  VEC(Trial) failures;
  uint32_t runs;
} Search;

// The letters that begin the last line of a pass that gave up, such as Python's "KeyError".
static Str kind_of_crash(const Trial *trial) {
  Str errors = trial->pass.errors;
  if (trial->verdict != TRIAL_CRASHES || errors.length < 2) return STR("");
  const char *newline = memrchr(errors.at, '\n', errors.length - 1);
  const char *begin = newline ? newline + 1 : errors.at, *end = begin;
  while (end < errors.at + errors.length && isalpha((unsigned char)*end)) end++;
  return isupper((unsigned char)*begin) ? str_between(begin, end) : STR("");
}

// One fault can show in many ways when the result is run, but a crash is another matter: the
// search must not slip to one that only a tiny program has, such as that on an empty function.
static bool fails_alike(const Trial *a, const Trial *b) {
  return a->verdict == b->verdict && a->pass.ending == b->pass.ending &&
         str_equal(kind_of_crash(a), kind_of_crash(b));
}

static bool still_fails(void *user, Str program) {
  enum { BYTES_A_SECOND = 50000 };
  Search *search = user;
  TrialTerms terms = search->terms;
  terms.seconds += (double)program.length / BYTES_A_SECOND;
  Trial trial = trial_run(search->arena, &terms, "before", program);
  const sl_progress *progress = &search->options->progress;
  if (progress->report) progress->report(progress->user, "shrinking", ++search->runs, 0);
  if (!fails_alike(&trial, search->failure)) return false;
  trial.program = arena_copy_str(search->arena, program);
  vec_push(search->arena, &search->failures, trial);
  return true;
}

Minimal minimise(Arena *arena, TrialTerms terms, const Trial *failure, double quickest,
                 uint32_t most_runs, const sl_test_options *options) {
  // Waiting out each hang in full would take minutes. So a short wait steers the search, and the
  // longer one confirms its result.
  enum { TIMES_THE_QUICKEST = 4 };
  bool hangs = failure->pass.ending == SL_COMMAND_TIMED_OUT;
  Search search = {arena, options, terms, .failure = failure};
  search.terms.seconds = MIN(terms.seconds, (hangs ? 0.06 : 1) + TIMES_THE_QUICKEST * quickest +
                                                (hangs ? 0 : 2 * failure->pass.seconds));
  Minimal minimal = {*failure,
                     shrink_bril(arena, failure->program,
                                 &(ShrinkOptions){still_fails, &search, .must_end = true,
                                                  .needs_ssa = options->ssa, .may_edit_main = true,
                                                  .most_runs = most_runs})};
  Trial smallest = *failure;
  FOR_EACH(const Trial, trial, search.failures)
    if (str_equal(trial->program, minimal.shrunk.text)) smallest = *trial;
  if (hangs && smallest.program.at != failure->program.at) {
    terms.seconds = MIN(terms.seconds, 10 * search.terms.seconds);
    smallest = trial_run(arena, &terms, "before", smallest.program);
  }
  if (fails_alike(&smallest, failure))
    minimal.trial = smallest;
  else
    minimal.shrunk.instructions_after = minimal.shrunk.instructions_before;
  return minimal;
}
