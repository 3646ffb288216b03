// The reader's state. It goes over a module in four steps:
//   1. outline.c finds where each thing is, on one thread, skipping all that is in brackets,
//      with help from scout.c;
//   2. type.c defines the named types;
//   3. symbol.c reads the globals and the headers of functions, in parallel, and then the
//      initialisers, which may name any of them;
//   4. body.c reads the bodies, in parallel.
#ifndef FORMAT_LLVM_READ_READER_H
#define FORMAT_LLVM_READ_READER_H

#include "format/llvm/attributes.h"
#include "format/llvm/keywords.h"
#include "format/llvm/layout.h"
#include "format/llvm/syntax.h"
#include "ir/inst.h"
#include "support/bitset.h"
#include "support/sort.h"

// How deep a type or a constant may nest.
enum { NESTING_LIMIT = 256 };

enum { FUNCTION_FROZEN = FUNCTION_UNTOUCHABLE | FUNCTION_NO_INLINE | FUNCTION_NO_INLINE_INTO };

typedef enum { ENTITY_GLOBAL, ENTITY_DECLARATION, ENTITY_DEFINITION } EntityKind;

// What a library function does.
typedef struct {
  Meaning flags;
  Access access;
  HeapRole role;
} Behaviour;

// What a definition's header says now that code has been inlined into it, as in Attributes.
typedef struct {
  uint32_t both, either, widest;
} Inherited;

// A symbol's declaration, and what its uses need of it.
typedef struct {
  Span text;          // without a body
  uint8_t kind;       // EntityKind
  uint8_t debug;      // for a debug intrinsic its Opcode, else 0
  bool has_locations; // a function with debug information
  TypeId address;     // the type of the symbol as an operand
  TypeId signature;
  Attributes attributes;
  const Behaviour *library; // or null
  uint32_t parameters;      // where their list starts
  uint32_t initialiser;     // where it starts, or 0
  // The rest is for definitions, and only the thread that has the body may touch it.
  Span attribute_text;
  uint32_t options_end; // where a personality would stand
  bool had_personality;
  bool has_local_notes; // some instruction is MARK_LOCAL_NOTES
  Inherited inherited;
} Entity;

typedef struct {
  Attributes attributes;
  IdVec lists; // where each of its definitions starts, after the brace
} AttributeGroup;

typedef struct {
  Span name;
  uint32_t definition;
  TypeId id;
} NamedType;

// What a worker finds that concerns the whole module.
typedef struct {
  IdVec references;   // as in Scanner
  IdVec addressed;    // the symbols of the constant addresses that are not among those
  IdVec comdats;      // the offset of each name in `comdat($name)`
  SpanVec directives; // uselistorder
  VEC(Keyed) aliases; // each that only renames a symbol, by the offset of that reference
  char padding[64];
} Findings;

typedef struct {
  uint32_t number, offset;
} NodePlace;

// Definitions of metadata nodes in a row, and all that the outline needs of them.
typedef struct {
  Span text;
  VEC(NodePlace) numbered;
  IdVec references; // as in Scanner
  unsigned version; // as in ModuleSyntax
  bool saw_block_address, interposition;
} NodeRun;

typedef struct {
  Span text;
  BodySize size;
} SkippedBody;

// What need not be scanned again, the last in the text first.
typedef struct {
  VEC(SkippedBody) bodies; // none holds a blockaddress
  VEC(NodeRun) node_runs;
} Scouted;

// Workers share this, and change only their own findings and entities.
typedef struct Outline {
  Module *module;
  ModuleSyntax *syntax;
  Arena *arena; // the module's
  const char *only_function;
  bool is_excerpt; // its metadata is missing, and so are the members of its named types
  bool typed_pointers;
  bool has_old_debug_value; // llvm.dbg.value takes an offset, as it did before LLVM 6
  bool interposition;       // another library may replace a definition that is not dso_local
  Scouted scouted;          // less what the outline has passed
  Str layout_text;
  DataLayout layout;
  VEC(Entity) entities; // by SymbolId
  uint32_t next_number; // of a symbol without a name
  Interner type_names;
  VEC(NamedType) named_types;
  Interner group_names;
  VEC(AttributeGroup) groups;
  uint32_t tracked_metadata; // nodes from this number on are not looked for
  bool has_untracked_metadata;
  Findings findings[MAX_WORKERS];
} Outline;

typedef struct {
  TypeShape shape;
  TypeId id;
} KnownType;

