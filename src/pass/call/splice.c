#include "pass/call/splice.h"
#include "analysis/summary.h"
#include "ir/trail.h"
#include "pass/call/splice_frame.h"
#include "pass/call/splice_unwind.h"

// A body that has been copied to the end of the caller, and is not yet joined to it.
typedef struct {
  BlockId first, last;
  bool grows_stack;
} Body;

typedef struct {
  Function *caller;
  const Function *callee;
  Arena *scratch;
  BlockId callee_last; // before any copy was added
  Effects kept;        // a call that cannot unwind says so of the calls in its callee
  bool keeps_tails;    // and so does one that leaves the caller's slots alone
  ValueId *value_copy;
  BlockId *block_copy;
  InstId call;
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

// The copy is in no block.
static InstId copy_instruction(Copier *copier, InstId id) {
  Function *caller = copier->caller;
  InstId copy = inst_copy(caller, inst_at(copier->callee, id));
  trail_note_copy(caller, (InstCopy){copy, id, copier->callee->symbol, copier->call});
  Inst *inst = inst_at(caller, copy);
  FOR_ARGS(arg, inst) *arg = copy_value(copier, *arg);
  if (inst->dest != NONE) inst_set_dest(caller, copy, copy_value(copier, inst->dest));
  if (inst->op != OP_CALL) return copy; // what an invoke throws may be caught within the callee
  if (!copier->keeps_tails) inst->detail &= ~CALL_TAIL;
  inst->effects &= copier->kept;
  return copy;
}

// Both lists keep their order, so the phis need no change.
static EdgeList copy_edges(Copier *copier, EdgeList edges) {
  EdgeList copy = {NEW_ARRAY(&copier->caller->arena, Edge, edges.count), edges.count, edges.count};
  for (uint32_t i = 0; i < edges.count; i++)
    copy.at[i] = (Edge){copier->block_copy[edges.at[i].block], edges.at[i].index};
  return copy;
}

static Body copy_body(Copier *copier) {
  Function *caller = copier->caller;
  const Function *callee = copier->callee;
  IdVec blocks = {0};
  FOR_BLOCKS(block, callee) {
    vec_push(copier->scratch, &blocks, block);
    if (block == copier->callee_last) break;
  }
  FOR_EACH(BlockId, block, blocks) {
    NameId name = copy_name(copier, block_at(callee, *block)->name);
    copier->block_copy[*block] = block_new(caller, caller->last_block, name);
  }
  FOR_EACH(BlockId, block, blocks) {
    FOR_INSTS(id, callee, *block)
      inst_append(caller, copier->block_copy[*block], copy_instruction(copier, id));
    Block *copy = block_at(caller, copier->block_copy[*block]);
    copy->succs = copy_edges(copier, block_at(callee, *block)->succs);
    copy->preds = copy_edges(copier, block_at(callee, *block)->preds);
    copy->origin = block_at(callee, *block)->origin;
    copy->allowance = block_at(callee, *block)->allowance;
  }
  return (Body){copier->block_copy[callee->entry], caller->last_block, false};
}

// Most callees are one block, whose instructions can go straight before the call.
static bool is_straight(const Function *caller, const Inst *call, const Function *callee) {
  if (call->op != OP_CALL || callee == caller || callee->entry != callee->last_block) return false;
  FOR_EACH(const Inst, inst, callee->insts)
    if (inst->op == OP_ALLOCA && !value_is_constant(callee, inst_arg(inst, 0))) return false;
  return block_terminator(callee, callee->entry)->op == OP_RET;
}

// Returns the result, or NONE.
static ValueId copy_straight(Copier *copier, InstId call) {
  const Function *callee = copier->callee;
  InstId last = block_at(callee, callee->entry)->last;
  FOR_INSTS(id, callee, callee->entry)
    if (id != last) inst_insert_before(copier->caller, call, copy_instruction(copier, id));
  const Inst *ret = inst_at(callee, last);
  return ret->arg_count ? copy_value(copier, inst_arg(ret, 0)) : NONE;
}

static void join_body(Function *caller, Arena *scratch, InstId call, Body body) {
  BlockId head = inst_at(caller, call)->block, placed = head;
  bool is_invoke = inst_at(caller, call)->op == OP_INVOKE;
  BlockId rest = is_invoke ? edge_split(caller, head, 0, NONE)
                           : block_split_before(caller, inst_at(caller, call)->next, NONE);
  edge_redirect(caller, head, 0, body.first, NONE);
  ValueId result = inst_at(caller, call)->dest;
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
  if (is_invoke) {
    lead_to_handler(caller, scratch, head, body.first, rest);
    terminator_make_jump(caller, head, 0);
  } else {
    inst_remove(caller, call);
  }
  if (body.grows_stack) restore_stack(caller, scratch, head, rest);
}

const char *splice_objection(const Function *caller, const Inst *call, const Function *callee) {
  // A callee that may be copied at all has no va_start, and so never sees its variable arguments.
  bool is_variadic = callee->flags & FUNCTION_SPECIAL_CALLS;
  if (!(is_variadic ? call_fills_parameters : call_fits)(caller, call, callee))
    return "the call has another type than the function";
  if (!can_copy_arguments(callee)) return "it copies an argument whose size is not known";
  if (call->op == OP_INVOKE &&
      block_landing_pad(caller, block_succ(caller, call->block, 1)) == NONE)
    return "the call's handler is a funclet";
  return NULL;
}

// Returns the body that is still to be joined, or one that starts with NONE.
static Body copy_callee(PassRun *run, InstId id, const Function *before) {
  Function *caller = run->fn;
  const Function *callee = inst_callee(caller, inst_at(caller, id))->body;
  copy_arguments(caller, run->scratch, id, callee);
  const Inst *call = inst_at(caller, id);
  const Function *extent = callee == caller ? before : callee;
  Copier copier = {caller,
                   callee,
                   run->scratch,
                   extent->last_block,
                   (Effects)(call->effects | ~EFFECT_MAY_UNWIND),
                   call->detail & CALL_TAIL && !callee->by_value,
                   NEW_IDS(run->scratch, extent->values.count),
                   NEW_IDS(run->scratch, extent->blocks.count),
                   id};
  for (uint32_t i = 0; i < callee->params.count; i++)
    copier.value_copy[callee->params.at[i]] = inst_arg(call, i + 1);
  InstId first = caller->insts.count;
  bool straight = is_straight(caller, call, callee);
  ValueId result = straight ? copy_straight(&copier, id) : NONE;
  Body body = straight ? (Body){NONE, NONE, false} : copy_body(&copier);
  const Language *language = run->module->language;
  if (language->note_inlined)
    language->note_inlined(caller, &run->module->workers[run->worker].arena, run->scratch, id,
                           first);
  body.grows_stack = raise_slots(caller, first, straight ? inst_at(caller, id)->block : body.first);
  if (result != NONE) value_replace(caller, inst_at(caller, id)->dest, result);
  if (straight) inst_remove(caller, id);
  return body;
}

void splice_calls(PassRun *run, const InstId *calls, uint32_t count) {
  Function *caller = run->fn;
  Body *bodies = NEW_ARRAY(run->scratch, Body, count);
  const Function before = *caller;
  bool joins = false;
  for (uint32_t i = 0; i < count; i++) {
    ArenaMark mark = arena_mark(run->scratch);
    bodies[i] = copy_callee(run, calls[i], &before);
    joins |= bodies[i].first != NONE;
    arena_release(run->scratch, mark);
  }
  // Last first, so that splitting a block never moves an instruction twice.
  while (count--)
    if (bodies[count].first != NONE) join_body(caller, run->scratch, calls[count], bodies[count]);
  function_apply_replacements(caller);
  if (joins) function_remove_unreachable(caller, run->scratch);
}
