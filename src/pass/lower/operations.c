// Replaces the operations and intrinsics that the machine lacks, until none is left.
#include "pass/lower/builtins.h"

static const struct {
  Str name;
  Builtin builtin;
} builtin_names[] = {
#define BUILTIN(id, name) {{name, sizeof(name) - 1}, BUILTIN_##id},
#define ALSO BUILTIN
#include "pass/lower/builtins.def"
#undef BUILTIN
#undef ALSO
};

static Str after(Str text, size_t skipped) {
  return (Str){text.at + skipped, text.length - skipped};
}

static bool starts_with_word(Str text, Str word) {
  return str_starts_with(text, word) && (text.length == word.length || text.at[word.length] == '.');
}

Builtin builtin_called(const Function *fn, const Inst *inst) {
  const Symbol *callee = inst_callee(fn, inst);
  if (!callee || callee->intrinsic != INTRINSIC_OTHER)
    return callee ? callee->intrinsic : INTRINSIC_NONE;
  Str name = after(callee->name, strlen("llvm."));
  for (size_t i = 0; i < COUNT_OF(builtin_names); i++)
    if (*name.at == *builtin_names[i].name.at && starts_with_word(name, builtin_names[i].name))
      return builtin_names[i].builtin;
  return BUILTIN_UNKNOWN;
}

static bool is_word(TypeId type) { return type == TYPE_I32 || type == TYPE_I64; }
static bool is_machine_float(TypeId type) { return type == TYPE_F32 || type == TYPE_F64; }

bool builtin_is_native(const Function *fn, const LowerTarget *target, const Inst *call,
                       Builtin builtin) {
  TypeId type = call->dest != NONE ? value_at(fn, call->dest)->type : TYPE_VOID;
  TypeId operand = call->arg_count > 1 ? value_at(fn, inst_arg(call, 1))->type : TYPE_VOID;
  switch (builtin) {
  case INTRINSIC_TRAP:
  case BUILTIN_TRAP: return true;
  case BUILTIN_STACK_SAVE: return type != TYPE_VOID && register_type(fn->module, type) == TYPE_I32;
  case BUILTIN_STACK_RESTORE: return call->arg_count == 2;
  case BUILTIN_FRAME_ADDRESS: return operand == TYPE_I32 && value_equals(fn, inst_arg(call, 1), 0);
  case BUILTIN_MEMORY_SIZE: return type == TYPE_I32;
  case BUILTIN_MEMORY_GROW: return type == TYPE_I32 && call->arg_count == 3;
  case INTRINSIC_CTPOP:
  case INTRINSIC_CTLZ:
  case INTRINSIC_CTTZ: return is_word(type);
  case INTRINSIC_FSHL:
  case INTRINSIC_FSHR: return is_word(type) && inst_arg(call, 1) == inst_arg(call, 2);
  case INTRINSIC_FABS:
  case INTRINSIC_SQRT:
  case INTRINSIC_FLOOR:
  case INTRINSIC_CEIL:
  case INTRINSIC_FTRUNC:
  case INTRINSIC_RINT:
  case INTRINSIC_NEARBYINT:
  case INTRINSIC_COPYSIGN:
  case BUILTIN_ROUND_EVEN:
  case BUILTIN_MINIMUM:
  case BUILTIN_MAXIMUM: return is_machine_float(type) && operand == type;
  case BUILTIN_FPTOSI_SAT:
  case BUILTIN_FPTOUI_SAT: return target->saturates && is_word(type) && is_machine_float(operand);
  case BUILTIN_FPTOSI_OR_TRAP:
  case BUILTIN_FPTOUI_OR_TRAP: return is_word(type) && is_machine_float(operand);
  default: return false;
  }
}

ValueId make_named_intrinsic(Lowering *l, const char *name, ValueId a, ValueId b) {
  Out full = out_to_memory(l->scratch);
  out_printf(&full, "llvm.%s.f%u", name, value_width(l, a));
  return make_library_call(l, out_text(&full), INTRINSIC_OTHER, 0, type_id(l, a), ARGS(a, b));
}

