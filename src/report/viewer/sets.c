#include "report/viewer/sets.h"
#include "report/viewer/numbers.h"

static uint32_t next_index(ItemSet set) { return set.next != set.end ? set.next->index : NONE; }

static BitWord take_word(ItemSet *set, uint32_t index) {
  return next_index(*set) == index ? set->next++->bits[set->side] : 0;
}

// Lists where the two sets begin to differ and where they stop, giving up at `most` places.
static void find_runs(Arena *arena, ItemSet a, ItemSet b, uint32_t most, IdVec *ends) {
  BitWord carry = 0;
  ends->count = 0;
  for (uint32_t index = 0; ends->count < most; index++) {
    if (!carry) index = MIN(next_index(a), next_index(b));
    if (index == NONE) break;
    BitWord difference = take_word(&a, index) ^ take_word(&b, index);
    for (BitWord turns = difference ^ (difference << 1 | carry); turns; turns &= turns - 1)
      vec_push(arena, ends, 64 * index + (uint32_t)__builtin_ctzll(turns));
    carry = difference >> 63;
  }
}

void put_set(SetWriter *writer, ItemSet set, NodeSpan hints) {
  IdVec *shortest = &writer->shortest;
  uint32_t count = writer->written.count, best = NONE;
  for (uint32_t i = 0; i < hints.count + 2 && (best == NONE || shortest->count); i++) {
    uint32_t back = i < hints.count ? count - hints.at[i] : i == hints.count && count;
    find_runs(writer->arena, set, back ? writer->written.at[count - back] : (ItemSet){0},
              best == NONE ? NONE : shortest->count, &writer->tried);
    if (best != NONE && writer->tried.count >= shortest->count) continue;
    SWAP(IdVec, writer->tried, *shortest);
    best = back;
  }
  put_number(writer->out, best);
  put_number(writer->out, shortest->count / 2);
  for (uint32_t i = 0; i < shortest->count; i++)
    put_number(writer->out, shortest->at[i] - (i ? shortest->at[i - 1] : 0));
  vec_push(writer->arena, &writer->written, set);
}

ItemSet item_set_of_bits(Arena *arena, const BitWord *bits, uint32_t item_count) {
  VEC(ItemWord) words = {0};
  for (uint32_t i = 0; i < bitset_words(item_count); i++)
    if (bits[i]) vec_push(arena, &words, (ItemWord){{bits[i]}, .index = i});
  return words.count ? (ItemSet){words.at, words.at + words.count, .side = 0} : (ItemSet){0};
}
