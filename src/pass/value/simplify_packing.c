// Values that are taken apart and put together again, as passing them in registers does.
#include "ir/call.h"
#include "ir/wide.h"
#include "pass/value/simplifier.h"

enum { DEEPEST = 10, MOST_FIELDS = 16 };

static ValueId operand(Function *fn, const Inst *inst, uint32_t position) {
  return value_resolve(fn, inst_arg(inst, position));
}

// Bits of `value` from `from` on, which stand at `to` in a wider or narrower integer.
typedef struct {
  ValueId value;
  uint32_t from, to, length;
} BitRun;

// An integer as runs that do not overlap. Its other bits are zero.
typedef struct {
  BitRun at[MOST_FIELDS];
  uint32_t count;
} BitRuns;

// NONE unless it is a constant that a shift can take.
static uint32_t shift_amount(const Function *fn, ValueId id) {
  UnsignedWide amount;
  return value_wide_bits(fn, id, &amount) && amount < WIDEST_CONSTANT ? (uint32_t)amount : NONE;
}

// Leaves out what lies at or beyond `width` in the run's value.
static BitRun clipped(BitRun run, uint32_t width) {
  run.length = run.from < width ? MIN(run.length, width - run.from) : 0;
  return run;
}

// Keeps the part of the run that a mask of adjacent bits lets through. False for any other mask.
static bool apply_mask(Function *fn, const Inst *def, BitRun *run) {
  ValueId mask = operand(fn, def, 1);
  if (!value_is_constant(fn, mask) || value_equals(fn, mask, 0)) return false;
  uint64_t bits = value_at(fn, mask)->bits;
  uint32_t first = __builtin_ctzll(bits), count = __builtin_popcountll(bits);
  if (bits >> first != low_bits(UINT64_MAX, count)) return false;
  uint32_t skipped = run->from < first ? MIN(first - run->from, run->length) : 0;
  *run = clipped(
      (BitRun){operand(fn, def, 0), run->from + skipped, run->to + skipped, run->length - skipped},
      first + count);
  return true;
}

// Follows a run back through the instruction that made its value. False if it cannot.
static bool step_back(Function *fn, const Inst *def, BitRun *run) {
  if (def->op == OP_AND) return apply_mask(fn, def, run);
  uint32_t shift = def->op == OP_SHL || def->op == OP_LSHR ? shift_amount(fn, operand(fn, def, 1))
                   : def->op == OP_TRUNC || def->op == OP_ZEXT ? 0
                                                               : NONE;
  if (shift == NONE) return false;
  if (def->op == OP_SHL) {
    uint32_t zeros = run->from < shift ? MIN(shift - run->from, run->length) : 0;
    *run = (BitRun){NONE, run->from + zeros - shift, run->to + zeros, run->length - zeros};
  } else {
    run->from += shift;
  }
  run->value = operand(fn, def, 0);
  *run = clipped(*run, value_type(fn, run->value)->bits);
  return true;
}

// Stops at a value that is just the run, since that is what is being looked for.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static bool collect_runs(Function *fn, BitRun run, uint32_t width, unsigned depth, BitRuns *runs) {
  if (!run.length || value_equals(fn, run.value, 0)) return true;
  const Inst *def = depth < DEEPEST ? value_def(fn, run.value) : NULL;
  bool is_whole = depth && run.length == width && value_type(fn, run.value)->bits == width;
  if (def && !is_whole && step_back(fn, def, &run))
    return collect_runs(fn, run, width, depth + 1, runs);
  if (def && !is_whole && def->op == OP_OR) {
    BitRun other = run;
    run.value = operand(fn, def, 0);
    other.value = operand(fn, def, 1);
    width = depth ? width : 0; // the two sides of the root are no candidates
    return collect_runs(fn, run, width, depth + 1, runs) &&
           collect_runs(fn, other, width, depth + 1, runs);
  }
  if (runs->count == MOST_FIELDS) return false;
  runs->at[runs->count++] = run;
  return true;
}