// The instruction being read. Its operands and holes are in the Reader.
typedef struct {
  const char *at;
  const char *word; // its opcode, in the text
  Opcode op;
  TypeId type;
  uint32_t detail;
  uint16_t flags, marks;
  Effects effects;
  Span template_text;
  Span location; // of a debug record
  uint32_t type_tag;
} Draft;

typedef struct {
  NameId name;
  uint32_t at;
} LabelUse;

// A use that its definition does not plainly come before.
typedef struct {
  ValueId value;
  InstId user;
  uint32_t at;
} FarUse;

// What a name stands for is NONE until that is known, then a ValueId, or a BlockId with this bit.
#define LOCAL_LABEL 0x80000000U

enum { SMALL_CONSTANTS = 17, RECENT_TYPES = 512 };

// One worker's.
typedef struct {
  Scanner in;
  Outline *outline;
  const KeywordTable *keywords;
  const TypeTable *types;
  Findings *findings;
  Arena *lasting, *scratch, *spare;

  unsigned depth;
  bool defining_types; // layouts wait until all named types are known
  bool saw_address_space;
  IdVec type_stack;
  VEC(KnownType) known_types;
  HashIndex known_index;
  TypeId *recent_types; // or null. By a hash of their spellings; void until one is met

  Function *fn;
  Arena *records; // where its InstSyntax go
  BlockId block;
  bool saw_phi, saw_unwinding;
  uint32_t next_number;
  uint32_t direct_numbers; // smaller numbers index `numbered`, and the rest are hashed like names
  IdVec numbered;          // of NameIds
  HashIndex named;         // likewise
  IdVec meanings;          // by NameId
  uint32_t last_number;    // of the name that was last scanned, or NONE
  InstId block_start, entry_end; // what is defined from the one on, or before the other, is near
  VEC(FarUse) far_uses;
  ValueId small_constants[TYPE_I64 + 1][SMALL_CONSTANTS]; // each one's id plus 1, once it is met
  VEC(LabelUse) successors, incoming; // of all terminators and of all phis, in order

  Draft draft;
  uint32_t last_alignment; // what the latest `align` attribute said
  Str last_copied;         // and the latest `byval`: its type in parentheses
  IdVec args;
  VEC(Hole) holes;
} Reader;

static inline Outline *outline_of(const Module *module) {
  return ((const ModuleSyntax *)module->syntax)->outline;
}
static inline Entity *entity_of(const Function *fn) {
  return &outline_of(fn->module)->entities.at[fn->symbol];
}

static inline const Type *type_of(const Reader *r, TypeId id) { return type_at(r->types, id); }
HOT const Keyword *peek_keyword(const Reader *r) { return keyword_at(r->keywords, r->in.at); }
HOT void take_keyword(Reader *r, const Keyword *word) { advance(&r->in, r->in.at + word->length); }
// The two arguments of "%.*s" for a type in a message.
#define TYPE_ARGS(r, id) (int)MIN(type_of(r, id)->spelling.length, 120), type_of(r, id)->spelling.at

// scout.c
Scouted ll_scout(Module *module, Arena *arena);

// outline.c
void ll_outline(Reader *r);
// Passes over one or more definitions of metadata nodes, up to the first that starts at `end` or
// later.
void ll_skip_nodes(Scanner in, const char *end, NodeRun *run);

// types.c
void ll_add_word_types(Reader *r);
TypeId ll_type(Reader *r, TypeShape shape);
// Gives layouts to the types that were made while `defining_types`.
void ll_lay_out_all(Reader *r, const BitWord *packed_names);
// The type of an address at which there is a `pointee`.
static inline TypeId pointer_type(Reader *r, TypeId pointee, uint64_t space) {
  if (!r->outline->typed_pointers && !space) return TYPE_PTR;
  return ll_type(
      r, (TypeShape){FORM_POINTER, r->outline->typed_pointers ? pointee : NONE, space, NULL});
}
// A vector of `element` as long as `model`, or `element` itself if `model` is no vector.
TypeId ll_type_like(Reader *r, TypeId model, TypeId element);
static inline const Type *scalar_of(const Reader *r, TypeId id) {
  const Type *type = type_of(r, id);
  return type->kind == KIND_VECTOR ? type_of(r, type->element) : type;
}

// type.c
void ll_define_types(Reader *r);
TypeId ll_read_type(Reader *r);
// One that an operand can have.
TypeId ll_read_value_type(Reader *r);

