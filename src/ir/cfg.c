#include "ir/cfg.h"
#include "support/bitset.h"

static void link_block(Function *fn, BlockId id, BlockId after) {
  Block *block = block_at(fn, id);
  BlockId *forward = after != NONE ? &block_at(fn, after)->next : &fn->entry;
  block->prev = after;
  block->next = *forward;
  *forward = id;
  *(block->next != NONE ? &block_at(fn, block->next)->prev : &fn->last_block) = id;
}

static void unlink_block(Function *fn, BlockId id) {
  const Block *block = block_at(fn, id);
  *(block->prev != NONE ? &block_at(fn, block->prev)->next : &fn->entry) = block->next;
  *(block->next != NONE ? &block_at(fn, block->next)->prev : &fn->last_block) = block->prev;
}

BlockId block_new(Function *fn, BlockId after, NameId name) {
  BlockId id = fn->blocks.count;
  vec_push(&fn->arena, &fn->blocks,
           (Block){.first = NONE, .last = NONE, .name = name, .origin = NONE});
  link_block(fn, id, after);
  fn->cfg_version++;
  return id;
}

void block_move_after(Function *fn, BlockId block, BlockId after) {
  if (block == after) return;
  BlockId entry = fn->entry;
  unlink_block(fn, block);
  link_block(fn, block, after);
  if (fn->entry != entry) fn->cfg_version++;
}

// Most lists hold one or two edges, so they start smaller than a vector would.
static void push_edge(Function *fn, EdgeList *list, Edge edge) {
  if (!list->capacity) {
    list->at = NEW_ARRAY(&fn->arena, Edge, 1);
    list->capacity = 1;
  }
  vec_push(&fn->arena, list, edge);
}

static void attach(Function *fn, BlockId from, uint32_t index, BlockId to, uint32_t like) {
  EdgeList *preds = &block_at(fn, to)->preds;
  uint32_t position = preds->count;
  push_edge(fn, preds, (Edge){from, index});
  block_at(fn, from)->succs.at[index] = (Edge){to, position};
  FOR_PHIS(id, fn, to) {
    Inst *phi = inst_at(fn, id);
    ValueId operand =
        like != NONE ? inst_arg(phi, like) : value_missing(fn, value_at(fn, phi->dest)->type);
    inst_resize_args(fn, phi, position + 1);
    inst_args(phi)[position] = operand;
  }
  fn->cfg_version++;
}

// `edge` is an entry of a successor list.
static void detach(Function *fn, Edge edge) {
  EdgeList *preds = &block_at(fn, edge.block)->preds;
  Edge moved = vec_pop(preds);
  if (edge.index != preds->count) {
    preds->at[edge.index] = moved;
    block_at(fn, moved.block)->succs.at[moved.index].index = edge.index;
  }
  FOR_PHIS(id, fn, edge.block) {
    Inst *phi = inst_at(fn, id);
    inst_args(phi)[edge.index] = inst_arg(phi, preds->count);
    phi->arg_count--;
  }
  fn->cfg_version++;
}

static void place_successor(Function *fn, BlockId from, uint32_t index, Edge edge) {
  block_at(fn, from)->succs.at[index] = edge;
  block_at(fn, edge.block)->preds.at[edge.index] = (Edge){from, index};
}

void edge_add(Function *fn, BlockId from, BlockId to, uint32_t like) {
  push_edge(fn, &block_at(fn, from)->succs, (Edge){0});
  attach(fn, from, block_at(fn, from)->succs.count - 1, to, like);
}

void edge_redirect(Function *fn, BlockId from, uint32_t index, BlockId to, uint32_t like) {
  Edge old = block_at(fn, from)->succs.at[index];
  // A block that nothing enters yet is the header of no loop.
  if (block_at(fn, to)->preds.count && block_at(fn, from)->last != NONE)
    block_terminator(fn, from)->flags |= FLAG_REDIRECTED;
  attach(fn, from, index, to, like); // first, while `like` still means what the caller meant
  detach(fn, old);
}

void phis_set_operands(Function *fn, Edge edge, const ValueId *operands) {
  Edge target = block_at(fn, edge.block)->succs.at[edge.index];
  FOR_PHIS(id, fn, target.block) inst_args(inst_at(fn, id))[target.index] = *operands++;
}

