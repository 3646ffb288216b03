// What can be done only when a whole body has been read: edges, phis and dominance.
#include "format/llvm/read/operands.h"
#include "graph/dominators.h"
#include "ir/cfg.h"

HOT BlockId resolve_label(Reader *r, const LabelUse *use) {
  uint32_t meaning = r->meanings.at[use->name];
  if (meaning == NONE || !(meaning & LOCAL_LABEL))
    ll_invalid(&r->in, r->in.text + use->at, "there is no label %%%.*s in this function",
               STR_ARGS(name_text(r->fn, use->name)));
  return meaning & ~LOCAL_LABEL;
}

static void check_edge(Reader *r, BlockId from, uint32_t index, const LabelUse *use) {
  BlockId to = block_succ(r->fn, from, index);
  if (to == 0) ll_invalid(&r->in, r->in.text + use->at, "nothing may jump to the entry block");
  bool unwinds = edge_kind(r->fn, from, index) == EDGE_UNWIND;
  if (unwinds != block_is_pad(r->fn, to))
    ll_invalid(&r->in, r->in.text + use->at,
               unwinds ? "unwinding must lead to a block that starts with a pad"
                       : "only unwinding may lead to a block that starts with a pad");
}

// Until now, the capacity of a list of successors has said how long it will be.
static void add_edges(Reader *r) {
  Function *fn = r->fn;
  uint32_t count = r->successors.count;
  BlockId *targets = NEW_ARRAY(r->scratch, BlockId, count);
  for (uint32_t i = 0; i < count; i++) {
    targets[i] = resolve_label(r, &r->successors.at[i]);
    block_at(fn, targets[i])->preds.capacity++;
  }
  FOR_EACH(Block, block, fn->blocks) {
    if (block->succs.capacity) block->succs.at = NEW_ARRAY(&fn->arena, Edge, block->succs.capacity);
    if (block->preds.capacity) block->preds.at = NEW_ARRAY(&fn->arena, Edge, block->preds.capacity);
  }
  uint32_t next = 0;
  for (BlockId from = 0; from < fn->blocks.count; from++) {
    EdgeList *succs = &block_at(fn, from)->succs;
    while (succs->count < succs->capacity) {
      EdgeList *preds = &block_at(fn, targets[next])->preds;
      succs->at[succs->count] = (Edge){targets[next], preds->count};
      preds->at[preds->count++] = (Edge){from, succs->count++};
      if (r->saw_unwinding || targets[next] == 0)
        check_edge(r, from, succs->count - 1, &r->successors.at[next]);
      next++;
    }
  }
}

// Puts the operands in the order of the predecessors. The edges from one block are adjacent, and
// `next_edge` holds for each block the next of its edges to be given an operand.
static void align_phi(Reader *r, Inst *phi, const LabelUse *labels, uint32_t *next_edge) {
  const EdgeList *preds = &block_at(r->fn, phi->block)->preds;
  uint32_t count = phi->arg_count;
  if (count != preds->count)
    ll_invalid(&r->in, r->in.text + phi->origin,
               "a phi needs one value for each of the %u edges into its block, and this has %u",
               preds->count, count);
  vec_reserve(r->lasting, &r->args, count);
  ValueId *written = r->args.at, *aligned = inst_args(phi);
  for (uint32_t i = count; i--;) {
    written[i] = aligned[i];
    next_edge[preds->at[i].block] = i;
  }
  for (uint32_t i = 0; i < count; i++) {
    BlockId from = resolve_label(r, &labels[i]);
    uint32_t edge = next_edge[from]++;
    if (edge >= count || preds->at[edge].block != from)
      ll_invalid(&r->in, r->in.text + labels[i].at,
                 "this does not match an edge into the phi's block");
    if (edge && preds->at[edge - 1].block == from && aligned[edge - 1] != written[i])
      ll_invalid(&r->in, r->in.text + labels[i].at,
                 "the phi already has another value for this block");
    aligned[edge] = written[i];
  }
}

void ll_link_blocks(Reader *r) {
  Function *fn = r->fn;
  add_edges(r);
  if (!r->saw_phi) return;
  uint32_t *next_edge = NEW_ZEROED(r->scratch, uint32_t, fn->blocks.count);
  uint32_t first = 0;
  for (BlockId block = 0; block < fn->blocks.count; block++)
    FOR_PHIS(id, fn, block) {
      Inst *phi = inst_at(fn, id);
      align_phi(r, phi, phi->arg_count ? &r->incoming.at[first] : NULL, next_edge);
      first += phi->arg_count;
    }
}

// An invoke's result exists where every path has come along its normal edge.
static bool only_normal_edge_enters(const Function *fn, const DomTree *tree, const Inst *invoke) {
  Edge normal = block_at(fn, invoke->block)->succs.at[0];
  const EdgeList *preds = &block_at(fn, normal.block)->preds;
  for (uint32_t i = 0; i < preds->count; i++) {
    BlockId from = preds->at[i].block;
    if (i != normal.index && dominator_tree_has(tree, from) && !dominates(tree, normal.block, from))
      return false;
  }
  return true;
}

static bool reaches_start_of(const Function *fn, const DomTree *tree, const Inst *def,
                             BlockId block) {
  if (def->op != OP_INVOKE) return def->block != block && dominates(tree, def->block, block);
  return dominates(tree, block_succ(fn, def->block, 0), block) &&
         only_normal_edge_enters(fn, tree, def);
}

static void refuse_use(Reader *r, ValueId value, uint32_t at, const char *why) {
  ll_invalid(&r->in, r->in.text + at, "%%%.*s %s",
             STR_ARGS(name_text(r->fn, value_at(r->fn, value)->name)), why);
}

static void check_phi(Reader *r, const DomTree *tree, const Inst *phi) {
  for (uint32_t i = 0; i < phi->arg_count; i++) {
    const Inst *def = value_def(r->fn, inst_arg(phi, i));
    Edge edge = block_at(r->fn, phi->block)->preds.at[i];
    if (!def || !dominator_tree_has(tree, edge.block)) continue;
    if (def->block == edge.block ? def->op == OP_INVOKE && edge.index != 0
                                 : !reaches_start_of(r->fn, tree, def, edge.block))
      refuse_use(r, def->dest, phi->origin, "is not defined on every path to its edge");
  }
}

void ll_check_far_uses(Reader *r) {
  const Function *fn = r->fn;
  bool needs_tree = r->saw_phi;
  FOR_EACH(const FarUse, use, r->far_uses) {
    if (!value_def(fn, use->value)) refuse_use(r, use->value, use->at, "is not defined");
    needs_tree |= !inst_is(inst_at(fn, use->user), TRAIT_DEBUG);
  }
  if (!needs_tree) return;
  Graph graph = function_graph(r->scratch, fn);
  DomTree tree = dominators_build(r->scratch, r->spare, &graph);
  FOR_EACH(const FarUse, use, r->far_uses) {
    const Inst *user = inst_at(fn, use->user);
    if (user->op != OP_PHI && !inst_is(user, TRAIT_DEBUG) &&
        dominator_tree_has(&tree, user->block) &&
        !reaches_start_of(fn, &tree, value_def(fn, use->value), user->block))
      refuse_use(r, use->value, use->at, "is not defined on every path to this use");
  }
  for (BlockId block = 0; r->saw_phi && block < fn->blocks.count; block++)
    FOR_PHIS(id, fn, block) check_phi(r, &tree, inst_at(fn, id));
}
