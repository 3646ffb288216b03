// Carries out the plan of graph/reducible.h on a function.
#include "pass/lower/make_reducible.h"
#include "graph/reducible.h"
#include "pass/edit/ssa_build.h"

// The dispatcher's phis of one type that hand values on to the phis of its targets. Only one target
// runs, so the targets share these, and their number stays that of one block's phis.
typedef struct {
  TypeId type;
  IdVec phis;
  BlockId target; // the latest to take some
  uint32_t taken;
} Carriers;

// An edge that is to lead to the dispatcher.
typedef struct {
  BlockId from;
  uint32_t index;
} Detour;

typedef struct {
  PassRun *run;
  Function *fn;
  const Graph *graph;
  const LoopForest *forest;
  DispatchPlan plan;
  TypeId selector_type;
  bool has_switch;
} Rewriter;

typedef struct {
  uint32_t id;
  NodeSpan targets;
  BlockId block;
  ValueId selector;
  VEC(Detour) detours; // in the order of the block's predecessors
  VEC(Carriers) carriers;
} Dispatcher;

static _Noreturn void refuse(const Function *fn, InstId about, const char *reason) {
  fail_at(fn->module->context, SL_ERROR_UNSUPPORTED, inst_location(fn, about),
          "cannot make @%.*s reducible: %s", STR_ARGS(function_name(fn)), reason);
}

static void check_loop(const Rewriter *rewriter, LoopId loop) {
  const Function *fn = rewriter->fn;
  FOR_EACH(const Node, block, loop_members(rewriter->forest, loop))
    FOR_INSTS(id, fn, *block) {
      ValueId dest = inst_at(fn, id)->dest;
      if (dest != NONE && value_at(fn, dest)->type == TYPE_TOKEN)
        refuse(fn, id, "an irreducible loop defines this token, which cannot pass through a phi");
    }
}

static void find_detours(const Rewriter *rewriter, Dispatcher *dispatcher) {
  const Function *fn = rewriter->fn;
  FOR_EACH(const Node, target, dispatcher->targets)
    FOR_EACH(Edge, edge, block_at(fn, *target)->preds) {
      if (rewriter->plan.route[rewriter->graph->succs.starts[edge->block] + edge->index] == NONE)
        continue;
      if (!edge_can_split(fn, edge->block, edge->index))
        refuse(fn, block_at(fn, edge->block)->last,
               "this edge of an irreducible loop cannot be led through a dispatcher");
      vec_push(rewriter->run->scratch, &dispatcher->detours, (Detour){edge->block, edge->index});
    }
}

static InstId new_phi(Function *fn, const Dispatcher *dispatcher, ValueId dest) {
  return phi_new(fn, dispatcher->block, dest, value_missing(fn, value_at(fn, dest)->type));
}

// A carrier for the target's phi that none of its other phis has.
static InstId take_carrier(Rewriter *rewriter, Dispatcher *dispatcher, BlockId target,
                           ValueId like) {
  Function *fn = rewriter->fn;
  Arena *scratch = rewriter->run->scratch;
  TypeId type = value_at(fn, like)->type;
  uint32_t index = 0;
  while (index < dispatcher->carriers.count && dispatcher->carriers.at[index].type != type) index++;
  if (index == dispatcher->carriers.count)
    vec_push(scratch, &dispatcher->carriers, (Carriers){.type = type, .target = target});
  Carriers *carriers = &dispatcher->carriers.at[index];
  if (carriers->target != target) carriers->taken = 0;
  carriers->target = target;
  if (carriers->taken == carriers->phis.count)
    vec_push(scratch, &carriers->phis, new_phi(fn, dispatcher, value_new_version(fn, like)));
  return carriers->phis.at[carriers->taken++];
}

// A block that ends in a jump, in which the detour's choice can be recorded.
static BlockId own_block(Function *fn, Detour detour) {
  if (block_terminator(fn, detour.from)->op == OP_JUMP) return detour.from;
  NameId target = block_at(fn, block_succ(fn, detour.from, detour.index))->name;
  return edge_split(fn, detour.from, detour.index, name_derive(fn, target, "chosen"));
}

