// A loop that only computes is not needed if what is read after it can be worked out before it.
#include "pass/loop/loop_results.h"
#include "analysis/safety.h"
#include "pass/loop/closed_form.h"

enum { MOST_RESULTS = 4 };

typedef struct {
  SimpleLoop loop;
  CountedExit counted;
  bool goes;
  uint32_t result_count;
  ValueId results[MOST_RESULTS], closed_forms[MOST_RESULTS];
} Candidate;

typedef struct {
  Function *fn;
  const LoopForest *forest;
  const BitWord *unsafe;
  uint32_t *candidate_of; // for each loop, or NONE
  VEC(Candidate) candidates;
} Replacer;

static bool only_computes(PassRun *run, const Replacer *replacer, LoopId id, Candidate *candidate) {
  Function *fn = replacer->fn;
  const LoopForest *forest = replacer->forest;
  return loop_is_innermost(forest, id) && simple_loop_find(fn, forest, id, &candidate->loop) &&
         !(loop_effects(fn, forest, id) & EFFECTS_OBSERVABLE) &&
         loop_exit_count(fn, forest, id) == 1 &&
         counted_exit_find(fn, &candidate->loop, analyses_dominators(run->analyses),
                           &candidate->counted) &&
         counted_exit_is_exact(fn, &candidate->counted);
}

// The candidate that defines the value, if `block` lies outside it; else null.
static Candidate *left_by(const Replacer *replacer, ValueId value, BlockId block) {
  BlockId home = value_block(replacer->fn, value);
  LoopId loop = home != NONE ? replacer->forest->innermost[home] : NONE;
  if (loop == NONE || replacer->candidate_of[loop] == NONE ||
      replacer->forest->innermost[block] == loop)
    return NULL;
  return &replacer->candidates.at[replacer->candidate_of[loop]];
}

static uint32_t result_index(const Candidate *candidate, ValueId value) {
  uint32_t index = 0;
  while (index < candidate->result_count && candidate->results[index] != value) index++;
  return index;
}

static void note_result(const Replacer *replacer, Candidate *candidate, ValueId value) {
  if (!candidate->goes || result_index(candidate, value) < candidate->result_count) return;
  candidate->goes =
      candidate->result_count < MOST_RESULTS &&
      can_count_iterations(replacer->fn, &candidate->loop, replacer->unsafe, &candidate->counted) &&
      has_closed_form(replacer->fn, &candidate->loop, replacer->unsafe, value);
  if (candidate->goes) candidate->results[candidate->result_count++] = value;
}

static void find_results(const Replacer *replacer) {
  FOR_EACH(const Inst, inst, replacer->fn->insts) {
    if (inst->block == NONE || inst_is(inst, TRAIT_DEBUG)) continue;
    FOR_ARGS(arg, inst) {
      Candidate *candidate = left_by(replacer, *arg, inst->block);
      if (candidate) note_result(replacer, candidate, *arg);
    }
  }
}

// A debugger must not be shown what the first iteration left.
static void read_closed_forms(const Replacer *replacer) {
  Function *fn = replacer->fn;
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE) continue;
    FOR_ARGS(arg, inst) {
      const Candidate *candidate = left_by(replacer, *arg, inst->block);
      if (!candidate || !candidate->goes) continue;
      uint32_t index = result_index(candidate, *arg);
      *arg = index < candidate->result_count
                 ? candidate->closed_forms[index]
                 : value_undefined(fn, value_at(fn, *arg)->type, VALUE_POISON);
    }
  }
}

static void emit_results(PassRun *run, Candidate *candidate) {
  Function *fn = run->fn;
  REMARK(run, block_at(fn, candidate->counted.test.exit.block)->last,
         candidate->result_count ? "removed the loop at %B: its results have closed forms"
                                 : "removed the loop at %B: it ends, and has no result",
         candidate->loop.header);
  if (!candidate->result_count) return;
  ValueId last = emit_last_iteration(fn, &candidate->loop, &candidate->counted);
  for (uint32_t i = 0; i < candidate->result_count; i++)
    candidate->closed_forms[i] =
        emit_closed_form(fn, &candidate->loop, candidate->results[i], last);
}

bool replace_loops_with_results(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  Replacer replacer = {
      .fn = fn, .forest = forest, .candidate_of = NEW_IDS(run->scratch, forest->count)};
  for (LoopId id = 0; id < forest->count; id++) {
    Candidate candidate = {.goes = true};
    if (!only_computes(run, &replacer, id, &candidate)) continue;
    replacer.candidate_of[id] = replacer.candidates.count;
    vec_push(run->scratch, &replacer.candidates, candidate);
  }
  if (!replacer.candidates.count) return false;
  replacer.unsafe = find_unsafe_values(run->scratch, fn);
  find_results(&replacer);
  bool any_goes = false;
  FOR_EACH(Candidate, candidate, replacer.candidates) {
    if (candidate->goes) emit_results(run, candidate);
    any_goes |= candidate->goes;
  }
  if (!any_goes) return false;
  read_closed_forms(&replacer);
  // What is left runs once, and is dead.
  FOR_EACH(Candidate, candidate, replacer.candidates)
    if (candidate->goes)
      terminator_make_jump(fn, candidate->counted.test.exit.block,
                           candidate->counted.test.exit.index);
  function_remove_unreachable(fn, run->scratch);
  return true;
}
