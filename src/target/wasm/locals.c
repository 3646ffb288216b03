// Gives a local to each value that does not stay on the stack. A phi shares one with as many of its
// operands as can be, and each such group then takes a local for one stretch of the actions.
#include "pass/ssa/coalesce.h"
#include "support/sort.h"
#include "target/wasm/coder.h"

enum { TYPE_COUNT = TYPE_F64 - TYPE_I32 + 1, ONE_BYTE_INDICES = 128 };

// The positions of a group's first and last action, and how many it has.
typedef struct {
  uint32_t from, to, weight;
} Stretch;

typedef struct {
  Coder *coder;
  Function *fn;
  const LoopForest *forest;
  VEC(Keyed) open;    // the loops around the position at hand, each from its key up to its id
  uint32_t *loop_end; // by loop: the position after its last action
  Groups groups;      // if there are phis
  Stretch *stretches; // by leader
  IdVec leaders;
} Assigner;

// Gives the instructions the order of their actions.
static void relink(const Coder *coder, BlockId block) {
  Function *fn = coder->fn;
  Block *owner = block_at(fn, block);
  InstId terminator = owner->last;
  owner->last = inst_at(fn, block_first_after_phis(fn, block))->prev;
  for (uint32_t at = coder->blocks[block].start; at < coder->blocks[block].end; at++)
    if (coder->actions[at].kind == ACTION_RUN) inst_append(fn, block, coder->actions[at].id);
  inst_append(fn, block, terminator);
}

static void group_phis(Assigner *a) {
  Coder *coder = a->coder;
  FOR_EACH(const Node, block, a->forest->members) relink(coder, *block);
  PassRun run = {.module = a->fn->module,
                 .fn = a->fn,
                 .scratch = coder->arena,
                 .analyses = coder->analyses,
                 .spare = coder->analyses->arena};
  a->groups = coalesce_phis(&run, coder->phis, a->fn->values.count);
}

static ValueId leader_of(Assigner *a, ValueId value) {
  return a->groups.parent ? group_leader(&a->groups, value) : value;
}

static void cover(Assigner *a, ValueId value, uint32_t position) {
  ValueId leader = leader_of(a, value);
  Stretch *stretch = &a->stretches[leader];
  if (!stretch->weight++) {
    stretch->from = position;
    vec_push(a->coder->arena, &a->leaders, leader);
  }
  stretch->from = MIN(stretch->from, position);
  stretch->to = MAX(stretch->to, position);
}

// A value is needed to the end of any loop that is open at a use, and that starts after its block.
static void cover_use(Assigner *a, ValueId value, uint32_t position) {
  if (!value_is_local(a->fn, value)) return;
  BlockId home =
      value_at(a->fn, value)->kind == VALUE_PARAMETER ? a->fn->entry : value_block(a->fn, value);
  size_t outermost = keyed_lower_bound(a->open.at, a->open.count, a->coder->blocks[home].start + 1);
  cover(a, value, outermost < a->open.count ? a->open.at[outermost].id : position);
}

static void cover_block(Assigner *a, BlockId block) {
  const Function *fn = a->fn;
  BlockActions span = a->coder->blocks[block];
  while (a->open.count && vec_last(&a->open).id <= span.start) a->open.count--;
  if (is_loop_header(a->forest, block))
    vec_push(a->coder->arena, &a->open,
             (Keyed){span.start, a->loop_end[a->forest->innermost[block]]});
  FOR_PHIS(phi, fn, block) cover(a, inst_at(fn, phi)->dest, span.start);
  for (uint32_t at = span.start; at < span.end; at++) {
    Action action = a->coder->actions[at];
    if (action.kind == ACTION_PUSH) cover_use(a, action.id, at);
    if (action.kind == ACTION_SET || action.kind == ACTION_TEE) cover(a, action.id, at);
  }
  FOR_EACH(const Edge, edge, block_at(fn, block)->succs)
    FOR_PHIS(phi, fn, edge->block) cover_use(a, inst_arg(inst_at(fn, phi), edge->index), span.end);
}

// The group that the phi's move along this edge writes, or NONE if there is no move.
static ValueId group_written(Assigner *a, InstId id, Edge edge) {
  const Inst *phi = inst_at(a->fn, id);
  ValueId source = inst_arg(phi, edge.index), leader = leader_of(a, phi->dest);
  return value_is_undefined(a->fn, source) || leader_of(a, source) == leader ? NONE : leader;
}

// Moves that cannot harm the other way are made before the branch, which then needs no arm for
// them. `read_at` notes the groups that the other way's own moves read.
static void hoist_moves(Assigner *a, BlockId block, uint32_t way, uint32_t *read_at) {
  const Function *fn = a->fn;
  Edge edge = block_at(fn, block)->succs.at[way], other = block_at(fn, block)->succs.at[!way];
  FOR_PHIS(phi, fn, other.block)
    read_at[leader_of(a, inst_arg(inst_at(fn, phi), other.index))] = 2 * block + way;
  FOR_PHIS(phi, fn, edge.block) {
    ValueId leader = group_written(a, phi, edge);
    if (leader != NONE &&
        (read_at[leader] == 2 * block + way || group_is_live_into(&a->groups, leader, other.block)))
      return;
  }
  a->coder->hoisted[block] |= 1 << way;
  FOR_PHIS(phi, fn, edge.block)
    if (group_written(a, phi, edge) != NONE)
      cover(a, inst_at(fn, phi)->dest, a->coder->blocks[block].end);
}

