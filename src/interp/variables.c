#include "interp/variables.h"
#include "analysis/unset.h"

typedef struct {
  uint8_t result, operands[2];
} Signature;

// TAG_UNSET, and so each missing row, stands for "no rule".
static const Signature signatures[OPCODE_COUNT] = {
    [OP_UNDEF] = {TAG_UNDEF, {0}},
    [OP_ADD] = {TAG_INT, {TAG_INT, TAG_INT}},
    [OP_SUB] = {TAG_INT, {TAG_INT, TAG_INT}},
    [OP_MUL] = {TAG_INT, {TAG_INT, TAG_INT}},
    [OP_DIV] = {TAG_INT, {TAG_INT, TAG_INT}},
    [OP_AND] = {TAG_BOOL, {TAG_BOOL, TAG_BOOL}},
    [OP_OR] = {TAG_BOOL, {TAG_BOOL, TAG_BOOL}},
    [OP_NOT] = {TAG_BOOL, {TAG_BOOL}},
    [OP_FADD] = {TAG_FLOAT, {TAG_FLOAT, TAG_FLOAT}},
    [OP_FSUB] = {TAG_FLOAT, {TAG_FLOAT, TAG_FLOAT}},
    [OP_FMUL] = {TAG_FLOAT, {TAG_FLOAT, TAG_FLOAT}},
    [OP_FDIV] = {TAG_FLOAT, {TAG_FLOAT, TAG_FLOAT}},
    [OP_ICMP] = {TAG_BOOL, {TAG_INT, TAG_INT}},
    [OP_FCMP] = {TAG_BOOL, {TAG_FLOAT, TAG_FLOAT}},
    [OP_CCMP] = {TAG_BOOL, {TAG_CHAR, TAG_CHAR}},
    [OP_FLOAT_TO_BITS] = {TAG_INT, {TAG_FLOAT}},
    [OP_BITS_TO_FLOAT] = {TAG_FLOAT, {TAG_INT}},
    [OP_CHAR_TO_INT] = {TAG_INT, {TAG_CHAR}},
    [OP_INT_TO_CHAR] = {TAG_CHAR, {TAG_INT}},
    [OP_PTRADD] = {TAG_POINTER, {TAG_POINTER, TAG_INT}},
    [OP_ALLOC] = {TAG_POINTER, {TAG_INT}},
    [OP_FREE] = {0, {TAG_POINTER}},
    [OP_LOAD] = {0, {TAG_POINTER}},
    [OP_STORE] = {0, {TAG_POINTER}},
    [OP_BRANCH] = {0, {TAG_BOOL}},
    [OP_GUARD] = {0, {TAG_BOOL}},
};

Tag operand_tag(Opcode op, uint32_t index) {
  return index < 2 && signatures[op].operands[index] ? signatures[op].operands[index] : TAG_ANY;
}

Tag result_tag(Opcode op) { return signatures[op].result ? signatures[op].result : TAG_ANY; }

enum { WANTED = 1 }; // in place of a slot, until they are handed out

typedef struct {
  BlockId last_assigned_in;
  uint32_t calls_before; // the latest assignment
  // Variables that are copied to one another form a class, whose leader knows all their tags.
  ValueId leader;
  TagSet tags;
  bool feeds_phi;
} Facts;

typedef struct {
  Arena *arena;
  const Function *fn;
  bool trust_loads;
  Variable *variables;
  Facts *facts;
  uint32_t calls;      // so far
  uint32_t most_aside; // the operands of a call, or the phis of a block
} Survey;

static Facts *class_of(Facts *facts, ValueId value) {
  while (facts[value].leader != value)
    value = facts[value].leader = facts[facts[value].leader].leader;
  return &facts[value];
}

static void note_reads(Survey *survey, const Inst *inst) {
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    ValueId value = inst_arg(inst, i);
    if (value_at(survey->fn, value)->kind != VALUE_SYMBOL) survey->variables[value].slot = WANTED;
    if (!value_is_local(survey->fn, value)) continue;
    if (inst->op == OP_PHI)
      survey->variables[value].crosses = survey->facts[value].feeds_phi = true;
    else if (survey->facts[value].last_assigned_in != inst->block)
      survey->variables[value].crosses = true;
    else if (survey->facts[value].calls_before != survey->calls)
      survey->variables[value].outlives_call = true;
  }
}

static void note_assignment(Survey *survey, const Inst *inst) {
  Facts *facts = &survey->facts[inst->dest];
  survey->variables[inst->dest].slot = WANTED;
  if (inst->op == OP_PHI) {
    survey->variables[inst->dest].crosses = true; // it is assigned on the edges
    if (inst->block == survey->fn->entry) survey->variables[inst->dest].may_be_unset = true;
  }
  facts->last_assigned_in = inst->block;
  facts->calls_before = survey->calls;
}

