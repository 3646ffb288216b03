// The queries of sluice/ir.h.
#include "api/handles.h"

_Static_assert((int)SL_TYPE_BOOL == TYPE_BOOL && (int)SL_TYPE_I64 == TYPE_I64 &&
                   (int)SL_TYPE_F64 == TYPE_F64 && (int)SL_TYPE_CHAR == TYPE_CHAR,
               "the public type ids are the internal ones");
_Static_assert((int)SL_IF_EQUAL == IF_EQUAL && (int)SL_IF_GREATER == IF_GREATER &&
                   (int)SL_IF_LESS == IF_LESS && (int)SL_AS_UNSIGNED == AS_UNSIGNED,
               "the public outcomes are the internal ones");

// The public numbers are fixed, while opcodes.def may grow anywhere.
// clang-format off
#define PUBLIC_OPS(X) \
  X(NOP) X(CONST) X(COPY) X(PHI) X(ADD) X(SUB) X(MUL) X(DIV) X(SDIV) X(UDIV) X(SREM) X(UREM) \
  X(AND) X(OR) X(XOR) X(NOT) X(SHL) X(LSHR) X(ASHR) X(FADD) X(FSUB) X(FMUL) X(FDIV) X(FREM) \
  X(FNEG) X(ICMP) X(FCMP) X(CCMP) X(TRUNC) X(ZEXT) X(SEXT) X(FPTRUNC) X(FPEXT) X(FPTOUI) \
  X(FPTOSI) X(UITOFP) X(SITOFP) X(PTRTOINT) X(INTTOPTR) X(BITCAST) X(FLOAT_TO_BITS) \
  X(BITS_TO_FLOAT) X(CHAR_TO_INT) X(INT_TO_CHAR) X(SELECT) X(FREEZE) X(PTRADD) X(GEP) X(ALLOCA) \
  X(ALLOC) X(FREE) X(LOAD) X(STORE) X(CALL) X(PRINT) X(JUMP) X(BRANCH) X(SWITCH) X(RET) \
  X(UNREACHABLE) X(INVOKE)
// clang-format on
#define TO_PUBLIC(id) [OP_##id] = SL_OP_##id,
#define FROM_PUBLIC(id) [SL_OP_##id] = OP_##id,
static const uint8_t public_ops[OPCODE_COUNT] = {PUBLIC_OPS(TO_PUBLIC)};
static const uint8_t opcodes[] = {PUBLIC_OPS(FROM_PUBLIC)};

Opcode opcode_from_public(sl_op op) {
  return (size_t)op < COUNT_OF(opcodes) ? opcodes[op] : OP_REMOVED;
}

#define NO_NAME ((sl_name){0, ""})

static sl_name public_name(Str text) { return (sl_name){(int)text.length, text.at}; }

static sl_name local_name(const Function *fn, NameId name) {
  return name != NONE ? public_name(name_text(fn, name)) : NO_NAME;
}

static bool is_called(const Function *fn, NameId name, const char *text) {
  return name != NONE && text && str_equal(name_text(fn, name), str_of(text));
}

// Shortening a chain of replacements changes nothing that the caller can see.
static ValueId resolved(const Function *fn, ValueId value) {
  return value_resolve((Function *)fn, value);
}

size_t sl_function_count(const sl_module *module) {
  return module && !module->broken ? module->functions.count : 0;
}

sl_function *sl_function_at(const sl_module *module, size_t index) {
  return index < sl_function_count(module) ? module->functions.at[index] : NULL;
}

sl_function *sl_function_named(const sl_module *module, const char *name) {
  if (!sl_function_count(module) || !name) return NULL;
  SymbolId symbol = interner_find(&module->symbol_names, str_of(name));
  return symbol != NONE ? symbol_at(module, symbol)->body : NULL;
}

sl_name sl_function_name(const sl_function *function) {
  return has_function(function) ? public_name(function_name(function)) : NO_NAME;
}

sl_type sl_function_return_type(const sl_function *function) {
  return has_function(function) ? function->return_type : NONE;
}

bool sl_function_is_ssa(const sl_function *function) {
  return has_function(function) && function->flags & FUNCTION_SSA;
}

size_t sl_parameter_count(const sl_function *function) {
  return has_function(function) ? function->params.count : 0;
}

sl_value sl_parameter_at(const sl_function *function, size_t index) {
  return index < sl_parameter_count(function) ? function->params.at[index] : NONE;
}

