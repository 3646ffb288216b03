// A slot is cut wherever an access begins or ends, except inside a value that is no integer.
// An integer that spans several pieces is put together from them, and a narrower access to a
// piece picks its bytes out.
#include "pass/memory/slot_pieces.h"
#include "analysis/alias.h"
#include "pass/edit/bytes.h"
#include "support/sort.h"

enum { MOST_PIECES_COPIED = 64, LARGEST_INTEGER = 8 };

static bool is_aggregate(const Type *type) {
  return type->kind == KIND_STRUCT || type->kind == KIND_ARRAY;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_LEAF
static bool add_leaves(const Function *fn, Leaf part, Leaves *leaves, uint32_t *parts_left) {
  const Type *type = function_type_at(fn, part.type);
  if (!is_aggregate(type)) {
    if (leaves->count == MOST_LEAVES || (part.depth && !type->size)) return false;
    leaves->at[leaves->count++] = part;
    return true;
  }
  if (part.depth == DEEPEST_LEAF || type->count > *parts_left) return false;
  *parts_left -= (uint32_t)type->count;
  for (uint32_t i = 0; i < type->count; i++) {
    Leaf member = part;
    member.type = type->kind == KIND_STRUCT ? type->fields[i] : type->element;
    member.offset +=
        type->kind == KIND_STRUCT ? type->offsets[i] : i * function_type_at(fn, member.type)->size;
    member.path[member.depth++] = i;
    if (!add_leaves(fn, member, leaves, parts_left)) return false;
  }
  return true;
}

bool find_leaves(const Function *fn, TypeId type, Leaves *leaves) {
  uint32_t parts_left = 4 * MOST_LEAVES;
  leaves->count = 0;
  return add_leaves(fn, (Leaf){.type = type}, leaves, &parts_left);
}

// A load or store of a leaf, or a copy or fill.
typedef struct {
  uint32_t offset, size;
  TypeId type; // NONE for a copy or fill
  SlotUseKind kind;
  bool fills_with_zeros;
} Slice;

typedef struct {
  Function *fn;
  Arena *scratch;
  const Slot *slot;
  VEC(Slice) slices;
  Pieces *pieces;
} Planner;

static bool add_slices(Planner *planner, const SlotUse *use) {
  const Function *fn = planner->fn;
  Slice slice = {use->offset, use->size, NONE, use->kind, false};
  if (use->kind == USE_FILL)
    slice.fills_with_zeros = value_equals(fn, inst_arg(inst_at(fn, use->inst), TRANSFER_FROM), 0);
  if (use->kind <= USE_STORE) slice.type = value_at(fn, access_value(inst_at(fn, use->inst)))->type;
  if (slice.type == NONE || !is_aggregate(function_type_at(fn, slice.type))) {
    vec_push(planner->scratch, &planner->slices, slice);
    return true;
  }
  Leaves leaves;
  if (!find_leaves(fn, slice.type, &leaves)) return false;
  for (const Leaf *leaf = leaves.at; leaf != leaves.at + leaves.count; leaf++)
    vec_push(planner->scratch, &planner->slices,
             (Slice){use->offset + leaf->offset, (uint32_t)stored_bytes(fn, leaf->type), leaf->type,
                     use->kind, false});
  return true;
}

static bool can_cut(const Function *fn, const Slice *slice) {
  if (slice->type == NONE) return true;
  TypeKind kind = function_type_at(fn, slice->type)->kind;
  return (kind == KIND_INTEGER || kind == KIND_VECTOR) && integer_view(fn, slice->type) != NONE;
}

static void add_piece(Planner *planner, uint32_t offset, uint32_t size) {
  vec_push(planner->scratch, planner->pieces, (Piece){offset, size, .type = NONE, .slot = NONE});
}

static void cut(Planner *planner) {
  Keyed *ends = NEW_ARRAY(planner->scratch, Keyed, 2 * (size_t)planner->slices.count + 1);
  uint32_t count = 0; // the id is the end of what must stay whole from there
  FOR_EACH(Slice, slice, planner->slices) {
    uint32_t end = slice->offset + slice->size;
    ends[count++] = (Keyed){slice->offset, can_cut(planner->fn, slice) ? 0 : end};
    ends[count++] = (Keyed){end, 0};
  }
  ends[count++] = (Keyed){planner->slot->size, 0};
  sort_keyed(planner->scratch, ends, count);
  for (uint32_t i = 0, start = 0, whole_until = 0; i < count; i++) {
    uint32_t here = (uint32_t)ends[i].key;
    if (here > start && here >= whole_until && (!i || ends[i - 1].key != here)) {
      add_piece(planner, start, here - start);
      start = here;
    }
    whole_until = MAX(whole_until, ends[i].id);
  }
}

static uint32_t piece_at(const Pieces *pieces, uint32_t offset) {
  uint32_t low = 0, high = pieces->count - 1;
  while (low < high) {
    uint32_t middle = high - (high - low) / 2;
    if (pieces->at[middle].offset <= offset)
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}

Pieces pieces_within(const Pieces *pieces, uint32_t offset, uint32_t size) {
  uint32_t first = piece_at(pieces, offset);
  return (Pieces){pieces->at + first, piece_at(pieces, offset + size - 1) + 1 - first, 0};
}

static bool is_whole(const Piece *piece, const Slice *slice) {
  return piece->offset == slice->offset && piece->size == slice->size;
}

static bool holds_floats(const Function *fn, TypeId id) {
  const Type *type = function_type_at(fn, id);
  return (type->kind == KIND_VECTOR ? function_type_at(fn, type->element) : type)->kind ==
         KIND_FLOAT;
}

static bool mark_pieces(Planner *planner, const Slice *slice) {
  uint32_t touched = 0;
  FOR_EACH(Piece, piece, pieces_within(planner->pieces, slice->offset, slice->size)) {
    if (++touched > MOST_PIECES_COPIED) return false;
    bool reads = slice->kind == USE_LOAD || slice->kind == USE_COPY_OUT;
    *(reads ? &piece->is_read : &piece->is_written) = true;
    piece->holds_other_bits |=
        slice->type == NONE || !holds_floats(planner->fn, slice->type) || !is_whole(piece, slice);
    if (slice->type == NONE || !is_whole(piece, slice)) continue;
    if (piece->type == NONE || !can_cut(planner->fn, slice)) piece->type = slice->type;
  }
  return true;
}

// The type of the member that the slot declares just there, or else an integer.
static TypeId declared_type(const Planner *planner, const Piece *piece) {
  const Function *fn = planner->fn;
  TypeId id = inst_at(fn, planner->slot->allocation)->detail;
  uint64_t offset = piece->offset;
  for (unsigned depth = 0; depth < DEEPEST_LEAF; depth++) {
    const Type *type = function_type_at(fn, id);
    if (!is_aggregate(type) || !type->size) break;
    offset %= type->size;
    uint64_t field = 0;
    if (type->kind == KIND_STRUCT) {
      while (field + 1 < MIN(type->count, MOST_LEAVES) && type->offsets[field + 1] <= offset)
        field++;
      offset -= type->offsets[field];
    }
    id = type->kind == KIND_STRUCT ? type->fields[field] : type->element;
  }
  // A float is moved as an integer, since a machine may alter it on the way.
  bool fits = function_type_at(fn, id)->kind == KIND_POINTER && !offset &&
              function_type_at(fn, id)->size == piece->size;
  return fits ? id : integer_of_size(piece->size);
}

// What no load or store gave a type becomes integers, if it is small.
static void settle_pieces(Planner *planner) {
  Pieces marked = *planner->pieces;
  *planner->pieces = (Pieces){0};
  FOR_EACH(Piece, piece, marked) {
    if (piece->is_read && piece->is_written)
      piece->kind =
          piece->type != NONE || piece->size <= LARGEST_INTEGER ? PIECE_VALUE : PIECE_MEMORY;
    // Where a machine may alter a float on its way, what is not surely one travels as an integer.
    if (piece->type != NONE && piece->holds_other_bits && holds_floats(planner->fn, piece->type) &&
        !planner->fn->module->floats_keep_bits && integer_twin(planner->fn, piece->type) != NONE)
      piece->type = integer_twin(planner->fn, piece->type);
    if (piece->kind != PIECE_VALUE || piece->type != NONE) {
      vec_push(planner->scratch, planner->pieces, *piece);
      continue;
    }
    for (Piece part = *piece; piece->size; part.offset += part.size, piece->size -= part.size) {
      part.size = piece->size & -piece->size;
      part.type = declared_type(planner, &part);
      vec_push(planner->scratch, planner->pieces, part);
    }
  }
}

bool is_lane_of(const Function *fn, const Piece *piece, uint32_t offset, TypeId type) {
  TypeId lane = integer_twin(fn, type);
  const Type *whole = function_type_at(fn, piece->type);
  if (lane == NONE || whole->kind != KIND_VECTOR || integer_twin(fn, piece->type) != NONE ||
      integer_twin(fn, whole->element) == NONE ||
      function_type_at(fn, whole->element)->kind == KIND_POINTER)
    return false;
  uint64_t size = stored_bytes(fn, lane);
  return integer_of_size(size) == lane && offset >= piece->offset && piece->size % size == 0 &&
         (offset - piece->offset) % size == 0;
}

static bool piece_serves(const Function *fn, const Piece *piece, const Slice *slice) {
  if (piece->kind != PIECE_VALUE) return piece->kind == PIECE_UNUSED || slice->type == NONE;
  bool has_twin = integer_twin(fn, piece->type) != NONE;
  bool is_inside =
      slice->offset <= piece->offset && piece->offset + piece->size <= slice->offset + slice->size;
  if (slice->type == NONE) {
    const Type *type = function_type_at(fn, piece->type);
    if (type->kind == KIND_VECTOR) type = function_type_at(fn, type->element);
    return is_inside && type->bits % 8 == 0 &&
           (slice->kind != USE_FILL || has_twin || slice->fills_with_zeros);
  }
  if (is_whole(piece, slice)) return can_reinterpret(fn, piece->type, slice->type);
  if (is_lane_of(fn, piece, slice->offset, slice->type)) return true;
  return has_twin && (is_inside ? integer_view : integer_twin)(fn, slice->type) != NONE;
}

const char *plan_pieces(const SlotUses *found, const Slot *slot, Pieces *pieces) {
  Planner planner = {found->run->fn, found->run->scratch, slot, .pieces = pieces};
  for (const SlotUse *use = live_use(found, slot->last_use); use; use = live_use(found, use->next))
    if (use->kind < USE_UPKEEP && !add_slices(&planner, use))
      return "a large aggregate is loaded or stored whole";
  cut(&planner);
  FOR_EACH(Slice, slice, planner.slices)
    if (!mark_pieces(&planner, slice)) return "a copy of it would have too many parts";
  settle_pieces(&planner);
  FOR_EACH(Slice, slice, planner.slices)
    FOR_EACH(Piece, piece, pieces_within(pieces, slice->offset, slice->size))
      if (!piece_serves(planner.fn, piece, slice))
        return "it is used as types that cannot be turned into each other";
  return NULL;
}
