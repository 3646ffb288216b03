// How an error travels from deep inside the library to the API function that returns it:
//
//   Trap trap;
//   if (TRAP_SET(context, &trap)) do_the_work(&trap.scratch);
//   return trap_clear(&trap);
//
// Never return from inside the `if`. After an error, a local that the body assigned has no
// defined value, unless its address was passed on.
#ifndef SUPPORT_TRAP_H
#define SUPPORT_TRAP_H

#include "support/arena.h"
#include <pthread.h>
#include <setjmp.h>

typedef struct Trap {
  jmp_buf jump;
  Arena scratch; // freed by trap_clear
  sl_status status;
  uint32_t item; // of a parallel loop, to put its diagnostics in order
  pthread_t thread;
  struct Trap *older;
} Trap;

Trap *trap_register(sl_context *context, Trap *trap);
#define TRAP_SET(context, trap) setjmp(trap_register(context, trap)->jump) == 0

// Ends the trap. Returns what was raised, or SL_OK.
sl_status trap_clear(Trap *trap);
// Ends the trap and passes an error on to the next one: the end of a clean-up handler.
void trap_propagate(Trap *trap);

// The calling thread's innermost trap.
Trap *trap_current(sl_context *context);
// Jumps to it. Most callers want `fail` from diagnostics.h, which also says what went wrong.
_Noreturn void trap_raise(sl_context *context, sl_status status);

// Runs `action` under `lock`, and unlocks even if it raises.
void trap_locked(sl_context *context, pthread_mutex_t *lock, void (*action)(void *), void *data);

#endif
