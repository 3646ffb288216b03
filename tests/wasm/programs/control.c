/* Switches, computed gotos, irreducible loops and stack slots of all kinds. */
#include <alloca.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline))

APART static int classify(long long x) {
  switch (x) {
  case -3: x *= 5; /* fall through */
  case -2: return (int)x + 1;
  case -1:
  case 1: return 7;
  case 2 ... 9: return (int)x * 3;
  case 1000: return 4;
  case 1LL << 32: return 5;
  case (1LL << 32) + 1: return 6;
  case (1LL << 32) + 3: return 8;
  default: return -1;
  }
}

APART static int is_blank(signed char c) {
  switch (c) {
  case ' ':
  case '\t':
  case '\r':
  case -96: return puts("blank");
  default: return 0;
  }
}

APART static int interpret(const char *code) {
  static void *const labels[] = {&&add, &&twice, &&stop};
  static const int distances[] = {&&add - &&add, &&twice - &&add, &&stop - &&add};
  int sum = 0;
add:
  sum += 3;
  goto *labels[*code++ - '0'];
twice:
  sum *= 2;
  goto *(&&add + distances[*code++ - '0']);
stop:
  return sum;
}

APART static unsigned two_entries(unsigned a, unsigned b) {
  if (a & 1) goto second;
  while (a < 1000) {
    unsigned old = a;
    a = b, b = old;
  second:
    b += a + 1;
  }
  return a ^ b;
}

APART static int sum_of(const char *bytes, int count) {
  int sum = 0;
  while (count--) sum += *bytes++;
  return sum;
}

APART static int slots(int count) {
  _Alignas(256) char aligned[3] = {1, 2, 3};
  int sum = (int)((size_t)(char *volatile){aligned} % 256);
  for (int i = 0; i < 100000; i++) { /* the stack would run out if these stayed */
    char varying[count];
    memset(varying, i, sizeof varying);
    sum += sum_of(varying, count);
  }
  char *lasting = memset(alloca(count), 2, count);
  return sum + sum_of(lasting, count) + sum_of(aligned, 3);
}

APART static void frames(int count) {
  void *volatile before = __builtin_frame_address(0);
  char *volatile more = alloca(count);
  printf("%d %d\n", more && before == __builtin_frame_address(0), !__builtin_frame_address(1));
}

int main(int argc, char **argv) {
  frames(argc * 64);
  for (long long x = -5; x < 12; x++) printf("%d %d ", classify(x), classify(x + (1LL << 32)));
  for (int c = -128; c < 128; c++) is_blank((signed char)c);
  printf("%d %d\n", interpret("0110102"), slots(37));
  printf("%u %u\n", two_entries(1, 2), two_entries(2, 3));
}
