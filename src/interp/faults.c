#include "format/bril/faults.h"
#include "interp/machine.h"
#include "interp/variables.h"
#include <inttypes.h>

static const TypeId tag_types[] = {
    [TAG_UNDEF] = TYPE_VOID, [TAG_INT] = TYPE_I64,   [TAG_BOOL] = TYPE_BOOL,
    [TAG_FLOAT] = TYPE_F64,  [TAG_CHAR] = TYPE_CHAR, [TAG_POINTER] = TYPE_PTR,
    [TAG_ANY] = TYPE_ANY};

static const char *tag_name(Tag tag) { return fault_type_name(tag_types[tag]); }

static const Function *function_of(const Machine *machine, const Op *op) {
  const Program *program = &machine->program;
  return program->module->functions.at[program_function_of(program, op)];
}

static const Inst *inst_of(const Machine *machine, const Op *op) {
  return inst_at(function_of(machine, op), op->inst);
}

static Location locate(const Machine *machine, const Op *op) {
  const Function *fn = function_of(machine, op);
  InstId inst = program_inst_of(&machine->program, op);
  return inst == NONE ? module_locate(fn->module, fn->origin) : inst_location(fn, inst);
}

// Calls in a row from one instruction get one note, and the middle of a long stack is left out.
static void note_calls(const Machine *machine, const Op *op) {
  enum { INNERMOST_NOTES = 12, OUTERMOST_CALLS = 4 };
  sl_context *context = machine->program.module->context;
  const char *frame = machine->frame;
  size_t depth = call_depth(machine, frame), skipped = 0; // main is at 1
  for (uint32_t notes = 0; depth > 1; notes++) {
    const Op *call = frame_caller(frame);
    size_t repeats = 0;
    for (; frame_caller(frame) == call; frame -= call->a) repeats++;
    depth -= repeats;
    Str callee = function_name(function_of(machine, op));
    Str caller = function_name(function_of(machine, op = call));
    if (notes >= INNERMOST_NOTES && depth > OUTERMOST_CALLS) {
      skipped += repeats;
      continue;
    }
    if (skipped) diagnose(context, SL_NOTE, NOWHERE, "%zu more calls lie between", skipped);
    skipped = 0;
    if (repeats > 1)
      diagnose(context, SL_NOTE, locate(machine, call), "in @%.*s, which called itself %zu times",
               STR_ARGS(callee), repeats);
    else
      diagnose(context, SL_NOTE, locate(machine, call), "in @%.*s, called from @%.*s",
               STR_ARGS(callee), STR_ARGS(caller));
  }
}

// `op` may be null.
static _Noreturn void stop(Machine *machine, sl_status status, const Op *op, const char *message) {
  const Module *module = machine->program.module;
  Location where = op ? locate(machine, op) : module_locate(module, NONE);
  out_flush(&machine->out);
  diagnose(module->context, SL_ERROR, where, "%s", message);
  if (machine->frame) note_calls(machine, op);
  trap_raise(module->context, status);
}

static const char *finish(Out *text) {
  out_char(text, '\0');
  return text->begin;
}

void fault(Machine *machine, const Op *op, const char *format, ...) {
  Out message = out_to_memory(machine->arena);
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&message, format, arguments);
  va_end(arguments);
  stop(machine, SL_ERROR_FAULT, op, finish(&message));
}

uint64_t fault_division(Machine *machine, const Op *op) { fault(machine, op, SAYS_DIVISION); }

void fault_operand(Machine *machine, const Op *op, uint32_t index, Tag found) {
  const Function *fn = function_of(machine, op);
  const Inst *inst = inst_at(fn, op->inst);
  Out message = out_to_memory(machine->arena);
  fault_write_operand(&message, fn, inst, index, found == TAG_UNSET,
                      tag_types[operand_tag(inst->op, index)]);
  stop(machine, SL_ERROR_FAULT, op, finish(&message));
}

