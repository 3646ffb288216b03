// The types of operands and results. TYPE_ANY fits everywhere.
#include "ir/verifier.h"
#include "ir/verify.h"

typedef struct {
  Verifier *verifier;
  const Function *fn;
  InstId id;
  const Inst *inst;
  InstId *switch_of_case; // for each value, the last switch that had it as a case; made on demand
} Typing;

static TypeId type_of(const Typing *t, ValueId value) { return value_at(t->fn, value)->type; }
static TypeId operand(const Typing *t, uint32_t index) {
  return type_of(t, inst_arg(t->inst, index));
}
static TypeId result(const Typing *t) { return type_of(t, t->inst->dest); }
static const Type *described(const Typing *t, TypeId type) { return function_type_at(t->fn, type); }

// The type of a vector's lanes, or else the type itself.
static TypeId lane(const Typing *t, TypeId type) {
  return described(t, type)->kind == KIND_VECTOR ? described(t, type)->element : type;
}
static uint64_t lane_count(const Typing *t, TypeId type) {
  return described(t, type)->kind == KIND_VECTOR ? described(t, type)->count : 0;
}

static bool fits(const Typing *t, TypeId a, TypeId b) {
  while (a != b && a != TYPE_ANY && b != TYPE_ANY) {
    const Type *left = described(t, a), *right = described(t, b);
    if (left->kind != KIND_POINTER || right->kind != KIND_POINTER) return false;
    a = left->element;
    b = right->element;
    if (a == NONE || b == NONE || a == b) return false; // they differ in their address spaces
  }
  return true;
}

static void expect(Typing *t, const char *what, TypeId actual, TypeId wanted) {
  if (!fits(t, actual, wanted))
    verifier_fault(t->verifier, t->id, "%s of `%O` has type %T, but must have type %T", what,
                   t->inst->op, actual, wanted);
}

static bool expect_kind(Typing *t, const char *what, TypeId type, TypeKind kind) {
  static const char *const names[] = {[KIND_INTEGER] = "an integer",
                                      [KIND_FLOAT] = "a float",
                                      [KIND_POINTER] = "a pointer",
                                      [KIND_CHAR] = "a character",
                                      [KIND_VECTOR] = "a vector"};
  if (described(t, type)->kind == kind) return true;
  if (type != TYPE_ANY)
    verifier_fault(t->verifier, t->id, "%s of `%O` has type %T, but must be %s", what, t->inst->op,
                   type, names[kind]);
  return false;
}

static void expect_same_lanes(Typing *t, TypeId a, TypeId b) {
  if (lane_count(t, a) != lane_count(t, b))
    verifier_fault(t->verifier, t->id, "%T and %T have different numbers of lanes", a, b);
}

static void operands_are(Typing *t, uint32_t first, TypeId type) {
  for (uint32_t i = first; i < t->inst->arg_count; i++)
    expect(t, "an operand", operand(t, i), type);
}

static void check_arithmetic(Typing *t, TypeKind kind) {
  expect_kind(t, "the result", lane(t, result(t)), kind);
  operands_are(t, 0, result(t));
}

static void check_comparison(Typing *t, TypeKind kind) {
  TypeId compared = lane(t, operand(t, 0));
  if (kind != KIND_INTEGER || described(t, compared)->kind != KIND_POINTER)
    expect_kind(t, "an operand", compared, kind);
  operands_are(t, 1, operand(t, 0));
  expect(t, "the result", lane(t, result(t)), TYPE_BOOL);
  expect_same_lanes(t, operand(t, 0), result(t));
}

typedef enum { ANY_WIDTH, NARROWER, WIDER } Width;

static void check_cast(Typing *t, TypeKind from_kind, TypeKind to_kind, Width width) {
  TypeId from = lane(t, operand(t, 0)), to = lane(t, result(t));
  expect_same_lanes(t, operand(t, 0), result(t));
  if (!expect_kind(t, "the operand", from, from_kind) || !expect_kind(t, "the result", to, to_kind))
    return;
  uint32_t from_bits = described(t, from)->bits, to_bits = described(t, to)->bits;
  if ((width == NARROWER && to_bits >= from_bits) || (width == WIDER && to_bits <= from_bits))
    verifier_fault(t->verifier, t->id, "`%O` cannot turn %T into %T", t->inst->op, from, to);
}

static void check_conversion(Typing *t, TypeId from, TypeId to) {
  expect(t, "the operand", operand(t, 0), from);
  expect(t, "the result", result(t), to);
}

// The width of a number or a vector of them; else 0.
static uint64_t total_bits(const Typing *t, TypeId type) {
  const Type *scalar = described(t, lane(t, type));
  return scalar->kind <= KIND_FLOAT ? scalar->bits * MAX(lane_count(t, type), 1) : 0;
}

static bool is_aggregate(const Typing *t, TypeId type) {
  return described(t, type)->kind == KIND_ARRAY || described(t, type)->kind == KIND_STRUCT;
}

