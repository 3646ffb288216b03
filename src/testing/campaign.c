#include "testing/campaign.h"
#include "testing/finding.h"
#include "testing/minimise.h"
#include "testing/random_bril.h"
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>

enum { BATCH = 256, TRIAL_WEIGHT = 1 << 16, DEFAULT_STEP_LIMIT = 1000000000 };

// One program of a batch.
typedef struct {
  Arena arena;
  const char *name;
  Str text; // null until a random program is made
  uint64_t seed;
  Trial trial;
} Case;

typedef struct {
  uint64_t programs, before, after;
  double log_ratios;
} Tally;

typedef struct {
  Arena *arena;
  const sl_test_options *options;
  Out *report;
  TrialTerms terms;
  unsigned features;
  double quickest; // the seconds that the pass takes for next to nothing
  Case cases[BATCH];
  uint32_t count;
  atomic_uint first_failure; // of random programs: later ones are not tried
  atomic_uint_fast64_t done;
  Tally tally;
  uint64_t failures;
  uint64_t next_random; // how many random programs have been judged
  bool has_bad_file;
  Case worst; // the smallest that fails
} Campaign;

static unsigned features_named(sl_context *context, const char *names) {
  static const struct {
    const char *name;
    unsigned feature;
  } extensions[] = {{"core", 0},
                    {"memory", WITH_MEMORY},
                    {"float", WITH_FLOAT},
                    {"char", WITH_CHAR},
                    {"bitcast", WITH_BITCASTS | WITH_FLOAT},
                    {"ssa", WITH_SSA},
                    {"phi", WITH_PHI},
                    {"speculation", WITH_SPECULATION},
                    {"dynamic", WITH_ANY}};
  unsigned features = WITH_CALLS | WITH_TANGLES | WITH_UNSET | WITH_EXACT_LITERALS;
  while (*(names += strspn(names, ", "))) {
    Str name = {names, strcspn(names, ", ")};
    size_t i = 0;
    while (i < COUNT_OF(extensions) && !str_equal(name, str_of(extensions[i].name))) i++;
    if (i == COUNT_OF(extensions))
      fail(context, SL_ERROR_ARGUMENT,
           "there is no extension called '%.*s'; there are core, memory, float, char, bitcast, "
           "ssa, phi, speculation and dynamic",
           STR_ARGS(name));
    features |= extensions[i].feature;
    names += name.length;
  }
  return features;
}

static TrialTerms terms_for(const Campaign *campaign, Str program) {
  enum { LEAST_SECONDS = 4, TIMES_THE_QUICKEST = 20, BYTES_A_SECOND = 10000 };
  TrialTerms terms = campaign->terms;
  if (!campaign->options->seconds)
    terms.seconds = LEAST_SECONDS + TIMES_THE_QUICKEST * campaign->quickest +
                    (double)program.length / BYTES_A_SECOND;
  return terms;
}

static void run_case(void *job, uint32_t index, UNUSED Worker *worker) {
  enum { SECOND_CHANCE = 4 }; // times as short as the first
  Campaign *campaign = job;
  const sl_test_options *options = campaign->options;
  Case *each = &campaign->cases[index];
  if (index > campaign->first_failure) return;
  bool is_random = !each->text.at;
  if (is_random) each->text = aimed_bril(&each->arena, each->seed, campaign->features).text;
  Str converted = options->ssa ? sandbox_to_ssa(&each->arena, each->text) : (Str){0};
  if (converted.at) each->text = converted;
  TrialTerms terms = terms_for(campaign, each->text);
  each->trial = trial_run(&each->arena, &terms, each->name, each->text);
  if (each->trial.verdict == TRIAL_HANGS) { // it may only have been stopped, or starved
    terms.seconds /= SECOND_CHANCE;
    Trial again = trial_run(&each->arena, &terms, each->name, each->text);
    if (again.verdict != TRIAL_HANGS) each->trial = again;
  }
  for (unsigned first = campaign->first_failure;
       is_random && trial_fails(&each->trial) && index < first &&
       !atomic_compare_exchange_weak(&campaign->first_failure, &first, index);) {
  }
  if (options->progress.report)
    options->progress.report(options->progress.user, "testing", ++campaign->done,
                             options->path_count + options->random_count);
}

