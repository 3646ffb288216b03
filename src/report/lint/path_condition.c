#include "report/lint/terms.h"

enum { ANY_OUTCOME = IF_EQUAL | IF_NOT_EQUAL };

static bool has_order(Predicate outcomes) {
  return !(outcomes & IF_LESS) != !(outcomes & IF_GREATER);
}

static bool is_same(Requirement a, Requirement b) {
  return a.left == b.left && a.right == b.right && a.outcomes == b.outcomes;
}

// The width of an integer or a pointer that has a range, or 0.
static uint32_t width_of(const Terms *terms, TermId id) {
  const Type *type = function_type_at(terms->fn, term_type(terms, id));
  if (type->kind == KIND_POINTER) return 64;
  return type->kind == KIND_INTEGER && type->bits <= 64 ? type->bits : 0;
}

static Range range_of_term(const Terms *terms, TermId id, uint32_t width) {
  const Function *fn = terms->fn;
  ValueId leaf = term_at(terms, id)->leaf;
  if (leaf == NONE || value_is_undefined(fn, leaf)) return range_full(width);
  if (value_is_constant(fn, leaf)) return range_exactly(value_at(fn, leaf)->bits, width);
  if (has_range(fn, leaf)) return range_recorded(terms->ranges, leaf);
  bool is_object = value_at(fn, leaf)->kind == VALUE_SYMBOL ||
                   (value_def(fn, leaf) && value_def(fn, leaf)->op == OP_ALLOCA);
  return is_object ? range_from_to(1, UINT64_MAX, width) : range_full(width);
}

// As narrowed by the comparisons with constants. Exclusions count once they are at an end.
static Range range_on_path(const Terms *terms, const PathCondition *path, TermId id,
                           uint32_t width) {
  Range range = range_of_term(terms, id, width);
  for (unsigned sweep = 0; sweep < 3; sweep++)
    FOR_EACH(const Requirement, known, *path)
      if (known->left == id && (sweep != 0) == (known->outcomes == IF_NOT_EQUAL) &&
          term_constant(terms, known->right) != NONE)
        range = range_where(range, known->outcomes, range_of_term(terms, known->right, width));
  return range;
}

static bool is_possible(const Terms *terms, const PathCondition *path, Requirement wanted) {
  Predicate possible = wanted.outcomes & (wanted.left == wanted.right ? IF_EQUAL : ANY_OUTCOME);
  FOR_EACH(const Requirement, known, *path)
    if (known->left == wanted.left && known->right == wanted.right &&
        (!has_order(known->outcomes) || !((known->outcomes ^ wanted.outcomes) & AS_UNSIGNED)))
      possible &= known->outcomes;
    else if (known->left == wanted.left && known->right == wanted.right &&
             !(known->outcomes & IF_EQUAL))
      possible &= IF_NOT_EQUAL;
  uint32_t width = width_of(terms, wanted.left);
  if (!possible || !width) return possible;
  Range left = range_on_path(terms, path, wanted.left, width);
  Range right = range_on_path(terms, path, wanted.right, width);
  return possible & range_outcomes(left, right, wanted.outcomes);
}

static TermId zero_like(Terms *terms, TermId id) {
  return term_of(terms, value_constant(terms->fn, term_type(terms, id), 0));
}

// NOLINTBEGIN(misc-no-recursion): no deeper than a term is tall
static bool require(Terms *terms, PathCondition *path, Requirement wanted);

static bool require_truth(Terms *terms, PathCondition *path, TermId id, bool truth) {
  return require(
      terms, path,
      (Requirement){id, zero_like(terms, id), .outcomes = truth ? IF_NOT_EQUAL : IF_EQUAL});
}

// For a test against zero: takes the operation apart if it can. Then `*holds` is the answer.
static bool require_of_operands(Terms *terms, PathCondition *path, TermId id, bool truth,
                                bool *holds) {
  const Inst *inst = term_operation(terms, id);
  if (!inst) return false;
  Term term = *term_at(terms, id);
  bool is_boolean = term_type(terms, id) == TYPE_BOOL;
  ValueId second = inst->arg_count > 1 ? term_constant(terms, term.operands[1]) : NONE;
  if (inst->op == OP_ICMP) {
    Predicate outcomes = truth ? inst->detail : predicate_negated(OP_ICMP, inst->detail);
    *holds = require(terms, path,
                     (Requirement){term.operands[0], term.operands[1], .outcomes = outcomes});
  } else if (inst->op == OP_ZEXT || inst->op == OP_SEXT) {
    *holds = require_truth(terms, path, term.operands[0], truth);
  } else if (is_boolean && (inst->op == OP_NOT || (inst->op == OP_XOR && second != NONE &&
                                                   value_equals(terms->fn, second, true)))) {
    *holds = require_truth(terms, path, term.operands[0], !truth);
  } else {
    return false;
  }
  return true;
}

// An `and` or an `or` of booleans requires this of both its operands, or of one at least.
static bool require_of_connective(Terms *terms, PathCondition *path, TermId id, bool truth) {
  const Inst *inst = term_operation(terms, id);
  if (!inst || (inst->op != OP_AND && inst->op != OP_OR) || term_type(terms, id) != TYPE_BOOL)
    return true;
  TermId first = term_at(terms, id)->operands[0], second = term_at(terms, id)->operands[1];
  if (inst->op == (truth ? OP_AND : OP_OR))
    return require_truth(terms, path, first, truth) && require_truth(terms, path, second, truth);
  PathCondition trial = *path;
  return require_truth(terms, &trial, first, truth) || require_truth(terms, path, second, truth);
}