uint32_t sl_block_limit(const sl_function *function) {
  return has_function(function) ? function->blocks.count : 0;
}

uint32_t sl_inst_limit(const sl_function *function) {
  return has_function(function) ? function->insts.count : 0;
}

uint32_t sl_value_limit(const sl_function *function) {
  return has_function(function) ? function->values.count : 0;
}

static sl_node successor_of(void *fn, sl_node block, uint32_t index) {
  return sl_successor_at(fn, block, index);
}

sl_status sl_function_graph(const sl_function *function, sl_graph **graph) {
  if (graph) *graph = NULL;
  if (!has_function(function)) return SL_ERROR_ARGUMENT;
  sl_graph_input input = {.node_count = function->blocks.count,
                          .successor = successor_of,
                          .user = (void *)function,
                          .entries = {&function->entry, function->entry != NONE}};
  return sl_graph_new(function->module->context, &input, graph);
}

sl_block sl_block_first(const sl_function *function) {
  return has_function(function) ? function->entry : NONE;
}

sl_block sl_block_next(const sl_function *function, sl_block block) {
  return has_block(function, block) ? block_at(function, block)->next : NONE;
}

sl_block sl_block_named(const sl_function *function, const char *label) {
  if (has_function(function))
    FOR_BLOCKS(block, function)
      if (is_called(function, block_at(function, block)->name, label)) return block;
  return NONE;
}

sl_name sl_block_label(const sl_function *function, sl_block block) {
  return local_name(function, has_block(function, block) ? block_at(function, block)->name : NONE);
}

bool sl_block_is_finished(const sl_function *function, sl_block block) {
  return has_block(function, block) && block_is_finished(function, block);
}

size_t sl_successor_count(const sl_function *function, sl_block block) {
  return has_block(function, block) ? block_at(function, block)->succs.count : 0;
}

sl_block sl_successor_at(const sl_function *function, sl_block block, size_t index) {
  return index < sl_successor_count(function, block) ? block_succ(function, block, index) : NONE;
}

size_t sl_predecessor_count(const sl_function *function, sl_block block) {
  return has_block(function, block) ? block_at(function, block)->preds.count : 0;
}

sl_block sl_predecessor_at(const sl_function *function, sl_block block, size_t index) {
  return index < sl_predecessor_count(function, block) ? block_pred(function, block, index) : NONE;
}

sl_inst sl_inst_first(const sl_function *function, sl_block block) {
  return has_block(function, block) ? block_at(function, block)->first : NONE;
}

sl_inst sl_inst_last(const sl_function *function, sl_block block) {
  return has_block(function, block) ? block_at(function, block)->last : NONE;
}

// One that is not there has no operands, result or neighbours.
static const Inst *inst_or_blank(const Function *fn, InstId id) {
  static const Inst blank = {.dest = NONE, .block = NONE, .prev = NONE, .next = NONE};
  return has_inst(fn, id) ? inst_at(fn, id) : &blank;
}

sl_inst sl_inst_next(const sl_function *function, sl_inst inst) {
  return inst_or_blank(function, inst)->next;
}

sl_inst sl_inst_previous(const sl_function *function, sl_inst inst) {
  return inst_or_blank(function, inst)->prev;
}

sl_block sl_inst_block(const sl_function *function, sl_inst inst) {
  return inst_or_blank(function, inst)->block;
}

sl_op sl_inst_op(const sl_function *function, sl_inst inst) {
  if (!has_inst(function, inst)) return SL_OP_INVALID;
  sl_op op = public_ops[inst_at(function, inst)->op];
  return op != SL_OP_INVALID ? op : SL_OP_OTHER;
}

const char *sl_inst_op_name(const sl_function *function, sl_inst inst) {
  return has_inst(function, inst) ? opcode_name(inst_at(function, inst)->op) : NULL;
}

unsigned sl_inst_outcomes(const sl_function *function, sl_inst inst) {
  const Inst *found = inst_or_blank(function, inst);
  return inst_is(found, TRAIT_COMPARISON) ? found->detail : 0;
}

sl_name sl_inst_callee(const sl_function *function, sl_inst inst) {
  if (!inst_is_call(inst_or_blank(function, inst))) return NO_NAME;
  const Value *callee = value_at(function, sl_operand_at(function, inst, 0));
  if (callee->kind != VALUE_SYMBOL) return NO_NAME;
  return public_name(symbol_at(function->module, callee->symbol)->name);
}

