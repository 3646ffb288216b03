// What the reader leaves for the writer: where things stand in the source. All places are offsets.
#ifndef FORMAT_LLVM_SYNTAX_H
#define FORMAT_LLVM_SYNTAX_H

#include "ir/module.h"

// Every module interns these first, so their ids follow the built-in ones.
enum {
  TYPE_LABEL = BUILTIN_TYPE_COUNT,
  TYPE_METADATA,
  TYPE_HALF,
  TYPE_BFLOAT,
  TYPE_X86_FP80,
  TYPE_FP128,
  TYPE_PPC_FP128,
  TYPE_X86_MMX,
  TYPE_X86_AMX,
  NAMED_BY_WORD_COUNT
};

// Text so short that copying all of this is the fastest way to write it.
typedef struct {
  char word[15];
  uint8_t length;
} Word;

extern const Word ll_type_words[NAMED_BY_WORD_COUNT];

// A pointer type keeps its address space in `count`.
static inline uint64_t address_space_of(const Type *pointer) { return pointer->count; }

typedef struct {
  uint32_t begin, end;
} Span;

typedef VEC(Span) SpanVec;

// The place of the next operand, or of the next successor.
typedef struct {
  uint32_t begin;
  uint32_t length : 30;
  uint32_t is_label : 1;
  uint32_t is_dropped : 1; // an argument that the call no longer has
} Hole;

// The part of an instruction that the IR does not describe.
typedef struct {
  Span text;
  uint32_t hole_count;
  Hole holes[];
} Template;

enum {
  MARK_TEMPLATE = 1 << 0, // a Template follows the record
  MARK_TAIL = 1 << 1,
  MARK_MUST_TAIL = 1 << 2,
  MARK_NO_TAIL = 1 << 3,
  MARK_VOLATILE = 1 << 4,
  MARK_ATOMIC = 1 << 5,
  MARK_INALLOCA = 1 << 6,
  MARK_SWIFT_ERROR = 1 << 7,
  MARK_DEBUG_CALL = 1 << 8,   // an intrinsic, and not a record
  MARK_DEBUG_OFFSET = 1 << 9, // a declare whose expression says nothing true of the slot's value
  MARK_NEEDS_ALIGN = 1 << 10, // a call in which `align` is more than a promise
  MARK_INLINED = 1 << 11,     // an Inlined precedes the record
  MARK_PROMISES = 1 << 12,    // it has an attachment that speaks of its result
  MARK_LOCAL_NOTES = 1 << 13, // it has one that holds only in its own function,
  MARK_FOREIGN = 1 << 14,     // and is now in another
  MARK_RETYPED = 1 << 15      // its type tag is not the one in its text
};

#define UNKNOWN_TYPE_TAG NONE

// Inst.syntax. An instruction that the IR describes in full has none.
typedef struct {
  Span attachments;  // of a debug record, its last argument: the location
  uint32_t shape;    // inst_shape, as it was read
  uint32_t type_tag; // the number of its !tbaa plus one, UNKNOWN_TYPE_TAG, or 0
  uint16_t marks;
  uint8_t op;
} InstSyntax;

static inline const Template *syntax_template(const InstSyntax *syntax) {
  return (const Template *)(syntax + 1);
}

static inline size_t syntax_size(uint16_t marks, uint32_t hole_count) {
  return sizeof(InstSyntax) +
         (marks & MARK_TEMPLATE ? sizeof(Template) + hole_count * sizeof(Hole) : 0);
}

static inline bool is_debug_record(const InstSyntax *syntax) {
  return opcode_is(syntax->op, TRAIT_DEBUG) && !(syntax->marks & MARK_DEBUG_CALL);
}

// What stands for an inlined instruction's `!dbg` and `!llvm.loop`: a NewNode each, or NONE.
typedef struct {
  uint32_t location, loop;
} Inlined;

static inline const Inlined *syntax_inlined(const InstSyntax *syntax) {
  return (const Inlined *)syntax - 1;
}

