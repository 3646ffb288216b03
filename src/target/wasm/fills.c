// A narrow integer lives in a whole register, and most operations do not care what the other bits
// are. This finds where they are known anyway, so that the rest need not extend it again.
#include "target/wasm/coder.h"

enum { MOST_SWEEPS = 4 };

Fill fill_needed(const Inst *inst) {
  switch (inst->op) {
  case OP_UDIV:
  case OP_UREM:
  case OP_LSHR:
  case OP_ZEXT:
  case OP_UITOFP:
  case OP_INTTOPTR: return FILL_ZEROS;
  case OP_SDIV:
  case OP_SREM:
  case OP_ASHR:
  case OP_SEXT:
  case OP_SITOFP: return FILL_SIGN;
  case OP_ICMP:
    if (inst->detail == IF_EQUAL || inst->detail == IF_NOT_EQUAL) return FILL_ANY;
    return inst->detail & AS_UNSIGNED ? FILL_ZEROS : FILL_SIGN;
  default: return FILL_ANY;
  }
}

typedef struct {
  const Function *fn;
  Fill *fills;
  int32_t *signed_uses; // less the unsigned ones
} Finder;

// Where nothing else is asked, a constant is written with zeros above it.
static Fill fill_of(const Finder *f, ValueId value) {
  if (value_is_local(f->fn, value)) return f->fills[value];
  return value_is_constant(f->fn, value) && value_signed(f->fn, value) < 0 ? FILL_ZEROS : FILL_BOTH;
}

static Fill fill_promised(const Inst *inst) {
  return (inst->flags & FLAG_NUW ? FILL_ZEROS : 0) | (inst->flags & FLAG_NSW ? FILL_SIGN : 0);
}

// Of the top bits of a whole register, as far as the instruction alone shows.
static uint32_t leading_zeros(const Function *fn, const Inst *def, uint32_t width) {
  if (!def || def->arg_count != 2 || !value_is_constant(fn, inst_arg(def, 1))) return 0;
  uint64_t bits = value_at(fn, inst_arg(def, 1))->bits;
  if (def->op == OP_LSHR) return (uint32_t)MIN(bits, width);
  if (def->op != OP_AND && def->op != OP_UREM) return 0;
  return bits ? (uint32_t)__builtin_clzll(bits) - (64 - width) : width;
}

static Fill fill_after_trunc(const Finder *f, const Inst *inst) {
  ValueId source = inst_arg(inst, 0);
  uint32_t from = integer_width(f->fn, source), dropped = from - integer_width(f->fn, inst->dest);
  uint32_t zeros = leading_zeros(f->fn, value_def(f->fn, source), from);
  Fill fill = fill_promised(inst) | (zeros > dropped    ? FILL_BOTH
                                     : zeros == dropped ? FILL_ZEROS
                                                        : FILL_ANY);
  if (!is_narrow(f->fn, source)) return fill;
  return fill & fill_of(f, source);
}

static Fill fill_of_result(const Finder *f, const Inst *inst) {
  const ValueId *args = inst_args(inst);
  Fill fill = FILL_BOTH;
  switch (inst->op) {
  case OP_LOAD:
    if (integer_width(f->fn, inst->dest) % 8) return FILL_ANY;
    return f->signed_uses[inst->dest] > 0 ? FILL_SIGN : FILL_ZEROS;
  case OP_ICMP:
  case OP_FCMP:
  case OP_UDIV:
  case OP_UREM:
  case OP_LSHR: return FILL_ZEROS;
  case OP_SEXT:
  case OP_SDIV:
  case OP_SREM:
  case OP_ASHR: return FILL_SIGN;
  case OP_ZEXT: return FILL_BOTH;
  case OP_TRUNC: return fill_after_trunc(f, inst);
  case OP_COPY: return fill_of(f, args[0]);
  case OP_FREEZE: {
    // A promise that poison has broken holds no more once it is frozen.
    const Inst *def = value_def(f->fn, args[0]);
    return def && (inst_is(def, TRAIT_COMPARISON) || def->op == OP_LOAD) ? fill_of(f, args[0])
                                                                         : FILL_ANY;
  }
  case OP_AND:
    return ((fill_of(f, args[0]) | fill_of(f, args[1])) & FILL_ZEROS) |
           (fill_of(f, args[0]) & fill_of(f, args[1]));
  case OP_ADD:
  case OP_SUB:
  case OP_MUL: fill = fill_promised(inst); break;
  case OP_OR:
  case OP_XOR:
  case OP_SELECT:
  case OP_PHI: break;
  default: return FILL_ANY;
  }
  for (uint32_t i = inst->op == OP_SELECT; i < inst->arg_count; i++) fill &= fill_of(f, args[i]);
  return fill;
}

// Returns whether anything was lost that a phi had been counting on.
static bool sweep(Finder *f, IdVec insts, bool trusts_phis) {
  bool changed = false;
  FOR_EACH(const InstId, id, insts) {
    const Inst *inst = inst_at(f->fn, *id);
    Fill fill = inst->op != OP_PHI || trusts_phis ? fill_of_result(f, inst) : FILL_ANY;
    changed |= fill != f->fills[inst->dest];
    f->fills[inst->dest] = fill;
  }
  return changed;
}

Fill *find_fills(Arena *arena, const Function *fn, NodeSpan order) {
  Finder f = {fn, NEW_ZEROED(arena, Fill, fn->values.count),
              NEW_ZEROED(arena, int32_t, fn->values.count)};
  IdVec narrow = {0};
  bool has_phis = false;
  FOR_EACH(const Node, block, order)
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      Fill needed = fill_needed(inst);
      for (uint32_t i = 0; needed && i < inst->arg_count; i++)
        f.signed_uses[inst_arg(inst, i)] += needed == FILL_SIGN ? 1 : -1;
      if (inst->dest == NONE || !is_narrow(fn, inst->dest)) continue;
      vec_push(arena, &narrow, id);
      f.fills[inst->dest] = FILL_BOTH;
      has_phis |= inst->op == OP_PHI;
    }
  unsigned sweeps = 0;
  while (sweep(&f, narrow, true) && has_phis && ++sweeps < MOST_SWEEPS) continue;
  if (sweeps == MOST_SWEEPS) sweep(&f, narrow, false);
  return f.fills;
}
