// Each line that should get findings names their kinds after a `!`. No other line may get any.
#include <assert.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define SWAP(a, b) do { int t = a; a = b; b = t; } while (0)
#define CLAMP(x) do { if (x < 0) x = 0; } while (0)
#define DEBUG 0
#define CLEAR_4(q, i) q[i] = q[i + 1] = q[i + 2] = q[i + 3] = 0
#define CLEAR_16(q, i) CLEAR_4(q, i), CLEAR_4(q, i + 4), CLEAR_4(q, i + 8), CLEAR_4(q, i + 12)
#define CLEAR_64(q, i) CLEAR_16(q, i), CLEAR_16(q, i + 16), CLEAR_16(q, i + 32), CLEAR_16(q, i + 48)

struct pair { int flag, count; unsigned bit : 1; };
int get(int);
void fill(int *);

int on_one_path(int c) { int x; if (c) x = 1; return x; } // ! unset-variable
int on_every_path(void) { int x; return x + 1; } // ! unset-variable
int by_address(int c) { int x; if (c) fill(&x); return x; } // ! unset-variable
int in_a_field(void) { struct pair p; return p.count; } // ! unset-variable
int in_no_case(int c) { int x; switch (c) { case 1: x = 2; } return x; } // ! unset-variable
int by_another_test(int c) { int x; if (c > 7) x = 1; return c > 5 ? x : 0; } // ! unset-variable
int field_changes(struct pair *p) { int x; if (p->flag) x = 1; p->flag = get(0); return p->flag ? x : 0; } // ! unset-variable
int callee_sets(int *p) { int x; *p = 0; fill(p); if (get(0)) get(1); return *p ? x : 0; } // ! unset-variable
int moves_on(int *p) { if (*p != 1) return 0; fill(p); int x; if (get(0)) x = 1; return *p == 2 ? x : 0; } // ! unset-variable
int next_token(int *p) { int x; if (*p == 1) { fill(p); if (*p != 2) return 0; } else x = 1; return x; } // ! unset-variable
int either_token(int *p) { if (*p != 1 && *p != 2) return 0; fill(p); int x; if (get(0)) x = 1; return *p == 3 ? x : 0; } // ! unset-variable
int never_assigned(void) { int x, k = 0; return k ? x : 0; } // ! unset-variable constant-condition unreachable-code
int before_setjmp(jmp_buf *b) { int x; return setjmp(*b) ? x : 0; } // ! unset-variable
int negated(int *p) { int x; if (!p) x = 1; return x; } // ! unset-variable
int declared_again(void) {
  for (int i = 0;; i++) {
    int x;
    if (i == 0) x = 1;
    if (get(x)) return 0; // ! unset-variable
  }
}

int same_test(int c) { int x; if (c) x = 1; get(0); return c ? x : 0; }
int same_tests(int a, int b) { int x; if (a && b) x = 1; get(0); if (a && b) return x; return 0; }
int same_field(struct pair *p) { int x; if (p->flag) x = 1; get(0); return p->flag ? x : 0; }
int by_longjmp(jmp_buf *b) { volatile int x; if (setjmp(*b)) return x; x = 1; longjmp(*b, 1); }
int other_arm(struct pair *p) { int x; if (!p->flag) { if (p->count) get(0); } else x = 1; return p->flag ? x : 0; }
int flag_in_field(struct pair *p, int c) { int x; p->flag = 0; if (c) { x = 1; p->flag = 1; } return p->flag ? x : 0; }
int among_stores(struct pair *p, int *q) { int x; if (p->flag) x = 1; CLEAR_64(q, 0); return p->flag ? x : 0; }
int stronger_test(int c) { int x; if (c > 5) x = 1; return c > 7 ? x : 0; }
int flag(int c) { int x; bool ok = false; if (c > 3) { x = 1; ok = true; } return ok ? x : 0; }
int runs_once(int n) { int x; if (n <= 0) return 0; for (int i = 0; i < n; i++) x = i; return x; }
int all_cases(int c) { int x; switch (c & 1) { case 0: x = 2; break; case 1: x = 3; } return x; }
int bit_field(void) { struct pair p; p.bit = 1; int unused; (void)unused; return p.bit; }
int result_slot(int c) { switch (c) { case 0: return 1; case 1: return 2; } }

int overwritten(int a) {
  int x = a * 2; // ! unused-assignment
  x = 5;
  return x;
}
int precautions(char *p, int *q) { int x = 0; x = get(0); *p++ = 1; free(q); q = NULL; return x; }

int always_false(void) {
  int k = 3;
  if (k > 5) // ! constant-condition
    puts("never"); // ! unreachable-code
  return 0;
}
int implied(int a) { if (a > 5) if (a > 3) return 1; return 0; } // ! constant-condition
int tested_again(int *p) { if (!p) return 0; return !p ? 1 : *p; } // ! constant-condition
int asserted(int *p) { assert(p); if (!p) return get(0); return *p; }
int labelled(void) {
  return 1;
again:
  return get(1); // ! unreachable-code
}
int idioms(int a, int b) {
  int k = 3;
  SWAP(a, b);
  CLAMP(k);
  while (1) if (get(a)) break;
  if (DEBUG) puts("debugging");
  assert(k == 3);
  return a + b + k;
}

int tested_zero(int a) { return a == 0 ? 10 / a : 0; } // ! division-by-zero
int stored_zero(int a) { int z = 0; return a % z; } // ! division-by-zero

void spins(void) { for (;;) {} } // ! never-exits
void forgets_to_count(int n) { int i = 0; while (i < 10) n++; } // ! never-exits constant-condition
void serves(void) { for (;;) get(0); }
