// Inner loops go first, so that what leaves one is seen again in the loop around it.
#include "analysis/accesses.h"
#include "analysis/early_loads.h"
#include "analysis/safety.h"
#include "pass/edit/preheader.h"
#include "pass/memory/forward_loads.h"

typedef struct {
  PassRun *run;
  Function *fn;
  const LoopForest *forest;
  Accesses accesses;
  uint32_t *next_writer; // for each access, the first one from there on that writes
  EarlyLoads early;
  WalkBudget budget;
  size_t moves_left; // or a deep nest would take time for each instruction at each level
  bool changed, has_preloaded;
  // Of the loop at hand.
  LoopId loop;
  BlockId header, preheader;
  // Of what stays in the loop, and runs before the instruction at hand. Divisions are apart,
  // since it does not matter which of two stops the program.
  Effects passed, passed_divisions;
  uint32_t passed_writers;
} Hoister;

static void index_accesses(Hoister *hoister) {
  Arena *scratch = hoister->run->scratch;
  hoister->accesses = accesses_build(scratch, hoister->fn, hoister->forest);
  uint32_t count = hoister->accesses.all.count;
  uint32_t *next = hoister->next_writer = NEW_ARRAY(scratch, uint32_t, count + 1);
  next[count] = count;
  for (uint32_t i = count; i--;)
    next[i] = hoister->accesses.all.at[i].effects & EFFECT_WRITES ? i : next[i + 1];
}

static bool is_invariant(const Hoister *hoister, const Inst *inst) {
  FOR_ARGS(arg, inst)
    if (varies_in(hoister->fn, hoister->forest, hoister->loop, *arg)) return false;
  return true;
}

typedef enum {
  CELL_UNCHANGED,
  CELL_STORED, // only by stores whose value could be handed to the load
  CELL_UNKNOWN
} CellState;

static CellState check_writers(Hoister *hoister, InstId id) {
  const Function *fn = hoister->fn;
  if (!hoister->next_writer) index_accesses(hoister);
  const Accesses *accesses = &hoister->accesses;
  const Inst *reader = inst_at(fn, id);
  Place place = reader->op == OP_LOAD ? place_accessed(&accesses->aliases, reader) : (Place){0};
  AccessRange range = accesses_of_loop(accesses, hoister->forest, hoister->loop);
  CellState state = CELL_UNCHANGED;
  // Where reading an unset cell is a fault, a store before the load may be what first sets it.
  uint32_t early = fn->module->language->missing_value == VALUE_UNSET ? hoister->passed_writers : 0;
  walk_begin(&hoister->budget);
  for (uint32_t i = range.first, seen = 0; (i = hoister->next_writer[i]) < range.end; i++, seen++) {
    const MemoryAccess *writer = &accesses->all.at[i];
    if (!walk_spend(&hoister->budget, 1)) return CELL_UNKNOWN;
    if (reader->op == OP_LOAD ? !access_affects(accesses, writer, EFFECT_WRITES, &place)
                              : !access_disturbs_call(accesses, writer, reader))
      continue;
    state = CELL_STORED;
    if (seen >= early && writer->op && places_are_equal(&writer->place, &place) &&
        value_at(fn, inst_arg(inst_at(fn, writer->inst), 1))->type ==
            value_at(fn, reader->dest)->type)
      continue;
    REMARK(hoister->run, id, "%I is not hoisted out of %B: %I may change what it reads", id,
           hoister->header, writer->inst);
    return CELL_UNKNOWN;
  }
  return state;
}

// Why the instruction must not run before the loop, or null.
static const char *hazard(Hoister *hoister, const Inst *inst, bool is_reached) {
  Function *fn = hoister->fn;
  Effects passed = hoister->passed | (inst->op == OP_DIV ? 0 : hoister->passed_divisions);
  if (is_reached && !(passed & EFFECTS_BARRIER) &&
      !(inst->effects & EFFECT_MAY_UNWIND && passed & EFFECT_WRITES))
    return NULL;
  if (inst->op == OP_LOAD) {
    Address address = address_of(fn, inst_arg(inst, 0));
    if (can_load_early(&hoister->early, hoister->preheader, &address, inst)) return NULL;
  }
  if (inst_is(inst, TRAIT_EXPRESSION) && !is_reached) return speculation_hazard(fn, inst);
  if (is_reached) return "it may fail, and something before it has an effect";
  return inst->op == OP_LOAD ? "the loop may not reach it, and its address may be bad"
                             : "the loop may not reach it, and it may fail or never return";
}

// With one load before the loop, the one inside has a known value on every path.
static void preload(Hoister *hoister, InstId id, uint16_t flags) {
  Function *fn = hoister->fn;
  REMARK(hoister->run, id, "kept the memory of %I in a variable across %B", id, hoister->header);
  InstId copy = inst_copy(fn, inst_at(fn, id));
  inst_set_dest(fn, copy, value_new_version(fn, inst_at(fn, id)->dest));
  inst_at(fn, copy)->flags |= flags;
  inst_insert_before(fn, block_at(fn, hoister->preheader)->last, copy);
  hoister->has_preloaded = true;
}

