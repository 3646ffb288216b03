// A Bril program as a list of lines that can be edited freely. The IR would not do: it has no place
// for a program that is wrong, and writing it tidies away what a faulty pass may trip over.
#ifndef TESTING_SHRINK_LISTING_H
#define TESTING_SHRINK_LISTING_H

#include "format/bril/syntax.h"
#include "testing/sandbox.h"

typedef uint32_t Spelling; // a name of any kind, in the listing's table

enum { LINE_FUNCTION = BRIL_OP_COUNT, LINE_GONE }; // besides BRIL_LABEL and the operations

typedef struct {
  Spelling name;
  TypeId type;
} Parameter;

// What a run showed of a line.
typedef struct {
  bool ran;
  bool was_true, was_false; // of a branch
  Literal value;            // the last that it assigned, if a literal can spell that
} Sighting;

// The arrays are shared between copies of a listing, so an edit makes new ones.
typedef struct {
  uint8_t op;
  Spelling name; // of the destination, label or function; or NONE
  TypeId type;   // of the destination or the result
  Spelling callee;
  uint32_t arg_count, label_count; // a function has `arg_count` parameters
  const Spelling *operands;        // the arguments, then the labels
  const Parameter *params;
  Literal literal;
  Sighting seen;
} Line;

// What all copies of a listing share.
typedef struct {
  Arena *arena;
  const TypeTable *types;
  Interner spellings;
  Spelling main;
} Lexicon;

typedef struct {
  Lexicon *lexicon;
  VEC(Line) lines;
  Arguments arguments;
} Listing;

// `module` is an empty one, which must outlive the listing.
Listing listing_read(Arena *arena, Module *module, Str text);
// `starts`, unless null, gets the offset of each line, and of the end.
void listing_write(const Listing *listing, Out *out, Arena *scratch, uint32_t *starts);
// Reuses the room that `copy` has.
void listing_copy(Listing *copy, const Listing *listing);
void listing_drop_gone_lines(Listing *listing);
uint32_t listing_instruction_count(const Listing *listing);
// Runs the program and fills in what each line did.
RunResult listing_watch(Listing *listing, Arena *scratch, uint64_t step_limit);

// From a function's first line up to the next one's.
typedef struct {
  uint32_t begin, end;
} LineRange;
LineRange listing_function_at(const Listing *listing, uint32_t line);

static inline bool line_is_instruction(const Line *line) {
  return line->op > BRIL_BROKEN && line->op < BRIL_OP_COUNT;
}
static inline bool line_assigns(const Line *line) {
  return line_is_instruction(line) && line->name != NONE;
}
static inline const Spelling *line_labels(const Line *line) {
  return line->operands + line->arg_count;
}

#endif
