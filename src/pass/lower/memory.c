// memcpy, memmove and memset: as loads and stores if they are short, and otherwise by the machine's
// own instructions or the C library.
#include "ir/call.h"
#include "pass/lower/builtins.h"

enum { WIDEST_PIECE = 8, MOST_PIECES = 8, MOST_PIECES_FOR_SIZE = 4 };

typedef struct {
  uint32_t size, count;
  uint64_t last; // the offset of the last piece, which may be smaller or overlap the one before
  uint32_t last_size;
} Pieces;

static bool is_short(const Lowering *l, uint64_t size) {
  bool is_small = l->fn->flags & (FUNCTION_OPT_SIZE | FUNCTION_MIN_SIZE);
  return size <= (uint64_t)WIDEST_PIECE * (is_small ? MOST_PIECES_FOR_SIZE : MOST_PIECES);
}

static Pieces cut_up(uint64_t size) {
  Pieces pieces = {.size = WIDEST_PIECE, .last_size = 1};
  if (!size) return pieces;
  while (pieces.size > size) pieces.size /= 2;
  pieces.count = (uint32_t)((size + pieces.size - 1) / pieces.size);
  while (pieces.last_size < size - (uint64_t)(pieces.count - 1) * pieces.size)
    pieces.last_size *= 2;
  pieces.last = size - pieces.last_size;
  return pieces;
}

static uint64_t piece_offset(Pieces pieces, uint32_t i) {
  return i + 1 < pieces.count ? (uint64_t)i * pieces.size : pieces.last;
}

static TypeId piece_type(const Lowering *l, Pieces pieces, uint32_t i) {
  return integer_type(l, 8 * (i + 1 < pieces.count ? pieces.size : pieces.last_size));
}

// Where the two may overlap, all is read before anything is written.
static void copy_pieces(Lowering *l, Place to, Place from, uint64_t size, bool may_overlap) {
  Pieces pieces = cut_up(size);
  ValueId *values = NEW_ARRAY(l->scratch, ValueId, pieces.count);
  for (uint32_t i = 0; i < pieces.count; i++) {
    values[i] = make_load(l, from, piece_offset(pieces, i), piece_type(l, pieces, i));
    if (!may_overlap) make_store(l, to, piece_offset(pieces, i), values[i]);
  }
  for (uint32_t i = 0; may_overlap && i < pieces.count; i++)
    make_store(l, to, piece_offset(pieces, i), values[i]);
}

static void fill_pieces(Lowering *l, Place to, ValueId byte, uint64_t size) {
  Pieces pieces = cut_up(size);
  ValueId pattern = make_with(l, OP_MUL, make_cast(l, OP_ZEXT, byte, TYPE_I64), 0x0101010101010101);
  for (uint32_t i = 0; i < pieces.count; i++)
    make_store(l, to, piece_offset(pieces, i),
               make_cast(l, OP_TRUNC, pattern, piece_type(l, pieces, i)));
}

// The machine's instructions check their addresses even for a size of zero, which C's need not
// have.
static ValueId unless_empty(Lowering *l, ValueId pointer, ValueId size) {
  const Inst *def = value_def(l->fn, pointer);
  if (!value_is_local(l->fn, pointer) || (def && def->op == OP_ALLOCA)) return pointer;
  return make_select(l, make_compare_with(l, IF_NOT_EQUAL, size, 0), pointer,
                     make_int(l, type_id(l, pointer), 0));
}

static void make_long_operation(Lowering *l, Intrinsic intrinsic, ValueId to, ValueId source,
                                ValueId size) {
  bool fills = intrinsic == INTRINSIC_MEMSET;
  size = make_resize(l, OP_ZEXT, size, TYPE_I32);
  if (!l->target->copies_memory) {
    if (fills) source = make_cast(l, OP_ZEXT, source, TYPE_I32);
    make_library_call(l, str_of(intrinsic_info(intrinsic).name), INTRINSIC_NONE,
                      EFFECT_READS | EFFECT_WRITES, TYPE_PTR, ARGS(to, source, size));
    return;
  }
  to = unless_empty(l, to, size);
  if (!fills) source = unless_empty(l, source, size);
  InstId id = intrinsic_emit(l->fn, l->scratch, l->before, intrinsic, NONE,
                             ARGS(to, source, size, make_int(l, TYPE_BOOL, 0)));
  inst_at(l->fn, id)->flags |= FLAG_PINNED;
}

void make_copy(Lowering *l, Place to, Place from, uint64_t size) {
  if (is_short(l, size))
    copy_pieces(l, to, from, size, false);
  else
    make_long_operation(l, INTRINSIC_MEMCPY, to.pointer, from.pointer,
                        make_int(l, TYPE_I32, (int64_t)size));
}

bool expand_memory_builtin(Lowering *l, Builtin builtin) {
  Inst call = *inst_at(l->fn, l->before);
  if (call.flags & FLAG_PINNED) return false;
  Intrinsic intrinsic = builtin == BUILTIN_MEMCPY_INLINE   ? INTRINSIC_MEMCPY
                        : builtin == BUILTIN_MEMSET_INLINE ? INTRINSIC_MEMSET
                                                           : builtin;
  ValueId source = current_arg(l, 2), size = current_arg(l, 3);
  bool is_volatile = !value_equals(l->fn, current_arg(l, 4), 0);
  Place to = {current_arg(l, 1), call_alignment(call.detail, 1), is_volatile};
  uint64_t bytes = value_is_constant(l->fn, size) ? value_at(l->fn, size)->bits : UINT64_MAX;
  // The inline forms promise to call nothing: they may be what memcpy itself is made of.
  bool must_expand = intrinsic != (Intrinsic)builtin && !l->target->copies_memory;
  if (must_expand && bytes > (uint64_t)WIDEST_PIECE * MOST_PARTS)
    lowering_refuse(l, "so long an inline copy or fill");
  if (!must_expand && !is_short(l, bytes))
    make_long_operation(l, intrinsic, to.pointer, source, size);
  else if (intrinsic == INTRINSIC_MEMSET)
    fill_pieces(l, to, source, bytes);
  else
    copy_pieces(l, to, (Place){source, call_alignment(call.detail, 2), is_volatile}, bytes,
                intrinsic == INTRINSIC_MEMMOVE);
  return true;
}
