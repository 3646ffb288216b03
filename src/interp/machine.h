// The state of a running program, and the ways in which it can fail.
#ifndef INTERP_MACHINE_H
#define INTERP_MACHINE_H

#include "interp/code.h"
#include "interp/heap.h"
#include "interp/trace.h"
#include "interp/undo_log.h"
#include "ir/bril_limits.h"

// Optimisation can make frames larger, but never makes calls nest deeper. So each call counts the
// same against the stack's limit, and frames have that much room several times over.
enum { STACK_HEADROOM = 8 };

typedef struct {
  Program program;
  Arena *arena;
  Out out;
  Heap heap;
  char *stack, *stack_end; // it moves as it grows
  const char *frame;       // the current one, but only as a fault is raised; or null
  const Tracer *tracer;    // or null
  uint32_t traced_depth;
  UndoLog undo;
  size_t stack_limit, heap_limit;
  uint64_t step_limit;
  uint64_t steps_granted; // so far; the loop holds those not yet used
} Machine;

// Runs from the program's start, with main's arguments on the stack. Returns the number of
// instructions executed.
uint64_t machine_execute(Machine *machine);

// Each flushes the output, and raises an error at the operation's instruction, with a note for each
// call that led there. The wording is the reference interpreter's, where that has the same fault.
#define FAULT __attribute__((cold)) _Noreturn
FAULT void fault(Machine *machine, const Op *op, const char *format, ...) PRINTF_LIKE(3, 4);
FAULT uint64_t fault_division(Machine *machine, const Op *op);
// Operand `index` has a tag that its instruction does not take.
FAULT void fault_operand(Machine *machine, const Op *op, uint32_t index, Tag found);
FAULT void fault_address(Machine *machine, const Op *op, uint64_t key, uint64_t cell);
FAULT void fault_load(Machine *machine, const Op *op, Tag found);
FAULT void fault_store(Machine *machine, const Op *op, Tag accepted);
FAULT void fault_result(Machine *machine, const Op *call, Tag found);
FAULT void fault_speculating(Machine *machine, const Op *op);
FAULT void fault_stack_limit(Machine *machine, const Op *op);
FAULT void fault_frames_limit(Machine *machine, const Op *op);
FAULT void fault_heap_limit(Machine *machine, const Op *op, int64_t size);
FAULT void fault_step_limit(Machine *machine, const Op *op); // `op` may be null

// The first slot of a frame holds the operation that called it.
static inline const Op *frame_caller(const char *frame) {
  const Op *call;
  memcpy((void *)&call, frame, sizeof(const Op *));
  return call;
}

static inline size_t most_frame_bytes(const Machine *machine) {
  return MIN(machine->stack_limit, SIZE_MAX / STACK_HEADROOM) * STACK_HEADROOM;
}

static inline size_t call_depth(const Machine *machine, const char *frame) {
  size_t depth = 0;
  for (; frame != machine->stack; frame -= frame_caller(frame)->a) depth++;
  return depth;
}

#endif
