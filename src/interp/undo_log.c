#include "interp/undo_log.h"
#include "support/bitset.h"

// Only the oldest note about a slot matters. Dropping the others keeps a long loop in bounded
// space.
static void drop_repeats(UndoLog *log, uint32_t slot_count) {
  ArenaMark mark = arena_mark(log->arena);
  BitWord *noted = bitset_new(log->arena, slot_count);
  uint32_t kept = vec_last(&log->open);
  for (uint32_t i = kept; i < log->notes.count; i++)
    if (bitset_insert(noted, log->notes.at[i].slot / sizeof(Slot)))
      log->notes.at[kept++] = log->notes.at[i];
  log->notes.count = kept;
  arena_release(log->arena, mark);
}

void undo_log_note(UndoLog *log, const char *frame, uint32_t slot, uint32_t room) {
  uint32_t slot_count = room / sizeof(Slot);
  if (log->notes.count - vec_last(&log->open) > 2 * slot_count) drop_repeats(log, slot_count);
  vec_push(log->arena, &log->notes, (UndoNote){*(const Slot *)(frame + slot), slot});
}

// The notes pass to the speculation around it, if there is one.
void undo_log_commit(UndoLog *log) {
  if (!--log->open.count) log->notes.count = 0;
}

void undo_log_abort(UndoLog *log, char *frame) {
  for (uint32_t first = vec_pop(&log->open); log->notes.count > first;) {
    UndoNote note = vec_pop(&log->notes);
    *(Slot *)(frame + note.slot) = note.held;
  }
}
