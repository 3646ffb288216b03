// The instructions of one function, from its structured tree.
#include "graph/structure.h"
#include "ir/cfg.h"
#include "target/wasm/bril_wasm.h"

enum { MOST_TABLE_LABELS = 65520 }; // V8's limit, the lowest of the engines'

typedef struct {
  WasmWriter *writer;
  const Function *fn;
  Storage storage;
  Structure tree;
  uint32_t choice; // the local of dispatchers
  // For each step that opens a construct: the depth just outside the label that leaves it.
  uint32_t *level;
  uint32_t *owner;  // of each case: its dispatch
  BitWord *is_left; // by some break
} Coder;

static void emit(Coder *coder, WasmOp op, int64_t immediate) {
  wasm_emit(coder->writer, op, immediate);
}

static void push_value(Coder *coder, ValueId value) {
  WasmType type = wasm_type(value_repr(coder->fn, value));
  WasmOp constant = type == WASM_I32 ? W_I32 : type == WASM_I64 ? W_I64 : W_F64;
  if (coder->storage.slot[value] != NONE)
    emit(coder, W_GET, coder->storage.slot[value]);
  else
    emit(coder, constant, (int64_t)storage_bits(&coder->storage, value));
}

static void write_fault(Coder *coder, Fault fault) {
  emit(coder, W_I32, fault);
  emit(coder, W_CALL, WASM_FAULT);
  emit(coder, W_UNREACHABLE, 0);
}

static WasmOp comparison(const Inst *inst) {
  static const WasmOp by_predicate[][3] = {
      [IF_EQUAL] = {W_I64_EQ, W_F64_EQ, W_I32_EQ},
      [IF_GREATER] = {W_I64_GT, W_F64_GT, W_I32_GT_U},
      [IF_GREATER | IF_EQUAL] = {W_I64_GE, W_F64_GE, W_I32_GE_U},
      [IF_LESS] = {W_I64_LT, W_F64_LT, W_I32_LT_U},
      [IF_LESS | IF_EQUAL] = {W_I64_LE, W_F64_LE, W_I32_LE_U}};
  assert(inst->detail >= IF_EQUAL && inst->detail < COUNT_OF(by_predicate));
  return by_predicate[inst->detail][inst->op == OP_ICMP ? 0 : inst->op == OP_FCMP ? 1 : 2];
}

static WasmInst division(const Coder *coder, ValueId divisor) {
  uint64_t bits = storage_bits(&coder->storage, divisor);
  bool is_safe = coder->storage.slot[divisor] == NONE && bits != 0 && bits != UINT64_MAX;
  return is_safe ? (WasmInst){W_I64_DIV, 0} : (WasmInst){W_CALL, WASM_DIVIDE};
}

// The one instruction that does the work once the operands are on the stack.
static WasmInst operation(const Coder *coder, const Inst *inst) {
  static const WasmInst plain[OPCODE_COUNT] = {[OP_ADD] = {W_I64_ADD, 0},
                                               [OP_SUB] = {W_I64_SUB, 0},
                                               [OP_MUL] = {W_I64_MUL, 0},
                                               [OP_AND] = {W_I32_AND, 0},
                                               [OP_OR] = {W_I32_OR, 0},
                                               [OP_NOT] = {W_I32_EQZ, 0},
                                               [OP_FADD] = {W_F64_ADD, 0},
                                               [OP_FSUB] = {W_F64_SUB, 0},
                                               [OP_FMUL] = {W_F64_MUL, 0},
                                               [OP_FDIV] = {W_F64_DIV, 0},
                                               [OP_FLOAT_TO_BITS] = {W_FLOAT_BITS, 0},
                                               [OP_BITS_TO_FLOAT] = {W_BITS_FLOAT, 0},
                                               [OP_CHAR_TO_INT] = {W_EXTEND, 0},
                                               [OP_INT_TO_CHAR] = {W_CALL, WASM_TO_CHAR},
                                               [OP_ALLOC] = {W_CALL, WASM_ALLOC},
                                               [OP_FREE] = {W_CALL, WASM_FREE}};
  if (inst_is(inst, TRAIT_COMPARISON)) return (WasmInst){comparison(inst), 0};
  if (inst->op == OP_DIV) return division(coder, inst_arg(inst, 1));
  if (inst->op == OP_CALL)
    return (WasmInst){W_CALL, coder->writer->index[called_function(coder->fn, inst)->symbol]};
  assert(plain[inst->op].op != W_UNREACHABLE);
  return plain[inst->op];
}

