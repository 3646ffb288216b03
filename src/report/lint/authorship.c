// Debug information does not say what came from a macro. But all of an expansion has the one
// position of the macro's name, while in written code each operator and name has its own. So a
// position is a macro's if more stands there than one operator or name can account for.
#include "ir/function_names.h"
#include "report/lint/linter.h"

enum { REACH = 24 }; // instructions, on each side

bool is_marker(const Function *fn, const Inst *inst) {
  return inst_is(inst, TRAIT_DEBUG) || inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME ||
         inst->op == OP_NOP;
}

// Flags and selectors for clean-ups: a slot of one bit, or one that is given constants and that
// only a switch reads.
static void drop_front_ends_slots(const Function *fn, Arena *arena, BitWord *declared) {
  BitWord *is_ordinary = bitset_new(arena, fn->values.count);
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE || is_marker(fn, inst)) continue;
    bool selects = inst->op == OP_LOAD
                       ? inst_at(fn, inst->next)->op == OP_SWITCH
                       : inst->op == OP_STORE && value_is_constant(fn, inst_arg(inst, 1));
    FOR_ARGS(arg, inst)
      if (!selects) bitset_add(is_ordinary, *arg);
  }
  FOR_BITS(slot, declared, bitset_words(fn->values.count))
    if (!bitset_has(is_ordinary, slot) || value_def(fn, slot)->detail == TYPE_BOOL)
      bitset_remove(declared, slot);
}

const BitWord *find_declared_slots(const Linter *linter) {
  const Function *fn = linter->fn;
  BitWord *declared = bitset_new(linter->scratch, fn->values.count);
  bool any = false;
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->op != OP_ALLOCA || inst->block == NONE) continue;
    const SourceVariable *source = linter->source ? &linter->source[inst->dest] : NULL;
    if (linter->has_debug_info ? !source || !source->name.length || source->artificial
                               : inst->dest == linter->result)
      continue;
    bitset_add(declared, inst->dest);
    any = true;
  }
  if (any && !linter->has_debug_info) drop_front_ends_slots(fn, linter->scratch, declared);
  return declared;
}

// What stands at one position.
typedef struct {
  ValueId variable; // the first that is read or written there
  uint32_t other_variables, loads, stores, calls, branches, jumps;
  uint32_t operators; // a test against zero is implicit, and no operator
} Tally;

bool is_test_of_zero(const Function *fn, const Inst *comparison) {
  return value_equals(fn, inst_arg(comparison, 1), 0) &&
         (comparison->detail & (IF_EQUAL | IF_NOT_EQUAL)) == IF_NOT_EQUAL;
}

static bool is_implicit(const Function *fn, const Inst *inst) {
  if (inst_is(inst, TRAIT_COMPARISON)) return is_test_of_zero(fn, inst);
  return inst_is(inst, TRAIT_CAST) ||
         (inst->op == OP_XOR && value_at(fn, inst->dest)->type == TYPE_BOOL);
}

static void count_inst(const Linter *linter, Tally *tally, const Inst *inst) {
  const Function *fn = linter->fn;
  bool accesses = inst->op == OP_LOAD || inst->op == OP_STORE;
  const Inst *slot = accesses ? value_def(fn, inst_arg(inst, 0)) : NULL;
  if (slot && slot->op == OP_ALLOCA) {
    if (!is_declared(linter, slot->dest)) return;
    if (tally->variable == NONE) tally->variable = slot->dest;
    tally->other_variables += tally->variable != slot->dest;
    tally->loads += inst->op == OP_LOAD;
  }
  tally->stores += inst->op == OP_STORE;
  tally->calls += inst_is_call(inst);
  tally->branches += inst->op == OP_BRANCH || inst->op == OP_SWITCH;
  tally->jumps += inst->op == OP_JUMP;
  tally->operators += inst_is(inst, TRAIT_EXPRESSION) && !is_implicit(fn, inst);
}

static InstId neighbour(const Function *fn, InstId id, bool forwards) {
  const Inst *inst = inst_at(fn, id);
  InstId next = forwards ? inst->next : inst->prev;
  BlockId block = forwards ? block_at(fn, inst->block)->next : block_at(fn, inst->block)->prev;
  if (next != NONE || block == NONE) return next;
  return forwards ? block_at(fn, block)->first : block_at(fn, block)->last;
}

static Tally tally_at(const Linter *linter, InstId id, SourcePosition position) {
  const Function *fn = linter->fn;
  Tally tally = {.variable = NONE};
  count_inst(linter, &tally, inst_at(fn, id));
  for (unsigned forwards = 0; forwards < 2; forwards++) {
    InstId other = id;
    for (unsigned steps = 0; steps < REACH && (other = neighbour(fn, other, forwards)) != NONE;
         steps++) {
      SourcePosition there = inst_position(fn, other);
      if (there.line == position.line && there.column == position.column &&
          !is_marker(fn, inst_at(fn, other)))
        count_inst(linter, &tally, inst_at(fn, other));
    }
  }
  return tally;
}

// `x++` has a load, an operator and a store; `if (x)` a load and a branch; `if (f())` a call and a
// branch; and `f(x)` through a variable a load and a call.
static bool is_too_much(Tally tally) {
  return tally.other_variables || tally.loads > 1 || tally.stores > 1 || tally.branches > 1 ||
         tally.calls > 1 || tally.operators > 1 || tally.jumps > 2 ||
         (tally.stores && (tally.branches || tally.calls || (tally.jumps && !tally.loads))) ||
         (tally.operators && (tally.branches || tally.calls || (tally.loads && !tally.stores)));
}

bool is_generic(const Function *fn) {
  static const char *const libraries[] = {"std::", "core::", "alloc::"};
  NameBuffer buffer;
  Str name = source_name(&buffer, function_name(fn), NAME_QUALIFIED);
  if (name.at != buffer.text) return false;
  if (str_starts_with(name, STR("<"))) name = (Str){name.at + 1, name.length - 1}; // <T as Trait>
  for (size_t i = 0; i < COUNT_OF(libraries); i++)
    if (str_starts_with(name, str_of(libraries[i]))) return true;
  return memchr(name.at, '<', name.length) && memchr(name.at, '>', name.length);
}

bool is_generated(const Linter *linter, InstId id) {
  if (is_generic(linter->fn)) return true;
  if (!linter->has_debug_info) return false;
  SourcePosition position = inst_position(linter->fn, id);
  return !position.line || position.inlined ||
         (position.column && is_too_much(tally_at(linter, id, position)));
}
