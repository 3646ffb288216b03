// Delta debugging that spares the user's command. Reading and running a candidate here is a hundred
// times cheaper than starting that, so each candidate is first worked out here: of a chunk of
// lines, all go that can go while the program stays valid, and the rest become constants if they
// can. Only then is the command asked. Finer edits follow, line by line.
#include "testing/shrink.h"
#include "testing/shrink/edits.h"

enum {
  LEAST_MOST_RUNS = 480,
  MOST_WATCHED_STEPS = 20000000,
  MOST_STEPS = 1000000000,
  SPARE_STEPS = 2000
};

typedef struct {
  const ShrinkOptions *options;
  Arena *arena, *scratch; // the second is released after each candidate
  Listing current, candidate, probe;
  Interner asked;    // the texts
  bool must_end;     // for now
  uint64_t executed; // by the current program, if it must end
  Out text;          // of the listing that was last checked
  uint32_t runs_left;
  Shrunk best;
} Shrinker;

static bool is_valid(Shrinker *s, const Listing *listing) {
  ArenaMark mark = arena_mark(s->scratch);
  out_clear(&s->text);
  listing_write(listing, &s->text, s->scratch, NULL);
  RunRequest request = {.text = out_text(&s->text),
                        .arguments = listing->arguments,
                        .step_limit = s->must_end ? s->executed + s->executed / 4 + SPARE_STEPS : 0,
                        .needs_ssa = s->options->needs_ssa};
  bool ends = sandbox_run(s->scratch, &request).ending == RUN_ENDS;
  arena_release(s->scratch, mark);
  return ends;
}

// Returns whether the current program ends, and each of its lines has been seen doing its work.
static bool watch(Shrinker *s) {
  ArenaMark mark = arena_mark(s->scratch);
  RunResult run = listing_watch(&s->current, s->scratch, MOST_WATCHED_STEPS);
  arena_release(s->scratch, mark);
  if (run.ending == RUN_ENDS) s->executed = run.executed;
  return run.ending == RUN_ENDS;
}

static bool is_new(Shrinker *s, Str text) {
  if (interner_find(&s->asked, text) != NONE) return false;
  intern(s->arena, &s->asked, arena_copy_str(s->arena, text));
  return true;
}

static bool try_candidate(Shrinker *s) {
  if (!s->runs_left || !is_valid(s, &s->candidate) || !is_new(s, out_text(&s->text))) return false;
  s->runs_left--;
  s->best.runs++;
  Str text = vec_last(&s->asked.strings);
  if (!s->options->is_interesting(s->options->user, text)) return false;
  SWAP(Listing, s->current, s->candidate);
  uint32_t size = listing_instruction_count(&s->current);
  if (size <= s->best.instructions_after) { // inlining may make it larger for a while
    s->best.text = text;
    s->best.instructions_after = size;
  }
  if (s->executed > SPARE_STEPS && s->executed < MOST_WATCHED_STEPS) watch(s);
  return true;
}

static bool keep_probe_if_valid(Shrinker *s) {
  bool is_kept = is_valid(s, &s->probe);
  if (is_kept) SWAP(Listing, s->candidate, s->probe);
  return is_kept;
}

static bool has_lines(const Listing *listing, LineRange range) {
  for (uint32_t i = range.begin; i < range.end; i++)
    if (listing->lines.at[i].op != LINE_GONE) return true;
  return false;
}

// From the end, so that a use goes before its assignment is tried. It recurses on halves.
static void thin_out(Shrinker *s, LineRange range) {
  if (!has_lines(&s->candidate, range)) return;
  ArenaMark mark = arena_mark(s->scratch);
  listing_copy(&s->probe, &s->candidate);
  remove_lines(&s->probe, range, s->scratch);
  arena_release(s->scratch, mark);
  if (keep_probe_if_valid(s)) return;
  uint32_t middle = range.begin + (range.end - range.begin) / 2;
  if (middle > range.begin) {
    thin_out(s, (LineRange){middle, range.end});
    thin_out(s, (LineRange){range.begin, middle});
    return;
  }
  for (uint32_t variant = 0;; variant++) {
    listing_copy(&s->probe, &s->candidate);
    if (!make_trivial(&s->probe, middle, variant) || keep_probe_if_valid(s)) return;
  }
}

static bool try_removing_unseen(Shrinker *s) {
  if (!watch(s)) return false;
  ArenaMark mark = arena_mark(s->scratch);
  listing_copy(&s->candidate, &s->current);
  remove_unseen(&s->candidate, s->scratch);
  arena_release(s->scratch, mark);
  return try_candidate(s);
}

