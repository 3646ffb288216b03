#include "target/target.h"

typedef struct {
  const Module *module;
  sl_target target;
} Check;

static const char *target_name(const Check *check) {
  if (check->target == SL_TARGET_LLVM) return "LLVM IR";
  return check->target == SL_TARGET_MASM ? "Miden Assembly" : "WebAssembly";
}

// What is wrong with the type, or null.
static const char *type_problem(const Check *check, TypeId type) {
  while (type_at(&check->module->types, type)->element != NONE)
    type = type_at(&check->module->types, type)->element;
  if (type == TYPE_ANY) return "the dynamic type `any` is for the interpreter only";
  return type == TYPE_F64 && check->target == SL_TARGET_MASM
             ? "the Miden VM has no floating-point numbers (`float`)"
             : NULL;
}

static const char *inst_problem(const Check *check, const Function *fn, const Inst *inst) {
  if (inst->op == OP_SPECULATE || inst->op == OP_COMMIT || inst->op == OP_GUARD)
    return "speculation (`speculate`, `guard`, `commit`) is for the interpreter only";
  if (inst->op == OP_FAULT || (inst->op == OP_CALL && !called_function(fn, inst)))
    return "this instruction is not well formed";
  if (inst_is(inst, TRAIT_EXPRESSION) &&
      !check->module->language->has_operation(inst->op, inst->detail,
                                              value_at(fn, inst->dest)->type))
    return "Bril has no such operation";
  const char *problem =
      inst->dest != NONE ? type_problem(check, value_at(fn, inst->dest)->type) : NULL;
  for (uint32_t i = inst->op == OP_CALL; !problem && i < inst->arg_count; i++)
    problem = type_problem(check, value_at(fn, inst_arg(inst, i))->type);
  return problem;
}

static _Noreturn void refuse(const Check *check, const Function *fn, Location where,
                             const char *problem) {
  fail_at(check->module->context, SL_ERROR_UNSUPPORTED, where, "cannot compile @%.*s to %s: %s",
          STR_ARGS(function_name(fn)), target_name(check), problem);
}

static void check_function(const Check *check, const Function *fn) {
  const char *problem =
      fn->flags & FUNCTION_UNREAD ? "its body was not read" : type_problem(check, fn->return_type);
  FOR_EACH(ValueId, param, fn->params)
    if (!problem) problem = type_problem(check, value_at(fn, *param)->type);
  if (problem) refuse(check, fn, module_locate(check->module, fn->origin), problem);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      problem = inst_problem(check, fn, inst_at(fn, id));
      if (problem) refuse(check, fn, inst_location(fn, id), problem);
    }
}

void target_check(const Module *module, sl_target target) {
  Check check = {module, target};
  if (!module->language->runnable)
    fail_at(module->context, SL_ERROR_UNSUPPORTED, module_locate(module, NONE),
            "only Bril can be compiled to %s, and this is %s", target_name(&check),
            module->language->name);
  FOR_EACH(Function *, fn, module->functions) check_function(&check, *fn);
  if (target == SL_TARGET_LLVM && !target_main(module))
    fail_at(module->context, SL_ERROR_UNSUPPORTED, module_locate(module, NONE),
            "cannot compile to LLVM IR: a native program needs a @main");
  // Where no instruction shows it, a variable may still hold another type than it declares.
  FOR_EACH(Function *, fn, module->functions)
    if ((*fn)->flags & FUNCTION_DYNAMIC)
      fail_at(module->context, SL_ERROR_UNSUPPORTED, module_locate(module, NONE),
              "cannot compile to %s: the program uses `any`, or is not well formed",
              target_name(&check));
}

const Function *target_main(const Module *module) {
  SymbolId symbol = interner_find(&module->symbol_names, STR("main"));
  return symbol != NONE ? symbol_at(module, symbol)->body : NULL;
}
