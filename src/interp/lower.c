#include "interp/lowering.h"
#include "interp/tighten.h"
#include "ir/value.h"

// Distances in the code and offsets in a frame are 32 bits wide.
enum { MOST_OPS = INT32_MAX / sizeof(Op), MOST_VALUES = INT32_MAX / sizeof(Slot) / 2 };

// Where a jump can go: a block, or the moves on an edge.
typedef struct {
  uint32_t op;    // its first operation
  uint32_t place; // the number of instructions before it
} Label;

typedef struct {
  Lowering lowering;
  Arena *scratch;
  bool trust_loads, traces;
  Transfers *transfers;
  uint64_t *block_counts;
  Tightener tightener;
  VEC(Label) labels;    // those of blocks have the block's id
  uint32_t place;       // the number of instructions so far
  uint32_t untightened; // the first operation of the run of straight code being made
} Layout;

static void end_straight_code(Layout *layout) {
  Ops *ops = layout->lowering.ops;
  uint32_t first = layout->untightened;
  if (first < ops->count && !layout->traces)
    ops->count = first + tighten(&layout->tightener, ops->at + first, ops->count - first);
  layout->untightened = ops->count;
}

static void set_label(Layout *layout, uint32_t label) {
  end_straight_code(layout);
  layout->labels.at[label] = (Label){layout->lowering.ops->count, layout->place};
}

static void emit_transfer(Layout *layout, Op op) {
  emit(&layout->lowering, op);
  vec_last(layout->lowering.ops).cost = (int32_t)layout->place;
  end_straight_code(layout);
  const Lowering *lowering = &layout->lowering;
  vec_push(lowering->arena, layout->transfers,
           (Transfer){lowering->ops->count - 1, lowering->inst});
}

static const Operand no_operand = {0, TAG_UNSET};

static void emit_trace(Layout *layout, TraceKind kind, Operand shown, ValueId variable) {
  if (layout->traces)
    emit(&layout->lowering,
         (Op){DO_TRACE, shown.tag, .value = variable, .a = shown.slot, .b = kind});
}

static void trace_assignment(Layout *layout, TraceKind kind, ValueId variable) {
  Operand shown = variable == NONE ? no_operand : variable_operand(&layout->lowering, variable);
  emit_trace(layout, kind, shown, variable);
}

static void lower_and_trace(Layout *layout, const Inst *inst) {
  Lowering *lowering = &layout->lowering;
  bool calls = inst->op == OP_CALL, stores = inst->op == OP_STORE;
  if (stores)
    emit_trace(layout, TRACE_PLAIN, lower_value(lowering, inst_arg(inst, 1)), NONE);
  else if (calls || inst->dest == NONE)
    emit_trace(layout, calls ? TRACE_CALLING : TRACE_PLAIN, no_operand, NONE);
  lower_inst(lowering, layout->trust_loads);
  if (calls || inst->dest != NONE)
    trace_assignment(layout, calls ? TRACE_RETURNED : TRACE_PLAIN, inst->dest);
}

static void emit_jump(Layout *layout, Code code, uint32_t condition, uint32_t label) {
  emit_transfer(layout, (Op){code, .dest = label, .a = condition});
}

// All operands are put aside first, since the phis act at once.
static void lower_phi_moves(Layout *layout, Edge edge) {
  Lowering *lowering = &layout->lowering;
  const Function *fn = lowering->fn;
  uint32_t index = 0;
  FOR_PHIS(phi, fn, edge.block) {
    Operand aside = {argument_slot(lowering, index++), TAG_ANY};
    lower_copy(lowering, aside, lower_value(lowering, inst_arg(inst_at(fn, phi), edge.index)));
  }
  index = 0;
  FOR_PHIS(phi, fn, edge.block) {
    Operand aside = {argument_slot(lowering, index++), TAG_ANY};
    lower_note(lowering, inst_at(fn, phi)->dest);
    lower_copy(lowering, variable_operand(lowering, inst_at(fn, phi)->dest), aside);
  }
}

