// Why a set has a member, or lacks one: a path that shows it, or else the definition.
#include "report/compare/difference.h"
#include "report/facts.h"

typedef struct {
  Out *out;
  const Subject *subject;
  const Graph *graph;
  Difference difference;
  Str block;      // the name of that with the difference
  uint8_t *roles; // of each node in the next search
} Explanation;

enum { PASSABLE, BARRED, GOAL };

#define SAY(e, ...) out_printf((e)->out, "  " __VA_ARGS__)
#define NAME(e, node) STR_ARGS(subject_name((e)->subject, node))

static void clear_roles(Explanation *e, uint8_t role) {
  memset(e->roles, role, e->graph->node_count);
}

// The shortest path from `start` to a goal, in the direction of control; empty if there is none.
// With `leaves_first`, the role of `start` counts only on coming back to it.
static IdVec search(const Explanation *e, Node start, bool backwards, bool leaves_first) {
  Arena *arena = e->subject->arena;
  Node *before = NEW_IDS(arena, e->graph->node_count), found = NONE;
  IdVec queue = {0}, path = {0};
  if (!leaves_first && e->roles[start] == BARRED) return path;
  vec_push(arena, &path, start);
  if (!leaves_first && e->roles[start] == GOAL) return path;
  path.count = 0;
  vec_push(arena, &queue, start);
  for (uint32_t next = 0; next < queue.count && found == NONE; next++)
    FOR_EACH(const Node, node,
             node_list(backwards ? e->graph->preds : e->graph->succs, queue.at[next])) {
      if (found != NONE || before[*node] != NONE || e->roles[*node] == BARRED ||
          !bitset_has(e->subject->reachable, *node))
        continue;
      before[*node] = queue.at[next];
      if (e->roles[*node] == GOAL) found = *node;
      if (*node != start) vec_push(arena, &queue, *node);
    }
  if (found == NONE) return path;
  do vec_push(arena, &path, found);
  while ((found = before[found]) != start);
  vec_push(arena, &path, start);
  for (uint32_t i = 0; !backwards && i < path.count / 2; i++)
    SWAP(Node, path.at[i], path.at[path.count - 1 - i]);
  return path;
}

static void say_path(const Explanation *e, IdVec path) {
  FOR_EACH(const Node, node, path)
    out_printf(e->out, "%s%.*s", node == path.at ? "    " : " -> ", NAME(e, *node));
  if (path.count) out_char(e->out, '\n');
}

static IdVec path_avoiding(Explanation *e, Node from, Node to, Node avoided) {
  clear_roles(e, PASSABLE);
  e->roles[to] = GOAL;
  if (avoided != NONE) e->roles[avoided] = BARRED;
  return search(e, from, false, false);
}

static void explain_dominator(Explanation *e, Node other, bool is_post) {
  Node node = e->difference.node, from = is_post ? node : NODE_ENTRY;
  Node to = is_post ? e->subject->cfg.return_node : node;
  const char *word = is_post ? "post-dominate" : "dominate";
  IdVec path = path_avoiding(e, from, to, other);
  if (path.count) {
    SAY(e, "%.*s does not %s %.*s, as this path avoids it:\n", NAME(e, other), word,
        STR_ARGS(e->block));
  } else if (!e->difference.is_ours) {
    SAY(e, "%.*s does %s %.*s, but is not the nearest other block that does, on a path such as:\n",
        NAME(e, other), word, STR_ARGS(e->block));
  } else {
    SAY(e, "Every path %s %.*s passes through %.*s, such as:\n", is_post ? "to an exit from" : "to",
        STR_ARGS(e->block), NAME(e, other));
  }
  say_path(e, path.count ? path : path_avoiding(e, from, to, NONE));
}

static void explain_frontier(Explanation *e, Node other) {
  Node node = e->difference.node;
  IdVec around = path_avoiding(e, NODE_ENTRY, other, node);
  if (!around.count && other != node) {
    SAY(e, "%.*s strictly dominates %.*s, as on every path, such as:\n", STR_ARGS(e->block),
        NAME(e, other));
    say_path(e, path_avoiding(e, NODE_ENTRY, other, NONE));
    return;
  }
  enum { MOST_PREDECESSORS = 8 };
  NodeSpan preds = graph_preds(e->graph, other);
  if (!e->difference.is_ours) {
    SAY(e, "%.*s dominates no predecessor of %.*s, as these paths avoid it:\n", STR_ARGS(e->block),
        NAME(e, other));
    for (uint32_t i = 0; i < MIN(preds.count, MOST_PREDECESSORS); i++)
      say_path(e, path_avoiding(e, NODE_ENTRY, preds.at[i], node));
    return;
  }
  DomTree tree = dominators_build(e->subject->arena, e->subject->scratch, e->graph);
  while (preds.count > 1 && !dominates(&tree, node, *preds.at))
    preds = (NodeSpan){preds.at + 1, preds.count - 1};
  SAY(e, "%.*s dominates %.*s, a predecessor of %.*s, but does not strictly dominate %.*s:\n",
      STR_ARGS(e->block), NAME(e, *preds.at), NAME(e, other), NAME(e, other));
  say_path(e, around.count ? around : path_avoiding(e, NODE_ENTRY, other, NONE));
}

