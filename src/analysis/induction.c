#include "analysis/induction.h"
#include "analysis/address.h"
#include "ir/wide.h"

bool simple_loop_find(const Function *fn, const LoopForest *forest, LoopId id, SimpleLoop *loop) {
  BlockId header = forest->loops[id].header;
  if (block_at(fn, header)->preds.count != 2) return false;
  BlockId preheader = loop_preheader(fn, forest, id);
  uint32_t back = block_pred(fn, header, 0) == preheader;
  *loop = (SimpleLoop){forest, id, header, preheader, block_pred(fn, header, back), !back, back};
  return preheader != NONE;
}

static bool can_step(const Inst *inst) {
  Opcode op = inst->op;
  return op == OP_ADD || op == OP_SUB || op == OP_FADD || op == OP_FSUB || op == OP_PTRADD ||
         (op == OP_GEP && inst->arg_count == 2);
}

bool induction_find(const Function *fn, const SimpleLoop *loop, InstId phi, Induction *induction) {
  const Inst *inst = inst_at(fn, phi), *update = value_def(fn, inst_arg(inst, loop->back_index));
  if (!update || !can_step(update)) return false;
  ValueId counted = inst_arg(update, 0), step = inst_arg(update, 1);
  if (inst_is(update, TRAIT_COMMUTATIVE) && step == inst->dest) SWAP(ValueId, counted, step);
  *induction =
      (Induction){inst->dest, update->dest, inst_arg(inst, loop->entry_index), step, update->op};
  return counted == inst->dest && is_invariant(fn, loop, step) &&
         !value_is_undefined(fn, induction->start) && !value_is_undefined(fn, step);
}

bool induction_of(const Function *fn, const SimpleLoop *loop, ValueId value, Induction *induction) {
  const Inst *def = value_def(fn, value);
  if (def && can_step(def)) def = value_def(fn, inst_arg(def, 0));
  return def && def->op == OP_PHI && def->block == loop->header &&
         induction_find(fn, loop, value_at(fn, def->dest)->def, induction) &&
         (value == induction->current || value == induction->next);
}

uint32_t wrapping_width(const Function *fn, ValueId value) {
  const Type *type = value_type(fn, value);
  if (type->kind == KIND_INTEGER) return type->bits <= 64 ? type->bits : 0;
  // Outside the default address space, an offset may be narrower than its pointer.
  if (type->kind != KIND_POINTER || type->count) return 0;
  return pointer_counts_cells(type) ? 64 : 8 * (uint32_t)type->size;
}

enum { NEVER_WRAPS = FLAG_NSW | FLAG_NUW, MOST_OPERATIONS = 24 };

typedef struct {
  const Function *fn;
  const SimpleLoop *loop;
  unsigned operations_left;
} StrideSearch;

// Makes a step from its exact value. One that does not fit says nothing about wrapping.
static Stride stride_make(const Function *fn, ValueId value, Wide step, unsigned no_wrap) {
  int64_t kept = sign_extend((uint64_t)step, wrapping_width(fn, value));
  return (Stride){kept, kept == step ? no_wrap & NEVER_WRAPS : 0};
}

// An address that stays inside an object does not pass the end of memory.
static unsigned address_no_wrap(const Inst *gep) {
  return gep->flags & (FLAG_EXACT | FLAG_NSW) ? FLAG_NUW : 0;
}

static bool stride_of_phi(const StrideSearch *search, const Inst *phi, Stride *stride) {
  const Function *fn = search->fn;
  Induction induction;
  if (!induction_of(fn, search->loop, phi->dest, &induction) ||
      !value_is_constant(fn, induction.step))
    return false;
  const Inst *update = value_def(fn, induction.next);
  Wide step = value_signed(fn, induction.step);
  unsigned no_wrap = step < 0 ? update->flags & FLAG_NSW : update->flags;
  if (update->op == OP_GEP) {
    const Type *element = function_type_at(fn, update->detail);
    if (!element->alignment) return false;
    step *= element->size;
    no_wrap = address_no_wrap(update);
  }
  *stride = stride_make(fn, phi->dest, update->op == OP_SUB ? -step : step, no_wrap);
  return true;
}

