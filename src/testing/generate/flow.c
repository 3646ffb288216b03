// Statements that branch and loop.
#include "testing/generate/writer.h"
#include "testing/random_graph.h"
#include <stdio.h>

enum { MOST_TRIPS = 9 };

uint32_t new_label(Writer *w) { return w->labels++; }
void place_label(Writer *w, uint32_t label) { out_printf(&w->out, ".l%u:\n", label); }
static void jump(Writer *w, uint32_t label) { put(w, "jmp .l%u", label); }

void branch(Writer *w, const Var *test, uint32_t if_true, uint32_t if_false) {
  put(w, "br %s .l%u .l%u", test->name, if_true, if_false);
}

uint32_t begin_if(Writer *w, const Var *test) {
  uint32_t then = new_label(w), otherwise = new_label(w);
  branch(w, test, then, otherwise);
  place_label(w, then);
  return otherwise;
}

static Var *fixed(Var *var) {
  var->fixed = true;
  return var;
}

Rounds begin_rounds(Writer *w, uint32_t bound) {
  Rounds rounds = {.left = fixed(copy_of(w, bounded(w, bound))), .bound = bound};
  rounds.scope = w->scope.count;
  place_label(w, rounds.top = new_label(w));
  w->repeats *= bound;
  rounds.exit = begin_if(w, binary(w, BOOL, "gt", rounds.left, integer(w, 0)));
  return rounds;
}

void end_rounds(Writer *w, Rounds rounds) {
  assign(w, rounds.left, "sub %s %s", rounds.left->name, integer(w, 1)->name);
  jump(w, rounds.top);
  w->repeats /= rounds.bound;
  w->scope.count = rounds.scope;
  place_label(w, rounds.exit);
}

void write_if(Writer *w) {
  // A flag that the arms set and that is tested at once is what jump threading looks for.
  const Var *test = condition(w), *flag = chance(w, 15) ? copy_of(w, operand(w, BOOL)) : NULL;
  uint32_t next = begin_if(w, test);
  if (chance(w, 92)) write_body(w);
  if (flag) assign(w, flag, "const %s", chance(w, 50) ? "true" : "false");
  if (chance(w, 55)) {
    uint32_t otherwise = next;
    jump(w, next = new_label(w));
    place_label(w, otherwise);
    write_body(w);
    if (chance(w, 30)) jump(w, next);
  }
  place_label(w, next);
  if (!flag && chance(w, 88)) return;
  next = begin_if(w, flag ? flag : test);
  write_body(w);
  place_label(w, next);
}

void write_guarded_division(Writer *w) {
  const Var *dividend = operand(w, INT), *divisor = operand(w, INT);
  const Var *quotient = pick(w, INT, true, 0), *zero = integer(w, 0);
  uint32_t divide = new_label(w), end = new_label(w);
  if (chance(w, 60))
    branch(w, binary(w, BOOL, "eq", divisor, zero), end, divide);
  else
    branch(w, binary(w, BOOL, "gt", divisor, zero), divide, end);
  place_label(w, divide);
  assign(w, quotient ? quotient : zero, "div %s %s", dividend->name, divisor->name);
  place_label(w, end);
}

typedef struct {
  Var *counter;
  const Var *step, *limit;
  const char *advance, *test;
  bool swaps_operands, exits_if_true;
} Counting;

// The counter moves from `start` towards the limit, and passes it or meets it within MOST_TRIPS.
static Counting begin_counting(Writer *w, bool tests_first) {
  static const int64_t starts[] = {1, -3, 100, INT64_MAX - 40, INT64_MIN + 40};
  static const char *const orders[] = {"lt", "le", "gt", "ge"};
  bool is_plain = chance(w, 50), falls = !is_plain && chance(w, 45);
  int64_t stride = is_plain || chance(w, 50) ? 1 : 2 + below(w, 2);
  const Var *span = bounded(w, MOST_TRIPS - 1);
  Counting counting = {.swaps_operands = chance(w, 30)};
  counting.exits_if_true = chance(w, 35);
  // Only a test for equality ends a loop that may wrap.
  bool meets = tests_first && stride == 1 && chance(w, 25);
  if (meets && !is_plain && chance(w, 40))
    counting.counter = integer(w, falls ? INT64_MIN + 2 : INT64_MAX - 2);
  else if (meets && !is_plain)
    counting.counter = copy_of(w, operand(w, INT));
  else
    counting.counter = integer(w, is_plain ? 0 : ONE_OF(w, starts));
  fixed(counting.counter);
  counting.limit =
      is_plain ? span : fixed(binary(w, INT, falls ? "sub" : "add", counting.counter, span));
  bool subtracts = falls ? chance(w, 70) : chance(w, 5);
  counting.step = fixed(integer(w, falls == subtracts ? stride : -stride));
  counting.advance = subtracts ? "sub" : "add";
  counting.exits_if_true |= meets;
  bool is_greater = falls ^ counting.swaps_operands ^ counting.exits_if_true;
  counting.test = meets ? "eq" : orders[2 * is_greater + chance(w, 35)];
  if (is_plain) counting.counter->extent = span->extent;
  return counting;
}

