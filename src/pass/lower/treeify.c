// Copies blocks until each has one forward predecessor.
//
// The tree is grown from the top, which gives the same result as copying in postorder and makes
// each copy only once. No phi is needed: the definition that reaches a use is the latest copy, the
// one on the path from the entry.
#include "graph/unfold.h"
#include "pass/lower/make_reducible.h"

enum { DEFAULT_BUDGET = 1000000, MOST_INSTRUCTIONS = 1000000000 };

typedef struct {
  BlockId original, copy; // the same for a block that stands once
} TreeBlock;

typedef struct {
  PassRun *run;
  Function *fn;
  const Graph *graph; // as it was
  const LoopForest *forest;
  const double *copies;
  BlockId *latest_block; // for each old block: its latest copy
  BlockId *made_for;     // and the predecessor that this was made for
  ValueId *latest_value; // in SSA form, for each old value; NONE if it stands for itself
  IdVec operands;
  VEC(TreeBlock) pending;
} Grower;

static bool is_copied(const Grower *grower, BlockId block) { return grower->copies[block] > 1; }

static _Noreturn void refuse(const Function *fn, InstId about, const char *reason) {
  fail_at(fn->module->context, SL_ERROR_UNSUPPORTED, inst_location(fn, about),
          "cannot treeify @%.*s: %s", STR_ARGS(function_name(fn)), reason);
}

static const char *reason_against_copy(const Inst *inst) {
  if (inst->effects & EFFECT_CONVERGENT) return "this convergent call would have to be copied";
  if (inst_is_call(inst) && inst->detail & CALL_NO_DUPLICATE)
    return "this noduplicate call would have to be copied";
  if (inst->op == OP_FUNCLETPAD || inst->op == OP_CATCHSWITCH)
    return "this funclet would have to be copied";
  if (inst_is(inst, TRAIT_FIXED_EDGES))
    return "this terminator would have to be copied, and its edges cannot be moved";
  return NULL;
}

static void check_copy(const Function *fn, BlockId block) {
  if (block_at(fn, block)->flags & BLOCK_ADDRESS_TAKEN)
    refuse(fn, block_at(fn, block)->first,
           "this block would have to be copied, and its address is taken");
  FOR_INSTS(id, fn, block) {
    const char *reason = reason_against_copy(inst_at(fn, id));
    if (reason) refuse(fn, id, reason);
  }
  FOR_EACH(Edge, edge, block_at(fn, block)->preds)
    if (inst_is(block_terminator(fn, edge->block), TRAIT_FIXED_EDGES))
      refuse(fn, block_at(fn, edge->block)->last,
             "this edge would have to lead to a copy, and cannot be moved");
}

// Each case of a switch counts, since a copy takes as much room for it as for an instruction.
static double block_size(const Function *fn, BlockId block) {
  double size = 0;
  FOR_INSTS(id, fn, block)
    size += inst_at(fn, id)->op == OP_SWITCH ? inst_at(fn, id)->arg_count : 1;
  return size;
}

static void check_size(const Grower *grower) {
  const Function *fn = grower->fn;
  uint64_t budget = grower->run->options->treeify_budget;
  budget = budget ? MIN(budget, MOST_INSTRUCTIONS) : DEFAULT_BUDGET;
  double size = 0;
  FOR_EACH(const Node, block, grower->forest->members)
    size += grower->copies[*block] * block_size(fn, *block);
  if (size <= (double)budget) return;
  // Past 2^53 a double is no longer exact, and all that matters is the order of magnitude.
  unsigned exponent = 0;
  for (double rest = size; size > 0x1p53 && rest >= 10 && exponent < 308; rest /= 10) exponent++;
  Out text = out_to_memory(grower->run->scratch);
  if (exponent) out_cstr(&text, "over 10^");
  out_u64(&text, exponent ? exponent : (uint64_t)size);
  fail_at(fn->module->context, SL_ERROR_LIMIT, module_locate(fn->module, fn->origin),
          "treeify would grow @%.*s to %.*s instructions, past the budget of %llu "
          "(see --treeify-budget)",
          STR_ARGS(function_name(fn)), STR_ARGS(out_text(&text)), (unsigned long long)budget);
}

static ValueId latest(const Grower *grower, ValueId value) {
  return grower->latest_value && grower->latest_value[value] != NONE ? grower->latest_value[value]
                                                                     : value;
}

// A copy starts with its phis alone, so that edges can be led to it.
static BlockId start_copy(Function *fn, BlockId original) {
  BlockId copy = block_new(fn, fn->last_block, block_at(fn, original)->name);
  block_at(fn, copy)->origin = block_at(fn, original)->origin;
  FOR_PHIS(id, fn, original) {
    Inst model = *inst_at(fn, id);
    model.arg_count = 0;
    inst_append(fn, copy, inst_copy(fn, &model));
  }
  return copy;
}

