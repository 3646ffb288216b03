// The conventions of dom.py and df.py, in the examples of the Bril course.
#include "report/compare/difference.h"

static void add_name(Subject *subject, Str name, Node node) {
  if (intern(subject->arena, &subject->names, name) == subject->node_of_name.count)
    vec_push(subject->arena, &subject->node_of_name, node);
}

// The first of b1, b2 and so on that is free.
static void add_fresh_name(Subject *subject, const char *stem, unsigned *count, Node node) {
  Out name = out_to_memory(subject->arena);
  do {
    out_clear(&name);
    out_printf(&name, "%s%u", stem, ++*count);
  } while (subject_node(subject, out_text(&name)) != NONE);
  add_name(subject, out_text(&name), node);
}

void subject_name_blocks(Subject *subject) {
  const ShownCfg *cfg = &subject->cfg;
  unsigned unlabelled = 0, entries = 0;
  for (Node node = NODE_FIRST_BLOCK; node < cfg->return_node; node++)
    add_name(subject, subject_name(subject, node), node);
  for (Node node = NODE_FIRST_BLOCK; node < cfg->return_node; node++)
    if (block_at(cfg->fn, cfg->block[node])->name == NONE)
      add_fresh_name(subject, "b", &unlabelled, node);
  add_fresh_name(subject, "entry", &entries, NODE_ENTRY);
}

// The course adds an entry block, and has results of its own for blocks that cannot be reached.
static bool is_compared(const Subject *subject, Node node) {
  return node == NONE || (node != NODE_ENTRY && bitset_has(subject->reachable, node));
}

// dom.py takes every block to dominate one that cannot be reached.
static bool follows_unreachable(const Subject *subject, Node node) {
  if (node == NONE) return false;
  FOR_EACH(const Node, pred, graph_preds(&subject->cfg.graph, node))
    if (!bitset_has(subject->reachable, *pred)) return true;
  return false;
}

static AnswerField blocks_of_dom_py(const Subject *subject, const AnswerRow *row, Node node,
                                    Str key) {
  AnswerField field = {.key = key};
  bool is_frontier = str_equal(key, STR("frontier"));
  FOR_EACH(const Str, member, row->fields.at[0].members) {
    Node other = subject_node(subject, *member);
    if (!is_compared(subject, other) ||
        (is_frontier && node != NONE && follows_unreachable(subject, other) &&
         !field_has(row_field(subject_row(subject, node), key), subject_name(subject, other))))
      continue;
    vec_push(subject->arena, &field.members, *member);
  }
  return field;
}

// A tree's lists of children become each block's `idom`.
static void turn_tree_round(const Subject *subject, FunctionAnswer *answer) {
  Arena *arena = subject->arena;
  AnswerField *parents = NEW_ZEROED(arena, AnswerField, subject->cfg.graph.node_count);
  FOR_EACH(const AnswerRow, row, answer->rows)
    FOR_EACH(const Str, child, row->fields.at[0].members)
      if (subject_node(subject, *child) != NONE)
        vec_push(arena, &parents[subject_node(subject, *child)].members, row->name);
  FOR_EACH(AnswerRow, row, answer->rows) {
    if (subject_node(subject, row->name) != NONE)
      row->fields.at[0] = parents[subject_node(subject, row->name)];
    row->fields.at[0].key = STR("idom");
  }
}

FunctionAnswer from_dom_py(const Subject *subject, const FunctionAnswer *theirs, DomLists lists) {
  FunctionAnswer answer = {0};
  FOR_EACH(const AnswerRow, row, theirs->rows) {
    Node node = subject_node(subject, row->name);
    if (!is_compared(subject, node)) continue;
    AnswerRow ours = {ROW_BLOCK, row->name, {0}};
    Str key = lists == LISTS_FRONTIER ? STR("frontier") : STR("dominators");
    vec_push(subject->arena, &ours.fields, blocks_of_dom_py(subject, row, node, key));
    vec_push(subject->arena, &answer.rows, ours);
  }
  if (lists == LISTS_CHILDREN) turn_tree_round(subject, &answer);
  return answer;
}

static bool ends_with(Str text, Str ending) {
  return text.length >= ending.length &&
         str_equal((Str){text.at + text.length - ending.length, ending.length}, ending);
}