void edge_swap(Function *fn, BlockId from, uint32_t first, uint32_t second) {
  Edge one = block_at(fn, from)->succs.at[first], other = block_at(fn, from)->succs.at[second];
  place_successor(fn, from, first, other);
  place_successor(fn, from, second, one);
  Inst *last = block_at(fn, from)->last != NONE ? block_terminator(fn, from) : NULL;
  if (last && last->op == OP_BRANCH && last->detail && first != second)
    last->detail ^= LIKELY_TRUE | LIKELY_FALSE;
  fn->cfg_version++;
}

static void remove_successors_from(Function *fn, BlockId block, uint32_t first) {
  EdgeList *succs = &block_at(fn, block)->succs;
  for (; succs->count > first; succs->count--) detach(fn, vec_last(succs));
}

void edge_remove(Function *fn, BlockId from, uint32_t index) {
  uint32_t last = block_at(fn, from)->succs.count - 1;
  edge_swap(fn, from, index, last);
  remove_successors_from(fn, from, last);
  if (block_at(fn, from)->last == NONE) return;
  Inst *terminator = block_terminator(fn, from);
  if (terminator->op != OP_SWITCH) return;
  if (index) inst_args(terminator)[index] = inst_arg(terminator, last);
  terminator->arg_count--;
  terminator->flags |= FLAG_MOVED;
}

bool block_is_pad(const Function *fn, BlockId block) {
  InstId id = block_first_after_phis(fn, block);
  while (id != NONE && inst_is(inst_at(fn, id), TRAIT_DEBUG)) id = inst_at(fn, id)->next;
  return id != NONE && inst_is(inst_at(fn, id), TRAIT_PAD);
}

EdgeKind edge_kind(const Function *fn, BlockId from, uint32_t index) {
  switch (block_terminator(fn, from)->op) {
  case OP_GUARD: return index ? EDGE_ABORT : EDGE_NORMAL;
  case OP_INVOKE: return index ? EDGE_UNWIND : EDGE_NORMAL;
  case OP_CATCHSWITCH:
  case OP_CLEANUPRET: return EDGE_UNWIND;
  default: return EDGE_NORMAL;
  }
}

bool edge_can_split(const Function *fn, BlockId from, uint32_t index) {
  return !inst_is(block_terminator(fn, from), TRAIT_FIXED_EDGES) &&
         edge_kind(fn, from, index) != EDGE_UNWIND;
}

static void append_jump(Function *fn, BlockId block) {
  InstId jump = inst_new(fn, OP_JUMP, NONE, NULL, 0);
  inst_at(fn, jump)->flags = FLAG_IMPLICIT;
  inst_append(fn, block, jump);
}

void block_end_with_jump(Function *fn, BlockId block, BlockId target, uint32_t like) {
  append_jump(fn, block);
  edge_add(fn, block, target, like);
}

BlockId edge_split(Function *fn, BlockId from, uint32_t index, NameId name) {
  BlockId middle = block_new(fn, from, name);
  append_jump(fn, middle);
  push_edge(fn, &block_at(fn, middle)->succs, (Edge){0});
  place_successor(fn, middle, 0, block_at(fn, from)->succs.at[index]);
  attach(fn, from, index, middle, NONE);
  return middle;
}

// `to` must have no successors.
static void move_successors(Function *fn, BlockId from, BlockId to) {
  SWAP(EdgeList, block_at(fn, from)->succs, block_at(fn, to)->succs);
  FOR_EACH(Edge, edge, block_at(fn, to)->succs)
    block_at(fn, edge->block)->preds.at[edge->index].block = to;
}

// To the end of `to`.
static void move_tail(Function *fn, InstId first, BlockId to) {
  if (first == NONE) return;
  Inst *head = inst_at(fn, first);
  Block *source = block_at(fn, head->block), *target = block_at(fn, to);
  InstId last = source->last;
  source->last = head->prev;
  *(head->prev != NONE ? &inst_at(fn, head->prev)->next : &source->first) = NONE;
  head->prev = target->last;
  *(target->last != NONE ? &inst_at(fn, target->last)->next : &target->first) = first;
  target->last = last;
  for (InstId id = first; id != NONE; id = inst_at(fn, id)->next) inst_at(fn, id)->block = to;
}

