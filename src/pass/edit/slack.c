#include "pass/edit/slack.h"
#include "analysis/exits.h"
#include "graph/post_dominators.h"

// An instruction's cost, and the allowance for one of the source: 8% more, which leaves a margin
// for the copies and jumps that nobody can foresee.
enum { COST = 25, ALLOWANCE = 27 };
enum { MOST_STEPS = 8, MOST_LENDERS = 2 * MOST_STEPS + 1 }; // keep each question quick

void slack_grant(Function *fn) {
  FOR_BLOCKS(block, fn) {
    int64_t count = 0;
    FOR_INSTS(id, fn, block) count += !inst_falls_through(fn, inst_at(fn, id));
    block_at(fn, block)->allowance = 0;
    block_add_allowance(fn, block, count * ALLOWANCE);
  }
}

// The nearest dominator that is in the block's own loop, or outside it; or NONE.
static BlockId dominator_on_level(const LoopForest *forest, const DomTree *tree, BlockId block) {
  BlockId above = tree->idom[block];
  for (unsigned steps = 0; above != NONE && steps < MOST_STEPS; steps++) {
    LoopId loop = forest->innermost[above];
    if (loop == NONE || loop_contains(forest, loop, block)) return above;
    above = tree->idom[forest->loops[loop].header];
  }
  return NONE;
}

// A block that leads to every exit of its loop can still be passed by on the way round.
static bool is_passed_by(const Slack *slack, const DomTree *tree, const DomTree *post,
                         BlockId block) {
  LoopId loop = slack->forest->innermost[block];
  BlockId header = loop != NONE ? slack->forest->loops[loop].header : NONE;
  if (header == NONE || !dominates(post, block, header)) return false;
  EdgeList preds = block_at(slack->fn, header)->preds;
  if (preds.count > MOST_STEPS) return true;
  FOR_EACH(Edge, pred, preds)
    if (loop_contains(slack->forest, loop, pred->block) && !dominates(tree, block, pred->block))
      return true;
  return false;
}

static void open_accounts(Slack *slack, PassRun *run, const DomTree *tree) {
  const Graph *graph = analyses_graph(run->analyses);
  ArenaMark mark = arena_mark(run->scratch);
  DomTree post =
      post_dominators_build(run->scratch, run->spare, graph, function_exits(run->scratch, run->fn))
          .tree;
  FOR_EACH(const Node, block, tree->preorder) {
    BlockId above = dominator_on_level(slack->forest, tree, *block);
    bool follows = above != NONE && dominates(&post, *block, above);
    bool is_header = is_loop_header(slack->forest, *block);
    if (follows && slack->forest->innermost[above] == slack->forest->innermost[*block] &&
        !is_passed_by(slack, tree, &post, *block)) {
      slack->account_of[*block] = slack->account_of[above];
      continue;
    }
    slack->account_of[*block] = *block;
    Account *account = &slack->accounts[*block];
    *account = (Account){0,    0,    above != NONE ? slack->account_of[above] : NONE,
                         NONE, NONE, follows && is_header};
    if (!account->is_entered) continue;
    account->next_loop = slack->accounts[account->above].first_loop;
    slack->accounts[account->above].first_loop = *block;
  }
  arena_release(run->scratch, mark);
}

static Account *account_for(const Slack *slack, BlockId block) {
  return &slack->accounts[slack->account_of[block]];
}

// A preheader, or the only way into a block, will come to stand just before it.
static bool is_free(const Slack *slack, const Inst *inst) {
  if (inst->op == OP_PHI || inst_falls_through(slack->fn, inst)) return true;
  if (inst->op != OP_JUMP) return false;
  BlockId target = block_succ(slack->fn, inst->block, 0);
  return block_at(slack->fn, target)->preds.count == 1 ||
         (is_loop_header(slack->forest, target) &&
          !loop_contains(slack->forest, slack->forest->innermost[target], inst->block));
}

// A constant will need an instruction. Where the account of its use cannot pay for that, the source
// must have had it further up.
static BlockId charge_for_constant(Slack *slack, BlockId block) {
  BlockId own = slack->account_of[block], payer = own;
  for (unsigned steps = 0; payer != NONE && slack->accounts[payer].credit < COST; steps++)
    payer = steps < 4 * MOST_STEPS ? slack->accounts[payer].above : NONE;
  if (payer == NONE) payer = own;
  slack->accounts[payer].credit -= COST;
  slack->accounts[payer].constants++;
  return payer;
}

