// Arithmetic at the edges of its domain, where folding and the laws of school algebra go wrong.
#include "testing/generate/writer.h"

enum { ARITHMETIC = 4, OPERATIONS = 9, DIVISION = 3 };

static const char *const operations[][OPERATIONS] = {
    [INT] = {"add", "sub", "mul", "div", "eq", "lt", "gt", "le", "ge"},
    [FLOAT] = {"fadd", "fsub", "fmul", "fdiv", "feq", "flt", "fgt", "fle", "fge"}};

static const int64_t edge_integers[] = {
    0, 1, -1, 2, -7, 9, -4, 3, (1LL << 53) - 1, 1LL << 32, INT64_MAX, INT64_MIN, (1LL << 62) + 1};

// A literal, or an operation on two for what has none.
static const char *const edge_floats[][3] = {{"0.0"},
                                             {"1.0"},
                                             {"-0.0", "fmul", "-1.0"},
                                             {"0.0", "fdiv", "0.0"},
                                             {"1.0", "fdiv", "0.0"},
                                             {"-2.5"},
                                             {"0.1"},
                                             {"1e16"},
                                             {"1e308"},
                                             {"5.0"},
                                             {"0.7"},
                                             {"5e-324"}};

static Var *constant(Writer *w, VarType type, const char *text) {
  Var *var = declare(w, type);
  assign(w, var, "const %s", text);
  return var;
}

static uint32_t edge_count(VarType type) {
  return type == INT ? COUNT_OF(edge_integers) : COUNT_OF(edge_floats);
}

static Var *edge_value(Writer *w, VarType type, uint32_t index) {
  if (type == INT) return integer(w, edge_integers[index]);
  const char *const *spelling = edge_floats[index];
  bool is_minus_zero = strcmp(spelling[0], "-0.0") == 0;
  if (is_minus_zero && w->features & WITH_EXACT_LITERALS) return constant(w, FLOAT, "-0.0");
  Var *first = constant(w, FLOAT, is_minus_zero ? "0.0" : spelling[0]);
  if (!spelling[1]) return first;
  return binary(w, FLOAT, spelling[1], first, constant(w, FLOAT, spelling[2]));
}

static Var *apply(Writer *w, uint32_t op, const Var *a, const Var *b) {
  return binary(w, op < ARITHMETIC ? a->type : BOOL, operations[a->type][op], a, b);
}

static Var *negate(Writer *w, const Var *test) {
  Var *opposite = declare(w, BOOL);
  assign(w, opposite, "not %s", test->name);
  return opposite;
}

static void show(Writer *w, const Var *var) { put(w, "print %s", var->name); }

// Integers are divided only where the divisor is not zero. What a pass should see together with the
// division must be written after this, since it may look at one block at a time.
static uint32_t begin_division(Writer *w, const Var *divisor) {
  uint32_t divide = new_label(w), end = new_label(w);
  if (divisor->type != INT) return end;
  branch(w, binary(w, BOOL, "eq", divisor, integer(w, 0)), end, divide);
  place_label(w, divide);
  return end;
}

static void end_division(Writer *w, const Var *divisor, uint32_t end) {
  if (divisor->type == INT) place_label(w, end);
}

static const char *const small_numbers[][6] = {
    [INT] = {"0", "1", "-1", "2", "4", "3"}, [FLOAT] = {"0.0", "1.0", "-1.0", "2.0", "0.1", "3.0"}};

static Var *small_factor(Writer *w, VarType type) {
  return constant(w, type, small_numbers[type][chance(w, 30) ? 1 : 1 + below(w, 5)]);
}

// Each of these tries one shape of expression with every operation.

// Always with 0 and 1, which most laws are about.
static void with_constants(Writer *w, const Var *x, UNUSED const Var *y) {
  const char *const *numbers = small_numbers[x->type];
  const char *chosen[] = {numbers[0], numbers[1], numbers[2 + below(w, 4)]};
  for (size_t i = 0; i < COUNT_OF(chosen); i++) {
    const Var *c = constant(w, x->type, chosen[i]);
    for (uint32_t op = 0; op < OPERATIONS; op++) {
      if (op >= ARITHMETIC && chance(w, 70)) continue;
      if (op != DIVISION || i || x->type != INT) show(w, apply(w, op, x, c));
      if (op != DIVISION) show(w, apply(w, op, c, x));
    }
  }
  uint32_t end = begin_division(w, x);
  for (size_t i = 0; i < COUNT_OF(chosen); i++)
    show(w, apply(w, DIVISION, constant(w, x->type, chosen[i]), x));
  end_division(w, x, end);
}

