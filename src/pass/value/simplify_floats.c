// Floating-point identities that rest on facts about the formats, beyond what rules can state.
#include "analysis/match.h"
#include "pass/cost.h"
#include "pass/value/simplifier.h"
#include <math.h>

static double number_in(const Function *fn, ValueId constant) {
  return double_from_bits(value_at(fn, constant)->bits);
}

// The reciprocal of a power of two is exact. `arcp` allows any.
static ValueId multiply_by_reciprocal(Function *fn, InstId id) {
  Inst *inst = inst_at(fn, id);
  TypeId type = value_at(fn, inst->dest)->type;
  if (!value_is_constant(fn, inst_arg(inst, 1))) return NONE;
  double divisor = number_in(fn, inst_arg(inst, 1));
  double reciprocal = type == TYPE_F32 ? 1.0F / (float)divisor : 1.0 / divisor;
  int exponent;
  if (!(type == TYPE_F32 ? isnormal((float)reciprocal) : isnormal(reciprocal)) ||
      (fabs(frexp(divisor, &exponent)) != 0.5 && !(inst->flags & FLAG_ARCP)))
    return NONE;
  inst->op = OP_FMUL;
  inst->flags |= FLAG_MOVED;
  inst_args(inst)[1] = value_constant(fn, type, double_to_bits(reciprocal));
  return inst->dest;
}

// The float that a double was made from, or NONE.
static ValueId as_float(Function *fn, ValueId value) {
  ValueId source, unused;
  if (value_at(fn, value)->type != TYPE_F64) return NONE;
  if (value_is_constant(fn, value))
    return (float)number_in(fn, value) == number_in(fn, value)
               ? value_constant(fn, TYPE_F32, value_at(fn, value)->bits)
               : NONE;
  return is_made_by(fn, value, OP_FPEXT, &source, &unused) && value_at(fn, source)->type == TYPE_F32
             ? source
             : NONE;
}

// Makes the instruction do what `model` does to doubles, to the floats that they came from.
static ValueId redo_on_floats(Function *fn, InstId id, Inst model) {
  ValueId a = as_float(fn, value_resolve(fn, inst_arg(&model, 0)));
  ValueId b = as_float(fn, value_resolve(fn, inst_arg(&model, model.arg_count - 1)));
  if (a == NONE || b == NONE) return NONE;
  inst_rewrite(fn, id, model.op, (ValueId[]){a, b}, model.arg_count);
  inst_at(fn, id)->detail = model.detail;
  // A double may be finite where the float is not.
  inst_at(fn, id)->flags |= model.flags & FLAGS_PROMISES & ~FLAG_NINF;
  return inst_at(fn, id)->dest;
}

// A double has over twice a float's digits, so rounding a sum, product or quotient to it first
// changes nothing (Figueroa, "When is double rounding innocuous?").
static ValueId narrow_arithmetic(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id), *def = value_def(fn, inst_arg(inst, 0));
  bool rounds_once = def && ((def->op >= OP_FADD && def->op <= OP_FDIV) || def->op == OP_FNEG);
  return rounds_once && value_at(fn, inst->dest)->type == TYPE_F32 &&
                 has_one_use(simplifier, def->dest)
             ? redo_on_floats(fn, id, *def)
             : NONE;
}

enum { IF_ANY = IF_EQUAL | IF_NOT_EQUAL | IF_UNORDERED };

// The ways in which a comparison of the two can come out.
static Predicate possible_outcomes(Function *fn, ValueId a, ValueId b) {
  if (!value_is_constant(fn, b)) return a == b ? IF_EQUAL | IF_UNORDERED : IF_ANY;
  double bound = number_in(fn, b);
  if (isnan(bound)) return IF_UNORDERED;
  const Inst *def = value_def(fn, a);
  double least = def && inst_intrinsic(fn, def) == INTRINSIC_FABS ? 0 : -INFINITY;
  return IF_UNORDERED | (least < bound ? IF_LESS : 0) | (least <= bound ? IF_EQUAL : 0) |
         (bound < INFINITY ? IF_GREATER : 0);
}

static ValueId simplify_comparison(Function *fn, InstId id) {
  const Inst *inst = inst_at(fn, id);
  Predicate possible = possible_outcomes(fn, inst_arg(inst, 0), inst_arg(inst, 1));
  Predicate wanted = inst->detail & possible;
  if (value_at(fn, inst->dest)->type == TYPE_BOOL && (!wanted || wanted == possible))
    return value_constant(fn, TYPE_BOOL, wanted != 0);
  return redo_on_floats(fn, id, *inst);
}

// A predicate is a set of outcomes, so two comparisons of the same numbers make one.
static ValueId merge_comparisons(Function *fn, InstId id) {
  ValueId result = inst_at(fn, id)->dest, first, second, a, b, c, d;
  if (value_at(fn, result)->type != TYPE_BOOL) return NONE;
  bool is_and = is_logical(fn, result, OP_AND, &first, &second);
  if ((!is_and && !is_logical(fn, result, OP_OR, &first, &second)) ||
      !is_made_by(fn, first, OP_FCMP, &a, &b) || !is_made_by(fn, second, OP_FCMP, &c, &d) ||
      !((a == c && b == d) || (a == d && b == c)))
    return NONE;
  Predicate own = value_def(fn, first)->detail, other = value_def(fn, second)->detail;
  if (a != c) other = predicate_swapped(other);
  inst_rewrite(fn, id, OP_FCMP, (ValueId[]){a, b}, 2);
  inst_at(fn, id)->detail = is_and ? own & other : own | other;
  return result;
}

ValueId simplify_floats(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id);
  if (fn->flags & FUNCTION_STRICT_FLOAT || !has_back_end(fn->module)) return NONE;
  switch (inst->op) {
  case OP_FDIV: return multiply_by_reciprocal(fn, id);
  case OP_FCMP: return simplify_comparison(fn, id);
  case OP_AND:
  case OP_OR:
  case OP_SELECT: return merge_comparisons(fn, id);
  case OP_FPTRUNC: return narrow_arithmetic(simplifier, id);
  default: return NONE;
  }
}
