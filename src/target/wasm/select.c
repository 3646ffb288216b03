// Puts machine instructions in the place of a lowered function's own. Phis and terminators stay.
// What turns out not to be needed, such as a sum that an access takes in, is left for stack.c.
#include "pass/lower/builtins.h"
#include "target/wasm/selector.h"

enum { ON_MEMORY = EFFECT_READS | EFFECT_WRITES };

typedef struct {
  Selector s;
  bool moves_stack_pointer; // by more than the frame
  bool calls;
  ValueId frame, saved_stack_pointer; // or NONE
  int64_t frame_size;
} Walk;

static MachineInst plain(WasmOp op) { return (MachineInst){.op = op, .symbol = NONE}; }

static ValueId get_stack_pointer(Selector *s) {
  return emit_machine(s, plain(W_GLOBAL_GET), EFFECT_READS, TYPE_I32, NULL, 0);
}

static void set_stack_pointer(Selector *s, ValueId value) {
  emit_machine(s, plain(W_GLOBAL_SET), ON_MEMORY, TYPE_VOID, &value, 1);
}

// A function that calls nothing can leave the stack pointer above its frame.
static ValueId allocate(Walk *w, const Inst *inst) {
  Selector *s = &w->s;
  bool is_frame = inst->flags & FLAG_PINNED;
  int64_t alignment = (int64_t)MAX(value_at(s->fn, inst_arg(inst, 1))->bits, STACK_ALIGNMENT);
  ValueId top =
      is_frame && w->saved_stack_pointer != NONE ? w->saved_stack_pointer : get_stack_pointer(s);
  ValueId bottom = emit_plain(s, W_I32_SUB, TYPE_I32,
                              ARGS(top, machine_operand(s, inst_arg(inst, 0), FILL_ANY)));
  if (!is_frame || alignment > STACK_ALIGNMENT) {
    bottom = emit_plain(s, W_I32_AND, TYPE_I32, ARGS(bottom, constant_i32(s, -alignment)));
    if (is_frame) w->saved_stack_pointer = top;
  }
  if (s->coder->frees_frame) set_stack_pointer(s, bottom);
  if (is_frame) {
    w->frame = bottom;
    w->frame_size = (int64_t)value_at(s->fn, inst_arg(inst, 0))->bits;
  }
  return bottom;
}

static ValueId access(Selector *s, const Inst *inst) {
  bool loads = inst->op == OP_LOAD;
  ValueId value = loads ? inst->dest : inst_arg(inst, 1);
  TypeId type = held_type(s, value);
  uint32_t width = integer_width(s->fn, value), size = (width + 7) / 8;
  MachineInst machine = plain((loads ? W_I32_LOAD : W_I32_STORE) + (type - TYPE_I32));
  if (size < 4)
    machine.op = loads
                     ? (size == 1 ? W_I32_LOAD8_S : W_I32_LOAD16_S) + (s->fills[value] != FILL_SIGN)
                     : (size == 1 ? W_I32_STORE8 : W_I32_STORE16);
  machine.alignment = (uint8_t)__builtin_ctz(inst->detail ? MIN(inst->detail, size) : size);
  ValueId address = access_operand(s, inst_arg(inst, 0), &machine);
  Effects effects = inst->effects & EFFECT_ORDERED || !loads ? ON_MEMORY : EFFECT_READS;
  if (loads) return emit_machine(s, machine, effects, type, &address, 1);
  // Where a constant's other bits do not matter, its shortest form has them like its sign.
  Fill fill = width % 8 ? FILL_ZEROS : value_is_constant(s->fn, value) ? FILL_SIGN : FILL_ANY;
  return emit_machine(s, machine, effects, TYPE_VOID,
                      ARGS(address, machine_operand(s, value, fill)));
}

// Takes the call's operands from `first` up to `end`.
static ValueId apply(Selector *s, const Inst *call, WasmOp op, Effects effects, uint32_t first,
                     uint32_t end) {
  ValueId args[3];
  for (uint32_t i = first; i < end; i++)
    args[i - first] = machine_operand(s, inst_arg(call, i), FILL_ANY);
  return emit_machine(s, plain(op), effects,
                      call->dest != NONE ? held_type(s, call->dest) : TYPE_VOID, args, end - first);
}

