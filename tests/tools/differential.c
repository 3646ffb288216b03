// Holds the passes against the interpreter on random programs. The work is done in child processes,
// so that a crash or a hang is shrunk and shown like any other failure.
#include "support/trap.h"
#include "support/trial.h"
#include "support/vec.h"
#include "testing/random.h"
#include "testing/shrink.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static const char usage[] =
    "usage: differential COUNT [SEED [TRIAL...]]\n"
    "Tries COUNT programs, from SEED (default 1) on, and stops at the third that fails.\n"
    "A TRIAL is -O1, -O2, a list of passes such as licm,dce, or one of these:\n"
    "  ssa-out  a level with --keep-ssa\n"
    "  each     every pass alone\n"
    "  one      one pass alone, a different one for each program\n"
    "  orders   some passes in a random order\n"
    "The default is -O1 -O2 ssa-out one orders.\n";

enum {
  MOST_FAILURES = 3,
  SECONDS_TO_HANG = 10,
  TREEIFY_BUDGET = 5000,
  LONGEST_ORDER = 10,
  MOST_SHRINKING_RUNS = 3000
};
// A child's exit status is a Verdict, shifted clear of the sanitizers' own, or one of these.
enum { BAD_ORIGINAL = VERDICT_COUNT, CRASHES, HANGS, EXIT_SHIFT = 40 };

typedef VEC(sl_pass_options) Trials;

typedef struct {
  Arena *arena;
  const char *const *words; // the TRIALs; null-terminated
  VEC(const char *) pass_names;
  struct {
    uint64_t seed;
    uint32_t trial;
  } * progress; // shared with the children
} Campaign;

static RandomBril program_of(Arena *arena, uint64_t seed) {
  return seed % 5 ? random_bril(arena, seed, WITH_EVERYTHING)
                  : aimed_bril(arena, seed, WITH_EVERYTHING);
}

static const char *random_order(const Campaign *campaign, Random *random) {
  Out list = out_to_memory(campaign->arena);
  for (uint32_t left = 2 + random_below(random, LONGEST_ORDER - 1); left; left--) {
    out_cstr(&list, campaign->pass_names.at[random_below(random, campaign->pass_names.count)]);
    out_char(&list, left > 1 ? ',' : '\0');
  }
  return list.begin;
}

static void add_trial(const Campaign *campaign, Trials *trials, sl_pass_options options) {
  options.verify_each = true;
  options.treeify_budget = TREEIFY_BUDGET;
  vec_push(campaign->arena, trials, options);
}

static Trials plan_trials(const Campaign *campaign, uint64_t seed) {
  Trials trials = {0};
  Random random = {~seed};
  for (const char *const *word = campaign->words; *word; word++) {
    sl_pass_options options = {0};
    if (strcmp(*word, "each") == 0) {
      FOR_EACH(const char *, name, campaign->pass_names)
        add_trial(campaign, &trials, (sl_pass_options){.passes = *name, .only = true});
      continue;
    }
    if (strcmp(*word, "-O1") == 0 || strcmp(*word, "-O2") == 0) {
      options.level = (unsigned)((*word)[2] - '0');
    } else if (strcmp(*word, "ssa-out") == 0) {
      options = (sl_pass_options){.level = 1 + seed % 2, .keep_ssa = true};
    } else if (strcmp(*word, "one") == 0) {
      options.passes = campaign->pass_names.at[seed % campaign->pass_names.count];
      options.only = random_chance(&random, 50);
    } else if (strcmp(*word, "orders") == 0) {
      options.passes = random_order(campaign, &random);
      options.only = random_chance(&random, 70);
      options.keep_ssa = random_chance(&random, 15);
    } else {
      options.passes = *word;
    }
    add_trial(campaign, &trials, options);
  }
  return trials;
}

// Runs `work` in a child process, and returns what it returned, or CRASHES or HANGS.
static int isolated(int (*work)(void *), void *data, bool is_quiet) {
  fflush(stdout);
  pid_t child = fork();
  if (child == 0) {
    if (is_quiet) close(STDERR_FILENO);
    int result = work(data);
    fflush(stdout);
    _exit(EXIT_SHIFT + result);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) return CRASHES;
  if (WIFSIGNALED(status)) return WTERMSIG(status) == SIGPROF ? HANGS : CRASHES;
  unsigned result = (unsigned)WEXITSTATUS(status) - EXIT_SHIFT;
  return result <= BAD_ORIGINAL ? (int)result : CRASHES;
}

// In processor time, so that a busy machine is not taken for a hang.
static void restart_watchdog(void) {
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {SECONDS_TO_HANG, 0}}, NULL);
}

typedef struct {
  Campaign *campaign;
  uint64_t end;
} Sweep;

// Goes on from `progress->seed`, and stops with `progress` at the first failure.
static int sweep(void *data) {
  const Sweep *job = data;
  Campaign *campaign = job->campaign;
  Arena *arena = campaign->arena;
  ArenaMark mark = arena_mark(arena);
  for (; campaign->progress->seed < job->end; campaign->progress->seed++) {
    restart_watchdog();
    campaign->progress->trial = 0;
    RandomBril program = program_of(arena, campaign->progress->seed);
    Behaviour expected = observe(arena, &program);
    if (expected.ending == FAULTS) return BAD_ORIGINAL;
    Trials trials = plan_trials(campaign, campaign->progress->seed);
    for (; campaign->progress->trial < trials.count; campaign->progress->trial++) {
      Str written;
      Verdict verdict =
          try_passes(arena, &program, &expected, &trials.at[campaign->progress->trial], &written);
      if (verdict != KEPT) return verdict;
    }
    sl_diagnostics_clear(arena->context);
    arena_release(arena, mark);
  }
  return KEPT;
}

