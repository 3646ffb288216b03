// `df.py cprop` knows only what `const` assigns: it works out no operation, and rules out no
// branch. Such an answer is held against that part of ours.
#include "report/compare/difference.h"

static const Inst *last_assignment(const Subject *subject, Node node, ValueId variable) {
  const Function *fn = subject->cfg.fn;
  const Inst *last = NULL;
  if (!shown_cfg_is_block(&subject->cfg, node)) return NULL;
  FOR_INSTS(id, fn, subject->cfg.block[node])
    if (inst_at(fn, id)->dest == variable) last = inst_at(fn, id);
  return last;
}

// Whether all assignments that reach the start or end of the block are `const` of one value.
static bool is_plain(const Subject *subject, Node start, bool is_at_end, ValueId variable) {
  const Graph *graph = &subject->cfg.graph;
  ArenaMark mark = arena_mark(subject->scratch);
  BitWord *is_seen = bitset_new(subject->scratch, graph->node_count);
  NodeSpan first = is_at_end ? (NodeSpan){&start, 1} : graph_preds(graph, start);
  IdVec stack = {0};
  FOR_EACH(const Node, node, first) vec_push(subject->scratch, &stack, *node);
  ValueId value = NONE;
  bool holds = true;
  while (stack.count && holds) {
    Node node = stack.at[--stack.count];
    if (!bitset_insert(is_seen, node)) continue;
    const Inst *inst = last_assignment(subject, node, variable);
    if (inst) {
      holds = inst->op == OP_CONST && (value == NONE || value == inst_arg(inst, 0));
      if (holds) value = inst_arg(inst, 0);
    } else {
      FOR_EACH(const Node, pred, graph_preds(graph, node))
        vec_push(subject->scratch, &stack, *pred);
    }
  }
  arena_release(subject->scratch, mark);
  return holds;
}

static AnswerField plain_part(const Subject *subject, Node node, const AnswerField *ours,
                              const AnswerField *theirs, bool *folds) {
  AnswerField part = {.key = ours->key};
  FOR_EACH(const Str, member, ours->members) {
    Str name = str_between(member->at, memmem(member->at, member->length, ": ", 2));
    if (is_plain(subject, node, str_equal(ours->key, STR("out")), subject_variable(subject, name)))
      vec_push(subject->arena, &part.members, *member);
    else
      *folds |= field_has(theirs, *member);
  }
  return part;
}

const FunctionAnswer *without_folding(const Subject *subject, const FunctionAnswer *theirs,
                                      bool *folds) {
  Arena *arena = subject->arena;
  FunctionAnswer *plain = NEW(arena, FunctionAnswer);
  *plain = (FunctionAnswer){.name = subject->ours->name};
  uint32_t count = plain->rows.count = plain->rows.capacity = subject->ours->rows.count;
  plain->rows.at =
      memcpy(NEW_ARRAY(arena, AnswerRow, count), subject->ours->rows.at, count * sizeof(AnswerRow));
  FOR_EACH(const AnswerRow, row, theirs->rows) {
    Node node = subject_node(subject, row->name);
    if (node == NONE) continue;
    const AnswerRow *ours = subject_row(subject, node);
    AnswerRow part = {ROW_BLOCK, ours->name, {0}};
    if (field_has(row_field(ours, STR("executable")), STR("true")))
      FOR_EACH(const AnswerField, field, row->fields)
        vec_push(arena, &part.fields,
                 plain_part(subject, node, row_field(ours, field->key), field, folds));
    plain->rows.at[node - NODE_FIRST_BLOCK] = part;
  }
  return plain;
}
