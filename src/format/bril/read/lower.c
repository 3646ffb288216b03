#include "format/bril/read/lower.h"
#include <math.h>

TypeId lower_type(const Module *module, TypeId type) {
  if (type < BUILTIN_TYPE_COUNT) return type;
  return type != NONE && bril_type_is_known(&module->types, type) ? type : TYPE_ANY;
}

ValueId lower_new_variable(Lowering *lowering, NameId name) {
  Function *fn = lowering->fn;
  Meaning *meaning = &lowering->checker->meanings[name];
  TypeId type = meaning->has_other_types ? TYPE_ANY : lower_type(fn->module, meaning->type);
  meaning->variable = value_new_variable(fn, type, name);
  if (meaning->assignments > 1) value_at(fn, meaning->variable)->flags = VALUE_REASSIGNED;
  return meaning->variable;
}

// A shadow that nothing declares takes the type of `like`.
static ValueId lower_shadow(Lowering *lowering, NameId name, ValueId like) {
  Function *fn = lowering->fn;
  if (!lowering->shadows)
    lowering->shadows = NEW_IDS(lowering->scratch, lowering->body->names.count);
  bool is_declared = lowering->checker->meanings[name].assignments;
  if (is_declared) like = lower_variable(lowering, name);
  TypeId type = value_at(fn, like)->type;
  ValueId *shadow = &lowering->shadows[name];
  if (*shadow == NONE || value_at(fn, *shadow)->type != type) {
    *shadow = value_new_variable(fn, type, name);
    value_at(fn, *shadow)->flags = VALUE_SHADOW;
  }
  return *shadow;
}

static inline void lower_args(Lowering *lowering, const Item *item, ValueId *operands) {
  const NameId *args = item_args(lowering->body, item);
  for (uint32_t i = 0; i < item->arg_count; i++) operands[i] = lower_variable(lowering, args[i]);
}

static inline void lower_unary(Lowering *lowering, const Item *item, Opcode op, ValueId dest,
                               ValueId operand) {
  lower_emit(lowering, item, op, dest, 1)->inline_args[0] = operand;
}

// A literal that its declared type cannot hold keeps its own, except that brili rounds a number
// down to make an int of it.
static inline void lower_constant(Lowering *lowering, const Item *item) {
  Literal literal = item_literal(lowering->body, item);
  TypeId type = item->type;
  uint64_t bits = literal.bits;
  if (!(literal.kind == LITERAL_INT && type == TYPE_I64)) {
    if (literal.kind == LITERAL_FLOAT && type == TYPE_I64)
      literal.bits = double_to_bits(floor(double_from_bits(literal.bits)));
    if (!literal_bits(lowering->scratch, literal, type, &bits)) type = literal_type(literal);
  }
  ValueId dest = lower_dest(lowering, item);
  lower_unary(lowering, item, OP_CONST, dest, value_constant(lowering->fn, type, bits));
}

// An unknown function, which only SL_CHECK_LABELS lets through, is known by its name alone.
static void lower_call(Lowering *lowering, const Item *item) {
  Function *fn = lowering->fn;
  const Definition *callee = checker_callee(lowering->checker, item);
  ValueId target =
      callee ? value_symbol(fn, TYPE_PTR, callee->symbol)
             : value_literal(fn, TYPE_PTR, name_text(fn, item_funcs(lowering->body, item)[0]));
  bool has_result = item->dest != NONE;
  bool disagrees = lowering->checker->checking == SL_CHECK_AT_RUN && callee &&
                   has_result != (callee->signature.result != TYPE_VOID);
  ValueId dest = has_result != disagrees ? lower_dest(lowering, item) : NONE;
  ValueId *operands = inst_args(lower_emit(lowering, item, OP_CALL, dest, item->arg_count + 1));
  operands[0] = target;
  lower_args(lowering, item, operands + 1);
  if (disagrees) lower_bad_result(lowering, item, callee);
}

static inline void lower_instruction(Lowering *lowering, const Item *item) {
  const NameId *args = item_args(lowering->body, item);
  switch (item->op) {
  case BRIL_CONST: lower_constant(lowering, item); break;
  case BRIL_CALL: lower_call(lowering, item); break;
  case BRIL_PHI: lower_phi(lowering, item); break;
  case BRIL_SET: {
    ValueId source = lower_variable(lowering, args[1]);
    lower_unary(lowering, item, OP_SET, lower_shadow(lowering, args[0], source), source);
    break;
  }
  case BRIL_GET: {
    ValueId dest = lower_variable(lowering, item->dest);
    lower_unary(lowering, item, OP_GET, dest, lower_shadow(lowering, item->dest, dest));
    break;
  }
  default: {
    const Operation *operation = &bril_operations[item->op];
    ValueId dest = operation->result != TYPE_VOID ? lower_dest(lowering, item) : NONE;
    Inst *inst = lower_emit(lowering, item, operation->opcode, dest, item->arg_count);
    inst->detail = operation->predicate;
    lower_args(lowering, item, inst_args(inst));
  }
  }
}

// Predecessor lists are only counted here, so that each can be made at its full size.
static inline void set_successors(Lowering *lowering, const BlockId *targets, uint32_t count) {
  Function *fn = lowering->fn;
  EdgeList *succs = &block_at(fn, lowering->block)->succs;
  *succs = (EdgeList){NEW_ARRAY(&fn->arena, Edge, count), count, count};
  for (uint32_t i = 0; i < count; i++)
    succs->at[i] = (Edge){targets[i], block_at(fn, targets[i])->preds.capacity++};
}

