// Works upwards from the ends of a join's predecessors, for as long as they all do the same.
#include "analysis/alias.h"
#include "analysis/use_counts.h"
#include "pass/cost.h"
#include "pass/pass.h"

enum { MOST_PREDS = 8, MOST_PHIS = 32, MOST_SUNK = 32 };

typedef struct {
  PassRun *run;
  Function *fn;
  IdVec uses; // never too low
  BlockId join;
  uint32_t count;           // of its predecessors
  InstId twins[MOST_PREDS]; // the last instruction of each
} Sinker;

static const Inst *twin(const Sinker *sinker, uint32_t index) {
  return inst_at(sinker->fn, sinker->twins[index]);
}

static bool can_move(const Function *fn, const Inst *inst) {
  if (inst->op != OP_CALL) return inst_is(inst, TRAIT_EXPRESSION) || inst_is_plain_access(inst);
  return inst_callee(fn, inst) && !(inst->effects & EFFECT_CONVERGENT) &&
         !(inst->detail & (CALL_NO_MERGE | CALL_NO_DUPLICATE | CALL_RETURNS_TWICE | CALL_MUST_TAIL |
                           CALL_HAS_BUNDLES | CALL_BY_VALUE));
}

static bool are_alike(const Function *fn, const Inst *a, const Inst *b) {
  if (a->op != b->op || a->arg_count != b->arg_count || a->detail != b->detail ||
      a->effects != b->effects || (a->dest == NONE) != (b->dest == NONE) || !can_move(fn, b))
    return false;
  for (uint32_t i = 0; i < a->arg_count; i++)
    if (value_at(fn, inst_arg(a, i))->type != value_at(fn, inst_arg(b, i))->type) return false;
  return a->dest == NONE || value_at(fn, a->dest)->type == value_at(fn, b->dest)->type;
}

static bool find_twins(Sinker *sinker) {
  Function *fn = sinker->fn;
  for (uint32_t i = 0; i < sinker->count; i++) {
    InstId id = block_terminator(fn, block_pred(fn, sinker->join, i))->prev;
    while (id != NONE && inst_is(inst_at(fn, id), TRAIT_DEBUG)) id = inst_at(fn, id)->prev;
    if (id == NONE) return false;
    sinker->twins[i] = id;
    inst_resolve_args(fn, inst_at(fn, id));
    if (!are_alike(fn, twin(sinker, 0), twin(sinker, i))) return false;
  }
  return true;
}

// Whether the results go only into one phi, which is then `*phi`, or nowhere.
static bool find_phi(const Sinker *sinker, InstId *phi) {
  Function *fn = sinker->fn;
  *phi = NONE;
  if (twin(sinker, 0)->dest == NONE) return true;
  unsigned searched = 0;
  FOR_PHIS(id, fn, sinker->join) {
    if (++searched > MOST_PHIS) return false;
    if (value_resolve(fn, inst_arg(inst_at(fn, id), 0)) == twin(sinker, 0)->dest) *phi = id;
  }
  for (uint32_t i = 0; i < sinker->count; i++) {
    ValueId result = twin(sinker, i)->dest;
    if (sinker->uses.at[result] != (*phi != NONE) ||
        (*phi != NONE && value_resolve(fn, inst_arg(inst_at(fn, *phi), i)) != result))
      return false;
  }
  return true;
}

// Some operands must be constants, and others are much cheaper as such. An address that is chosen
// at run time hides from alias analysis and instruction selection what it was.
static bool may_vary(const Function *fn, const Inst *inst, uint32_t position) {
  ValueId operand = inst_arg(inst, position);
  if (value_at(fn, operand)->type == TYPE_TOKEN || value_at(fn, operand)->flags & VALUE_MAY_FAULT)
    return false;
  const Inst *def = value_def(fn, operand);
  if (def && def->op == OP_ALLOCA) return false;
  switch (inst->op) {
  case OP_CALL: return position && inst_intrinsic(fn, inst) == INTRINSIC_NONE;
  case OP_STORE: return position;
  case OP_LOAD:
  case OP_GEP: return false;
  case OP_ADD:
  case OP_SUB:
  case OP_AND:
  case OP_OR:
  case OP_XOR: return true;
  default: return value_is_local(fn, operand);
  }
}

// Whether the twins differ in at most one operand, which is then `*varying`.
static bool find_varying(const Sinker *sinker, uint32_t *varying) {
  const Function *fn = sinker->fn;
  *varying = NONE;
  for (uint32_t position = 0; position < twin(sinker, 0)->arg_count; position++) {
    bool differs = false, may_differ = true;
    for (uint32_t i = 0; i < sinker->count; i++) {
      differs |= inst_arg(twin(sinker, i), position) != inst_arg(twin(sinker, 0), position);
      may_differ &= may_vary(fn, twin(sinker, i), position);
    }
    if (differs && (!may_differ || *varying != NONE)) return false;
    if (differs) *varying = position;
  }
  return true;
}

