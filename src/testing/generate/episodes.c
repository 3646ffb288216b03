// Nearly every optimisation learns a fact, must notice what disturbs it, and then makes use of it.
// An episode is those three events and little else, laid out in one of the ways that control can
// flow between them. Its function is called several times, so that each path is taken.
#include "testing/generate/writer.h"

typedef enum {
  FACT_CONSTANT,
  FACT_COPY,
  FACT_OPERATION,
  FACT_CALL,
  FACT_TEST,
  FACT_INDUCTION,
  FACT_LOAD, // this and the next need memory
  FACT_STORE,
  FACT_KINDS
} FactKind;

// F states the fact and V a variant of it, D and E disturb it, and U uses it. (A|B) is a branch,
// [A] a loop and ! a way out of that, <A> stands out of line, and : is a label.
static const char *const straight_plots[] = {"FDU", "FDU", "FUDU", "FDEU", "UFDU", "FDFU", "FVDU"};
static const char *const branching_plots[] = {
    "F(D)U",   "F(|D)U",    "(F|V)U",    "(F|V)DU", "(FD|F)U", "F(D|U)U", "F(D)()U", "F(U)DU",
    "F(D:U)U", "F(DU|DU)U", "(FU|VU)DU", "F((D))U", "F:D:U",   "F<D>U",   "(F)U",    "F(V)U"};
static const char *const looping_plots[] = {
    "F[UD]", "F[UD]U", "F[U(D)]", "F[UD:]", "F[[U]D]", "[F]U",   "[UF]",    "[(F)]U",
    "[!F]U", "[F!]U",  "[FUD]",   "[DFU]",  "[FU(D)]", "[(F)U]", "[F(V)U]", "[[FU]D]"};
static const char *const induction_plots[] = {"[FUD]",  "[DFU]",  "[FD]U",    "[FU(D)]",
                                              "[FUDE]", "[EDFU]", "[FUD(E)]", "[F!DU]U"};

typedef struct {
  FactKind kind;
  const Var *holder, *left, *right, *stride, *cell, *alias;
  const char *value;                  // the right-hand side of the fact
  Str fact, variant, disturbances[2]; // instructions, which are the same wherever they stand
  uint32_t exit;                      // the label after the innermost loop
} Episode;

static const Var *parameter(const Writer *w, EpisodeParameter which) { return w->scope.at[which]; }

// Unlike any other, so that a mix-up shows.
static uint32_t odd_number(Writer *w) { return 3 + 2 * below(w, 400); }

static const Var *some_number(Writer *w) {
  const Var *number = integer(w, odd_number(w));
  return chance(w, 70) ? number : binary(w, INT, "add", parameter(w, EPISODE_VALUE), number);
}

static void choose_cells(Writer *w, Episode *e) {
  const Var *base = parameter(w, EPISODE_CELLS), *other = parameter(w, EPISODE_EITHER_CELL);
  if (chance(w, 30)) { // offsets of different names
    e->cell = chance(w, 50) ? base : binary(w, INT_POINTER, "ptradd", base, integer(w, 0));
    e->alias = binary(w, INT_POINTER, "ptradd", base, integer(w, chance(w, 25)));
    return;
  }
  e->cell = chance(w, 50) ? base : copy_of(w, base);
  e->alias = chance(w, 35) ? other : chance(w, 20) ? e->cell : derive_pointer(w, e->cell, other);
}

// What is written from here on is kept aside, until `end_aside` gives it.
static Out begin_aside(Writer *w) {
  Out program = w->out;
  w->out = out_to_memory(w->arena);
  return program;
}

static Str end_aside(Writer *w, Out program) {
  SWAP(Out, w->out, program);
  return out_text(&program);
}

static const char *spell_value(Writer *w, const Episode *e, const Var *left, const Var *right) {
  static const char *const operations[] = {"add", "sub", "mul"}, *const tests[] = {"lt", "ge",
                                                                                   "eq"};
  static const Helper of_numbers[] = {HELPER_SHOW, HELPER_RELAY, HELPER_DIGITS};
  static const Helper of_cells[] = {HELPER_PEEK, HELPER_BUMP, HELPER_NUDGE};
  Out text = out_to_memory(w->arena);
  if (e->kind == FACT_CONSTANT)
    out_printf(&text, "const %u", odd_number(w));
  else if (e->kind == FACT_COPY)
    out_printf(&text, "id %s", left->name);
  else if (e->kind == FACT_CALL && e->cell)
    out_printf(&text, "call %s %s", use_helper(w, ONE_OF(w, of_cells)), e->cell->name);
  else if (e->kind == FACT_CALL)
    out_printf(&text, "call %s %s", use_helper(w, ONE_OF(w, of_numbers)), left->name);
  else if (e->kind >= FACT_LOAD)
    out_printf(&text, "load %s", e->cell->name);
  else
    out_printf(&text, "%s %s %s",
               e->kind == FACT_INDUCTION ? "mul"
               : e->kind == FACT_TEST    ? ONE_OF(w, tests)
                                         : ONE_OF(w, operations),
               left->name, right->name);
  out_char(&text, '\0');
  return text.begin;
}

