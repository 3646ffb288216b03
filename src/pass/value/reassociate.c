// Writes a tree of sums and constant multiples as one list of terms. Like terms and constants then
// meet, however far apart they stood.
#include "analysis/use_counts.h"
#include "pass/cost.h"
#include "pass/edit/emit.h"
#include "pass/pass.h"
#include "support/bitset.h"

enum { MOST_TERMS = 32 };

typedef struct {
  ValueId value;
  uint64_t factor;
} Multiple;

typedef struct {
  Multiple terms[MOST_TERMS];
  uint32_t count;
  uint64_t constant;
  uint32_t cost; // of the instructions that it was read from
} Sum;

typedef struct {
  Function *fn;
  const uint32_t *uses;
  BitWord *is_inner; // instructions that have been read as part of a later sum
} Collector;

static bool is_summing(const Function *fn, const Inst *inst) {
  if (inst->op == OP_ADD || inst->op == OP_SUB) return true;
  if ((inst->op != OP_MUL && inst->op != OP_SHL) || !value_is_constant(fn, inst_arg(inst, 1)))
    return false;
  return inst->op == OP_MUL ||
         value_at(fn, inst_arg(inst, 1))->bits < value_type(fn, inst->dest)->bits;
}

static uint32_t product_cost(uint64_t factor) { return factor & (factor - 1) ? 2 : factor > 1; }

static void add_term(Sum *sum, Multiple term) {
  uint32_t i = 0;
  while (i < sum->count && sum->terms[i].value != term.value) i++;
  if (i == sum->count) sum->terms[sum->count++] = (Multiple){term.value, 0};
  sum->terms[i].factor += term.factor;
}

// Takes apart the root, and what in its block nothing else uses.
static void collect(const Collector *collector, const Inst *root, Sum *sum) {
  const Function *fn = collector->fn;
  Multiple pending[MOST_TERMS] = {{root->dest, 1}};
  for (uint32_t waiting = 1; waiting;) {
    Multiple term = pending[--waiting];
    const Inst *def = value_def(fn, term.value);
    if (value_is_constant(fn, term.value)) {
      sum->constant += term.factor * value_at(fn, term.value)->bits;
    } else if (def != root &&
               (!def || def->block != root->block || !is_summing(fn, def) ||
                collector->uses[term.value] != 1 || sum->count + waiting + 2 > MOST_TERMS)) {
      add_term(sum, term);
    } else if (def->op == OP_ADD || def->op == OP_SUB) {
      bitset_add(collector->is_inner, value_at(fn, term.value)->def);
      sum->cost++;
      pending[waiting++] =
          (Multiple){inst_arg(def, 1), def->op == OP_SUB ? -term.factor : term.factor};
      pending[waiting++] = (Multiple){inst_arg(def, 0), term.factor};
    } else {
      bitset_add(collector->is_inner, value_at(fn, term.value)->def);
      uint64_t bits = value_at(fn, inst_arg(def, 1))->bits;
      uint64_t factor = def->op == OP_SHL ? (uint64_t)1 << bits : bits;
      sum->cost += product_cost(factor);
      pending[waiting++] = (Multiple){inst_arg(def, 0), term.factor * factor};
    }
  }
}

// Drops the terms that have cancelled, and returns what the rest will cost.
static uint32_t tidy(Sum *sum, uint32_t width) {
  uint32_t kept = 0, cost = 0;
  bool any_added = false;
  for (uint32_t i = 0; i < sum->count; i++) {
    int64_t factor = sign_extend(sum->terms[i].factor, width);
    if (!factor) continue;
    sum->terms[kept++] = (Multiple){sum->terms[i].value, (uint64_t)factor};
    cost += 1 + product_cost(factor < 0 ? -(uint64_t)factor : (uint64_t)factor);
    any_added |= factor > 0;
  }
  sum->count = kept;
  return cost + (kept && (low_bits(sum->constant, width) || !any_added)) - (kept != 0);
}

// What is added comes first, and the constant last, where an address or a comparison can take it.
static ValueId emit_sum(Emitter at, const Sum *sum, TypeId type) {
  ValueId total = NONE, constant = value_constant(at.fn, type, sum->constant);
  for (int subtracts = 0; subtracts < 2; subtracts++) {
    if (subtracts && total == NONE) SWAP(ValueId, total, constant);
    for (const Multiple *term = sum->terms; term != sum->terms + sum->count; term++) {
      if (((int64_t)term->factor < 0) != subtracts) continue;
      uint64_t factor = subtracts ? -term->factor : term->factor;
      ValueId value = term->value;
      if (factor != 1)
        value = emit_binary(at, OP_MUL, value, value_constant(at.fn, type, factor), NONE);
      total =
          total == NONE ? value : emit_binary(at, subtracts ? OP_SUB : OP_ADD, total, value, NONE);
    }
  }
  if (constant == NONE || value_equals(at.fn, constant, 0)) return total;
  return emit_binary(at, OP_ADD, total, constant, NONE);
}

static bool reassociate(PassRun *run, const Collector *collector, InstId id) {
  Function *fn = run->fn;
  TypeId type = value_at(fn, inst_at(fn, id)->dest)->type;
  const Type *described = function_type_at(fn, type);
  if (described->kind != KIND_INTEGER || described->bits > 64) return false;
  Sum sum;
  sum.count = sum.cost = 0;
  sum.constant = 0;
  collect(collector, inst_at(fn, id), &sum);
  uint32_t cost = tidy(&sum, described->bits);
  if (cost >= sum.cost) return false;
  REMARK(run, id, "collected the terms of %V, which now costs %u and not %u", inst_at(fn, id)->dest,
         cost, sum.cost);
  inst_replace(fn, id, emit_sum((Emitter){fn, id}, &sum, type));
  return true;
}

static bool run_reassociate(PassRun *run) {
  Function *fn = run->fn;
  Collector collector = {fn, count_uses(run->scratch, fn),
                         bitset_new(run->scratch, fn->insts.count)};
  bool changed = false;
  // Users come first, so a root that has been replaced is never taken apart again.
  FOR_BLOCKS(block, fn)
    FOR_INSTS_REVERSE(id, fn, block)
      if (is_summing(fn, inst_at(fn, id)) && !bitset_has(collector.is_inner, id))
        changed |= reassociate(run, &collector, id);
  return changed;
}

const Pass pass_reassociate = {
    .name = "reassociate",
    .summary = "collect the like terms and the constants of a long sum",
    .textbook_name = "reassociation",
    .llvm_name = "reassociate",
    .description = "A tree of integer sums, differences and constant multiples is written out anew "
                   "where that takes fewer instructions: (a + 1) + (b - a) * 2 + 3 becomes "
                   "2 * b - a + 4. For the terms that a loop does not change, see regroup.",
    .follows = "gvn",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = has_back_end,
    .run_on_function = run_reassociate,
};
