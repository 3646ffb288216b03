// Each piece of a slot gets a slot of its own that is only loaded and stored whole, and mem2reg
// does the rest. A copy between two slots becomes loads and stores when the first of them is
// split, and those then show where to cut the second.
#include "analysis/alias.h"
#include "pass/edit/bytes.h"
#include "pass/memory/slot_pieces.h"
#include "pass/memory/transfer_parts.h"
#include "pass/ssa/mem2reg.h"

typedef struct {
  SlotUses *found;
  Function *fn;
  Arena *scratch;
  uint32_t index; // of the slot
  Slot slot;
  Pieces pieces;
  bool stays; // as the home of some pieces
} Splitter;

static NameId piece_name(Splitter *splitter, ValueId slot, const Piece *piece) {
  NameId name = value_at(splitter->fn, slot)->name;
  if (name == NONE || piece->size == splitter->slot.size) return name;
  Out number = out_to_memory(splitter->scratch);
  out_u64(&number, piece->offset);
  out_char(&number, '\0');
  return name_derive(splitter->fn, name, number.begin);
}

static void make_slot(Splitter *splitter, Piece *piece) {
  Function *fn = splitter->fn;
  InstId allocation = splitter->slot.allocation;
  ValueId old = inst_at(fn, allocation)->dest;
  TypeId type = pointer_type_for(fn, splitter->scratch, value_at(fn, old)->type, piece->type);
  InstId id = inst_emit(fn, block_at(fn, fn->entry)->first, OP_ALLOCA, type,
                        piece_name(splitter, old, piece),
                        ARGS(value_constant(fn, TYPE_I32, 1), value_constant(fn, TYPE_I64, 0)));
  inst_at(fn, id)->detail = piece->type;
  inst_at(fn, id)->flags = FLAG_MOVED;
  inst_at(fn, id)->origin = inst_at(fn, allocation)->origin;
  piece->slot = inst_at(fn, id)->dest;
  // What an earlier run of the allocation left is not carried round a loop.
  if (inst_at(fn, allocation)->block != fn->entry)
    emit_inst((Emitter){fn, allocation}, OP_STORE, TYPE_VOID,
              ARGS(piece->slot, value_missing(fn, piece->type)));
}

static ValueId load_piece(Emitter at, const Piece *piece) {
  return emit_value(at, OP_LOAD, piece->type, &piece->slot, 1);
}

static void store_piece(Emitter at, const Piece *piece, ValueId value) {
  emit_inst(at, OP_STORE, TYPE_VOID, ARGS(piece->slot, emit_reinterpret(at, value, piece->type)));
}

// The bytes that the piece shares with an access, as a move out of the piece.
static ByteMove shared_bytes(const Piece *piece, uint32_t offset, uint32_t size) {
  uint32_t start = MAX(piece->offset, offset);
  uint32_t end = MIN(piece->offset + piece->size, offset + size);
  return (ByteMove){start - piece->offset, start - offset, end - start};
}

// Takes a lane of this type out of the piece, or, given a `part`, puts that in.
static ValueId emit_lane_access(Splitter *splitter, Emitter at, const Piece *piece, uint32_t offset,
                                TypeId type, ValueId part) {
  Function *fn = at.fn;
  uint64_t size = stored_bytes(fn, type);
  TypeId lane = function_type_at(fn, piece->type)->element;
  if (stored_bytes(fn, lane) != size) lane = integer_twin(fn, type);
  TypeId view = module_type(fn->module, splitter->scratch,
                            (TypeShape){FORM_VECTOR, lane, piece->size / size, NULL});
  ValueId whole = emit_reinterpret(at, load_piece(at, piece), view);
  ValueId index = value_constant(fn, TYPE_I64, (offset - piece->offset) / size);
  if (part == NONE)
    return emit_reinterpret(at, emit_value(at, OP_EXTRACTELEMENT, lane, ARGS(whole, index)), type);
  return emit_value(at, OP_INSERTELEMENT, view,
                    ARGS(whole, emit_reinterpret(at, part, lane), index));
}

