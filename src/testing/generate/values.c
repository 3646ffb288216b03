// Variables, and the statements that compute scalars.
#include "testing/generate/writer.h"
#include <inttypes.h>
#include <stdio.h>

const char *const var_type_names[NOTHING] = {"int",      "bool",      "float",      "char",
                                             "ptr<int>", "ptr<bool>", "ptr<float>", "ptr<ptr<int>>",
                                             "ptr<any>", "any"};

static void put_rest(Writer *w, const char *format, va_list arguments) {
  out_vprintf(&w->out, format, arguments);
  out_cstr(&w->out, ";\n");
  w->function->cost += w->repeats;
}

void put(Writer *w, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  out_cstr(&w->out, "  ");
  put_rest(w, format, arguments);
  va_end(arguments);
}

void assign(Writer *w, const Var *dest, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  out_printf(&w->out, "  %s: %s = ", dest->name, var_type_names[dest->type]);
  put_rest(w, format, arguments);
  va_end(arguments);
}

Var *declare(Writer *w, VarType type) {
  static const char *const prefixes[NOTHING] = {"i",  "b",  "f",  "c",  "p",
                                                "pb", "pf", "pp", "pa", "a"};
  Var *var = NEW(w->arena, Var);
  snprintf(var->name, sizeof var->name, "%s%u", prefixes[type], w->scope.count);
  var->type = type;
  var->allocations = w->allocations.count;
  vec_push(w->arena, &w->scope, var);
  return var;
}

Var unique(Writer *w, VarType type) {
  Var var = {.type = type};
  snprintf(var.name, sizeof var.name, "s%u", new_label(w));
  return var;
}

Var *binary(Writer *w, VarType type, const char *op, const Var *a, const Var *b) {
  Var *result = declare(w, type);
  assign(w, result, "%s %s %s", op, a->name, b->name);
  return result;
}

Var *copy_of(Writer *w, const Var *source) {
  Var *copy = declare(w, source->type);
  assign(w, copy, "id %s", source->name);
  return copy;
}

static Var *integer_literal(Writer *w, int64_t value) {
  Var *var = declare(w, INT);
  assign(w, var, "const %" PRId64, value);
  return var;
}

Var *integer(Writer *w, int64_t value) {
  const int64_t exact = 1LL << 53, half = 1LL << 32;
  if (w->features & WITH_EXACT_LITERALS || (value > -exact && value < exact))
    return integer_literal(w, value);
  const Var *high = integer_literal(w, value / half);
  const Var *shifted = binary(w, INT, "mul", high, integer_literal(w, half));
  return binary(w, INT, "add", shifted, integer_literal(w, value % half));
}

Var *pick(Writer *w, VarType type, bool assignable, uint32_t least_extent) {
  uint32_t count = w->scope.count;
  if (!count) return NULL;
  // The newest make chains of computation, and the oldest are those that loops carry.
  uint32_t reach = chance(w, 40) ? count : MIN(count, 5), start = below(w, reach);
  if (chance(w, assignable ? 25 : 60)) start = count - 1 - start;
  for (uint32_t i = 0; i < count; i++) {
    Var *var = w->scope.at[(start + count - i) % count];
    if (var->type == type && !var->hidden && !(assignable && var->fixed) &&
        var->extent >= least_extent)
      return var;
  }
  return NULL;
}

Var *destination(Writer *w, VarType type) {
  Var *old = chance(w, 55) ? pick(w, type, true, 0) : NULL;
  return old ? old : declare(w, type);
}

static const char *literal(Writer *w, VarType type) {
  static const char *const small[] = {"0", "0", "1", "1", "1", "-1", "2", "2",
                                      "3", "4", "5", "7", "8", "-3", "10"};
  static const char *const large[] = {"9223372036854775807",
                                      "-9223372036854775808",
                                      "9223372036854775806",
                                      "4611686018427387904",
                                      "9007199254740993",
                                      "4294967296",
                                      "2147483647",
                                      "-2147483648",
                                      "1000003",
                                      "256"};
  static const char *const bools[] = {"true", "false"};
  static const char *const floats[] = {"0.0",  "-0.0", "0.0",  "1.0",   "-1.0",   "2",
                                       "0.5",  "0.1",  "3.0",  "1e308", "-1e308", "5e-324",
                                       "1e10", "1.0",  "1e-7", "2.5"};
  static const char *const chars[] = {"'a'", "'b'", "'Z'", "'0'", "' '", "'\\n'", "'é'", "'😀'"};
  enum { LONG_INTEGERS = 5 }; // the first of `large`
  if (type == INT && !(w->features & WITH_EXACT_LITERALS) && chance(w, 12))
    return large[LONG_INTEGERS + below(w, COUNT_OF(large) - LONG_INTEGERS)];
  if (type == FLOAT && !(w->features & WITH_EXACT_LITERALS))
    return floats[2 + below(w, COUNT_OF(floats) - 2)];
  switch (type) {
  case INT:
    return !(w->features & WITH_EXACT_LITERALS) || chance(w, 88) ? ONE_OF(w, small)
                                                                 : ONE_OF(w, large);
  case BOOL: return ONE_OF(w, bools);
  case FLOAT: return ONE_OF(w, floats);
  default: return ONE_OF(w, chars);
  }
}

