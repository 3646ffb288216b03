// Spells speculation out with ordinary assignments. `speculate` copies variables aside, into a set
// for its depth, and a failed guard copies them back.
#include "report/values/ssa_copy.h"

enum { COPIES_PER_INST = 64 };

typedef struct {
  Function *fn;
  IdVec variables; // those that some speculation assigns
  BitWord *is_listed;
  ArcVec sites;     // from each `speculate` and guard to the depth outside it
  uint32_t deepest; // of those
} Survey;

// Returns the depth at its end. Ending a speculation where there is none is a fault.
static uint32_t survey_block(Survey *survey, BlockId block, uint32_t depth) {
  Function *fn = survey->fn;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (inst->op == OP_SPECULATE) {
      survey->deepest = MAX(survey->deepest, depth);
      vec_push(&fn->arena, &survey->sites, (Arc){id, depth++});
    } else if (inst->op == OP_COMMIT) {
      depth -= depth != 0;
    } else if (inst->op == OP_GUARD && depth) {
      vec_push(&fn->arena, &survey->sites, (Arc){id, depth - 1});
    } else if (depth && inst->dest != NONE && !(value_at(fn, inst->dest)->flags & VALUE_SHADOW) &&
               bitset_insert(survey->is_listed, inst->dest)) {
      vec_push(&fn->arena, &survey->variables, inst->dest);
    }
  }
  return depth;
}

// Returns false if two paths reach a block at different depths.
static bool survey_function(Survey *survey, const Order *order) {
  Function *fn = survey->fn;
  uint32_t *depth_at = NEW_IDS(&fn->arena, fn->blocks.count);
  depth_at[fn->entry] = 0;
  FOR_EACH(const Node, block, order->reverse_postorder) {
    uint32_t depth = survey_block(survey, *block, depth_at[*block]);
    for (uint32_t i = 0; i < block_at(fn, *block)->succs.count; i++) {
      uint32_t *known = &depth_at[block_succ(fn, *block, i)];
      uint32_t arriving = depth - (depth && edge_kind(fn, *block, i) == EDGE_ABORT);
      if (*known != NONE && *known != arriving) return false;
      *known = arriving;
    }
  }
  return true;
}

static void copy_before(Function *fn, InstId before, ValueId to, ValueId from) {
  inst_insert_before(fn, before, inst_new(fn, OP_COPY, to, &from, 1));
}

bool model_speculation(SsaCopy *copy) {
  Function *fn = copy->fn;
  Survey survey = {fn, .is_listed = bitset_new(&fn->arena, fn->values.count)};
  if (!survey_function(&survey, analyses_order(copy->analyses)) ||
      (uint64_t)survey.sites.count * survey.variables.count >
          (uint64_t)COPIES_PER_INST * fn->insts.count)
    return false;
  uint32_t count = survey.variables.count;
  ValueId first_saved = fn->values.count;
  for (uint32_t depth = 0; depth <= survey.deepest; depth++)
    FOR_EACH(const ValueId, variable, survey.variables)
      ssa_copy_new_variable(copy, value_at(fn, *variable)->type);
  FOR_EACH(const Arc, site, survey.sites) {
    ValueId saved = first_saved + site->to * count;
    if (inst_at(fn, site->from)->op == OP_SPECULATE) {
      FOR_EACH(const ValueId, variable, survey.variables)
        copy_before(fn, site->from, saved++, *variable);
      continue;
    }
    BlockId abort = edge_split(fn, inst_at(fn, site->from)->block, 1, NONE);
    FOR_EACH(const ValueId, variable, survey.variables) {
      copy_before(fn, block_at(fn, abort)->last, *variable, saved++);
      vec_push(&fn->arena, &copy->restored, (Arc){abort, *variable});
    }
  }
  FOR_BLOCKS(block, fn)
    if (block_terminator(fn, block)->op == OP_GUARD) block_terminator(fn, block)->op = OP_BRANCH;
  fn->flags &= ~FUNCTION_SPECULATES;
  return true;
}
