// What the parts of Bril's lowering share.
//
// A bool is an i1 and a char an i32. A pointer is two i64s, as runtime/bril/common.ll describes.
// Each function takes the depth of its call as a last parameter.
#ifndef TARGET_BRIL_LOWERING_H
#define TARGET_BRIL_LOWERING_H

#include "analysis/call_graph.h"
#include "target/bril/lower.h"
#include "target/target.h"

typedef enum {
#define SUPPORT(id, name) SUPPORT_##id,
#include "target/bril/support.def"
#undef SUPPORT
  SUPPORT_COUNT
} Support;

// An offset in the table of a native program's messages. All are 0 for WebAssembly, whose host
// words its own.
typedef uint32_t Site;

typedef struct {
  Site function;
  Site *of_inst; // null for WebAssembly
} FunctionSites;

typedef struct {
  FunctionSites *of_function; // by symbol
  Site arity, *arguments;     // of main
} Sites;

typedef struct {
  const CheckedProgram *program;
  Module *low;
  const BitWord *recursive; // by the program's symbols, as is the next
  SymbolId *lowered;
  SymbolId support[SUPPORT_COUNT]; // NONE for those of another platform
  Sites sites;
} BrilLowering;

// A value, or with `offset` a pointer.
typedef struct {
  ValueId first, offset;
} Pair;

// Where code is being added: before an instruction of a lowered function.
typedef struct {
  const BrilLowering *lowering;
  Function *fn;
  InstId before;
  Arena *scratch;
} Cursor;

static inline bool is_pointer(TypeId type) {
  return type != TYPE_VOID && type != TYPE_I64 && type != TYPE_BOOL && type != TYPE_CHAR &&
         type != TYPE_F64;
}
// Of the value, or of each half of a pointer.
static inline TypeId lowered_type(TypeId type) {
  return type == TYPE_CHAR ? TYPE_I32 : is_pointer(type) ? TYPE_I64 : type;
}

// messages.c

// Gives a native program its sites, and writes the definitions that native.ll expects.
void write_messages(Out *out, BrilLowering *lowering, Arena *arena);

// cursor.c

// Adds a last block that ends in `end`, and points the cursor there.
BlockId cursor_new_block(Cursor *at, NameId name, Opcode end);
// Gives the instruction at the cursor its one operand.
void cursor_set_operand(const Cursor *at, ValueId value);
ValueId put_number(const Cursor *at, TypeId type, uint64_t bits);
ValueId put_operation(const Cursor *at, Opcode op, TypeId type, const ValueId *args,
                      uint32_t count);
ValueId put_comparison(const Cursor *at, Predicate predicate, ValueId a, ValueId b);
// These give NONE for a function without a result.
ValueId put_call(const Cursor *at, SymbolId callee, const ValueId *args, uint32_t count);
ValueId put_support(const Cursor *at, Support callee, const ValueId *args, uint32_t count);
// The code after it is not reached.
void put_fault(const Cursor *at, Fault fault, Site site, ValueId detail);
// Between a lowered value and the i64 that holds it in memory.
ValueId put_to_word(const Cursor *at, ValueId value);
ValueId put_from_word(const Cursor *at, ValueId word, TypeId type);

// body.c

void lower_body(const BrilLowering *lowering, const Function *source, Worker *worker);

// frame.c

// Takes the function into SSA form. Variables that would cost too much there go to memory.
void enter_ssa(Cursor at, Site site, Worker *worker);

// entries.c

void define_native_start(const BrilLowering *lowering, Arena *scratch);
void define_wasm_export(const BrilLowering *lowering, const Function *source, Arena *scratch);

// module.c

// Defines an internal function with parameters of these types, which have no names yet.
Function *define_function(Module *low, Arena *scratch, const char *prefix, Str name, TypeId result,
                          IdVec params);

#endif