bool sl_inst_is_removable(const sl_function *function, sl_inst inst) {
  const Inst *found = inst_or_blank(function, inst);
  return found->block != NONE && !(found->effects & EFFECTS_OBSERVABLE) &&
         !inst_is(found, TRAIT_TERMINATOR | TRAIT_PAD | TRAIT_DEBUG);
}

sl_value sl_inst_result(const sl_function *function, sl_inst inst) {
  return inst_or_blank(function, inst)->dest;
}

size_t sl_operand_count(const sl_function *function, sl_inst inst) {
  return inst_or_blank(function, inst)->arg_count;
}

sl_value sl_operand_at(const sl_function *function, sl_inst inst, size_t index) {
  const Inst *found = inst_or_blank(function, inst);
  return index < found->arg_count ? resolved(function, inst_arg(found, index)) : NONE;
}

bool sl_value_is_variable(const sl_function *function, sl_value value) {
  return has_value(function, value) && value_is_local(function, value);
}

sl_type sl_value_type(const sl_function *function, sl_value value) {
  return has_value(function, value) ? value_at(function, value)->type : NONE;
}

sl_name sl_value_name(const sl_function *function, sl_value value) {
  if (!sl_value_is_variable(function, value)) return NO_NAME;
  return local_name(function, value_at(function, value)->name);
}

sl_value sl_value_named(const sl_function *function, const char *name) {
  for (ValueId id = 0; id < sl_value_limit(function); id++) {
    const Value *value = value_at(function, id);
    if (!value_is_local(function, id) || value->flags & VALUE_SHADOW) continue;
    bool is_gone = function->flags & FUNCTION_SSA && value->kind == VALUE_VARIABLE &&
                   sl_value_definition(function, id) == NONE;
    if (!is_gone && is_called(function, value->name, name)) return id;
  }
  return NONE;
}

sl_inst sl_value_definition(const sl_function *function, sl_value value) {
  if (!sl_function_is_ssa(function) || !has_value(function, value)) return NONE;
  const Inst *def = value_def(function, value);
  return def && def->block != NONE && def->dest == value ? value_at(function, value)->def : NONE;
}

// The constant that the value is, or that `const` gave it; else NONE.
static ValueId constant_behind(const Function *fn, ValueId value) {
  if (!has_value(fn, value)) return NONE;
  value = value_behind_const(fn, resolved(fn, value));
  return value_is_constant(fn, value) ? value : NONE;
}

bool sl_value_as_integer(const sl_function *function, sl_value value, int64_t *number) {
  ValueId constant = constant_behind(function, value);
  const Type *type = constant != NONE ? value_type(function, constant) : NULL;
  if (!type || (type->kind != KIND_INTEGER && type->kind != KIND_CHAR)) return false;
  int64_t found = value_signed(function, constant);
  if (number) *number = type->bits == 1 ? found != 0 : found;
  return true;
}

bool sl_value_as_float(const sl_function *function, sl_value value, double *number) {
  ValueId constant = constant_behind(function, value);
  if (constant == NONE || value_type(function, constant)->kind != KIND_FLOAT) return false;
  if (number) *number = double_from_bits(value_at(function, constant)->bits);
  return true;
}

bool sl_inst_uses(const sl_function *function, sl_inst inst, sl_value value) {
  const Inst *found = inst_or_blank(function, inst);
  if (inst_is(found, TRAIT_DEBUG)) return false;
  FOR_ARGS(arg, found)
    if (resolved(function, *arg) == value) return true;
  return false;
}

bool sl_inst_defines(const sl_function *function, sl_inst inst, sl_value variable) {
  return variable != NONE && sl_inst_result(function, inst) == variable;
}

sl_status sl_mentions_between(const sl_function *function, sl_value variable, sl_inst first,
                              sl_inst last, unsigned *found) {
  if (!found || !has_value(function, variable) || !has_inst(function, first))
    return SL_ERROR_ARGUMENT;
  unsigned mentions = 0;
  for (InstId id = first; id != last; id = inst_at(function, id)->next) {
    if (id == NONE) return SL_ERROR_ARGUMENT;
    if (sl_inst_uses(function, id, variable)) mentions |= SL_USED;
    if (sl_inst_defines(function, id, variable)) mentions |= SL_DEFINED;
  }
  *found = mentions;
  return SL_OK;
}