static void charge_for_constants(Slack *slack, Arena *scratch, const DomTree *tree) {
  const Function *fn = slack->fn;
  BlockId *paid_in = NEW_IDS(scratch, fn->values.count);
  FOR_EACH(const Node, block, tree->preorder) {
    FOR_EACH(Edge, edge, block_at(fn, *block)->succs)
      FOR_PHIS(id, fn, edge->block)
        if (value_is_constant(fn, inst_arg(inst_at(fn, id), edge->index)))
          account_for(slack, *block)->credit -= COST;
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op == OP_PHI || inst->op == OP_CONST) continue;
      FOR_ARGS(arg, inst) {
        if (!value_is_constant(fn, *arg) ||
            (paid_in[*arg] != NONE && dominates(tree, paid_in[*arg], *block)))
          continue;
        BlockId payer = paid_in[*arg] = charge_for_constant(slack, *block);
        if (payer != slack->account_of[*block]) slack->prepaid[*arg] = payer;
      }
    }
  }
}

Slack *slack_build(PassRun *run) {
  if (!slack_applies(run)) return NULL;
  Function *fn = run->fn;
  const DomTree *tree = analyses_dominators(run->analyses);
  Slack *slack = NEW(run->scratch, Slack);
  *slack = (Slack){fn, analyses_loops(run->analyses), NEW_IDS(run->scratch, fn->blocks.count),
                   NEW_ARRAY(run->scratch, Account, fn->blocks.count),
                   NEW_IDS(run->scratch, fn->values.count)};
  open_accounts(slack, run, tree);
  FOR_EACH(const Node, block, tree->preorder) {
    Account *account = account_for(slack, *block);
    account->credit += block_at(fn, *block)->allowance;
    FOR_INSTS(id, fn, *block) account->credit -= is_free(slack, inst_at(fn, id)) ? 0 : COST;
  }
  charge_for_constants(slack, run->scratch, tree);
  return slack;
}

bool slack_is_sure(const Slack *slack, BlockId block, BlockId later) {
  BlockId wanted = slack->account_of[block], account = slack->account_of[later];
  for (unsigned steps = 0; account != wanted; account = slack->accounts[account].above)
    if (!slack->accounts[account].is_entered || steps++ == MOST_STEPS) return false;
  return true;
}

BlockId slack_sure_dominator(const Slack *slack, BlockId later) {
  if (slack->account_of[later] != later) return slack->account_of[later];
  return slack->accounts[later].is_entered ? slack->accounts[later].above : NONE;
}

// This account, and others that run at least as often. Returns how many.
static unsigned find_lenders(const Slack *slack, BlockId own, BlockId *lenders) {
  unsigned count = 0;
  lenders[count++] = own;
  for (unsigned next = 0; next < count; next++)
    for (BlockId loop = slack->accounts[lenders[next]].first_loop;
         loop != NONE && count <= MOST_STEPS; loop = slack->accounts[loop].next_loop)
      lenders[count++] = loop;
  const LoopId *innermost = slack->forest->innermost;
  for (BlockId above = slack->accounts[own].above;
       above != NONE && innermost[above] == innermost[own] && count < MOST_LENDERS;
       above = slack->accounts[above].above)
    lenders[count++] = above;
  return count;
}

static int64_t credit_at(const Slack *slack, BlockId block) {
  BlockId lenders[MOST_LENDERS];
  int64_t credit = 0;
  for (unsigned i = find_lenders(slack, slack->account_of[block], lenders); i--;)
    credit += slack->accounts[lenders[i]].credit;
  return credit;
}

size_t slack_at(const Slack *slack, BlockId block) {
  return (size_t)MAX(credit_at(slack, block), 0) / COST;
}

size_t slack_iterations_to_earn(const Slack *slack, const SimpleLoop *loop, size_t count) {
  int64_t lacking = (int64_t)count * COST - credit_at(slack, loop->preheader), each = 0;
  if (lacking <= 0) return 0;
  BlockId account = slack->account_of[loop->latch];
  for (unsigned steps = 0;
       account != NONE && steps < MOST_STEPS && loop_contains(slack->forest, loop->id, account);
       steps++) {
    each += slack->accounts[account].credit + (int64_t)slack->accounts[account].constants * COST;
    account = slack->accounts[account].above;
  }
  return each > 0 ? (size_t)((lacking + each - 1) / each) : SIZE_MAX;
}

static void transfer(Slack *slack, BlockId from, BlockId to, int64_t amount) {
  block_add_allowance(slack->fn, from, -amount);
  block_add_allowance(slack->fn, to, amount);
  account_for(slack, from)->credit -= amount;
  account_for(slack, to)->credit += amount;
}

void slack_spend(Slack *slack, BlockId block, size_t count) {
  Account *own = account_for(slack, block);
  own->credit -= (int64_t)count * COST;
  BlockId lenders[MOST_LENDERS];
  // Those furthest up go first: what the loops have is also good for the code inside them.
  for (unsigned i = find_lenders(slack, slack->account_of[block], lenders); --i && own->credit < 0;)
    transfer(slack, lenders[i], block,
             MIN(-own->credit, MAX(slack->accounts[lenders[i]].credit, 0)));
}

void slack_move(Slack *slack, BlockId from, BlockId to) {
  block_add_allowance(slack->fn, from, -COST);
  block_add_allowance(slack->fn, to, COST);
}
