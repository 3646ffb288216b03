#include "support/parallel.h"
#include "support/context.h"
#include "support/diagnostics.h"
#include "support/sort.h"
#include <sched.h>
#include <stdatomic.h>

// Starting a thread costs about as much as handling a few hundred instructions.
enum { WEIGHT_PER_THREAD = 4000, WEIGHT_PER_BATCH = 1000 };

// The text of a batch that finished before its turn.
typedef struct {
  Str text;
  bool finished;
} Batch;

typedef struct ParallelLoop {
  sl_context *context;
  ParallelBody *body;
  void *job;
  uint32_t count, batch_size, batch_count;
  const uint32_t *order; // of the items; null for their own
  atomic_uint next_batch;
  atomic_bool stopped;
  atomic_bool *done; // by item; null if none waits for another
  atomic_uint sleepers;
  pthread_cond_t progressed;
  pthread_mutex_t lock; // guards the rest
  sl_status status;
  uint32_t failed_item;
  Out *out;
  Batch *batches; // null when there is no output, or one thread writes it directly
  Arena waiting_text;
  uint32_t next_to_write;
} ParallelLoop;

typedef struct {
  ParallelLoop *loop;
  Worker worker;
  Arena scratch, spare, lasting;
  Out buffer;
  uint32_t batch, item, batch_end;
} Runner;

static void write_in_turn(void *data) {
  Runner *runner = data;
  ParallelLoop *loop = runner->loop;
  Str text = out_text(&runner->buffer);
  if (runner->batch != loop->next_to_write) {
    loop->batches[runner->batch] = (Batch){arena_copy_str(&loop->waiting_text, text), true};
    return;
  }
  out_str(loop->out, text);
  while (++loop->next_to_write < loop->batch_count && loop->batches[loop->next_to_write].finished) {
    text = loop->batches[loop->next_to_write].text;
    out_str(loop->out, text);
    arena_discard(&loop->waiting_text, (char *)text.at, text.length + 1);
  }
}

static bool take_batch(Runner *runner) {
  ParallelLoop *loop = runner->loop;
  runner->batch = atomic_fetch_add(&loop->next_batch, 1);
  if (runner->batch >= loop->batch_count) return false;
  runner->item = runner->batch * loop->batch_size;
  runner->batch_end = runner->item + MIN(loop->batch_size, loop->count - runner->item);
  return true;
}

static void mark_done(ParallelLoop *loop, uint32_t item) {
  loop->done[item] = true;
  if (!loop->sleepers) return;
  pthread_mutex_lock(&loop->lock);
  pthread_cond_broadcast(&loop->progressed);
  pthread_mutex_unlock(&loop->lock);
}

void progress_await(Progress *progress, uint32_t item) {
  enum { SPINS = 20000 }; // most items take less time than it does to sleep and wake
  ParallelLoop *loop = progress->loop;
  for (unsigned spin = 0; spin < SPINS; spin++)
    if (loop->done[item]) return;
  pthread_mutex_lock(&loop->lock);
  loop->sleepers++;
  while (!loop->done[item] && loop->status == SL_OK)
    pthread_cond_wait(&loop->progressed, &loop->lock);
  loop->sleepers--;
  sl_status status = loop->status;
  pthread_mutex_unlock(&loop->lock);
  if (!loop->done[item]) trap_raise(loop->context, status);
}

static void run_items(Runner *runner, Trap *trap) {
  ParallelLoop *loop = runner->loop;
  if (loop->batches && !runner->buffer.begin) runner->buffer = out_to_memory(&runner->lasting);
  while (!loop->stopped && (runner->item < runner->batch_end || take_batch(runner))) {
    while (runner->item < runner->batch_end) {
      trap->item = loop->order ? loop->order[runner->item++] : runner->item++;
      arena_reset(&runner->scratch);
      arena_reset(&runner->spare);
      loop->body(loop->job, trap->item, &runner->worker);
      if (loop->done) mark_done(loop, trap->item);
    }
    if (!loop->batches) continue;
    trap_locked(loop->context, &loop->lock, write_in_turn, runner);
    out_clear(&runner->buffer);
  }
}

static void record_failure(ParallelLoop *loop, sl_status status, uint32_t item) {
  bool fatal = status == SL_ERROR_MEMORY || status == SL_ERROR_IO;
  pthread_mutex_lock(&loop->lock);
  if (!loop->stopped && (fatal || item < loop->failed_item)) {
    loop->status = status;
    loop->failed_item = item;
    loop->stopped = fatal;
  }
  pthread_cond_broadcast(&loop->progressed);
  pthread_mutex_unlock(&loop->lock);
}

static void run_past_failures(Runner *runner) {
  for (;;) {
    Trap trap;
    if (TRAP_SET(runner->loop->context, &trap)) run_items(runner, &trap);
    if (trap_clear(&trap) == SL_OK) break;
    record_failure(runner->loop, trap.status, trap.item);
    if (runner->loop->stopped) break;
  }
}

// Each runner sits on its own thread's stack, so that no two share a cache line.
typedef struct {
  ParallelLoop *loop;
  unsigned index;
  pthread_t thread;
  Arena lasting; // the runner's, once it has ended: the others may still read what is in there
} Start;

static void *start_runner(void *data) {
  Start *start = data;
  ParallelLoop *loop = start->loop;
  Arena empty = arena_make(loop->context);
  Runner runner = {.loop = loop, .scratch = empty, .spare = empty, .lasting = empty};
  runner.worker = (Worker){start->index,  &runner.scratch,
                           &runner.spare, &runner.lasting,
                           NULL,          loop->batches ? &runner.buffer : loop->out};
  run_past_failures(&runner);
  arena_free(&runner.scratch);
  arena_free(&runner.spare);
  start->lasting = runner.lasting;
  return NULL;
}