// For now each detour keeps its old edge as well, which holds its operands of the target's phis.
static void lead_detours_to_dispatcher(Rewriter *rewriter, Dispatcher *dispatcher) {
  Function *fn = rewriter->fn;
  FOR_EACH(Detour, detour, dispatcher->detours) {
    *detour = (Detour){own_block(fn, *detour), 0};
    edge_add(fn, detour->from, dispatcher->block, NONE);
  }
  InstId phi = fn->flags & FUNCTION_SSA ? new_phi(fn, dispatcher, dispatcher->selector) : NONE;
  for (uint32_t i = 0; i < dispatcher->detours.count; i++) {
    BlockId from = dispatcher->detours.at[i].from;
    uint32_t choice = rewriter->plan.choice[block_succ(fn, from, 0)];
    ValueId number = value_constant(fn, rewriter->selector_type, choice);
    if (phi != NONE)
      inst_args(inst_at(fn, phi))[i] = number;
    else
      inst_insert_before(fn, block_at(fn, from)->last,
                         inst_new(fn, OP_CONST, dispatcher->selector, &number, 1));
  }
}

static void dispatch_by_switch(Rewriter *rewriter, const Dispatcher *dispatcher) {
  Function *fn = rewriter->fn;
  InstId id = inst_new(fn, OP_SWITCH, NONE, NULL, dispatcher->targets.count);
  for (uint32_t i = 0; i < dispatcher->targets.count; i++) {
    inst_args(inst_at(fn, id))[i] =
        i ? value_constant(fn, rewriter->selector_type, i) : dispatcher->selector;
    edge_add(fn, dispatcher->block, dispatcher->targets.at[i], NONE);
  }
  inst_append(fn, dispatcher->block, id);
}

// Ends `block` with a binary search among the targets from `low` up to `high`, and returns the
// last block of that in the text.
static BlockId dispatch_by_search(Rewriter *rewriter, const Dispatcher *dispatcher, BlockId block,
                                  uint32_t low, uint32_t high) {
  Function *fn = rewriter->fn;
  uint32_t bounds[] = {low, low + (high - low) / 2, high};
  InstId branch = inst_new(fn, OP_BRANCH, NONE, NULL, 1);
  inst_append(fn, block, branch);
  ValueId middle = value_constant(fn, rewriter->selector_type, bounds[1]);
  InstId test = inst_emit(fn, branch, OP_ICMP, TYPE_BOOL, name_intern(fn, STR("below"), 0),
                          ARGS(dispatcher->selector, middle));
  inst_at(fn, test)->detail = IF_LESS;
  inst_args(inst_at(fn, branch))[0] = inst_at(fn, test)->dest;
  BlockId last = block;
  for (unsigned half = 0; half < 2; half++) {
    BlockId next = dispatcher->targets.at[bounds[half]];
    if (bounds[half + 1] - bounds[half] > 1) {
      next = block_new(fn, last, block_at(fn, block)->name);
      last = dispatch_by_search(rewriter, dispatcher, next, bounds[half], bounds[half + 1]);
    }
    edge_add(fn, block, next, NONE);
  }
  return last;
}

// The detours from `first` up to `end` lead to `target`, whose last predecessor is the dispatch.
static void carry_phis(Rewriter *rewriter, Dispatcher *dispatcher, BlockId target, uint32_t first,
                       uint32_t end) {
  Function *fn = rewriter->fn;
  FOR_PHIS(id, fn, target) {
    InstId carrier_id = take_carrier(rewriter, dispatcher, target, inst_at(fn, id)->dest);
    Inst *phi = inst_at(fn, id), *carrier = inst_at(fn, carrier_id);
    for (uint32_t i = first; i < end; i++) {
      Edge old = block_at(fn, dispatcher->detours.at[i].from)->succs.at[0];
      inst_args(carrier)[i] = inst_arg(phi, old.index);
    }
    inst_args(phi)[phi->arg_count - 1] = carrier->dest;
  }
}

static void drop_old_edges(Rewriter *rewriter, Dispatcher *dispatcher) {
  Function *fn = rewriter->fn;
  uint32_t end = 0;
  FOR_EACH(const Node, target, dispatcher->targets) {
    uint32_t first = end;
    while (end < dispatcher->detours.count &&
           block_succ(fn, dispatcher->detours.at[end].from, 0) == *target)
      end++;
    carry_phis(rewriter, dispatcher, *target, first, end);
  }
  FOR_EACH(Detour, detour, dispatcher->detours) edge_remove(fn, detour->from, 0);
}