static void write_access(Coder *coder, const Inst *inst) {
  bool loads = inst->op == OP_LOAD;
  WasmType type = wasm_type(value_repr(coder->fn, loads ? inst->dest : inst_arg(inst, 1)));
  WasmOp load = type == WASM_I32 ? W_I32_LOAD : type == WASM_I64 ? W_I64_LOAD : W_F64_LOAD;
  WasmOp store = type == WASM_I32 ? W_I32_STORE : type == WASM_I64 ? W_I64_STORE : W_F64_STORE;
  push_value(coder, inst_arg(inst, 0));
  emit(coder, W_CALL, loads ? WASM_CELL_TO_READ : WASM_CELL_TO_WRITE);
  if (!loads) push_value(coder, inst_arg(inst, 1));
  emit(coder, loads ? load : store, WASM_CELL_OFFSET);
}

static void write_inst(Coder *coder, const Inst *inst) {
  switch (inst->op) {
  case OP_CONST:
  case OP_COPY:
  case OP_SET:
  case OP_GET: push_value(coder, inst_arg(inst, 0)); break;
  case OP_LOAD:
  case OP_STORE: write_access(coder, inst); break;
  case OP_PTRADD:
    FOR_ARGS(arg, inst) push_value(coder, *arg);
    emit(coder, W_I64, 32);
    emit(coder, W_I64_SHL, 0);
    emit(coder, W_I64_ADD, 0);
    break;
  case OP_PRINT:
    FOR_ARGS(arg, inst) {
      push_value(coder, *arg);
      emit(coder, W_CALL, WASM_PRINT + value_repr(coder->fn, *arg));
    }
    emit(coder, W_CALL, WASM_END_LINE);
    break;
  default: {
    for (uint32_t i = inst->op == OP_CALL; i < inst->arg_count; i++)
      push_value(coder, inst_arg(inst, i));
    WasmInst work = operation(coder, inst);
    emit(coder, work.op, work.immediate);
  }
  }
  if (inst->dest != NONE) emit(coder, W_SET, coder->storage.slot[inst->dest]);
}

static void write_block(Coder *coder, BlockId block) {
  FOR_INSTS(id, coder->fn, block) {
    const Inst *inst = inst_at(coder->fn, id);
    if (!inst_is(inst, TRAIT_TERMINATOR) && !storage_omits(&coder->storage, inst))
      write_inst(coder, inst);
  }
}

static void write_exit(Coder *coder, const Inst *exit) {
  if (lacks_result(coder->fn, exit)) {
    write_fault(coder, FAULT_NO_RESULT);
    return;
  }
  FOR_ARGS(arg, exit) push_value(coder, *arg);
  emit(coder, W_RETURN, 0);
}

static uint32_t label_at(const Coder *coder, uint32_t level) {
  return coder->writer->depth - 1 - level;
}

static bool is_jump(sl_step step) {
  return step.kind == SL_STEP_BREAK || step.kind == SL_STEP_CONTINUE;
}

// A loop that is left has a block around it.
static uint32_t jump_label(const Coder *coder, sl_step jump) {
  bool is_inner = jump.kind == SL_STEP_CONTINUE && bitset_has(coder->is_left, jump.link);
  return label_at(coder, coder->level[jump.link] + is_inner);
}

// Returns the last step that it has dealt with.
static uint32_t write_if(Coder *coder, uint32_t at) {
  const sl_step *step = &coder->tree.at[at];
  push_value(coder, inst_arg(block_terminator(coder->fn, step->node), 0));
  if (step->index) emit(coder, W_I32_EQZ, 0);
  bool only_jumps = is_jump(step[1]) && step[2].kind == SL_STEP_END;
  emit(coder, only_jumps ? W_BR_IF : W_IF, only_jumps ? jump_label(coder, step[1]) : 0);
  return only_jumps ? at + 2 : at;
}

static void write_dispatch(Coder *coder, uint32_t at) {
  const sl_step *steps = coder->tree.at;
  for (uint32_t arm = steps[at].link; steps[arm].kind == SL_STEP_CASE; arm = steps[arm].link)
    coder->owner[arm] = at;
  emit(coder, W_BLOCK, 0);
}

