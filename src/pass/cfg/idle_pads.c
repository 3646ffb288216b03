#include "pass/cfg/idle_pads.h"

enum { MOST_BLOCKS = 6, MOST_INSTS = 32, EXCEPTION_FIELDS = 2 };

// The way from the pad on: each block, and which of its predecessors it is entered from.
typedef struct {
  Edge entries[MOST_BLOCKS];
  uint32_t length;
} Way;

// The instruction that makes the value on this way, or null.
static const Inst *maker(Function *fn, const Way *way, ValueId value) {
  const Inst *def = value_def(fn, value_resolve(fn, value));
  for (uint32_t i = way->length; i-- && def && def->op == OP_PHI;)
    if (def->block == way->entries[i].block)
      def = value_def(fn, value_resolve(fn, inst_arg(def, way->entries[i].index)));
  return def;
}

// A front end takes the exception apart, and puts it together again to resume.
static bool is_exception(Function *fn, const Way *way, ValueId value, const Inst *pad) {
  const Inst *def = maker(fn, way, value);
  if (def == pad || value_type(fn, pad->dest)->count != EXCEPTION_FIELDS) return def == pad;
  for (uint32_t field = EXCEPTION_FIELDS; field--; def = maker(fn, way, inst_arg(def, 0))) {
    if (!def || def->op != OP_INSERTVALUE || !value_equals(fn, inst_arg(def, 2), field))
      return false;
    const Inst *part = maker(fn, way, inst_arg(def, 1));
    if (!part || part->op != OP_EXTRACTVALUE || part->arg_count != 2 || def->arg_count != 3 ||
        !value_equals(fn, inst_arg(part, 1), field) || maker(fn, way, inst_arg(part, 0)) != pad)
      return false;
  }
  return true;
}

// The frame goes anyway, with all its slots.
static bool is_idle(const Function *fn, const Inst *inst) {
  return inst_is(inst, TRAIT_DEBUG | TRAIT_EXPRESSION) || inst->op == OP_PHI ||
         (inst->op == OP_CALL && inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME);
}

bool unwinds_to_idle_pad(Function *fn, BlockId block) {
  Way way = {{block_at(fn, block)->succs.at[1]}, 1};
  const Inst *pad = NULL;
  InstId id = block_at(fn, way.entries->block)->first;
  for (unsigned steps = 0; steps < MOST_INSTS; steps += !inst_is(inst_at(fn, id), TRAIT_DEBUG)) {
    const Inst *inst = inst_at(fn, id);
    id = inst->next;
    if (inst->op == OP_RESUME) return pad && is_exception(fn, &way, inst_arg(inst, 0), pad);
    if (inst->op == OP_LANDINGPAD && !inst->arg_count && inst->dest != NONE) {
      pad = inst;
    } else if (inst->op == OP_JUMP && way.length < MOST_BLOCKS) {
      way.entries[way.length] = block_at(fn, inst->block)->succs.at[0];
      id = block_at(fn, way.entries[way.length++].block)->first;
    } else if (!is_idle(fn, inst)) {
      return false;
    }
  }
  return false;
}
