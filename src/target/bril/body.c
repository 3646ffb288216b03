// One function, block for block. Its variables are still assigned many times, each by a copy, until
// enter_ssa folds those away.
#include "format/llvm/built.h"
#include "ir/bril_limits.h"
#include "ir/cfg.h"
#include "target/bril/lowering.h"

typedef struct {
  Cursor at;
  const Function *source;
  FunctionSites sites;
  Pair *variables; // for each of the source's; made when first met
  NameId *names;   // likewise
  BlockId *blocks;
  ValueId callee_depth;
  IdVec arguments;
} Translator;

static NameId name_for(Translator *t, NameId name) {
  if (name == NONE) return NONE;
  if (t->names[name] == NONE)
    t->names[name] = llvm_local_name(t->at.fn, t->at.scratch, name_text(t->source, name));
  return t->names[name];
}

static Pair pair_for(Translator *t, ValueId id) {
  const Value *value = value_at(t->source, id);
  TypeId type = lowered_type(value->type);
  bool has_offset = is_pointer(value->type);
  if (!value_is_local(t->source, id)) {
    ValueId number = put_number(&t->at, type, value->kind == VALUE_CONSTANT ? value->bits : 0);
    return (Pair){number, has_offset ? number : NONE};
  }
  Pair *pair = &t->variables[id];
  if (pair->first != NONE) return *pair;
  Function *fn = t->at.fn;
  NameId name = name_for(t, value->name);
  pair->first = value_new_variable(fn, type, name);
  if (has_offset) pair->offset = value_new_variable(fn, type, name_derive(fn, name, "offset"));
  return *pair;
}

static Pair operand(Translator *t, const Inst *inst, uint32_t index) {
  return pair_for(t, inst_arg(inst, index));
}

static void assign_half(Translator *t, ValueId variable, ValueId value) {
  Function *fn = t->at.fn;
  if (variable == NONE) return;
  if (value_is_local(fn, value) && value_at(fn, value)->name == NONE)
    value_at(fn, value)->name = value_at(fn, variable)->name;
  inst_insert_before(fn, t->at.before, inst_new(fn, OP_COPY, variable, &value, 1));
}

static void assign(Translator *t, ValueId variable, Pair value) {
  Pair pair = pair_for(t, variable);
  assign_half(t, pair.first, value.first);
  assign_half(t, pair.offset, value.offset);
}

static Site site_of(const Translator *t, const Inst *inst) {
  return t->sites.of_inst ? t->sites.of_inst[inst - t->source->insts.at] : 0;
}

static ValueId site_operand(const Translator *t, const Inst *inst) {
  return put_number(&t->at, TYPE_I32, site_of(t, inst));
}

static TypeId result_type(const Translator *t, const Inst *inst) {
  return inst->dest != NONE ? value_at(t->source, inst->dest)->type : TYPE_VOID;
}

static ValueId lower_scalar(Translator *t, const Inst *inst) {
  const Cursor *at = &t->at;
  TypeId type = lowered_type(result_type(t, inst));
  ValueId a = operand(t, inst, 0).first, b = operand(t, inst, inst->arg_count - 1).first;
  if (inst_is(inst, TRAIT_COMPARISON)) return put_comparison(at, inst->detail, a, b);
  switch (inst->op) {
  case OP_DIV: return put_support(at, SUPPORT_DIVIDE, ARGS(a, b, site_operand(t, inst)));
  case OP_NOT: return put_operation(at, OP_XOR, type, ARGS(a, put_number(at, type, 1)));
  case OP_FLOAT_TO_BITS:
  case OP_CHAR_TO_INT: return put_to_word(at, a);
  case OP_BITS_TO_FLOAT: return put_from_word(at, a, type);
  case OP_INT_TO_CHAR: return put_support(at, SUPPORT_TO_CHAR, ARGS(a, site_operand(t, inst)));
  default: return put_operation(at, inst->op, type, ARGS(a, b));
  }
}

static Pair lower_alloc(Translator *t, const Inst *inst) {
  const Cursor *at = &t->at;
  size_t words = is_pointer(value_type(t->source, inst->dest)->element) ? 2 : 1;
  ValueId stride = put_number(at, TYPE_I32, words * sizeof(uint64_t));
  ValueId size = operand(t, inst, 0).first;
  return (Pair){put_support(at, SUPPORT_ALLOC, ARGS(size, stride, site_operand(t, inst))),
                put_number(at, TYPE_I64, 0)};
}

