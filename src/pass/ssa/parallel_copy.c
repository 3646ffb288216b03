#include "pass/ssa/parallel_copy.h"
#include "pass/ssa/place_consts.h"

MoveTables move_tables_make(Arena *arena, const Function *fn) {
  return (MoveTables){NEW_IDS(arena, fn->values.count),
                      NEW_ZEROED(arena, uint32_t, fn->values.count)};
}

static void emit_move(Function *fn, Move move, InstId before) {
  InstId id = value_is_local(fn, move.source) ? inst_new(fn, OP_COPY, move.dest, &move.source, 1)
                                              : constant_assignment(fn, move.dest, move.source);
  inst_at(fn, id)->origin = inst_at(fn, before)->origin;
  inst_insert_before(fn, before, id);
}

// Emits the move if nothing still needs its destination, and then any that this frees.
static void emit_chain(Function *fn, MoveTables tables, const Move *moves, uint32_t index,
                       InstId before) {
  while (index != NONE && tables.move_into[moves[index].dest] == index &&
         !tables.readers[moves[index].dest]) {
    Move move = moves[index];
    emit_move(fn, move, before);
    tables.move_into[move.dest] = NONE;
    if (!value_is_local(fn, move.source)) return;
    tables.readers[move.source]--;
    index = tables.move_into[move.source];
  }
}

// One value is put aside, and the others move up behind it.
static void emit_cycle(Function *fn, MoveTables tables, const Move *moves, ValueId first,
                       InstId before) {
  ValueId saved = value_new_version(fn, first);
  emit_move(fn, (Move){saved, first}, before);
  for (ValueId dest = first; tables.move_into[dest] != NONE;) {
    ValueId source = moves[tables.move_into[dest]].source;
    emit_move(fn, (Move){dest, source == first ? saved : source}, before);
    tables.move_into[dest] = NONE;
    tables.readers[source] = 0;
    dest = source;
  }
}

void emit_parallel_copy(Function *fn, MoveTables tables, const Move *moves, uint32_t count,
                        InstId before) {
  for (uint32_t i = 0; i < count; i++) {
    tables.move_into[moves[i].dest] = i;
    if (value_is_local(fn, moves[i].source)) tables.readers[moves[i].source]++;
  }
  for (uint32_t i = 0; i < count; i++) emit_chain(fn, tables, moves, i, before);
  for (uint32_t i = 0; i < count; i++)
    if (tables.move_into[moves[i].dest] != NONE)
      emit_cycle(fn, tables, moves, moves[i].dest, before);
}