Var *operand(Writer *w, VarType type) {
  Var *var = chance(w, 82) ? pick(w, type, false, 0) : NULL;
  if (var) return var;
  var = declare(w, type);
  assign(w, var, "const %s", literal(w, type));
  return var;
}

VarType scalar_type(Writer *w) {
  if (w->features & WITH_FLOAT && chance(w, 22)) return FLOAT;
  if (w->features & WITH_CHAR && chance(w, 8)) return CHAR;
  return chance(w, 18) ? BOOL : INT;
}

static Var *write_expression(Writer *w, const Expression *expression) {
  Var *result = destination(w, expression->type);
  assign(w, result, "%s %s %s", expression->op, expression->operands[0].name,
         expression->operands[1].name);
  return result;
}

static Var *write_operation(Writer *w, VarType type, const char *op, VarType operand_type) {
  Expression expression = {.op = op, .type = type};
  expression.operands[0] = *operand(w, operand_type);
  expression.operands[1] = chance(w, 6) ? expression.operands[0] : *operand(w, operand_type);
  ONE_OF(w, w->remembered) = expression;
  return write_expression(w, &expression);
}

static Var *write_test(Writer *w) {
  static const char *const tests[][5] = {[INT] = {"lt", "le", "eq", "gt", "ge"},
                                         [BOOL] = {"and", "or", "and", "or", NULL},
                                         [FLOAT] = {"flt", "fle", "feq", "fgt", "fge"},
                                         [CHAR] = {"clt", "cle", "ceq", "cgt", "cge"}};
  VarType type = scalar_type(w);
  const char *op = ONE_OF(w, tests[type]);
  if (op && chance(w, 90)) return write_operation(w, BOOL, op, type);
  const Var *negated = operand(w, BOOL);
  Var *result = destination(w, BOOL);
  assign(w, result, "not %s", negated->name);
  return result;
}

Var *condition(Writer *w) { return chance(w, 70) ? write_test(w) : operand(w, BOOL); }

static Var *remainder_of(Writer *w, const Var *number, const Var *divisor) {
  const Var *quotient = binary(w, INT, "div", number, divisor);
  return binary(w, INT, "sub", number, binary(w, INT, "mul", quotient, divisor));
}

Var *bounded(Writer *w, uint32_t bound) {
  Var *var = pick(w, INT, false, 1);
  if (var && var->extent <= bound && chance(w, 70)) return var;
  if (chance(w, 65)) {
    uint32_t draw = below(w, bound), other = below(w, bound);
    var = integer(w, MAX(draw, other)); // few loops should run only once
  } else {
    const Var *number = operand(w, INT), *divisor = integer(w, bound);
    var =
        remainder_of(w, binary(w, INT, "add", remainder_of(w, number, divisor), divisor), divisor);
  }
  var->fixed = true;
  var->extent = bound;
  return var;
}

static void write_safe_division(Writer *w) {
  static const int64_t divisors[] = {1, -1, 2, 2, 3, 4, -7, 10, INT64_MIN};
  Expression division = {"div", INT, {*operand(w, INT)}};
  const Var *root = chance(w, 30) ? operand(w, INT) : NULL;
  if (root) { // no square is -1, even as it wraps
    const Var *square = binary(w, INT, "mul", root, root);
    division.operands[1] = *binary(w, INT, "add", square, integer(w, 1));
  } else {
    division.operands[1] = *integer(w, ONE_OF(w, divisors));
  }
  write_expression(w, &division);
}

// The same chain of operations twice, with other constants added on the way.
static void write_related_sums(Writer *w) {
  static const char *const ops[] = {"add", "add", "sub", "sub", "mul"};
  const Var *start = operand(w, INT), *sums[2] = {start, start};
  for (uint32_t steps = 1 + below(w, 3); steps; steps--) {
    const char *op = ONE_OF(w, ops);
    const Var *term = chance(w, 25) ? integer(w, 2 + below(w, 3)) : operand(w, INT);
    bool term_first = chance(w, 40);
    for (unsigned i = 0; i < 2; i++) {
      if (chance(w, 40))
        sums[i] = binary(w, INT, "add", sums[i], integer(w, (int64_t)below(w, 5) - 2));
      sums[i] = binary(w, INT, op, term_first ? term : sums[i], term_first ? sums[i] : term);
    }
  }
  put(w, "print %s %s", sums[0]->name, sums[1]->name);
}

