// Seeded random numbers, the same on every machine.
#ifndef TESTING_RANDOM_H
#define TESTING_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t state; // the seed
} Random;

uint64_t random_next(Random *random);
// A number from 0 to `bound` - 1.
uint32_t random_below(Random *random, uint32_t bound);
// True `percent` times in a hundred.
bool random_chance(Random *random, uint32_t percent);

#endif