static bool stride_of(StrideSearch *search, ValueId value, Stride *stride);

static bool stride_of_address(StrideSearch *search, const Inst *gep, Stride *stride) {
  const Function *fn = search->fn;
  if (!stride_of(search, inst_arg(gep, 0), stride)) return false;
  stride->no_wrap &= address_no_wrap(gep);
  const Type *type = function_type_at(fn, gep->detail);
  for (uint32_t i = 1; i < gep->arg_count; i++) {
    ValueId index = inst_arg(gep, i);
    if (!type->alignment || (i > 1 && type->kind == KIND_VECTOR)) return false;
    if (i > 1)
      type = function_type_at(
          fn, type->kind == KIND_STRUCT ? type->fields[value_at(fn, index)->bits] : type->element);
    Stride part;
    if (!stride_of(search, index, &part)) return false;
    bool is_steady = part.no_wrap & FLAG_NSW;
    if (!is_steady && wrapping_width(fn, index) < wrapping_width(fn, gep->dest)) return false;
    *stride = stride_make(fn, gep->dest, stride->step + (Wide)part.step * type->size,
                          is_steady ? stride->no_wrap : 0);
  }
  return true;
}

static bool stride_of_multiple(const Function *fn, const Inst *def, Stride *stride) {
  ValueId amount = inst_arg(def, 1);
  if (!value_is_constant(fn, amount)) return false;
  Wide factor = value_signed(fn, amount);
  if (def->op == OP_SHL) {
    if (value_at(fn, amount)->bits >= wrapping_width(fn, amount)) return false;
    factor = (Wide)1 << factor;
  }
  unsigned no_wrap = stride->no_wrap & def->flags & (factor < 0 ? FLAG_NSW : NEVER_WRAPS);
  *stride = stride_make(fn, def->dest, stride->step * factor, no_wrap);
  return true;
}

// `stride` comes in as that of the first operand.
static bool stride_of_operation(StrideSearch *search, const Inst *def, Stride *stride) {
  const Function *fn = search->fn;
  Stride other;
  switch (def->op) {
  case OP_OR:
    if (!(def->flags & FLAG_EXACT)) return false; // fall through
  case OP_ADD:
  case OP_SUB:
  case OP_PTRADD:
    if (!stride_of(search, inst_arg(def, 1), &other)) return false;
    *stride = stride_make(
        fn, def->dest, stride->step + (def->op == OP_SUB ? -(Wide)other.step : other.step),
        stride->no_wrap & other.no_wrap & (def->op == OP_OR ? NEVER_WRAPS : def->flags));
    return true;
  case OP_MUL:
  case OP_SHL: return stride_of_multiple(fn, def, stride);
  case OP_SEXT: stride->no_wrap &= FLAG_NSW; return stride->no_wrap;
  case OP_ZEXT:
    if (!(stride->no_wrap & (def->flags & FLAG_EXACT ? NEVER_WRAPS : FLAG_NUW))) return false;
    stride->no_wrap = NEVER_WRAPS;
    return true;
  case OP_TRUNC: *stride = stride_make(fn, def->dest, stride->step, 0); return true;
  case OP_BITCAST: return true;
  default: return false;
  }
}

static bool stride_of(StrideSearch *search, ValueId value, Stride *stride) {
  const Function *fn = search->fn;
  *stride = (Stride){0, NEVER_WRAPS};
  if (!wrapping_width(fn, value) || value_is_undefined(fn, value)) return false;
  if (is_invariant(fn, search->loop, value)) return true;
  const Inst *def = value_def(fn, value);
  if (def->op == OP_PHI) return stride_of_phi(search, def, stride);
  if (!inst_is(def, TRAIT_EXPRESSION) || !search->operations_left) return false;
  search->operations_left--;
  if (def->op == OP_GEP) return stride_of_address(search, def, stride);
  return stride_of(search, inst_arg(def, 0), stride) && stride_of_operation(search, def, stride);
}

bool stride_find(const Function *fn, const SimpleLoop *loop, ValueId value, Stride *stride) {
  return stride_of(&(StrideSearch){fn, loop, MOST_OPERATIONS}, value, stride);
}
