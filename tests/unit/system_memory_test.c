// The default allocator keeps each block's bytes, whatever happens to the others.
#include "support/base.h"
#include "support/system_memory.h"
#include "testing/random.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
  unsigned char *at;
  size_t size;
} Held;

// Often a power of two or just beside one, where the size classes meet.
static size_t random_size(Random *random) {
  uint32_t scale = 1U << random_below(random, 23);
  if (random_chance(random, 50)) return scale + random_below(random, 3) - 1;
  return random_below(random, scale);
}

static void assert_filled(const unsigned char *block, size_t size, unsigned char byte) {
  if (size) assert_true(block[0] == byte && memcmp(block, block + 1, size - 1) == 0);
}

static void blocks_keep_their_bytes(UNUSED void **state) {
  SystemMemory *memory = system_memory_new();
  Random random = {1};
  Held held[200] = {0};
  for (uint32_t step = 0; step < 4000; step++) {
    unsigned char which = (unsigned char)random_below(&random, COUNT_OF(held));
    Held old = held[which];
    size_t size = random_size(&random);
    assert_filled(old.at, old.size, which);
    unsigned char *block = system_resize(memory, old.at, old.size, size);
    assert_int_equal(block != NULL, size != 0);
    assert_int_equal((uintptr_t)block % _Alignof(max_align_t), 0);
    assert_filled(block, MIN(size, old.size), which);
    held[which] = (Held){size ? memset(block, which, size) : NULL, size};
  }
  for (size_t i = 0; i < COUNT_OF(held); i++) system_resize(memory, held[i].at, held[i].size, 0);
  system_memory_free(memory);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_keep_their_bytes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
