// The machine's loop: threaded code, in which each operation jumps straight to the next one's
// handler. That needs all handlers in one function.
#include "format/bril/faults.h"
#include "interp/machine.h"
#include "interp/text.h"
#include "ir/value.h"
#include "support/utf8.h"

// How often the loop comes up for air, to deliver output and look at the step limit.
enum { STEPS_PER_GRANT = 1 << 22 };

// The machine, told of its frame. That is left to the way to a fault, so that calls stay cheap.
#define STOPPED (machine->frame = frame, machine)

// Takes the number of granted steps that are left, a negative one, and returns the new number.
// Instructions are counted late, so a program is never stopped too early.
static __attribute__((cold, noinline)) int64_t grant_steps(Machine *machine, const Op *op,
                                                           int64_t left) {
  uint64_t used = machine->steps_granted - (uint64_t)left;
  if (used > machine->step_limit) fault_step_limit(machine, op);
  out_flush(&machine->out);
  uint64_t grant = MIN(machine->step_limit - used, STEPS_PER_GRANT);
  machine->steps_granted = used + grant;
  return (int64_t)grant;
}

// Makes room for a call from `frame`, and returns where that frame then is.
static __attribute__((cold, noinline)) char *grow_stack(Machine *machine, const Op *call,
                                                        char *frame) {
  size_t offset = (size_t)(frame - machine->stack);
  size_t size = (size_t)(machine->stack_end - machine->stack);
  size_t needed = offset + call->a + call->callee.room;
  if (needed > most_frame_bytes(machine)) fault_frames_limit(STOPPED, call);
  // A recursion that takes no jump counts no step until it returns, but each call is one.
  if (machine->step_limit < size / sizeof(Slot) && machine->step_limit < call_depth(machine, frame))
    fault_step_limit(STOPPED, call);
  size_t grown = MIN(MAX(needed, 2 * size), most_frame_bytes(machine));
  machine->stack = arena_grow(machine->arena, machine->stack, size, grown);
  machine->stack_end = machine->stack + grown;
  return machine->stack + offset;
}