static void measure_loops(Assigner *a) {
  const LoopForest *forest = a->forest;
  a->loop_end = NEW_ZEROED(a->coder->arena, uint32_t, forest->count);
  FOR_EACH(const Node, block, forest->members) {
    LoopId loop = forest->innermost[*block];
    if (loop != NONE) a->loop_end[loop] = MAX(a->loop_end[loop], a->coder->blocks[*block].end);
  }
  for (LoopId loop = forest->count; loop--;) {
    LoopId parent = forest->loops[loop].parent;
    if (parent != NONE) a->loop_end[parent] = MAX(a->loop_end[parent], a->loop_end[loop]);
  }
  // Other blocks lie among a loop's own, and a loop that starts there must end there too.
  for (uint32_t i = a->coder->order.count; i--;) {
    BlockId header = a->coder->order.at[i];
    if (!is_loop_header(forest, header)) continue;
    uint32_t *end = &a->loop_end[forest->innermost[header]];
    for (; a->open.count && vec_last(&a->open).key < *end; a->open.count--)
      *end = MAX(*end, vec_last(&a->open).id);
    vec_push(a->coder->arena, &a->open, (Keyed){a->coder->blocks[header].start, *end});
  }
  a->open.count = 0;
}

static void find_stretches(Assigner *a) {
  const Function *fn = a->fn;
  Coder *coder = a->coder;
  FOR_EACH(const ValueId, param, fn->params) cover(a, *param, 0);
  FOR_EACH(const Node, block, coder->order) cover_block(a, *block);
  if (!a->groups.unsettled.count) return;
  uint32_t *read_at = NEW_IDS(coder->arena, fn->values.count);
  FOR_EACH(const Node, block, a->forest->members)
    for (uint32_t way = 0; way < 2 && block_terminator(fn, *block)->op == OP_BRANCH; way++)
      hoist_moves(a, *block, way, read_at);
}

// A linear scan, in which the parameters come first. Returns the weight of each local.
static IdVec share_locals(Assigner *a) {
  Coder *coder = a->coder;
  uint32_t count = a->leaders.count;
  Keyed *starts = NEW_ARRAY(coder->arena, Keyed, count),
        *ends = NEW_ARRAY(coder->arena, Keyed, count);
  for (uint32_t i = 0; i < count; i++) {
    starts[i] = (Keyed){a->stretches[a->leaders.at[i]].from, a->leaders.at[i]};
    ends[i] = (Keyed){a->stretches[a->leaders.at[i]].to, a->leaders.at[i]};
  }
  sort_keyed(coder->arena, starts, count);
  sort_keyed(coder->arena, ends, count);
  IdVec unused[TYPE_COUNT] = {{0}}, weights = {0};
  for (uint32_t i = 0, ended = 0; i < count; i++) {
    for (; ends[ended].key < starts[i].key; ended++)
      vec_push(coder->arena, &unused[value_at(a->fn, ends[ended].id)->type - TYPE_I32],
               coder->local[ends[ended].id]);
    ValueId leader = starts[i].id;
    TypeId type = value_at(a->fn, leader)->type;
    IdVec *spare = &unused[type - TYPE_I32];
    coder->local[leader] = spare->count ? vec_pop(spare) : weights.count;
    if (coder->local[leader] >= weights.count) {
      vec_push(coder->arena, &coder->local_types, type);
      vec_push(coder->arena, &weights, 0);
    }
    weights.at[coder->local[leader]] += a->stretches[leader].weight;
  }
  return weights;
}

// The busiest get the short indices, and those of one type stand together to be declared at once.
static uint32_t *renumber_locals(Coder *coder, IdVec weights) {
  uint32_t first = coder->fn->params.count, count = weights.count - first;
  uint32_t *index = NEW_ARRAY(coder->arena, uint32_t, weights.count);
  Keyed *order = NEW_ARRAY(coder->arena, Keyed, count);
  for (uint32_t i = 0; i < count; i++)
    order[i] = (Keyed){-(int64_t)weights.at[first + i], first + i};
  if (weights.count > ONE_BYTE_INDICES) sort_keyed(coder->arena, order, count);
  for (uint32_t i = 0; i < count; i++)
    order[i].key = (first + i >= ONE_BYTE_INDICES) * TYPE_COUNT +
                   (coder->local_types.at[order[i].id] - TYPE_I32);
  sort_keyed(coder->arena, order, count);
  for (uint32_t i = 0; i < first; i++) index[i] = i;
  for (uint32_t i = 0; i < count; i++) {
    index[order[i].id] = first + i;
    coder->local_types.at[first + i] = TYPE_I32 + (TypeId)order[i].key % TYPE_COUNT;
  }
  return index;
}

void assign_locals(Coder *coder) {
  Function *fn = coder->fn;
  Assigner a = {coder, fn, .forest = analyses_loops(coder->analyses)};
  if (coder->phis.count) group_phis(&a);
  measure_loops(&a);
  a.stretches = NEW_ZEROED(coder->arena, Stretch, fn->values.count);
  coder->hoisted = NEW_ZEROED(coder->arena, uint8_t, fn->blocks.count);
  coder->local = NEW_IDS(coder->arena, fn->values.count);
  find_stretches(&a);
  const uint32_t *index = renumber_locals(coder, share_locals(&a));
  FOR_EACH(const ValueId, leader, a.leaders) coder->local[*leader] = index[coder->local[*leader]];
  FOR_EACH(const InstId, id, coder->phis) {
    const Inst *phi = inst_at(fn, *id);
    coder->local[phi->dest] = coder->local[leader_of(&a, phi->dest)];
    FOR_ARGS(arg, phi) coder->local[*arg] = coder->local[leader_of(&a, *arg)];
  }
}
