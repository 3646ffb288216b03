// Turns each switch into a search among ranges and dense tables, and copies bare returns.
#include "ir/fold.h"
#include "pass/lower/lowering.h"
#include "support/sort.h"

// A hole in a table takes one byte, and a comparison with its branch about eight.
enum {
  WIDEST_GAP = 20,
  FEWEST_RANGES_IN_TABLE = 3,
  MOST_TESTS_IN_ROW = 3,
  HOLES_FOR_SUBTRACTION = 3
};

// Some of the sorted cases, which one test deals with.
typedef struct {
  uint32_t first, last;
  bool is_table; // else their values follow each other, and have one target
} Cluster;

typedef struct {
  Lowering *l;
  BlockId source, latest; // the latter is where new blocks go
  ValueId selector;
  VEC(Keyed) cases;  // each value with its successor's index
  uint32_t fallback; // the successor for all other values
  VEC(Cluster) clusters;
} Search;

static BlockId target_of(const Search *s, uint32_t successor) {
  return block_succ(s->l->fn, s->source, successor);
}

// The old edges stay until the end, and give the new ones their operands for phis.
static void lead_to_successor(const Search *s, BlockId from, uint32_t successor) {
  Edge old = block_at(s->l->fn, s->source)->succs.at[successor];
  edge_add(s->l->fn, from, old.block, old.index);
}

static BlockId lead_to_new_block(Search *s, BlockId from) {
  s->latest = block_new(s->l->fn, s->latest, NONE);
  edge_add(s->l->fn, from, s->latest, NONE);
  return s->latest;
}

// New code then goes before it.
static void start_terminator(const Search *s, BlockId block, Opcode op, uint32_t arg_count) {
  s->l->before = inst_new(s->l->fn, op, NONE, NULL, arg_count);
  inst_append(s->l->fn, block, s->l->before);
}

static void set_operand(const Search *s, uint32_t index, ValueId value) {
  inst_args(inst_at(s->l->fn, s->l->before))[index] = value;
}

static ValueId offset_from(const Search *s, int64_t low) {
  return make_with(s->l, OP_ADD, s->selector, (int64_t) - (uint64_t)low);
}

static ValueId is_within(const Search *s, int64_t low, int64_t high) {
  if (low == high) return make_compare_with(s->l, IF_EQUAL, s->selector, low);
  return make_compare_with(s->l, IF_LESS | AS_UNSIGNED, offset_from(s, low), high - low + 1);
}

// Returns the block that other values go on to, or NONE after the last test.
static BlockId lead_on(Search *s, BlockId block, bool is_last) {
  if (!is_last) return lead_to_new_block(s, block);
  lead_to_successor(s, block, s->fallback);
  return NONE;
}

static BlockId end_with_table(Search *s, BlockId block, Cluster cluster, bool is_last) {
  Lowering *l = s->l;
  const Keyed *cases = s->cases.at;
  int64_t low = cases[cluster.first].key;
  if (low > 0 && low <= HOLES_FOR_SUBTRACTION) low = 0;
  start_terminator(s, block, OP_SWITCH, cluster.last - cluster.first + 2);
  set_operand(s, 0, make_resize(l, OP_ZEXT, offset_from(s, low), TYPE_I32));
  BlockId next = lead_on(s, block, is_last);
  for (uint32_t i = cluster.first; i <= cluster.last; i++) {
    set_operand(s, i - cluster.first + 1, make_int(l, TYPE_I32, cases[i].key - low));
    lead_to_successor(s, block, cases[i].id);
  }
  return next;
}

static BlockId test_cluster(Search *s, BlockId block, Cluster cluster, bool is_last) {
  if (cluster.is_table && type_id(s->l, s->selector) == TYPE_I32)
    return end_with_table(s, block, cluster, is_last);
  start_terminator(s, block, OP_BRANCH, 1);
  set_operand(s, 0, is_within(s, s->cases.at[cluster.first].key, s->cases.at[cluster.last].key));
  if (cluster.is_table)
    end_with_table(s, lead_to_new_block(s, block), cluster, true);
  else
    lead_to_successor(s, block, s->cases.at[cluster.first].id);
  return lead_on(s, block, is_last);
}

// NOLINTNEXTLINE(misc-no-recursion): it halves the clusters
static void search(Search *s, BlockId block, uint32_t first, uint32_t end) {
  if (end - first <= MOST_TESTS_IN_ROW) {
    for (uint32_t i = first; i < end; i++)
      block = test_cluster(s, block, s->clusters.at[i], i + 1 == end);
    return;
  }
  uint32_t middle = first + (end - first) / 2;
  start_terminator(s, block, OP_BRANCH, 1);
  set_operand(
      s, 0,
      make_compare_with(s->l, IF_LESS, s->selector, s->cases.at[s->clusters.at[middle].first].key));
  search(s, lead_to_new_block(s, block), first, middle);
  search(s, lead_to_new_block(s, block), middle, end);
}

static uint64_t distance(const Search *s, uint32_t from, uint32_t to) {
  return (uint64_t)s->cases.at[to].key - (uint64_t)s->cases.at[from].key;
}

