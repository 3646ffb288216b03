// The rows of attributes.def, and what the attributes of a function, call or parameter add up to.
#ifndef FORMAT_LLVM_ATTRIBUTES_H
#define FORMAT_LLVM_ATTRIBUTES_H

#include "format/llvm/keywords.h"

// What an attribute means to passes.
typedef uint64_t Meaning;
#define ATTR_BIT(number) ((Meaning)1 << (number))
#define ATTR_NO_UNWIND ATTR_BIT(0)
#define ATTR_WILL_RETURN ATTR_BIT(1)
#define ATTR_NO_RETURN ATTR_BIT(2)
#define ATTR_NO_SYNC ATTR_BIT(3)
#define ATTR_SPECULATABLE ATTR_BIT(4)
#define ATTR_CONVERGENT ATTR_BIT(5)
#define ATTR_RETURNS_TWICE ATTR_BIT(6)
#define ATTR_NO_DUPLICATE ATTR_BIT(7)
#define ATTR_NO_MERGE ATTR_BIT(8)
#define ATTR_MEMORY ATTR_BIT(9)
#define ATTR_BUILTIN ATTR_BIT(10)
#define ATTR_NO_BUILTIN ATTR_BIT(11)
#define ATTR_COUNTS_ARGUMENTS ATTR_BIT(12) // it names some by their positions
#define ATTR_NO_INLINE ATTR_BIT(13)        // follows from REFUSED
#define ATTR_UNKNOWN ATTR_BIT(14)
// Of a function's own code.
#define ATTR_ALWAYS_INLINE ATTR_BIT(15)
#define ATTR_INLINE_HINT ATTR_BIT(16)
#define ATTR_COLD ATTR_BIT(17)
#define ATTR_HOT ATTR_BIT(18)
#define ATTR_OPT_SIZE ATTR_BIT(19)
#define ATTR_MIN_SIZE ATTR_BIT(20)
#define ATTR_NO_OPTIMIZE ATTR_BIT(21)
#define ATTR_UNTOUCHABLE ATTR_BIT(22)
#define ATTR_TAKES_NO_CODE ATTR_BIT(23)
#define ATTR_STRICT_FLOAT ATTR_BIT(24)
#define ATTR_NULL_IS_VALID ATTR_BIT(25)
#define ATTR_MUST_PROGRESS ATTR_BIT(26)
#define ATTR_KEEPS_FRAMES ATTR_BIT(27)
#define ATTR_CALLS_NO_BUILTIN ATTR_BIT(28)
#define ATTR_SANITIZED ATTR_BIT(29)
#define ATTR_CHECKS_TYPES ATTR_BIT(30) // a !tbaa tag is then a claim to test, and no promise
#define ATTR_GETS_HOOKS ATTR_BIT(31)   // each run will do more than its body says
#define ATTR_NO_TABLES ATTR_BIT(49)
#define ATTR_HIDES_INLINING ATTR_BIT(51) // inlined code takes the location of the call
#define ATTR_CANARY(strength) (ATTR_BIT(52) * (strength)) // two bits
// Of parameters and results.
#define ATTR_NO_ALIAS ATTR_BIT(32)
#define ATTR_NOT_NULL ATTR_BIT(33)
#define ATTR_WELL_DEFINED ATTR_BIT(34)
#define ATTR_DEREFERENCEABLE ATTR_BIT(35)
#define ATTR_RANGE ATTR_BIT(36)
#define ATTR_ALIGN ATTR_BIT(37)
#define ATTR_NO_CAPTURE ATTR_BIT(38)
#define ATTR_CAPTURES ATTR_BIT(39)
#define ATTR_NOT_WRITTEN ATTR_BIT(40)
#define ATTR_BY_VALUE ATTR_BIT(41)
#define ATTR_SPECIAL ATTR_BIT(42) // passing it is more than handing over a value
#define ATTR_SWIFT_ERROR ATTR_BIT(43)
// Known by an intrinsic's name.
#define ATTR_BINDS_FRAME ATTR_BIT(44) // means something else in another function
#define ATTR_SEES_FRAME ATTR_BIT(50)  // so does this, but alwaysinline may ask for just that
#define ATTR_BEFORE_RETURN ATTR_BIT(45)
#define ATTR_FREEZES_CALLER ATTR_BIT(46) // control can flow there in ways that no edge shows
// Known by a library function's name.
#define ATTR_SETS_ERRNO ATTR_BIT(48)
// Of its syntax.
#define ATTR_NUMBERED ATTR_BIT(47) // a bare number may follow