// A block for each case, with the first case's innermost. Each table takes
// some of the cases, and sends the others on to the next table, which stands before their code.
static void write_table(Coder *coder, uint32_t first_case, uint32_t case_count) {
  uint32_t remaining = case_count - first_case, taken = MIN(remaining, MOST_TABLE_LABELS);
  for (uint32_t i = 0; i < taken + (taken < remaining); i++) emit(coder, W_BLOCK, 0);
  emit(coder, W_GET, coder->choice);
  if (first_case) {
    emit(coder, W_I32, first_case);
    emit(coder, W_I32_SUB, 0);
  }
  emit(coder, W_BR_TABLE, taken - (taken == remaining));
}

static void write_case(Coder *coder, uint32_t at, uint32_t dispatch) {
  const sl_step *steps = coder->tree.at;
  uint32_t index = steps[at].index;
  if (index && !is_jump(steps[at - 1]) && steps[at - 1].kind != SL_STEP_EXIT)
    emit(coder, W_BR, label_at(coder, coder->level[dispatch]));
  if (index % MOST_TABLE_LABELS == 0) {
    if (index) emit(coder, W_END, 0);
    write_table(coder, index, steps[dispatch].index);
  }
  emit(coder, W_END, 0);
}

static void write_end(Coder *coder, uint32_t at) {
  const sl_step *steps = coder->tree.at;
  if (steps[steps[at].link].kind == SL_STEP_LOOP) {
    emit(coder, W_BR, 0);
    if (bitset_has(coder->is_left, steps[at].link)) emit(coder, W_END, 0);
  }
  emit(coder, W_END, 0);
}

static void write_steps(Coder *coder) {
  for (uint32_t at = 0; at < coder->tree.count; at++) {
    sl_step step = coder->tree.at[at];
    coder->level[at] = coder->writer->depth;
    switch (step.kind) {
    case SL_STEP_CODE: write_block(coder, step.node); break;
    case SL_STEP_EXIT: write_exit(coder, block_terminator(coder->fn, step.node)); break;
    case SL_STEP_BLOCK: emit(coder, W_BLOCK, 0); break;
    case SL_STEP_LOOP:
      if (bitset_has(coder->is_left, at)) emit(coder, W_BLOCK, 0);
      emit(coder, W_LOOP, 0);
      break;
    case SL_STEP_IF: at = write_if(coder, at); break;
    case SL_STEP_ELSE: emit(coder, W_ELSE, 0); break;
    case SL_STEP_SWITCH: assert(!"Bril branches two ways at most"); break;
    case SL_STEP_DISPATCH: write_dispatch(coder, at); break;
    case SL_STEP_CASE: write_case(coder, at, coder->owner[at]); break;
    case SL_STEP_END: write_end(coder, at); break;
    case SL_STEP_BREAK:
    case SL_STEP_CONTINUE: emit(coder, W_BR, jump_label(coder, step)); break;
    case SL_STEP_CHOOSE:
      emit(coder, W_I32, step.index);
      emit(coder, W_SET, coder->choice);
      break;
    }
  }
  // No path gets here, but a validator does not know that of the end of a construct.
  if (coder->tree.at[coder->tree.count - 1].kind == SL_STEP_END) emit(coder, W_UNREACHABLE, 0);
}

WasmTypes wasm_write_code(WasmWriter *writer, const Function *fn, Arena *arena, Arena *scratch) {
  Graph graph = function_graph(arena, fn);
  LoopForest forest = loops_build(arena, scratch, &graph);
  Coder coder = {writer, fn, storage_build(arena, scratch, fn, &forest),
                 .tree = structure_build(arena, scratch, &graph)};
  coder.choice = coder.storage.slots.count;
  coder.level = NEW_ARRAY(arena, uint32_t, coder.tree.count);
  coder.owner = NEW_ARRAY(arena, uint32_t, coder.tree.count);
  coder.is_left = bitset_new(arena, coder.tree.count);
  FOR_EACH(const sl_step, step, coder.tree)
    if (step->kind == SL_STEP_BREAK) bitset_add(coder.is_left, step->link);
  write_steps(&coder);

  WasmTypes locals = {0};
  for (uint32_t slot = fn->params.count; slot < coder.storage.slots.count; slot++)
    vec_push(arena, &locals, wasm_type(coder.storage.slots.at[slot]));
  if (!forest.reducible) vec_push(arena, &locals, WASM_I32);
  return locals;
}