static Pair lower_load(Translator *t, const Inst *inst) {
  const Cursor *at = &t->at;
  TypeId type = result_type(t, inst);
  Pair from = operand(t, inst, 0);
  ValueId word =
      put_support(at, SUPPORT_LOAD, ARGS(from.first, from.offset, site_operand(t, inst)));
  if (!is_pointer(type)) return (Pair){put_from_word(at, word, lowered_type(type)), NONE};
  return (Pair){word, put_support(at, SUPPORT_LOAD_OFFSET, ARGS(from.first, from.offset))};
}

static void lower_store(Translator *t, const Inst *inst) {
  const Cursor *at = &t->at;
  Pair to = operand(t, inst, 0), value = operand(t, inst, 1);
  ValueId word = put_to_word(at, value.first);
  put_support(at, SUPPORT_STORE, ARGS(to.first, to.offset, word, site_operand(t, inst)));
  if (value.offset != NONE)
    put_support(at, SUPPORT_STORE_OFFSET, ARGS(to.first, to.offset, value.offset));
}

static Pair lower_call(Translator *t, const Inst *inst) {
  const Cursor *at = &t->at;
  IdVec *arguments = &t->arguments;
  arguments->count = 0;
  for (uint32_t i = 1; i < inst->arg_count; i++) {
    Pair argument = operand(t, inst, i);
    vec_push(at->scratch, arguments, argument.first);
    if (argument.offset != NONE) vec_push(at->scratch, arguments, argument.offset);
  }
  vec_push(at->scratch, arguments, t->callee_depth);
  SymbolId callee = at->lowering->lowered[called_function(t->source, inst)->symbol];
  Pair result = {put_call(at, callee, arguments->at, arguments->count), NONE};
  if (is_pointer(result_type(t, inst)))
    result.offset = put_support(at, SUPPORT_RETURNED_OFFSET, NULL, 0);
  return result;
}

static void lower_print(Translator *t, const Inst *inst) {
  static const Support printers[BUILTIN_TYPE_COUNT] = {[TYPE_I64] = SUPPORT_PRINT_INT,
                                                       [TYPE_BOOL] = SUPPORT_PRINT_BOOL,
                                                       [TYPE_CHAR] = SUPPORT_PRINT_CHAR,
                                                       [TYPE_F64] = SUPPORT_PRINT_FLOAT};
  FOR_ARGS(arg, inst) {
    TypeId type = value_at(t->source, *arg)->type;
    ValueId value = pair_for(t, *arg).first;
    if (type == TYPE_BOOL) value = put_operation(&t->at, OP_ZEXT, TYPE_I32, &value, 1);
    put_support(&t->at, is_pointer(type) ? SUPPORT_PRINT_POINTER : printers[type], &value, 1);
  }
  put_support(&t->at, SUPPORT_END_LINE, NULL, 0);
}

static void lower_inst(Translator *t, const Inst *inst) {
  const Cursor *at = &t->at;
  Pair result = {NONE, NONE};
  switch (inst->op) {
  case OP_NOP: break;
  case OP_UNDEF:
    result.first = result.offset = put_number(at, lowered_type(result_type(t, inst)), 0);
    break;
  case OP_CONST:
  case OP_COPY:
  case OP_SET:
  case OP_GET: result = operand(t, inst, 0); break;
  case OP_PTRADD:
    result = operand(t, inst, 0);
    result.offset =
        put_operation(at, OP_ADD, TYPE_I64, ARGS(result.offset, operand(t, inst, 1).first));
    break;
  case OP_ALLOC: result = lower_alloc(t, inst); break;
  case OP_FREE: {
    Pair pointer = operand(t, inst, 0);
    put_support(at, SUPPORT_FREE, ARGS(pointer.first, pointer.offset, site_operand(t, inst)));
    break;
  }
  case OP_LOAD: result = lower_load(t, inst); break;
  case OP_STORE: lower_store(t, inst); break;
  case OP_CALL: result = lower_call(t, inst); break;
  case OP_PRINT: lower_print(t, inst); break;
  case OP_FAULT: put_fault(at, FAULT_UNSET_VARIABLE, site_of(t, inst), NONE); break;
  default: result.first = lower_scalar(t, inst);
  }
  if (inst->dest != NONE) assign(t, inst->dest, result);
}

static bool is_dead_end(const Function *source, const Inst *end) {
  return !block_at(source, end->block)->succs.count && lacks_result(source, end);
}

