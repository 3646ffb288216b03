// A loop that only computes is not needed if what is read after it can be worked out before it.
#include "pass/loop/loop_results.h"
#include "analysis/safety.h"
#include "pass/edit/slack.h"
#include "pass/loop/closed_form.h"
#include "pass/loop/peel.h"

enum { MOST_RESULTS = 4, LONGEST_WARM_UP = 12, LARGEST_WARM_UP = 64 };

typedef struct {
  SimpleLoop loop;
  CountedExit counted;
  bool goes;
  ValueId spins;    // true if it never ends; NONE if it must end
  uint32_t warm_up; // the iterations that would pay for the closed forms, if it has to stay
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

// `i <= n` is exact too, except that it never fails for the largest n.
static bool may_only_spin(const Function *fn, const CountedExit *counted) {
  return stride_size(counted->stride) == 1 &&
         value_type(fn, counted->test.bound)->kind == KIND_INTEGER;
}

static ValueId emit_spins(Function *fn, const Candidate *candidate) {
  const ExitTest *test = &candidate->counted.test;
  uint64_t largest = low_bits(UINT64_MAX, wrapping_width(fn, test->bound));
  if (!(test->stays & AS_UNSIGNED)) largest >>= 1;
  ValueId extreme = value_constant(fn, value_at(fn, test->bound)->type,
                                   candidate->counted.stride.step > 0 ? largest : largest + 1);
  return emit_comparison(emitter_at_end(fn, candidate->loop.preheader), IF_EQUAL, test->bound,
                         extreme, NONE);
}

static bool only_computes(PassRun *run, const Replacer *replacer, LoopId id, Candidate *candidate) {
  Function *fn = replacer->fn;
  const LoopForest *forest = replacer->forest;
  return loop_is_innermost(forest, id) && simple_loop_find(fn, forest, id, &candidate->loop) &&
         !(loop_effects(fn, forest, id) & EFFECTS_OBSERVABLE) &&
         loop_exit_count(fn, forest, id) == 1 &&
         counted_exit_find(fn, &candidate->loop, analyses_dominators(run->analyses),
                           &candidate->counted) &&
         (counted_exit_is_exact(fn, &candidate->counted) || may_only_spin(fn, &candidate->counted));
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
static ValueId closed_form_of(Function *fn, const Candidate *candidate, ValueId value) {
  uint32_t index = result_index(candidate, value);
  return index < candidate->result_count
             ? candidate->closed_forms[index]
             : value_undefined(fn, value_at(fn, value)->type, VALUE_POISON);
}

static void read_closed_forms(const Replacer *replacer) {
  FOR_EACH(const Inst, inst, replacer->fn->insts) {
    if (inst->block == NONE) continue;
    FOR_ARGS(arg, inst) {
      const Candidate *candidate = left_by(replacer, *arg, inst->block);
      if (candidate && candidate->goes) *arg = closed_form_of(replacer->fn, candidate, *arg);
    }
  }
}

static void emit_closed_forms(Function *fn, Candidate *candidate) {
  const SimpleLoop *loop = &candidate->loop;
  if (!counted_exit_is_exact(fn, &candidate->counted)) candidate->spins = emit_spins(fn, candidate);
  if (!candidate->result_count) return;
  ValueId last = emit_last_iteration(fn, loop, &candidate->counted);
  for (uint32_t i = 0; i < candidate->result_count; i++) {
    ValueId form = emit_closed_form(fn, loop, candidate->results[i], last);
    // If it is just the result of an earlier loop, which may go too, this one waits its turn.
    BlockId home = value_block(fn, form);
    LoopId source = home != NONE ? loop->forest->innermost[home] : NONE;
    if (source != NONE && !loop_contains(loop->forest, source, loop->header))
      candidate->goes = false;
    candidate->closed_forms[i] = form;
  }
}

// A loop that ends at once is cheaper than its closed forms, which are the instructions from
// `first` on.
static void weigh_against_loop(Function *fn, Slack *slack, Candidate *candidate, InstId first) {
  const SimpleLoop *loop = &candidate->loop;
  size_t cost = 0, size = loop_copy_cost(fn, loop->forest, loop->id);
  for (InstId id = first; id < fn->insts.count; id++) cost += inst_at(fn, id)->block != NONE;
  if (candidate->counted.count > cost || cost <= size ||
      slack_afford(slack, loop->preheader, cost - size))
    return;
  candidate->goes = false;
  size_t needed = slack_iterations_to_earn(slack, loop, cost - size);
  if (needed <= LONGEST_WARM_UP && needed * size <= LARGEST_WARM_UP)
    candidate->warm_up = (uint32_t)needed;
}

static void solve(PassRun *run, Slack *slack, Candidate *candidate) {
  Function *fn = run->fn;
  InstId first = fn->insts.count, place = block_at(fn, candidate->counted.test.exit.block)->last;
  emit_closed_forms(fn, candidate);
  if (slack && candidate->goes) weigh_against_loop(fn, slack, candidate, first);
  if (candidate->goes)
    REMARK(run, place,
           candidate->result_count ? "emptied the loop at %B: its results have closed forms"
                                   : "emptied the loop at %B: it has no result",
           candidate->loop.header);
  for (InstId id = first; !candidate->goes && id < fn->insts.count; id++)
    if (inst_at(fn, id)->block != NONE) inst_remove(fn, id);
}

// What is left of it is dead, and runs once or for ever.
static void cut_short(Function *fn, const Candidate *candidate) {
  Edge exit = candidate->counted.test.exit;
  if (candidate->spins == NONE) {
    terminator_make_jump(fn, exit.block, exit.index);
    return;
  }
  if (!exit.index) edge_swap(fn, exit.block, 0, 1);
  inst_rewrite(fn, block_at(fn, exit.block)->last, OP_BRANCH, &candidate->spins, 1);
}

static bool carry_out(PassRun *run, const Replacer *replacer) {
  Duplicator duplicator = duplicator_make(run);
  bool any_goes = false;
  FOR_EACH(const Candidate, candidate, replacer->candidates) any_goes |= candidate->goes;
  if (any_goes) read_closed_forms(replacer);
  FOR_EACH(const Candidate, candidate, replacer->candidates) {
    const SimpleLoop *loop = &candidate->loop;
    if (candidate->goes) cut_short(run->fn, candidate);
    if (!candidate->warm_up || !duplicator_afford(&duplicator, LARGEST_WARM_UP)) continue;
    REMARK(run, block_at(run->fn, loop->header)->last,
           "peeled %u iterations off %B: a longer run then pays for its closed forms",
           candidate->warm_up, loop->header);
    peel_iterations(&duplicator, loop->forest, loop->id, loop->preheader, candidate->warm_up,
                    (Edge){NONE, 0});
  }
  if (any_goes) function_remove_unreachable(run->fn, run->scratch);
  return duplicator_finish(&duplicator) || any_goes;
}

bool replace_loops_with_results(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  Replacer replacer = {
      .fn = fn, .forest = forest, .candidate_of = NEW_IDS(run->scratch, forest->count)};
  for (LoopId id = 0; id < forest->count; id++) {
    Candidate candidate = {.goes = true, .spins = NONE};
    if (!only_computes(run, &replacer, id, &candidate)) continue;
    replacer.candidate_of[id] = replacer.candidates.count;
    vec_push(run->scratch, &replacer.candidates, candidate);
  }
  if (!replacer.candidates.count) return false;
  replacer.unsafe = find_unsafe_values(run->scratch, fn);
  find_results(&replacer);
  Slack *slack = slack_build(run);
  FOR_EACH(Candidate, candidate, replacer.candidates)
    if (candidate->goes) solve(run, slack, candidate);
  return carry_out(run, &replacer);
}
