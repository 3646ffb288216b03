// Gathers the stack slots of a fixed size into one. Slots whose lifetimes never meet share their
// bytes, which keeps inlining from making frames large.
#include "pass/lower/lowering.h"
#include "support/interval_set.h"
#include "support/sort.h"

enum { MOST_BINS_TRIED = 16 };

// A lifetime marker. Positions count along the blocks in reverse postorder.
typedef struct {
  BlockId block;
  uint32_t position;
  bool starts;
} Marker;

typedef struct {
  InstId inst;
  uint64_t size;
  uint32_t alignment;
  VEC(Marker) markers; // in order
  uint32_t bin;
} Slot;

// Bytes that some slots take turns in.
typedef struct {
  uint64_t size, offset;
  uint32_t alignment;
  uint32_t busy; // a set of intervals
} Bin;

typedef struct {
  Lowering *l;
  VEC(Slot) slots;
  uint32_t *slot_of; // by value
  VEC(Bin) bins;
  bool trusts_markers;
  uint32_t *block_start, *block_end;
  uint32_t *entered;      // by block: the last slot that was alive at its start
  uint32_t *first_marker; // by block, for the slot at hand; else NONE
  IntervalPool pool;
  size_t budget;
} Frame;

static uint32_t slot_alignment(const Lowering *l) {
  uint64_t stated = value_at(l->fn, current_arg(l, 1))->bits;
  uint32_t natural = described(l, inst_at(l->fn, l->before)->detail)->alignment;
  return (uint32_t)MAX(stated ? MIN(stated, 1U << 30) : natural, 1);
}

static void count_in_bytes(Lowering *l) {
  uint64_t stride = described(l, inst_at(l->fn, l->before)->detail)->size;
  ValueId size =
      make_with(l, OP_MUL, make_resize(l, OP_ZEXT, current_arg(l, 0), TYPE_I32), (int64_t)stride);
  ValueId alignment = make_int(l, TYPE_I64, slot_alignment(l));
  inst_rewrite(l->fn, l->before, OP_ALLOCA, ARGS(size, alignment));
  inst_at(l->fn, l->before)->detail = TYPE_I8;
}

static void note_slot(Frame *frame) {
  Lowering *l = frame->l;
  const Inst *inst = inst_at(l->fn, l->before);
  if (inst->block != l->fn->entry || !value_is_constant(l->fn, inst_arg(inst, 0))) {
    count_in_bytes(l);
    return;
  }
  Slot slot = {l->before, .alignment = slot_alignment(l)};
  if (__builtin_mul_overflow(described(l, inst->detail)->size,
                             value_at(l->fn, inst_arg(inst, 0))->bits, &slot.size) ||
      slot.size > INT32_MAX)
    lowering_refuse(l, "a stack slot of over 2 GiB");
  slot.size = MAX(slot.size, 1);
  frame->slot_of[inst->dest] = frame->slots.count;
  vec_push(l->scratch, &frame->slots, slot);
}

static ValueId without_casts(const Function *fn, ValueId pointer) {
  for (const Inst *def; (def = value_def(fn, pointer)); pointer = inst_arg(def, 0)) {
    bool stays = def->op == OP_BITCAST || def->op == OP_GEP;
    for (uint32_t i = 1; stays && i < def->arg_count; i++)
      stays = value_equals(fn, inst_arg(def, i), 0);
    if (!stays) break;
  }
  return pointer;
}

static void note_marker(Frame *frame, const Inst *call, uint32_t position) {
  const Function *fn = frame->l->fn;
  ValueId pointer = without_casts(fn, inst_arg(call, call->arg_count - 1));
  const Inst *def = value_def(fn, pointer);
  if (!def || def->op != OP_ALLOCA) {
    frame->trusts_markers &= !def; // it could be about any slot
  } else if (frame->slot_of[pointer] != NONE) {
    vec_push(frame->l->scratch, &frame->slots.at[frame->slot_of[pointer]].markers,
             (Marker){call->block, position, marker_starts_lifetime(fn, call)});
  }
}

static void survey(Frame *frame) {
  Lowering *l = frame->l;
  Function *fn = l->fn;
  uint32_t position = 0;
  FOR_EACH(const Node, block, analyses_order(l->analyses)->reverse_postorder) {
    frame->block_start[*block] = position++;
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, l->before = id);
      if (inst->op == OP_ALLOCA) {
        note_slot(frame);
      } else if (inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME) {
        note_marker(frame, inst, position++);
        inst_remove(fn, id);
      }
    }
    frame->block_end[*block] = position;
  }
}

// The slot is alive from `from` until its marker number `next`, or else on into the successors.
static void stay_alive(Frame *frame, uint32_t index, BlockId block, uint32_t from, uint32_t next,
                       uint32_t *life, IdVec *pending) {
  const Slot *slot = &frame->slots.at[index];
  Arena *scratch = frame->l->scratch;
  bool is_cut = next < slot->markers.count && slot->markers.at[next].block == block;
  uint32_t to = is_cut ? slot->markers.at[next].position : frame->block_end[block];
  vec_push(scratch, &frame->pool, (Interval){from, to, .owner = index});
  intervals_insert(&frame->pool, life, frame->pool.count - 1);
  if (is_cut) return;
  FOR_EACH(const Edge, edge, block_at(frame->l->fn, block)->succs) {
    if (frame->entered[edge->block] != index) vec_push(scratch, pending, edge->block);
    frame->entered[edge->block] = index;
    frame->budget -= frame->budget > 0;
  }
}