typedef struct {
  Arena *arena;
  RandomBril program;
  sl_pass_options passes;
  Behaviour expected;
  int verdict;
} Failure;

static int retry(void *data) {
  const Failure *failure = data;
  Str written;
  restart_watchdog();
  return try_passes(failure->arena, &failure->program, &failure->expected, &failure->passes,
                    &written);
}

static bool still_fails(void *data, Str text) {
  Failure candidate = *(const Failure *)data;
  Arena arena = arena_make(candidate.arena->context);
  Ending ending = candidate.expected.ending;
  candidate.program.text = text;
  candidate.expected = observe(&arena, &candidate.program);
  bool fails = candidate.expected.ending != FAULTS &&
               (candidate.expected.ending != RUNS_ON || ending == RUNS_ON) &&
               isolated(retry, &candidate, true) == candidate.verdict;
  sl_diagnostics_clear(arena.context);
  arena_free(&arena);
  return fails;
}

static void shrink_pass_list(Failure *failure) {
  for (size_t start = 0; failure->passes.passes && failure->passes.passes[start];) {
    const char *list = failure->passes.passes;
    size_t length = strcspn(list + start, ",");
    bool is_last = !list[start + length];
    if (is_last && !start) return;
    Out shorter = out_to_memory(failure->arena);
    out_printf(&shorter, "%.*s%s", (int)(start - is_last), list, list + start + length + !is_last);
    out_char(&shorter, '\0');
    failure->passes.passes = shorter.begin;
    if (!still_fails(failure, failure->program.text)) {
      failure->passes.passes = list;
      start += length + 1;
    }
    if (is_last) return;
  }
}

static bool write_stdout(UNUSED void *user, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, stdout) == size;
}

static int show_result(void *data) {
  const Failure *failure = data;
  sl_context *context = failure->arena->context;
  RandomBril optimised = failure->program;
  restart_watchdog();
  Behaviour expected = observe(failure->arena, &failure->program);
  printf("-- it prints:\n%.*s", (int)MIN(expected.output.length, 400), expected.output.at);
  if (expected.ending != FAULTS) {
    fflush(stdout);
    try_passes(failure->arena, &failure->program, &expected, &failure->passes, &optimised.text);
  }
  sl_diagnostics_write(context, (sl_sink){write_stdout, NULL}, false);
  if (expected.ending == FAULTS || !optimised.text.length) return 0;
  Str output = observe(failure->arena, &optimised).output;
  printf("-- after the passes:\n%.*s-- which prints:\n%.*s", STR_ARGS(optimised.text),
         (int)MIN(output.length, 400), output.at);
  return 0;
}

static void report(const Campaign *campaign, int verdict) {
  uint64_t seed = campaign->progress->seed;
  Failure failure = {campaign->arena, program_of(campaign->arena, seed),
                     plan_trials(campaign, seed).at[campaign->progress->trial], .verdict = verdict};
  printf("== seed %" PRIu64 ": %s\n", seed,
         verdict == BAD_ORIGINAL ? "the generated program is wrong"
         : verdict == CRASHES    ? "crash"
         : verdict == HANGS      ? "hang"
                                 : verdict_text(verdict));
  if (verdict != BAD_ORIGINAL && verdict != HANGS) {
    failure.expected = observe(failure.arena, &failure.program);
    shrink_pass_list(&failure);
    failure.program.text =
        shrink_bril(failure.arena, failure.program.text,
                    &(ShrinkOptions){still_fails, &failure, .most_runs = MOST_SHRINKING_RUNS})
            .text;
    shrink_pass_list(&failure);
  }
  const sl_pass_options *passes = &failure.passes;
  printf("# sluice opt --verify-each %s%s%s%s\n%.*s", passes->passes ? "--passes " : "-O",
         passes->passes       ? passes->passes
         : passes->level == 1 ? "1"
                              : "2",
         passes->only ? " --only" : "", passes->keep_ssa ? " --keep-ssa" : "",
         STR_ARGS(failure.program.text));
  if (verdict != HANGS) isolated(show_result, &failure, false);
}

static unsigned run_campaign(Campaign *campaign, uint64_t first, uint64_t count) {
  sl_pass_info info;
  for (size_t i = 0; sl_pass_at(i, &info); i++)
    vec_push(campaign->arena, &campaign->pass_names, info.name);
  unsigned failures = 0;
  Sweep job = {campaign, first + count};
  campaign->progress->seed = first;
  while (failures < MOST_FAILURES) {
    int verdict = isolated(sweep, &job, true);
    if (verdict == KEPT) break;
    report(campaign, verdict);
    campaign->progress->seed++;
    failures++;
  }
  printf("%" PRIu64 " programs, %u failures\n", campaign->progress->seed - first, failures);
  return failures;
}

int main(int argc, char **argv) {
  static const char *const default_words[] = {"-O1", "-O2", "ssa-out", "one", "orders", NULL};
  uint64_t count = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
  if (!count) {
    fputs(usage, stderr);
    return EXIT_FAILURE;
  }
  Campaign campaign = {.words = argc > 3 ? (const char *const *)argv + 3 : default_words};
  campaign.progress = mmap(NULL, sizeof *campaign.progress, PROT_READ | PROT_WRITE,
                           MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  sl_context *context = campaign.progress == MAP_FAILED ? NULL : sl_context_new(NULL);
  if (!context) return EXIT_FAILURE;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    campaign.arena = &trap.scratch;
    if (run_campaign(&campaign, argc > 2 ? strtoull(argv[2], NULL, 10) : 1, count))
      trap_raise(context, SL_ERROR_INVALID);
  }
  sl_status status = trap_clear(&trap);
  sl_context_free(context);
  return status == SL_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
