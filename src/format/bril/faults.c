#include "format/bril/faults.h"
#include "format/bril/operations.h"

Str fault_name(const Function *fn, ValueId value) {
  NameId name = value_at(fn, value)->name;
  return name == NONE ? STR("(unnamed)") : name_text(fn, name);
}

const char *fault_type_name(TypeId type) {
  switch (type) {
  case TYPE_VOID: return "undef";
  case TYPE_I64: return "int";
  case TYPE_BOOL: return "bool";
  case TYPE_F64: return "float";
  case TYPE_CHAR: return "char";
  default: return "Pointer";
  }
}

void fault_write_operand(Out *out, const Function *fn, const Inst *inst, uint32_t index,
                         bool is_unset, TypeId wanted) {
  if (inst->op == OP_GET) {
    out_printf(out, "get without corresponding set for %.*s", STR_ARGS(fault_name(fn, inst->dest)));
  } else if (is_unset) {
    out_printf(out, "undefined variable %.*s", STR_ARGS(fault_name(fn, inst_arg(inst, index))));
  } else if (inst->op == OP_PRINT) {
    out_cstr(out, "print of undefined value");
  } else if (inst->op == OP_CALL) {
    out_cstr(out, "function argument type mismatch");
  } else if (inst->op == OP_RET) {
    out_cstr(out, SAYS_WRONG_RESULT);
  } else {
    Str name = operation_name(operation_for(inst->op, inst->detail));
    out_printf(out, "%.*s argument %u must be a %s", STR_ARGS(name), index,
               fault_type_name(wanted));
  }
}

const char *fault_of_argument(TypeId type) {
  switch (type) {
  case TYPE_I64: return "int argument to main must be a whole number that fits in 64 bits";
  case TYPE_BOOL: return "boolean argument to main must be 'true'/'false'";
  case TYPE_F64: return "float argument to main must not be 'NaN'";
  case TYPE_CHAR: return "char argument to main must have one character";
  default: return "a parameter of main must be an int, bool, float or char";
  }
}