// The variant gives the holder something else, or gives the same to another variable.
static void choose_fact(Writer *w, Episode *e) {
  e->value = spell_value(w, e, e->left, e->right);
  Out program = begin_aside(w);
  if (e->kind == FACT_STORE)
    put(w, "store %s %s", e->cell->name, e->left->name);
  else
    assign(w, e->holder, "%s", e->value);
  e->fact = end_aside(w, program);
  program = begin_aside(w);
  if (e->kind == FACT_STORE)
    put(w, "store %s %s", (chance(w, 50) ? e->cell : e->alias)->name, e->right->name);
  else if (e->kind == FACT_LOAD || (e->kind == FACT_OPERATION && chance(w, 60)))
    assign(w, e->stride, "%s", e->value);
  else
    assign(w, e->holder, "%s", spell_value(w, e, e->right, e->left));
  e->variant = end_aside(w, program);
}

// By each kind of instruction that has a result.
static void reassign(Writer *w, const Episode *e, const Var *var) {
  uint32_t way = below(w, e->alias ? 6 : 5);
  if (var->type == BOOL && way < 3)
    assign(w, var, "not %s", var->name);
  else if (var->type == BOOL)
    assign(w, var, "const %s", way % 2 ? "true" : "false");
  else if (way == 0)
    assign(w, var, "const %u", odd_number(w));
  else if (way == 1)
    assign(w, var, "id %s", e->stride->name);
  else if (way <= 3)
    assign(w, var, "add %s %s", var->name, (var == e->right ? e->left : e->right)->name);
  else if (way == 4)
    assign(w, var, "call %s %s", use_helper(w, HELPER_SHOW), e->stride->name);
  else
    assign(w, var, "load %s", e->alias->name);
}

static void touch_cell(Writer *w, const Episode *e) {
  static const Helper with_results[] = {HELPER_BUMP, HELPER_NUDGE, HELPER_PEEK};
  Var result = unique(w, INT);
  switch (below(w, e->kind == FACT_STORE ? 6 : 5)) {
  case 0:
  case 1: put(w, "store %s %s", e->alias->name, e->stride->name); return;
  case 2: put(w, "call %s %s", use_helper(w, HELPER_WIPE), e->alias->name); return;
  case 3:
  case 4:
    assign(w, &result, "call %s %s", use_helper(w, ONE_OF(w, with_results)), e->alias->name);
    break;
  default: assign(w, &result, "load %s", e->alias->name);
  }
  put(w, "print %s", result.name);
}

static void disturb(Writer *w, const Episode *e) {
  const Var *participants[] = {e->kind == FACT_STORE ? e->left : e->holder, e->left, e->right};
  bool may_move = e->cell && e->cell != parameter(w, EPISODE_CELLS);
  if (e->kind == FACT_INDUCTION) participants[0] = e->stride;
  uint32_t count = e->cell || e->kind == FACT_CONSTANT            ? 1
                   : e->kind == FACT_COPY || e->kind == FACT_CALL ? 2
                                                                  : 3;
  if (may_move && chance(w, 35))
    assign(w, e->cell, "id %s", parameter(w, EPISODE_EITHER_CELL)->name);
  else if (e->cell && chance(w, 70))
    touch_cell(w, e);
  else if (chance(w, 8))
    put(w, "call %s %s", use_helper(w, HELPER_WARN), e->left->name);
  else
    reassign(w, e, participants[e->kind == FACT_TEST && chance(w, 50) ? 0 : below(w, count)]);
}

static void choose_disturbances(Writer *w, Episode *e) {
  for (size_t i = 0; i < COUNT_OF(e->disturbances); i++) {
    Out program = begin_aside(w);
    if (e->kind == FACT_INDUCTION && !i)
      assign(w, e->left, "%s %s %s", chance(w, 60) ? "add" : "sub", e->left->name, e->stride->name);
    else
      disturb(w, e);
    e->disturbances[i] = end_aside(w, program);
  }
}