// Where the slot may be alive, as a set of intervals; NONE if that is anywhere.
static uint32_t trace_life(Frame *frame, uint32_t index) {
  const Slot *slot = &frame->slots.at[index];
  uint32_t life = NONE;
  IdVec pending = {0};
  if (!frame->trusts_markers) return NONE;
  for (uint32_t i = slot->markers.count; i--;) {
    Marker marker = slot->markers.at[i];
    frame->first_marker[marker.block] = i;
    if (marker.starts)
      stay_alive(frame, index, marker.block, marker.position, i + 1, &life, &pending);
  }
  while (pending.count && frame->budget) {
    BlockId block = vec_pop(&pending);
    stay_alive(frame, index, block, frame->block_start[block], frame->first_marker[block], &life,
               &pending);
  }
  FOR_EACH(const Marker, marker, slot->markers) frame->first_marker[marker->block] = NONE;
  return pending.count ? NONE : life;
}

// The largest slots come first, so a slot fits in any bin. `shared` lists those that may take more.
static void choose_bin(Frame *frame, uint32_t index, IdVec *shared) {
  Slot *slot = &frame->slots.at[index];
  uint32_t life = trace_life(frame, index);
  for (uint32_t i = shared->count - MIN(shared->count, MOST_BINS_TRIED);
       life != NONE && i < shared->count; i++) {
    Bin *bin = &frame->bins.at[shared->at[i]];
    if (intervals_overlap(&frame->pool, &bin->busy, &life)) continue;
    intervals_absorb(&frame->pool, &bin->busy, life);
    bin->alignment = MAX(bin->alignment, slot->alignment);
    slot->bin = shared->at[i];
    return;
  }
  slot->bin = frame->bins.count;
  vec_push(frame->l->scratch, &frame->bins, (Bin){slot->size, 0, slot->alignment, life});
  if (life != NONE) vec_push(frame->l->scratch, shared, slot->bin);
}

static void fill_bins(Frame *frame) {
  Arena *scratch = frame->l->scratch;
  Keyed *by_size = NEW_ARRAY(scratch, Keyed, frame->slots.count);
  for (uint32_t i = 0; i < frame->slots.count; i++)
    by_size[i] = (Keyed){-(int64_t)frame->slots.at[i].size, i};
  sort_keyed(scratch, by_size, frame->slots.count);
  IdVec shared = {0};
  for (uint32_t i = 0; i < frame->slots.count; i++) choose_bin(frame, by_size[i].id, &shared);
}

// Small bins go first, where offsets are shortest to write.
static void merge_slots(Frame *frame) {
  Lowering *l = frame->l;
  uint64_t size = 0;
  uint32_t alignment = STACK_ALIGNMENT;
  for (uint32_t i = frame->bins.count; i--;) {
    Bin *bin = &frame->bins.at[i];
    bin->offset = (size + bin->alignment - 1) & -(uint64_t)bin->alignment;
    size = bin->offset + bin->size;
    alignment = MAX(alignment, bin->alignment);
  }
  l->before = NONE;
  if (size > INT32_MAX) lowering_refuse(l, "a frame of over 2 GiB");
  Place whole = make_slot(l, (size + STACK_ALIGNMENT - 1) & -(uint64_t)STACK_ALIGNMENT, alignment);
  value_def(l->fn, whole.pointer)->flags = FLAG_PINNED;
  FOR_EACH(const Slot, slot, frame->slots) {
    ValueId offset = make_int(l, TYPE_I32, (int64_t)frame->bins.at[slot->bin].offset);
    inst_rewrite(l->fn, slot->inst, OP_GEP, ARGS(whole.pointer, offset));
    inst_at(l->fn, slot->inst)->detail = TYPE_I8;
    inst_at(l->fn, slot->inst)->flags = FLAG_NUW | FLAG_PINNED;
  }
}

void lay_out_frame(Lowering *l) {
  Function *fn = l->fn;
  bool has_work = false;
  FOR_EACH(const Inst, inst, fn->insts)
    has_work |= inst->op == OP_ALLOCA || inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME;
  if (!has_work) return;
  Frame frame = {.l = l,
                 .slot_of = NEW_IDS(l->scratch, fn->values.count),
                 .trusts_markers = true,
                 .block_start = NEW_ARRAY(l->scratch, uint32_t, fn->blocks.count),
                 .block_end = NEW_ARRAY(l->scratch, uint32_t, fn->blocks.count),
                 .entered = NEW_IDS(l->scratch, fn->blocks.count),
                 .first_marker = NEW_IDS(l->scratch, fn->blocks.count),
                 .budget = 1024 + 4 * (size_t)fn->insts.count};
  survey(&frame);
  if (!frame.slots.count) return;
  fill_bins(&frame);
  merge_slots(&frame);
}
