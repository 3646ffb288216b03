#include "target/wasm/actions.h"
#include "ir/data.h"

static void add_fixup(CodeWriter *w, FixupKind kind, SymbolId symbol, int64_t addend) {
  vec_push(w->coder->arena, &w->body.fixups,
           (Fixup){(uint32_t)out_text(&w->out).length, kind, symbol, (int32_t)addend});
}

void write_machine_inst(CodeWriter *w, const MachineInst *inst) {
  Out *out = &w->out;
  put_op(out, inst->op);
  switch (wasm_immediates[inst->op]) {
  case IMMEDIATE_SYMBOL:
    add_fixup(w, inst->op == W_CALL ? FIXUP_CALL : FIXUP_STACK_POINTER, inst->symbol, 0);
    break;
  case IMMEDIATE_ACCESS:
    out_char(out, (char)inst->alignment);
    if (inst->symbol != NONE)
      add_fixup(w, FIXUP_ACCESS_OFFSET, inst->symbol, inst->immediate);
    else
      put_unsigned(out, (uint64_t)inst->immediate);
    break;
  case IMMEDIATE_INTEGER:
    if (inst->symbol == NONE)
      put_signed(out, inst->immediate);
    else
      add_fixup(w,
                function_behind(w->coder->fn->module, inst->symbol) ? FIXUP_FUNCTION_CONSTANT
                                                                    : FIXUP_DATA_CONSTANT,
                inst->symbol, inst->immediate);
    break;
  case IMMEDIATE_FLOAT:
    put_little_endian(out, (uint64_t)inst->immediate, inst->op == W_F32_CONST ? 4 : 8);
    break;
  case IMMEDIATE_MEMORIES: put_little_endian(out, 0, 2); break;
  case IMMEDIATE_MEMORY: out_char(out, 0); break;
  default: break;
  }
}

static void write_indirect_call(CodeWriter *w, const Inst *call) {
  const Function *fn = w->coder->fn;
  uint32_t count = call->arg_count - 1;
  TypeId *params = NEW_ARRAY(w->coder->arena, TypeId, count);
  for (uint32_t i = 0; i < count; i++) params[i] = value_at(fn, inst_arg(call, i))->type;
  TypeId result = call->dest != NONE ? value_at(fn, call->dest)->type : TYPE_VOID;
  put_op(&w->out, W_CALL_INDIRECT);
  add_fixup(w, FIXUP_SIGNATURE, w->body.signatures.count, 0);
  out_char(&w->out, 0);
  vec_push(w->lasting, &w->body.signatures,
           wasm_signature(fn->module, w->lasting, result, params, count));
}

MachineInst constant_inst(const Module *module, TypeId type, uint64_t bits) {
  if (type == TYPE_F32) {
    uint8_t bytes[sizeof(float)];
    data_store(module, bytes, type, bits);
    bits = data_load(module, &(Data){sizeof bytes, sizeof bytes, bytes, {0}}, 0, TYPE_I32);
  }
  return (MachineInst){W_I32_CONST + (type - TYPE_I32), 0, NONE,
                       sign_extend(bits, type == TYPE_I32 ? 32 : 64)};
}

static void push(CodeWriter *w, ValueId id) {
  const Function *fn = w->coder->fn;
  const Value *value = value_at(fn, id);
  if (value_is_local(fn, id)) {
    put_indexed(&w->out, W_LOCAL_GET, w->coder->local[id]);
    return;
  }
  MachineInst inst =
      value->kind == VALUE_SYMBOL
          ? (MachineInst){W_I32_CONST, 0, value->symbol, 0}
          : constant_inst(fn->module, register_type(fn->module, value->type), value->bits);
  write_machine_inst(w, &inst);
}

void write_actions(CodeWriter *w, uint32_t from, uint32_t to) {
  const Coder *coder = w->coder;
  for (const Action *action = coder->actions + from, *end = coder->actions + to; action != end;
       action++) {
    switch (action->kind) {
    case ACTION_PUSH: push(w, action->id); break;
    case ACTION_RUN: {
      const Inst *inst = inst_at(coder->fn, action->id);
      if (machine_inst(coder, inst)->op == W_CALL_INDIRECT)
        write_indirect_call(w, inst);
      else
        write_machine_inst(w, machine_inst(coder, inst));
      break;
    }
    case ACTION_SET: {
      bool is_read_next =
          action + 1 != end && action[1].kind == ACTION_PUSH && action[1].id == action->id;
      put_indexed(&w->out, is_read_next ? W_LOCAL_TEE : W_LOCAL_SET, coder->local[action->id]);
      action += is_read_next;
      break;
    }
    case ACTION_TEE: put_indexed(&w->out, W_LOCAL_TEE, coder->local[action->id]); break;
    case ACTION_DROP: put_op(&w->out, W_DROP); break;
    default: break;
    }
  }
}

// W_UNREACHABLE if there is none.
static WasmOp opposite(WasmOp op) {
  static const uint8_t of_i32[] = {
      [W_I32_EQ] = W_I32_NE,     [W_I32_NE] = W_I32_EQ,     [W_I32_LT_S] = W_I32_GE_S,
      [W_I32_LT_U] = W_I32_GE_U, [W_I32_GT_S] = W_I32_LE_S, [W_I32_GT_U] = W_I32_LE_U,
      [W_I32_LE_S] = W_I32_GT_S, [W_I32_LE_U] = W_I32_GT_U, [W_I32_GE_S] = W_I32_LT_S,
      [W_I32_GE_U] = W_I32_LT_U};
  enum { TO_I64 = W_I64_EQ - W_I32_EQ };
  if (op >= W_I64_EQ && op <= W_I64_GE_U) return of_i32[op - TO_I64] + TO_I64;
  if (op == W_F32_EQ || op == W_F64_EQ) return op + 1;
  if (op == W_F32_NE || op == W_F64_NE) return op - 1;
  return op < COUNT_OF(of_i32) ? of_i32[op] : W_UNREACHABLE;
}

void write_condition(CodeWriter *w, BlockId block, bool is_negated) {
  const Coder *coder = w->coder;
  BlockActions span = coder->blocks[block];
  Action last = coder->actions[span.end - 1];
  WasmOp op = is_negated && last.kind == ACTION_RUN
                  ? machine_inst(coder, inst_at(coder->fn, last.id))->op
                  : W_UNREACHABLE;
  bool is_replaced = op == W_I32_EQZ || opposite(op);
  write_actions(w, span.exit, span.end - is_replaced);
  if (is_negated && op != W_I32_EQZ) put_op(&w->out, is_replaced ? opposite(op) : W_I32_EQZ);
}

static bool needs_move(const Coder *coder, const Inst *phi, Edge edge) {
  ValueId source = inst_arg(phi, edge.index);
  return !value_is_undefined(coder->fn, source) && coder->local[source] != coder->local[phi->dest];
}

bool edge_has_moves(const Coder *coder, Edge edge) {
  FOR_PHIS(id, coder->fn, edge.block)
    if (needs_move(coder, inst_at(coder->fn, id), edge)) return true;
  return false;
}

// All are read before any is written.
void write_moves(CodeWriter *w, Edge edge) {
  const Coder *coder = w->coder;
  FOR_PHIS(id, coder->fn, edge.block) {
    const Inst *phi = inst_at(coder->fn, id);
    if (!needs_move(coder, phi, edge)) continue;
    push(w, inst_arg(phi, edge.index));
    vec_push(coder->arena, &w->moved, coder->local[phi->dest]);
  }
  while (w->moved.count) put_indexed(&w->out, W_LOCAL_SET, vec_pop(&w->moved));
}