#define WELL_BEHAVED (ATTR_NO_UNWIND | ATTR_WILL_RETURN | ATTR_NO_SYNC)

// What an argument's attributes say of its whole call, and a parameter's of its function.
#define PASSING                                                                                    \
  (ATTR_SPECIAL | ATTR_SWIFT_ERROR | ATTR_BY_VALUE | ATTR_NO_INLINE | ATTR_NO_MERGE | ATTR_UNKNOWN)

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

typedef enum {
  RULE_OWN,
  RULE_BOTH,
  RULE_EITHER,
  RULE_WIDEST,
  RULE_SAME,
  RULE_EXACT,
  RULE_REFUSED,
  RULE_KEPT,
  RULE_DROPPED
} Rule;

typedef struct {
  Str name;
  Meaning meaning;
  bool is_string;
  uint8_t inlined, moved; // Rule
  Access excluded;
} AttributeRow;

// The last row is for all that is not known.
extern const AttributeRow ll_attribute_rows[];
extern const uint32_t ll_attribute_row_count;

// For a row that is BOTH or EITHER.
static inline uint32_t attribute_bit(const AttributeRow *row) {
  assert(row - ll_attribute_rows < 32);
  return 1U << (row - ll_attribute_rows);
}

// One attribute in the text.
typedef struct {
  const AttributeRow *row;
  Str text;
  Str value; // a string's, without quotes; else the number or the group after the word
} Attribute;

// Passes over the attribute at hand, if there is one.
bool ll_scan_attribute(Scanner *in, const KeywordTable *keywords, Attribute *attribute);

// Passes over the next one before `end`, and the types and other words on the way.
bool ll_find_attribute(Scanner *in, const KeywordTable *keywords, uint32_t end,
                       Attribute *attribute);
// Whether a call that has been merged or moved still has it before this operand.
bool ll_survives_move(const AttributeRow *row, const Inst *call, uint32_t position);

// A zeroed value says nothing.
typedef struct {
  Meaning flags;
  uint64_t same, exact;  // sums of the hashes of those with these rules
  uint32_t both, either; // the bits of those with these
  uint32_t widest;       // that number plus one
  Access excluded;
} Attributes;

void ll_add_attribute(Attributes *attributes, const Attribute *attribute);

static inline void attributes_merge(Attributes *into, const Attributes *more) {
  into->flags |= more->flags;
  into->same += more->same;
  into->exact += more->exact;
  into->both |= more->both;
  into->either |= more->either;
  into->widest = MAX(into->widest, more->widest);
  into->excluded |= more->excluded;
}

// Whether it may do anything through its arguments that it may not do to other memory.
static inline bool favours_arguments(const Attributes *attributes) {
  Access barred = (attributes->excluded & ACCESS_OTHER) / (ACCESS_OTHER / ACCESS_ARGUMENTS);
  return barred & ~attributes->excluded;
}

Effects ll_call_effects(const Attributes *attributes);
CallTraits ll_call_traits(const Attributes *attributes);

typedef enum { BUNDLE_INERT, BUNDLE_TOUCHES_MEMORY, BUNDLE_UNKNOWN } BundleKind;
BundleKind ll_bundle_kind(Str tag);

// What a kind of metadata means to the reader and the writer.
typedef enum {
  NOTE_LOCATION = 1,
  NOTE_TYPE,
  NOTE_LOOP,
  NOTE_PROMISE,
  NOTE_SCOPES,
  NOTE_NO_MERGE
} NoteMeaning;

typedef struct {
  Str kind;
  uint8_t inlined, merged, moved; // Rule
  uint8_t meaning;                // NoteMeaning, or 0
} MetadataRow;

// Passes over the name of an attachment, such as `!tbaa`.
const MetadataRow *ll_scan_metadata_kind(Scanner *in);
bool ll_is_inert_on_symbol(Str kind);

typedef enum {
  LOOP_KEEP_SHAPE,
  LOOP_NOTHING,
  LOOP_MUST_PROGRESS,
  LOOP_NO_UNROLL,
  LOOP_NO_RUNTIME_UNROLL,
  LOOP_UNROLL,
  LOOP_UNROLL_FULLY,
  LOOP_UNROLL_COUNT
} LoopProperty;

LoopProperty ll_loop_property(Str name);

#endif