void fault_address(Machine *machine, const Op *op, uint64_t key, uint64_t cell) {
  fault(machine, op, op->code == DO_FREE ? SAYS_FREE : SAYS_ADDRESS, (long long)key_serial(key),
        (long long)cell);
}

void fault_load(Machine *machine, const Op *op, Tag found) {
  Str pointer = fault_name(function_of(machine, op), inst_arg(inst_of(machine, op), 0));
  if (found == TAG_UNSET) fault(machine, op, SAYS_UNSET_CELL, STR_ARGS(pointer));
  fault(machine, op, "Pointer %.*s points to a %s, not a %s", STR_ARGS(pointer), tag_name(found),
        tag_name(op->tag));
}

void fault_store(Machine *machine, const Op *op, Tag accepted) {
  fault(machine, op, "store argument 1 must be a %s", tag_name(accepted));
}

static const char *type_name(Machine *machine, TypeId type) {
  const Module *module = machine->program.module;
  if (type == TYPE_VOID) return "undefined";
  Out text = out_to_memory(machine->arena);
  module->language->show_type(&text, module, type);
  return finish(&text);
}

void fault_result(Machine *machine, const Op *call, Tag found) {
  const Function *fn = function_of(machine, call);
  const Inst *inst = inst_at(fn, call->inst);
  TypeId declared = inst_callee(fn, inst)->body->return_type;
  if (found == TAG_UNSET) fault(machine, call, SAYS_NO_RESULT, type_name(machine, declared));
  if (inst->dest == NONE) fault(machine, call, "unexpected value returned without destination");
  if (!(tags_accepted(type_tag(fn->module, value_at(fn, inst->dest)->type)) & TAG_BIT(found)))
    fault(machine, call, SAYS_WRONG_RESULT);
  if (declared == TYPE_VOID)
    fault(machine, call, "function with void return type used in value call");
  fault(machine, call, "type of value returned by function does not match declaration");
}

void fault_speculating(Machine *machine, const Op *op) {
  const Inst *inst = inst_of(machine, op);
  if (inst->flags & FLAG_IMPLICIT) fault(machine, op, "implicit return in speculative state");
  fault(machine, op, "%s not allowed during speculation", opcode_name(inst->op));
}

static void out_size(Out *out, size_t bytes) {
  if (bytes % (1 << 20))
    out_printf(out, "%zu bytes", bytes);
  else
    out_printf(out, "%zu MiB", bytes >> 20);
}

void fault_stack_limit(Machine *machine, const Op *op) {
  Out message = out_to_memory(machine->arena);
  if (op->code != DO_CALL)
    out_cstr(&message, "speculation nests too deeply");
  else
    out_printf(&message, SAYS_STACK, (long long)call_depth(machine, machine->frame));
  out_cstr(&message, ": the interpreter's stack is limited to ");
  out_size(&message, machine->stack_limit);
  stop(machine, SL_ERROR_LIMIT, op, finish(&message));
}

void fault_frames_limit(Machine *machine, const Op *op) {
  Out message = out_to_memory(machine->arena);
  out_printf(&message, SAYS_STACK ": the calls' variables take over ",
             (long long)call_depth(machine, machine->frame));
  out_size(&message, most_frame_bytes(machine));
  stop(machine, SL_ERROR_LIMIT, op, finish(&message));
}

void fault_heap_limit(Machine *machine, const Op *op, int64_t size) {
  Out message = out_to_memory(machine->arena);
  out_printf(&message, SAYS_NO_MEMORY ": the interpreter's heap is limited to ", (long long)size);
  out_size(&message, machine->heap_limit);
  stop(machine, SL_ERROR_LIMIT, op, finish(&message));
}

void fault_step_limit(Machine *machine, const Op *op) {
  Out message = out_to_memory(machine->arena);
  out_printf(&message, "the program did not end within %" PRIu64 " instructions",
             machine->step_limit);
  stop(machine, SL_ERROR_LIMIT, op, finish(&message));
}