static Case *add_case(Campaign *campaign) {
  Case *added = &campaign->cases[campaign->count++];
  *added = (Case){.arena = arena_make(campaign->arena->context)};
  return added;
}

static void clear_batch(Campaign *campaign) {
  while (campaign->count) arena_free(&campaign->cases[--campaign->count].arena);
}

static void run_batch(Campaign *campaign) {
  campaign->first_failure = NONE;
  parallel_for(campaign->arena->context, campaign->count, (size_t)TRIAL_WEIGHT * campaign->count,
               run_case, campaign);
}

static void note_outcome(Campaign *campaign, Case *each) {
  const Trial *trial = &each->trial;
  if (trial->verdict == TRIAL_KEPT) {
    Tally *tally = &campaign->tally;
    tally->programs++;
    tally->before += trial->expected.executed;
    tally->after += trial->actual.executed;
    tally->log_ratios +=
        log((double)MAX(trial->actual.executed, 1) / (double)MAX(trial->expected.executed, 1));
  }
  if (!trial_fails(trial)) return;
  // What runs for long is slow to shrink.
  const Trial *worst = &campaign->worst.trial;
  if (!campaign->failures++ || trial->program.length + trial->expected.executed / 100 <
                                   worst->program.length + worst->expected.executed / 100)
    SWAP(Case, campaign->worst, *each);
}

static void write_tally(Campaign *campaign, const char *noun) {
  Tally tally = campaign->tally;
  campaign->tally = (Tally){0};
  if (!tally.programs) return;
  out_printf(campaign->report,
             "%" PRIu64 " %s%s kept: %" PRIu64 " instructions executed before, %" PRIu64
             " after (geometric mean %.3f)\n",
             tally.programs, noun, tally.programs == 1 ? "" : "s", tally.before, tally.after,
             exp(tally.log_ratios / (double)tally.programs));
  out_flush(campaign->report);
}

static void write_row(Out *out, const Case *each, int width) {
  const Trial *trial = &each->trial;
  out_printf(out, "%-*s ", width, each->name);
  if (trial->verdict == TRIAL_NOT_JUDGED) {
    const char *cause = memmem(trial->expected.messages.at, trial->expected.messages.length,
                               "error: ", strlen("error: "));
    Str message = cause ? (Str){cause + 7, strcspn(cause + 7, "\n")} : STR("too much output");
    out_printf(out, "not tried, as it fails without the pass: %.*s\n", STR_ARGS(message));
    return;
  }
  out_printf(out, "%12" PRIu64 " ", trial->expected.executed);
  if (trial_fails(trial))
    finding_write_summary(out, trial);
  else
    out_printf(out, "%12" PRIu64 " %7.3f", trial->actual.executed,
               (double)MAX(trial->actual.executed, 1) / (double)MAX(trial->expected.executed, 1));
  out_char(out, '\n');
}

static void add_file(Campaign *campaign, const char *path) {
  sl_context *context = campaign->arena->context;
  sl_read_options read = campaign->options->read;
  read = (sl_read_options){read.format, .import_paths = read.import_paths,
                           .import_path_count = read.import_path_count};
  sl_module *module = NULL;
  sl_status status = sl_module_read_file(context, strcmp(path, "-") ? path : NULL, &read, &module);
  if (status == SL_ERROR_MEMORY) trap_raise(context, status);
  campaign->has_bad_file |= !module;
  if (!module) return;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    if (module->format == SL_FORMAT_LLVM)
      fail_at(context, SL_ERROR_UNSUPPORTED, module_locate(module, NONE),
              "only passes on Bril can be tested, and this is LLVM IR");
    Case *added = add_case(campaign);
    added->name = path;
    added->text = module_to_testable_text(&added->arena, module);
  }
  sl_module_free(module);
  trap_propagate(&trap);
}