static inline uint64_t divide(uint64_t a, uint64_t b) {
  if (!((a | b) >> 32)) return (uint32_t)a / (uint32_t)b; // much faster on many processors
  return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static inline uint64_t to_char(Machine *machine, const Op *op, const char *frame, uint64_t code) {
  if (!is_unicode_scalar(code)) fault(STOPPED, op, SAYS_CHARACTER, (long long)code);
  return code;
}

// Word by word: one wide load of two words that were just stored apart would stall.
static inline void put(Slot *slot, uint64_t bits, uint64_t key) {
  *(volatile uint64_t *)&slot->bits = bits;
  slot->key = key;
}

static inline Allocation *allocation_at(Machine *machine, const Op *op, const char *frame,
                                        uint64_t key, uint64_t cell) {
  Allocation *allocation = heap_record(&machine->heap, key);
  if (allocation->key != key || cell >= allocation->size) fault_address(STOPPED, op, key, cell);
  return allocation;
}

static inline uint64_t load(Machine *machine, const Op *op, const char *frame, uint64_t key,
                            uint64_t cell) {
  const Allocation *from = allocation_at(machine, op, frame, key, cell);
  if (from->tags[cell] != op->tag) fault_load(STOPPED, op, from->tags[cell]);
  return from->bits[cell];
}

static inline void load_keyed(Machine *machine, const Op *op, const char *frame, Slot *dest,
                              uint64_t key, uint64_t cell) {
  const Allocation *from = allocation_at(machine, op, frame, key, cell);
  Tag tag = from->tags[cell];
  if (tag != op->tag && (op->tag != TAG_ANY || tag == TAG_UNSET)) fault_load(STOPPED, op, tag);
  put(dest, from->bits[cell], tag == TAG_POINTER ? from->bits[from->size + cell] : tag);
}

static inline Allocation *store(Machine *machine, const Op *op, const char *frame, uint64_t key,
                                uint64_t cell, Tag tag, uint64_t bits) {
  Allocation *to = allocation_at(machine, op, frame, key, cell);
  if (UNLIKELY(to->accepts != tag) && to->accepts != TAG_ANY) fault_store(STOPPED, op, to->accepts);
  to->bits[cell] = bits;
  to->tags[cell] = tag;
  return to;
}

static inline void store_keyed(Machine *machine, const Op *op, const char *frame, uint64_t key,
                               uint64_t cell, const Slot *value) {
  Tag tag = key_tag(value->key);
  Allocation *to = store(machine, op, frame, key, cell, tag, value->bits);
  if (tag == TAG_POINTER) to->bits[to->size + cell] = value->key;
}

static uint64_t allocate(Machine *machine, const Op *op, const char *frame, int64_t size) {
  if (size <= 0) fault(STOPPED, op, SAYS_SIZE, (long long)size);
  uint32_t origin = (uint32_t)(op - machine->program.ops.at);
  uint64_t key = heap_allocate(&machine->heap, (uint64_t)size, op->tag, origin);
  if (!key) fault_heap_limit(STOPPED, op, size);
  return key;
}

static void release(Machine *machine, const Op *op, const char *frame, uint64_t key,
                    uint64_t cell) {
  if (cell) fault_address(STOPPED, op, key, cell);
  heap_free(&machine->heap, allocation_at(machine, op, frame, key, cell));
}

static UndoLog *log_with_room(Machine *machine, const Op *op, const char *frame) {
  if (undo_log_bytes(&machine->undo) >= MIN(machine->stack_limit, INT32_MAX))
    fault_stack_limit(STOPPED, op);
  return &machine->undo;
}

static UndoLog *log_to_close(Machine *machine, const Op *op, const char *frame,
                             const char *action) {
  if (!machine->undo.open.count) fault(STOPPED, op, "%s in non-speculative state", action);
  return &machine->undo;
}

// For a result whose tag is not the very one that the call names. What main returns is dropped.
static __attribute__((noinline)) void check_result(Machine *machine, const Op *call, Tag tag) {
  if (call->inst != NONE && (call->tag != TAG_ANY || tag == TAG_UNSET))
    fault_result(machine, call, tag);
}

static __attribute__((cold, noinline)) void trace(Machine *machine, const Op *op,
                                                  const Slot *slot) {
  const Program *program = &machine->program;
  machine->traced_depth -= op->b == TRACE_RETURNED;
  TraceStep step = {program->module->functions.at[program_function_of(program, op)], op->inst,
                    op->value, op->tag, .depth = machine->traced_depth};
  machine->traced_depth += op->b == TRACE_CALLING;
  if (op->b == TRACE_RETURNED && step.variable == NONE) return;
  if (step.tag == TAG_ANY) step.tag = key_tag(slot->key);
  if (step.tag != TAG_UNSET) step.bits = slot->bits;
  if (step.tag == TAG_POINTER) step.allocation = key_serial(slot->key);
  out_flush(&machine->out);
  machine->tracer->step(machine->tracer->user, &step);
}

static inline const Op *op_at(const Op *op, int32_t distance) {
  return (const Op *)((const char *)op + distance);
}

// clang-format off
#define SLOT(field) ((Slot *)(frame + op->field))
#define BITS(field) (SLOT(field)->bits)
#define KEY(field) (SLOT(field)->key)
#define DISPATCH goto *handlers[op->code]
#define NEXT do { op++; DISPATCH; } while (0)
#define COUNT_STEPS                                                                                \
  if (UNLIKELY((steps_left -= op->cost) < 0)) steps_left = grant_steps(STOPPED, op, steps_left)
#define JUMP do { COUNT_STEPS; op = op_at(op, op->distance); DISPATCH; } while (0)
#define JUMP_IF(condition) do { if (condition) JUMP; NEXT; } while (0)
#define GIVE(value) do { BITS(dest) = (value); NEXT; } while (0)
#define RETURN(returned_key)                                                                       \
  do {                                                                                             \
    uint64_t bits = BITS(a), key = (returned_key);                                                 \
    COUNT_STEPS;                                                                                   \
    op = frame_caller(frame);                                                                      \
    frame -= op->a;                                                                                \
    calls_left++;                                                                                  \
    if (UNLIKELY(key_tag(key) != op->tag)) check_result(STOPPED, op, key_tag(key));                \
    put(SLOT(dest), bits, key);                                                                    \
    NEXT;                                                                                          \
  } while (0)

#define BINARY_HANDLERS(name, action)                                                              \
  name:             { uint64_t a = BITS(a), b = BITS(b); action; }                                 \
  name##_IMMEDIATE: { uint64_t a = BITS(a), b = op->immediate; action; }
#define ARITHMETIC_HANDLERS(name, meaning) BINARY_HANDLERS(do_##name, GIVE(meaning))
#define COMPARISON_HANDLERS(name, meaning)                                                         \
  BINARY_HANDLERS(do_##name, GIVE(meaning))                                                        \
  BINARY_HANDLERS(do_IF_##name, JUMP_IF(meaning))                                                  \
  BINARY_HANDLERS(do_UNLESS_##name, JUMP_IF(!(meaning)))

uint64_t machine_execute(Machine *machine) {
#define OPERATION(name, usage) &&do_##name,
  static const void *const handlers[CODE_COUNT] = {ALL_OPERATIONS};
  const Op *op = &machine->program.ops.at[machine->program.start];
  char *frame = machine->stack;
  int64_t steps_left = 0;
  size_t calls_left = machine->stack_limit / BYTES_PER_CALL;
  DISPATCH;

  ARITHMETIC(ARITHMETIC_HANDLERS)
  COMPARISONS(COMPARISON_HANDLERS)
do_CONST:            GIVE(op->immediate);
do_COPY:             GIVE(BITS(a));
do_COPY_KEYED:       put(SLOT(dest), BITS(a), KEY(a)); NEXT;
do_NOT:              GIVE(!BITS(a));
do_TO_CHAR:          GIVE(to_char(machine, op, frame, BITS(a)));

do_MARK:             KEY(a) = op->tag; NEXT;
do_CHECK:
  if (!(op->tag >> key_tag(KEY(a)) & 1))
    fault_operand(STOPPED, op, op->b, key_tag(KEY(a)));
  NEXT;
do_CHECK_SECOND:
  if (key_tag(KEY(b)) != TAG_BOOL && BITS(a) != op->tag)
    fault_operand(STOPPED, op, 1, key_tag(KEY(b)));
  NEXT;

  BINARY_HANDLERS(do_PTRADD, put(SLOT(dest), a + b, KEY(a)); NEXT)
  BINARY_HANDLERS(do_LOAD, GIVE(load(machine, op, frame, KEY(a), a + b)))
  BINARY_HANDLERS(do_STORE,
                  store(machine, op, frame, KEY(a), a + b, op->tag, BITS(value)); NEXT)
do_LOAD_KEYED:       load_keyed(machine, op, frame, SLOT(dest), KEY(a), BITS(a)); NEXT;
do_STORE_KEYED:      store_keyed(machine, op, frame, KEY(a), BITS(a), SLOT(value)); NEXT;
do_ALLOC:            put(SLOT(dest), 0, allocate(machine, op, frame, (int64_t)BITS(a))); NEXT;
do_FREE:             release(machine, op, frame, KEY(a), BITS(a)); NEXT;

do_PRINT:
  print_value(&machine->out, op->tag == TAG_ANY ? key_tag(KEY(a)) : op->tag, BITS(a));
  out_char(&machine->out, (char)op->b);
  NEXT;
do_NEWLINE:          out_char(&machine->out, '\n'); NEXT;

do_CALL:
  if (UNLIKELY(!calls_left--)) fault_stack_limit(STOPPED, op);
  if (UNLIKELY((size_t)op->a + op->callee.room > (size_t)(machine->stack_end - frame)))
    frame = grow_stack(machine, op, frame);
  frame += op->a;
  memcpy(frame, (const void *)&(const Op *){op}, sizeof(const Op *));
  op = op_at(op, op->callee.distance);
  DISPATCH;
do_RETURN:           RETURN(op->tag);
do_RETURN_KEYED:     RETURN(KEY(a));
do_JUMP:             JUMP;
do_IF:               JUMP_IF(BITS(a));
do_UNLESS:           JUMP_IF(!BITS(a));

do_SPECULATE:        undo_log_open(log_with_room(machine, op, frame)); NEXT;
do_NOTE:
  if (machine->undo.open.count)
    undo_log_note(log_with_room(machine, op, frame), frame, op->a, op->b);
  NEXT;
do_COMMIT:           undo_log_commit(log_to_close(machine, op, frame, "commit")); NEXT;
do_ABORT:            undo_log_abort(log_to_close(machine, op, frame, "abort"), frame); NEXT;
do_NOT_SPECULATING:
  if (machine->undo.open.count) fault_speculating(STOPPED, op);
  NEXT;

do_COUNT:            ++*op->counter; NEXT;
do_TRACE:            trace(machine, op, SLOT(a)); NEXT;
do_FAULT:            fault(STOPPED, op, "%s", op->message);
do_HALT:             return machine->steps_granted - (uint64_t)steps_left;
}
// clang-format on
