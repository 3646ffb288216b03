// The new code promises nothing about wrapping: it reaches the same bits by another way.
#include "pass/loop/closed_form.h"
#include "analysis/match.h"
#include "analysis/safety.h"
#include "ir/fold.h"
#include "pass/edit/bytes.h"

enum { MOST_OPERATIONS = 24, HIGHEST_DEGREE = 2, NO_POLYNOMIAL = HIGHEST_DEGREE + 1 };

// Its degree as a polynomial in the number of the iteration.
static unsigned degree_of(const Function *fn, const SimpleLoop *loop, ValueId value,
                          unsigned depth) {
  Induction induction;
  Stride stride;
  if (is_invariant(fn, loop, value)) return 0;
  if (induction_of(fn, loop, value, &induction) || stride_find(fn, loop, value, &stride)) return 1;
  const Inst *def = value_def(fn, value);
  if (!depth || (!is_linear(def->op, 1) && def->op != OP_SHL)) return NO_POLYNOMIAL;
  unsigned a = degree_of(fn, loop, inst_arg(def, 0), depth - 1),
           b = degree_of(fn, loop, inst_arg(def, 1), depth - 1);
  if (def->op == OP_SHL) return b ? NO_POLYNOMIAL : a;
  return def->op == OP_MUL ? MIN(a + b, NO_POLYNOMIAL) : MAX(a, b);
}

// A phi that adds up, or takes away, the values of a polynomial.
typedef struct {
  ValueId start, term;
  unsigned degree;
  Opcode op;
} Series;

static bool series_find(const Function *fn, const SimpleLoop *loop, const Inst *phi,
                        Series *series) {
  enum { DEEPEST_TERM = 3 };
  const Inst *update = value_def(fn, inst_arg(phi, loop->back_index));
  if (!update || (update->op != OP_ADD && update->op != OP_SUB)) return false;
  uint32_t own = update->op == OP_ADD && inst_arg(update, 1) == phi->dest;
  ValueId term = inst_arg(update, !own);
  *series = (Series){inst_arg(phi, loop->entry_index), term,
                     degree_of(fn, loop, term, DEEPEST_TERM), update->op};
  return inst_arg(update, own) == phi->dest && series->degree <= HIGHEST_DEGREE;
}

typedef struct {
  const Function *fn;
  const SimpleLoop *loop;
  const BitWord *unsafe;
  unsigned operations_left;
} Search;

static bool is_closed(Search *search, ValueId value) {
  const Function *fn = search->fn;
  const SimpleLoop *loop = search->loop;
  if (is_invariant(fn, loop, value))
    return !value_is_undefined(fn, value) && !(value_at(fn, value)->flags & VALUE_MAY_FAULT) &&
           !(search->unsafe && bitset_has(search->unsafe, value));
  if (!search->operations_left) return false;
  search->operations_left--;
  const Inst *def = value_def(fn, value);
  if (def->op != OP_PHI) {
    if (!inst_is(def, TRAIT_EXPRESSION) || def->op == OP_FREEZE || inst_effects(fn, def))
      return false;
    FOR_ARGS(arg, def)
      if (!is_closed(search, *arg)) return false;
    return true;
  }
  if (def->block != loop->header || !wrapping_width(fn, value)) return false;
  Induction induction;
  if (induction_of(fn, loop, value, &induction))
    return wrapping_width(fn, induction.step) && is_closed(search, induction.start) &&
           is_closed(search, induction.step);
  Series series;
  return series_find(fn, loop, def, &series) && is_closed(search, series.start) &&
         is_closed(search, series.term);
}

bool has_closed_form(const Function *fn, const SimpleLoop *loop, const BitWord *unsafe,
                     ValueId value) {
  return is_closed(&(Search){fn, loop, unsafe, MOST_OPERATIONS}, value);
}

static ValueId compute(Emitter at, Opcode op, ValueId a, ValueId b) {
  bool scales = op == OP_MUL || op == OP_UDIV || op == OP_DIV;
  if (value_equals(at.fn, b, scales) || (op == OP_MUL && value_equals(at.fn, a, 0))) return a;
  if (op == OP_MUL && value_equals(at.fn, b, 0)) return b;
  if (opcode_is(op, TRAIT_COMMUTATIVE) && value_equals(at.fn, a, scales)) return b;
  return emit_value(at, op, value_at(at.fn, a)->type, ARGS(a, b));
}