static void check_bitcast(Typing *t) {
  TypeId from = operand(t, 0), to = result(t);
  uint64_t from_bits = total_bits(t, from), to_bits = total_bits(t, to);
  if ((from_bits && to_bits && from_bits != to_bits) || is_aggregate(t, from) ||
      is_aggregate(t, to) ||
      (described(t, lane(t, from))->kind == KIND_POINTER) !=
          (described(t, lane(t, to))->kind == KIND_POINTER))
    verifier_fault(t->verifier, t->id, "`bitcast` cannot turn %T into %T", from, to);
}

static void check_access(Typing *t, const char *what, TypeId accessed) {
  if (!expect_kind(t, "the address", operand(t, 0), KIND_POINTER)) return;
  TypeId element = described(t, operand(t, 0))->element;
  if (element != NONE) expect(t, what, accessed, element);
}

static void check_choice(Typing *t, uint32_t first) {
  operands_are(t, first, result(t));
  if (result(t) == TYPE_TOKEN)
    verifier_fault(t->verifier, t->id, "a token cannot pass through `%O`", t->inst->op);
}

// The member that the operands from `first` on pick out of operand 0, or NONE.
static TypeId member_type(Typing *t, uint32_t first) {
  TypeId type = operand(t, 0);
  for (uint32_t i = first; i < t->inst->arg_count; i++) {
    const Type *whole = described(t, type);
    const Value *index = value_at(t->fn, inst_arg(t->inst, i));
    if ((whole->kind != KIND_STRUCT && whole->kind != KIND_ARRAY) ||
        index->kind != VALUE_CONSTANT || index->bits >= whole->count) {
      verifier_fault(t->verifier, t->id, "an index of `%O` names no member of %T", t->inst->op,
                     type);
      return NONE;
    }
    type = whole->kind == KIND_STRUCT ? whole->fields[index->bits] : whole->element;
  }
  return type;
}

static void check_member(Typing *t) {
  bool inserts = t->inst->op == OP_INSERTVALUE;
  TypeId member = member_type(t, inserts ? 2 : 1);
  if (member != NONE) expect(t, "the member", inserts ? operand(t, 1) : result(t), member);
  if (inserts) expect(t, "the result", result(t), operand(t, 0));
}

static void check_element(Typing *t) {
  bool inserts = t->inst->op == OP_INSERTELEMENT;
  if (expect_kind(t, "the first operand", operand(t, 0), KIND_VECTOR))
    expect(t, "the element", inserts ? operand(t, 1) : result(t), lane(t, operand(t, 0)));
  expect_kind(t, "the index", operand(t, inserts ? 2 : 1), KIND_INTEGER);
  if (inserts) expect(t, "the result", result(t), operand(t, 0));
}

static void check_gep(Typing *t) {
  expect_kind(t, "the address", lane(t, operand(t, 0)), KIND_POINTER);
  expect_kind(t, "the result", lane(t, result(t)), KIND_POINTER);
  for (uint32_t i = 1; i < t->inst->arg_count; i++)
    expect_kind(t, "an index", lane(t, operand(t, i)), KIND_INTEGER);
}

static void check_switch(Typing *t) {
  expect_kind(t, "the selector", operand(t, 0), KIND_INTEGER);
  operands_are(t, 1, operand(t, 0));
  if (!t->switch_of_case) t->switch_of_case = NEW_IDS(t->verifier->arena, t->fn->values.count);
  for (uint32_t i = 1; i < t->inst->arg_count; i++) {
    ValueId value = inst_arg(t->inst, i);
    if (value_is_local(t->fn, value))
      verifier_fault(t->verifier, t->id, "case %u of the switch is not a constant", i);
    else if (t->switch_of_case[value] == t->id)
      verifier_fault(t->verifier, t->id, "case %u of the switch repeats an earlier one", i);
    t->switch_of_case[value] = t->id;
  }
}

// Where control can fall off a function's end, returning nothing is a fault only if it happens.
static void check_return(Typing *t) {
  if (t->inst->arg_count)
    expect(t, "the operand", operand(t, 0), t->fn->return_type);
  else if (t->fn->return_type != TYPE_VOID && !t->fn->module->language->falls_through)
    verifier_fault(t->verifier, t->id, "`ret` needs a value of type %T", t->fn->return_type);
}

