// The state of one attempt to apply a rule of rule_table.h to an instruction.
#ifndef PASS_VALUE_RULE_MATCH_H
#define PASS_VALUE_RULE_MATCH_H

#include "pass/value/rule_table.h"
#include "pass/value/simplifier.h"

typedef struct {
  Simplifier *simplifier;
  Function *fn;
  ValueId values[MOST_RULE_VARIABLES]; // or NONE, until they are matched
  TypeId types[MOST_RULE_TYPES];
  unsigned kept_promises; // the optional ones that all matched instructions make
  int saved;              // instructions that go, less those that the result needs
  bool all_go;            // every matched instruction that the result does not use
  // A bit for each term on the way that could have been matched with its operands exchanged.
  unsigned exchanges, exchange_count;
  struct {
    ValueId value;
    Range range;
  } asked[2]; // rules in a row tend to ask about the same values
} RuleMatch;

// The width of the integers of this type of the rule; over 64 if they are not held as bits.
static inline uint32_t rule_type_width(const RuleMatch *match, uint8_t type) {
  const Type *described = function_type_at(match->fn, match->types[type]);
  return described->kind == KIND_POINTER ? 64 : described->bits;
}

// Works out a term that is TERM_COMPUTED. False if that divides by zero, shifts too far, casts the
// wrong way or needs over 64 bits; the rule then does not apply.
bool rule_compute(RuleMatch *match, TermId id, uint64_t *result);

// Whether the result can be written. Takes what it needs off `saved`.
bool rule_plan_result(RuleMatch *match, TermId id, bool is_root);
// Returns as apply_rules does.
ValueId rule_build_result(RuleMatch *match, TermId id, InstId root);

#endif
