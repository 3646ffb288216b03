// Loops whose items run on the context's threads, with results that do not depend on how many.
#ifndef SUPPORT_PARALLEL_H
#define SUPPORT_PARALLEL_H

#include "support/out.h"

enum { MAX_WORKERS = 64 };

// What one thread brings to the items that it runs.
typedef struct {
  unsigned index; // below MAX_WORKERS
  Arena *scratch; // emptied after each item
  Arena *spare;   // a second one, for results that need scratch space to be built
  Arena *lasting; // lives until the loop ends
  void *state;    // null at first; for what the body keeps in `lasting`
  Out *out;       // where the item writes, in a loop that has output
} Worker;

typedef void ParallelBody(void *job, uint32_t item, Worker *worker);

// Runs `body` on each item below `count`. `weight` is roughly the number of instructions in all
// of them: a light job starts no thread. An item that raises an error does not stop the others,
// unless memory or the sink failed; the first item's error is raised again at the end.
// Diagnostics come in item order.
void parallel_for(sl_context *context, uint32_t count, size_t weight, ParallelBody *body,
                  void *job);

// The same for items of very different weights. The heavy ones start first, so that no thread is
// left to finish one alone.
typedef size_t ParallelWeight(const void *job, uint32_t item);
void parallel_for_uneven(Arena *scratch, uint32_t count, size_t weight, ParallelWeight *weigh,
                         ParallelBody *body, void *job);

// As parallel_for, and what the items write to `worker->out` reaches `out` in item order. After an
// error, `out` holds an unspecified part of the text.
void parallel_write(Out *out, uint32_t count, size_t weight, ParallelBody *body, void *job);

// Lets an item of a loop wait for an earlier one.
typedef struct {
  struct ParallelLoop *loop;
} Progress;

// As parallel_for, or as parallel_write if there is an `out`, for items that use `progress`.
void parallel_in_order(Arena *scratch, Out *out, Progress *progress, uint32_t count, size_t weight,
                       ParallelBody *body, void *job);
// Returns once the item is done. Raises the loop's error instead, if there has been one.
void progress_await(Progress *progress, uint32_t item);

#endif