BlockId block_split_before(Function *fn, InstId first, NameId name) {
  BlockId head = inst_at(fn, first)->block, tail = block_new(fn, head, name);
  move_tail(fn, first, tail);
  move_successors(fn, head, tail);
  block_end_with_jump(fn, head, tail, NONE);
  return tail;
}

void block_remove(Function *fn, BlockId block) {
  remove_successors_from(fn, block, 0);
  FOR_INSTS(id, fn, block) inst_remove(fn, id);
  unlink_block(fn, block);
  block_at(fn, block)->flags |= BLOCK_REMOVED;
  fn->cfg_version++;
}

// Phis act at once, so with several of them each value goes through a temporary.
static void phis_to_copies(Function *fn, BlockId block) {
  InstId first = block_at(fn, block)->first;
  bool several = is_phi(fn, first) && is_phi(fn, inst_at(fn, first)->next);
  FOR_PHIS(id, fn, block) {
    ValueId source = inst_arg(inst_at(fn, id), 0), dest = inst_at(fn, id)->dest;
    if (several && value_is_local(fn, source)) {
      Value kept = *value_at(fn, dest);
      source = inst_at(fn, inst_emit(fn, first, OP_COPY, kept.type, kept.name, &source, 1))->dest;
    }
    inst_rewrite(fn, id, OP_COPY, &source, 1);
  }
}

void block_resolve_phis(Function *fn, BlockId block) {
  if (!(fn->flags & FUNCTION_SSA)) {
    phis_to_copies(fn, block);
    return;
  }
  FOR_PHIS(id, fn, block) {
    ValueId source = value_resolve(fn, inst_arg(inst_at(fn, id), 0)), dest = inst_at(fn, id)->dest;
    // A phi can be its own operand in a cycle that nothing reaches.
    inst_replace(fn, id, source != dest ? source : value_missing(fn, value_at(fn, dest)->type));
  }
}

bool block_can_absorb_successor(const Function *fn, BlockId block) {
  if (block_at(fn, block)->succs.count != 1) return false;
  BlockId next = block_succ(fn, block, 0);
  return next != block && next != fn->entry && block_at(fn, next)->preds.count == 1 &&
         !(block_at(fn, next)->flags & BLOCK_ADDRESS_TAKEN) &&
         block_terminator(fn, block)->op == OP_JUMP;
}

void block_absorb_successor(Function *fn, BlockId block) {
  BlockId next = block_succ(fn, block, 0);
  block_resolve_phis(fn, next);
  inst_remove(fn, block_at(fn, block)->last);
  remove_successors_from(fn, block, 0);
  move_tail(fn, block_at(fn, next)->first, block);
  move_successors(fn, next, block);
  block_add_allowance(fn, block, block_at(fn, next)->allowance);
  block_remove(fn, next);
}

void terminator_make_jump(Function *fn, BlockId block, uint32_t kept) {
  edge_swap(fn, block, 0, kept);
  remove_successors_from(fn, block, 1);
  inst_rewrite(fn, block_at(fn, block)->last, OP_JUMP, NULL, 0);
  block_terminator(fn, block)->dest = NONE;
  block_terminator(fn, block)->flags |= FLAG_IMPLICIT;
}

void terminator_make_unreachable(Function *fn, BlockId block) {
  remove_successors_from(fn, block, 0);
  inst_rewrite(fn, block_at(fn, block)->last, OP_UNREACHABLE, NULL, 0);
  block_terminator(fn, block)->dest = NONE;
}

// Leaves of a block whose address is still in use only the label. Returns false if that was all.
static bool empty_out(Function *fn, BlockId block) {
  if (inst_at(fn, block_at(fn, block)->first)->op == OP_UNREACHABLE) return false;
  remove_successors_from(fn, block, 0);
  FOR_INSTS(id, fn, block) inst_remove(fn, id);
  inst_append(fn, block, inst_new(fn, OP_UNREACHABLE, NONE, NULL, 0));
  return true;
}