// Such as "llvm.fabs.f32" for "llvm.fabs.v4f32".
static Str name_for_one_lane(Arena *arena, Str name) {
  Out out = out_to_memory(arena);
  for (size_t i = 0; i < name.length; i++) {
    out_char(&out, name.at[i]);
    if (name.at[i] != '.' || i + 2 >= name.length || name.at[i + 1] != 'v') continue;
    size_t end = i + 2;
    while (end < name.length && name.at[end] >= '0' && name.at[end] <= '9') end++;
    if (end > i + 2) i = end - 1;
  }
  return out_text(&out);
}

static ValueId lane_of(Lowering *l, ValueId value, uint32_t lane) {
  const Type *type = value_type(l->fn, value);
  if (type->kind != KIND_VECTOR) return value;
  return make_value(l, OP_EXTRACTELEMENT, type->element, ARGS(value, make_int(l, TYPE_I32, lane)));
}

static ValueId repeat_for_lane(Lowering *l, uint32_t lane, TypeId type) {
  Inst model = *inst_at(l->fn, l->before);
  ValueId *args = NEW_ARRAY(l->scratch, ValueId, model.arg_count);
  for (uint32_t i = 0; i < model.arg_count; i++) args[i] = lane_of(l, current_arg(l, i), lane);
  const Symbol *callee = inst_callee(l->fn, &model);
  if (callee)
    return make_library_call(l, name_for_one_lane(l->scratch, callee->name), callee->intrinsic,
                             model.effects, type, args + 1, model.arg_count - 1);
  Inst *inst =
      inst_at(l->fn, inst_emit(l->fn, l->before, model.op, type, NONE, args, model.arg_count));
  inst->detail = model.detail;
  return inst->dest;
}

// The result is a vector, or a pair of them.
static ValueId lane_by_lane(Lowering *l) {
  const Type *type = described(l, current_type(l));
  bool is_pair = type->kind == KIND_STRUCT;
  ValueId vectors[2];
  TypeId lanes[2];
  for (unsigned i = 0; i <= is_pair; i++) {
    vectors[i] = value_undefined(l->fn, is_pair ? type->fields[i] : current_type(l), VALUE_POISON);
    lanes[i] = value_type(l->fn, vectors[i])->element;
  }
  TypeId each =
      is_pair ? module_type(l->fn->module, l->scratch, (TypeShape){FORM_STRUCT, NONE, 2, lanes})
              : lanes[0];
  for (uint32_t lane = 0; lane < value_type(l->fn, vectors[0])->count; lane++) {
    ValueId result = repeat_for_lane(l, lane, each);
    for (unsigned i = 0; i <= is_pair; i++) {
      ValueId part =
          is_pair ? make_value(l, OP_EXTRACTVALUE, lanes[i], ARGS(result, make_int(l, TYPE_I32, i)))
                  : result;
      vectors[i] = make_value(l, OP_INSERTELEMENT, type_id(l, vectors[i]),
                              ARGS(vectors[i], part, make_int(l, TYPE_I32, lane)));
    }
  }
  return is_pair ? make_pair(l, current_type(l), vectors[0], vectors[1]) : vectors[0];
}

static bool gives_vectors(const Lowering *l) {
  const Type *type = described(l, current_type(l));
  if (type->kind == KIND_STRUCT && type->count == 2) type = described(l, type->fields[0]);
  return type->kind == KIND_VECTOR;
}

// In the order of the lanes, after any starting value.
static ValueId reduce(Lowering *l, Str name) {
  static const struct {
    const char *name;
    Opcode op;
    Intrinsic intrinsic;
  } kinds[] = {{"add", OP_ADD, 0},
               {"mul", OP_MUL, 0},
               {"and", OP_AND, 0},
               {"or", OP_OR, 0},
               {"xor", OP_XOR, 0},
               {"fadd", OP_FADD, 0},
               {"fmul", OP_FMUL, 0},
               {"smin", OP_CALL, INTRINSIC_SMIN},
               {"smax", OP_CALL, INTRINSIC_SMAX},
               {"umin", OP_CALL, INTRINSIC_UMIN},
               {"umax", OP_CALL, INTRINSIC_UMAX},
               {"fmin", OP_CALL, INTRINSIC_MINNUM},
               {"fmax", OP_CALL, INTRINSIC_MAXNUM},
               {"fminimum", OP_CALL, INTRINSIC_OTHER},
               {"fmaximum", OP_CALL, INTRINSIC_OTHER}};
  size_t kind = 0;
  while (kind < COUNT_OF(kinds) && !starts_with_word(name, str_of(kinds[kind].name))) kind++;
  if (kind == COUNT_OF(kinds)) return NONE;
  bool has_start = inst_at(l->fn, l->before)->arg_count == 3;
  ValueId vector = current_arg(l, 1 + has_start), result = lane_of(l, current_arg(l, 1), 0);
  for (uint32_t i = !has_start; i < value_type(l->fn, vector)->count; i++) {
    ValueId lane = lane_of(l, vector, i);
    result = kinds[kind].op != OP_CALL ? make_binary(l, kinds[kind].op, result, lane)
             : kinds[kind].intrinsic == INTRINSIC_OTHER
                 ? make_named_intrinsic(l, kinds[kind].name + 1, result, lane)
                 : make_intrinsic(l, kinds[kind].intrinsic, ARGS(result, lane));
  }
  return result;
}