static void list_predecessors(Function *fn) {
  FOR_EACH(Block, block, fn->blocks) {
    EdgeList *preds = &block->preds;
    preds->count = preds->capacity;
    if (preds->count) preds->at = NEW_ARRAY(&fn->arena, Edge, preds->count);
  }
  for (BlockId from = 0; from < fn->blocks.count; from++) {
    const EdgeList *succs = &block_at(fn, from)->succs;
    for (uint32_t i = 0; i < succs->count; i++)
      block_at(fn, succs->at[i].block)->preds.at[succs->at[i].index] = (Edge){from, i};
  }
}

static inline BlockId lower_target(Lowering *lowering, const Item *item, uint32_t index) {
  if (LIKELY(index < item->label_count)) {
    uint32_t label = lowering->checker->meanings[item_labels(lowering->body, item)[index]].label;
    if (LIKELY(label != NONE)) return label;
  }
  return lower_bad_target(lowering, item, index);
}

static inline void lower_edges(Lowering *lowering, const Item *item) {
  BlockId targets[2] = {lowering->block + 1};
  uint32_t count = item->op == BRIL_GUARD;
  for (uint32_t i = 0; i < bril_operations[item->op].label_count; i++)
    targets[count++] = lower_target(lowering, item, i);
  if (count) set_successors(lowering, targets, count);
}

static void end_implicitly(Lowering *lowering, Opcode op, uint32_t origin) {
  Function *fn = lowering->fn;
  InstId id = inst_new(fn, op, NONE, NULL, 0);
  inst_append(fn, lowering->block, id);
  inst_at(fn, id)->flags = FLAG_IMPLICIT;
  inst_at(fn, id)->origin = origin;
  if (op == OP_JUMP) set_successors(lowering, &(BlockId){lowering->block + 1}, 1);
}

static void lower_parameters(Lowering *lowering) {
  Function *fn = lowering->fn;
  const Field *params = lowering->checker->definition->signature.params.at;
  for (uint32_t i = 0; i < lowering->body->params.count; i++) {
    NameId name = lowering->body->params.at[i];
    Meaning *meaning = &lowering->checker->meanings[name];
    meaning->variable = value_new_parameter(fn, lower_type(fn->module, params[i].type), name);
    if (meaning->assignments > 1) value_at(fn, meaning->variable)->flags = VALUE_REASSIGNED;
  }
}

static void keep_positions(Lowering *lowering) {
  const Body *body = lowering->body;
  const Position *own = lowering->checker->definition->signature.position;
  if (!own && !body->positions.count) return;
  Arena *arena = &lowering->fn->arena;
  FunctionPositions *positions = NEW(arena, FunctionPositions);
  positions->own = own;
  for (uint32_t i = 0; i < body->positions.count; i++)
    if (body->positions.at[i] && body->items.at[i].op == BRIL_LABEL)
      vec_push(arena, &positions->labels,
               (LabelPosition){body->items.at[i].origin, body->positions.at[i]});
  lowering->fn->syntax = positions;
}

static void lower_items(Lowering *lowering) {
  const Body *body = lowering->body;
  Function *fn = lowering->fn;
  bool has_phis = body_uses(body, BRIL_PHI), is_ill_formed = lowering->checker->problems;
  BlockId last_block = fn->last_block;
  uint32_t origin = fn->origin; // of the latest item
  bool is_open = false;
  lowering->block = NONE;
  FOR_EACH(const Item, item, body->items) {
    if (item->op == BRIL_LABEL || !is_open) {
      if (is_open) end_implicitly(lowering, OP_JUMP, origin);
      Block *block = block_at(fn, ++lowering->block);
      block->origin = item->origin;
      if (item->op == BRIL_LABEL) block->name = item->dest;
    }
    origin = item->origin;
    is_open = !ends_block(item);
    if (UNLIKELY(has_phis)) lower_note_for_phis(lowering, item);
    if (item->op == BRIL_LABEL) continue;
    if (UNLIKELY(is_ill_formed) && lower_ill_formed(lowering, item)) continue;
    lower_instruction(lowering, item);
    if (!is_open) lower_edges(lowering, item);
  }
  if (!is_open && lowering->block == last_block) return;
  if (!is_open) block_at(fn, ++lowering->block)->origin = origin;
  end_implicitly(lowering, OP_RET, origin);
}

static void lower_function(Checker *checker, Function *fn) {
  Body *body = checker->body;
  Lowering lowering = {checker, body, fn, checker->parser->scratch, .last_phi = NONE};
  bool is_redefined = checker->definition->redefined_at != NONE;
  if (is_redefined) body->items.count = body->positions.count = 0;
  lower_make_tables(&lowering);
  lower_parameters(&lowering);
  if (is_redefined) {
    lower_redefined(&lowering);
    return;
  }
  lower_items(&lowering);
  list_predecessors(fn);
  if (lowering.phis.count) lower_phi_operands(&lowering);
  keep_positions(&lowering);
  if (body_uses(body, BRIL_SPECULATE) || body_uses(body, BRIL_COMMIT) ||
      body_uses(body, BRIL_GUARD))
    fn->flags |= FUNCTION_SPECULATES;
}

bool lower_definition(Parser *parser, const Definition *definition, sl_checking checking,
                      Function *fn) {
  parse_body(parser, definition);
  Checker checker = check_function(parser, definition, checking);
  if (parser->status != SL_OK) trap_raise(parser->module->context, parser->status);
  if (fn) lower_function(&checker, fn);
  return !checker.problems;
}