static void with_itself(Writer *w, const Var *x, UNUSED const Var *y) {
  const Var *twin = chance(w, 30) ? copy_of(w, x) : x;
  for (uint32_t op = 0; op < OPERATIONS; op++)
    if (op != DIVISION) show(w, apply(w, op, x, twin));
  uint32_t end = begin_division(w, x);
  show(w, apply(w, DIVISION, x, twin));
  end_division(w, x, end);
}

static void both_ways(Writer *w, const Var *x, const Var *y) {
  uint32_t first_end = begin_division(w, x), second_end = begin_division(w, y);
  for (uint32_t op = 0; op < OPERATIONS; op++) {
    show(w, apply(w, op, x, y));
    show(w, apply(w, op, y, x));
  }
  end_division(w, y, second_end);
  end_division(w, x, first_end);
}

static void negated(Writer *w, const Var *x, const Var *y) {
  for (uint32_t op = ARITHMETIC; op < OPERATIONS; op++) {
    show(w, negate(w, apply(w, op, x, y)));
    // What the branch shows about the operands.
    const Var *test = apply(w, op, x, y);
    uint32_t end = begin_if(w, chance(w, 70) ? test : negate(w, test));
    put(w, "print %s %s", x->name, y->name);
    show(w, apply(w, ARITHMETIC + below(w, OPERATIONS - ARITHMETIC), x, y));
    place_label(w, end);
  }
}

// (x op c) op d, where d is often c.
static void chained(Writer *w, const Var *x, const Var *y) {
  bool uses_y = chance(w, 40);
  uint32_t end = uses_y ? begin_division(w, y) : NONE;
  const Var *c = uses_y ? y : constant(w, x->type, small_numbers[x->type][3 + below(w, 3)]);
  const Var *d = uses_y || chance(w, 50) ? c : small_factor(w, x->type);
  for (uint32_t first = 0; first < ARITHMETIC; first++) {
    const Var *inner = apply(w, first, x, c);
    for (uint32_t op = 0; op < ARITHMETIC; op++) show(w, apply(w, op, inner, d));
  }
  if (uses_y) end_division(w, y, end);
}

// c op (c op x), which seems to undo itself.
static void twice(Writer *w, const Var *x, UNUSED const Var *y) {
  for (uint32_t i = 0; i < 3; i++) {
    const Var *c = constant(w, x->type, small_numbers[x->type][i]);
    for (uint32_t op = 0; op < (x->type == INT ? DIVISION : ARITHMETIC); op++)
      show(w, apply(w, op, c, apply(w, op, c, x)));
  }
}

static void compare_every_way(Writer *w, const Var *a, const Var *b) {
  if (chance(w, 25)) SWAP(const Var *, a, b);
  for (uint32_t op = ARITHMETIC; op < OPERATIONS; op++) show(w, apply(w, op, a, b));
}

// Comparisons from which a term seems to cancel.
static void cancelling(Writer *w, const Var *x, const Var *y) {
  const Var *c = small_factor(w, x->type), *zero = constant(w, x->type, small_numbers[x->type][0]);
  compare_every_way(w, apply(w, 0, x, c), x);
  uint32_t op = below(w, DIVISION);
  const Var *moved = apply(w, op, x, c);
  if (op) compare_every_way(w, moved, x);
  const Var *bound = small_factor(w, x->type);
  compare_every_way(w, apply(w, below(w, 2), x, c), bound);
  compare_every_way(w, moved, bound);
  compare_every_way(w, moved, apply(w, op, y, c));
  compare_every_way(w, chance(w, 60) ? apply(w, 1, x, y) : apply(w, 2, x, x), zero);
}

