// Writes that cover memory without gaps, iteration after iteration, become one call before the
// loop. What is left of the loop often has no effect, and indvars removes it.
#include "analysis/accesses.h"
#include "analysis/use_counts.h"
#include "ir/call.h"
#include "pass/edit/bytes.h"
#include "pass/loop/closed_form.h"
#include "pass/loop/no_wrap.h"

enum { MOST_ACCESSES = 32 };

// A store, or a memset or memcpy of a constant size, that moves by a constant in each iteration.
typedef struct {
  InstId inst;
  ValueId to;
  Address address; // of `to`
  uint64_t size;
  int64_t stride;
  ValueId byte;  // that it fills with; or NONE, if it copies:
  ValueId from;  // the address that it copies from
  InstId reader; // and the load there, or the call itself
} Write;

typedef struct {
  PassRun *run;
  Function *fn;
  const LoopForest *forest;
  Accesses accesses;
  const uint32_t *uses; // null until `accesses` are needed
  // Of the loop at hand.
  SimpleLoop loop;
  CountedExit counted;
  VEC(Write) writes;
} Recogniser;

// The byte that is all of the value, or NONE.
static ValueId repeated_byte(Function *fn, ValueId id) {
  const Value *value = value_at(fn, id);
  if (value->type == TYPE_I8) return id;
  if (value->flags & VALUE_ALL_ZEROS || value_equals(fn, id, 0))
    return value_constant(fn, TYPE_I8, 0);
  const Type *type = value_type(fn, id);
  if (!value_is_constant(fn, id) || type->kind != KIND_INTEGER || type->bits % 8) return NONE;
  bool repeats = value->bits == low_bits((value->bits & 0xff) * (UINT64_MAX / 0xff), type->bits);
  return repeats ? value_constant(fn, TYPE_I8, value->bits) : NONE;
}

static bool find_contents(const Recogniser *recogniser, const Inst *inst, Write *write) {
  Function *fn = recogniser->fn;
  if (inst->op != OP_STORE) {
    ValueId size = inst_arg(inst, TRANSFER_SIZE);
    write->size = value_is_constant(fn, size) ? value_at(fn, size)->bits : 0;
    bool fills = inst_transfer(fn, inst) == INTRINSIC_MEMSET;
    *(fills ? &write->byte : &write->from) = inst_arg(inst, TRANSFER_FROM);
    return !fills || is_invariant(fn, &recogniser->loop, write->byte);
  }
  ValueId value = inst_arg(inst, 1);
  // Outside the default address space, a pointer may be more than its bytes.
  if (value_type(fn, value)->kind == KIND_POINTER && value_type(fn, value)->count) return false;
  write->size = access_size(fn, inst);
  if (is_invariant(fn, &recogniser->loop, value))
    return (write->byte = repeated_byte(fn, value)) != NONE;
  const Inst *load = value_def(fn, value);
  if (load->op != OP_LOAD || !inst_is_plain_access(load)) return false;
  write->from = inst_arg(load, 0);
  write->reader = value_at(fn, value)->def;
  return true;
}

static bool moves_steadily(const Recogniser *recogniser, ValueId pointer, int64_t *step) {
  Stride stride;
  if (!stride_find(recogniser->fn, &recogniser->loop, pointer, &stride)) return false;
  *step = stride.step;
  return stride.step && has_closed_form(recogniser->fn, &recogniser->loop, NULL, pointer);
}

static void note_write(Recogniser *recogniser, InstId id) {
  Function *fn = recogniser->fn;
  const Inst *inst = inst_at(fn, id);
  bool is_store = inst->op == OP_STORE && inst_is_plain_access(inst);
  if (!is_store && !inst_transfer(fn, inst)) return;
  Write write = {.inst = id,
                 .to = inst_arg(inst, is_store ? 0 : TRANSFER_TO),
                 .byte = NONE,
                 .from = NONE,
                 .reader = id};
  if (recogniser->writes.count == MOST_ACCESSES || !find_contents(recogniser, inst, &write) ||
      !write.size || !moves_steadily(recogniser, write.to, &write.stride))
    return;
  int64_t source_stride = write.stride;
  if (write.from != NONE && !moves_steadily(recogniser, write.from, &source_stride)) return;
  write.address = address_of(fn, write.to);
  if (source_stride == write.stride) vec_push(recogniser->run->scratch, &recogniser->writes, write);
}

// Writes that together cover what one iteration moves on by: one, or fills that lie side by side.
typedef struct {
  const Write *parts[MOST_ACCESSES]; // by address
  uint32_t count;
  uint64_t size;
} Cover;

static bool continues(const Cover *cover, const Write *write) {
  const Write *first = cover->parts[0];
  return write->byte != NONE && write->byte == first->byte && write->stride == first->stride &&
         addresses_are_parallel(&write->address, &first->address) &&
         (uint64_t)(write->address.offset - first->address.offset) == cover->size;
}