static ValueId compute_with(Emitter at, Opcode op, ValueId a, uint64_t constant) {
  return compute(at, op, a, value_constant(at.fn, value_at(at.fn, a)->type, constant));
}

// What is taken no times must not make the result poison.
static ValueId emit_multiple(Emitter at, ValueId count, ValueId value) {
  if (value_is_local(at.fn, value) &&
      at.fn->module->language->has_operation(OP_FREEZE, 0, value_at(at.fn, value)->type))
    value = emit_frozen(at, value);
  return compute(at, OP_MUL, count, value);
}

static bool has_unsigned_division(const Function *fn) {
  return fn->module->language->has_operation(OP_UDIV, 0, TYPE_I64);
}

// n choose 2. The even one of n and n - 1 is halved before the product can wrap.
static ValueId emit_pairs(Emitter at, ValueId n) {
  // A signed division is wrong only from 2^63 iterations on, which no run can finish.
  ValueId half = compute_with(at, has_unsigned_division(at.fn) ? OP_UDIV : OP_DIV, n, 2);
  ValueId rest = compute(at, OP_SUB, n, half);
  return compute(at, OP_MUL, half, compute_with(at, OP_SUB, compute(at, OP_ADD, rest, rest), 1));
}

// n choose 3. An exact division by 3 is a product with its inverse, which may wrap.
static ValueId emit_triples(Emitter at, ValueId n, ValueId pairs) {
  ValueId thrice = compute(at, OP_MUL, pairs, compute_with(at, OP_SUB, n, 2));
  return compute_with(at, OP_MUL, thrice, UINT64_MAX / 3 * 2 + 1);
}

// By Newton's forward differences: the first n terms add up to the sum of (n choose k + 1) times
// the k-th difference of the first terms.
static ValueId emit_series(Emitter at, const SimpleLoop *loop, Series series, ValueId iteration) {
  Function *fn = at.fn;
  TypeId type = value_at(fn, series.start)->type;
  ValueId differences[HIGHEST_DEGREE + 1], choices[HIGHEST_DEGREE + 1];
  for (unsigned k = 0; k <= series.degree; k++)
    differences[k] = emit_closed_form(fn, loop, series.term, value_constant(fn, TYPE_I64, k));
  for (unsigned order = 1; order <= series.degree; order++)
    for (unsigned k = series.degree; k >= order; k--)
      differences[k] = compute(at, OP_SUB, differences[k], differences[k - 1]);
  choices[0] = emit_resized(at, iteration, type, OP_ZEXT);
  bool is_narrower = wrapping_width(fn, choices[0]) < wrapping_width(fn, iteration);
  if (series.degree > 0)
    choices[1] =
        emit_resized(at, emit_pairs(at, is_narrower ? iteration : choices[0]), type, OP_ZEXT);
  if (series.degree > 1) choices[2] = emit_triples(at, choices[0], choices[1]);
  ValueId sum = series.start;
  for (unsigned k = 0; k <= series.degree; k++)
    sum = compute(at, series.op, sum, emit_multiple(at, choices[k], differences[k]));
  return sum;
}

static ValueId emit_induction(Emitter at, const Induction *induction, ValueId iteration) {
  Function *fn = at.fn;
  TypeId type = value_at(fn, induction->op == OP_PTRADD ? induction->step : induction->start)->type;
  if (induction->op == OP_GEP) type = integer_twin(fn, type);
  ValueId count = emit_resized(at, iteration, type, OP_ZEXT);
  ValueId distance = emit_multiple(at, count, emit_resized(at, induction->step, type, OP_SEXT));
  if (induction->op != OP_GEP) return compute(at, induction->op, induction->start, distance);
  InstId id =
      emit_inst(at, OP_GEP, value_at(fn, induction->start)->type, ARGS(induction->start, distance));
  inst_at(fn, id)->detail = value_def(fn, induction->next)->detail;
  return inst_at(fn, id)->dest;
}

