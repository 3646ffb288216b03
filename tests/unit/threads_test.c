// Contexts on separate threads, and threads within one context. CI also runs this under TSan.
#include "support/modules.h"
#include "support/out.h"
#include "support/samples.h"
#include "support/tours.h"
#include "support/trap.h"
#include <pthread.h>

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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(contexts_share_nothing),
      FIXTURE_TEST(any_number_of_threads_gives_the_same_bytes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