static void write_loop_test(Writer *w, const Counting *counting, uint32_t body, uint32_t exit) {
  const Var *left = counting->counter, *right = counting->limit;
  if (counting->swaps_operands) SWAP(const Var *, left, right);
  if (counting->exits_if_true) SWAP(uint32_t, body, exit);
  branch(w, binary(w, BOOL, counting->test, left, right), body, exit);
}

// Values that are linear in the counter: one by multiplying it, one by keeping step with it.
static void write_induction(Writer *w, const Var *counter, const Var *follower) {
  if (chance(w, 50)) {
    const Var *scaled = binary(w, INT, "mul", counter, operand(w, INT));
    const Var *base = operand(w, INT);
    assign(w, destination(w, INT), "add %s %s", scaled->name, base->name);
  }
  if (follower) assign(w, follower, "add %s %s", follower->name, operand(w, INT)->name);
}

void write_loop(Writer *w) {
  if (w->repeats * MOST_TRIPS > MOST_REPEATS * 4) return;
  bool tests_first = chance(w, 70), tests_at_bottom = !tests_first || chance(w, 15);
  Counting counting = begin_counting(w, tests_first);
  const Var *follower = chance(w, 50) ? copy_of(w, operand(w, INT)) : NULL;
  uint32_t scope = w->scope.count, test = new_label(w), body = new_label(w);
  OpenLoop loop = {.latch = new_label(w), .allocations = w->allocations.count};
  loop.exit = new_label(w);
  const OpenLoop *outer = w->loop;
  w->loop = &loop;
  w->repeats *= MOST_TRIPS;
  if (!tests_at_bottom) {
    place_label(w, test);
    write_loop_test(w, &counting, body, loop.exit);
  } else if (tests_first) {
    jump(w, test);
  }
  w->scope.count = scope;
  place_label(w, body);
  write_induction(w, counting.counter, follower);
  write_body(w);
  place_label(w, loop.latch);
  assign(w, counting.counter, "%s %s %s", counting.advance, counting.counter->name,
         counting.step->name);
  if (tests_at_bottom) {
    place_label(w, test);
    write_loop_test(w, &counting, body, loop.exit);
  } else {
    jump(w, test);
  }
  place_label(w, loop.exit);
  w->repeats /= MOST_TRIPS;
  w->loop = outer;
  w->scope.count = scope;
  counting.counter->fixed = false;
  counting.counter->extent = 0;
}

// A conditional break, continue or return.
void write_exit(Writer *w) {
  const OpenLoop *loop = chance(w, 85) ? w->loop : NULL;
  if (!loop && (w->speculating || (!w->function->number && chance(w, 85)))) return;
  uint32_t stay = begin_if(w, condition(w)), scope = w->scope.count;
  if (chance(w, 40)) write_statements(w);
  if (loop) {
    write_frees(w, loop->allocations);
    jump(w, chance(w, 60) ? loop->exit : loop->latch);
  } else {
    write_return(w);
  }
  if (w->features & WITH_TANGLES && chance(w, 20)) write_body(w); // unreachable
  w->scope.count = scope;
  place_label(w, stay);
}