// A hash of the types of the result and the operands.
static inline uint32_t inst_shape(const Function *fn, const Inst *inst) {
  uint64_t shape = inst->dest != NONE ? value_at(fn, inst->dest)->type : TYPE_VOID;
  FOR_ARGS(arg, inst) shape = (shape + 1) * 0x9e3779b97f4a7c15U + value_at(fn, *arg)->type;
  return (uint32_t)hash_mix(0, shape);
}

// Whether the instruction has a record that was made for one like it.
static inline bool syntax_fits(const Function *fn, const Inst *inst) {
  const InstSyntax *syntax = inst->syntax;
  if (!syntax || (inst_is_call(inst) && inst->detail & CALL_MADE)) return false;
  bool both_call = inst_is_call(inst) && (syntax->op == OP_CALL || syntax->op == OP_INVOKE);
  return (syntax->op == inst->op || both_call) && syntax->shape == inst_shape(fn, inst);
}

// The next three are for an instruction that has a record.
static inline bool keeps_loop_notes(const Inst *inst) {
  return inst_is(inst, TRAIT_TERMINATOR) && !(inst->flags & (FLAG_MOVED | FLAG_REDIRECTED));
}
static inline uint32_t inst_type_tag(const Inst *inst) {
  const InstSyntax *syntax = inst->syntax;
  bool is_own = syntax->op == inst->op || syntax->marks & MARK_RETYPED;
  return is_own && !(inst->flags & FLAG_MOVED) ? syntax->type_tag : 0;
}
// Records are shared, so this gives it a copy to change.
static inline InstSyntax *own_syntax(Arena *lasting, Inst *inst) {
  const InstSyntax *old = inst->syntax;
  size_t before = old->marks & MARK_INLINED ? sizeof(Inlined) : 0;
  size_t size =
      before +
      syntax_size(old->marks, old->marks & MARK_TEMPLATE ? syntax_template(old)->hole_count : 0);
  char *copy = memcpy(arena_alloc(lasting, size), (const char *)old - before, size);
  inst->syntax = copy + before;
  return (InstSyntax *)inst->syntax;
}

typedef enum { NEW_LOCATION, NEW_SITE /* a distinct location */, NEW_LOOP } NewNodeKind;

// A metadata node that is like one of the source, but for its links to other new ones.
typedef struct {
  uint32_t original; // what it is a copy of; see write/inlined.c
  uint32_t source;
  uint32_t links[2]; // a location's `inlinedAt`, or a loop's start and end; NONE for none
  uint8_t kind;      // NewNodeKind
  bool is_used;
} NewNode;

typedef VEC(NewNode) NewNodes;

// Compilers write an instruction a line, and an empty line before each label.
typedef struct {
  uint32_t lines, gaps;
} BodySize;

// Function.syntax.
typedef struct {
  SymbolId symbol;
  uint32_t lead; // where the thing before it ends
  Span body;     // with its braces
  BodySize size;
  uint32_t first_number; // the one after its parameters'
  Str retired;           // its new text from the parameters on, once the function has been freed
  NewNodes new_nodes;    // for the code that was inlined into it
  uint32_t first_node;   // the number of the first of those
} Definition;

// Text that goes stale when a function changes: the label in a blockaddress, or, with no symbol,
// a uselistorder directive or a type's definition that moves up.
typedef struct {
  Span text;
  SymbolId symbol;
  BlockId block;
} Patch;

typedef VEC(Patch) PatchVec;

// Module.syntax.
typedef struct {
  VEC(Definition) definitions;     // in the order of the text
  VEC(Span) symbol_names;          // by SymbolId, with the sigil and any quotes
  PatchVec patches;                // in the order of the text
  SpanVec late_types;              // the definitions of those that follow a function
  IdVec metadata;                  // by number, where each node is, or 0
  _Atomic uint64_t *alias_answers; // see read/alias_tags.c
  uint32_t alias_answer_mask;
  struct KeptPaths *tag_paths; // likewise; null without metadata
  unsigned version;            // of the clang that made it, or 0
  const struct KeywordTable *keywords;
  struct Outline *outline;
  atomic_bool calls_debug_value; // what has been written needs the intrinsic
} ModuleSyntax;

#endif
