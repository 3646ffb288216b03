#include "pass/cfg/switch_table.h"
#include "analysis/address.h"
#include "analysis/safety.h"
#include "ir/data.h"
#include "pass/edit/emit.h"

enum { FEWEST_CASES = 3, MOST_ENTRIES = 1024, LEAST_PERCENT_FULL = 40, MOST_PHIS = 4, WORD = 64 };

// The values of one phi, by the switch's operand less its least case.
typedef struct {
  ValueId *entries; // NONE for any
  uint64_t first, step;
  enum { BY_ONE_VALUE, BY_LINE, BY_BITS, BY_MEMORY } method;
  ValueId data; // the one value, or the table
} Column;

typedef struct {
  PassRun *run;
  Function *fn;
  BlockId block, join;
  CaseBounds bounds;
  bool has_default; // else it cannot be taken
  Column columns[MOST_PHIS];
  uint32_t column_count;
} Table;

CaseBounds case_bounds(const Function *fn, const Inst *choice) {
  int64_t low = INT64_MAX, high = INT64_MIN;
  uint64_t ulow = UINT64_MAX, uhigh = 0;
  for (uint32_t i = 1; i < choice->arg_count; i++) {
    low = MIN(low, value_signed(fn, inst_arg(choice, i)));
    high = MAX(high, value_signed(fn, inst_arg(choice, i)));
    ulow = MIN(ulow, value_at(fn, inst_arg(choice, i))->bits);
    uhigh = MAX(uhigh, value_at(fn, inst_arg(choice, i))->bits);
  }
  CaseBounds as_signed = {(uint64_t)low, (uint64_t)high - (uint64_t)low};
  return uhigh - ulow <= as_signed.span ? (CaseBounds){ulow, uhigh - ulow} : as_signed;
}

// The edge by which a successor is left, if it only jumps on; else the edge to it.
static Edge way_on(const Function *fn, BlockId block, uint32_t index) {
  BlockId next = block_succ(fn, block, index);
  InstId id = block_at(fn, next)->first;
  while (inst_is(inst_at(fn, id), TRAIT_DEBUG)) id = inst_at(fn, id)->next;
  return inst_at(fn, id)->op == OP_JUMP ? (Edge){next, 0} : (Edge){block, index};
}

static BlockId target_of(const Function *fn, Edge edge) {
  return block_succ(fn, edge.block, edge.index);
}

static bool fill_column(const Table *table, InstId phi, Column *column) {
  Function *fn = table->fn;
  const Inst *choice = block_terminator(fn, table->block);
  uint32_t width = value_type(fn, inst_arg(choice, 0))->bits;
  bool has_holes = choice->arg_count - 1U <= table->bounds.span;
  column->entries = NEW_IDS(table->run->scratch, table->bounds.span + 1);
  for (uint32_t i = !(has_holes && table->has_default); i < choice->arg_count; i++) {
    Edge way = way_on(fn, table->block, i);
    if (target_of(fn, way) != table->join) return false;
    ValueId value = phi_operand_on(fn, phi, way);
    if (i)
      column->entries[low_bits(value_at(fn, inst_arg(choice, i))->bits - table->bounds.least,
                               width)] = value;
    for (uint64_t hole = 0; !i && hole <= table->bounds.span; hole++) column->entries[hole] = value;
  }
  return true;
}

static bool lie_on_line(const Table *table, Column *column) {
  const Function *fn = table->fn;
  if (column->entries[1] == NONE) return false;
  column->first = value_at(fn, column->entries[0])->bits;
  column->step = value_at(fn, column->entries[1])->bits - column->first;
  uint32_t width = value_type(fn, column->entries[0])->bits;
  for (uint64_t i = 0; i <= table->bounds.span; i++)
    if (column->entries[i] != NONE &&
        !value_equals(fn, column->entries[i], low_bits(column->first + i * column->step, width)))
      return false;
  return true;
}

// Alias analysis relies on the address of a confined global never being loaded from memory.
static bool may_be_stored(const Table *table, const ValueId *entries) {
  for (uint64_t i = 0; i <= table->bounds.span; i++) {
    int64_t offset = 0;
    SymbolId global = global_behind(table->fn, table->run->scratch, entries[i], &offset);
    if (global != NONE && symbol_at(table->fn->module, global)->flags & SYMBOL_CONFINED)
      return false;
  }
  return true;
}

static bool choose_method(const Table *table, Column *column) {
  Function *fn = table->fn;
  uint32_t count = (uint32_t)table->bounds.span + 1;
  ValueId *entries = column->entries;
  const Type *type = value_type(fn, entries[0]);
  bool all_same = true, all_integers = type->kind == KIND_INTEGER;
  for (uint32_t i = 0; i < count; i++) {
    all_same &= entries[i] == NONE || entries[i] == entries[0];
    all_integers &= entries[i] == NONE || value_is_constant(fn, entries[i]);
  }
  column->data = entries[0];
  column->method = all_same                                     ? BY_ONE_VALUE
                   : all_integers && lie_on_line(table, column) ? BY_LINE
                   : all_integers && count * type->bits <= WORD ? BY_BITS
                                                                : BY_MEMORY;
  for (uint32_t i = 0; i < count; i++)
    if (entries[i] == NONE) entries[i] = entries[0];
  if (column->method != BY_MEMORY) return true;
  bool is_dense =
      (block_terminator(fn, table->block)->arg_count - 1U) * 100 >= count * LEAST_PERCENT_FULL;
  column->data = is_dense && !(fn->flags & FUNCTION_NO_TABLES) && may_be_stored(table, entries)
                     ? value_table(fn, table->run->scratch, entries, count)
                     : NONE;
  return column->data != NONE;
}