static void write_tangle_edges(Writer *w, NodeSpan succs, Node node, uint32_t labels,
                               const Var *fuel, uint32_t exit) {
  bool goes_back = false;
  FOR_EACH(const Node, succ, succs) goes_back |= *succ <= node;
  if (goes_back) {
    uint32_t go_on = new_label(w);
    assign(w, fuel, "sub %s %s", fuel->name, integer(w, 1)->name);
    branch(w, binary(w, BOOL, "gt", fuel, integer(w, 0)), go_on, exit);
    place_label(w, go_on);
  }
  if (succs.count == 2)
    branch(w, condition(w), labels + succs.at[0], labels + succs.at[1]);
  else if (!succs.count || succs.at[0] != node + 1 || chance(w, 50))
    jump(w, succs.count ? labels + succs.at[0] : exit);
}

void write_tangle(Writer *w) {
  if (w->repeats > MOST_REPEATS / MOST_TRIPS) return;
  Graph graph = random_graph(w->arena, &w->random, 8, 2);
  Var *fuel = fixed(integer(w, 1 + below(w, MOST_TRIPS)));
  uint32_t exit = new_label(w), labels = w->labels;
  w->labels += graph.node_count;
  const Var *test = condition(w);
  branch(w, test, labels, labels + below(w, graph.node_count));
  uint32_t scope = w->scope.count;
  w->repeats *= MOST_TRIPS;
  for (Node node = 0; node < graph.node_count; node++) {
    place_label(w, labels + node);
    if (chance(w, 60)) write_computation(w);
    if (chance(w, 30)) write_copies(w);
    if (chance(w, 40)) write_statements(w);
    write_tangle_edges(w, graph_succs(&graph, node), node, labels, fuel, exit);
    w->scope.count = scope;
  }
  w->repeats /= MOST_TRIPS;
  place_label(w, exit);
  fuel->fixed = false;
}

// It has no effect, and may have an exit that is never taken.
void write_endless(Writer *w) {
  uint32_t end = begin_if(w, condition(w)), scope = w->scope.count, top = new_label(w);
  const Var *even = integer(w, 0), *two = integer(w, 2), *odd = integer(w, 7);
  place_label(w, top);
  assign(w, even, "add %s %s", even->name, two->name);
  if (chance(w, 50))
    jump(w, top);
  else
    branch(w, binary(w, BOOL, "eq", even, odd), end, top);
  w->scope.count = scope;
  place_label(w, end);
}

static void use_if(Writer *w, const Var *is_set, const Var *maybe) {
  const Var *dest = pick(w, maybe->type, true, 0);
  uint32_t end = begin_if(w, is_set);
  if (dest && maybe->type == INT)
    assign(w, dest, "add %s %s", dest->name, maybe->name);
  else if (dest)
    assign(w, dest, "id %s", maybe->name);
  place_label(w, end);
}

// The variable is set in one arm of a branch, or by the previous trip round a loop.
void write_unset(Writer *w) {
  const Var *source = operand(w, scalar_type(w));
  bool loops = w->repeats <= MOST_REPEATS && chance(w, 40);
  const Var *is_set = fixed(loops ? declare(w, BOOL) : copy_of(w, condition(w)));
  Var *maybe = declare(w, source->type);
  maybe->hidden = true;
  // A name of its own, which no earlier scope has left a value in.
  snprintf(maybe->name, sizeof maybe->name, "u%u", new_label(w));
  if (!loops) {
    uint32_t end = begin_if(w, is_set);
    assign(w, maybe, "id %s", source->name);
    place_label(w, end);
    write_body(w);
    use_if(w, is_set, maybe);
    return;
  }
  assign(w, is_set, "const false");
  Rounds rounds = begin_rounds(w, 4);
  use_if(w, is_set, maybe);
  write_computation(w);
  assign(w, maybe, "id %s", operand(w, maybe->type)->name);
  assign(w, is_set, "const true");
  end_rounds(w, rounds);
}

void write_speculation(Writer *w) {
  uint32_t scope = w->scope.count, failed = new_label(w), end = new_label(w);
  const OpenLoop *loop = w->loop;
  bool was_speculating = w->speculating;
  w->loop = NULL;
  w->speculating = true;
  put(w, "speculate");
  for (uint32_t guards = 1 + below(w, 2); guards; guards--) {
    write_computation(w);
    write_statements(w);
    put(w, "guard %s .l%u", condition(w)->name, failed);
  }
  put(w, "commit");
  w->loop = loop;
  w->speculating = was_speculating;
  w->scope.count = scope;
  if (chance(w, 70)) jump(w, end);
  place_label(w, failed);
  write_body(w);
  place_label(w, end);
}
