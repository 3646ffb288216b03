#include "support/trap.h"
#include "support/context.h"

static void lock_traps(sl_context *context) {
  if (context->has_workers) pthread_mutex_lock(&context->trap_lock);
}

static void unlock_traps(sl_context *context) {
  if (context->has_workers) pthread_mutex_unlock(&context->trap_lock);
}

static Trap *innermost(sl_context *context) {
  Trap *trap = context->traps;
  while (trap && !pthread_equal(trap->thread, pthread_self())) trap = trap->older;
  return trap;
}

Trap *trap_register(sl_context *context, Trap *trap) {
  trap->scratch = arena_make(context);
  trap->status = SL_OK;
  trap->thread = pthread_self();
  lock_traps(context);
  const Trap *outer = innermost(context);
  trap->item = outer ? outer->item : 0;
  trap->older = context->traps;
  context->traps = trap;
  unlock_traps(context);
  return trap;
}

sl_status trap_clear(Trap *trap) {
  sl_context *context = trap->scratch.context;
  arena_free(&trap->scratch);
  lock_traps(context);
  Trap **link = &context->traps;
  while (*link != trap) link = &(*link)->older;
  *link = trap->older;
  unlock_traps(context);
  return trap->status;
}

void trap_propagate(Trap *trap) {
  if (trap_clear(trap) != SL_OK) trap_raise(trap->scratch.context, trap->status);
}

Trap *trap_current(sl_context *context) {
  lock_traps(context);
  Trap *trap = innermost(context);
  unlock_traps(context);
  assert(trap && "every API function that can fail sets a trap");
  return trap;
}

void trap_raise(sl_context *context, sl_status status) {
  Trap *trap = trap_current(context);
  trap->status = status;
  longjmp(trap->jump, 1);
}

void trap_locked(sl_context *context, pthread_mutex_t *lock, void (*action)(void *), void *data) {
  Trap trap;
  pthread_mutex_lock(lock);
  if (TRAP_SET(context, &trap)) action(data);
  pthread_mutex_unlock(lock);
  trap_propagate(&trap);
}