// A variable that is read must have an assignment, even one that cannot reach the read.
static void unset_the_unassigned(Function *fn, Arena *scratch) {
  BitWord *assigned = bitset_new(scratch, fn->values.count);
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->block != NONE && inst->dest != NONE) bitset_add(assigned, inst->dest);
  FOR_EACH(Inst, inst, fn->insts) {
    if (inst->block == NONE || inst->op == OP_GET) continue;
    FOR_ARGS(arg, inst)
      if (value_at(fn, *arg)->kind == VALUE_VARIABLE && !bitset_has(assigned, *arg))
        *arg = value_missing(fn, value_at(fn, *arg)->type);
  }
}

// Breadth first, and with no branch on what is found: none could be predicted.
static const bool *find_reached(const Function *fn, Arena *scratch) {
  bool *reached = NEW_ZEROED(scratch, bool, fn->blocks.count);
  BlockId *queue = NEW_ARRAY(scratch, BlockId, (size_t)fn->blocks.count + 1);
  uint32_t count = 0;
  reached[queue[count++] = fn->entry] = true;
  for (uint32_t next = 0; next < count; next++) {
    EdgeList succs = block_at(fn, queue[next])->succs;
    for (uint32_t i = 0; i < succs.count; i += 2) {
      BlockId one = succs.at[i].block, other = succs.at[i + (i + 1 < succs.count)].block;
      queue[count] = one;
      count += !reached[one];
      reached[one] = true;
      queue[count] = other;
      count += !reached[other];
      reached[other] = true;
    }
  }
  return reached;
}

uint32_t function_remove_unreachable(Function *fn, Arena *scratch) {
  if (fn->all_reachable_at == fn->cfg_version || fn->entry == fn->last_block) return 0;
  ArenaMark mark = arena_mark(scratch);
  const bool *reached = find_reached(fn, scratch);
  uint32_t removed = 0;
  for (BlockId block = 0; block < fn->blocks.count; block++) {
    if (LIKELY(reached[block] + block_is_removed(fn, block))) continue;
    if (block_at(fn, block)->flags & BLOCK_ADDRESS_TAKEN) {
      removed += empty_out(fn, block);
    } else {
      block_remove(fn, block);
      removed++;
    }
  }
  if (removed && !(fn->flags & FUNCTION_SSA)) unset_the_unassigned(fn, scratch);
  arena_release(scratch, mark);
  fn->all_reachable_at = fn->cfg_version;
  return removed;
}

size_t function_size(const Function *fn) {
  size_t size = 0;
  FOR_EACH(Inst, inst, fn->insts) size += (inst->block != NONE) & inst_has_size(inst);
  return size;
}

// Writes two even for fewer, since a branch on how many there are could not be predicted.
static inline uint32_t append_ends(Node *items, uint32_t count, EdgeList edges) {
  static const Edge none = {NONE, 0};
  const Edge *choices[] = {&none, edges.at}, *first = choices[edges.count > 0];
  items[count] = first[0].block;
  items[count + 1] = first[edges.count > 1].block;
  for (uint32_t i = 2; i < edges.count; i++) items[count + i] = edges.at[i].block;
  return count + edges.count;
}

Graph function_graph(Arena *arena, const Function *fn) {
  uint32_t count = fn->blocks.count, edge_count = 0;
  FOR_EACH(Block, block, fn->blocks) edge_count += block->succs.count;
  uint32_t *succ_starts = NEW_ARRAY(arena, uint32_t, count + 1);
  uint32_t *pred_starts = NEW_ARRAY(arena, uint32_t, count + 1);
  Node *succs = NEW_ARRAY(arena, Node, edge_count + 2),
       *preds = NEW_ARRAY(arena, Node, edge_count + 2);
  succ_starts[0] = pred_starts[0] = 0;
  for (BlockId id = 0; id < count; id++) {
    const Block *block = block_at(fn, id);
    succ_starts[id + 1] = append_ends(succs, succ_starts[id], block->succs);
    pred_starts[id + 1] = append_ends(preds, pred_starts[id], block->preds);
  }
  Node *entry = NEW(arena, Node);
  *entry = fn->entry;
  return (Graph){count, {succ_starts, succs}, {pred_starts, preds}, {entry, fn->entry != NONE}};
}
