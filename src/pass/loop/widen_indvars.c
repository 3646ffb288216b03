// An extension commutes with arithmetic that does not wrap. So it is pushed down through the
// operations that make an index, as far as the induction variables, which then become wide. The
// narrow variable is the wide one truncated, for whatever still reads it.
#include "pass/edit/bytes.h"
#include "pass/loop/no_wrap.h"

enum { DEEPEST_EXPRESSION = 8 };

typedef enum { BY_SIGN, BY_ZEROS, EXTENSION_COUNT } Extension;

// Of a narrow value that is computed from induction variables.
typedef struct {
  uint8_t commutes;       // a bit for each extension that can be pushed down to them
  bool is_never_negative; // for a phi: both extensions give the same
  InstId phi;             // of the variable whose current or next value it is; else NONE
  ValueId wide[EXTENSION_COUNT];
} Narrow;

typedef struct {
  PassRun *run;
  Function *fn;
  const LoopForest *forest;
  TypeId type;
  uint32_t value_count;
  uint32_t *narrow_of; // for each value that there was: an index in `narrow`, or NONE
  VEC(Narrow) narrow;
  IdVec widened; // the phis
} Widener;

static Narrow *narrow_at(const Widener *widener, ValueId value) {
  bool is_known = value < widener->value_count && widener->narrow_of[value] != NONE;
  return is_known ? &widener->narrow.at[widener->narrow_of[value]] : NULL;
}

static bool commutes(const Widener *widener, ValueId value, Extension extension) {
  const Narrow *narrow = narrow_at(widener, value);
  return narrow && narrow->commutes >> extension & 1;
}

static void add_narrow(Widener *widener, ValueId value, Narrow narrow) {
  narrow.wide[BY_SIGN] = narrow.wide[BY_ZEROS] = NONE;
  widener->narrow_of[value] = widener->narrow.count;
  vec_push(widener->run->scratch, &widener->narrow, narrow);
}

static uint8_t extensions_for(unsigned flags) {
  return (flags & FLAG_NSW ? 1 << BY_SIGN : 0) | (flags & FLAG_NUW ? 1 << BY_ZEROS : 0);
}

static bool is_nonnegative_constant(const Function *fn, ValueId value) {
  return value_is_constant(fn, value) && value_signed(fn, value) >= 0;
}

static void find_variables(Widener *widener, const SimpleLoop *loop) {
  const Function *fn = widener->fn;
  promise_no_wrap(widener->run, loop);
  FOR_PHIS(id, fn, loop->header) {
    const Type *type = value_type(fn, inst_at(fn, id)->dest);
    Induction induction;
    if (type->kind != KIND_INTEGER || type->bits >= function_type_at(fn, widener->type)->bits ||
        !induction_find(fn, loop, id, &induction))
      continue;
    unsigned flags = value_def(fn, induction.next)->flags & (FLAG_NSW | FLAG_NUW);
    bool is_never_negative = flags & FLAG_NSW && induction.op == OP_ADD &&
                             is_nonnegative_constant(fn, induction.start) &&
                             is_nonnegative_constant(fn, induction.step);
    Narrow narrow = {.commutes = extensions_for(is_never_negative ? flags | FLAG_NUW : flags),
                     .is_never_negative = is_never_negative,
                     .phi = id};
    if (!narrow.commutes) continue;
    add_narrow(widener, induction.current, narrow);
    add_narrow(widener, induction.next, narrow);
  }
}

// An operation counts if all that it reads from the loop does.
static void note_operation(Widener *widener, const Inst *inst) {
  bool is_shift = inst->op == OP_SHL && value_is_constant(widener->fn, inst_arg(inst, 1));
  if ((inst->op != OP_ADD && inst->op != OP_SUB && inst->op != OP_MUL && !is_shift) ||
      narrow_at(widener, inst->dest))
    return;
  LoopId loop = widener->forest->innermost[inst->block];
  uint8_t some = 0, all = extensions_for(inst->flags);
  FOR_ARGS(arg, inst) {
    const Narrow *operand = narrow_at(widener, *arg);
    uint8_t own = operand ? operand->commutes : 0;
    some |= own;
    if (varies_in(widener->fn, widener->forest, loop, *arg)) all &= own;
  }
  if (some & all) add_narrow(widener, inst->dest, (Narrow){.commutes = some & all, .phi = NONE});
}