// Sums and products of three, grouped both ways, and a product over a sum.
static void regrouped(Writer *w, const Var *x, const Var *y) {
  const Var *c = small_factor(w, x->type);
  for (uint32_t op = 0; op < DIVISION; op++) {
    show(w, apply(w, op, apply(w, op, x, y), c));
    show(w, apply(w, op, x, apply(w, op, y, c)));
    show(w, apply(w, op, c, apply(w, !op, x, y)));
  }
  const Var *left = apply(w, 2, x, c), *right = apply(w, 2, y, c);
  show(w, apply(w, 0, left, right));
}

static void logical(Writer *w, const Var *x, const Var *y) {
  const Var *terms[] = {apply(w, ARITHMETIC + 1, x, y), NULL, NULL, NULL, NULL, NULL};
  terms[1] = apply(w, ARITHMETIC + below(w, OPERATIONS - ARITHMETIC), y, x);
  terms[2] = constant(w, BOOL, "true");
  terms[3] = constant(w, BOOL, "false");
  terms[4] = negate(w, terms[0]);
  terms[5] = negate(w, terms[1]);
  show(w, binary(w, BOOL, "and", terms[4], terms[5]));
  show(w, binary(w, BOOL, "or", terms[4], terms[5]));
  for (uint32_t left = 10; left; left--) {
    const Var *a = ONE_OF(w, terms), *b = ONE_OF(w, terms);
    const Var *result = binary(w, BOOL, left % 2 ? "and" : "or", a, b);
    show(w, result);
    if (chance(w, 30)) show(w, negate(w, chance(w, 50) ? result : a));
  }
}

// Only some of the shapes, so that a program stays short.
void write_laws(Writer *w) {
  static void (*const shapes[])(Writer *, const Var *, const Var *) = {
      with_constants, with_itself, both_ways, negated, chained,
      twice,          cancelling,  regrouped, logical};
  for (size_t i = 0; i < COUNT_OF(shapes); i++)
    if (chance(w, 65)) shapes[i](w, w->scope.at[0], w->scope.at[1]);
}

void write_calls_at_edges(Writer *w, const Callee *laws) {
  VarType type = laws->params[0];
  uint32_t count = edge_count(type);
  const Var **values = NEW_ARRAY(w->arena, const Var *, count);
  for (uint32_t i = 0; i < count; i++) values[i] = edge_value(w, type, i);
  if (type == FLOAT) // the two zeros, which are equal and yet differ
    put(w, "call @f%u %s %s", laws->number, values[0]->name, values[2]->name);
  for (uint32_t i = 0; i < 2 * count; i++)
    put(w, "call @f%u %s %s", laws->number, values[i / 2]->name, values[below(w, count)]->name);
}

void write_foldable(Writer *w, VarType type) {
  uint32_t scope = w->scope.count, count = edge_count(type), second = below(w, count);
  const Var *a = edge_value(w, type, below(w, count));
  const Var *b = edge_value(w, type, second);
  for (uint32_t op = 0; op < OPERATIONS; op++)
    if (op != DIVISION || type != INT || second) show(w, apply(w, op, a, b));
  if (type == INT && chance(w, 10)) { // the one quotient that overflows
    const Var *least = integer(w, INT64_MIN);
    show(w, apply(w, DIVISION, least, integer(w, -1)));
  }
  if (type == INT && chance(w, 25)) { // a division by zero that never runs
    uint32_t end = begin_division(w, binary(w, INT, "sub", w->scope.at[0], w->scope.at[0]));
    const Var *dividend = integer(w, 7);
    show(w, apply(w, DIVISION, dividend, integer(w, 0)));
    end_division(w, dividend, end);
  }
  w->scope.count = scope;
}

// Constants of different types or signs that are equal in many a language.
void write_lookalikes(Writer *w) {
  static const char *const spellings[][3] = {[INT] = {"0", "1", "0"},
                                             [BOOL] = {"false", "true", "false"},
                                             [FLOAT] = {"0.0", "1.0", "-0.0"}};
  for (uint32_t left = 8; left; left--) {
    VarType type = below(w, w->features & WITH_FLOAT ? 3 : 2);
    show(w,
         constant(w, type, spellings[type][below(w, w->features & WITH_EXACT_LITERALS ? 3 : 2)]));
  }
}