static ValueId expand_value(Lowering *l, Builtin builtin, Str name) {
  TypeId type = current_type(l);
  switch (builtin) {
  case BUILTIN_UNKNOWN: return NONE;
  case INTRINSIC_EXPECT:
  case BUILTIN_IDENTITY: return current_arg(l, 1);
  case BUILTIN_ONE: return make_int(l, type, 1);
  case BUILTIN_FRAME_ADDRESS: // a caller's, which cannot be found
  case BUILTIN_ZERO: return make_int(l, type, 0);
  case BUILTIN_IS_CONSTANT: return make_int(l, type, value_is_constant(l->fn, current_arg(l, 1)));
  case BUILTIN_OBJECT_SIZE:
    return make_int(l, type, value_equals(l->fn, current_arg(l, 2), 0) ? -1 : 0);
  case BUILTIN_REDUCE:
    return reduce(l, after(name, MIN(name.length, strlen("llvm.vector.reduce."))));
  default: break;
  }
  if (gives_vectors(l)) return lane_by_lane(l);
  ValueId result = expand_integer_builtin(l, builtin);
  return result != NONE ? result : expand_float_builtin(l, builtin);
}

static void lower_builtin(Lowering *l, Builtin builtin) {
  enum { POINTER_SIZE = 4 };
  Str name = inst_callee(l->fn, inst_at(l->fn, l->before))->name;
  TypeId type = current_type(l);
  ValueId result = NONE;
  switch (builtin) {
  case INTRINSIC_LIFETIME:
  case BUILTIN_VA_START: return; // for later steps
  case INTRINSIC_ASSUME:
  case BUILTIN_NOTHING:
    if (type != TYPE_VOID) result = value_undefined(l->fn, type, VALUE_UNDEF);
    break;
  case INTRINSIC_MEMCPY:
  case INTRINSIC_MEMMOVE:
  case INTRINSIC_MEMSET:
  case BUILTIN_MEMCPY_INLINE:
  case BUILTIN_MEMSET_INLINE:
    if (!expand_memory_builtin(l, builtin)) return;
    break;
  case BUILTIN_VA_COPY:
    make_copy(l, (Place){current_arg(l, 1), POINTER_SIZE, false},
              (Place){current_arg(l, 2), POINTER_SIZE, false}, POINTER_SIZE);
    break;
  default:
    if (type != TYPE_VOID) result = expand_value(l, builtin, name);
    if (result == NONE) lowering_refuse(l, "the intrinsic @%.*s", STR_ARGS(name));
  }
  replace_current(l, result);
}

static void lower_operation(Lowering *l) {
  Inst *inst = inst_at(l->fn, l->before);
  if (inst->op == OP_CALL) {
    inst_resolve_args(l->fn, inst);
    Builtin builtin = builtin_called(l->fn, inst);
    if (builtin && !builtin_is_native(l->fn, l->target, inst, builtin)) lower_builtin(l, builtin);
  } else if (inst->op == OP_OPAQUE) {
    replace_current(l, expand_opaque(l));
  } else if (needs_runtime(l, inst)) {
    replace_current(l, gives_vectors(l) ? lane_by_lane(l) : expand_with_runtime(l));
  }
}

void lower_operations(Lowering *l) {
  // New instructions come last in the table, so they get their turn too.
  for (InstId id = 0; id < l->fn->insts.count; id++) {
    l->before = id;
    if (inst_at(l->fn, id)->block != NONE) lower_operation(l);
  }
}