// Extends the value outside the loop around `user`, if it comes from there.
static ValueId extend(const Widener *widener, ValueId value, Extension extension, InstId user) {
  Function *fn = widener->fn;
  LoopId loop = widener->forest->innermost[inst_at(fn, user)->block];
  SimpleLoop simple;
  Emitter at = {fn, user};
  if (loop != NONE && !varies_in(fn, widener->forest, loop, value) &&
      simple_loop_find(fn, widener->forest, loop, &simple))
    at = emitter_at_end(fn, simple.preheader);
  return emit_resized(at, value, widener->type, extension == BY_SIGN ? OP_SEXT : OP_ZEXT);
}

static ValueId emit_wide(const Widener *widener, ValueId narrow, Extension extension, ValueId a,
                         ValueId b) {
  Function *fn = widener->fn;
  Value model = *value_at(fn, narrow);
  ValueId wide = emit_binary((Emitter){fn, model.def}, inst_at(fn, model.def)->op, a, b,
                             name_derive(fn, model.name, "wide"));
  bool is_unsigned = extension == BY_ZEROS || narrow_at(widener, narrow)->is_never_negative;
  value_def(fn, wide)->flags |= is_unsigned ? FLAG_NSW | FLAG_NUW : FLAG_NSW;
  return wide;
}

static ValueId widen(Widener *widener, ValueId value, Extension extension, InstId user,
                     unsigned depth);

static void widen_variable(Widener *widener, InstId narrow, Extension extension, unsigned depth) {
  Function *fn = widener->fn;
  SimpleLoop loop;
  Induction induction;
  simple_loop_find(fn, widener->forest, widener->forest->innermost[inst_at(fn, narrow)->block],
                   &loop);
  induction_find(fn, &loop, narrow, &induction);
  InstId entry = block_at(fn, loop.preheader)->last;
  ValueId start = widen(widener, induction.start, extension, entry, depth);
  ValueId step = widen(widener, induction.step, extension, entry, depth);
  NameId name = name_derive(fn, value_at(fn, induction.current)->name, "wide");
  ValueId current = value_new_variable(fn, widener->type, name);
  InstId phi = phi_new(fn, loop.header, current, start);
  ValueId next = emit_wide(widener, induction.next, extension, current, step);
  inst_args(inst_at(fn, phi))[loop.back_index] = next;

  Narrow *before = narrow_at(widener, induction.current),
         *after = narrow_at(widener, induction.next);
  // One variable has one wide form.
  if (!before->is_never_negative) before->commutes = after->commutes = 1 << extension;
  for (Extension each = BY_SIGN; each < EXTENSION_COUNT; each++) {
    if (!commutes(widener, induction.current, each)) continue;
    before->wide[each] = current;
    after->wide[each] = next;
  }
  REMARK(widener->run, value_at(fn, induction.next)->def,
         "widened %V, which cannot wrap: it needs no extension in %B", induction.current,
         loop.header);
  vec_push(widener->run->scratch, &widener->widened, induction.current);
  vec_push(widener->run->scratch, &widener->widened, induction.next);
}

// The extended value, for use at `user`.
static ValueId widen(Widener *widener, ValueId value, Extension extension, InstId user,
                     unsigned depth) {
  if (!commutes(widener, value, extension)) return extend(widener, value, extension, user);
  Narrow *narrow = narrow_at(widener, value);
  if (narrow->wide[extension] != NONE) return narrow->wide[extension];
  if (!depth) return extend(widener, value, extension, user);
  if (narrow->phi != NONE) {
    widen_variable(widener, narrow->phi, extension, depth - 1);
    return narrow->wide[extension];
  }
  InstId id = value_at(widener->fn, value)->def;
  ValueId a = widen(widener, inst_arg(inst_at(widener->fn, id), 0), extension, id, depth - 1);
  ValueId b = widen(widener, inst_arg(inst_at(widener->fn, id), 1), extension, id, depth - 1);
  return narrow->wide[extension] = emit_wide(widener, value, extension, a, b);
}

static void remove_extensions(Widener *widener, InstId id) {
  Function *fn = widener->fn;
  Inst inst = *inst_at(fn, id);
  // An index is extended by its sign.
  for (uint32_t i = 1; inst.op == OP_GEP && i < inst.arg_count; i++) {
    if (!commutes(widener, inst_arg(&inst, i), BY_SIGN) ||
        wrapping_width(fn, inst.dest) != function_type_at(fn, widener->type)->bits)
      continue;
    ValueId wide = widen(widener, inst_arg(&inst, i), BY_SIGN, id, DEEPEST_EXPRESSION);
    inst_args(inst_at(fn, id))[i] = wide;
  }
  if ((inst.op != OP_SEXT && inst.op != OP_ZEXT) || value_at(fn, inst.dest)->type != widener->type)
    return;
  ValueId value = inst_arg(&inst, 0);
  bool is_signed =
      inst.op == OP_SEXT || (inst.flags & FLAG_EXACT && commutes(widener, value, BY_SIGN));
  Extension extension = is_signed ? BY_SIGN : BY_ZEROS;
  if (commutes(widener, value, extension))
    inst_replace(fn, id, widen(widener, value, extension, id, DEEPEST_EXPRESSION));
}