static ValueId read_value(Splitter *splitter, Emitter at, uint32_t offset, uint32_t size,
                          TypeId type) {
  TypeId twin = integer_view(at.fn, type);
  ValueId result = NONE;
  FOR_EACH(Piece, piece, pieces_within(&splitter->pieces, offset, size)) {
    if (piece->kind != PIECE_VALUE) continue;
    if (piece->offset == offset && piece->size == size)
      return emit_reinterpret(at, load_piece(at, piece), type);
    if (is_lane_of(at.fn, piece, offset, type))
      return emit_lane_access(splitter, at, piece, offset, type, NONE);
    ValueId part = load_piece(at, piece);
    if (function_type_at(at.fn, type)->kind == KIND_VECTOR) part = emit_frozen(at, part);
    part = emit_move_bytes(at, part, shared_bytes(piece, offset, size), twin, NONE);
    result = result == NONE ? part : emit_value(at, OP_OR, twin, ARGS(result, part));
  }
  return result == NONE ? value_missing(at.fn, type) : emit_reinterpret(at, result, type);
}

static void write_value(Splitter *splitter, Emitter at, uint32_t offset, uint32_t size,
                        ValueId value) {
  FOR_EACH(Piece, piece, pieces_within(&splitter->pieces, offset, size)) {
    if (piece->kind != PIECE_VALUE) continue;
    ValueId part = value;
    TypeId type = value_at(at.fn, value)->type;
    if (is_lane_of(at.fn, piece, offset, type)) {
      part = emit_lane_access(splitter, at, piece, offset, type, value);
    } else if (piece->offset != offset || piece->size != size) {
      ByteMove move = shared_bytes(piece, offset, size);
      SWAP(uint32_t, move.from, move.to);
      ValueId rest = move.length < piece->size ? load_piece(at, piece) : NONE;
      part = emit_move_bytes(at, value, move, integer_twin(at.fn, piece->type), rest);
    }
    store_piece(at, piece, part);
  }
}

// Takes the leaf out of `whole`, or, given a `part`, puts that in.
static ValueId emit_leaf_access(Emitter at, ValueId whole, const Leaf *leaf, ValueId part) {
  Function *fn = at.fn;
  if (part == NONE && value_at(fn, whole)->flags & VALUE_ALL_ZEROS &&
      integer_twin(fn, leaf->type) != NONE)
    return emit_filled(at, 0, leaf->type);
  ValueId args[2 + DEEPEST_LEAF] = {whole, part};
  uint32_t count = part == NONE ? 1 : 2;
  for (uint32_t i = 0; i < leaf->depth; i++)
    args[count++] = value_constant(fn, TYPE_I32, leaf->path[i]);
  return part == NONE ? emit_value(at, OP_EXTRACTVALUE, leaf->type, args, count)
                      : emit_value(at, OP_INSERTVALUE, value_at(fn, whole)->type, args, count);
}

static void rewrite_access(Splitter *splitter, const SlotUse *use) {
  Function *fn = splitter->fn;
  Emitter at = {fn, use->inst};
  ValueId value = value_resolve(fn, access_value(inst_at(fn, use->inst)));
  TypeId type = value_at(fn, value)->type;
  ValueId result = use->kind == USE_LOAD ? value_missing(fn, type) : NONE;
  Leaves leaves;
  find_leaves(fn, type, &leaves);
  for (const Leaf *leaf = leaves.at; leaf != leaves.at + leaves.count; leaf++) {
    uint32_t offset = use->offset + leaf->offset;
    uint32_t size = leaf->depth ? (uint32_t)stored_bytes(fn, leaf->type) : use->size;
    if (use->kind == USE_STORE) {
      write_value(splitter, at, offset, size,
                  leaf->depth ? emit_leaf_access(at, value, leaf, NONE) : value);
      continue;
    }
    ValueId part = read_value(splitter, at, offset, size, leaf->type);
    result = leaf->depth ? emit_leaf_access(at, result, leaf, part) : part;
  }
  if (use->kind == USE_LOAD) value_replace(fn, value, result);
}

