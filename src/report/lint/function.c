// Runs the checks on one function.
#include "analysis/constants.h"
#include "analysis/use_counts.h"
#include "ir/naming.h"
#include "report/lint/linter.h"
#include "report/values/result_slot.h"

Finding *linter_add(Linter *linter, sl_finding_kind kind, InstId inst, const char *format, ...) {
  Out message = out_to_memory(linter->arena);
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&message, format, arguments);
  va_end(arguments);
  vec_push(linter->arena, &linter->findings,
           (Finding){kind, linter->fn, inst, source_location(linter->arena, linter->fn, inst),
                     .message = out_text(&message)});
  return &vec_last(&linter->findings);
}

uint32_t linter_use_count(Linter *linter, ValueId value) {
  if (!linter->use_counts) linter->use_counts = count_uses(linter->scratch, linter->fn);
  return linter->use_counts[value];
}

const Naming *linter_naming(Linter *linter) {
  if (!linter->naming) {
    Naming *naming = NEW(linter->arena, Naming);
    *naming = naming_build(linter->arena, linter->scratch, linter->fn);
    linter->naming = naming;
  }
  return linter->naming;
}

Str linter_variable_name(Linter *linter, ValueId variable) {
  if (linter->source && linter->source[variable].name.length)
    return arena_copy_str(linter->arena, linter->source[variable].name);
  Out name = out_to_memory(linter->arena);
  linter->fn->module->language->show_value(&name, linter->fn, linter_naming(linter), variable);
  return out_text(&name);
}

// An edge can be taken unless an analysis says otherwise. Without a copy there is none.
static void find_what_runs(Linter *linter, const Function *fn, const KnownConstants *constants) {
  Arena *arena = linter->scratch;
  uint32_t *first_edge = NEW_ARRAY(arena, uint32_t, fn->blocks.count), edge_count = 0;
  for (BlockId block = 0; block < fn->blocks.count; block++) {
    first_edge[block] = edge_count;
    edge_count += block_at(fn, block)->succs.count;
  }
  linter->first_edge = first_edge;
  linter->is_open = bitset_new(arena, edge_count);
  linter->runs = bitset_new(arena, fn->blocks.count);
  BlockId *came_from = NEW_IDS(arena, fn->blocks.count);
  BlockId *queue = NEW_ARRAY(arena, BlockId, fn->blocks.count);
  linter->came_from = came_from;
  bitset_add(linter->runs, queue[0] = fn->entry);
  for (uint32_t next = 0, count = 1; next < count; next++) {
    BlockId block = queue[next];
    for (uint32_t i = 0; i < block_at(fn, block)->succs.count; i++) {
      if ((constants && !constants_take_edge(constants, block, i)) ||
          (linter->ranges && !ranges_take_edge(linter->ranges, block, i)))
        continue;
      bitset_add(linter->is_open, first_edge[block] + i);
      BlockId succ = block_succ(fn, block, i);
      if (bitset_insert(linter->runs, succ)) came_from[queue[count++] = succ] = block;
    }
  }
}

static bool divides_integers(const Inst *inst) {
  return inst->op == OP_DIV || inst->op == OP_SDIV || inst->op == OP_UDIV || inst->op == OP_SREM ||
         inst->op == OP_UREM;
}

static void check_divisions(Linter *linter, const KnownConstants *constants) {
  const Function *fn = linter->copy->fn;
  for (InstId id = 0; id < linter->fn->insts.count; id++) {
    const Inst *inst = inst_at(fn, id);
    if (!divides_integers(inst) || inst->block == NONE || !bitset_has(linter->runs, inst->block))
      continue;
    ValueId divisor = inst_arg(inst, 1);
    if (value_at(fn, divisor)->kind == VALUE_VARIABLE && constant_of(constants, divisor) != NONE)
      divisor = constant_of(constants, divisor);
    if (!has_range(fn, divisor)) continue;
    Range range = range_at(linter->ranges, divisor, inst->block);
    if (!range.low && !range.high)
      linter_add(linter, SL_DIVISION_BY_ZERO, id, "the divisor is always zero here");
  }
}

static void check_control(Linter *linter) {
  check_branches(linter);
  if (linter_wants(linter, SL_NEVER_EXITS)) check_endless_loops(linter);
  if (linter_wants(linter, SL_UNUSED_ASSIGNMENT)) check_assignments(linter);
}

static void check_copy(void *user, SsaCopy *copy) {
  Linter *linter = user;
  Function *fn = copy->fn;
  linter->copy = copy;
  mark_uses(linter);
  ssa_copy_finish(copy);
  KnownConstants constants = constants_find(&fn->arena, fn, analyses_order(copy->analyses));
  Ranges ranges = ranges_find(&fn->arena, fn, copy->analyses);
  linter->ranges = &ranges;
  find_what_runs(linter, fn, &constants);
  if (linter_wants(linter, SL_UNSET_VARIABLE)) check_unset_variables(linter);
  if (linter_wants(linter, SL_DIVISION_BY_ZERO)) check_divisions(linter, &constants);
  check_control(linter);
  linter->ranges = NULL;
}

Findings lint_function(Arena *arena, Arena *scratch, const Function *fn, unsigned ignored) {
  ArenaMark mark = arena_mark(scratch);
  Linter linter = {.arena = arena,
                   .scratch = scratch,
                   .fn = fn,
                   .ignored = ignored,
                   .variables = variables_classify(scratch, arena, fn, true),
                   .has_debug_info = has_debug_info(fn),
                   .source = source_variables(scratch, fn),
                   .result = result_slot(fn)};
  linter.declared = find_declared_slots(&linter);
  if (!with_ssa_copy(scratch, &linter.variables, check_copy, &linter)) {
    find_what_runs(&linter, fn, NULL);
    check_control(&linter);
  }
  arena_release(scratch, mark);
  return linter.findings;
}
