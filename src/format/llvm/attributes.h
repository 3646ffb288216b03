// What the attributes of a function, call or parameter say that matters to passes.
#ifndef FORMAT_LLVM_ATTRIBUTES_H
#define FORMAT_LLVM_ATTRIBUTES_H

#include "ir/opcode.h"

enum {
  ATTR_NO_UNWIND = 1 << 0,
  ATTR_WILL_RETURN = 1 << 1,
  ATTR_NO_RETURN = 1 << 2,
  ATTR_NO_SYNC = 1 << 3,
  ATTR_SPECULATABLE = 1 << 4,
  ATTR_CONVERGENT = 1 << 5,
  ATTR_RETURNS_TWICE = 1 << 6,
  ATTR_NO_DUPLICATE = 1 << 7,
  ATTR_NO_INLINE = 1 << 8,
  ATTR_NO_OPTIMIZE = 1 << 9,
  ATTR_UNTOUCHABLE = 1 << 10,
  ATTR_STRICT_FLOAT = 1 << 11,
  ATTR_NULL_IS_VALID = 1 << 12,
  ATTR_CLASS = 1 << 13, // code cannot move between functions that differ in it
  ATTR_MEMORY = 1 << 14,
  // Of parameters and results.
  ATTR_NO_ALIAS = 1 << 15,
  ATTR_NOT_NULL = 1 << 16,
  ATTR_NO_CAPTURE = 1 << 17,
  ATTR_CAPTURES = 1 << 18,
  ATTR_BY_VALUE = 1 << 19,
  ATTR_SPECIAL = 1 << 20, // passing it is more than handing over a value
  ATTR_SWIFT_ERROR = 1 << 21,
  ATTR_PROMISE = 1 << 22, // may be untrue of a call that has moved
  ATTR_ALIGN = 1 << 23,
  // Known by an intrinsic's name.
  ATTR_BINDS_FRAME = 1 << 24, // means something else in another function
  ATTR_BEFORE_RETURN = 1 << 25,
  ATTR_FREEZES_CALLER = 1 << 26 // control can flow there in ways that no edge shows
};

// A read bit and a write bit for each part of memory.
typedef uint8_t Access;
enum {
  ACCESS_ARGUMENTS = 0x03,
  ACCESS_HIDDEN = 0x0c,
  ACCESS_OTHER = 0x30,
  ACCESS_READS = 0x15,
  ACCESS_WRITES = 0x2a,
  ACCESS_ALL = 0x3f
};

// A zeroed value says nothing.
typedef struct {
  uint32_t flags;
  uint32_t inline_class; // a sum of hashes
  Access excluded;
} Attributes;

static inline void attributes_merge(Attributes *into, Attributes more) {
  into->flags |= more.flags;
  into->inline_class += more.inline_class;
  into->excluded |= more.excluded;
}

Effects ll_call_effects(Attributes attributes);
CallTraits ll_call_traits(Attributes attributes);

#endif