// `next` is the block whose code follows, or NONE.
static void lower_edge(Layout *layout, Edge edge, BlockId next) {
  lower_phi_moves(layout, edge);
  if (edge.block != next) emit_jump(layout, DO_JUMP, 0, edge.block);
}

static void lower_branch(Layout *layout, BlockId block, bool is_guard) {
  Lowering *lowering = &layout->lowering;
  const Function *fn = lowering->fn;
  const Edge *succs = block_at(fn, block)->succs.at;
  BlockId next = block_after(fn, block);
  uint32_t condition = lower_operand(lowering, 0, TAG_BIT(TAG_BOOL)).slot;
  emit_trace(layout, TRACE_PLAIN, (Operand){condition, TAG_BOOL}, NONE);
  bool jumps_if_true = is_guard || succs[0].block != next;
  Edge taken = succs[!jumps_if_true], other = succs[jumps_if_true];
  bool has_moves = is_phi(fn, block_at(fn, taken.block)->first);
  uint32_t label = has_moves ? layout->labels.count : taken.block;
  if (has_moves) vec_push(layout->scratch, &layout->labels, (Label){0});
  emit_jump(layout, jumps_if_true ? DO_IF : DO_UNLESS, condition, label);
  if (is_guard) emit(lowering, (Op){.code = DO_ABORT});
  lower_edge(layout, other, has_moves ? NONE : next);
  if (!has_moves) return;
  set_label(layout, label);
  lower_edge(layout, taken, next);
}

static void lower_return(Layout *layout, const Inst *inst) {
  Lowering *lowering = &layout->lowering;
  if (lowering->fn->flags & FUNCTION_SPECULATES) emit(lowering, (Op){.code = DO_NOT_SPECULATING});
  Operand result = no_operand;
  if (inst->arg_count) result = lower_operand(lowering, 0, TAGS_ASSIGNED);
  if (!inst_falls_through(lowering->fn, inst)) emit_trace(layout, TRACE_PLAIN, result, NONE);
  Code code = is_keyed(result.tag) ? DO_RETURN_KEYED : DO_RETURN;
  emit_transfer(layout, (Op){code, result.tag, .a = result.slot});
}

static void lower_block(Layout *layout, BlockId block) {
  Lowering *lowering = &layout->lowering;
  const Function *fn = lowering->fn;
  set_label(layout, block);
  if (layout->block_counts) emit(lowering, (Op){DO_COUNT, .counter = &layout->block_counts[block]});
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    lowering->inst = id;
    layout->place += !inst_falls_through(fn, inst);
    switch (inst->op) {
    case OP_PHI: trace_assignment(layout, TRACE_PLAIN, inst->dest); break;
    case OP_JUMP:
      if (!inst_falls_through(fn, inst)) emit_trace(layout, TRACE_PLAIN, no_operand, NONE);
      lower_edge(layout, block_at(fn, block)->succs.at[0], block_after(fn, block));
      break;
    case OP_BRANCH:
    case OP_GUARD: lower_branch(layout, block, inst->op == OP_GUARD); break;
    case OP_RET: lower_return(layout, inst); break;
    case OP_UNREACHABLE: lower_fault(lowering, "reached code that was taken to be dead"); break;
    default:
      if (layout->traces)
        lower_and_trace(layout, inst);
      else
        lower_inst(lowering, layout->trust_loads);
    }
  }
}

static void lower_prologue(Layout *layout) {
  Lowering *lowering = &layout->lowering;
  const Function *fn = lowering->fn;
  for (ValueId id = 0; id < fn->values.count; id++) {
    const Variable *variable = &lowering->variables.at[id];
    const Value *value = value_at(fn, id);
    if (!variable->slot) continue;
    if (!variable->crosses) tightener_set_local(&layout->tightener, variable->slot);
    if (!variable->crosses) continue;
    if (value->kind == VALUE_PARAMETER)
      lower_mark(lowering, variable_operand(lowering, id), type_tag(fn->module, value->type));
    else if (variable->may_be_unset)
      lower_mark(lowering, variable_operand(lowering, id), TAG_UNSET);
  }
  FOR_EACH(const ValueId, param, fn->params) {
    Tag tag = type_tag(fn->module, value_at(fn, *param)->type);
    emit_trace(layout, TRACE_PLAIN, (Operand){lowering->variables.at[*param].slot, tag}, *param);
  }
}

