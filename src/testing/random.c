#include "testing/random.h"
#include "support/hash.h"

uint64_t random_next(Random *random) {
  random->state += 0x9e3779b97f4a7c15U;
  return hash_mix(hash_mix(0, random->state), random->state >> 32);
}

uint32_t random_below(Random *random, uint32_t bound) {
  return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

bool random_chance(Random *random, uint32_t percent) { return random_below(random, 100) < percent; }