static bool try_chunks(Shrinker *s, uint32_t size) {
  bool has_shrunk = false;
  listing_drop_gone_lines(&s->current);
  for (uint32_t end = s->current.lines.count; end && s->runs_left; end -= MIN(size, end)) {
    listing_copy(&s->candidate, &s->current);
    thin_out(s, (LineRange){end - MIN(size, end), end});
    has_shrunk |= try_candidate(s);
  }
  listing_drop_gone_lines(&s->current);
  return has_shrunk;
}

static bool try_edit(Shrinker *s, Edit *edit) {
  bool has_shrunk = false;
  watch(s);
  for (uint32_t line = s->current.lines.count; line-- && s->runs_left;) {
    const Line *subject = line < s->current.lines.count ? &s->current.lines.at[line] : NULL;
    if (!subject || (subject->op == LINE_FUNCTION && !s->options->may_edit_main &&
                     subject->name == s->current.lexicon->main))
      continue;
    for (uint32_t variant = 0; s->runs_left; variant++) {
      listing_copy(&s->candidate, &s->current);
      if (!edit(&s->candidate, line, variant)) break;
      if (!try_candidate(s)) continue;
      has_shrunk = true;
      if (line >= s->current.lines.count) break;
      variant = UINT32_MAX; // from the first again
    }
  }
  listing_drop_gone_lines(&s->current);
  return has_shrunk;
}

static void halve(Shrinker *s) {
  try_removing_unseen(s);
  for (uint32_t size = s->current.lines.count; size > 1 && s->runs_left;) {
    size = MIN((size + 1) / 2, (s->current.lines.count + 1) / 2);
    if (try_chunks(s, MAX(size, 1))) try_removing_unseen(s);
  }
}

// Whenever an edit helps, plain removal gets another turn before the dearer ones.
static void polish(Shrinker *s) {
  static Edit *const edits[] = {remove_printed_value, remove_parameter, make_trivial,
                                inline_call,          print_and_stop,   bypass_label,
                                remove_variable,      replace_result};
  for (bool has_shrunk = true; has_shrunk && s->runs_left;) {
    has_shrunk = try_chunks(s, 1);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
      if (!try_edit(s, edits[i])) continue;
      has_shrunk = true;
      try_removing_unseen(s);
    }
    if (!has_shrunk) has_shrunk = try_chunks(s, 2) || try_chunks(s, 3);
    if (!has_shrunk) has_shrunk = try_edit(s, copy_instead);
    if (!has_shrunk) has_shrunk = try_edit(s, simplify_constant);
    if (!has_shrunk && s->options->may_edit_main) has_shrunk = try_edit(s, pass_as_argument);
  }
}

static void shrink(Shrinker *s, Module *module, Str program) {
  s->current = listing_read(s->arena, module, program);
  uint32_t lines = s->current.lines.count, size = listing_instruction_count(&s->current);
  s->best = (Shrunk){program, size, .instructions_after = size};
  s->runs_left =
      s->options->most_runs ? s->options->most_runs : MAX(LEAST_MOST_RUNS, lines + lines / 2);
  listing_write(&s->current, &s->text, s->arena, NULL);
  is_new(s, out_text(&s->text));

  // Even if a candidate need not end, those that do are far more often interesting.
  RunResult run =
      sandbox_run(s->arena, &(RunRequest){.text = program,
                                          .arguments = s->current.arguments,
                                          .step_limit = s->options->must_end ? MOST_STEPS
                                                                             : MOST_WATCHED_STEPS});
  s->must_end = run.ending == RUN_ENDS;
  s->executed = run.executed;
  if (s->must_end) {
    halve(s);
    polish(s);
  }
  if (!s->must_end || !s->options->must_end) {
    s->must_end = false;
    halve(s);
    polish(s);
  }
  s->best.ran_out = !s->runs_left;
}

Shrunk shrink_bril(Arena *arena, Str program, const ShrinkOptions *options) {
  Trap trap;
  Shrinker *s = NEW(arena, Shrinker);
  *s = (Shrinker){options, arena, &trap.scratch, .text = out_to_memory(arena)};
  Module *module = module_new(arena->context);
  if (TRAP_SET(arena->context, &trap)) shrink(s, module, program);
  module_free(module);
  trap_propagate(&trap);
  return s->best;
}
