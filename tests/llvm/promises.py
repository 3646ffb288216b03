"""Random C and C++ programs that are right only while what their IR promises is kept.

Each is a few scenes behind chains of helpers with assorted attributes, so that the inliner mixes
functions that promise different things. All behaviour is defined, and none depends on optimisation.
"""

import random

PRELUDE = r"""
#include <execinfo.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#define OPAQUE __attribute__((noinline))
#define UNHOOKED __attribute__((no_instrument_function))
static int entered, left;
#ifdef __cplusplus
extern "C" {
#endif
UNHOOKED void __cyg_profile_func_enter(void *, void *) { __sync_fetch_and_add(&entered, 1); }
UNHOOKED void __cyg_profile_func_exit(void *, void *) { __sync_fetch_and_add(&left, 1); }
#ifdef __cplusplus
}
#endif
// Counts the main thread's own time, which a busy machine does not change.
static clockid_t main_clock;
UNHOOKED static void *watch(void *) {
  struct timespec time;
  clock_gettime(main_clock, &time);
  double start = time.tv_sec + time.tv_nsec / 1e9;
  while (!usleep(2000) && !clock_gettime(main_clock, &time))
    if (time.tv_sec + time.tv_nsec / 1e9 > start + 0.03) break;
  _exit(write(1, "spins\n", 6) != 6);
}
UNHOOKED static void start_timer(void) {
  pthread_t thread;
  pthread_getcpuclockid(pthread_self(), &main_clock);
  pthread_create(&thread, 0, watch, 0);
}
"""

# Each defines `long scene$(int one)`. $ makes names unique, and @ is a small number.
SCENES = [
    r"""// A call through a pointer of the wrong type, which is never made.
static int twice$(int x) { return @ * x; }
static long scene$(int one) {
  void (*any)(void) = (void (*)(void))twice$;
  if (one == 2) return (long)((double (*)(double))any)(one);
  if (one == 3) return ((long (*)(long, char *))any)(one, 0);
  return ((int (*)(int))any)(one);
}""",
    r"""// A load of a slot out of scope, which is never made.
OPAQUE void fill$(int *p) { *p = @; }
OPAQUE int sum$(int n, const char *use) {
  int sum, *p;
  { int slot; fill$(&slot); p = &slot; sum = slot; }
  for (int i = 0; i < n; i++) if (use[i]) sum += *p;
  return sum;
}
static long scene$(int one) { char use[4] = {0}; return sum$(3 + one, use); }""",
    r"""// A load that would race, and is never made.
int shared$;
static void *writer$(void *) { shared$ = @; return 0; }
OPAQUE int sum$(int n, const char *use) {
  int sum = 0;
  for (int i = 0; i < n; i++) if (use[i]) sum += shared$;
  return sum;
}
static long scene$(int one) {
  pthread_t thread;
  char use[4] = {0};
  pthread_create(&thread, 0, writer$, 0);
  int sum = sum$(3 + one, use);
  pthread_join(thread, 0);
  return sum + shared$;
}""",
    r"""// Frames that must stay.
OPAQUE int depth$(void) { void *frames[64]; return backtrace(frames, 64); }
__attribute__((not_tail_called)) OPAQUE int down$(int n) { return n ? down$(n - 1) : depth$(); }
static long scene$(int one) { return down$(@ + one) - down$(one); }""",
    r"""// A copy of the bytes of a union.
typedef struct { int tag; union { int i; float f; } as; } Value$;
OPAQUE float halve$(float f) { return f / 2; }
OPAQUE void copy$(Value$ *to, Value$ from) {
  Value$ value = from;
  if (value.tag == 2) value.as.f = halve$(value.as.f);
  *to = value;
}
static long scene$(int one) {
  Value$ from = {one, {-5000000 - @}}, to;
  copy$(&to, from);
  return to.as.i;
}""",
]

CPP_SCENES = [
    r"""// Destructors that run on the way out of an exception.
struct Guard$ { long &log; int id; ~Guard$() { log = log * 10 + id; } };
static int check$(long &log, int n) { Guard$ inner{log, 1}; if (n > @) throw n; return n; }
static long scene$(int one) {
  long log = 0;
  try {
    for (int i = one;; i += 2) { Guard$ outer{log, 2}; log += check$(log, i); log %= 100003; }
  } catch (int thrown) { return log + thrown; }
}""",
]

# Neither language lets a compiler assume that these end.
ENDINGS = {
    "c": r"""static long ending(int one) {
  for (unsigned k = 0;; k += 2) {
    if ((int)(k & 7) == -one) return 1;
    for (int i = 0; i < one; i++) k ^= 4;
  }
}""",
    "c++": "static long ending(int one) { if (one == 1) while (true) {} return 0; }",
}

HELPERS = [
    "static",
    "static inline",
    "static inline __attribute__((always_inline))",
    "static OPAQUE",
    "static __attribute__((cold))",
    "static __attribute__((minsize))",
    "static UNHOOKED",
    "static __attribute__((no_stack_protector))",
    'static __attribute__((no_sanitize("address", "thread")))',
    "__attribute__((weak))",
]

FLAGS = [
    [],
    ["-g"],
    ["-finstrument-functions"],
    ["-fsanitize=address"],
    ["-fsanitize=thread"],
    ["-fsanitize=undefined", "-fno-sanitize=function,vptr"],
    ["-fno-optimize-sibling-calls"],
    ["-fstack-protector-strong", "-fno-delete-null-pointer-checks"],
]


def behind_helpers(chance, parts, callee):
    """Adds some functions that each call the one before, and returns the name of the last."""
    for _ in range(chance.randrange(3)):
        name = f"helper{len(parts)}"
        parts.append(f"{chance.choice(HELPERS)} long {name}(int one) {{ return {callee}(one); }}")
        callee = name
    return callee


def program(seed):
    """Returns the text, its language, and the options that clang needs for it and for its IR."""
    chance = random.Random(seed)
    language = chance.choice(["c", "c++"])
    scenes = SCENES + (CPP_SCENES if language == "c++" else [])
    parts, calls = [PRELUDE], []
    for number, scene in enumerate(chance.sample(scenes, 4)):
        parts.append(scene.replace("$", str(number)).replace("@", str(chance.randrange(2, 9))))
        calls.append(f'printf("%ld\\n", {behind_helpers(chance, parts, f"scene{number}")}(one));')
    parts.append(ENDINGS[language])
    ending = behind_helpers(chance, parts, "ending")
    parts.append(f"""UNHOOKED int main(int one, char **) {{
  {" ".join(calls)}
  printf("%d %d\\n", *(volatile int *)&entered, *(volatile int *)&left);
  fflush(stdout);
  start_timer();
  {ending}(one);
  puts("ran on");
}}""")
    return "\n".join(parts), language, FLAGS[seed % len(FLAGS)]