static bool find_cover(const Recogniser *recogniser, const Write *first, Cover *cover) {
  uint64_t wanted = stride_size((Stride){.step = first->stride});
  *cover = (Cover){{first}, 1, first->size};
  for (uint32_t before = 0; cover->size < wanted && before != cover->count;) {
    before = cover->count;
    FOR_EACH(const Write, write, recogniser->writes) {
      if (cover->size >= wanted || !continues(cover, write)) continue;
      cover->parts[cover->count++] = write;
      cover->size += write->size;
    }
  }
  return cover->size == wanted;
}

static bool is_part(const Cover *cover, InstId id) {
  for (uint32_t i = 0; i < cover->count; i++)
    if (cover->parts[i]->inst == id) return true;
  return false;
}

// All that the instruction may touch through the operand, in any iteration.
static Place swept_place(const Recogniser *recogniser, InstId id, uint32_t position) {
  const Aliases *aliases = &recogniser->accesses.aliases;
  const Inst *inst = inst_at(recogniser->fn, id);
  Place place = inst->op == OP_CALL ? place_transferred(aliases, inst, position)
                                    : place_accessed(aliases, inst);
  place.size = 0;
  place.tags.scopes = place.tags.outside = 0; // they may hold for one iteration only
  return place;
}

// Another access that has one of `effects` on the place, or NONE.
static InstId find_interference(const Recogniser *recogniser, const Cover *cover, Effects effects,
                                Place place) {
  const Accesses *accesses = &recogniser->accesses;
  AccessRange range = accesses_of_loop(accesses, recogniser->forest, recogniser->loop.id);
  for (uint32_t i = range.first; i < range.end; i++) {
    const MemoryAccess *other = &accesses->all.at[i];
    bool is_gone = inst_at(recogniser->fn, other->inst)->block == NONE;
    if (!is_gone && !is_part(cover, other->inst) && other->inst != cover->parts[0]->reader &&
        access_affects(accesses, other, effects, &place))
      return other->inst;
  }
  return NONE;
}

// Whether each iteration reads only what no earlier one has written, and only to store it.
static bool reads_ahead(const Recogniser *recogniser, const Write *write) {
  Function *fn = recogniser->fn;
  Address from = address_of(fn, write->from);
  if (write->reader == write->inst || recogniser->uses[inst_at(fn, write->reader)->dest] != 1 ||
      !addresses_are_parallel(&from, &write->address))
    return false;
  return write->stride > 0 ? from.offset >= write->address.offset
                           : from.offset <= write->address.offset;
}

// The intrinsic that does the same, or INTRINSIC_NONE.
static Intrinsic choose_intrinsic(Recogniser *recogniser, const Cover *cover) {
  const Write *first = cover->parts[0];
  InstId other = NONE;
  for (uint32_t i = 0; other == NONE && i < cover->count; i++)
    other = find_interference(recogniser, cover, EFFECT_READS | EFFECT_WRITES,
                              swept_place(recogniser, cover->parts[i]->inst, TRANSFER_TO));
  if (other == NONE && first->byte != NONE) return INTRINSIC_MEMSET;
  if (other == NONE) {
    Place to = swept_place(recogniser, first->inst, TRANSFER_TO),
          from = swept_place(recogniser, first->reader, TRANSFER_FROM);
    other = find_interference(recogniser, cover, EFFECT_WRITES, from);
    if (other == NONE && !places_may_overlap(&recogniser->accesses.aliases, &to, &from))
      return INTRINSIC_MEMCPY;
    if (other == NONE && reads_ahead(recogniser, first)) return INTRINSIC_MEMMOVE;
  }
  REMARK(recogniser->run, first->inst, "%I stays in %B: %I may touch the same memory", first->inst,
         recogniser->loop.header, other != NONE ? other : first->reader);
  return INTRINSIC_NONE;
}

static uint32_t alignment_of(const Function *fn, InstId id, uint32_t position) {
  const Inst *inst = inst_at(fn, id);
  return inst->op == OP_CALL ? call_alignment(inst->detail, position) : MAX(inst->detail, 1);
}

