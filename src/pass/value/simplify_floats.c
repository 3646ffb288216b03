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

ValueId simplify_floats(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id);
  if (fn->flags & FUNCTION_STRICT_FLOAT || !has_back_end(fn->module)) return NONE;
  switch (inst->op) {
  case OP_FDIV: return multiply_by_reciprocal(fn, id);
  case OP_FCMP: return redo_on_floats(fn, id, *inst);
  case OP_FPTRUNC: return narrow_arithmetic(simplifier, id);
  default: return NONE;
  }
}
