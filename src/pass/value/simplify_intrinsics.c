// The intrinsics that rules cannot speak of: those that give two results, or ask the compiler.
#include "analysis/address.h"
#include "pass/value/simplifier.h"

static bool is_checked(Intrinsic intrinsic) {
  return intrinsic_is_pure(intrinsic) && intrinsic_info(intrinsic).form == TAKES_CHECKED;
}

// A field of the result of an operation `with.overflow`, where it is known whether it overflows.
static ValueId simplify_checked(Simplifier *simplifier, InstId id, const Inst *call) {
  static const struct {
    Opcode op;
    unsigned promise;
  } operations[] = {{OP_ADD, FLAG_NSW}, {OP_ADD, FLAG_NUW}, {OP_SUB, FLAG_NSW},
                    {OP_SUB, FLAG_NUW}, {OP_MUL, FLAG_NSW}, {OP_MUL, FLAG_NUW}};
  Function *fn = simplifier->fn;
  unsigned which = inst_intrinsic(fn, call) - INTRINSIC_SADD_OVERFLOW;
  Opcode op = operations[which].op;
  unsigned promise = operations[which].promise;
  ValueId a = value_resolve(fn, inst_arg(call, 1)), b = value_resolve(fn, inst_arg(call, 2));
  if (!has_range(fn, a)) return NONE;
  Range left = range_here(simplifier->ranges, a), right = range_here(simplifier->ranges, b);
  bool fits = range_promises(op, left, right, left.width) & promise;
  if (!fits && !range_is_empty(range_of_operation(op, promise, left, right, left.width)))
    return NONE;
  if (value_equals(fn, inst_arg(inst_at(fn, id), 1), 1))
    return value_constant(fn, TYPE_BOOL, !fits);
  inst_rewrite(fn, id, op, ARGS(a, b));
  inst_at(fn, id)->flags |= fits ? promise : 0;
  return inst_at(fn, id)->dest;
}

// What is left of a stack slot from a known place in it. The back end settles the other cases.
static ValueId object_size(Function *fn, const Inst *call) {
  Address address = address_of(fn, inst_arg(call, 1));
  const Inst *slot = value_def(fn, address.base);
  uint64_t size = slot && slot->op == OP_ALLOCA ? allocation_size(fn, slot) : 0;
  if (address.index != NONE || (uint64_t)address.offset >= size) return NONE;
  return value_constant(fn, value_at(fn, call->dest)->type, size - (uint64_t)address.offset);
}

static ValueId answer_question(const Simplifier *simplifier, const Inst *call) {
  Function *fn = simplifier->fn;
  Str name = inst_callee(fn, call)->name;
  TypeId type = value_at(fn, call->dest)->type;
  if (call->arg_count < 2 || call->detail & CALL_HAS_BUNDLES ||
      function_type_at(fn, type)->kind != KIND_INTEGER)
    return NONE;
  if (str_starts_with(name, STR("llvm.objectsize.")) && has_range(fn, call->dest))
    return object_size(fn, call);
  if (!str_starts_with(name, STR("llvm.is.constant.")) || type != TYPE_BOOL) return NONE;
  if (value_is_constant(fn, inst_arg(call, 1))) return value_constant(fn, TYPE_BOOL, true);
  return simplifier->is_late && value_is_local(fn, inst_arg(call, 1))
             ? value_constant(fn, TYPE_BOOL, false)
             : NONE;
}

ValueId simplify_intrinsics(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id);
  if (inst_intrinsic(fn, inst) == INTRINSIC_OTHER) return answer_question(simplifier, inst);
  const Inst *call = inst->op == OP_EXTRACTVALUE ? value_def(fn, inst_arg(inst, 0)) : NULL;
  return call && is_checked(inst_intrinsic(fn, call)) ? simplify_checked(simplifier, id, call)
                                                      : NONE;
}
