// What a failed guard restores. During speculation each assignment first notes what its slot held,
// so a speculation costs what it assigns, and not the size of the frame. No call happens meanwhile,
// so all notes are about one frame.
#ifndef INTERP_UNDO_LOG_H
#define INTERP_UNDO_LOG_H

#include "interp/slot.h"

typedef struct {
  Slot held;
  uint32_t slot;
} UndoNote;

typedef struct {
  Arena *arena;
  VEC(UndoNote) notes;
  IdVec open; // for each speculation under way, its first note
} UndoLog;

static inline size_t undo_log_bytes(const UndoLog *log) {
  return log->notes.count * sizeof(UndoNote) + log->open.count * sizeof(Slot);
}
static inline void undo_log_open(UndoLog *log) {
  vec_push(log->arena, &log->open, log->notes.count);
}

// These need an open speculation. `room` is beyond the offset of every slot.
void undo_log_note(UndoLog *log, const char *frame, uint32_t slot, uint32_t room);
void undo_log_commit(UndoLog *log);
void undo_log_abort(UndoLog *log, char *frame);

#endif