static void build_dispatcher(Rewriter *rewriter, Dispatcher *dispatcher) {
  Function *fn = rewriter->fn;
  BlockId header = rewriter->forest->loops[rewriter->plan.loop[dispatcher->id]].header;
  REMARK(rewriter->run, block_at(fn, header)->first,
         "gave the irreducible loop at %B a header that dispatches to %u blocks", header,
         dispatcher->targets.count);
  dispatcher->block =
      block_new(fn, block_at(fn, header)->prev, name_intern(fn, STR("dispatch"), 0));
  dispatcher->selector =
      value_new_variable(fn, rewriter->selector_type, name_intern(fn, STR("choice"), 0));
  lead_detours_to_dispatcher(rewriter, dispatcher);
  if (rewriter->has_switch)
    dispatch_by_switch(rewriter, dispatcher);
  else
    dispatch_by_search(rewriter, dispatcher, dispatcher->block, 0, dispatcher->targets.count);
  drop_old_edges(rewriter, dispatcher);
}

// A definition inside a loop that has a dispatcher may no longer dominate its uses.
static void mend_ssa(const Rewriter *rewriter, NodeSpan outermost) {
  Function *fn = rewriter->fn;
  BitWord *variables = bitset_new(rewriter->run->scratch, fn->values.count);
  FOR_EACH(const LoopId, loop, outermost)
    FOR_EACH(const Node, block, loop_members(rewriter->forest, *loop))
      FOR_INSTS(id, fn, *block)
        if (inst_at(fn, id)->dest != NONE) bitset_add(variables, inst_at(fn, id)->dest);
  ssa_rebuild(rewriter->run, variables);
}

// The loops with dispatchers that lie in no other such loop.
static NodeSpan outermost_loops(const Rewriter *rewriter) {
  IdVec loops = {0};
  for (uint32_t i = 0; i < rewriter->plan.dispatcher_count; i++)
    if (!loops.count ||
        rewriter->plan.loop[i] >= rewriter->forest->loops[vec_last(&loops)].inner_end)
      vec_push(rewriter->run->scratch, &loops, rewriter->plan.loop[i]);
  return (NodeSpan){loops.at, loops.count};
}

bool make_reducible(PassRun *run) {
  Rewriter rewriter = {run, run->fn, analyses_graph(run->analyses), analyses_loops(run->analyses),
                       .has_switch = run->module->language->has_operation(OP_SWITCH, 0, TYPE_VOID)};
  if (rewriter.forest->reducible) return false;
  rewriter.selector_type = rewriter.has_switch ? TYPE_I32 : TYPE_I64;
  rewriter.plan =
      dispatch_plan(run->scratch, run->analyses->arena, rewriter.graph, rewriter.forest);
  NodeSpan outermost = outermost_loops(&rewriter);
  FOR_EACH(const LoopId, loop, outermost) check_loop(&rewriter, *loop);

  Dispatcher *dispatchers = NEW_ARRAY(run->scratch, Dispatcher, rewriter.plan.dispatcher_count);
  for (uint32_t i = 0; i < rewriter.plan.dispatcher_count; i++) {
    dispatchers[i] = (Dispatcher){.id = i, .targets = node_list(rewriter.plan.targets, i)};
    find_detours(&rewriter, &dispatchers[i]);
  }
  for (uint32_t i = 0; i < rewriter.plan.dispatcher_count; i++)
    build_dispatcher(&rewriter, &dispatchers[i]);
  if (run->fn->flags & FUNCTION_SSA) mend_ssa(&rewriter, outermost);
  return true;
}

const Pass pass_make_reducible = {
    .name = "make-reducible",
    .summary = "give each irreducible loop a single dispatching header",
    .textbook_name = "irreducible loop removal",
    .llvm_name = "fix-irreducible",
    .description =
        "The edges that enter an irreducible loop, and those that go round it, note their target "
        "in a new variable and lead to a new header, which dispatches on that. No block is copied. "
        "It is an error if such an edge cannot be split (an unwind edge, or one of indirectbr, "
        "callbr or a funclet), or if the loop defines a token.",
    .needs_reachable = true,
    .run_on_function = make_reducible,
};
