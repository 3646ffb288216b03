// What `analyze constants` and `analyze ranges` say holds at every step of the interpreter.
// Usage: known_values_test [PROGRAMS]
#include "interp/interp.h"
#include "ir/value.h"
#include "report/values/known_values.h"
#include "support/modules.h"
#include "testing/random_bril.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_STEPS = 3000, KIND_COUNT = 2 };
static unsigned program_count = 150;

typedef struct {
  Tag tag;
  uint64_t bits;
} Held;

typedef struct {
  const Function *fn;
  Held *held;         // for each variable
  VEC(Held *) before; // the same, as at each open speculation
} Frame;

typedef struct {
  Arena *arena;
  uint64_t seed;
  KnownValues (*known)[KIND_COUNT]; // for each symbol
  VEC(Frame) frames;
  uint64_t facts_checked[KIND_COUNT];
} Checker;

static bool holds(const Known *known, Held held) {
  if (held.tag == TAG_UNSET || held.tag == TAG_UNDEF) return true;
  if (held.tag == TAG_FLOAT && isnan(double_from_bits(held.bits)))
    return isnan(double_from_bits((uint64_t)known->low));
  return known->low <= (int64_t)held.bits && (int64_t)held.bits <= known->high;
}

static void check_place(Checker *checker, const Frame *frame, BlockId block, InstId after) {
  for (unsigned kind = 0; kind < KIND_COUNT; kind++) {
    const KnownValues *values = &checker->known[frame->fn->symbol][kind];
    if (!bitset_has(values->executable, block))
      fail_msg("seed %lu: block %u runs", checker->seed, block);
    KnownRun run = after == NONE                               ? values->in[block]
                   : after == block_at(frame->fn, block)->last ? values->out[block]
                                                               : values->after[after];
    KnownSpan span = known_span(values, run);
    FOR_EACH(const Known, known, span)
      if (!holds(known, frame->held[known->variable]))
        fail_msg("seed %lu, kind %u: in block %u, %.*s is %ld and not in [%ld, %ld]", checker->seed,
                 kind, block,
                 STR_ARGS(name_text(frame->fn, value_at(frame->fn, known->variable)->name)),
                 frame->held[known->variable].bits, known->low, known->high);
    checker->facts_checked[kind] += span.count;
  }
}

static void follow_speculation(Checker *checker, Frame *frame, const TraceStep *step) {
  const Function *fn = frame->fn;
  Opcode op = inst_at(fn, step->inst)->op;
  if (op == OP_SPECULATE) {
    Held *copy = NEW_ARRAY(checker->arena, Held, fn->values.count);
    vec_push(checker->arena, &frame->before,
             memcpy(copy, frame->held, fn->values.count * sizeof(Held)));
  } else if (op == OP_COMMIT) {
    frame->before.count--;
  } else if (op == OP_GUARD && !step->bits) {
    const Held *saved = vec_pop(&frame->before);
    for (ValueId id = 0; id < fn->values.count; id++)
      if (!(value_at(fn, id)->flags & VALUE_SHADOW)) frame->held[id] = saved[id];
  }
}

static void check_step(void *user, const TraceStep *step) {
  Checker *checker = user;
  const Function *fn = step->fn;
  checker->frames.count = MIN(checker->frames.count, step->depth + 1);
  while (checker->frames.count <= step->depth)
    vec_push(checker->arena, &checker->frames,
             (Frame){fn, .held = NEW_ZEROED(checker->arena, Held, fn->values.count)});
  Frame *frame = &vec_last(&checker->frames);
  const Inst *inst = step->inst != NONE ? inst_at(fn, step->inst) : NULL;
  if (inst && inst->op != OP_PHI) check_place(checker, frame, inst->block, inst->prev);
  if (step->variable != NONE) frame->held[step->variable] = (Held){step->tag, step->bits};
  if (!inst || is_phi(fn, inst->next)) return;
  if (step->variable != NONE || inst->next == NONE)
    check_place(checker, frame, inst->block, step->inst);
  follow_speculation(checker, frame, step);
}

static void analyse(Checker *checker, Arena *scratch, const Module *module) {
  checker->known = arena_alloc(checker->arena, module->symbols.count * sizeof *checker->known);
  FOR_EACH(Function *const, fn, module->functions) {
    Variables variables = variables_classify(checker->arena, scratch, *fn, true);
    for (unsigned kind = 0; kind < KIND_COUNT; kind++)
      checker->known[(*fn)->symbol][kind] = known_values_find(
          checker->arena, scratch,
          &(KnownOptions){kind, &variables, NULL, true, false, .most_entries = SIZE_MAX});
  }
}

static void check_program(Fixture *fixture, Checker *checker) {
  Arena *arena = checker->arena;
  uint64_t seed = checker->seed;
  RandomBril program = (seed % 2 ? aimed_bril : random_bril)(arena, seed, WITH_EVERYTHING);
  fixture_read(fixture, arena_copy_str(arena, program.text).at);
  sl_run_options options = {.arguments = program.arguments,
                            .argument_count = RANDOM_BRIL_ARGUMENTS,
                            .output = capture_into(&fixture->captured),
                            .step_limit = MOST_STEPS};
  Trap trap;
  if (TRAP_SET(fixture->context, &trap)) {
    analyse(checker, &trap.scratch, fixture->module);
    interpret_traced(fixture->module, &options, &(Tracer){check_step, checker}, &trap.scratch);
  }
  sl_status status = trap_clear(&trap);
  assert_true(status == SL_OK || status == SL_ERROR_FAULT || status == SL_ERROR_LIMIT);
  sl_diagnostics_clear(fixture->context);
}

static void facts_hold_at_every_step(void **state) {
  Fixture *fixture = *state;
  Arena arena = arena_make(fixture->context);
  Checker checker = {.arena = &arena};
  for (; checker.seed < program_count; checker.seed++) {
    check_program(fixture, &checker);
    arena_free(&arena);
    memset(&checker.frames, 0, sizeof checker.frames);
  }
  printf("%u programs: %lu constants and %lu ranges held\n", program_count,
         checker.facts_checked[0], checker.facts_checked[1]);
  assert_true(checker.facts_checked[0] > program_count && checker.facts_checked[1] > program_count);
}

int main(int argc, char **argv) {
  if (argc > 1) program_count = (unsigned)strtoul(argv[1], NULL, 10);
  const struct CMUnitTest tests[] = {FIXTURE_TEST(facts_hold_at_every_step)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
