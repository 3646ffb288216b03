// A function's control flow as its author thought of it. Branches that make up one `&&` or `||`
// are one decision, the cases of a switch that share a target are one edge, a `return` statement
// is an exit, and empty blocks are passed over.
#ifndef REPORT_TABLE_DECISIONS_H
#define REPORT_TABLE_DECISIONS_H

#include "graph/graph.h"
#include "report/table/infix.h"

typedef enum { TEST_VALUE, TEST_AND, TEST_OR } TestKind;

typedef struct Test {
  TestKind kind;
  uint32_t size; // its number of values, which is small
  Folded folded; // TEST_VALUE; else that of its first value
  const struct Test *left, *right;
  bool negates_right;
} Test;

typedef struct {
  const Test *test; // of a two-way branch, or the value of a switch; else null
  // Where each successor of the block now leads, or a test's two ways: if true, and if false.
  Node *targets;
  uint32_t target_count;
  // If it ends by running into another case, the switch and the index of that case; else NONE. Its
  // edge then leads to what follows the switch.
  Edge next_case;
} Decision;

typedef struct {
  // Nodes are blocks, and after those some empty ones. Edges are in the order of the targets,
  // without repeats, except that a switch's default comes last.
  Graph graph;
  const Decision *of; // each block
} Decisions;

Decisions decisions_build(Arena *arena, Arena *scratch, const Infix *infix);

// The index of the target that comes in this place in the order of the edges.
static inline uint32_t target_index(const Function *fn, BlockId block, uint32_t place) {
  const Inst *last = block_terminator(fn, block);
  return last->op == OP_SWITCH ? (place + 1) % last->arg_count : place;
}

// Whether it is a statement, and not a part of the control flow or a note for debuggers.
static inline bool is_statement(const Inst *inst) {
  return inst->op != OP_JUMP && inst->op != OP_BRANCH && inst->op != OP_SWITCH &&
         !inst_is(inst, TRAIT_DEBUG);
}
// How many statements the block has before `end`, counting no further than `most`.
uint32_t count_statements(const Function *fn, InstId first, InstId end, uint32_t most);

#endif