// Makes the part of a copy or fill that concerns a piece which stays in memory.
static void narrow_transfer(Emitter at, const SlotUse *use, const Piece *piece) {
  Function *fn = at.fn;
  uint32_t offset = piece->offset - use->offset;
  uint32_t from_offset = use->kind == USE_FILL ? 0 : offset;
  ValueId to = emit_byte_offset(at, inst_arg(inst_at(fn, at.before), TRANSFER_TO), offset);
  ValueId from = emit_byte_offset(at, inst_arg(inst_at(fn, at.before), TRANSFER_FROM), from_offset);
  InstId id = inst_copy(fn, inst_at(fn, at.before));
  Inst *part = inst_at(fn, id);
  ValueId *args = inst_args(part);
  args[TRANSFER_TO] = to;
  args[TRANSFER_FROM] = from;
  args[TRANSFER_SIZE] = value_constant(fn, value_at(fn, args[TRANSFER_SIZE])->type, piece->size);
  for (uint32_t position = TRANSFER_TO; position <= TRANSFER_FROM; position++)
    part->detail = call_aligned(part->detail, position,
                                transfer_alignment(inst_at(fn, at.before), position, offset));
  part->flags |= FLAG_MOVED;
  inst_insert_before(fn, at.before, id);
}

static void copy_piece(Splitter *splitter, Emitter at, const SlotUse *use, const Piece *piece) {
  PassRun *run = splitter->found->run;
  uint32_t offset = piece->offset - use->offset;
  if (use->kind == USE_COPY_IN)
    store_piece(at, piece, emit_transferred_load(run, at.before, offset, piece->type));
  else
    emit_transferred_store(run, at.before, offset, load_piece(at, piece));
}

static void rewrite_transfer(Splitter *splitter, const SlotUse *use) {
  Function *fn = splitter->fn;
  Emitter at = {fn, use->inst};
  FOR_EACH(Piece, piece, pieces_within(&splitter->pieces, use->offset, use->size)) {
    if (piece->kind == PIECE_MEMORY) narrow_transfer(at, use, piece);
    if (piece->kind != PIECE_VALUE) continue;
    if (use->kind != USE_FILL) {
      copy_piece(splitter, at, use, piece);
      continue;
    }
    uint64_t byte = value_at(fn, inst_arg(inst_at(fn, use->inst), TRANSFER_FROM))->bits;
    store_piece(at, piece, emit_filled(at, (uint8_t)byte, piece->type));
  }
}

// The detail of a debug record says which bytes of its variable it is about: their offset in the
// high half and their number in the low one, or 0 for all.
static void declare_piece(Splitter *splitter, const SlotUse *use, const Piece *piece) {
  Function *fn = splitter->fn;
  if (piece->offset + piece->size > UINT16_MAX) return;
  InstId id = inst_copy(fn, inst_at(fn, use->inst));
  Inst *record = inst_at(fn, id);
  if (piece->size != splitter->slot.size) record->detail = piece->offset << 16 | piece->size;
  inst_args(record)[0] = piece->slot;
  inst_insert_before(fn, use->inst, id);
}

// The slot no longer holds its source variable, but each piece holds a part.
static void rewrite_debug(Splitter *splitter, const SlotUse *use) {
  Function *fn = splitter->fn;
  const Inst *inst = inst_at(fn, use->inst);
  if (inst->op != OP_DEBUG_DECLARE) {
    FOR_ARGS(arg, inst)
      if (slot_pointer(splitter->found, *arg).slot == splitter->index)
        *arg = value_undefined(fn, value_at(fn, *arg)->type, VALUE_POISON);
    return;
  }
  if (!use->offset && !inst->detail)
    FOR_EACH(Piece, piece, splitter->pieces)
      if (piece->kind == PIECE_VALUE) declare_piece(splitter, use, piece);
  inst_remove(fn, use->inst);
}

