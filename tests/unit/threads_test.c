// Contexts on separate threads, and threads within one context. CI also runs this under TSan.
#include "support/modules.h"
#include "support/out.h"
#include "support/parallel.h"
#include "support/samples.h"
#include "support/tours.h"
#include "support/trap.h"
#include <pthread.h>
#include <unistd.h>

enum { THREADS = 4, COPIES = 600 };

typedef struct {
  pthread_t thread;
  Captured output;
  sl_status status;
} Traveller;

static void *take_every_tour(void *user) {
  Traveller *traveller = user;
  sl_sink sink = capture_into(&traveller->output);
  for (const Tour *tour = tours; tour->name && traveller->status == SL_OK; tour++) {
    sl_context *context = sl_context_new(NULL);
    traveller->status = tour_take(tour, context, sink);
    sl_context_free(context);
  }
  return NULL;
}

static void assert_same_output(Traveller *traveller, const Traveller *model) {
  assert_int_equal(traveller->status, SL_OK);
  assert_int_equal(traveller->output.size, model->output.size);
  assert_true(memcmp(traveller->output.text, model->output.text, model->output.size) == 0);
  captured_free(&traveller->output);
}

static void contexts_share_nothing(UNUSED void **state) {
  Traveller alone = {0}, crowd[THREADS] = {0};
  for (size_t i = 0; i < THREADS; i++)
    assert_int_equal(pthread_create(&crowd[i].thread, NULL, take_every_tour, &crowd[i]), 0);
  for (size_t i = 0; i < THREADS; i++) pthread_join(crowd[i].thread, NULL);
  take_every_tour(&alone);
  for (size_t i = 0; i < THREADS; i++) assert_same_output(&crowd[i], &alone);
  captured_free(&alone.output);
}

// The sample, with enough copies of its last function, `main`, to be worth several threads.
static const char *enlarged(Arena *arena, const char *sample, const char *head) {
  Out out = out_to_memory(arena);
  out_cstr(&out, sample);
  for (unsigned i = 0; i < COPIES; i++)
    out_printf(&out, "%s%u%s", head, i, strstr(sample, head) + strlen(head));
  out_char(&out, '\0');
  return out.begin;
}

static void take_on_threads(const Tour *tour, unsigned threads, Traveller *traveller) {
  sl_context *context = sl_context_new(NULL);
  sl_context_set_threads(context, threads);
  traveller->status = tour_take(tour, context, capture_into(&traveller->output));
  sl_context_free(context);
}

static void compare_thread_counts(Arena *arena) {
  const char *bril = enlarged(arena, sample_bril, "@main");
  const char *llvm = enlarged(arena, sample_llvm, "define i32 @main");
  for (const Tour *tour = tours; tour->name; tour++) {
    if (tour->program != sample_bril && tour->program != sample_llvm) continue;
    Tour large = {tour->name, tour->program == sample_bril ? bril : llvm, tour->on_module};
    Traveller one = {0}, several = {0};
    take_on_threads(&large, 1, &one);
    take_on_threads(&large, THREADS, &several);
    assert_same_output(&several, &one);
    captured_free(&one.output);
  }
}

static void any_number_of_threads_gives_the_same_bytes(void **state) {
  Trap trap;
  if (TRAP_SET(((Fixture *)*state)->context, &trap)) compare_thread_counts(&trap.scratch);
  assert_int_equal(trap_clear(&trap), SL_OK);
}

enum { NOTE_SIZE = 1 << 16, NOTE_BYTE = 'n', HEAVY = 1 << 20, TIME_TO_END_US = 20000 };

typedef struct {
  const char *_Atomic note;
  char read_later;
} Relay;

// The first item holds its thread, so the other thread takes the second, and then has no more.
static void relay_note(void *job, uint32_t item, Worker *worker) {
  Relay *relay = job;
  if (item) {
    relay->note = arena_filled(worker->lasting, NOTE_SIZE, NOTE_BYTE);
    return;
  }
  do usleep(TIME_TO_END_US);
  while (!relay->note);
  arena_filled(worker->scratch, NOTE_SIZE, 0);
  relay->read_later = relay->note[NOTE_SIZE / 2];
}

static void lasting_memory_outlives_its_thread(void **state) {
  sl_context *context = ((Fixture *)*state)->context;
  sl_context_set_threads(context, 2);
  Relay relay = {.read_later = 0};
  Trap trap;
  if (TRAP_SET(context, &trap)) parallel_for(context, 2, HEAVY, relay_note, &relay);
  assert_int_equal(trap_clear(&trap), SL_OK);
  assert_int_equal(relay.read_later, NOTE_BYTE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(contexts_share_nothing),
      FIXTURE_TEST(any_number_of_threads_gives_the_same_bytes),
      FIXTURE_TEST(lasting_memory_outlives_its_thread),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