// In a virtual machine the kernel takes a sleeping processor for a busy one, and has a new thread
// wait milliseconds for that of its parent. So it is started elsewhere, and then set free.
static bool start_thread(Start *start) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  cpu_set_t allowed, others;
  bool is_placed = !sched_getaffinity(0, sizeof allowed, &allowed) && CPU_COUNT(&allowed) > 1;
  if (is_placed) {
    others = allowed;
    CPU_CLR(sched_getcpu(), &others);
    pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
  }
  bool has_started = !pthread_create(&start->thread, &attributes, start_runner, start);
  if (has_started && is_placed) pthread_setaffinity_np(start->thread, sizeof allowed, &allowed);
  pthread_attr_destroy(&attributes);
  return has_started;
}

static size_t threads_for(const sl_context *context, uint32_t count, size_t weight) {
  size_t threads = MIN(MIN(context->threads, MAX_WORKERS), count);
  return MAX(1, MIN(threads, weight / WEIGHT_PER_THREAD));
}

static uint32_t batch_size_for(uint32_t count, size_t weight) {
  return (uint32_t)MAX(1, count / (weight / WEIGHT_PER_BATCH + 1));
}

static void run_loop(ParallelLoop *loop, size_t weight) {
  sl_context *context = loop->context;
  size_t threads = threads_for(context, loop->count, weight);
  // An item must not wait in a batch while another thread waits for it.
  loop->batch_size = loop->done ? 1 : batch_size_for(loop->count, weight);
  loop->batch_count = (uint32_t)(((size_t)loop->count + loop->batch_size - 1) / loop->batch_size);
  loop->failed_item = NONE;
  loop->waiting_text = arena_make(context);
  if (loop->out && threads > 1)
    loop->batches = NEW_ZEROED(&loop->waiting_text, Batch, loop->batch_count);
  pthread_mutex_init(&loop->lock, NULL);
  pthread_cond_init(&loop->progressed, NULL);
  size_t first_diagnostic = sl_diagnostic_count(context);

  Start starts[MAX_WORKERS] = {{.loop = loop}};
  unsigned started = 1;
  bool brings_workers = threads > 1 && !context->has_workers;
  if (brings_workers) context->has_workers = true;
  for (; started < threads; started++) { // if the system refuses a thread, the others do its share
    starts[started] = (Start){.loop = loop, .index = started};
    if (!start_thread(&starts[started])) break;
  }
  start_runner(&starts[0]);
  for (unsigned i = 1; i < started; i++) pthread_join(starts[i].thread, NULL);
  for (unsigned i = 0; i < started; i++) arena_free(&starts[i].lasting);
  if (brings_workers) context->has_workers = false;

  if (threads > 1) diagnostics_sort_by_item(context, first_diagnostic);
  pthread_cond_destroy(&loop->progressed);
  pthread_mutex_destroy(&loop->lock);
  arena_free(&loop->waiting_text);
  if (loop->status != SL_OK) trap_raise(context, loop->status);
}

void parallel_for(sl_context *context, uint32_t count, size_t weight, ParallelBody *body,
                  void *job) {
  run_loop(&(ParallelLoop){.context = context, .body = body, .job = job, .count = count}, weight);
}

// Each heavy item changes places with the first of a batch, the heaviest with the earliest.
static const uint32_t *heavy_first(Arena *scratch, uint32_t count, size_t weight,
                                   ParallelWeight *weigh, const void *job) {
  uint32_t *order = NEW_ARRAY(scratch, uint32_t, count),
           *place = NEW_ARRAY(scratch, uint32_t, count);
  VEC(Keyed) heavy = {0};
  for (uint32_t item = 0; item < count; item++) {
    order[item] = place[item] = item;
    size_t own = weigh(job, item);
    if (own > WEIGHT_PER_BATCH) vec_push(scratch, &heavy, (Keyed){own, item});
  }
  sort_keyed(scratch, heavy.at, heavy.count);
  for (size_t front = 0; heavy.count && front < count; front += batch_size_for(count, weight)) {
    uint32_t back = place[vec_pop(&heavy).id];
    place[order[front]] = back;
    SWAP(uint32_t, order[front], order[back]);
  }
  return order;
}

void parallel_for_uneven(Arena *scratch, uint32_t count, size_t weight, ParallelWeight *weigh,
                         ParallelBody *body, void *job) {
  ParallelLoop loop = {.context = scratch->context, .body = body, .job = job, .count = count};
  if (threads_for(loop.context, count, weight) > 1)
    loop.order = heavy_first(scratch, count, weight, weigh, job);
  run_loop(&loop, weight);
}

void parallel_write(Out *out, uint32_t count, size_t weight, ParallelBody *body, void *job) {
  ParallelLoop loop = {.context = out->arena->context, .body = body, .job = job, .count = count};
  loop.out = out;
  run_loop(&loop, weight);
}

void parallel_in_order(Arena *scratch, Out *out, Progress *progress, uint32_t count, size_t weight,
                       ParallelBody *body, void *job) {
  ParallelLoop loop = {.context = scratch->context, .body = body, .job = job, .count = count};
  loop.out = out;
  loop.done = NEW_ZEROED(scratch, atomic_bool, count);
  progress->loop = &loop;
  run_loop(&loop, weight);
  progress->loop = NULL;
}
