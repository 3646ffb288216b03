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

static void show(Writer *w, const Var *var) { put(w, "print %s", var->name); }

// Prints `a op b`, but divides integers only by what is not zero. `b_is_safe` spares the test.
static void show_operation(Writer *w, uint32_t op, const Var *a, const Var *b, bool b_is_safe) {
  if (a->type != INT || op != DIVISION || b_is_safe) {
    show(w, apply(w, op, a, b));
    return;
  }
  uint32_t divide = new_label(w), end = new_label(w);
  branch(w, binary(w, BOOL, "eq", b, integer(w, 0)), end, divide);
  place_label(w, divide);
  show(w, apply(w, op, a, b));
  place_label(w, end);
}

static Var *small_constant(Writer *w, VarType type, bool may_be_zero) {
  static const char *const spellings[][8] = {
      [INT] = {"0", "0", "1", "1", "-1", "2", "4", "3"},
      [FLOAT] = {"0.0", "0.0", "1.0", "1.0", "-1.0", "2.0", "0.1", "3.0"}};
  return constant(w, type, spellings[type][may_be_zero ? below(w, 8) : 2 + below(w, 6)]);
}

// Each of these tries one shape of expression with every operation.

static void with_constant(Writer *w, const Var *x, UNUSED const Var *y) {
  const Var *c = small_constant(w, x->type, true);
  for (uint32_t op = 0; op < OPERATIONS; op++) {
    show_operation(w, op, x, c, false);
    if (op < ARITHMETIC || chance(w, 40)) show_operation(w, op, c, x, false);
  }
}

static void with_itself(Writer *w, const Var *x, UNUSED const Var *y) {
  const Var *twin = chance(w, 30) ? copy_of(w, x) : x;
  for (uint32_t op = 0; op < OPERATIONS; op++) show_operation(w, op, x, twin, false);
}

static void both_ways(Writer *w, const Var *x, const Var *y) {
  bool are_safe = x->type == INT; // squares plus one, for the division
  for (uint32_t op = 0; op < OPERATIONS; op++) {
    const Var *a = x, *b = y;
    if (are_safe && op == DIVISION) {
      const Var *one = integer(w, 1);
      a = binary(w, INT, "add", binary(w, INT, "mul", x, x), one);
      b = binary(w, INT, "add", binary(w, INT, "mul", y, y), one);
    }
    show_operation(w, op, a, b, true);
    show_operation(w, op, b, a, true);
  }
}

static void negated(Writer *w, const Var *x, const Var *y) {
  for (uint32_t op = ARITHMETIC; op < OPERATIONS; op++) {
    const Var *test = apply(w, op, x, y), *opposite = declare(w, BOOL);
    assign(w, opposite, "not %s", test->name);
    if (chance(w, 50)) {
      show(w, opposite);
      continue;
    }
    // What the branch shows about the operands.
    uint32_t end = begin_if(w, chance(w, 50) ? test : opposite);
    put(w, "print %s %s", x->name, y->name);
    show(w, apply(w, ARITHMETIC + below(w, OPERATIONS - ARITHMETIC), x, y));
    place_label(w, end);
  }
}

// (x op c) op d, where d is often c.
static void chained(Writer *w, const Var *x, const Var *y) {
  const Var *c = small_constant(w, x->type, false);
  const Var *d = chance(w, 50) ? c : small_constant(w, x->type, false);
  bool uses_y = chance(w, 35);
  if (uses_y) c = d = y;
  for (uint32_t first = 0; first < ARITHMETIC; first++) {
    if (uses_y && first == DIVISION && x->type == INT) continue;
    const Var *inner = apply(w, first, x, c);
    for (uint32_t op = 0; op < ARITHMETIC; op++) show_operation(w, op, inner, d, !uses_y);
  }
}

// Comparisons from which a term seems to cancel.
static void cancelling(Writer *w, const Var *x, const Var *y) {
  const Var *c = small_constant(w, x->type, false);
  const Var *zero = constant(w, x->type, x->type == INT ? "0" : "0.0");
  uint32_t first = below(w, DIVISION);
  const Var *moved = apply(w, first, x, c);
  const Var *pairs[][2] = {{moved, x}, {moved, c}, {moved, NULL}, {NULL, zero}, {NULL, zero}};
  pairs[2][1] = apply(w, first, y, c);
  pairs[3][0] = apply(w, 1, x, y);
  pairs[4][0] = apply(w, 2, x, x);
  for (uint32_t op = ARITHMETIC; op < OPERATIONS; op++)
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
      if (chance(w, 60)) show(w, apply(w, op, pairs[i][0], pairs[i][1]));
}

// Sums and products of three, grouped both ways, and a product over a sum.
static void regrouped(Writer *w, const Var *x, const Var *y) {
  const Var *c = small_constant(w, x->type, false);
  for (uint32_t op = 0; op < DIVISION; op++) {
    show(w, apply(w, op, apply(w, op, x, y), c));
    show(w, apply(w, op, x, apply(w, op, y, c)));
    show(w, apply(w, op, c, apply(w, !op, x, y)));
  }
  const Var *left = apply(w, 2, x, c), *right = apply(w, 2, y, c);
  show(w, apply(w, 0, left, right));
}

static void logical(Writer *w, const Var *x, const Var *y) {
  const Var *terms[] = {apply(w, ARITHMETIC + 1, x, y), NULL, NULL, NULL, NULL};
  terms[1] = apply(w, ARITHMETIC + below(w, OPERATIONS - ARITHMETIC), y, x);
  terms[2] = constant(w, BOOL, "true");
  terms[3] = constant(w, BOOL, "false");
  terms[4] = declare(w, BOOL);
  assign(w, terms[4], "not %s", terms[0]->name);
  for (uint32_t left = 10; left; left--) {
    const Var *a = ONE_OF(w, terms), *b = ONE_OF(w, terms);
    const Var *result = binary(w, BOOL, left % 2 ? "and" : "or", a, b);
    show(w, result);
    if (chance(w, 70)) continue;
    const Var *opposite = declare(w, BOOL);
    assign(w, opposite, "not %s", (chance(w, 50) ? result : a)->name);
    show(w, opposite);
  }
}

static void (*const shapes[])(Writer *, const Var *, const Var *) = {
    with_constant, with_constant, with_constant, with_itself, both_ways, negated,
    chained,       chained,       cancelling,    regrouped,   logical};

void write_laws(Writer *w) {
  const Var *x = w->scope.at[0], *y = w->scope.at[1];
  for (uint32_t left = 3 + below(w, 2); left; left--) ONE_OF(w, shapes)(w, x, y);
}

void write_calls_at_edges(Writer *w, const Callee *laws) {
  VarType type = laws->params[0];
  uint32_t count = edge_count(type);
  const Var **values = NEW_ARRAY(w->arena, const Var *, count);
  for (uint32_t i = 0; i < count; i++) values[i] = edge_value(w, type, i);
  for (uint32_t i = 0; i < 2 * count; i++)
    put(w, "call @f%u %s %s", laws->number, values[i / 2]->name, values[below(w, count)]->name);
}

void write_foldable(Writer *w, VarType type) {
  uint32_t scope = w->scope.count, count = edge_count(type), second = below(w, count);
  const Var *a = edge_value(w, type, below(w, count));
  const Var *b = edge_value(w, type, second);
  for (uint32_t op = 0; op < OPERATIONS; op++) show_operation(w, op, a, b, second != 0);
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
