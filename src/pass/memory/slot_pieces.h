// The second part of sroa: where to cut a slot, and what each piece becomes.
#ifndef PASS_MEMORY_SLOT_PIECES_H
#define PASS_MEMORY_SLOT_PIECES_H

#include "pass/memory/slot_uses.h"

enum { MOST_LEAVES = 32, DEEPEST_LEAF = 8 };

// A member of an aggregate that is no aggregate itself.
typedef struct {
  TypeId type;
  uint32_t offset;
  uint32_t depth, path[DEEPEST_LEAF];
} Leaf;

typedef struct {
  Leaf at[MOST_LEAVES];
  uint32_t count;
} Leaves;

// Any other type is its own leaf. False if there are too many, or they lie too deep.
bool find_leaves(const Function *fn, TypeId type, Leaves *leaves);

typedef enum {
  PIECE_UNUSED, // never read, or never written
  PIECE_VALUE,
  PIECE_MEMORY // only ever copied, and too large for a variable
} PieceKind;

typedef struct {
  uint32_t offset, size;
  TypeId type; // of a value
  PieceKind kind;
  bool is_read, is_written;
  bool holds_other_bits; // than those of a float that is loaded or stored as one
  ValueId slot;          // left for the caller
} Piece;

// In order, and without gaps.
typedef VEC(Piece) Pieces;

// Returns null, or else why the slot cannot be cut.
const char *plan_pieces(const SlotUses *found, const Slot *slot, Pieces *pieces);

// Whether an access of this type there is to one lane of a vector that no integer can hold.
bool is_lane_of(const Function *fn, const Piece *piece, uint32_t offset, TypeId type);

// Those that these bytes overlap, as a view that must not grow.
Pieces pieces_within(const Pieces *pieces, uint32_t offset, uint32_t size);

#endif
