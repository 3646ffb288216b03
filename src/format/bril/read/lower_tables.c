// A function's tables are measured first, so that each is allocated once, and a small function
// takes a single block of memory.
#include "format/bril/read/lower.h"

// Few functions have more distinct constants than this, however often they repeat them.
enum { LIKELY_CONSTANTS = 32 };

typedef struct {
  uint32_t blocks, insts, edges, constants, values;
  size_t operand_bytes;
} Census;

static Census take_census(Lowering *lowering) {
  const Body *body = lowering->body;
  Meaning *meanings = lowering->checker->meanings;
  Census census = {.values = body->names.count};
  bool is_open = false, needs_block = true;
  for (uint32_t i = 0; i < body->items.count; i++) {
    const Item *item = &body->items.at[i];
    bool is_label = item->op == BRIL_LABEL;
    census.blocks += is_label || !is_open;
    census.insts += !is_label || is_open;
    census.edges += item->label_count + (is_label && is_open);
    census.constants += item->op == BRIL_CONST || item->op == BRIL_CALL;
    uint32_t operands = item->arg_count + item->func_count;
    if (operands > INLINE_ARGS)
      census.operand_bytes += sizeof(ValueId) << (32 - __builtin_clz(operands - 1));
    if (is_label && meanings[item->dest].label == i) {
      meanings[item->dest].label = census.blocks - 1;
      census.values -= !meanings[item->dest].assignments;
    }
    is_open = !ends_block(item);
    needs_block = item->op == BRIL_GUARD;
  }
  census.blocks += needs_block;
  census.insts += is_open || needs_block;
  census.values += census.constants;
  return census;
}

// Passes add a little before they take much away.
static size_t with_slack(uint32_t count) { return MAX((size_t)count + count / 4, 4); }

// A large table has a block of its own.
static size_t if_small(size_t size) { return arena_is_large(size) ? 0 : size; }

static void reserve_tables(Function *fn, Census census, uint32_t names, uint32_t params) {
  size_t insts = with_slack(census.insts), values = with_slack(census.values);
  size_t blocks = with_slack(census.blocks), constants = MIN(census.constants, LIKELY_CONSTANTS);
  size_t constant_slots = constants > 8 ? (size_t)4 << (31 - __builtin_clz(constants - 1)) : 16;
  arena_prepare(&fn->arena,
                if_small(insts * sizeof(Inst)) + if_small(values * sizeof(Value)) +
                    if_small(blocks * sizeof(Block)) + if_small(MAX(names, 4) * sizeof(Name)) +
                    if_small(2 * sizeof(Edge) * census.edges) + if_small(census.operand_bytes) +
                    if_small(MAX(params + 1, 4) * sizeof(ValueId)) +
                    constant_slots * sizeof(HashSlot));
  vec_reserve(&fn->arena, &fn->params, params);
  vec_reserve(&fn->arena, &fn->names, names);
  vec_reserve(&fn->arena, &fn->blocks, blocks);
  vec_reserve(&fn->arena, &fn->values, values);
  vec_reserve(&fn->arena, &fn->insts, insts);
  hash_reserve(&fn->arena, &fn->constants, constants);
}

static void take_names(Lowering *lowering) {
  Function *fn = lowering->fn;
  Body *body = lowering->checker->body;
  fn->names.count = body->names.count;
  if (!fn->names.count) return;
  memcpy(fn->names.at, body->names.at, body->names.count * sizeof(Name));
  if (lowering->checker->problems) return; // faults will add names, and move the function's table
  arena_discard(lowering->scratch, body->names.at, body->names.capacity * sizeof(Name));
  body->names.at = fn->names.at;
}

void lower_make_tables(Lowering *lowering) {
  Function *fn = lowering->fn;
  Census census = take_census(lowering);
  reserve_tables(fn, census, lowering->body->names.count, lowering->body->params.count);
  take_names(lowering);
  for (BlockId block = 0; block < census.blocks; block++)
    fn->blocks.at[block] = (Block){.first = NONE,
                                   .last = NONE,
                                   .prev = block - 1,
                                   .next = block + 1 < census.blocks ? block + 1 : NONE,
                                   .name = NONE,
                                   .origin = NONE};
  fn->blocks.count = fn->cfg_version = census.blocks;
  fn->entry = 0;
  fn->last_block = census.blocks - 1;
}