static void write_use(Writer *w, const Episode *e) {
  if (e->kind == FACT_STORE && chance(w, 35)) { // the caller looks at the cells
    put(w, "store %s %s", e->cell->name, e->right->name);
    return;
  }
  bool is_worth_saving = e->kind > FACT_COPY && e->kind != FACT_INDUCTION;
  bool repeats = e->kind == FACT_STORE || (is_worth_saving && chance(w, 55));
  Var again = unique(w, e->holder->type);
  const Var *shown = repeats ? &again : e->holder;
  if (repeats) assign(w, &again, "%s", e->value);
  if (shown->type == BOOL) {
    uint32_t end = begin_if(w, shown);
    put(w, "print %s %s", e->left->name, e->right->name);
    place_label(w, end);
  } else if (!repeats && chance(w, 50)) {
    if (chance(w, 35))
      assign(w, &again, "id %s", shown->name);
    else
      assign(w, &again, "add %s %s", shown->name, (chance(w, 50) ? shown : e->right)->name);
    put(w, "print %s", again.name);
  } else {
    put(w, "print %s", shown->name);
  }
}

static const Var *choose_condition(Writer *w, const Episode *e) {
  if (e->kind == FACT_TEST && chance(w, 75)) return e->holder;
  if (chance(w, 75)) return parameter(w, EPISODE_FLAG);
  return binary(w, BOOL, "lt", parameter(w, EPISODE_VALUE), parameter(w, EPISODE_TRIPS));
}

// Each of these takes the rest of a plot, and returns what follows its own part.
static const char *play(Writer *w, Episode *e, const char *plot);

static const char *play_branch(Writer *w, Episode *e, const char *plot) {
  uint32_t next = begin_if(w, choose_condition(w, e));
  plot = play(w, e, plot);
  if (*plot == '|') {
    uint32_t otherwise = next;
    put(w, "jmp .l%u", next = new_label(w));
    place_label(w, otherwise);
    plot = play(w, e, plot + 1);
  }
  place_label(w, next);
  return plot + 1;
}

// A loop that turns a flag over runs at most twice, but shrinks to next to nothing.
static void write_loop_test(Writer *w, const Var *state, uint32_t body, uint32_t exit) {
  if (state->type == BOOL) assign(w, state, "not %s", state->name);
  const Var *trips = parameter(w, EPISODE_TRIPS);
  branch(w, state->type == BOOL ? state : binary(w, BOOL, "lt", state, trips), body, exit);
}

static const char *play_loop(Writer *w, Episode *e, const char *plot) {
  bool counts = chance(w, 50), tests_first = chance(w, counts ? 65 : 30);
  const Var *one = counts ? integer(w, 1) : NULL;
  const Var *state = counts ? integer(w, 0) : copy_of(w, parameter(w, EPISODE_FLAG));
  uint32_t outer = e->exit, top = new_label(w), body = new_label(w), exit = e->exit = new_label(w);
  if (chance(w, 20)) put(w, "jmp .l%u", top);
  place_label(w, top);
  if (tests_first) {
    write_loop_test(w, state, body, exit);
    place_label(w, body);
  }
  if (counts && e->kind == FACT_INDUCTION && chance(w, 40))
    put(w, "print %s", binary(w, INT, "mul", state, e->right)->name);
  if (counts && w->features & WITH_MEMORY && chance(w, 5)) { // each trip needs one of its own
    const Var *buffer = declare(w, INT_POINTER);
    assign(w, buffer, "alloc %s", one->name);
    put(w, "free %s", buffer->name);
  }
  plot = play(w, e, plot);
  if (counts) assign(w, state, "add %s %s", state->name, one->name);
  if (tests_first)
    put(w, "jmp .l%u", top);
  else
    write_loop_test(w, state, top, exit);
  place_label(w, exit);
  e->exit = outer;
  return plot + 1;
}

// Control jumps over a block that it comes back to, and falls out of the part that it jumped to.
static const char *play_out_of_line(Writer *w, Episode *e, const char *plot) {
  uint32_t far = new_label(w), near = new_label(w), end = new_label(w);
  put(w, "jmp .l%u", far);
  place_label(w, near);
  put(w, "jmp .l%u", end);
  place_label(w, far);
  plot = play(w, e, plot);
  place_label(w, new_label(w));
  put(w, "print %s", e->right->name);
  put(w, "jmp .l%u", near);
  place_label(w, end);
  return plot + 1;
}

static void write_break(Writer *w, const Episode *e) {
  uint32_t stay = new_label(w);
  branch(w, choose_condition(w, e), stay, e->exit);
  place_label(w, stay);
}

static const char *play(Writer *w, Episode *e, const char *plot) {
  for (;;) {
    switch (*plot++) {
    case 'F': out_str(&w->out, e->fact); break;
    case 'V': out_str(&w->out, e->variant); break;
    case 'D': out_str(&w->out, e->disturbances[0]); break;
    case 'E': out_str(&w->out, e->disturbances[1]); break;
    case 'U': write_use(w, e); break;
    case ':': place_label(w, new_label(w)); break;
    case '!': write_break(w, e); break;
    case '(': plot = play_branch(w, e, plot); break;
    case '[': plot = play_loop(w, e, plot); break;
    case '<': plot = play_out_of_line(w, e, plot); break;
    default: return plot - 1;
    }
  }
}