void write_computation(Writer *w) {
  static const char *const of_ints[] = {"add", "add", "add", "sub", "sub", "mul", "mul"};
  static const char *const of_floats[] = {"fadd", "fsub", "fmul", "fdiv"};
  VarType type = scalar_type(w);
  if (type == CHAR || chance(w, 10)) {
    const Var *dest = destination(w, type);
    assign(w, dest, "const %s", literal(w, type));
  } else if (type == BOOL) {
    write_test(w);
  } else if (type == FLOAT) {
    write_operation(w, FLOAT, ONE_OF(w, of_floats), FLOAT);
  } else if (chance(w, 8)) {
    write_safe_division(w);
  } else if (!w->function->is_pure && !w->speculating && chance(w, 15)) {
    write_related_sums(w);
  } else {
    bool may_fault = w->features & WITH_FAULTS && chance(w, 12);
    write_operation(w, INT, may_fault ? "div" : ONE_OF(w, of_ints), INT);
  }
}

static bool is_readable(const Writer *w, const Var *var) {
  FOR_EACH(Var *, other, w->scope) {
    if (strcmp((*other)->name, var->name) == 0) return !(*other)->hidden;
  }
  return false;
}

// An earlier expression, which may now be redundant on all paths, on some, or on none.
void write_repetition(Writer *w) {
  Expression expression = ONE_OF(w, w->remembered);
  if (!expression.op || !is_readable(w, &expression.operands[0]) ||
      !is_readable(w, &expression.operands[1]))
    return;
  if (chance(w, 20)) SWAP(Var, expression.operands[0], expression.operands[1]);
  write_expression(w, &expression);
}

// A copy; a copy that outlives a change of its source; or a swap or rotation.
void write_copies(Writer *w) {
  VarType type = scalar_type(w);
  Var *first = pick(w, type, true, 0);
  if (!first || chance(w, 40)) {
    const Var *source = operand(w, type);
    assign(w, destination(w, type), "id %s", source->name);
    return;
  }
  const Var *saved = copy_of(w, first);
  if (type == INT && chance(w, 40)) {
    assign(w, destination(w, INT), "id %s", saved->name);
    assign(w, first, "add %s %s", first->name, operand(w, INT)->name);
    return;
  }
  for (uint32_t moves = 1 + below(w, 2); moves; moves--) {
    Var *next = pick(w, type, true, 0);
    assign(w, first, "id %s", next->name);
    first = next;
  }
  assign(w, first, "id %s", saved->name);
}

static void convert(Writer *w, VarType type, const char *op, const Var *source) {
  assign(w, destination(w, type), "%s %s", op, source->name);
}

void write_conversion(Writer *w) {
  VarType type = scalar_type(w);
  if (type == FLOAT && !(w->features & WITH_BITCASTS)) return;
  if (type == CHAR && chance(w, 50)) {
    convert(w, INT, "char2int", operand(w, CHAR));
  } else if (type == CHAR) {
    const Var *letter = bounded(w, 26);
    convert(w, CHAR, "int2char", binary(w, INT, "add", letter, integer(w, 'a')));
  } else if (type == FLOAT && chance(w, 40)) {
    convert(w, FLOAT, "bits2float", operand(w, INT));
  } else if (type == FLOAT) { // which NaN an operation gives is not defined
    const Var *number = operand(w, FLOAT), *bits = integer(w, 0);
    uint32_t end = begin_if(w, binary(w, BOOL, "feq", number, number));
    assign(w, bits, "float2bits %s", number->name);
    place_label(w, end);
  }
}

void write_dynamic(Writer *w) {
  const Var *value = operand(w, scalar_type(w)), *box = destination(w, ANY);
  assign(w, box, "id %s", value->name);
  if (value->type == INT && chance(w, 50))
    assign(w, destination(w, INT), "add %s %s", box->name, value->name);
  else
    convert(w, value->type, "id", box);
}

void write_print(Writer *w) {
  if (w->function->is_pure) return;
  const Var *first = operand(w, scalar_type(w));
  const Var *second = pick(w, chance(w, 20) ? ANY : INT, false, 0);
  put(w, "print %s%s%s", first->name, second ? " " : "", second ? second->name : "");
}