static Tag fixed_tag(const Function *fn, ValueId value) {
  return value_is_constant(fn, value) ? type_tag(fn->module, value_at(fn, value)->type) : TAG_UNDEF;
}

static void note_copy(Survey *survey, ValueId dest, ValueId source) {
  Facts *to = class_of(survey->facts, dest);
  if (!value_is_local(survey->fn, source)) {
    to->tags |= tags_accepted(fixed_tag(survey->fn, source));
    return;
  }
  Facts *from = class_of(survey->facts, source);
  from->tags |= to->tags;
  to->leader = from->leader;
}

static void note_tags(Survey *survey, const Inst *inst) {
  const Function *fn = survey->fn;
  Tag tag = result_tag(inst->op);
  switch (inst->op) {
  case OP_CONST:
  case OP_COPY:
  case OP_SET:
  case OP_GET:
  case OP_PHI:
    FOR_ARGS(arg, inst) note_copy(survey, inst->dest, *arg);
    return;
  case OP_LOAD:
  case OP_CALL:
    if (inst->op == OP_CALL || survey->trust_loads)
      tag = type_tag(fn->module, value_at(fn, inst->dest)->type);
    break;
  default: break;
  }
  class_of(survey->facts, inst->dest)->tags |= tags_accepted(tag);
}

static void survey_instructions(Survey *survey) {
  const Function *fn = survey->fn;
  for (ValueId value = 0; value < fn->values.count; value++)
    survey->facts[value] = (Facts){NONE, 0, value, 0, false};
  FOR_EACH(ValueId, param, fn->params)
    survey->facts[*param].tags = tags_accepted(type_tag(fn->module, value_at(fn, *param)->type));
  FOR_BLOCKS(block, fn) {
    uint32_t phis = 0;
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      note_reads(survey, inst);
      survey->calls += inst->op == OP_CALL;
      phis += inst->op == OP_PHI;
      survey->most_aside = MAX(survey->most_aside, inst->op == OP_CALL ? inst->arg_count : phis);
      if (inst->dest == NONE) continue;
      note_assignment(survey, inst);
      note_tags(survey, inst);
    }
  }
}

static void mark_unset(Survey *survey) {
  const Function *fn = survey->fn;
  const BitWord *unset = find_unset_reads(survey->arena, fn);
  for (ValueId value = 0; value < fn->values.count; value++) {
    Variable *variable = &survey->variables[value];
    const Facts *facts = &survey->facts[value];
    if (!value_is_local(fn, value)) continue;
    // A failed guard can undo any assignment, and phis are too rare to be worth a proof.
    if (fn->flags & FUNCTION_SPECULATES) variable->crosses = true;
    if (facts->feeds_phi || fn->flags & FUNCTION_SPECULATES || bitset_has(unset, value))
      variable->may_be_unset = true;
    // Only a phi passes on the lack of a value.
    if (facts->feeds_phi) class_of(survey->facts, value)->tags |= TAG_BIT(TAG_UNSET);
  }
}

static Tag settled_tag(Survey *survey, ValueId value) {
  if (!value_is_local(survey->fn, value)) return fixed_tag(survey->fn, value);
  TagSet tags = class_of(survey->facts, value)->tags;
  bool is_single = tags & TAGS_USABLE && !(tags & (tags - 1));
  return is_single && !survey->variables[value].may_be_unset ? (Tag)__builtin_ctz(tags) : TAG_ANY;
}

static uint32_t place(Survey *survey, uint32_t offset, bool lasting) {
  for (ValueId id = 0; id < survey->fn->values.count; id++) {
    Variable *variable = &survey->variables[id];
    if (variable->slot != WANTED || lasting != (variable->crosses || variable->outlives_call))
      continue;
    variable->slot = offset;
    offset += sizeof(Slot);
  }
  return offset;
}

Variables variables_build(Arena *arena, const Function *fn, bool trust_loads) {
  Survey survey = {.arena = arena,
                   .fn = fn,
                   .trust_loads = trust_loads,
                   .variables = NEW_ZEROED(arena, Variable, fn->values.count),
                   .facts = NEW_ARRAY(arena, Facts, fn->values.count)};
  survey_instructions(&survey);
  mark_unset(&survey);
  for (ValueId value = 0; value < fn->values.count; value++)
    survey.variables[value].tag = settled_tag(&survey, value);
  uint32_t offset = sizeof(Slot);
  FOR_EACH(ValueId, param, fn->params) {
    survey.variables[*param].slot = offset;
    offset += sizeof(Slot);
  }
  uint32_t frame_size = place(&survey, offset, true);
  uint32_t temporaries = frame_size + (1 + survey.most_aside) * sizeof(Slot);
  Variables variables = {survey.variables, frame_size, place(&survey, temporaries, false)};
  arena_discard(arena, survey.facts, sizeof(Facts) * fn->values.count);
  return variables;
}