ValueId subject_variable(const Subject *subject, Str name) {
  const ShownCfg *cfg = &subject->cfg;
  Out text = out_to_memory(subject->arena);
  for (ValueId id = 0; id < cfg->fn->values.count; id++) {
    if (value_at(cfg->fn, id)->kind > VALUE_PARAMETER) continue;
    out_clear(&text);
    variable_write(&text, cfg->fn, &cfg->naming, id);
    if (str_equal(out_text(&text), name)) return id;
  }
  return NONE;
}

// For each node, the instructions that first read and last assign one variable.
typedef struct {
  InstId *read, *assignment; // a read counts only before any assignment
} Mentions;

static Mentions mentions_of(const Explanation *e, Str name) {
  const Subject *subject = e->subject;
  const Function *fn = subject->cfg.fn;
  Variables variables = variables_classify(subject->arena, subject->scratch, fn, true);
  ValueId variable = subject_variable(subject, name);
  Mentions mentions = {NEW_IDS(subject->arena, e->graph->node_count),
                       NEW_IDS(subject->arena, e->graph->node_count)};
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      Node node = shown_cfg_node(&subject->cfg, block);
      FOR_ARGS(arg, inst)
        if (*arg == variable && variable_is_used(&variables, inst, *arg) &&
            mentions.read[node] == NONE && mentions.assignment[node] == NONE)
          mentions.read[node] = id;
      if (variable != NONE && variable_defined(&variables, inst) == variable)
        mentions.assignment[node] = id;
    }
  return mentions;
}

static void say_inst(const Explanation *e, InstId id) {
  const ShownCfg *cfg = &e->subject->cfg;
  out_printf(e->out, "    line %u: ", source_location(e->subject->arena, cfg->fn, id).line);
  cfg->fn->module->language->show_inst(e->out, cfg->fn, &cfg->naming, id, false);
  out_char(e->out, '\n');
}

static bool is_at_end(const Explanation *e) { return str_equal(e->difference.key, STR("out")); }

static void explain_live(Explanation *e) {
  Str name = e->difference.member;
  Mentions mentions = mentions_of(e, name);
  bool is_live = e->difference.is_ours;
  for (Node node = 0; node < e->graph->node_count; node++) {
    bool ends = mentions.assignment[node] != NONE || node == e->subject->cfg.return_node;
    e->roles[node] = mentions.read[node] != NONE ? (is_live ? GOAL : BARRED)
                     : !ends                     ? PASSABLE
                     : is_live                   ? BARRED
                                                 : GOAL;
  }
  IdVec path = search(e, e->difference.node, false, is_at_end(e));
  SAY(e, "%s path from there reads %.*s before assigning it%s\n", is_live ? "A" : "No",
      STR_ARGS(name),
      !path.count ? "."
      : is_live   ? ":"
                  : ". One that does not:");
  say_path(e, path);
  InstId last =
      !path.count ? NONE : (is_live ? mentions.read : mentions.assignment)[vec_last(&path)];
  if (last != NONE) say_inst(e, last);
}

// Sets the roles for a search backwards to an assignment: that in `from`, or any for NONE.
static void aim_at_assignments(Explanation *e, Mentions mentions, Node from) {
  for (Node node = 0; node < e->graph->node_count; node++) {
    bool assigns = mentions.assignment[node] != NONE || node == NODE_ENTRY;
    e->roles[node] = !assigns ? PASSABLE : from == NONE || node == from ? GOAL : BARRED;
  }
}

