// What a program's debug information says in the terms of its source: places and variables.
// Remarks, reports, pictures and the viewer all ask here. Nothing is read until they do, and each
// question parses a little text, so remember an answer that is needed often.
#ifndef IR_DEBUG_INFO_H
#define IR_DEBUG_INFO_H

#include "ir/module.h"

// A zeroed one is unknown.
typedef struct {
  uint32_t line, column; // from 1, or 0
  uint32_t scope;        // the reader's own: it leads to the file
  bool inlined;          // the code is another function's
} SourcePosition;

typedef struct {
  Str name;
  Str directory; // that a relative name starts from
} SourceFile;

// A zeroed one, without a name, is none.
typedef struct {
  Str name;
  SourcePosition position;
  bool artificial; // the front end made it, as it does `this` and the iterators of a range `for`
  bool is_const;
  bool is_address; // the record's operand is where it lives, and not what it holds
} SourceVariable;

// What a format with debug information supplies. Text with escapes is decoded into `arena`.
struct DebugReader {
  SourcePosition (*of_function)(const Function *fn);
  SourcePosition (*of_inst)(const Function *fn, const Inst *inst);
  SourcePosition (*of_loop)(const Function *fn, const Inst *latch);
  uint32_t (*file_key)(const Module *module, uint32_t scope);
  SourceFile (*file)(Arena *arena, const Module *module, uint32_t key);
  // The variable that a debug instruction's only operand is the whole of.
  SourceVariable (*variable)(Arena *arena, const Function *fn, const Inst *record);
};

SourcePosition function_position(const Function *fn);
SourcePosition inst_position(const Function *fn, InstId id);
// That of its first instruction that has one, debug records aside.
SourcePosition block_position(const Function *fn, BlockId block);
// Where the loop that `latch` closes begins, if the front end says.
SourcePosition loop_position(const Function *fn, BlockId latch);

static inline bool has_debug_info(const Function *fn) { return function_position(fn).line != 0; }

// Positions with one key, which is not 0, have one file. It costs less to find than the file.
uint32_t position_file_key(const Module *module, SourcePosition position);
// The position must be known.
SourceFile position_file(Arena *arena, const Module *module, SourcePosition position);
// Such as "list.c:12"; nothing for an unknown position.
void position_write(Out *out, Arena *scratch, const Module *module, SourcePosition position);

// Where to point a message about an instruction, or about the function for NONE: at the source if
// there is debug information, and else at the input.
Location source_location(Arena *arena, const Function *fn, InstId id);
Location position_location(Arena *arena, const Module *module, SourcePosition position);

// For each value, the source variable that it is: a stack slot that holds one, or an SSA value
// that a record gives to one. Null if the function has none.
const SourceVariable *source_variables(Arena *arena, const Function *fn);

// The same for one value, while passes are at work: a record that was just removed still counts.
// In a huge function it may give up.
SourceVariable source_variable_of(Arena *arena, const Function *fn, ValueId value);

// The function with its variables under their source names, for showing only. It shares all else
// with `fn`, ids included. `variables` is from source_variables.
const Function *function_with_source_names(Arena *arena, const Function *fn,
                                           const SourceVariable *variables);

#endif