static bool say_the_same(const Sinker *sinker) {
  const Language *language = sinker->fn->module->language;
  if (twin(sinker, 0)->op != OP_CALL || !language->calls_say_the_same) return true;
  for (uint32_t i = 1; i < sinker->count; i++)
    if (!language->calls_say_the_same(sinker->fn, twin(sinker, 0), twin(sinker, i))) return false;
  return true;
}

static void set_uses(Sinker *sinker, ValueId value, uint32_t count) {
  while (sinker->uses.count <= value) vec_push(sinker->run->scratch, &sinker->uses, 0);
  sinker->uses.at[value] = count;
}

static ValueId join_operands(Sinker *sinker, uint32_t position) {
  Function *fn = sinker->fn;
  ValueId joined =
      value_new_variable(fn, value_at(fn, inst_arg(twin(sinker, 0), position))->type, NONE);
  InstId phi = phi_new(fn, sinker->join, joined, NONE);
  for (uint32_t i = 0; i < sinker->count; i++)
    inst_args(inst_at(fn, phi))[i] = inst_arg(twin(sinker, i), position);
  set_uses(sinker, joined, 1);
  return joined;
}

// The first twin stays, under the phi's name. Debug records of the old results lose their values.
static void sink(Sinker *sinker, InstId phi, uint32_t varying) {
  Function *fn = sinker->fn;
  InstId kept = sinker->twins[0];
  REMARK(sinker->run, kept, "sank %I into %B: every way there ends with its like", kept,
         sinker->join);
  ValueId joined = varying != NONE ? join_operands(sinker, varying) : NONE;
  Inst *inst = inst_at(fn, kept);
  if (varying != NONE) inst_args(inst)[varying] = joined;
  bool keeps_type = inst_is_plain_access(inst) && !(inst->flags & FLAG_MOVED);
  for (uint32_t i = 0; i < sinker->count; i++) {
    if (twin(sinker, i)->dest != NONE)
      value_replace(fn, twin(sinker, i)->dest,
                    value_undefined(fn, value_at(fn, inst->dest)->type, VALUE_POISON));
    if (!i) continue;
    keeps_type = keeps_type && have_same_type_tag(fn, inst, twin(sinker, i));
    inst->flags &= twin(sinker, i)->flags | ~FLAGS_PROMISES;
    for (uint32_t position = 0; position < inst->arg_count; position++)
      if (position != varying && value_is_local(fn, inst_arg(inst, position)))
        sinker->uses.at[inst_arg(inst, position)]--;
    inst_remove(fn, sinker->twins[i]);
  }
  inst->flags |= keeps_type ? FLAG_MERGED : FLAG_MOVED;
  if (inst->dest != NONE) {
    ValueId result = phi != NONE ? inst_at(fn, phi)->dest : value_new_version(fn, inst->dest);
    if (phi != NONE) inst_remove(fn, phi);
    if (phi == NONE) set_uses(sinker, result, 0);
    inst_set_dest(fn, kept, result);
  }
  inst_move_before(fn, block_first_after_phis(fn, sinker->join), kept);
}

// A loop's header is left alone, since what comes round may be made from its own phis.
static bool is_plain_join(PassRun *run, BlockId block) {
  const Function *fn = run->fn;
  const Order *order = analyses_order(run->analyses);
  EdgeList preds = block_at(fn, block)->preds;
  if (preds.count < 2 || preds.count > MOST_PREDS) return false;
  FOR_EACH(Edge, edge, preds)
    if (block_terminator(fn, edge->block)->op != OP_JUMP ||
        order->position[edge->block] >= order->position[block])
      return false;
  return true;
}

static bool run_sink_common(PassRun *run) {
  Function *fn = run->fn;
  Sinker sinker = {.run = run, .fn = fn};
  bool changed = false;
  FOR_EACH(const Node, block, analyses_order(run->analyses)->reverse_postorder) {
    if (!is_plain_join(run, *block)) continue;
    sinker.join = *block;
    sinker.count = block_at(fn, *block)->preds.count;
    for (unsigned sunk = 0; sunk < MOST_SUNK && find_twins(&sinker); sunk++) {
      if (!sinker.uses.count)
        sinker.uses = (IdVec){count_uses(run->scratch, fn), fn->values.count, fn->values.count};
      InstId phi;
      uint32_t varying;
      if (!find_varying(&sinker, &varying) || !find_phi(&sinker, &phi) || !say_the_same(&sinker))
        break;
      sink(&sinker, phi, varying);
      changed = true;
    }
  }
  return changed;
}

static bool may_have_join(const Function *fn) {
  return fn->entry != fn->last_block && !(fn->flags & FUNCTION_HAS_FUNCLETS);
}

const Pass pass_sink_common = {
    .name = "sink-common",
    .summary = "do once, after a join, what every way into it ends with",
    .textbook_name = "tail merging",
    .llvm_name = "simplifycfg",
    .description = "Where all predecessors of a block end with the same store, load, call or "
                   "expression, but for one operand, it moves into the block, and a phi chooses "
                   "that operand. That leaves less code, and arms that if-convert can flatten.",
    .follows = "gvn",
    .form = FORM_SSA,
    .needs_reachable = true,
    .preserves_cfg = true,
    .suits = has_back_end,
    .applies = may_have_join,
    .run_on_function = run_sink_common,
};