static bool require(Terms *terms, PathCondition *path, Requirement wanted) {
  if (wanted.left == NONE || wanted.right == NONE) return true;
  ValueId left = term_constant(terms, wanted.left), right = term_constant(terms, wanted.right);
  if (right == NONE && (left != NONE || wanted.left > wanted.right)) {
    wanted =
        (Requirement){wanted.right, wanted.left, .outcomes = predicate_swapped(wanted.outcomes)};
    SWAP(ValueId, left, right);
  }
  bool holds, truth = wanted.outcomes == IF_NOT_EQUAL;
  bool tests_zero =
      right != NONE && value_equals(terms->fn, right, 0) && !has_order(wanted.outcomes);
  if (tests_zero && require_of_operands(terms, path, wanted.left, truth, &holds)) return holds;
  if (!is_possible(terms, path, wanted) ||
      (tests_zero && !require_of_connective(terms, path, wanted.left, truth)))
    return false;
  FOR_EACH(const Requirement, known, *path)
    if (is_same(*known, wanted)) return true;
  wanted.origin = terms->origin;
  if (left == NONE && path->count < MOST_REQUIREMENTS) path->at[path->count++] = wanted;
  return true;
}
// NOLINTEND(misc-no-recursion)

static bool require_before(Terms *terms, PathCondition *path, BlockId block, uint32_t index) {
  bool changes = false;
  FOR_EACH(const Requirement, known, *path)
    changes = changes || term_may_change(terms, known->left, block, index) ||
              term_may_change(terms, known->right, block, index);
  if (!changes) return true;
  PathCondition after = *path;
  path->count = 0;
  FOR_EACH(const Requirement, known, after) {
    TermId left = term_before(terms, known->left, block, index);
    TermId right = term_before(terms, known->right, block, index);
    terms->origin = known->origin;
    if (!require(terms, path, (Requirement){left, right, .outcomes = known->outcomes}))
      return false;
  }
  return true;
}

static bool speaks_of_memory(const Terms *terms, Requirement requirement) {
  return term_at(terms, requirement.left)->addresses ||
         term_at(terms, requirement.right)->addresses;
}

// Forgets the tests of memory that only this block leads to. Returns whether there were any.
static bool forget_tests_under(const Terms *terms, PathCondition *path, BlockId block) {
  uint32_t kept = 0, count = path->count;
  FOR_EACH(const Requirement, known, *path)
    if (!speaks_of_memory(terms, *known) || !dominates(terms->dominators, block, known->origin))
      path->at[kept++] = *known;
  path->count = kept;
  return kept != count;
}

// If every way to a test contradicts it, its author expects the call between to change that memory.
static bool require_before_block(Terms *terms, PathCondition *path, BlockId block) {
  if (!path->spans_call || path->arm == NONE) return require_before(terms, path, block, NONE);
  PathCondition doubting = *path;
  if (require_before(terms, path, block, NONE)) return true;
  *path = doubting;
  return forget_tests_under(terms, path, path->arm) && require_before(terms, path, block, NONE);
}

bool path_cross_block(Terms *terms, PathCondition *path, BlockId block) {
  terms->forwards_stores = !path->spans_call;
  if (!require_before_block(terms, path, block)) return false;
  bool loads = false;
  FOR_EACH(const Requirement, known, *path) loads |= speaks_of_memory(terms, *known);
  path->spans_call = loads && (path->spans_call || block_calls(terms, block));
  return true;
}

bool path_cross_edge(Terms *terms, PathCondition *path, BlockId block, uint32_t index) {
  enum { MOST_CASES = 64 };
  const Function *fn = terms->fn;
  Edge edge = block_at(fn, block)->preds.at[index];
  const Inst *last = block_terminator(fn, edge.block);
  if (!require_before(terms, path, block, index)) return false;
  path->arm = block_at(fn, block)->preds.count == 1 ? block : NONE;
  if (last->op != OP_BRANCH && last->op != OP_SWITCH) return true;
  terms->origin = edge.block;
  TermId tested = term_of(terms, inst_arg(last, 0));
  if (last->op == OP_BRANCH)
    return term_type(terms, tested) != TYPE_BOOL || require_truth(terms, path, tested, !edge.index);
  if (edge.index)
    return require(
        terms, path,
        (Requirement){tested, term_of(terms, inst_arg(last, edge.index)), .outcomes = IF_EQUAL});
  for (uint32_t i = 1; i < MIN(last->arg_count, MOST_CASES); i++)
    if (!require(
            terms, path,
            (Requirement){tested, term_of(terms, inst_arg(last, i)), .outcomes = IF_NOT_EQUAL}))
      return false;
  return true;
}

void path_distrust_calls(const Terms *terms, PathCondition *path) {
  if (path->spans_call) forget_tests_under(terms, path, terms->fn->entry);
  path->spans_call = false;
}

bool path_intersect(PathCondition *path, const PathCondition *other) {
  uint32_t kept = 0;
  FOR_EACH(const Requirement, known, *path) {
    bool is_shared = false;
    FOR_EACH(const Requirement, also, *other) is_shared |= is_same(*known, *also);
    if (is_shared) path->at[kept++] = *known;
  }
  bool changes = kept != path->count || (other->spans_call && !path->spans_call);
  path->count = kept;
  path->spans_call |= other->spans_call;
  return changes;
}