static const char *choose_plot(Writer *w, FactKind kind) {
  if (kind == FACT_INDUCTION) return ONE_OF(w, induction_plots);
  if (chance(w, kind == FACT_STORE ? 60 : 20)) return ONE_OF(w, straight_plots);
  return chance(w, kind == FACT_LOAD ? 30 : 55) ? ONE_OF(w, branching_plots)
                                                : ONE_OF(w, looping_plots);
}

// The least loop that exchanges two variables, which is hard to take out of SSA form.
static void write_ordering(Writer *w) {
  const Var *low = some_number(w), *high = some_number(w);
  uint32_t scope = w->scope.count, top = new_label(w);
  place_label(w, top);
  uint32_t end = begin_if(w, binary(w, BOOL, "gt", low, high));
  const Var *saved = copy_of(w, low);
  assign(w, low, "id %s", high->name);
  assign(w, high, "id %s", saved->name);
  put(w, "jmp .l%u", top);
  place_label(w, end);
  put(w, "print %s %s", low->name, high->name);
  w->scope.count = scope;
}

void write_episode(Writer *w) {
  if (chance(w, 8)) write_ordering(w);
  bool has_memory = w->features & WITH_MEMORY;
  Episode e = {.kind = below(w, has_memory ? FACT_KINDS + 2 : FACT_LOAD)};
  if (e.kind >= FACT_KINDS) e.kind -= 2; // memory has the most ways to go wrong
  e.left = chance(w, 50) ? parameter(w, EPISODE_VALUE) : some_number(w);
  e.right = some_number(w);
  e.stride = integer(w, odd_number(w));
  if (e.kind == FACT_TEST)
    e.holder = copy_of(w, parameter(w, EPISODE_FLAG));
  else if (e.kind == FACT_STORE || (e.kind == FACT_CONSTANT && chance(w, 30)))
    e.holder = parameter(w, EPISODE_VALUE);
  else
    e.holder = integer(w, odd_number(w));
  if (e.kind >= FACT_LOAD || (has_memory && e.kind == FACT_CALL && chance(w, 50)))
    choose_cells(w, &e);
  else if (has_memory)
    e.alias = parameter(w, EPISODE_EITHER_CELL);
  choose_fact(w, &e);
  choose_disturbances(w, &e);
  uint32_t scope = w->scope.count;
  play(w, &e, choose_plot(w, e.kind));
  w->scope.count = scope;
  if (chance(w, 30)) put(w, "print %s %s", e.left->name, e.right->name);
}

// Between them, the calls have each value of the flag with each aliasing, and with and without
// trips.
void write_calls_of_episodes(Writer *w, uint32_t function_count) {
  enum { CALLS = 4 };
  uint32_t scope = w->scope.count;
  const Var *cells[2] = {0}, *flags[2] = {declare(w, BOOL), NULL};
  assign(w, flags[0], "const false");
  assign(w, flags[1] = declare(w, BOOL), "const true");
  if (chance(w, 20)) put(w, "call %s %s", use_helper(w, HELPER_AGAIN), flags[1]->name);
  const Var *values[CALLS], *trips[CALLS];
  for (uint32_t i = 0; i < CALLS; i++) {
    values[i] = integer(w, (i % 3 ? 1 : -1) * (int64_t)odd_number(w));
    trips[i] = integer(w, i == CALLS - 1 ? 0 : 3 - i / 2);
  }
  if (chance(w, 20)) {
    const Var *larger = declare(w, INT);
    assign(w, larger, "call %s %s %s", use_helper(w, HELPER_TURN), values[1]->name,
           values[0]->name);
    put(w, "print %s", larger->name);
  }
  if (w->features & WITH_MEMORY) {
    assign(w, cells[0] = declare(w, INT_POINTER), "alloc %s", trips[2]->name);
    cells[1] = binary(w, INT_POINTER, "ptradd", cells[0], integer(w, 1));
    for (size_t i = 0; i < 2; i++) put(w, "store %s %s", cells[i]->name, values[i]->name);
  }
  for (uint32_t i = 0; i < CALLS; i++) {
    for (uint32_t number = 1; number <= function_count; number++) {
      out_printf(&w->out, "  call @f%u %s %s %s", number, values[i]->name, trips[i]->name,
                 flags[i % 2]->name);
      if (cells[0]) out_printf(&w->out, " %s %s", cells[0]->name, cells[(i + 1) / 2 % 2]->name);
      out_cstr(&w->out, ";\n");
      if (cells[0] && i < 2) put(w, "call %s %s", use_helper(w, HELPER_LIST), cells[0]->name);
    }
  }
  if (cells[0]) put(w, "free %s", cells[0]->name);
  w->scope.count = scope;
}