static ValueId emit_phi(Emitter at, const SimpleLoop *loop, const Inst *phi, ValueId iteration) {
  if (iteration == NONE) return inst_arg(phi, loop->entry_index);
  Induction induction;
  if (induction_of(at.fn, loop, phi->dest, &induction))
    return emit_induction(at, &induction, iteration);
  Series series = {0};
  series_find(at.fn, loop, phi, &series);
  return emit_series(at, loop, series, iteration);
}

ValueId emit_closed_form(Function *fn, const SimpleLoop *loop, ValueId value, ValueId iteration) {
  if (is_invariant(fn, loop, value)) return value;
  Emitter at = emitter_at_end(fn, loop->preheader);
  if (value_def(fn, value)->op == OP_PHI)
    return emit_phi(at, loop, value_def(fn, value), iteration);
  InstId copy = inst_copy(fn, value_def(fn, value));
  for (uint32_t i = 0; i < inst_at(fn, copy)->arg_count; i++) {
    ValueId operand = emit_closed_form(fn, loop, inst_arg(inst_at(fn, copy), i), iteration);
    inst_args(inst_at(fn, copy))[i] = operand;
  }
  inst_set_dest(fn, copy, value_new_version(fn, value));
  inst_at(fn, copy)->flags = FLAG_MOVED;
  inst_insert_before(fn, at.before, copy);
  ValueId folded = fold_operation(fn, inst_at(fn, copy), inst_args(inst_at(fn, copy)));
  if (folded == NONE) return inst_at(fn, copy)->dest;
  inst_remove(fn, copy);
  return folded;
}

// Whether to count from the value before the first, whose test a guard has often made already.
static bool counts_from_before(const CountedExit *counted) {
  return counted->before != NONE && (counted->is_guarded || counted_exit_never_wraps(counted));
}

static bool needs_select(const CountedExit *counted) {
  return counted->test.stays != IF_NOT_EQUAL && !counted->is_guarded;
}

bool can_count_iterations(const Function *fn, const SimpleLoop *loop, const BitWord *unsafe,
                          const CountedExit *counted) {
  if (counted->count) return true;
  return (stride_size(counted->stride) == 1 || has_unsigned_division(fn)) &&
         (!needs_select(counted) || has_select(fn->module)) &&
         has_closed_form(fn, loop, unsafe, counted->test.tested) &&
         has_closed_form(fn, loop, unsafe, counted->test.bound);
}

ValueId emit_last_iteration(Function *fn, const SimpleLoop *loop, const CountedExit *counted) {
  const ExitTest *test = &counted->test;
  bool is_pointer = value_type(fn, test->bound)->kind == KIND_POINTER;
  TypeId type = value_at(fn, test->bound)->type;
  if (is_pointer) type = integer_twin(fn, type);
  if (counted->count) return value_constant(fn, type, counted->count - 1);

  Emitter at = emitter_at_end(fn, loop->preheader);
  bool from_before = counts_from_before(counted);
  ValueId origin = from_before ? counted->before : emit_closed_form(fn, loop, test->tested, NONE);
  ValueId low = emit_reinterpret(at, origin, type), high = emit_reinterpret(at, test->bound, type);
  if (counted->stride.step < 0) SWAP(ValueId, low, high);
  ValueId distance = compute(at, OP_SUB, high, low);
  uint64_t size = stride_size(counted->stride);
  if (test->stays == IF_NOT_EQUAL)
    return compute_with(at, OP_UDIV, compute_with(at, OP_SUB, distance, from_before ? size : 0),
                        size);
  distance = compute_with(at, OP_SUB, distance, test->stays & IF_EQUAL ? 0 : 1);
  ValueId last = compute_with(at, OP_ADD, compute_with(at, OP_UDIV, distance, size), !from_before);
  if (!needs_select(counted)) return last;
  ValueId enters = emit_comparison(at, test->stays, origin, test->bound, NONE);
  return emit_value(at, OP_SELECT, type, ARGS(enters, last, value_constant(fn, type, 0)));
}
