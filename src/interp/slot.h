// A value at run time.
#ifndef INTERP_SLOT_H
#define INTERP_SLOT_H

#include "ir/module.h"

typedef enum {
  TAG_UNSET, // never assigned; as a function's result, nothing
  TAG_UNDEF,
  TAG_INT,
  TAG_BOOL,
  TAG_FLOAT,
  TAG_CHAR,
  TAG_POINTER,
  TAG_ANY // never in a slot: it says to look there
} Tag;

typedef uint8_t TagSet;
#define TAG_BIT(tag) ((TagSet)(1U << (tag)))
enum {
  TAGS_ALL = TAG_BIT(TAG_ANY) - 1,
  TAGS_ASSIGNED = TAGS_ALL & ~TAG_BIT(TAG_UNSET),
  TAGS_USABLE = TAGS_ASSIGNED & ~TAG_BIT(TAG_UNDEF)
};

// Most slots hold one type of scalar, known beforehand, and nothing reads or writes their key.
typedef struct {
  uint64_t bits; // of a pointer, its offset in cells
  uint64_t key;  // the tag in the low bits; above it, a pointer's allocation (see heap.h)
} Slot;

static inline Tag key_tag(uint64_t key) { return (Tag)(key & 7); }

static inline Tag type_tag(const Module *module, TypeId type) {
  switch (type) {
  case TYPE_VOID: return TAG_UNSET;
  case TYPE_I64: return TAG_INT;
  case TYPE_BOOL: return TAG_BOOL;
  case TYPE_F64: return TAG_FLOAT;
  case TYPE_CHAR: return TAG_CHAR;
  default: return type_at(&module->types, type)->kind == KIND_POINTER ? TAG_POINTER : TAG_ANY;
  }
}

// What a parameter, a result or a cell accepts if it is declared so.
static inline TagSet tags_accepted(Tag declared) {
  return declared == TAG_ANY ? TAGS_ASSIGNED : TAG_BIT(declared);
}

#endif