// Most types are one of a few words, with a comma or an operand after it. Returns NONE otherwise.
HOT TypeId accept_common_type(Scanner *in) {
  const char *at = in->at, *end = at + 3;
  uint64_t word = word_at(at, 3);
  TypeId type = word == word_at("i32\0\0\0\0", 3) ? TYPE_I32 : NONE;
  type = word == word_at("ptr\0\0\0\0", 3) ? TYPE_PTR : type;
  type = word == word_at("i64\0\0\0\0", 3) ? TYPE_I64 : type;
  if (type == NONE) {
    if (at[0] != 'i' || (at[1] != '8' && at[1] != '1')) return NONE;
    type = at[1] == '8' ? TYPE_I8 : TYPE_BOOL;
    end--;
  }
  bool is_spaced = *end == ' ';
  char next = end[is_spaced];
  bool is_over =
      is_spaced ? next == '%' || next == '@' || next == 'n' || is_digit(next) : next == ',';
  if (!is_over) return NONE;
  in->last_end = end;
  in->at = end + is_spaced;
  return type;
}

// False for most words that start a type, which saves looking them up as flags or attributes.
HOT bool may_be_flag(const char *at) {
  return is_letter(at[0]) && (at[0] != 'i' || !is_digit(at[1])) && memcmp(at, "ptr ", 4) != 0 &&
         memcmp(at, "void", 4) != 0;
}

HOT TypeId read_value_type(Reader *r) {
  TypeId type = accept_common_type(&r->in);
  return type != NONE ? type : ll_read_value_type(r);
}
static inline bool at_struct(const Scanner *in) {
  return *in->at == '{' || (*in->at == '<' && *skip_space(in, in->at + 1) == '{');
}
// `addrspace(N)` if it comes next.
uint32_t ll_read_address_space(Reader *r, uint32_t otherwise);

// attributes.c
// Those of a parameter or result, and calling conventions.
Meaning ll_read_value_attributes(Reader *r);
void ll_read_function_attributes(Reader *r, Attributes *attributes);
void ll_read_attribute_group(Reader *r, AttributeGroup *group);
// Passes over one such as `#3`. Null if none is at hand.
const AttributeGroup *ll_scan_group_reference(Scanner *in, const Outline *outline);

// symbol.c
// Fills in what LLVM knows of an intrinsic from its name and `entity->signature`.
void ll_recognise_intrinsic(Reader *r, Symbol *symbol, Entity *entity);
bool ll_returns_twice_by_name(Str name);
void ll_read_symbol(Reader *r, SymbolId id);
void ll_check_initialiser(Reader *r, SymbolId id);

// alias_tags.c
void ll_make_room_for_answers(ModuleSyntax *syntax, Arena *arena);

// library.c
void ll_recognise_library(Reader *r, Symbol *symbol, Entity *entity);

// constant.c
SymbolId ll_read_symbol_name(Reader *r);
ValueId ll_read_constant(Reader *r, TypeId id);
// Reads one without making a value of it.
void ll_check_constant(Reader *r, TypeId id);
_Noreturn void ll_refuse_constant(Reader *r, const char *at, TypeId type);
// The opcode of a constant expression, and its flags.
static inline void skip_expression_words(Scanner *in) {
  while (is_letter(*in->at)) {
    bool takes_range = at_word(in, "inrange");
    ll_skip_atom(in);
    if (takes_range) ll_skip_atom(in);
  }
}
// Passes over any constant, noting the symbols in it.
void ll_skip_constant(Reader *r);
void ll_skip_metadata(Reader *r);

// composite.c
// Checks and passes over an aggregate or an expression. `word` is from peek_keyword.
void ll_read_composite(Reader *r, TypeId id, const Keyword *word);

// body.c
void ll_read_body(Reader *r, Function *fn);

// edges.c
void ll_link_blocks(Reader *r);
void ll_check_far_uses(Reader *r);

// inst.c, call.c and special.c each fill in the draft, from after its opcode.
void ll_read_memory_access(Reader *r);
void ll_read_operation(Reader *r);

void ll_read_call(Reader *r);
// The FUNCTION_ flags of a function that makes such a call.
uint32_t ll_caller_flags(const Function *caller, Meaning attributes, CallTraits traits);
void ll_read_debug_record(Reader *r);
void ll_read_special(Reader *r);
// `[label %a, ...]`, with holes.
void ll_read_successor_list(Reader *r);
// That of an atomic operation, with its scope.
void ll_read_ordering(Reader *r);
// Typed operands between brackets, with holes.
void ll_read_operand_list(Reader *r, char open, char close);

#endif
