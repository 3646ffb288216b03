/* Comparisons, conversions and builtins at each precision, on the numbers where they differ. */
#include <math.h>
#include <stdio.h>
#include <string.h>

static volatile const double numbers[] = {0,   -0.0,   1,      -1.5,     2.5,       3e9,
                                          -7,  1e-310, 1e-40f, INFINITY, -INFINITY, NAN};
enum { COUNT = sizeof numbers / sizeof *numbers };

static unsigned long long hash;

static void note(long double number) {
  unsigned long long words[2] = {0, 0};
  if (number == number) memcpy(words, &number, sizeof words);
  hash = (hash * 31 + words[0]) * 31 + words[1];
}

#define TEST(Type, ending)                                                                         \
  for (int i = 0; i < COUNT * COUNT; i++) {                                                        \
    Type a = (Type)numbers[i / COUNT], b = (Type)numbers[i % COUNT];                               \
    note((a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * !(a > b) + 32 * !(a >= b));   \
    note(islessgreater(a, b) + 2 * isunordered(a, b) + 4 * !islessgreater(a, b));                  \
    note(a + b), note(a - b), note(a * b), note(a / b), note(-a), note((float)a);                  \
    note(__builtin_fpclassify(1, 2, 3, 4, 5, a) + 8 * !!__builtin_isnormal(b));                    \
    note(__builtin_isinf_sign(a) + 4 * __builtin_isfinite(b));                                     \
    note(fabs##ending(a)), note(copysign##ending(a, b)), note(fmod##ending(a, b));                 \
    note(floor##ending(a)), note(ceil##ending(a)), note(trunc##ending(a));                         \
    note(rint##ending(a)), note(round##ending(a)), note(sqrt##ending(a));                          \
    if (a != b) note(fmin##ending(a, b)), note(fmax##ending(a, b));                                \
    note(__builtin_powi##ending(a, i % 5));                                                        \
    if (a > -1e10 && a < 1e10) note((long long)a), note((Type)(__int128)a);                        \
    if (a > -100 && a < 100) note((signed char)a), note((int)a);                                   \
    if (a > -1 && a < 4e9) note((unsigned)a), note((Type)(unsigned __int128)a);                    \
  }                                                                                                \
  printf(#Type " %llx\n", hash)

int main(void) {
  TEST(float, f);
  TEST(double, );
  TEST(long double, l);
  for (int i = 0; i < COUNT; i++) {
    volatile __fp16 half = (float)numbers[i];
    note(half);
  }
  printf("half %llx\n", hash);
}
