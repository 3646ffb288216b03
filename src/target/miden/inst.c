// The code of single instructions. Short sequences stand inline: `exec` costs about nine cycles.
#include "ir/inst.h"
#include "target/miden/masm.h"

static void words(MasmCoder *coder, const char *text) { masm_words(&coder->text, text); }

static uint32_t width(const MasmCoder *coder, ValueId value) {
  return felt_count(value_repr(coder->fn, value));
}

static void access_felt(MasmCoder *coder, bool loads, uint32_t offset) {
  if (coder->own->frame == NONE)
    masm_number(&coder->text, loads ? "loc_load." : "loc_store.", offset);
  else
    masm_number(&coder->text, loads ? "mem_load." : "mem_store.", coder->own->frame + offset);
}

void masm_pop_into_slot(MasmCoder *coder, uint32_t slot) {
  for (uint32_t felt = felt_count(coder->storage.slots.at[slot]); felt--;)
    access_felt(coder, false, coder->offset[slot] + felt);
}

static void push_value(MasmCoder *coder, ValueId value) {
  uint32_t slot = coder->storage.slot[value];
  for (uint32_t felt = 0; felt < width(coder, value); felt++) {
    if (slot != NONE)
      access_felt(coder, true, coder->offset[slot] + felt);
    else
      masm_number(&coder->text, "push.",
                  (uint32_t)(storage_bits(&coder->storage, value) >> 32 * felt));
  }
}

// Brings the `under` felts that lie below the top `over` ones to the top.
static void exchange(MasmCoder *coder, uint32_t over, uint32_t under) {
  static const char *const moves[2][2] = {{"swap", "movdn.2"}, {"movup.2", "movup.3 movup.3"}};
  words(coder, moves[over - 1][under - 1]);
}

// Pushes operands in order. One of the first two may be on the stack already.
static void push_operands(MasmCoder *coder, const ValueId *operands, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (operands[i] != coder->held)
      push_value(coder, operands[i]);
    else if (i == 1)
      exchange(coder, width(coder, operands[0]), width(coder, operands[1]));
    if (i % 8 == 7) masm_end_line(&coder->text);
  }
  coder->held = NONE;
}

static void push_pair(MasmCoder *coder, const Inst *inst, bool reversed) {
  push_operands(coder, ARGS(inst_arg(inst, reversed), inst_arg(inst, !reversed)));
}

static void push_in_any_order(MasmCoder *coder, const Inst *inst) {
  push_pair(coder, inst, inst_arg(inst, 1) == coder->held);
}

static void write_comparison(MasmCoder *coder, const Inst *inst) {
  bool is_wide = width(coder, inst_arg(inst, 0)) == 2;
  if (inst->detail == IF_EQUAL) {
    push_in_any_order(coder, inst);
    words(coder, is_wide ? "movup.2 eq movdn.2 eq and" : "eq");
    return;
  }
  // Each is "less than" one way round or the other, or the negation of that.
  bool negates = inst->detail & IF_EQUAL;
  push_pair(coder, inst, negates != (bool)(inst->detail & IF_GREATER));
  // The high limbs' difference, with the low limbs' borrow, and the sign bits flipped. Adding 2^32
  // keeps that from going below zero, and leaves the answer's negation in bit 32.
  words(coder, is_wide ? "movup.3 movup.2 u32lt swap push.0x80000000 u32wrapping_add add "
                         "swap push.0x80000000 u32wrapping_add add.0x0100000000 swap sub "
                         "u32split swap drop"
                       : "u32lt");
  if (negates != is_wide) words(coder, "not");
}

static void write_log(MasmCoder *coder, uint32_t kind, uint32_t felts) {
  if (!felts) words(coder, "push.0");
  if (kind || felts < 2)
    masm_number(&coder->text, felts == 2 ? "add." : "push.", (uint64_t)kind << 32);
  words(coder, "exec.log");
  masm_end_line(&coder->text);
}

static void write_print(MasmCoder *coder, const Inst *inst) {
  ValueId held = coder->held; // it waits under the values before it
  FOR_ARGS(arg, inst) {
    if (*arg != held) push_value(coder, *arg);
    write_log(coder, value_repr(coder->fn, *arg), width(coder, *arg));
  }
  coder->held = NONE;
  write_log(coder, LOG_END_LINE, 0);
}

static void write_store(MasmCoder *coder, const Inst *inst) {
  push_pair(coder, inst, true);
  if (width(coder, inst_arg(inst, 1)) == 1) words(coder, "push.0 movdn.2");
  words(coder, "exec.store");
}

static void write_call(MasmCoder *coder, const Inst *inst) {
  const MasmProcedure *callee = &coder->procedures[called_function(coder->fn, inst)->symbol];
  push_operands(coder, inst_args(inst) + 1, inst->arg_count - 1);
  if (callee->rank > coder->own->rank) {
    masm_write_name(&coder->text, "exec.", callee->fn);
    return;
  }
  masm_number(&coder->text, "push.", callee->hash); // a procedure cannot name itself
  words(coder, "dynexec");
}

