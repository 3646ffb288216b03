#include "report/values/ssa_copy.h"
#include "ir/clone.h"
#include "pass/edit/ssa_build.h"

ValueId ssa_copy_new_variable(SsaCopy *copy, TypeId type) {
  ValueId variable = value_new_variable(copy->fn, type, NONE);
  vec_push(&copy->fn->arena, &copy->rebuilt, variable);
  return variable;
}

static InstId insert_opaque(Function *fn, InstId before, ValueId dest, ValueId operand) {
  InstId id = inst_new(fn, OP_OPAQUE, dest, &operand, operand != NONE);
  if (is_phi(fn, before)) before = block_first_after_phis(fn, inst_at(fn, before)->block);
  inst_insert_before(fn, before, id);
  return id;
}

void ssa_copy_assign(SsaCopy *copy, InstId before, ValueId variable, uint32_t detail) {
  InstId id = insert_opaque(copy->fn, before, variable, NONE);
  inst_at(copy->fn, id)->detail = detail;
}

InstId ssa_copy_probe(SsaCopy *copy, InstId before, ValueId variable) {
  return insert_opaque(copy->fn, before, NONE, variable);
}

static void make_opaque(Function *fn, InstId id, uint32_t detail) {
  inst_rewrite(fn, id, OP_OPAQUE, NULL, 0);
  inst_at(fn, id)->detail = detail;
}

// A slot is followed if all its accesses are plain and of one type, which is returned for each.
// Rustc declares every slot as bytes. A second return from setjmp finds values that no edge
// accounts for.
static const TypeId *choose_slots(SsaCopy *copy, const Variables *variables) {
  const Function *fn = copy->original;
  TypeId *held = NEW_IDS(&copy->fn->arena, fn->values.count);
  for (ValueId id = 0; id < fn->values.count && !(fn->flags & FUNCTION_CALLS_SETJMP); id++)
    if (variables->role[id] == ROLE_SLOT) bitset_add(copy->is_tracked, id);
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE || (inst->op != OP_LOAD && inst->op != OP_STORE)) continue;
    ValueId slot = inst_arg(inst, 0), data = inst->op == OP_LOAD ? inst->dest : inst_arg(inst, 1);
    if (held[slot] == NONE) held[slot] = value_at(fn, data)->type;
    if (inst->effects & EFFECT_ORDERED || value_at(fn, data)->type != held[slot])
      bitset_remove(copy->is_tracked, slot);
  }
  return held;
}

static void turn_slots_into_variables(SsaCopy *copy, const TypeId *held) {
  Function *fn = copy->fn;
  for (InstId id = 0; id < fn->insts.count; id++) {
    Inst *inst = inst_at(fn, id);
    if (inst->block == NONE) continue;
    if (inst_is(inst, TRAIT_DEBUG) || inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME) {
      inst_rewrite(fn, id, OP_NOP, NULL, 0); // it keeps its place, for whoever inserts beside it
    } else if (inst->op == OP_ALLOCA && bitset_has(copy->is_tracked, inst->dest)) {
      vec_push(&fn->arena, &copy->rebuilt, inst->dest);
      value_at(fn, inst->dest)->type = held[inst->dest] != NONE ? held[inst->dest] : inst->detail;
      make_opaque(fn, id, UNASSIGNED);
    } else if (inst->arg_count && bitset_has(copy->is_tracked, inst_arg(inst, 0))) {
      ValueId slot = inst_arg(inst, 0);
      if (inst->op == OP_LOAD) {
        inst->op = OP_COPY;
      } else if (inst->op == OP_STORE) {
        inst_rewrite(fn, id, OP_COPY, (ValueId[]){inst_arg(inst, 1)}, 1);
        inst_set_dest(fn, id, slot);
      } else {
        make_opaque(fn, id, 0); // a cast, for a lifetime marker
      }
    }
  }
}

// It declares every variable, so that one whose assignments are all unreachable stays a variable.
static void add_entry(SsaCopy *copy) {
  Function *fn = copy->fn;
  BlockId old_entry = fn->entry, entry = block_new(fn, NONE, NONE);
  for (ValueId id = 0; id < fn->values.count; id++) {
    if (value_is_local(fn, id)) bitset_add(copy->is_tracked, id);
    if (value_at(fn, id)->kind == VALUE_VARIABLE)
      inst_append(fn, entry, inst_new(fn, OP_UNDEF, id, NULL, 0));
  }
  block_end_with_jump(fn, entry, old_entry, NONE);
}

static bool prepare(SsaCopy *copy, const Variables *variables) {
  Function *fn = copy->fn;
  fn->flags |= FUNCTION_NEVER_WRITTEN;
  copy->is_tracked = bitset_new(&fn->arena, fn->values.count);
  if (fn->flags & FUNCTION_SSA) {
    turn_slots_into_variables(copy, choose_slots(copy, variables));
  } else {
    add_entry(copy);
  }
  function_remove_unreachable(fn, copy->scratch);
  return !(fn->flags & FUNCTION_SPECULATES) || model_speculation(copy);
}