// Returns how many programs could be judged.
static uint64_t try_files(Campaign *campaign) {
  const sl_test_options *options = campaign->options;
  int width = (int)strlen("program");
  for (size_t i = 0; i < options->path_count; i++)
    width = MAX(width, (int)strlen(options->paths[i]));
  if (options->path_count)
    out_printf(campaign->report, "%-*s %12s %12s %7s\n", width, "program", "before", "after",
               "ratio");
  for (size_t next = 0; next < options->path_count; clear_batch(campaign)) {
    while (next < options->path_count && campaign->count < BATCH)
      add_file(campaign, options->paths[next++]);
    run_batch(campaign);
    for (Case *each = campaign->cases; each < campaign->cases + campaign->count; each++) {
      write_row(campaign->report, each, width);
      note_outcome(campaign, each);
    }
  }
  uint64_t judged = campaign->tally.programs + campaign->failures;
  write_tally(campaign, "file");
  return judged;
}

// Goes on up to the next that fails.
static void try_random_programs(Campaign *campaign) {
  const sl_test_options *options = campaign->options;
  while (campaign->next_random < options->random_count && !campaign->failures) {
    for (uint64_t i = campaign->next_random; i < options->random_count && campaign->count < BATCH;
         i++)
      add_case(campaign)->seed = options->seed + i;
    run_batch(campaign);
    for (uint32_t i = 0; i < campaign->count && !campaign->failures; i++, campaign->next_random++)
      note_outcome(campaign, &campaign->cases[i]);
    clear_batch(campaign);
  }
}

// Learns how long the pass takes to start, and whether it reads JSON as JavaScript does, which is
// as good as the reference tools do. Returns false if it fails on the plainest of programs.
static bool size_up_pass(Campaign *campaign) {
  enum { SECONDS_TO_START = 12 };
  Case *worst = &campaign->worst;
  TrialTerms terms = campaign->terms;
  if (!terms.seconds) terms.seconds = SECONDS_TO_START;
  worst->name = "a trivial program";
  worst->trial = trial_run(&worst->arena, &terms, worst->name,
                           STR("@main {\n  v: int = const 1;\n  print v;\n}\n"));
  campaign->quickest = worst->trial.pass.seconds;
  campaign->failures = trial_fails(&worst->trial);
  if (campaign->failures || !campaign->options->random_count) return !campaign->failures;
  Str literals = STR("@main {\n  v: int = const 9007199254740993;\n  print v;\n}\n");
  Trial trial = trial_run(&worst->arena, &terms, "", literals);
  if (trial.verdict == TRIAL_BEHAVES_DIFFERENTLY &&
      str_equal(trial.actual.output, STR("9007199254740992\n")))
    campaign->features &= ~(unsigned)WITH_EXACT_LITERALS;
  return true;
}

static void write_failure(Out *out, const Case *failed, bool colour) {
  out_cstr(out, colour ? "\033[1;31mFAILED\033[0m on " : "FAILED on ");
  if (failed->name)
    out_printf(out, "%s: ", failed->name);
  else
    out_printf(out, "the random program of seed %" PRIu64 ": ", failed->seed);
  finding_write_summary(out, &failed->trial);
  out_char(out, '\n');
  out_flush(out);
}

