#include "analysis/address.h"
#include "analysis/use_counts.h"
#include "pass/value/library_call.h"

bool call_is(const LibraryCall *call, Str name, const char *kinds) {
  if (!str_equal(call->name, name) || call->arg_count + 1 != strlen(kinds)) return false;
  for (uint32_t i = 0; kinds[i]; i++) {
    TypeId id = i ? value_at(call->fn, call->args[i - 1])->type : call->type;
    const Type *type = function_type_at(call->fn, id);
    if (kinds[i] == 'p' ? id != TYPE_PTR
                        : type->kind != KIND_INTEGER || type->bits < 16 || type->bits > 64)
      return false;
  }
  return true;
}

Str constant_string(const LibraryCall *call, ValueId pointer) {
  enum { LONGEST = 128 };
  Function *fn = call->fn;
  Arena *scratch = call->run->scratch;
  Address address = address_of(fn, pointer);
  SymbolId global = global_behind(fn, scratch, address.base, &address.offset);
  if (global == NONE || address.index != NONE ||
      (symbol_at(fn->module, global)->flags & (SYMBOL_READ_ONLY | SYMBOL_REPLACEABLE)) !=
          SYMBOL_READ_ONLY)
    return (Str){0};
  char text[LONGEST];
  for (size_t length = 0; length < LONGEST; length++) {
    ValueId byte = fn->module->language->initial_value(fn, scratch, global,
                                                       (uint64_t)address.offset + length, TYPE_I8);
    if (byte == NONE || !value_is_constant(fn, byte)) break;
    text[length] = (char)value_at(fn, byte)->bits;
    if (!text[length]) return arena_copy_str(scratch, (Str){text, length});
  }
  return (Str){0};
}

static bool is_candidate(const Function *fn, const Inst *inst) {
  if (inst->op != OP_CALL || inst->block == NONE || inst->dest == NONE || inst->arg_count < 2 ||
      inst->arg_count > 4 ||
      inst->detail & (CALL_NO_BUILTIN | CALL_MUST_TAIL | CALL_HAS_BUNDLES | CALL_BY_VALUE))
    return false;
  const Symbol *callee = inst_callee(fn, inst);
  return callee && !callee->body && !str_starts_with(callee->name, STR("_Z")) &&
         (callee->intrinsic == INTRINSIC_NONE || callee->intrinsic == INTRINSIC_OTHER);
}

static bool fold_call(PassRun *run, InstId id, bool result_is_used) {
  Function *fn = run->fn;
  Inst *inst = inst_at(fn, id);
  inst_resolve_args(fn, inst);
  LibraryCall call = {.run = run,
                      .fn = fn,
                      .id = id,
                      .name = inst_callee(fn, inst)->name,
                      .type = value_at(fn, inst->dest)->type,
                      .arg_count = inst->arg_count - 1U,
                      .result_is_used = result_is_used};
  for (uint32_t i = 0; i < call.arg_count; i++) call.args[i] = inst_arg(inst, i + 1);
  ValueId value = fold_string_call(&call);
  if (value == NONE) value = fold_output_call(&call);
  if (value == NONE) value = fold_math_call(&call);
  if (value == NONE) return false;
  if (result_is_used)
    REMARK(run, id, "folded %I to %V", id, value);
  else
    REMARK(run, id, "did the work of %I more simply", id);
  inst_replace(fn, id, value);
  return true;
}

static bool run_fold_calls(PassRun *run) {
  Function *fn = run->fn;
  const uint32_t *uses = NULL;
  bool changed = false;
  for (InstId id = 0, count = fn->insts.count; id < count; id++) {
    if (!is_candidate(fn, inst_at(fn, id))) continue;
    if (!uses) uses = count_uses(run->scratch, fn);
    changed |= fold_call(run, id, uses[inst_at(fn, id)->dest]);
  }
  return changed;
}

static bool has_c_library(const Module *module) {
  return module->language->initial_value && module->language->make_type;
}

const Pass pass_fold_calls = {
    .name = "fold-calls",
    .summary = "fold calls of the C library whose arguments are known",
    .textbook_name = "library call simplification",
    .llvm_name = "instcombine",
    .description =
        "The length, order and contents of constant strings become constants, and so do "
        "mathematical functions of constants. pow(x, 2) becomes a product, a strcpy of a constant "
        "a memcpy, and a printf that formats nothing a puts or a putchar. A call that is marked "
        "nobuiltin is left alone, as is a function that the module defines.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .preserves_cfg = true,
    .suits = has_c_library,
    .run_on_function = run_fold_calls,
};
