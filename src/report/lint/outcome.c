// How a branch went, in words. A front end turns `if (!p)` into a test of `p` with its ways
// swapped, so "true" and "false" would mislead there: it is the value that is described.
#include "report/lint/linter.h"

static ValueId without_casts(const Function *fn, ValueId value) {
  enum { MOST_CASTS = 3 };
  for (unsigned casts = 0; casts < MOST_CASTS; casts++) {
    const Inst *def = value_def(fn, value);
    if (!def || (def->op != OP_ZEXT && def->op != OP_SEXT)) break;
    value = inst_arg(def, 0);
  }
  return value;
}

// The name of the source's variable that the value was loaded from, or nothing.
static Str variable_loaded(const Linter *linter, ValueId value) {
  const Inst *load = value_def(linter->fn, without_casts(linter->fn, value));
  if (!load || load->op != OP_LOAD) return STR("");
  const Value *address = value_at(linter->fn, inst_arg(load, 0));
  if (address->kind == VALUE_SYMBOL) {
    Str name = symbol_at(linter->fn->module, address->symbol)->name;
    return *name.at == '_' || memchr(name.at, '.', name.length) ? STR("") : name;
  }
  return linter->source ? linter->source[inst_arg(load, 0)].name : STR("");
}

Outcome outcome_of(const Linter *linter, ValueId tested, bool holds) {
  const Function *fn = linter->fn;
  const Inst *def = linter->has_debug_info ? value_def(fn, tested) : NULL;
  Outcome outcome = {holds ? "true" : "false", STR(""), false};
  if (!def) return outcome;
  if (def->op == OP_ICMP && is_test_of_zero(fn, def)) {
    bool is_pointer = value_type(fn, inst_arg(def, 0))->kind == KIND_POINTER;
    static const char *const states[2][2] = {{"zero", "non-zero"}, {"null", "non-null"}};
    outcome.state = states[is_pointer][holds];
  } else if (def->op != OP_TRUNC) {
    outcome.is_of_value = inst_is_call(def);
    return outcome;
  }
  outcome.variable = variable_loaded(linter, inst_arg(def, 0));
  outcome.is_of_value = true;
  return outcome;
}