// Each use of a costly variable gets a value of its own, so that it needs no phi.
static void give_up_on(SsaCopy *copy, const BitWord *costly) {
  Function *fn = copy->fn;
  copy->is_abridged = true;
  for (InstId id = 0, count = fn->insts.count; id < count; id++)
    for (uint32_t i = 0; inst_at(fn, id)->block != NONE && i < inst_at(fn, id)->arg_count; i++) {
      ValueId variable = inst_arg(inst_at(fn, id), i);
      if (!bitset_has(costly, variable)) continue;
      BlockId block = inst_at(fn, id)->block;
      ssa_copy_assign(copy, is_phi(fn, id) ? block_at(fn, block_pred(fn, block, i))->last : id,
                      variable, 0);
    }
}

static bool has_fitting_types(const Function *fn, const Inst *inst) {
  if (inst->op == OP_PHI && value_at(fn, inst->dest)->type == TYPE_ANY) return true;
  bool is_comparison = inst_is(inst, TRAIT_COMPARISON);
  TypeId result = value_at(fn, inst->dest)->type;
  if (!inst->arg_count || inst_is(inst, TRAIT_CAST) || (is_comparison && result != TYPE_BOOL))
    return false;
  TypeId type = is_comparison ? value_at(fn, inst_arg(inst, 0))->type : result;
  FOR_ARGS(arg, inst)
    if (value_at(fn, *arg)->type != type) return false;
  if (inst->op == OP_CONST || inst->op == OP_COPY || inst->op == OP_PHI) return true;
  if (inst->op == OP_FCMP || (inst->op >= OP_FADD && inst->op <= OP_FNEG)) return type == TYPE_F64;
  if (inst->op == OP_AND || inst->op == OP_OR || inst->op == OP_NOT) return type == TYPE_BOOL;
  return type == (inst->op == OP_CCMP ? TYPE_CHAR : TYPE_I64);
}

// A phi of mixed types stays one if it can, as a missing value may pass through it.
static void loosen_phis(Function *fn) {
  enum { MOST_SWEEPS = 8 };
  for (unsigned sweep = 0, changes = 1; changes && sweep < MOST_SWEEPS; sweep++) {
    changes = 0;
    FOR_BLOCKS(block, fn)
      FOR_PHIS(id, fn, block) {
        if (has_fitting_types(fn, inst_at(fn, id))) continue;
        value_at(fn, inst_at(fn, id)->dest)->type = TYPE_ANY;
        changes++;
      }
  }
}

// One ill-typed instruction, or a variable that nothing assigns, should not silence the rest.
static void make_types_static(Function *fn) {
  loosen_phis(fn);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      bool is_modelled = inst_is(inst, TRAIT_EXPRESSION) || inst->op == OP_CONST ||
                         inst->op == OP_COPY || inst->op == OP_PHI;
      if (!is_modelled || inst->dest == NONE || has_fitting_types(fn, inst)) continue;
      if (inst->op == OP_PHI) inst_move_before(fn, block_first_after_phis(fn, block), id);
      inst_at(fn, id)->op = OP_OPAQUE; // with its operands, as it may still hand one on
      inst_at(fn, id)->detail = 0;
    }
  fn->flags &= ~FUNCTION_DYNAMIC;
}

void ssa_copy_finish(SsaCopy *copy) {
  static const PassObserver nobody = {0};
  Function *fn = copy->fn;
  ArenaMark mark = arena_mark(copy->scratch);
  PassRun run = {.module = fn->module,
                 .fn = fn,
                 .scratch = copy->scratch,
                 .analyses = copy->analyses,
                 .spare = copy->analyses->arena,
                 .observer = &nobody};
  BitWord *variables =
      fn->flags & FUNCTION_SSA ? bitset_new(copy->scratch, fn->values.count) : NULL;
  for (uint32_t i = 0; variables && i < copy->rebuilt.count; i++)
    bitset_add(variables, copy->rebuilt.at[i]);
  const BitWord *costly;
  if ((!variables || copy->rebuilt.count) && ssa_try_rebuild(&run, variables, &costly) == NONE) {
    give_up_on(copy, costly);
    ssa_rebuild(&run, variables);
  }
  if (fn->flags & FUNCTION_DYNAMIC) make_types_static(fn);
  arena_release(copy->scratch, mark);
}

bool with_ssa_copy(Arena *scratch, const Variables *variables, SsaCopyUser *use, void *user) {
  Function fn = {0};
  SsaCopy copy = {.original = variables->fn, .fn = &fn, .scratch = scratch};
  volatile bool is_modelled = false;
  Trap trap;
  if (TRAP_SET(scratch->context, &trap)) {
    function_clone(&fn, variables->fn);
    Analyses analyses = analyses_make(&fn, &trap.scratch, scratch);
    copy.analyses = &analyses;
    is_modelled = prepare(&copy, variables);
    if (is_modelled) use(user, &copy);
  }
  arena_free(&fn.arena);
  trap_propagate(&trap);
  return is_modelled;
}