static void lower_terminator(Translator *t, const Inst *end) {
  const Cursor *at = &t->at;
  FOR_EACH(Edge, edge, block_at(t->source, end->block)->succs)
    edge_add(at->fn, t->blocks[end->block], t->blocks[edge->block], NONE);
  if (is_dead_end(t->source, end)) {
    if (!failed_check(t->source, end)) put_fault(at, FAULT_NO_RESULT, site_of(t, end), NONE);
  } else if (end->arg_count) {
    Pair value = operand(t, end, 0);
    if (value.offset != NONE) put_support(at, SUPPORT_RETURN_OFFSET, &value.offset, 1);
    cursor_set_operand(at, value.first);
  }
}

// Only a recursive function can be the one that goes too deep.
static void check_depth(Translator *t, ValueId depth) {
  Cursor *at = &t->at;
  BlockId entry = at->fn->entry;
  ValueId most = put_number(at, TYPE_I32, DEFAULT_STACK_LIMIT / BYTES_PER_CALL);
  ValueId too_deep = put_comparison(at, IF_GREATER, depth, most);
  if (at->lowering->support[SUPPORT_STACK_IS_FULL] != NONE)
    too_deep = put_operation(at, OP_OR, TYPE_BOOL,
                             ARGS(too_deep, put_support(at, SUPPORT_STACK_IS_FULL, NULL, 0)));
  inst_rewrite(at->fn, at->before, OP_BRANCH, &too_deep, 1);
  BlockId overflow = cursor_new_block(at, NONE, OP_UNREACHABLE);
  edge_add(at->fn, entry, overflow, NONE);
  ValueId reached = put_operation(at, OP_SUB, TYPE_I32, ARGS(depth, put_number(at, TYPE_I32, 1)));
  put_fault(at, FAULT_STACK, t->sites.function, put_to_word(at, reached));
}

static void lower_prologue(Translator *t) {
  Cursor *at = &t->at;
  const ValueId *params = at->fn->params.at;
  cursor_new_block(at, NONE, OP_JUMP);
  FOR_EACH(ValueId, param, t->source->params) {
    Pair given = {*params++, NONE};
    if (is_pointer(value_at(t->source, *param)->type)) given.offset = *params++;
    assign(t, *param, given);
  }
  ValueId depth = *params;
  value_at(at->fn, depth)->name = llvm_local_name(at->fn, at->scratch, STR("depth"));
  t->callee_depth = put_operation(at, OP_ADD, TYPE_I32, ARGS(depth, put_number(at, TYPE_I32, 1)));
  if (bitset_has(at->lowering->recursive, t->source->symbol)) check_depth(t, depth);
}

// Which divisors are constants shows only in SSA form.
static void divide_by_constants(const Cursor *at) {
  Function *fn = at->fn;
  const Symbol *divide = symbol_at(fn->module, at->lowering->support[SUPPORT_DIVIDE]);
  for (InstId id = 0; id < fn->insts.count; id++) {
    const Inst *inst = inst_at(fn, id);
    if (inst_callee(fn, inst) != divide) continue;
    ValueId a = inst_arg(inst, 1), b = inst_arg(inst, 2);
    if (value_is_constant(fn, b) && !value_equals(fn, b, 0) && !value_equals(fn, b, UINT64_MAX))
      inst_rewrite(fn, id, OP_SDIV, ARGS(a, b));
  }
}

void lower_body(const BrilLowering *lowering, const Function *source, Worker *worker) {
  Arena *scratch = worker->scratch;
  Function *fn = symbol_at(lowering->low, lowering->lowered[source->symbol])->body;
  Translator t = {{lowering, fn, NONE, scratch},
                  source,
                  lowering->sites.of_function[source->symbol],
                  arena_filled(scratch, source->values.count * sizeof(Pair), 0xff),
                  NEW_IDS(scratch, source->names.count),
                  .blocks = NEW_IDS(scratch, source->blocks.count)};
  lower_prologue(&t);
  FOR_BLOCKS(block, source) {
    const Inst *end = block_terminator(source, block);
    t.blocks[block] = cursor_new_block(&t.at, name_for(&t, block_at(source, block)->name),
                                       is_dead_end(source, end) ? OP_UNREACHABLE : end->op);
  }
  edge_add(fn, fn->entry, t.blocks[source->entry], NONE);
  FOR_BLOCKS(block, source) {
    t.at.before = block_at(fn, t.blocks[block])->last;
    FOR_INSTS(id, source, block)
      (id == block_at(source, block)->last ? lower_terminator : lower_inst)(&t,
                                                                            inst_at(source, id));
  }
  enter_ssa(t.at, t.sites.function, worker);
  divide_by_constants(&t.at);
}