static void resolve_jumps(const Layout *layout, uint32_t first) {
  Ops *ops = layout->lowering.ops;
  for (uint32_t i = first; i < ops->count; i++) {
    Op *op = &ops->at[i];
    if (!(code_usage[op->code] & IS_JUMP)) continue;
    Label label = layout->labels.at[op->dest];
    op->distance = ((int32_t)label.op - (int32_t)i) * (int32_t)sizeof(Op);
    op->cost -= (int32_t)label.place;
  }
}

static void check_size(const Function *fn, size_t size, size_t most) {
  if (size > most)
    fail_at(fn->module->context, SL_ERROR_LIMIT, module_locate(fn->module, fn->origin),
            "the program is too large to interpret");
}

static Routine lower_function(Layout layout) {
  Lowering *lowering = &layout.lowering;
  const Function *fn = lowering->fn;
  uint32_t first = layout.untightened = lowering->ops->count;
  check_size(fn, fn->values.count, MOST_VALUES);
  lowering->variables = variables_build(layout.scratch, fn, layout.trust_loads);
  uint32_t room = lowering->variables.room;
  layout.tightener = tightener_make(layout.scratch, room);
  vec_reserve(layout.scratch, &layout.labels, fn->blocks.count);
  layout.labels.count = fn->blocks.count;
  lower_prologue(&layout);
  FOR_BLOCKS(block, fn) lower_block(&layout, block);
  if (fn->entry == NONE) lower_fault(lowering, "the body of this function was not read");
  end_straight_code(&layout);
  check_size(fn, lowering->ops->count, MOST_OPS);
  resolve_jumps(&layout, first);
  return (Routine){first, room, layout.block_counts};
}

static void resolve_calls(const Program *program, const uint32_t *index_of_symbol) {
  FOR_EACH(Op, op, program->ops) {
    if (op->code != DO_CALL) continue;
    const Routine *callee = &program->routines[index_of_symbol[op->b]];
    op->callee.distance = (int32_t)((char *)&program->ops.at[callee->first_op] - (char *)op);
    op->callee.room = callee->room;
  }
}

static bool has_dynamic_types(const Module *module) {
  FOR_EACH(Function *, fn, module->functions) {
    if ((*fn)->flags & FUNCTION_DYNAMIC) return true;
  }
  return false;
}

Program lower_module(Arena *arena, Arena *scratch, const Module *module, const Function *main,
                     bool count_blocks, bool traces) {
  Program program = {module, .routines = NEW_ARRAY(arena, Routine, module->functions.count)};
  uint32_t *index_of_symbol = NEW_ARRAY(arena, uint32_t, module->symbols.count);
  bool trust_loads = !has_dynamic_types(module);
  for (uint32_t i = 0; i < module->functions.count; i++) {
    const Function *fn = module->functions.at[i];
    ArenaMark mark = arena_mark(scratch);
    if (symbol_at(module, fn->symbol)->body == fn) index_of_symbol[fn->symbol] = i;
    program.routines[i] = lower_function((Layout){
        .lowering = {.arena = arena, .ops = &program.ops, .fn = fn, .inst = NONE},
        .scratch = scratch,
        .trust_loads = trust_loads,
        .traces = traces,
        .transfers = &program.transfers,
        .block_counts = count_blocks ? NEW_ZEROED(arena, uint64_t, fn->blocks.count) : NULL});
    arena_release(scratch, mark);
  }
  program.main = index_of_symbol[main->symbol];
  program.start = program.ops.count;
  vec_push(arena, &program.ops,
           (Op){DO_CALL, UINT8_MAX, .a = sizeof(Slot), .inst = NONE, .b = main->symbol});
  vec_push(arena, &program.ops, (Op){DO_HALT, .inst = NONE});
  resolve_calls(&program, index_of_symbol);
  return program;
}
