/* Accesses that lie side by side, some of which must not become one, and empty assembly. */
#include <stdio.h>

#define APART __attribute__((noinline))
typedef unsigned char Byte;

APART static unsigned little(const Byte *p) { return p[0] | p[1] << 8 | p[2] << 16 | (unsigned)p[3] << 24; }
APART static unsigned big(const Byte *p) { return p[3] | p[2] << 8 | p[1] << 16 | (unsigned)p[0] << 24; }
APART static unsigned raised(const Byte *p, int i) { return p[i + 1] << 8 | p[i + 2] << 16 | p[i - 1]; }

APART static unsigned changed_between(Byte *p, Byte *q) {
  unsigned low = p[0];
  *q = 99;
  return low | p[1] << 8;
}

APART static void put(Byte *p, unsigned long long number) {
  p[1] = number >> 16, p[0] = number >> 8, p[2] = number >> 24, p[3] = number >> 32;
  p[4] = 1, p[6] = 3, p[5] = 2, p[7] = number;
}

APART static void put_around(Byte *p, Byte *q) {
  p[0] = 1, *q = 2, p[1] = 3;
  p[2] = 4, p[4] = *q, p[3] = 5;
}

int main(void) {
  Byte bytes[] = {0x81, 2, 0xf3, 4, 5, 6, 7, 8, 9};
  int hidden = 5, other = 6;
  __asm__ volatile("" : "+r"(hidden), "+r"(other), "+m"(bytes) : "r"(7) : "memory");
  printf("%x %x %x %d %d\n", little(bytes + 1), big(bytes), raised(bytes + 5, -3), hidden, other);
  printf("%x %x\n", changed_between(bytes, bytes + 1), changed_between(bytes, bytes));
  put(bytes + 1, 0x1122334455667788);
  printf("%x %x\n", little(bytes + 1), little(bytes + 5));
  for (int i = 0; i < 4; i++) put_around(bytes, bytes + i), printf("%x ", little(bytes + 1));
}
