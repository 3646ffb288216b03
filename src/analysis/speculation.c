// Reachability with matched brackets, by summaries: a speculation is walked once, and wherever it
// ends, each one that can be open around it carries on.
#include "analysis/speculation.h"
#include "support/hash.h"

// Control can enter `node` while `site` is the innermost speculation.
typedef struct {
  Node site, node;
} Visit;

typedef struct {
  IdVec outer;      // the sites that can be innermost when this one opens
  IdVec successors; // where control goes when it ends
} Site;

typedef struct {
  Arena *scratch;
  Node outside; // the site that stands for no speculation
  Site **sites; // for each node, made when needed
  VEC(Visit) visits;
  HashIndex index;
  Visit wanted;
} Matcher;

static bool is_wanted(const void *key, uint32_t id) {
  const Matcher *matcher = key;
  Visit visit = matcher->visits.at[id];
  return visit.site == matcher->wanted.site && visit.node == matcher->wanted.node;
}

static void visit(Matcher *matcher, Node site, Node node) {
  matcher->wanted = (Visit){site, node};
  uint32_t hash = (uint32_t)hash_mix((uint64_t)site << 32, node);
  uint32_t *id = hash_entry(matcher->scratch, &matcher->index, hash, is_wanted, matcher);
  if (*id != NONE) return;
  *id = matcher->visits.count;
  vec_push(matcher->scratch, &matcher->visits, matcher->wanted);
}

static void open_site(Matcher *matcher, Node outer, Node node, Node next) {
  if (!matcher->sites[node]) matcher->sites[node] = NEW(matcher->scratch, Site);
  Site *site = matcher->sites[node];
  vec_push(matcher->scratch, &site->outer, outer);
  FOR_EACH(Node, successor, site->successors) visit(matcher, outer, *successor);
  visit(matcher, node, next);
}

// Ending a speculation where there is none is a fault. Going on keeps every block analysed.
static void close_site(Matcher *matcher, Node node, Node next) {
  if (node == matcher->outside) {
    visit(matcher, node, next);
    return;
  }
  Site *site = matcher->sites[node];
  vec_push(matcher->scratch, &site->successors, next);
  FOR_EACH(Node, outer, site->outer) visit(matcher, *outer, next);
}

NodeLists speculations_at_guards(Arena *arena, Arena *scratch, const Graph *graph,
                                 const uint8_t *steps) {
  ArenaMark mark = arena_mark(scratch);
  Matcher matcher = {scratch, graph->node_count,
                     .sites = NEW_ZEROED(scratch, Site *, graph->node_count)};
  ArcVec matches = {0};
  FOR_EACH(const Node, entry, graph->entries) visit(&matcher, matcher.outside, *entry);
  for (uint32_t i = 0; i < matcher.visits.count; i++) {
    Visit at = matcher.visits.at[i];
    NodeSpan succs = graph_succs(graph, at.node);
    switch (steps[at.node]) {
    case STEP_SPECULATE: open_site(&matcher, at.site, at.node, succs.at[0]); break;
    case STEP_COMMIT: close_site(&matcher, at.site, succs.at[0]); break;
    case STEP_GUARD:
      visit(&matcher, at.site, succs.at[0]);
      close_site(&matcher, at.site, succs.at[1]);
      if (at.site != matcher.outside) vec_push(scratch, &matches, (Arc){at.node, at.site});
      break;
    default:
      for (uint32_t edge = 0; edge < succs.count; edge++) visit(&matcher, at.site, succs.at[edge]);
    }
  }
  NodeLists sites = node_lists_from_arcs(arena, graph->node_count, matches.at, matches.count);
  arena_release(scratch, mark);
  return sites;
}
