/* WASI's C library has none. This serves a program that never jumps. */
typedef int jmp_buf[1];
#define setjmp(buffer) 0
#define _setjmp setjmp
#define longjmp(buffer, value) __builtin_trap()
#define _longjmp longjmp
