// What the files of this folder share.
#ifndef REPORT_COMPARE_DIFFERENCE_H
#define REPORT_COMPARE_DIFFERENCE_H

#include "report/compare/answer.h"
#include "report/report.h"

// One function, with our answer for it.
typedef struct {
  Arena *arena, *scratch;
  sl_report kind;
  ShownCfg cfg;
  const FunctionAnswer *ours; // its first rows are the blocks, in the order of their nodes
  BitWord *reachable;         // nodes
  Interner names;             // ours and the course's, for blocks
  IdVec node_of_name;
} Subject;

// NONE for no block's name. The course's `entry1` is NODE_ENTRY.
static inline Node subject_node(const Subject *subject, Str name) {
  uint32_t id = interner_find(&subject->names, name);
  return id == NONE ? NONE : subject->node_of_name.at[id];
}
static inline const AnswerRow *subject_row(const Subject *subject, Node node) {
  return &subject->ours->rows.at[node - NODE_FIRST_BLOCK];
}
static inline Str subject_name(const Subject *subject, Node node) {
  return texts_at(&subject->cfg.names, node);
}

// course.c

// Fills in `names`.
void subject_name_blocks(Subject *subject);

// What a list of dom.py can be.
typedef enum { LISTS_DOMINATORS, LISTS_FRONTIER, LISTS_CHILDREN, LISTS_KINDS } DomLists;
// These put the rows of one function in our terms.
FunctionAnswer from_dom_py(const Subject *subject, const FunctionAnswer *theirs, DomLists lists);
FunctionAnswer from_df_py(const Subject *subject, const AnswerRow *rows, uint32_t count);

// unfolded.c

// Our constants, without those that take folding. Sets `*folds` if their answer has one of those.
const FunctionAnswer *without_folding(const Subject *subject, const FunctionAnswer *theirs,
                                      bool *folds);

// explain.c

typedef struct {
  Node node;
  Str key, member;
  bool is_ours; // it is missing from their set, and not from ours
} Difference;

// Writes why we are right, if it can tell.
void explain_difference(Out *out, const Subject *subject, Difference difference);
// The variable that is shown by this name, or NONE.
ValueId subject_variable(const Subject *subject, Str name);

#endif
