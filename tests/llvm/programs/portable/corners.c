/* The corners of C. It includes no header, so that it compiles for any target. */
int printf(const char *, ...);
int _setjmp(void *) __attribute__((returns_twice));
void _longjmp(void *, int) __attribute__((noreturn));

static int computed_goto(const unsigned char *code) {
  static const void *const table[] = {&&add, &&twice, &&stop};
  int total = 1, unused = 7;
  if (unused > 9) total = 0;
  goto *table[*code++];
add:
  total += 3;
  goto *table[*code++];
twice:
  total *= 2;
  goto *(total > 100 ? &&stop : table[*code++]);
stop:
  return total;
}

static int assembly(int x) {
  int y = x + 1;
  __asm__ volatile("" : "+r"(y) : "i"(4) : "memory");
  __asm__ goto("" : : "r"(y) : : other);
  return y;
other:
  return -y;
}

static _Atomic int shared;
static volatile int port;
static _Thread_local int own = 5;

static int atomics(int n) {
  for (int i = 0; i < n; i++) {
    int expected = i;
    __c11_atomic_compare_exchange_strong(&shared, &expected, i + 1, __ATOMIC_ACQ_REL,
                                         __ATOMIC_RELAXED);
    port = port + own;
  }
  __c11_atomic_thread_fence(__ATOMIC_SEQ_CST);
  shared += 2;
  return shared + port;
}

static long long jump_buffer[64];
static void leave(int code) { _longjmp(jump_buffer, code); }

static int jumps(void) {
  volatile int tries = 0;
  int base = 40;
  if (_setjmp(jump_buffer) < 3) leave(++tries);
  return base + tries;
}

static double variadic(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  double sum = 0;
  while (count--) sum += __builtin_va_arg(list, double);
  __builtin_va_end(list);
  return sum;
}

static int variable_arrays(int n) {
  int sum = 0;
  for (int size = 1; size < n; size++) {
    int squares[size];
    for (int i = 0; i < size; i++) squares[i] = i * i;
    sum += squares[size - 1];
  }
  return sum;
}

typedef int Four __attribute__((vector_size(16)));
typedef struct {
  long long wide[5];
  int low : 3, high : 13;
} Big;
typedef struct __attribute__((packed)) {
  char tag;
  union {
    float real;
    unsigned bits;
  };
} Packed;

static Big by_value(Big big) {
  big.wide[4] += big.low * big.high;
  return big;
}

static int odd_types(int x) {
  Four a = {x, 2, 3, 4}, b = __builtin_shufflevector(a, a * a, 7, 0, 5, 2);
  _BitInt(100) wide = (_BitInt(100))x << 90;
  _BitInt(7) narrow = (_BitInt(7))(x * 31);
  _Complex double z = x + 2.0i;
  Packed packed = {'p', {1.5F}};
  Big big = {{1, 2, 3, 4, 5}, -2, 999};
  int product, overflows = __builtin_mul_overflow(x, 1 << 30, &product);
  return (a > b)[1] + b[0] + (int)(wide >> 88) + narrow + (int)__real__(z * z) + overflows +
         (int)(packed.bits >> 20) + (int)(by_value(big).wide[4] + big.wide[4]) +
         (int)(x / 3.0L * 9);
}

static int count_down(int n, int sum) {
  if (!n) return sum;
  __attribute__((musttail)) return count_down(n - 1, sum + n);
}

static int duff(int count) {
  int sum = 0, rounds = (count + 3) / 4;
  switch (count % 4) {
  case 0: do { sum += 1;
    case 3: sum += 10;
    case 2: sum += 100;
    case 1: sum += 1000;
    } while (--rounds > 0);
  }
  return sum;
}

int main(void) {
  printf("%d %d\n", computed_goto((const unsigned char[]){0, 1, 1, 0, 2}), assembly(4));
  printf("%d %d %g\n", atomics(5), jumps(), variadic(3, 0.1, 2.0, -1e300));
  printf("%d %d %d %d\n", variable_arrays(6), odd_types(5), count_down(1000, 0), duff(11));
  return 0;
}
