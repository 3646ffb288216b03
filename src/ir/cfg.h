// Edits of the control-flow graph. Each keeps both ends of an edge, and the phis, in step.
// An edge is known by its source block and its index among that block's successors.
// Removing an edge moves the last predecessor of its target into the gap.
#ifndef IR_CFG_H
#define IR_CFG_H

#include "graph/graph.h"
#include "ir/inst.h"

// An empty block after `after` in the text. With NONE it comes first, and so is the entry.
BlockId block_new(Function *fn, BlockId after, NameId name);
void block_move_after(Function *fn, BlockId block, BlockId after);
// Removes its instructions and outgoing edges. Incoming ones must go too, before or afterwards.
void block_remove(Function *fn, BlockId block);
// Ends an unfinished block with an implicit jump. `like` is as for edge_add.
void block_end_with_jump(Function *fn, BlockId block, BlockId target, uint32_t like);
// Moves `first` and all after it to a new block, and returns that. The old block jumps there.
BlockId block_split_before(Function *fn, InstId first, NameId name);
// Whether the block ends in a jump to a block that nothing else enters and that may go.
bool block_can_absorb_successor(const Function *fn, BlockId block);
// Merges the two. The successor's phis are resolved as by block_resolve_phis.
void block_absorb_successor(Function *fn, BlockId block);
// For a block with one predecessor: each phi is replaced by its operand, or, outside SSA form,
// by copies.
void block_resolve_phis(Function *fn, BlockId block);
// Only unwinding enters it, and nothing but phis may stand before its first instruction.
bool block_is_pad(const Function *fn, BlockId block);

static inline void block_add_allowance(Function *fn, BlockId block, int64_t amount) {
  int32_t *allowance = &block_at(fn, block)->allowance;
  *allowance = (int32_t)MAX(MIN(*allowance + amount, INT32_MAX), INT32_MIN);
}

// Adds a last successor. The target's phis take for it the operands that they have for their
// predecessor number `like`, or the missing value if that is NONE.
void edge_add(Function *fn, BlockId from, BlockId to, uint32_t like);
// Points an edge at another block. `like` is as for edge_add.
void edge_redirect(Function *fn, BlockId from, uint32_t index, BlockId to, uint32_t like);
// Moves the last successor into the gap; for a switch, its case too.
void edge_remove(Function *fn, BlockId from, uint32_t index);
void edge_swap(Function *fn, BlockId from, uint32_t first, uint32_t second);
bool edge_can_split(const Function *fn, BlockId from, uint32_t index);
// Puts a new block on the edge, after `from` in the text, and returns it.
BlockId edge_split(Function *fn, BlockId from, uint32_t index, NameId name);

// What a phi of the edge's target takes along it. `edge` is a source and a successor index.
static inline ValueId phi_operand_on(const Function *fn, InstId phi, Edge edge) {
  return inst_arg(inst_at(fn, phi), block_at(fn, edge.block)->succs.at[edge.index].index);
}

// Sets what each phi of the edge's target takes along it, in order.
void phis_set_operands(Function *fn, Edge edge, const ValueId *operands);

typedef enum { EDGE_NORMAL, EDGE_UNWIND, EDGE_ABORT } EdgeKind;
EdgeKind edge_kind(const Function *fn, BlockId from, uint32_t index);

// Replaces the terminator with a jump along its edge `kept`.
void terminator_make_jump(Function *fn, BlockId block, uint32_t kept);
// Replaces the terminator with OP_UNREACHABLE.
void terminator_make_unreachable(Function *fn, BlockId block);

// Removes the blocks that no path from the entry reaches, and returns how many.
uint32_t function_remove_unreachable(Function *fn, Arena *scratch);

static inline bool inst_has_size(const Inst *inst) {
  return (inst->op != OP_PHI) & (inst->op != OP_JUMP) & !inst_is(inst, TRAIT_DEBUG);
}
// The number of those: about what it costs to run each instruction once.
size_t function_size(const Function *fn);

// The blocks as nodes, with edges in the same order. A removed block is an isolated node.
Graph function_graph(Arena *arena, const Function *fn);

#endif