static void explain_reaching(Explanation *e) {
  Str member = e->difference.member;
  const char *at = memrchr(member.at, '@', member.length), *end = member.at + member.length;
  Str name = str_between(member.at, at ? at : end);
  Node from = at ? subject_node(e->subject, str_between(at + 1, end)) : NODE_ENTRY;
  if (from == NONE) from = NODE_ENTRY;
  Mentions mentions = mentions_of(e, name);
  if (from != NODE_ENTRY && mentions.assignment[from] == NONE) {
    SAY(e, "%.*s does not assign %.*s.\n", NAME(e, from), STR_ARGS(name));
    return;
  }
  aim_at_assignments(e, mentions, e->difference.is_ours ? from : NONE);
  IdVec path = search(e, e->difference.node, true, !is_at_end(e));
  if (e->difference.is_ours)
    SAY(e, "It gets there with no other assignment of %.*s on the way:\n", STR_ARGS(name));
  else
    SAY(e,
        "No path brings it there without another assignment of %.*s. What does get there comes "
        "so:\n",
        STR_ARGS(name));
  say_path(e, path);
  if (path.count && mentions.assignment[path.at[0]] != NONE)
    say_inst(e, mentions.assignment[path.at[0]]);
}

static bool we_have(const Explanation *e, Node node, Str key) {
  return field_has(row_field(subject_row(e->subject, node), key), e->difference.member);
}

// Follows the expression's presence, or its absence, against the flow to where that begins.
static void explain_expression(Explanation *e, bool is_busy) {
  bool holds = e->difference.is_ours;
  Str upstream = is_busy ? STR("out") : STR("in"), downstream = is_busy ? STR("in") : STR("out");
  for (Node node = 0; node < e->graph->node_count; node++)
    e->roles[node] = !shown_cfg_is_block(&e->subject->cfg, node) ? (holds ? BARRED : GOAL)
                     : we_have(e, node, downstream) != holds     ? BARRED
                     : we_have(e, node, upstream) != holds       ? GOAL
                                                                 : PASSABLE;
  IdVec path = search(e, e->difference.node, !is_busy, str_equal(e->difference.key, upstream));
  SAY(e, "%s path %s computes it %s assignment of an operand%s\n", holds ? "Every" : "Not every",
      is_busy ? "from there" : "to there", is_busy ? "before any" : "after the last",
      !path.count ? "."
      : holds     ? ", such as:"
                  : ". This one does not:");
  say_path(e, path);
}

static void explain_value(Explanation *e) {
  enum { MOST_SHOWN = 4 };
  Str member = e->difference.member;
  const char *colon = memchr(member.at, ':', member.length);
  Str name = colon ? str_between(member.at, colon) : member;
  Mentions mentions = mentions_of(e, name);
  aim_at_assignments(e, mentions, NONE);
  SAY(e, "These bring %.*s its values there, unless a branch on the way cannot be taken:\n",
      STR_ARGS(name));
  for (unsigned shown = 0; shown < MOST_SHOWN; shown++) {
    IdVec path = search(e, e->difference.node, true, !is_at_end(e));
    if (!path.count) break;
    if (mentions.assignment[path.at[0]] != NONE) say_inst(e, mentions.assignment[path.at[0]]);
    say_path(e, path);
    e->roles[path.at[0]] = BARRED;
  }
}

static void explain_block(Explanation *e) {
  Str key = e->difference.key;
  Node other = subject_node(e->subject, e->difference.member);
  if (str_equal(key, STR("succs")) || str_equal(key, STR("preds"))) {
    Node from =
        key.at[0] == 's' || other == NONE || other == NODE_ENTRY ? e->difference.node : other;
    SAY(e, "%.*s ends in:\n", NAME(e, from));
    say_inst(e, block_at(e->subject->cfg.fn, e->subject->cfg.block[from])->last);
  } else if (other == NONE) {
    SAY(e, "The function has no such block.\n");
  } else if (str_equal(key, STR("frontier"))) {
    explain_frontier(e, other);
  } else {
    explain_dominator(e, other, str_equal(key, STR("ipdom")));
  }
}

void explain_difference(Out *out, const Subject *subject, Difference difference) {
  const Graph *graph = &subject->cfg.graph;
  Explanation e = {out,
                   subject,
                   graph,
                   difference,
                   subject_name(subject, difference.node),
                   NEW_ARRAY(subject->arena, uint8_t, graph->node_count)};
  Str key = difference.key;
  bool is_set = report_has_sets(subject->kind) && (str_equal(key, STR("in")) || is_at_end(&e));
  if (!bitset_has(subject->reachable, difference.node))
    SAY(&e, "No path leads to this block, so it has no results.\n");
  else if (is_set && subject->kind == SL_REPORT_LIVE)
    explain_live(&e);
  else if (is_set && subject->kind == SL_REPORT_REACHING)
    explain_reaching(&e);
  else if (is_set && subject->kind <= SL_REPORT_BUSY)
    explain_expression(&e, subject->kind == SL_REPORT_BUSY);
  else if (is_set)
    explain_value(&e);
  else if (subject->kind == SL_REPORT_DOM || str_equal(key, STR("ipdom")) ||
           str_equal(key, STR("succs")) || str_equal(key, STR("preds")))
    explain_block(&e);
}