// Returns whether it left the loop.
static bool try_hoist(Hoister *hoister, InstId id, bool is_reached) {
  Function *fn = hoister->fn;
  Inst *inst = inst_at(fn, id);
  bool may_move = inst_is(inst, TRAIT_EXPRESSION) || inst->op == OP_CONST ||
                  (inst->op == OP_LOAD && inst_is_plain_access(inst)) || call_only_reads(inst);
  if (!may_move || !hoister->moves_left || !is_invariant(hoister, inst)) return false;
  const char *why_not = hazard(hoister, inst, is_reached);
  if (why_not) {
    if (inst_effects(fn, inst))
      REMARK(hoister->run, id, "%I is not hoisted out of %B: %s", id, hoister->header, why_not);
    return false;
  }
  CellState state = inst->effects & EFFECT_READS ? check_writers(hoister, id) : CELL_UNCHANGED;
  if (state == CELL_UNKNOWN) return false;
  hoister->moves_left--;
  hoister->changed = true;
  // A load that the first iteration was sure to make keeps all that it promised.
  bool was_sure = inst->op == OP_LOAD && is_reached && !(hoister->passed & EFFECTS_BARRIER);
  if (state == CELL_STORED) {
    preload(hoister, id, was_sure ? FLAG_MERGED : FLAG_MOVED);
    return false;
  }
  REMARK(hoister->run, id, "hoisted %I out of %B: it gives the same result each time", id,
         hoister->header);
  if (!was_sure) inst->flags |= FLAG_MOVED;
  inst_move_before(fn, block_at(fn, hoister->preheader)->last, id);
  return true;
}

// The members come in the order of their edges. The first iteration is sure to reach a block if all
// edges out of the blocks before it lead no further than to it.
static void hoist_from_loop(Hoister *hoister) {
  const Function *fn = hoister->fn;
  const LoopForest *forest = hoister->forest;
  NodeSpan members = loop_members(forest, hoister->loop);
  uint32_t open_edges = block_at(fn, hoister->header)->preds.count;
  bool after_inner_loop = false;
  hoister->passed = hoister->passed_divisions = 0;
  hoister->passed_writers = 0;
  for (uint32_t i = 0; i < members.count; i++) {
    BlockId block = members.at[i];
    if (forest->innermost[block] != hoister->loop) {
      i += forest->loops[forest->innermost[block]].member_count - 1;
      after_inner_loop = true; // which may never end
      continue;
    }
    open_edges -= block_at(fn, block)->preds.count;
    FOR_INSTS(id, fn, block) {
      if (try_hoist(hoister, id, !open_edges && !after_inner_loop)) continue;
      const Inst *inst = inst_at(fn, id);
      hoister->passed_writers += (inst->effects & EFFECT_WRITES) != 0;
      *(inst->op == OP_DIV ? &hoister->passed_divisions : &hoister->passed) |=
          inst_effects(fn, inst);
    }
    open_edges += block_at(fn, block)->succs.count;
  }
}

static bool run_hoist_loads(PassRun *run) {
  Function *fn = run->fn;
  if (!may_have_loops(fn) || !analyses_find_loop(run->analyses)) return false;
  Hoister hoister = {.run = run,
                     .fn = fn,
                     .early = {fn, run->analyses, run->scratch, NULL},
                     .budget = walk_budget(),
                     .moves_left = 4 * (size_t)fn->insts.count,
                     .changed = make_preheaders(run)};
  hoister.forest = analyses_loops(run->analyses);
  for (hoister.loop = hoister.forest->count; hoister.loop--;) {
    hoister.header = hoister.forest->loops[hoister.loop].header;
    hoister.preheader = loop_preheader(fn, hoister.forest, hoister.loop);
    if (hoister.preheader != NONE) hoist_from_loop(&hoister);
  }
  if (hoister.has_preloaded) forward_loads(run, true);
  return hoister.changed;
}

const Pass pass_hoist_loads = {
    .name = "hoist-loads",
    .summary = "hoist invariant loads, calls and divisions out of loops",
    .textbook_name = "loop-invariant code motion",
    .llvm_name = "licm",
    .description =
        "Moves to a loop's preheader what licm must leave because it may fail: a load or a call "
        "whose memory the loop does not write, or a division. The first iteration must be sure to "
        "reach it before any output, unless it is a load from a stack slot or a global. Memory "
        "that the loop changes only by stores to that very address is loaded once, and then kept "
        "in a variable.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .applies = aliases_apply,
    .run_on_function = run_hoist_loads,
};
