#include "support/gather.h"
#include "support/trap.h"

static bool take(void *user, const char *bytes, size_t size) {
  Gather *gather = user;
  size_t room = gather->limit - out_text(&gather->out).length;
  gather->is_full |= size > room;
  Trap trap;
  if (TRAP_SET(gather->out.arena->context, &trap))
    out_str(&gather->out, (Str){bytes, MIN(size, room)});
  gather->lacks_memory |= trap_clear(&trap) != SL_OK;
  return !gather->is_full && !gather->lacks_memory;
}

sl_sink gather_sink(Gather *gather) { return (sl_sink){take, gather}; }

Str gather_text(const Gather *gather) {
  if (gather->lacks_memory) trap_raise(gather->out.arena->context, SL_ERROR_MEMORY);
  return gather->out.begin ? out_text(&gather->out) : STR("");
}