// An integer whose bytes all come from one other, in their own order or the reverse.
static ValueId integer_before_packing(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  ValueId result = inst_at(fn, id)->dest;
  const Type *type = value_type(fn, result);
  BitRuns runs;
  runs.count = 0;
  if (type->kind != KIND_INTEGER || type->bits > WIDEST_CONSTANT || type->bits % 8 ||
      !collect_runs(fn, (BitRun){result, 0, 0, type->bits}, type->bits, 0, &runs) || !runs.count)
    return NONE;
  ValueId source = runs.at[0].value;
  uint32_t bytes = 0; // a bit for each that is covered
  bool in_order = true, in_reverse = type->bits % 16 == 0 && type->bits <= 64;
  for (const BitRun *run = runs.at; run != runs.at + runs.count; run++) {
    if (run->value != source || (run->to | run->length) % 8) return NONE;
    in_order &= run->from == run->to;
    in_reverse &= run->length == 8 && run->from + run->to + 8 == type->bits;
    bytes |= ((1U << run->length / 8) - 1) << run->to / 8;
  }
  if (bytes + 1 != 1U << type->bits / 8 || source == result || value_type(fn, source) != type)
    return NONE;
  if (in_order || !in_reverse) return in_order ? source : NONE;
  call_rewrite(fn, id,
               ARGS(intrinsic_callee(fn, simplifier->run->scratch, INTRINSIC_BSWAP,
                                     value_at(fn, source)->type),
                    source));
  return result;
}

static ValueId aggregate_before_packing(Function *fn, const Inst *last) {
  const Type *type = value_type(fn, last->dest);
  if (type->count > MOST_FIELDS) return NONE;
  ValueId source = NONE;
  uint32_t missing = (1U << type->count) - 1;
  const Inst *insertion = last;
  for (uint32_t step = 0; missing && step < type->count; step++) {
    if (!insertion || insertion->op != OP_INSERTVALUE || insertion->arg_count != 3) return NONE;
    const Inst *field = value_def(fn, operand(fn, insertion, 1));
    if (!field || field->op != OP_EXTRACTVALUE || field->arg_count != 2 ||
        inst_arg(field, 1) != inst_arg(insertion, 2) || (step && operand(fn, field, 0) != source))
      return NONE;
    source = operand(fn, field, 0);
    missing &= ~(1U << value_at(fn, inst_arg(field, 1))->bits);
    insertion = value_def(fn, operand(fn, insertion, 0));
  }
  return !missing && source != NONE && value_type(fn, source) == type ? source : NONE;
}

// A pointer of the default address space, and an integer that is just as wide.
static ValueId address_before_cast(Function *fn, const Inst *cast) {
  ValueId from = operand(fn, cast, 0);
  bool makes_pointer = cast->op == OP_INTTOPTR;
  const Type *pointer = value_type(fn, makes_pointer ? cast->dest : from);
  if (pointer->kind != KIND_POINTER || pointer->count) return NONE;
  if (makes_pointer && value_equals(fn, from, 0))
    return value_constant(fn, value_at(fn, cast->dest)->type, 0);
  const Inst *def = value_def(fn, from);
  if (!def || def->op != (makes_pointer ? OP_PTRTOINT : OP_INTTOPTR) ||
      value_type(fn, makes_pointer ? from : cast->dest)->bits != 8 * pointer->size)
    return NONE;
  ValueId source = operand(fn, def, 0);
  return value_type(fn, source) == value_type(fn, cast->dest) ? source : NONE;
}

// Finds a field among the insertions that built the aggregate.
static ValueId inserted_field(Function *fn, const Inst *inst) {
  const Inst *def = value_def(fn, inst_arg(inst, 0));
  for (unsigned steps = 0; def && def->op == OP_INSERTVALUE && steps < MOST_FIELDS; steps++) {
    uint32_t shared = MIN(inst->arg_count - 1U, def->arg_count - 2U);
    if (memcmp(inst_args(inst) + 1, inst_args(def) + 2, shared * sizeof(ValueId)) == 0)
      return inst->arg_count + 1 == def->arg_count ? operand(fn, def, 1) : NONE;
    def = value_def(fn, operand(fn, def, 0));
  }
  return NONE;
}

ValueId simplify_packing(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id);
  switch (inst->op) {
  case OP_TRUNC:
  case OP_OR: return integer_before_packing(simplifier, id);
  case OP_EXTRACTVALUE: return inserted_field(fn, inst);
  case OP_INSERTVALUE: return aggregate_before_packing(fn, inst);
  case OP_INTTOPTR:
  case OP_PTRTOINT: return address_before_cast(fn, inst);
  default: return NONE;
  }
}
