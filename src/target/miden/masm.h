// What the parts of the Miden back end share. runtime/support.masm describes the values, the
// memory and how faults work.
#ifndef TARGET_MIDEN_MASM_H
#define TARGET_MIDEN_MASM_H

#include "target/miden/storage.h"

enum { MASM_MOST_NESTING = 256 };
// Levels that a function's control flow must leave for the guard of a recursive function, the test
// on a back edge, and wrapping long runs of code.
enum { MASM_SPARE_NESTING = 6 };

// The kinds of entries in the log: a printed value of each Repr, and these.
enum { LOG_END_LINE = REPR_COUNT, LOG_FAULT };

static inline uint32_t felt_count(Repr repr) {
  return repr == REPR_INT || repr == REPR_POINTER ? 2 : 1;
}

// text.c: lines of code, and the constructs around them.

typedef struct {
  Out *out;
  uint32_t depth;
  bool in_line;
  struct {
    uint32_t words; // so far; at least the number of instructions
    bool is_wrapped;
  } open[MASM_MOST_NESTING];
} MasmText;

// These add to the current line, which never takes very many.
void masm_words(MasmText *text, const char *words);
void masm_number(MasmText *text, const char *prefix, uint64_t number);
void masm_end_line(MasmText *text);
// Ends the current line with `keyword`, if that is not null, and opens a construct.
void masm_open(MasmText *text, const char *keyword);
void masm_else(MasmText *text);
void masm_close(MasmText *text);

// module.c

typedef struct {
  const Function *fn;
  uint32_t
      rank; // in the call graph's order: only a call that closes a cycle leads to no higher one
  uint32_t frame; // the address of its variables; NONE if it is recursive, and they are locals
  uint32_t hash;  // the address of its procedure's hash; NONE if no cycle is closed by calling it
} MasmProcedure;

typedef struct {
  MasmText text;
  const Function *fn;
  const MasmProcedure *procedures, *own; // by symbol
  bool may_fault;                        // anywhere in the program
  Graph graph;
  LoopForest forest;
  Storage storage;
  uint32_t *offset; // of each slot in the frame
  BitWord *is_held; // the instructions whose result stays on the stack for the next one
  ValueId held;     // the value that is there now, or NONE
  Arena *arena, *scratch;
} MasmCoder;

void masm_write_name(MasmText *text, const char *prefix, const Function *fn);

// inst.c

void masm_find_held_results(MasmCoder *coder);
void masm_pop_into_slot(MasmCoder *coder, uint32_t slot);
void masm_push_zero_result(MasmCoder *coder);
void masm_fault(MasmCoder *coder, Fault fault);
// Writes a block's code, and returns how many ways it can go on. With none, the function's result
// is on the stack, and with two the condition.
uint32_t masm_write_block(MasmCoder *coder, BlockId block);

// tree.c and linear.c: the control flow, from an empty stack to the result.

// Returns false, having written nothing, if the tree has more instructions than `budget` or nests
// too deeply.
bool masm_write_tree(MasmCoder *coder, uint64_t budget);
void masm_write_linear(MasmCoder *coder);

#endif