static void check_inst(Typing *t) {
  switch (t->inst->op) {
  case OP_CONST:
    if (value_is_local(t->fn, inst_arg(t->inst, 0)))
      verifier_fault(t->verifier, t->id, "the operand of `const` is not a constant");
    operands_are(t, 0, result(t));
    break;
  case OP_COPY:
  case OP_SET:
  case OP_GET:
  case OP_FREEZE: operands_are(t, 0, result(t)); break;
  case OP_PHI: check_choice(t, 0); break;
  case OP_SELECT:
    expect(t, "the condition", lane(t, operand(t, 0)), TYPE_BOOL);
    if (lane_count(t, operand(t, 0))) expect_same_lanes(t, operand(t, 0), result(t));
    check_choice(t, 1);
    break;
  case OP_ADD:
  case OP_SUB:
  case OP_MUL:
  case OP_DIV:
  case OP_SDIV:
  case OP_UDIV:
  case OP_SREM:
  case OP_UREM:
  case OP_AND:
  case OP_OR:
  case OP_XOR:
  case OP_NOT:
  case OP_SHL:
  case OP_LSHR:
  case OP_ASHR: check_arithmetic(t, KIND_INTEGER); break;
  case OP_FADD:
  case OP_FSUB:
  case OP_FMUL:
  case OP_FDIV:
  case OP_FREM:
  case OP_FNEG: check_arithmetic(t, KIND_FLOAT); break;
  case OP_ICMP: check_comparison(t, KIND_INTEGER); break;
  case OP_FCMP: check_comparison(t, KIND_FLOAT); break;
  case OP_CCMP: check_comparison(t, KIND_CHAR); break;
  case OP_TRUNC: check_cast(t, KIND_INTEGER, KIND_INTEGER, NARROWER); break;
  case OP_ZEXT:
  case OP_SEXT: check_cast(t, KIND_INTEGER, KIND_INTEGER, WIDER); break;
  case OP_FPTRUNC: check_cast(t, KIND_FLOAT, KIND_FLOAT, NARROWER); break;
  case OP_FPEXT: check_cast(t, KIND_FLOAT, KIND_FLOAT, WIDER); break;
  case OP_FPTOUI:
  case OP_FPTOSI: check_cast(t, KIND_FLOAT, KIND_INTEGER, ANY_WIDTH); break;
  case OP_UITOFP:
  case OP_SITOFP: check_cast(t, KIND_INTEGER, KIND_FLOAT, ANY_WIDTH); break;
  case OP_PTRTOINT: check_cast(t, KIND_POINTER, KIND_INTEGER, ANY_WIDTH); break;
  case OP_INTTOPTR: check_cast(t, KIND_INTEGER, KIND_POINTER, ANY_WIDTH); break;
  case OP_ADDRSPACECAST: check_cast(t, KIND_POINTER, KIND_POINTER, ANY_WIDTH); break;
  case OP_CHAR_TO_INT: check_conversion(t, TYPE_CHAR, TYPE_I64); break;
  case OP_INT_TO_CHAR: check_conversion(t, TYPE_I64, TYPE_CHAR); break;
  case OP_FLOAT_TO_BITS: check_conversion(t, TYPE_F64, TYPE_I64); break;
  case OP_BITS_TO_FLOAT: check_conversion(t, TYPE_I64, TYPE_F64); break;
  case OP_BITCAST: check_bitcast(t); break;
  case OP_PTRADD:
    expect_kind(t, "the result", result(t), KIND_POINTER);
    expect(t, "the address", operand(t, 0), result(t));
    expect(t, "the offset", operand(t, 1), TYPE_I64);
    break;
  case OP_GEP: check_gep(t); break;
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE: check_member(t); break;
  case OP_EXTRACTELEMENT:
  case OP_INSERTELEMENT: check_element(t); break;
  case OP_SHUFFLEVECTOR:
    expect(t, "the second operand", operand(t, 1), operand(t, 0));
    expect(t, "a lane", lane(t, result(t)), lane(t, operand(t, 0)));
    expect_same_lanes(t, operand(t, 2), result(t));
    break;
  case OP_ALLOCA:
    expect_kind(t, "the count", operand(t, 0), KIND_INTEGER);
    expect_kind(t, "the result", result(t), KIND_POINTER);
    break;
  case OP_ALLOC:
    expect(t, "the count", operand(t, 0), TYPE_I64);
    expect_kind(t, "the result", result(t), KIND_POINTER);
    break;
  case OP_FREE:
  case OP_INDIRECTBR: expect_kind(t, "the address", operand(t, 0), KIND_POINTER); break;
  case OP_LOAD: check_access(t, "the result", result(t)); break;
  case OP_STORE: check_access(t, "the value", operand(t, 1)); break;
  case OP_BRANCH:
  case OP_GUARD: expect(t, "the condition", operand(t, 0), TYPE_BOOL); break;
  case OP_SWITCH: check_switch(t); break;
  case OP_RET: check_return(t); break;
  default: break;
  }
}

bool inst_verify_types(const Function *fn, Arena *scratch, InstId id) {
  Verifier verifier = {.fn = fn, .arena = scratch, .scratch = scratch, .is_building = true};
  if (!(fn->flags & FUNCTION_DYNAMIC))
    check_inst(&(Typing){&verifier, fn, id, inst_at(fn, id), NULL});
  return !verifier.faults;
}

void verify_types(Verifier *verifier) {
  Typing typing = {.verifier = verifier, .fn = verifier->fn};
  FOR_BLOCKS(block, typing.fn)
    FOR_INSTS(id, typing.fn, block) {
      typing.id = id;
      typing.inst = inst_at(typing.fn, id);
      check_inst(&typing);
      if (typing.inst->dest != NONE && result(&typing) == TYPE_VOID)
        verifier_fault(verifier, id, "a variable cannot be void");
    }
}