// A comparison of a wide variable with an invariant need not go through the narrow one.
static void widen_comparison(Widener *widener, InstId id) {
  Function *fn = widener->fn;
  Inst test = *inst_at(fn, id);
  bool is_signed =
      !(test.detail & AS_UNSIGNED) && test.detail != IF_EQUAL && test.detail != IF_NOT_EQUAL;
  for (uint32_t side = 0; side < 2; side++) {
    const Narrow *narrow = narrow_at(widener, inst_arg(&test, side));
    ValueId other = inst_arg(&test, !side);
    if (!narrow || narrow->phi == NONE) continue;
    // Extending by the sign keeps both orders, and by zeros only the unsigned one.
    Extension extension = !is_signed && narrow->wide[BY_ZEROS] != NONE ? BY_ZEROS : BY_SIGN;
    ValueId wide = narrow->wide[extension];
    if (wide == NONE ||
        (varies_in(fn, widener->forest, widener->forest->innermost[test.block], other) &&
         !commutes(widener, other, extension)))
      continue;
    other = widen(widener, other, extension, id, DEEPEST_EXPRESSION);
    inst_rewrite(fn, id, OP_ICMP, ARGS(side ? other : wide, side ? wide : other));
    inst_at(fn, id)->detail = test.detail;
    return;
  }
}

static ValueId wide_form(const Narrow *narrow) {
  return narrow->wide[narrow->wide[BY_SIGN] != NONE ? BY_SIGN : BY_ZEROS];
}

// A debugger reads the low bits, and the narrow variable is about to go.
static void widen_debug_value(const Widener *widener, const Inst *record) {
  const Narrow *narrow = record->arg_count == 1 ? narrow_at(widener, inst_arg(record, 0)) : NULL;
  if (narrow && narrow->phi != NONE && !record->detail && wide_form(narrow) != NONE)
    inst_args(record)[0] = wide_form(narrow);
}

static void truncate_wide(const Widener *widener, ValueId value) {
  Function *fn = widener->fn;
  ValueId wide = wide_form(narrow_at(widener, value));
  InstId id = value_at(fn, value)->def;
  if (is_phi(fn, id)) {
    BlockId header = inst_at(fn, id)->block;
    inst_detach(fn, id);
    inst_insert_before(fn, block_first_after_phis(fn, header), id);
  }
  inst_rewrite(fn, id, OP_TRUNC, &wide, 1);
}

static bool run_widen_indvars(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  Widener widener = {.run = run,
                     .fn = fn,
                     .forest = forest,
                     .type = integer_twin(fn, TYPE_PTR),
                     .value_count = fn->values.count};
  if (widener.type == NONE) return false;
  widener.narrow_of = NEW_IDS(run->scratch, fn->values.count);
  for (LoopId id = 0; id < forest->count; id++) {
    SimpleLoop loop;
    if (simple_loop_find(fn, forest, id, &loop) && !block_is_pad(fn, loop.header))
      find_variables(&widener, &loop);
  }
  if (!widener.narrow.count) return false;
  IdVec comparisons = {0}, records = {0};
  FOR_EACH(const Node, block, forest->members) {
    if (forest->innermost[*block] == NONE) continue;
    FOR_INSTS(id, fn, *block) {
      note_operation(&widener, inst_at(fn, id));
      if (inst_at(fn, id)->op == OP_ICMP) vec_push(run->scratch, &comparisons, id);
      if (inst_at(fn, id)->op == OP_DEBUG_VALUE) vec_push(run->scratch, &records, id);
      remove_extensions(&widener, id);
    }
  }
  FOR_EACH(InstId, id, comparisons) widen_comparison(&widener, *id);
  FOR_EACH(InstId, id, records) widen_debug_value(&widener, inst_at(fn, *id));
  FOR_EACH(ValueId, value, widener.widened) truncate_wide(&widener, *value);
  return fn->values.count != widener.value_count;
}

const Pass pass_widen_indvars = {
    .name = "widen-indvars",
    .summary = "give an induction variable that indexes memory the width of a pointer",
    .textbook_name = "induction variable widening",
    .llvm_name = "indvars",
    .description =
        "An induction variable that cannot wrap, and is extended to the width of a pointer in its "
        "loop, is given that width. So are the sums and products that lead from it to the "
        "extension, and the tests of it.",
    .follows = "rotate-loops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .suits = has_back_end,
    .run_on_function = run_widen_indvars,
};