static ValueId native_builtin(Selector *s, const Inst *call, Builtin builtin) {
  static const uint8_t simple[] = {
      [INTRINSIC_CTLZ] = W_I32_CLZ,     [INTRINSIC_CTTZ] = W_I32_CTZ,
      [INTRINSIC_CTPOP] = W_I32_POPCNT, [INTRINSIC_FSHL] = W_I32_ROTL,
      [INTRINSIC_FSHR] = W_I32_ROTR,    [INTRINSIC_FABS] = W_F32_ABS,
      [INTRINSIC_SQRT] = W_F32_SQRT,    [INTRINSIC_FLOOR] = W_F32_FLOOR,
      [INTRINSIC_CEIL] = W_F32_CEIL,    [INTRINSIC_FTRUNC] = W_F32_TRUNC,
      [INTRINSIC_RINT] = W_F32_NEAREST, [INTRINSIC_NEARBYINT] = W_F32_NEAREST,
      [BUILTIN_MINIMUM] = W_F32_MIN,    [INTRINSIC_COPYSIGN] = W_F32_COPYSIGN,
      [BUILTIN_MAXIMUM] = W_F32_MAX,    [BUILTIN_ROUND_EVEN] = W_F32_NEAREST};
  TypeId type = call->dest != NONE ? held_type(s, call->dest) : TYPE_VOID;
  switch (builtin) {
  case INTRINSIC_TRAP:
  case BUILTIN_TRAP: return apply(s, call, W_UNREACHABLE, ON_MEMORY, 0, 0);
  case BUILTIN_STACK_SAVE: return get_stack_pointer(s);
  case BUILTIN_STACK_RESTORE: return apply(s, call, W_GLOBAL_SET, ON_MEMORY, 1, 2);
  case BUILTIN_MEMORY_SIZE: return apply(s, call, W_MEMORY_SIZE, EFFECT_READS, 0, 0);
  case BUILTIN_MEMORY_GROW: return apply(s, call, W_MEMORY_GROW, ON_MEMORY, 2, 3);
  case INTRINSIC_MEMCPY:
  case INTRINSIC_MEMMOVE: return apply(s, call, W_MEMORY_COPY, ON_MEMORY, 1, 4);
  case INTRINSIC_MEMSET: return apply(s, call, W_MEMORY_FILL, ON_MEMORY, 1, 4);
  case BUILTIN_FPTOSI_SAT:
  case BUILTIN_FPTOUI_SAT:
    return apply(
        s, call,
        truncation(type, held_type(s, inst_arg(call, 1)), builtin == BUILTIN_FPTOSI_SAT, true), 0,
        1, 2);
  case BUILTIN_FPTOSI_OR_TRAP:
  case BUILTIN_FPTOUI_OR_TRAP:
    return apply(
        s, call,
        truncation(type, held_type(s, inst_arg(call, 1)), builtin == BUILTIN_FPTOSI_OR_TRAP, false),
        ON_MEMORY, 1, 2);
  case INTRINSIC_CTLZ:
  case INTRINSIC_CTTZ: return apply(s, call, op_for_type(simple[builtin], type), 0, 1, 2);
  case INTRINSIC_FSHL:
  case INTRINSIC_FSHR: return apply(s, call, op_for_type(simple[builtin], type), 0, 2, 4);
  default:
    assert(builtin < COUNT_OF(simple) && simple[builtin]);
    return apply(s, call, op_for_type(simple[builtin], type), 0, 1, call->arg_count);
  }
}

// Even a call without effects uses the stack, and so must stay where the stack pointer is right.
static ValueId call(Selector *s, const Inst *inst) {
  const Value *callee = value_at(s->fn, inst_arg(inst, 0));
  bool is_direct = callee->kind == VALUE_SYMBOL && function_behind(s->fn->module, callee->symbol);
  MachineInst machine = {is_direct ? W_CALL : W_CALL_INDIRECT, 0, is_direct ? callee->symbol : NONE,
                         0};
  uint32_t count = inst->arg_count - is_direct;
  ValueId *args = NEW_ARRAY(s->coder->arena, ValueId, count);
  for (uint32_t i = 0; i < count; i++)
    args[i] = machine_operand(s, inst_arg(inst, (i + 1) % inst->arg_count), FILL_ANY);
  return emit_machine(s, machine, inst->effects & EFFECTS_OBSERVABLE ? ON_MEMORY : EFFECT_READS,
                      inst->dest != NONE ? held_type(s, inst->dest) : TYPE_VOID, args, count);
}

// It stays the same while dynamic slots come and go.
static ValueId frame_address(Walk *w) {
  if (w->frame != NONE) return w->frame;
  return w->saved_stack_pointer != NONE ? w->saved_stack_pointer : get_stack_pointer(&w->s);
}

static ValueId select_inst(Walk *w, const Inst *inst) {
  Selector *s = &w->s;
  switch (inst->op) {
  case OP_ALLOCA: return allocate(w, inst);
  case OP_LOAD:
  case OP_STORE: return access(s, inst);
  case OP_CALL: {
    Builtin builtin = builtin_called(s->fn, inst);
    if (builtin == BUILTIN_FRAME_ADDRESS) return frame_address(w);
    return builtin ? native_builtin(s, inst, builtin) : call(s, inst);
  }
  case OP_CONST:
  case OP_COPY: return machine_operand(s, inst_arg(inst, 0), FILL_ANY);
  case OP_GEP: return is_fixed_address(s->fn, inst->dest) ? NONE : select_expression(s, inst);
  default: return select_expression(s, inst);
  }
}