static void replace_with_call(Recogniser *recogniser, const Cover *cover, Intrinsic intrinsic) {
  Function *fn = recogniser->fn;
  const SimpleLoop *loop = &recogniser->loop;
  const Write *first = cover->parts[0];
  REMARK(recogniser->run, first->inst, "made one %s of %I in all iterations of %B",
         intrinsic_info(intrinsic).name, first->inst, loop->header);
  Emitter at = emitter_at_end(fn, loop->preheader);
  ValueId last = emit_last_iteration(fn, loop, &recogniser->counted);
  ValueId lowest = first->stride < 0 ? last : NONE;
  ValueId count = emit_with_constant(
      at, OP_ADD, emit_resized(at, last, integer_twin(fn, TYPE_PTR), OP_ZEXT), 1);
  ValueId bytes = emit_with_constant(at, OP_MUL, count, cover->size);
  ValueId to = emit_closed_form(fn, loop, first->to, lowest);
  ValueId from =
      first->byte != NONE ? first->byte : emit_closed_form(fn, loop, first->from, lowest);
  InstId id = intrinsic_emit(fn, recogniser->run->scratch, at.before, intrinsic, NONE,
                             ARGS(to, from, bytes, value_constant(fn, TYPE_BOOL, 0)));
  Inst *call = inst_at(fn, id);
  call->detail =
      call_aligned(call->detail, TRANSFER_TO, alignment_of(fn, first->inst, TRANSFER_TO));
  if (first->byte == NONE)
    call->detail =
        call_aligned(call->detail, TRANSFER_FROM, alignment_of(fn, first->reader, TRANSFER_FROM));
  for (uint32_t i = 0; i < cover->count; i++) inst_remove(fn, cover->parts[i]->inst);
}

// Each iteration must run to its end, or else the call would write too much.
static bool has_exact_count(Recogniser *recogniser) {
  Function *fn = recogniser->fn;
  const SimpleLoop *loop = &recogniser->loop;
  CountedExit *counted = &recogniser->counted;
  LoopHints hints = loop_hints(fn, loop->forest, loop->id);
  return !hints.keep_shape && loop_exit_count(fn, loop->forest, loop->id) == 1 &&
         !(loop_effects(fn, loop->forest, loop->id) & EFFECTS_BARRIER) &&
         counted_exit_find(fn, loop, analyses_dominators(recogniser->run->analyses), counted) &&
         counted->test.exit.block == loop->latch && counted->count != 1 &&
         counted_exit_is_exact(fn, counted) && can_count_iterations(fn, loop, NULL, counted);
}

static bool recognise_in_loop(Recogniser *recogniser) {
  Function *fn = recogniser->fn;
  const SimpleLoop *loop = &recogniser->loop;
  recogniser->writes.count = 0;
  promise_no_wrap(recogniser->run, loop);
  FOR_INSTS(id, fn, loop->header) note_write(recogniser, id);
  if (loop->latch != loop->header)
    FOR_INSTS(id, fn, loop->latch) note_write(recogniser, id);
  if (!recogniser->writes.count || !has_exact_count(recogniser)) return false;
  if (!recogniser->uses) {
    recogniser->uses = count_uses(recogniser->run->scratch, fn);
    recogniser->accesses = accesses_build(recogniser->run->scratch, fn, recogniser->forest);
  }
  AccessRange range = accesses_of_loop(&recogniser->accesses, recogniser->forest, loop->id);
  if (range.end - range.first > MOST_ACCESSES) return false;
  bool changed = false;
  FOR_EACH(const Write, write, recogniser->writes) {
    Cover cover;
    if (inst_at(fn, write->inst)->block == NONE || !find_cover(recogniser, write, &cover)) continue;
    Intrinsic intrinsic = choose_intrinsic(recogniser, &cover);
    if (intrinsic) replace_with_call(recogniser, &cover, intrinsic);
    changed |= intrinsic != INTRINSIC_NONE;
  }
  return changed;
}

static bool run_loop_idioms(PassRun *run) {
  const LoopForest *forest = analyses_loops(run->analyses);
  Recogniser recogniser = {.run = run, .fn = run->fn, .forest = forest};
  bool changed = false;
  for (LoopId id = 0; id < forest->count; id++)
    if (loop_is_innermost(forest, id) && simple_loop_find(run->fn, forest, id, &recogniser.loop))
      changed |= recognise_in_loop(&recogniser);
  return changed;
}

static bool can_call_intrinsics(const Module *module) { return module->language->make_type; }

// The back end calls the C library for these intrinsics, whose own loops must then stay.
static bool may_call_library(const Function *fn) {
  static const char *const names[] = {"memset", "memcpy", "memmove", "bzero", "bcopy"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (str_equal(function_name(fn), str_of(names[i]))) return false;
  return !(fn->flags & FUNCTION_NO_BUILTINS);
}

const Pass pass_loop_idioms = {
    .name = "loop-idioms",
    .summary = "replace a loop that fills or copies memory with memset or memcpy",
    .textbook_name = "idiom recognition",
    .llvm_name = "loop-idiom",
    .description =
        "Where each iteration of a counted loop fills the next stretch of memory with one byte, or "
        "copies it from elsewhere, and nothing else in the loop touches that memory, one memset, "
        "memcpy or memmove before the loop does it all. A function that may not use the C "
        "library's built-in functions keeps its loops.",
    .follows = "rotate-loops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .suits = can_call_intrinsics,
    .applies = may_call_library,
    .run_on_function = run_loop_idioms,
};
