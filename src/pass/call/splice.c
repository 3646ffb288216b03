#include "pass/call/splice.h"

// A body that has been copied to the end of the caller, and is not yet joined to it.
typedef struct {
  BlockId first, last;
} Body;

typedef struct {
  Function *caller;
  const Function *callee;
  Arena *scratch;
  BlockId callee_last; // before any copy was added
  ValueId *value_copy;
  BlockId *block_copy;
} Copier;

static NameId copy_name(Copier *copier, NameId name) {
  const Function *callee = copier->callee;
  if (name == NONE || callee->names.at[name].flags & NAME_NUMBERED) return NONE;
  return name_intern(copier->caller, name_text(callee, name), callee->names.at[name].flags);
}

static ValueId copy_value(Copier *copier, ValueId id) {
  ValueId *copy = &copier->value_copy[id];
  if (*copy != NONE) return *copy;
  Function *caller = copier->caller;
  Value original = *value_at(copier->callee, id);
  NameId name = copy_name(copier, original.name);
  if (original.kind == VALUE_VARIABLE) {
    *copy = value_new_variable(caller, original.type, name);
    value_at(caller, *copy)->flags = original.flags;
  } else {
    *copy = value_import(caller, copier->callee, id);
    if (value_at(caller, *copy)->name == NONE) value_at(caller, *copy)->name = name;
  }
  return *copy;
}

static void copy_instructions(Copier *copier, BlockId block) {
  Function *caller = copier->caller;
  FOR_INSTS(id, copier->callee, block) {
    InstId copy = inst_copy(caller, inst_at(copier->callee, id));
    inst_append(caller, copier->block_copy[block], copy);
    Inst *inst = inst_at(caller, copy);
    FOR_ARGS(arg, inst) *arg = copy_value(copier, *arg);
    if (inst->dest != NONE) inst_set_dest(caller, copy, copy_value(copier, inst->dest));
    if (inst_is_call(inst)) inst->detail &= ~CALL_TAIL;
  }
}

// Both lists keep their order, so the phis need no change.
static EdgeList copy_edges(Copier *copier, EdgeList edges) {
  EdgeList copy = {NEW_ARRAY(&copier->caller->arena, Edge, edges.count), edges.count, edges.count};
  for (uint32_t i = 0; i < edges.count; i++)
    copy.at[i] = (Edge){copier->block_copy[edges.at[i].block], edges.at[i].index};
  return copy;
}

static Body copy_body(Copier *copier, InstId call) {
  Function *caller = copier->caller;
  const Function *callee = copier->callee;
  IdVec blocks = {0};
  for (uint32_t i = 0; i < callee->params.count; i++)
    copier->value_copy[callee->params.at[i]] = inst_arg(inst_at(caller, call), i + 1);
  FOR_BLOCKS(block, callee) {
    vec_push(copier->scratch, &blocks, block);
    if (block == copier->callee_last) break;
  }
  FOR_EACH(BlockId, block, blocks) {
    NameId name = copy_name(copier, block_at(callee, *block)->name);
    copier->block_copy[*block] = block_new(caller, caller->last_block, name);
  }
  FOR_EACH(BlockId, block, blocks) {
    copy_instructions(copier, *block);
    Block *copy = block_at(caller, copier->block_copy[*block]);
    copy->succs = copy_edges(copier, block_at(callee, *block)->succs);
    copy->preds = copy_edges(copier, block_at(callee, *block)->preds);
    copy->origin = block_at(callee, *block)->origin;
  }
  return (Body){copier->block_copy[callee->entry], caller->last_block};
}

// A slot outside the first block would grow the stack each time that it ran.
static void raise_slots(Function *caller, BlockId block) {
  FOR_INSTS(id, caller, block)
    if (inst_at(caller, id)->op == OP_ALLOCA)
      inst_move_before(caller, block_at(caller, caller->entry)->first, id);
}

static void join_body(Function *caller, InstId call, Body body) {
  BlockId head = inst_at(caller, call)->block, placed = head;
  BlockId rest = block_split_before(caller, inst_at(caller, call)->next, NONE);
  edge_redirect(caller, head, 0, body.first, NONE);
  ValueId result = inst_at(caller, call)->dest;
  inst_remove(caller, call);
  if (result != NONE) phi_new(caller, rest, result, NONE);
  for (BlockId block = body.first, next; placed != body.last; placed = block, block = next) {
    next = block_at(caller, block)->next;
    block_move_after(caller, block, placed);
    const Inst *last = block_terminator(caller, block);
    if (last->op != OP_RET) continue;
    ValueId returned = last->arg_count ? inst_arg(last, 0) : NONE;
    inst_remove(caller, block_at(caller, block)->last);
    block_end_with_jump(caller, block, rest, NONE);
    if (returned != NONE) phis_set_operands(caller, (Edge){block, 0}, &returned);
  }
  raise_slots(caller, body.first);
}

void splice_calls(Function *caller, Arena *scratch, const InstId *calls, uint32_t count) {
  const Language *language = caller->module->language;
  Body *bodies = NEW_ARRAY(scratch, Body, count);
  BlockId own_last = caller->last_block;
  uint32_t own_values = caller->values.count, own_blocks = caller->blocks.count;
  for (uint32_t i = 0; i < count; i++) {
    ArenaMark mark = arena_mark(scratch);
    const Function *callee = inst_callee(caller, inst_at(caller, calls[i]))->body;
    bool is_self = callee == caller;
    Copier copier = {caller,
                     callee,
                     scratch,
                     is_self ? own_last : callee->last_block,
                     NEW_IDS(scratch, is_self ? own_values : callee->values.count),
                     NEW_IDS(scratch, is_self ? own_blocks : callee->blocks.count)};
    InstId first = caller->insts.count;
    bodies[i] = copy_body(&copier, calls[i]);
    if (language->note_inlined)
      language->note_inlined(caller, &caller->module->arena, scratch, calls[i], first);
    arena_release(scratch, mark);
  }
  // Last first, so that splitting a block never moves an instruction twice.
  while (count--) join_body(caller, calls[count], bodies[count]);
}
