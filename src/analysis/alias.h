// Which instructions may touch which memory, in a function that is in SSA form and whose types
// are checked before it runs.
//
// Pointers that are computed from one another, or meet in a phi or select, form a family. All that
// is known of a family is where its members come from and how they are used. That holds anywhere
// in the function. What is said of two addresses with one base holds only while that base and
// their index keep their values, so not round a loop that defines them.
#ifndef ANALYSIS_ALIAS_H
#define ANALYSIS_ALIAS_H

#include "analysis/address.h"

typedef uint16_t PointerFacts;
enum {
  FROM_SLOT = 1 << 0,       // alloca or alloc
  FROM_ALLOCATOR = 1 << 1,  // a call that returns new memory
  FROM_UNIQUE = 1 << 2,     // a noalias parameter
  FROM_PARAMETER = 1 << 3,  // any other
  FROM_GLOBAL = 1 << 4,     // a variable
  FROM_CONSTANT = 1 << 5,   // a global that is never written
  FROM_ANY_GLOBAL = 1 << 6, // an alias, a constant expression or errno
  FROM_ANYWHERE = 1 << 7,   // memory, an integer, another call
  FROM_CONFINED = 1 << 8,   // a variable that is SYMBOL_CONFINED
  FROM_UNREAD = 1 << 9,     // or SYMBOL_UNREAD as well
  FROM_ALL = (1 << 10) - 1,
  POINTER_ESCAPES = 1 << 10, // a copy may be made that is no member of the family
  POINTER_RETURNED = 1 << 11,
  // Used for more than to store, fill, free, compute a member or see whether an allocation failed.
  POINTER_OBSERVED = 1 << 12,
  POINTER_WRITTEN = 1 << 13,
  POINTER_PASSED = 1 << 14, // to code that may be the program's own
  POINTER_USES = POINTER_ESCAPES | POINTER_OBSERVED | POINTER_WRITTEN | POINTER_PASSED
};

// A constant address inside a global, told from the first value that points into that global.
typedef struct {
  ValueId anchor; // NONE for any other value
  int32_t offset;
} Anchored;

typedef struct {
  Function *fn;
  uint32_t value_count; // nothing is known of later values
  ValueId *family;      // for each value, one member of its family
  PointerFacts *facts;  // at that member
  Anchored *anchored;   // for each literal and symbol; null if no literal is such an address
  uint64_t *globals;    // at that member, the bits of its confined variables; null if there is none
  bool ignores_scopes;  // one may begin anew in each iteration of a loop
  // After aliases_follow_escapes, and else empty: at the member, a bit for a family of the
  // function's own objects that escapes; and by instruction, which may have once it has run.
  uint64_t *escape_bits;
  VEC(uint64_t) escaped;
} Aliases;

static inline bool aliases_apply(const Function *fn) { return !(fn->flags & FUNCTION_DYNAMIC); }
Aliases aliases_build(Arena *arena, Function *fn);
// Makes it sharper, for one more sweep. No instruction may then move to a later place.
void aliases_follow_escapes(Arena *arena, Aliases *aliases);
// Whether the instruction is a reason for the POINTER_ESCAPES of this operand or result.
bool lets_escape(Aliases *aliases, const Inst *inst, ValueId pointer);

// NONE for a value that is newer than the analysis.
static inline ValueId pointer_family(const Aliases *aliases, ValueId pointer) {
  return pointer < aliases->value_count ? aliases->family[pointer] : NONE;
}
static inline PointerFacts family_facts(const Aliases *aliases, ValueId family) {
  return family != NONE ? aliases->facts[family] : FROM_ALL | POINTER_USES;
}
static inline PointerFacts pointer_facts(const Aliases *aliases, ValueId pointer) {
  return family_facts(aliases, pointer_family(aliases, pointer));
}

// Whether code that is not handed a member may still reach the family's memory.
static inline bool memory_is_shared(PointerFacts facts) {
  return facts & ((FROM_ALL & ~(FROM_SLOT | FROM_ALLOCATOR | FROM_UNIQUE)) | POINTER_ESCAPES);
}
// Whether nothing can read the family's memory once the function is left.
static inline bool memory_is_private(PointerFacts facts) {
  return !memory_is_shared(facts) && !(facts & (FROM_UNIQUE | POINTER_RETURNED));
}

