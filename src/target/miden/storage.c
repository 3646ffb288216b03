// A linear scan over the forest's order, in which control goes backwards only within a loop.
#include "target/miden/storage.h"

// Positions count instructions. A variable's slot is its own from `first` to `last`.
typedef struct {
  uint32_t first, last;
  BlockId assigned_in; // most recently
  bool varies;
} Range;

typedef struct {
  Storage *storage;
  Range *ranges;
  uint32_t position;
} Scan;

static void touch(Scan *scan, ValueId value) {
  Range *range = &scan->ranges[value];
  range->first = MIN(range->first, scan->position);
  range->last = scan->position;
}

static void scan_inst(Scan *scan, const Inst *inst) {
  const Function *fn = scan->storage->fn;
  FOR_ARGS(arg, inst) {
    if (!value_is_local(fn, *arg)) continue;
    touch(scan, *arg);
    if (scan->ranges[*arg].assigned_in != inst->block) bitset_add(scan->storage->crosses, *arg);
  }
  if (inst->dest == NONE || inst->op == OP_UNDEF) return;
  touch(scan, inst->dest);
  Range *range = &scan->ranges[inst->dest];
  ValueId *constant = &scan->storage->constant[inst->dest];
  range->assigned_in = inst->block;
  if (inst->op == OP_CONST && (*constant == NONE || *constant == inst_arg(inst, 0)))
    *constant = inst_arg(inst, 0);
  else
    range->varies = true;
}

// Returns, for each position, the first and last one of the outermost loop around it.
static const Range *scan_function(Scan *scan, Arena *scratch, const LoopForest *forest) {
  const Function *fn = scan->storage->fn;
  Range *around = NEW_ZEROED(scratch, Range, fn->insts.count + 1);
  for (uint32_t member = 0; member < forest->members.count;) {
    LoopId loop = forest->innermost[forest->members.at[member]];
    uint32_t end = member + (loop != NONE ? forest->loops[loop].member_count : 1);
    uint32_t first = scan->position + 1;
    for (; member < end; member++)
      FOR_INSTS(id, fn, forest->members.at[member]) {
        scan->position++;
        scan_inst(scan, inst_at(fn, id));
      }
    for (uint32_t at = first; at <= scan->position; at++)
      around[at] = loop != NONE ? (Range){.first = first, .last = scan->position}
                                : (Range){.first = at, .last = at};
  }
  return around;
}

// Lists of values by position, threaded through `next`.
typedef struct {
  ValueId *head, *next;
} Buckets;

static void bucket_add(Buckets buckets, uint32_t position, ValueId value) {
  buckets.next[value] = buckets.head[position];
  buckets.head[position] = value;
}

static void assign_slots(Arena *arena, Arena *scratch, const Scan *scan, const Range *around) {
  Storage *storage = scan->storage;
  const Function *fn = storage->fn;
  Buckets starting = {NEW_IDS(scratch, scan->position + 1), NEW_IDS(scratch, fn->values.count)};
  Buckets ending = {NEW_IDS(scratch, scan->position + 1), NEW_IDS(scratch, fn->values.count)};
  for (ValueId value = 0; value < fn->values.count; value++) {
    Range range = scan->ranges[value];
    if (!range.varies || storage->slot[value] != NONE) continue;
    bool crosses = bitset_has(storage->crosses, value);
    bucket_add(starting, crosses ? around[range.first].first : range.first, value);
    bucket_add(ending, crosses ? around[range.last].last : range.last, value);
  }
  IdVec unused[REPR_COUNT] = {0};
  for (uint32_t at = 1; at <= scan->position; at++) {
    for (ValueId value = starting.head[at]; value != NONE; value = starting.next[value]) {
      Repr repr = value_repr(fn, value);
      storage->slot[value] = unused[repr].count ? vec_pop(&unused[repr]) : storage->slots.count;
      if (storage->slot[value] == storage->slots.count) vec_push(arena, &storage->slots, repr);
    }
    for (ValueId value = ending.head[at]; value != NONE; value = ending.next[value])
      vec_push(scratch, &unused[value_repr(fn, value)], storage->slot[value]);
  }
}

Storage storage_build(Arena *arena, Arena *scratch, const Function *fn, const LoopForest *forest) {
  uint32_t count = fn->values.count;
  Storage storage = {fn, NEW_IDS(arena, count), NEW_IDS(arena, count),
                     .crosses = bitset_new(arena, count)};
  FOR_EACH(ValueId, param, fn->params) {
    storage.slot[*param] = storage.slots.count;
    vec_push(arena, &storage.slots, value_repr(fn, *param));
  }
  ArenaMark mark = arena_mark(scratch);
  Scan scan = {&storage, NEW_ARRAY(scratch, Range, count), 0};
  for (ValueId value = 0; value < count; value++)
    scan.ranges[value] = (Range){NONE, 0, NONE, false};
  assign_slots(arena, scratch, &scan, scan_function(&scan, scratch, forest));
  arena_release(scratch, mark);
  return storage;
}