static Minimal minimise_worst(Campaign *campaign, uint32_t most_runs) {
  const Case *worst = &campaign->worst;
  write_failure(campaign->report, worst, campaign->options->colour);
  Minimal minimal = minimise(campaign->arena, terms_for(campaign, worst->trial.program),
                             &worst->trial, campaign->quickest, most_runs, campaign->options);
  if (minimal.shrunk.instructions_after == minimal.shrunk.instructions_before) return minimal;
  Out *out = campaign->report;
  out_printf(out, "Shrunk from %u instructions to %u, in %u runs of the pass",
             minimal.shrunk.instructions_before, minimal.shrunk.instructions_after,
             minimal.shrunk.runs);
  if (minimal.trial.actual.ending != worst->trial.actual.ending) {
    out_cstr(out, "; now ");
    finding_write_summary(out, &minimal.trial);
  }
  out_cstr(out, ".\n");
  return minimal;
}

// A shrinker can get stuck where another program with the same fault would not.
static Minimal smallest_failure(Campaign *campaign) {
  enum { SMALL_ENOUGH = 12, MOST_RUNS = 480, LEAST_RUNS = 100 };
  Minimal best = minimise_worst(campaign, 0);
  for (uint32_t runs = best.shrunk.runs;
       best.shrunk.instructions_after > SMALL_ENOUGH && runs + LEAST_RUNS <= MOST_RUNS &&
       best.trial.program.at != campaign->worst.trial.program.at;) {
    uint64_t failures = campaign->failures;
    campaign->failures = 0;
    try_random_programs(campaign);
    SWAP(uint64_t, failures, campaign->failures);
    if (!failures) break;
    out_cstr(campaign->report, "Another program may shrink further.\n");
    Minimal next = minimise_worst(campaign, MOST_RUNS - runs);
    runs += MAX(next.shrunk.runs, 1);
    if (next.shrunk.instructions_after < best.shrunk.instructions_after) best = next;
  }
  return best;
}

static void show_failure(Campaign *campaign, const Trial *trial) {
  const sl_test_options *options = campaign->options;
  Out *out = campaign->report;
  finding_write_details(out, campaign->arena, trial, options->colour);
  out_flush(out);
  if (!options->smallest.write) return;
  Out smallest = out_to_sink(campaign->arena, options->smallest);
  out_str(&smallest, trial->program);
  out_flush(&smallest);
}

static void run_campaign(Campaign *campaign) {
  const sl_test_options *options = campaign->options;
  sl_context *context = campaign->arena->context;
  campaign->features =
      features_named(context, options->extensions ? options->extensions : "memory,float");
  if (!size_up_pass(campaign)) {
    write_failure(campaign->report, &campaign->worst, options->colour);
    show_failure(campaign, &campaign->worst.trial);
    // Only reading them tells the caller which files that program must not replace.
    for (size_t i = 0; options->smallest.write && i < options->path_count; clear_batch(campaign))
      add_file(campaign, options->paths[i++]);
    return;
  }
  if (!try_files(campaign) && !options->random_count && !campaign->has_bad_file) {
    out_flush(campaign->report);
    fail(context, SL_ERROR_ARGUMENT,
         "no program could be tried; give @main its arguments in a comment, as in `# ARGS: 5`");
  }
  try_random_programs(campaign);
  write_tally(campaign, "random program");
  if (campaign->failures) {
    Minimal minimal = smallest_failure(campaign);
    show_failure(campaign, &minimal.trial);
  }
  out_flush(campaign->report);
  if (campaign->has_bad_file && !campaign->failures) trap_raise(context, SL_ERROR_INVALID);
}

bool test_pass(Arena *arena, const sl_test_options *options, Out *report) {
  Campaign *campaign = NEW(arena, Campaign);
  campaign->arena = arena;
  campaign->options = options;
  campaign->report = report;
  campaign->terms = (TrialTerms){options->command, options->seconds,
                                 options->step_limit ? options->step_limit : DEFAULT_STEP_LIMIT};
  campaign->worst.arena = arena_make(arena->context);
  Trap trap;
  if (TRAP_SET(arena->context, &trap)) run_campaign(campaign);
  clear_batch(campaign);
  arena_free(&campaign->worst.arena);
  trap_propagate(&trap);
  return !campaign->failures;
}