// Python writes `True`, a character without quotes, and a whole float with or without its point.
// Returns nothing for `?`.
static Str constant_of_df_py(const Subject *subject, const AnswerField *ours, Str entry) {
  static const struct {
    const char *theirs, *ours;
  } endings[] = {{": True", ": true"}, {": False", ": false"}, {".0", ""}, {"", ".0"}};
  if (ends_with(entry, STR(": ?"))) return STR("");
  Out text = out_to_memory(subject->arena);
  for (size_t i = 0; i < COUNT_OF(endings); i++) {
    if (!ends_with(entry, str_of(endings[i].theirs))) continue;
    out_clear(&text);
    out_printf(&text, "%.*s%s", (int)(entry.length - strlen(endings[i].theirs)), entry.at,
               endings[i].ours);
    if (endings[i].ours[0] == ':' || field_has(ours, out_text(&text))) return out_text(&text);
  }
  const char *colon = memchr(entry.at, ':', entry.length);
  if (!colon || colon + 2 >= entry.at + entry.length) return entry;
  out_clear(&text);
  out_printf(&text, "%.*s'%.*s'", STR_ARGS(str_between(entry.at, colon + 2)),
             STR_ARGS(str_between(colon + 2, entry.at + entry.length)));
  return field_has(ours, out_text(&text)) ? out_text(&text) : entry;
}

static bool is_assigned_unreachably(const Subject *subject, Str name) {
  const ShownCfg *cfg = &subject->cfg;
  ValueId variable = subject_variable(subject, name);
  FOR_EACH(const Inst, inst, cfg->fn->insts)
    if (variable != NONE && inst->dest == variable && inst->block != NONE &&
        !bitset_has(subject->reachable, shown_cfg_node(cfg, inst->block)))
      return true;
  return false;
}

// `df.py defined` lists the variables of which some assignment reaches a place, and says neither
// which, nor anything of parameters. So a variable stands for all of its definitions that we have.
static void add_definitions(const Subject *subject, AnswerField *field, const AnswerField *theirs,
                            const AnswerField *ours) {
  BitWord *is_used = bitset_new(subject->arena, theirs->members.count);
  Interner listed = {0};
  FOR_EACH(const Str, member, theirs->members) intern(subject->arena, &listed, *member);
  FOR_EACH(const Str, definition, ours->members) {
    const char *at = memrchr(definition->at, '@', definition->length);
    uint32_t id = interner_find(&listed, str_between(definition->at, at));
    bool is_parameter =
        subject_node(subject, str_between(at + 1, definition->at + definition->length)) == NONE;
    if (id != NONE) bitset_add(is_used, id);
    if (id != NONE || is_parameter) vec_push(subject->arena, &field->members, *definition);
  }
  for (uint32_t id = 0; id < listed.strings.count; id++)
    if (!bitset_has(is_used, id) && !is_assigned_unreachably(subject, listed.strings.at[id]))
      vec_push(subject->arena, &field->members, listed.strings.at[id]);
}

static AnswerField set_of_df_py(const Subject *subject, const AnswerField *theirs,
                                const AnswerField *ours) {
  AnswerField field = {.key = theirs->key};
  bool names_blocks = false;
  FOR_EACH(const Str, member, theirs->members)
    names_blocks |= memchr(member->at, '@', member->length) != NULL;
  if (subject->kind == SL_REPORT_REACHING && !names_blocks) {
    add_definitions(subject, &field, theirs, ours);
    return field;
  }
  FOR_EACH(const Str, member, theirs->members) {
    Str text =
        subject->kind == SL_REPORT_CONSTANTS ? constant_of_df_py(subject, ours, *member) : *member;
    const char *colon = memchr(text.at, ':', text.length);
    bool is_excused = colon && subject->kind == SL_REPORT_CONSTANTS && !field_has(ours, text) &&
                      is_assigned_unreachably(subject, str_between(text.at, colon));
    if (text.length && !is_excused) vec_push(subject->arena, &field.members, text);
  }
  return field;
}

FunctionAnswer from_df_py(const Subject *subject, const AnswerRow *rows, uint32_t count) {
  FunctionAnswer answer = {0};
  for (const AnswerRow *row = rows; row < rows + count; row++) {
    Node node = subject_node(subject, row->name);
    if (!is_compared(subject, node)) continue;
    AnswerRow turned = {ROW_BLOCK, row->name, {0}};
    FOR_EACH(const AnswerField, field, row->fields)
      if (node != NONE)
        vec_push(subject->arena, &turned.fields,
                 set_of_df_py(subject, field, row_field(subject_row(subject, node), field->key)));
    vec_push(subject->arena, &answer.rows, turned);
  }
  return answer;
}