static ValueId emit_from_bits(Emitter at, const Table *table, const Column *column, ValueId index) {
  Function *fn = at.fn;
  TypeId type = value_at(fn, column->entries[0])->type;
  uint32_t width = function_type_at(fn, type)->bits;
  TypeId word = (table->bounds.span + 1) * width <= WORD / 2 ? TYPE_I32 : TYPE_I64;
  uint64_t bits = 0;
  for (uint64_t i = 0; i <= table->bounds.span; i++)
    bits |= value_at(fn, column->entries[i])->bits << i * width;
  ValueId shift = emit_binary(at, OP_MUL, emit_resized(at, index, word, OP_ZEXT),
                              value_constant(fn, word, width), NONE);
  return emit_resized(at, emit_binary(at, OP_LSHR, value_constant(fn, word, bits), shift, NONE),
                      type, OP_ZEXT);
}

static ValueId emit_from_memory(Emitter at, Arena *scratch, const Column *column, ValueId index) {
  Function *fn = at.fn;
  TypeId type = value_at(fn, column->entries[0])->type;
  InstId address = emit_inst(at, OP_GEP, module_pointer_type(fn->module, scratch, type),
                             ARGS(column->data, value_constant(fn, TYPE_I64, 0),
                                  emit_resized(at, index, TYPE_I64, OP_ZEXT)));
  inst_at(fn, address)->detail = symbol_at(fn->module, value_at(fn, column->data)->symbol)->type;
  inst_at(fn, address)->flags |= FLAG_EXACT | FLAG_NSW;
  InstId load = emit_inst(at, OP_LOAD, type, ARGS(inst_at(fn, address)->dest));
  inst_at(fn, load)->detail = function_type_at(fn, type)->alignment;
  return inst_at(fn, load)->dest;
}

static ValueId emit_entry(Emitter at, const Table *table, const Column *column, ValueId index) {
  Function *fn = at.fn;
  TypeId type = value_at(fn, column->entries[0])->type;
  switch (column->method) {
  case BY_ONE_VALUE: return column->data;
  case BY_BITS: return emit_from_bits(at, table, column, index);
  case BY_MEMORY: return emit_from_memory(at, table->run->scratch, column, index);
  default: break;
  }
  ValueId distance = emit_binary(at, OP_MUL, emit_resized(at, index, type, OP_ZEXT),
                                 value_constant(fn, type, column->step), NONE);
  return emit_binary(at, OP_ADD, distance, value_constant(fn, type, column->first), NONE);
}

static void replace_switch(const Table *table) {
  Function *fn = table->fn;
  BlockId block = table->block;
  Emitter at = emitter_at_end(fn, block);
  ValueId tested = inst_arg(inst_at(fn, at.before), 0), results[MOST_PHIS];
  TypeId type = value_at(fn, tested)->type;
  ValueId index =
      emit_binary(at, OP_SUB, tested, value_constant(fn, type, table->bounds.least), NONE);
  ValueId is_beyond = emit_comparison(at, IF_GREATER | AS_UNSIGNED, index,
                                      value_constant(fn, type, table->bounds.span), NONE);
  BlockId lookup = block_new(fn, block, name_derive(fn, block_at(fn, block)->name, "lookup"));
  block_end_with_jump(fn, lookup, table->join, NONE);
  block_terminator(fn, lookup)->origin = inst_at(fn, at.before)->origin;
  for (uint32_t i = 0; i < table->column_count; i++)
    results[i] = emit_entry(emitter_at_end(fn, lookup), table, &table->columns[i], index);
  phis_set_operands(fn, (Edge){lookup, 0}, results);
  while (block_at(fn, block)->succs.count > 2)
    edge_remove(fn, block, block_at(fn, block)->succs.count - 1);
  edge_redirect(fn, block, 1, lookup, NONE);
  inst_rewrite(fn, at.before, OP_BRANCH, ARGS(is_beyond));
}

bool tabulate_switch(PassRun *run, BlockId block) {
  Function *fn = run->fn;
  const Inst *choice = block_terminator(fn, block);
  if (choice->arg_count - 1U < FEWEST_CASES) return false;
  Table table = {.run = run,
                 .fn = fn,
                 .block = block,
                 .join = target_of(fn, way_on(fn, block, 1)),
                 .bounds = case_bounds(fn, choice),
                 .has_default = !is_dead_end(fn, block_succ(fn, block, 0))};
  if (table.bounds.span >= MIN(MOST_ENTRIES, WORD * choice->arg_count)) return false;
  bool any_varies = false;
  FOR_PHIS(id, fn, table.join) {
    Column *column = &table.columns[table.column_count];
    if (table.column_count++ == MOST_PHIS || !fill_column(&table, id, column) ||
        !choose_method(&table, column))
      return false;
    any_varies |= column->method != BY_ONE_VALUE;
  }
  if (!any_varies) return false;
  REMARK(run, block_at(fn, block)->last,
         "the switch of %B only chooses constants for %B: it now looks them up", block, table.join);
  replace_switch(&table);
  return true;
}
