#include "report/table/idioms.h"

enum { MOST_IN_WHILE = 3 }; // statements in its condition, as in `while (i++ < n)`

typedef struct {
  const Function *fn;
  const Decisions *decisions;
  sl_step *steps;
  StepNote *notes;
  uint32_t *continues; // for each loop, how many steps start it again
} Finder;

static bool ends_in_switch(const Finder *finder, Node node) {
  return block_terminator(finder->fn, node)->op == OP_SWITCH;
}

// Whether a block's code stands at `at`, and the IF of its test after that.
static bool is_test(const Finder *finder, uint32_t at) {
  const sl_step *step = &finder->steps[at];
  return step[0].kind == SL_STEP_CODE && step[1].kind == SL_STEP_IF &&
         step[0].node == step[1].node && finder->decisions->of[step->node].test &&
         !ends_in_switch(finder, step->node);
}

static bool is_exit_test(const Finder *finder, uint32_t at, uint32_t loop) {
  const sl_step *step = &finder->steps[at];
  return is_test(finder, at) && step[2].kind == SL_STEP_BREAK && step[2].link == loop &&
         step[3].kind == SL_STEP_END;
}

// Of the block whose code stands at `at`, from `first` up to its test.
static uint32_t statements_before_test(const Finder *finder, uint32_t at, InstId first) {
  const Test *test = finder->decisions->of[finder->steps[at].node].test;
  return count_statements(finder->fn, first, test->folded.first, MOST_IN_WHILE + 1);
}

static void hide(Finder *finder, uint32_t first, uint32_t count) {
  while (count--) finder->notes[first++].idiom = IDIOM_HIDDEN;
}

static void find_loop_idiom(Finder *finder, uint32_t loop) {
  enum { TEST_STEPS = 4 };
  uint32_t end = finder->notes[loop].end;
  if (end - loop <= TEST_STEPS) return;
  bool ends_in_test = !finder->continues[loop] && is_exit_test(finder, end - TEST_STEPS, loop);
  if (is_exit_test(finder, loop + 1, loop)) {
    InstId first = block_first_after_phis(finder->fn, finder->steps[loop + 1].node);
    uint32_t statements = statements_before_test(finder, loop + 1, first);
    if (statements <= (ends_in_test ? 0 : MOST_IN_WHILE)) {
      finder->notes[loop].idiom = IDIOM_WHILE;
      hide(finder, loop + 1, TEST_STEPS);
      return;
    }
  }
  if (!ends_in_test) return;
  finder->notes[loop].idiom = IDIOM_DO;
  hide(finder, end - TEST_STEPS + 1, TEST_STEPS - 1);
}

static void find_else_if(Finder *finder, uint32_t at) {
  uint32_t end = finder->steps[at].link, inner = at + 2;
  if (!is_test(finder, at + 1) || finder->notes[inner].end + 1 != end ||
      finder->notes[finder->steps[end].link].idiom == IDIOM_SWITCH ||
      statements_before_test(finder, at + 1,
                             block_at(finder->fn, finder->steps[inner].node)->first))
    return;
  finder->notes[at].idiom = IDIOM_ELSE_IF;
  hide(finder, at + 1, 2);
  hide(finder, end - 1, 1);
}

static bool is_switch(const Finder *finder, uint32_t at) {
  return finder->steps[at].kind == SL_STEP_SWITCH || finder->steps[at].kind == SL_STEP_DISPATCH ||
         finder->notes[at].idiom == IDIOM_SWITCH;
}

// Leaving a block that holds only a switch is leaving that switch.
static uint32_t construct_left(const Finder *finder, uint32_t target) {
  bool holds_switch = finder->steps[target].kind == SL_STEP_BLOCK &&
                      is_switch(finder, target + 1) &&
                      finder->notes[target + 1].end + 1 == finder->notes[target].end;
  return target + holds_switch;
}

static void find_labels(Finder *finder, Arena *arena, uint32_t count) {
  IdVec loops = {0}, breakable = {0}; // the constructs that are open
  for (uint32_t at = 0; at < count; at++) {
    sl_step *step = &finder->steps[at];
    if (step->kind == SL_STEP_LOOP) vec_push(arena, &loops, at);
    if (step->kind == SL_STEP_LOOP || is_switch(finder, at)) vec_push(arena, &breakable, at);
    if (step->kind == SL_STEP_END) {
      loops.count -= loops.count && vec_last(&loops) == step->link;
      breakable.count -= breakable.count && vec_last(&breakable) == step->link;
    }
    if (step->kind != SL_STEP_BREAK && step->kind != SL_STEP_CONTINUE) continue;
    step->link = construct_left(finder, step->link);
    const IdVec *open = step->kind == SL_STEP_BREAK ? &breakable : &loops;
    if (open->count && vec_last(open) == step->link) continue;
    finder->notes[at].idiom = IDIOM_LABELLED;
    finder->notes[step->link].label = 1;
  }
  for (uint32_t at = 0, labels = 0; at < count; at++) {
    if (finder->notes[at].label) {
      finder->notes[at].label = ++labels;
    } else if (finder->steps[at].kind == SL_STEP_BLOCK) {
      hide(finder, at, 1);
      hide(finder, finder->notes[at].end, 1);
    }
  }
}

const StepNote *idioms_find(Arena *arena, const Function *fn, const Decisions *decisions,
                            sl_step *steps, uint32_t count) {
  Finder finder = {fn, decisions, steps, NEW_ZEROED(arena, StepNote, count),
                   NEW_ZEROED(arena, uint32_t, count)};
  for (uint32_t at = 0; at < count; at++) {
    if (steps[at].kind == SL_STEP_END) finder.notes[steps[at].link].end = at;
    if (steps[at].kind == SL_STEP_CONTINUE) finder.continues[steps[at].link]++;
    if (steps[at].kind == SL_STEP_IF && ends_in_switch(&finder, steps[at].node))
      finder.notes[at].idiom = IDIOM_SWITCH;
  }
  for (uint32_t at = 0; at < count; at++) {
    if (steps[at].kind == SL_STEP_LOOP) find_loop_idiom(&finder, at);
    if (steps[at].kind == SL_STEP_ELSE) find_else_if(&finder, at);
  }
  find_labels(&finder, arena, count);
  return finder.notes;
}