static void rename_result(Grower *grower, InstId id) {
  ValueId old = inst_at(grower->fn, id)->dest;
  if (old == NONE || !grower->latest_value) return;
  grower->latest_value[old] = value_new_version(grower->fn, old);
  inst_set_dest(grower->fn, id, grower->latest_value[old]);
}

static void finish_copy(Grower *grower, TreeBlock block) {
  Function *fn = grower->fn;
  block_move_after(fn, block.copy, fn->last_block); // lets a chain of copies fall through
  FOR_PHIS(id, fn, block.copy) rename_result(grower, id);
  FOR_INSTS(id, fn, block.original) {
    if (is_phi(fn, id)) continue;
    InstId copy = inst_copy(fn, inst_at(fn, id));
    inst_append(fn, block.copy, copy);
    FOR_ARGS(arg, inst_at(fn, copy)) *arg = latest(grower, *arg);
    rename_result(grower, copy);
  }
}

// Gives `from` its edge `index`, which leads to `to` with the original edge's phi operands.
static void connect(Grower *grower, TreeBlock from, uint32_t index, BlockId to) {
  Function *fn = grower->fn;
  Edge old = block_at(fn, from.original)->succs.at[index];
  grower->operands.count = 0;
  FOR_PHIS(id, fn, old.block)
    vec_push(grower->run->scratch, &grower->operands,
             latest(grower, inst_arg(inst_at(fn, id), old.index)));
  if (from.copy == from.original)
    edge_redirect(fn, from.copy, index, to, NONE);
  else
    edge_add(fn, from.copy, to, NONE);
  phis_set_operands(fn, (Edge){from.copy, index}, grower->operands.at);
}

static void grow_from(Grower *grower, TreeBlock from) {
  if (from.copy != from.original) finish_copy(grower, from);
  grower->latest_block[from.original] = from.copy;
  NodeSpan succs = graph_succs(grower->graph, from.original);
  for (uint32_t index = 0; index < succs.count; index++) {
    BlockId target = succs.at[index];
    if (!is_back_edge(grower->forest, from.original, target) &&
        grower->made_for[target] != from.copy) {
      TreeBlock child = {target,
                         is_copied(grower, target) ? start_copy(grower->fn, target) : target};
      vec_push(grower->run->scratch, &grower->pending, child);
      grower->latest_block[target] = child.copy;
      grower->made_for[target] = from.copy;
    }
    if (from.copy != from.original || grower->latest_block[target] != target)
      connect(grower, from, index, grower->latest_block[target]);
  }
}

static void grow_tree(Grower *grower) {
  Function *fn = grower->fn;
  Arena *scratch = grower->run->scratch;
  uint32_t old_blocks = fn->blocks.count;
  grower->latest_block = NEW_IDS(scratch, old_blocks);
  grower->made_for = NEW_IDS(scratch, old_blocks);
  if (fn->flags & FUNCTION_SSA) grower->latest_value = NEW_IDS(scratch, fn->values.count);
  vec_push(scratch, &grower->pending, (TreeBlock){fn->entry, fn->entry});
  while (grower->pending.count) grow_from(grower, vec_pop(&grower->pending));
  for (BlockId block = 0; block < old_blocks; block++)
    if (is_copied(grower, block)) block_remove(fn, block);
  for (BlockId copy = old_blocks; copy < fn->blocks.count; copy++)
    if (block_at(fn, copy)->preds.count == 1) block_resolve_phis(fn, copy);
}

static bool treeify(PassRun *run) {
  bool changed = make_reducible(run), copies_any = false;
  function_apply_replacements(run->fn);
  Grower grower = {run, run->fn, analyses_graph(run->analyses),
                   .forest = analyses_loops(run->analyses)};
  grower.copies = unfold_copies(run->scratch, run->analyses->arena, grower.graph, grower.forest);
  FOR_EACH(const Node, block, grower.forest->members) {
    if (!is_copied(&grower, *block)) continue;
    check_copy(run->fn, *block);
    copies_any = true;
  }
  if (!copies_any) return changed;
  check_size(&grower);
  FOR_EACH(const Node, block, grower.forest->members)
    if (is_copied(&grower, *block))
      REMARK(run, block_at(run->fn, *block)->first, "made %u copies of %B",
             (unsigned)grower.copies[*block], *block);
  grow_tree(&grower);
  return true;
}

const Pass pass_treeify = {
    .name = "treeify",
    .summary = "copy blocks until each has one forward predecessor",
    .textbook_name = "node splitting",
    .description =
        "Where several predecessors come before a block, each gets its own copy of the block and "
        "of all that follows it. Back edges keep pointing at their headers, so loops stay loops. "
        "The result can be exponential: its size is computed first, and past --treeify-budget "
        "(a million instructions) the function is refused. So is one in which a funclet, a block "
        "whose address is taken, or a convergent or noduplicate call would have to be copied.",
    .follows = "make-reducible",
    .needs_reachable = true,
    .run_on_function = treeify,
};