static const char *const plain_code[OPCODE_COUNT] = {
    [OP_ADD] = "swap movup.3 u32overflowing_add movup.3 movup.3 u32wrapping_add3",
    [OP_SUB] = ("movup.3 movup.2 u32overflowing_sub movup.3 movup.3 u32wrapping_sub "
                "swap u32wrapping_sub"),
    [OP_MUL] = ("dup.3 dup.2 u32overflowing_mul movup.4 movup.4 u32wrapping_madd "
                "movup.3 movup.3 u32wrapping_madd"),
    [OP_DIV] = "exec.divide",
    [OP_AND] = "and",
    [OP_OR] = "or",
    [OP_NOT] = "not",
    [OP_CHAR_TO_INT] = "push.0",
    [OP_INT_TO_CHAR] = "exec.to_char",
    [OP_PTRADD] = ("swap movup.2 u32overflowing_add movup.2 u32wrapping_add movup.2 u32split "
                   "mul.0x0100000000 movdn.2 u32wrapping_add add swap"),
    [OP_ALLOC] = "exec.alloc",
    [OP_FREE] = "exec.free",
    [OP_LOAD] = "exec.load"};

static void write_plain(MasmCoder *coder, const Inst *inst) {
  assert(plain_code[inst->op] || inst->op == OP_CONST || inst->op == OP_COPY ||
         inst->op == OP_SET || inst->op == OP_GET);
  if (inst_is(inst, TRAIT_COMMUTATIVE))
    push_in_any_order(coder, inst);
  else
    push_operands(coder, inst_args(inst), inst->arg_count);
  if (plain_code[inst->op]) words(coder, plain_code[inst->op]);
  if (inst->op == OP_LOAD && width(coder, inst->dest) == 1) words(coder, "drop");
}

static void write_inst(MasmCoder *coder, InstId id) {
  const Inst *inst = inst_at(coder->fn, id);
  switch (inst->op) {
  case OP_ICMP:
  case OP_CCMP: write_comparison(coder, inst); break;
  case OP_PRINT: write_print(coder, inst); break;
  case OP_STORE: write_store(coder, inst); break;
  case OP_CALL: write_call(coder, inst); break;
  default: write_plain(coder, inst);
  }
  if (bitset_has(coder->is_held, id))
    coder->held = inst->dest;
  else if (inst->dest != NONE)
    masm_pop_into_slot(coder, coder->storage.slot[inst->dest]);
  masm_end_line(&coder->text);
}

void masm_push_zero_result(MasmCoder *coder) {
  TypeId type = coder->fn->return_type;
  if (type != TYPE_VOID) words(coder, felt_count(type_repr(type)) == 2 ? "push.0.0" : "push.0");
}

void masm_fault(MasmCoder *coder, Fault fault) {
  masm_number(&coder->text, "push.", fault);
  words(coder, "exec.fault");
  masm_push_zero_result(coder);
}

// Whether the terminator's operands play no part.
static bool ignores_operands(const Function *fn, const Inst *inst) {
  return inst->op == OP_BRANCH && block_succ(fn, inst->block, 0) == block_succ(fn, inst->block, 1);
}

uint32_t masm_write_block(MasmCoder *coder, BlockId block) {
  const Function *fn = coder->fn;
  const Inst *last = block_terminator(fn, block);
  FOR_INSTS(id, fn, block)
    if (inst_at(fn, id) != last && !storage_omits(&coder->storage, inst_at(fn, id)))
      write_inst(coder, id);
  if (ignores_operands(fn, last)) return 1;
  uint32_t ways = block_at(fn, block)->succs.count;
  if (!ways && lacks_result(fn, last))
    masm_fault(coder, failed_check(fn, last) ? FAULT_UNSET_VARIABLE : FAULT_NO_RESULT);
  else
    push_operands(coder, inst_args(last), last->arg_count);
  return ways;
}

// Whether `value` is one of the first two operands, and no other.
static bool takes_from_stack(const Function *fn, const Inst *inst, ValueId value) {
  uint32_t first = inst->op == OP_CALL, found = NONE;
  for (uint32_t i = first; i < inst->arg_count; i++) {
    if (inst_arg(inst, i) != value) continue;
    if (found != NONE) return false;
    found = i - first;
  }
  return found < 2 && !ignores_operands(fn, inst);
}

void masm_find_held_results(MasmCoder *coder) {
  const Function *fn = coder->fn;
  coder->is_held = bitset_new(coder->arena, fn->insts.count);
  // What is read after `next` within its block. Only a variable that crosses can be left in here.
  BitWord *needed = bitset_new(coder->arena, fn->values.count);
  FOR_EACH(const Node, block, coder->forest.members) {
    const Inst *next = NULL;
    FOR_INSTS_REVERSE(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (storage_omits(&coder->storage, inst)) continue;
      if (next) {
        if (inst->dest != NONE && !bitset_has(coder->storage.crosses, inst->dest) &&
            !bitset_has(needed, inst->dest) && takes_from_stack(fn, next, inst->dest))
          bitset_add(coder->is_held, id);
        FOR_ARGS(arg, next) bitset_add(needed, *arg);
      }
      if (inst->dest != NONE) bitset_remove(needed, inst->dest);
      next = inst;
    }
  }
}
