#include "interp/tighten.h"

struct SlotState {
  uint32_t touched; // when the current walk last met it; in the forward walk, being written
  bool is_local;
  bool is_live;    // for a local one, in the backward walk
  bool dies_there; // at the read that the backward walk last met
};

enum { DROPPED = CODE_COUNT };

Tightener tightener_make(Arena *arena, uint32_t room) {
  return (Tightener){NEW_ZEROED(arena, SlotState, room / sizeof(Slot)), 1};
}

static SlotState *state(const Tightener *tightener, uint32_t slot) {
  return &tightener->slots[slot / sizeof(Slot)];
}

void tightener_set_local(Tightener *tightener, uint32_t slot) {
  state(tightener, slot)->is_local = true;
}

static bool is_copy(const Op *op) { return op->code == DO_COPY || op->code == DO_COPY_KEYED; }

// A walk over one block. The operation at index i is visited at time `start` + i, going forwards,
// or `start` + `count` - 1 - i, going backwards.
typedef struct {
  Tightener *tightener;
  Op *ops;
  uint32_t count, start;
  const Op *last_call; // so far, going forwards
} Walk;

static Walk walk_begin(Tightener *tightener, Op *ops, uint32_t count) {
  Walk walk = {tightener, ops, count, tightener->now, NULL};
  tightener->now += count;
  return walk;
}

// Has the only reader of a result, if that is a copy or a branch, do without it.
static void absorb_reader(const Walk *walk, Op *op, uint32_t now, uint32_t next_call) {
  const SlotState *result = state(walk->tightener, op->dest);
  if (!result->dies_there) return;
  Op *reader = &walk->ops[walk->count - 1 - (result->touched - walk->start)];
  if (is_copy(reader)) {
    // Nothing in between may see the destination, as a call sees its arguments.
    if (state(walk->tightener, reader->dest)->touched != result->touched ||
        next_call > result->touched)
      return;
    state(walk->tightener, op->dest)->is_live = false;
    op->dest = reader->dest;
    reader->code = DROPPED;
  } else if ((reader->code == DO_IF || reader->code == DO_UNLESS) &&
             code_usage[op->code] & IS_COMPARISON && result->touched + 1 == now) {
    state(walk->tightener, op->dest)->is_live = false;
    op->code += reader->code == DO_IF ? FORM_IF : FORM_UNLESS;
    op->distance = reader->distance;
    op->cost = reader->cost;
    reader->code = DROPPED;
  }
}

static void note_read(SlotState *slot, uint32_t now) {
  slot->dies_there = slot->is_local && !slot->is_live;
  slot->is_live = true;
  slot->touched = now;
}

static uint32_t compact(Op *ops, uint32_t count) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++)
    if (ops[i].code != DROPPED) ops[kept++] = ops[i];
  return kept;
}

// Drops what nothing reads, and sends results straight to where they are wanted.
static uint32_t walk_backwards(Tightener *tightener, Op *ops, uint32_t count) {
  Walk walk = walk_begin(tightener, ops, count);
  uint32_t next_call = 0;
  for (uint32_t i = count, now = walk.start; i-- > 0; now++) {
    Op *op = &ops[i];
    if (code_usage[op->code] & USES_D) {
      const SlotState *result = state(tightener, op->dest);
      if (result->is_local && result->is_live) {
        absorb_reader(&walk, op, now, next_call);
      } else if (result->is_local && code_usage[op->code] & IS_PURE) {
        op->code = DROPPED;
        continue;
      }
    }
    unsigned usage = code_usage[op->code];
    if (usage & USES_D) {
      SlotState *result = state(tightener, op->dest);
      *result = (SlotState){now, result->is_local, false, false};
    }
    if (usage & USES_A) note_read(state(tightener, op->a), now);
    if (usage & USES_B) note_read(state(tightener, op->b), now);
    if (usage & USES_VALUE) note_read(state(tightener, op->value), now);
    if (op->code == DO_CALL) next_call = now;
  }
  return compact(ops, count);
}

// The operation of this block that last wrote the slot, or null.
static const Op *writer(const Walk *walk, uint32_t slot) {
  uint32_t written = state(walk->tightener, slot)->touched;
  return written >= walk->start ? &walk->ops[written - walk->start] : NULL;
}

static bool is_unchanged_since(const Walk *walk, uint32_t slot, const Op *op) {
  // A callee's frame lies over the temporaries.
  if (walk->last_call && walk->last_call > op && state(walk->tightener, slot)->is_local)
    return false;
  const Op *change = writer(walk, slot);
  return !change || change < op;
}

// The slot that this one is still a copy of, or else itself.
static uint32_t original(const Walk *walk, uint32_t slot) {
  const Op *copy = writer(walk, slot);
  return copy && is_copy(copy) && is_unchanged_since(walk, copy->a, copy) ? copy->a : slot;
}

static const Op *constant_in(const Walk *walk, uint32_t slot) {
  const Op *op = writer(walk, slot);
  return op && op->code == DO_CONST ? op : NULL;
}

static void take_immediate(const Walk *walk, Op *op) {
  if ((op->code == DO_ADD || op->code == DO_MUL) && constant_in(walk, op->a))
    SWAP(uint32_t, op->a, op->b);
  const Op *constant = constant_in(walk, op->b);
  if (!constant) return;
  op->code += FORM_IMMEDIATE;
  op->immediate = constant->immediate;
}

// Has a load or store, which so far has no offset, do the addition that made its pointer.
static void take_offset(const Walk *walk, Op *access) {
  const Op *sum = writer(walk, access->a);
  if (!sum || (sum->code != DO_PTRADD && sum->code != DO_PTRADD_IMMEDIATE) ||
      !is_unchanged_since(walk, sum->a, sum))
    return;
  if (sum->code == DO_PTRADD) {
    if (!is_unchanged_since(walk, sum->b, sum)) return;
    access->code -= FORM_IMMEDIATE;
  }
  access->a = sum->a;
  access->immediate = sum->immediate;
}

// Reads through copies, constants and pointer sums, which may leave those unused.
static void walk_forwards(Tightener *tightener, Op *ops, uint32_t count) {
  Walk walk = walk_begin(tightener, ops, count);
  for (uint32_t i = 0; i < count; i++) {
    Op *op = &ops[i];
    unsigned usage = code_usage[op->code];
    if (op->code == DO_MARK) {
      state(tightener, op->a)->touched = walk.start + i;
      continue;
    }
    if (usage & USES_A) op->a = original(&walk, op->a);
    if (usage & USES_B) op->b = original(&walk, op->b);
    if (usage & USES_VALUE) op->value = original(&walk, op->value);
    if (usage & TAKES_IMMEDIATE) take_immediate(&walk, op);
    if (op->code == DO_LOAD_IMMEDIATE || op->code == DO_STORE_IMMEDIATE) take_offset(&walk, op);
    if (usage & USES_D) state(tightener, op->dest)->touched = walk.start + i;
    if (op->code == DO_CALL) walk.last_call = op;
  }
}

uint32_t tighten(Tightener *tightener, Op *ops, uint32_t count) {
  if (count < 2) return count;
  count = walk_backwards(tightener, ops, count);
  walk_forwards(tightener, ops, count);
  return walk_backwards(tightener, ops, count);
}