// An undefined operand needs no move, unless the phi's spare bits are counted on.
static ValueId phi_operand(Selector *s, ValueId value) {
  if (value_is_undefined(s->fn, value) && !is_narrow(s->fn, value)) return value;
  bool is_leaf = !value_is_local(s->fn, value) && !is_narrow(s->fn, value);
  return is_leaf ? value : machine_operand(s, value, FILL_ANY);
}

static void select_return(Walk *w) {
  Selector *s = &w->s;
  ValueId args[2];
  uint32_t count = inst_at(s->fn, s->before)->arg_count;
  if (count) args[0] = machine_operand(s, inst_arg(inst_at(s->fn, s->before), 0), FILL_ANY);
  if (s->coder->frees_frame)
    args[count++] =
        w->saved_stack_pointer != NONE
            ? w->saved_stack_pointer
            : emit_plain(s, W_I32_ADD, TYPE_I32, ARGS(w->frame, constant_i32(s, w->frame_size)));
  inst_rewrite(s->fn, s->before, OP_RET, args, count);
}

static void select_terminator(Walk *w) {
  Selector *s = &w->s;
  Function *fn = s->fn;
  FOR_EACH(const Edge, edge, block_at(fn, s->block)->succs)
    FOR_PHIS(phi, fn, edge->block) {
      ValueId value = phi_operand(s, inst_arg(inst_at(fn, phi), edge->index));
      inst_args(inst_at(fn, phi))[edge->index] = value;
    }
  const Inst *inst = inst_at(fn, s->before);
  if (inst->op == OP_RET) {
    select_return(w);
  } else if (inst->arg_count) {
    bool is_negated = false;
    ValueId value = inst->op == OP_BRANCH ? machine_condition(s, inst_arg(inst, 0), &is_negated)
                                          : machine_operand(s, inst_arg(inst, 0), FILL_ANY);
    inst_args(inst_at(fn, s->before))[0] = value;
    if (is_negated) edge_swap(fn, s->block, 0, 1);
  }
}

static void select_block(Walk *w, BlockId block) {
  Selector *s = &w->s;
  Function *fn = s->fn;
  s->block = block;
  InstId first = s->before = block_first_after_phis(fn, block);
  if (block == fn->entry && w->moves_stack_pointer) w->saved_stack_pointer = get_stack_pointer(s);
  for (InstId id = first, next; id != block_at(fn, block)->last; id = next) {
    Inst inst = *inst_at(fn, s->before = id);
    next = inst.next;
    ValueId result = select_inst(w, &inst);
    if (inst.dest != NONE) s->held[inst.dest] = result;
    inst_detach(fn, id);
  }
  s->before = block_at(fn, block)->last;
  select_terminator(w);
}

static void survey(Walk *w, NodeSpan order) {
  Function *fn = w->s.fn;
  Inst *first = inst_at(fn, block_at(fn, fn->entry)->first);
  bool has_frame = first->op == OP_ALLOCA && first->flags & FLAG_PINNED;
  FOR_EACH(const ValueId, param, fn->params) w->s.held[*param] = *param;
  FOR_EACH(const Node, block, order)
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op == OP_PHI) w->s.held[inst->dest] = inst->dest;
      w->moves_stack_pointer |= inst->op == OP_ALLOCA && !(inst->flags & FLAG_PINNED);
      if (inst->op != OP_CALL) continue;
      Builtin builtin = builtin_called(fn, inst);
      w->calls |= !builtin || builtin == BUILTIN_STACK_SAVE;
    }
  w->s.coder->frees_frame = w->moves_stack_pointer || (has_frame && w->calls);
}

void select_instructions(Coder *coder) {
  Function *fn = coder->fn;
  uint32_t count = fn->values.count;
  NodeSpan order = analyses_order(coder->analyses)->reverse_postorder;
  Walk w = {{.coder = coder,
             .fn = fn,
             .held = NEW_IDS(coder->arena, count),
             .fills = find_fills(coder->arena, fn, order),
             .recent = (void *)NEW_IDS(coder->arena, (size_t)count * FILL_BOTH)},
            .frame = NONE,
            .saved_stack_pointer = NONE};
  survey(&w, order);
  FOR_EACH(const Node, block, order) select_block(&w, *block);
  for (ValueId id = 0; id < count; id++)
    if (w.s.held[id] == id) value_at(fn, id)->type = held_type(&w.s, id);
}
