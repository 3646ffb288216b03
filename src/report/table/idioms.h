// Finds the statements that people write in a structured tree: `while`, `do … while`, `else if`,
// and the `break` of a switch. It also finds which labels are still needed then.
#ifndef REPORT_TABLE_IDIOMS_H
#define REPORT_TABLE_IDIOMS_H

#include "graph/structure.h"
#include "report/table/decisions.h"

typedef enum {
  IDIOM_NONE,
  IDIOM_HIDDEN,  // another step says it
  IDIOM_WHILE,   // a LOOP whose test is the IF two steps on
  IDIOM_DO,      // a LOOP whose test is the IF three steps before its END
  IDIOM_ELSE_IF, // an ELSE whose test is the IF two steps on
  IDIOM_SWITCH,  // an IF that is a switch with two targets
  IDIOM_LABELLED // a BREAK or CONTINUE that must name its construct
} Idiom;

typedef struct {
  uint8_t idiom;
  uint32_t end;   // of a construct: its END
  uint32_t label; // of a construct: its number, from 1, or 0 if nothing names it
} StepNote;

// One for each step. A BREAK's `link` is changed to the switch that it leaves, if it leaves one.
const StepNote *idioms_find(Arena *arena, const Function *fn, const Decisions *decisions,
                            sl_step *steps, uint32_t count);

#endif
