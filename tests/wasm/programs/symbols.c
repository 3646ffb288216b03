/* Linkage, aliases, relocations, constructors, atomics and calls through another type. */
#include <stdatomic.h>
#include <stdio.h>

extern int absent_data __attribute__((weak));
int absent_function(void) __attribute__((weak));
int table[4] = {1, 2, 3, 4};
extern int same_table[4] __attribute__((alias("table")));
static int twice(int x) { return 2 * x; }
int doubled(int) __attribute__((weak, alias("twice")));
struct {
  int *inside, *absent;
  int (*function)(int);
  const char *text;
} pointers = {&table[2], &absent_data, doubled, &"a string"[2]};
_Thread_local int own = 5;
atomic_int counter;
int unprototyped();
int putchar_without_prototype() __asm__("putchar_unlocked");

__attribute__((used, section("entries"))) static int first = 10, second = 20;
__attribute__((section("entries"))) int never_named[2] = {30, 40};
__attribute__((section("texts"))) const char *greeting = "hello", *farewell = "goodbye";
extern const char *__start_texts[], *__stop_texts[];
extern int __start_entries[], __stop_entries[];

__attribute__((constructor(200))) static void later(void) { puts("later"); }
__attribute__((constructor(101))) static int sooner(void) { return puts("sooner"); }
__attribute__((destructor(101))) static void last(void) { puts("last"); }
__attribute__((destructor)) static void before_last(void) { puts("before last"); }

int main(void) {
  printf("%d %d %d\n", &absent_data == pointers.absent, !absent_function, *pointers.inside);
  printf("%d %d %s\n", same_table[3], pointers.function(doubled(own++)), pointers.text);
  int expected = 3, sum = 0;
  atomic_fetch_add(&counter, 3);
  printf("%d ", atomic_compare_exchange_strong(&counter, &expected, 8));
  printf("%d ", atomic_compare_exchange_strong(&counter, &expected, 9));
  printf("%d %d\n", expected, atomic_exchange(&counter, own));
  for (int *entry = __start_entries; entry != __stop_entries; entry++) sum += *entry;
  printf("%d %d\n", sum, unprototyped(4, 5, 6));
  printf("%d ", &greeting == __start_texts);
  for (const char **text = __start_texts; text != __stop_texts; text++) puts(*text);
  putchar_without_prototype('\n');
}

__attribute__((noinline)) int unprototyped(a, b) int a, b; { return a * b; }