// A stretch of memory.
typedef struct {
  Address address;
  uint32_t size; // 0 for anywhere in the object
  ValueId family;
  AccessTags tags;    // of the load or store that touches it
  uint64_t unescaped; // the families that were still private when its address was in use
} Place;

Place place_at(const Aliases *aliases, Address address, uint64_t size);
// What a load or store touches.
void place_find_accessed(const Aliases *aliases, const Inst *access, Place *place);
static inline Place place_accessed(const Aliases *aliases, const Inst *access) {
  Place place;
  place_find_accessed(aliases, access, &place);
  return place;
}
// What memcpy, memmove or memset touches through its operand number `position`.
Place place_transferred(const Aliases *aliases, const Inst *call, uint32_t position);

bool places_may_overlap(const Aliases *aliases, const Place *a, const Place *b);
static inline bool place_covers(const Place *outer, const Place *inner) {
  return addresses_are_parallel(&outer->address, &inner->address) && inner->size &&
         outer->address.offset <= inner->address.offset &&
         inner->address.offset + inner->size <= outer->address.offset + outer->size;
}
static inline bool places_are_equal(const Place *a, const Place *b) {
  return a->size == b->size && place_covers(a, b);
}

static inline AccessTags inst_tags(const Function *fn, const Inst *access) {
  const Language *language = fn->module->language;
  return access->syntax && language->access_tags ? language->access_tags(fn, access)
                                                 : (AccessTags){0};
}
static inline bool have_same_type_tag(const Function *fn, const Inst *a, const Inst *b) {
  uint32_t type = inst_tags(fn, a).type;
  return type != NONE && type == inst_tags(fn, b).type;
}

// The callee, unless what its symbol says of its parameters may be untrue of this call.
static inline const Symbol *trusted_callee(const Function *fn, const Inst *call) {
  const Symbol *callee = inst_callee(fn, call);
  bool is_renamed = callee && callee->flags & SYMBOL_LIBRARY && call->detail & CALL_NO_BUILTIN;
  return is_renamed || call->detail & CALL_HAS_BUNDLES ? NULL : callee;
}
static inline HeapRole inst_heap_role(const Function *fn, const Inst *inst) {
  const Symbol *callee = trusted_callee(fn, inst);
  return callee ? callee->heap_role : HEAP_NONE;
}
static inline bool inst_allocates(const Function *fn, const Inst *inst) {
  HeapRole role = inst_heap_role(fn, inst);
  return role == HEAP_ALLOCATES || role == HEAP_ALLOCATES_ZEROS;
}
// For a mask like Symbol.uncaptured_params, and the position of a call's operand.
static inline bool holds_for_operand(uint64_t params, uint32_t position) {
  return position <= 64 && params >> (position - 1) & 1;
}

// A load or store that is neither volatile nor atomic.
static inline bool inst_is_plain_access(const Inst *inst) {
  return (inst->op == OP_LOAD || inst->op == OP_STORE) && !(inst->effects & EFFECT_ORDERED);
}
// Which of memcpy, memmove and memset it calls, if it is not volatile; else INTRINSIC_NONE.
static inline Intrinsic inst_transfer(const Function *fn, const Inst *inst) {
  Intrinsic called = inst->op == OP_CALL ? inst_intrinsic(fn, inst) : INTRINSIC_NONE;
  bool transfers = called >= INTRINSIC_MEMCPY && called <= INTRINSIC_MEMSET;
  return transfers && !(inst->effects & EFFECT_ORDERED) ? called : INTRINSIC_NONE;
}
enum { TRANSFER_TO = 1, TRANSFER_FROM = 2, TRANSFER_SIZE = 3 }; // the positions of its operands

// Whether it starts or ends the life of the whole slot that the place is in.
bool marks_lifetime_of(Function *fn, const Inst *inst, const Place *place);
// Whether it compares what an allocator returned with null.
bool inst_tests_allocation(const Function *fn, const Inst *inst);

// Which of EFFECT_READS and EFFECT_WRITES the instruction may have there.
Effects effects_on_place(const Aliases *aliases, const Inst *inst, const Place *place);

#endif
