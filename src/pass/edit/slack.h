// Keeps the levels from making any run much longer, where each instruction costs one.
//
// Moving code ahead of a loop, or adding a test there, is a bet that the loop or its arm will run
// often. A pass may stake only what is sure to have been won: each block has an allowance, a little
// above what its source cost, which follows it through copies and merges. What the blocks around a
// place do not use of theirs is that place's slack.
#ifndef PASS_EDIT_SLACK_H
#define PASS_EDIT_SLACK_H

#include "analysis/induction.h"
#include "pass/pass.h"

// Blocks that always run equally often share an account, known by the first of them.
typedef struct {
  int64_t credit;
  uint32_t constants; // that it has paid for; a loop needs them for its first iteration only
  BlockId above;      // the account that decides whether this one runs; NONE for the entry's
  BlockId first_loop; // a list of the accounts of the loops that this one is sure to enter
  BlockId next_loop;
  bool is_entered; // it is on such a list
} Account;

typedef struct {
  Function *fn;
  const LoopForest *forest;
  BlockId *account_of; // each block
  Account *accounts;
  // For each constant, an account that pays for it ahead of a use that could not; or NONE.
  BlockId *prepaid;
} Slack;

// Passes that the user names do all that they safely can.
static inline bool slack_applies(const PassRun *run) {
  return counts_instructions(run->module) && !run->options->passes;
}

// Gives each block its allowance, while the function is as it was written.
void slack_grant(Function *fn);
// For a function in SSA form. Null if slack does not apply. Good for the blocks that exist now.
Slack *slack_build(PassRun *run);

// Whether `later` runs at least once for each run of `block`.
bool slack_is_sure(const Slack *slack, BlockId block, BlockId later);
// Some dominator for which that holds, on the way to all the others; or NONE.
BlockId slack_sure_dominator(const Slack *slack, BlockId later);
// How many instructions may be added to the block.
size_t slack_at(const Slack *slack, BlockId block);
// How many whole iterations must have run before the loop's entry could afford them; or SIZE_MAX.
size_t slack_iterations_to_earn(const Slack *slack, const SimpleLoop *loop, size_t count);
// Pays for instructions that are added to the block.
void slack_spend(Slack *slack, BlockId block, size_t count);
// Has an instruction that moves take its allowance along.
void slack_move(Slack *slack, BlockId from, BlockId to);

// Pays if it can. With null `slack`, it always can.
static inline bool slack_afford(Slack *slack, BlockId block, size_t count) {
  if (slack && slack_at(slack, block) < count) return false;
  if (slack) slack_spend(slack, block, count);
  return true;
}

#endif