static bool starts_range(const Search *s, uint32_t i) {
  return distance(s, i - 1, i) != 1 ||
         target_of(s, s->cases.at[i].id) != target_of(s, s->cases.at[i - 1].id);
}

static void find_clusters(Search *s) {
  for (uint32_t first = 0, end; first < s->cases.count; first = end) {
    uint32_t ranges = 1;
    for (end = first + 1; end < s->cases.count && distance(s, end - 1, end) <= WIDEST_GAP &&
                          distance(s, first, end) < TABLE_SPAN - HOLES_FOR_SUBTRACTION;
         end++)
      ranges += starts_range(s, end);
    bool is_table = ranges >= FEWEST_RANGES_IN_TABLE && !(s->l->fn->flags & FUNCTION_NO_TABLES);
    for (uint32_t i = first; i < end; i++) {
      if (i == first || (!is_table && starts_range(s, i)))
        vec_push(s->l->scratch, &s->clusters, (Cluster){i, i, is_table});
      vec_last(&s->clusters).last = i;
    }
  }
}

static void gather_cases(Search *s, const Inst *inst) {
  Lowering *l = s->l;
  uint32_t width = value_width(l, s->selector);
  for (uint32_t i = 1; i < inst->arg_count; i++) {
    if (target_of(s, i) == target_of(s, s->fallback)) continue;
    uint64_t bits = value_at(l->fn, inst_arg(inst, i))->bits;
    vec_push(l->scratch, &s->cases, (Keyed){sign_extend(bits, width), i});
  }
  sort_keyed(l->scratch, s->cases.at, s->cases.count);
}

static void compare_one_by_one(Search *s, BlockId block, const Inst *inst) {
  for (uint32_t i = 1; i < inst->arg_count; i++) {
    start_terminator(s, block, OP_BRANCH, 1);
    set_operand(s, 0, make_compare(s->l, IF_EQUAL, s->selector, inst_arg(inst, i)));
    lead_to_successor(s, block, i);
    block = lead_on(s, block, i + 1 == inst->arg_count);
  }
}

static void lower_switch(Lowering *l, BlockId block) {
  Function *fn = l->fn;
  Inst inst = *inst_at(fn, l->before);
  Search s = {l, block, block, .selector = current_arg(l, 0)};
  uint32_t width = value_width(l, s.selector), count = inst.arg_count;
  // Where no other value can come, the last case needs no test.
  if (inst_at(fn, block_at(fn, target_of(&s, 0))->first)->op == OP_UNREACHABLE)
    s.fallback = count - 1;
  if (width <= 64) {
    s.selector = make_cast(l, OP_ZEXT, s.selector, width <= 32 ? TYPE_I32 : TYPE_I64);
    gather_cases(&s, &inst);
    find_clusters(&s);
  }
  if (width <= 64 ? !s.cases.count : count == 1) {
    terminator_make_jump(fn, block, s.fallback);
    return;
  }
  BlockId first = lead_to_new_block(&s, block);
  if (width <= 64)
    search(&s, first, 0, s.clusters.count);
  else
    compare_one_by_one(&s, first, &inst);
  terminator_make_jump(fn, block, count);
  block_absorb_successor(fn, block);
}

void lower_switches(Lowering *l) {
  Function *fn = l->fn;
  for (BlockId block = 0, count = fn->blocks.count; block < count; block++) {
    if (block_is_removed(fn, block)) continue;
    const Inst *inst = inst_at(fn, l->before = block_at(fn, block)->last);
    if (inst->op != OP_SWITCH && inst->op != OP_BRANCH) continue;
    if (value_is_constant(fn, current_arg(l, 0)))
      terminator_make_jump(fn, block, successor_taken(fn, inst, current_arg(l, 0)));
    else if (inst->op == OP_SWITCH)
      lower_switch(l, block);
  }
  function_remove_unreachable(fn, l->scratch);
}

// A jump to a block that only returns is longer than the return.
static void copy_return(Function *fn, BlockId block) {
  InstId first = block_at(fn, block)->first, last = block_at(fn, block)->last;
  if (block_first_after_phis(fn, block) != last) return;
  uint32_t count = inst_at(fn, last)->arg_count;
  ValueId result = count ? inst_arg(inst_at(fn, last), 0) : NONE;
  InstId phi =
      first != last && count && value_block(fn, result) == block ? value_at(fn, result)->def : NONE;
  for (uint32_t i = block_at(fn, block)->preds.count; i--;) {
    BlockId from = block_pred(fn, block, i);
    if (block_terminator(fn, from)->op != OP_JUMP) continue;
    ValueId value = phi != NONE ? inst_arg(inst_at(fn, phi), i) : result;
    edge_remove(fn, from, 0);
    inst_rewrite(fn, block_at(fn, from)->last, OP_RET, &value, count);
  }
}

void copy_returns(Lowering *l) {
  Function *fn = l->fn;
  if (inst_at(fn, block_at(fn, fn->entry)->first)->op == OP_ALLOCA) return; // each would free it
  FOR_BLOCKS(block, fn)
    if (block_terminator(fn, block)->op == OP_RET) copy_return(fn, block);
  function_remove_unreachable(fn, l->scratch);
}
