#include "analysis/ssa_form.h"
#include "graph/dominators.h"
#include "ir/cfg.h"
#include "ir/value.h"
#include "support/bitset.h"

typedef struct {
  const Function *fn;
  DomTree tree;
  InstId *first_assignment; // by value
  BitWord *passed;          // the instructions so far
  BitWord *reported;        // values
  bool is_good;
} Check;

static bool is_plain_variable(const Function *fn, ValueId id) {
  return id != NONE && value_is_local(fn, id) && !(value_at(fn, id)->flags & VALUE_SHADOW);
}

static void complain(Check *check, InstId id, ValueId variable, const char *fault,
                     const char *note) {
  const Function *fn = check->fn;
  NameId name = value_at(fn, variable)->name;
  InstId first = check->first_assignment[variable];
  diagnose(fn->module->context, SL_ERROR, inst_location(fn, id), "%.*s %s",
           STR_ARGS(name == NONE ? STR("a variable") : name_text(fn, name)), fault);
  if (first != NONE) diagnose(fn->module->context, SL_NOTE, inst_location(fn, first), "%s", note);
  bitset_add(check->reported, variable);
  check->is_good = false;
}

static void check_assignment(Check *check, InstId id) {
  ValueId dest = inst_at(check->fn, id)->dest;
  if (!is_plain_variable(check->fn, dest)) return;
  if (value_at(check->fn, dest)->kind == VALUE_PARAMETER)
    complain(check, id, dest, "is a parameter, which SSA form never assigns", "");
  else if (check->first_assignment[dest] != NONE)
    complain(check, id, dest, "is assigned again, but SSA form assigns each variable once",
             "it is first assigned here");
  else
    check->first_assignment[dest] = id;
}

// A phi uses its operand at the end of a predecessor.
static void check_uses(Check *check, InstId id) {
  const Function *fn = check->fn;
  const Inst *inst = inst_at(fn, id);
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    ValueId arg = inst_arg(inst, i);
    InstId def = check->first_assignment[arg];
    BlockId place = inst->op == OP_PHI ? block_pred(fn, inst->block, i) : inst->block;
    if (def == NONE || bitset_has(check->reported, arg) || !dominator_tree_has(&check->tree, place))
      continue;
    BlockId home = inst_at(fn, def)->block;
    bool is_within = home == place && inst->op != OP_PHI;
    if (is_within ? !bitset_has(check->passed, def) : !dominates(&check->tree, home, place))
      complain(check, id, arg, "is used where its assignment may not have run",
               "the assignment is here, and in SSA form it dominates every use");
  }
}

static bool check_function(const Function *fn, Arena *arena, Arena *scratch) {
  Graph graph = function_graph(arena, fn);
  Check check = {fn,
                 dominators_build(arena, scratch, &graph),
                 NEW_IDS(arena, fn->values.count),
                 bitset_new(arena, fn->insts.count),
                 bitset_new(arena, fn->values.count),
                 true};
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) check_assignment(&check, id);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      check_uses(&check, id);
      bitset_add(check.passed, id);
    }
  return check.is_good;
}

bool module_check_ssa_form(const Module *module, Arena *arena, Arena *scratch) {
  bool is_good = true;
  if (module->language->always_ssa) return true;
  FOR_EACH(Function *const, fn, module->functions) {
    ArenaMark mark = arena_mark(arena);
    if ((*fn)->entry != NONE) is_good &= check_function(*fn, arena, scratch);
    arena_release(arena, mark);
  }
  return is_good;
}