static void rewrite_use(Splitter *splitter, const SlotUse *use) {
  if (use->kind == USE_DEBUG) {
    rewrite_debug(splitter, use);
    return;
  }
  if (use->kind <= USE_STORE)
    rewrite_access(splitter, use);
  else if (use->kind != USE_UPKEEP)
    rewrite_transfer(splitter, use);
  if (use->kind != USE_UPKEEP || !splitter->stays) inst_remove(splitter->fn, use->inst);
}

// Returns whether it was split.
static bool split_slot(SlotUses *found, uint32_t index, size_t *values_left) {
  PassRun *run = found->run;
  Function *fn = run->fn;
  Splitter splitter = {found, fn, run->scratch, index, .slot = found->slots.at[index]};
  if (!splitter.slot.is_open) return false;
  found->slots.at[index].is_open = false;
  InstId allocation = splitter.slot.allocation, first_new = fn->insts.count;
  ValueId slot = inst_at(fn, allocation)->dest;
  const char *obstacle = plan_pieces(found, &splitter.slot, &splitter.pieces);
  uint32_t values = 0;
  FOR_EACH(Piece, piece, splitter.pieces) {
    values += piece->kind == PIECE_VALUE;
    splitter.stays |= piece->kind == PIECE_MEMORY;
  }
  if (!obstacle && splitter.stays && !values) obstacle = "it is only copied, in large parts";
  if (!obstacle && values > *values_left) obstacle = "its parts would need too many phis";
  if (obstacle) {
    REMARK(run, allocation, "did not split %V: %s", slot, obstacle);
    return false;
  }
  *values_left -= values;
  REMARK(run, allocation, "split %V into %u variable%s: it is only used at known offsets", slot,
         values, values == 1 ? "" : "s");
  FOR_EACH(Piece, piece, splitter.pieces)
    if (piece->kind == PIECE_VALUE) make_slot(&splitter, piece);
  for (const SlotUse *use = live_use(found, splitter.slot.last_use); use;
       use = live_use(found, use->next))
    rewrite_use(&splitter, use);
  if (!splitter.stays) inst_remove(fn, allocation);
  note_new_slot_uses(found, first_new);
  return true;
}

// Slots that are loaded or stored go first, since they know where to be cut.
static bool split_slots(PassRun *run) {
  SlotUses found = find_slot_uses(run);
  size_t values_left = found.slots.count ? promotable_slots(run) : 0;
  bool changed = false;
  for (uint32_t ready = 0, rest = 0; rest < found.slots.count;)
    changed |= split_slot(&found, ready < found.ready.count ? found.ready.at[ready++] : rest++,
                          &values_left);
  return changed;
}

// A slot that held the address of another one frees that for the next iteration.
static bool run_sroa(PassRun *run) {
  enum { MOST_ITERATIONS = 6 };
  unsigned iteration = 0;
  for (; iteration < MOST_ITERATIONS && split_slots(run); iteration++) {
    function_apply_replacements(run->fn);
    arena_reset(run->scratch);
    promote_slots(run);
  }
  return iteration != 0;
}

const Pass pass_sroa = {
    .name = "sroa",
    .summary = "split aggregates in memory into variables",
    .textbook_name = "scalar replacement of aggregates",
    .llvm_name = "sroa",
    .description =
        "A stack slot, or an allocation of a constant number of cells, whose address does not "
        "escape and is only used at constant offsets becomes one SSA variable for each part. "
        "Copies, fills and accesses of whole aggregates are split to match, and accesses of "
        "another type or width become casts and shifts. Large parts that are only copied stay "
        "in memory. Debug information follows each part as a fragment of its variable.",
    .follows = "mem2reg",
    .form = FORM_SSA,
    .needs_reachable = true,
    .applies = aliases_apply,
    .run_on_function = run_sroa,
};
