// All questions about aliasing are asked within one iteration: the memory must stay as it is from
// the source to the end of its iteration, and from the start of the next one to the load.
#include "analysis/accesses.h"
#include "analysis/safety.h"
#include "pass/loop/closed_form.h"
#include "pass/pass.h"

// Each value that is carried takes a register for the whole loop.
enum { MOST_ACCESSES = 32, MOST_CARRIED = 4 };

typedef struct {
  SimpleLoop loop;
  InstId load, source;
} Carry;

typedef struct {
  PassRun *run;
  Function *fn;
  const BitWord *unsafe;
  Accesses accesses;
  bool has_accesses;
  VEC(Carry) carries;
  // Of the loop at hand.
  SimpleLoop loop;
  AccessRange range;
} Carrier;

static bool runs_in_each_iteration(const SimpleLoop *loop, BlockId block) {
  return block == loop->header || block == loop->latch;
}

// Whether `source` touches what `load` reads one iteration later.
static bool is_one_step_ahead(const Carrier *carrier, const Inst *load, const Inst *source) {
  Function *fn = carrier->fn;
  Address read = address_of(fn, inst_arg(load, 0)), ahead = address_of(fn, inst_arg(source, 0));
  Stride stride;
  return addresses_are_parallel(&read, &ahead) && ahead.offset != read.offset &&
         value_at(fn, access_value(source))->type == value_at(fn, load->dest)->type &&
         stride_find(fn, &carrier->loop, inst_arg(load, 0), &stride) &&
         stride.step == ahead.offset - read.offset;
}

// A quick test that needs no alias analysis.
static bool has_candidate(const Carrier *carrier) {
  const Function *fn = carrier->fn;
  const SimpleLoop *loop = &carrier->loop;
  const Inst *accesses[MOST_ACCESSES];
  unsigned count = 0;
  FOR_EACH(const Node, block, loop_members(loop->forest, loop->id))
    FOR_INSTS(id, fn, *block) {
      if (!runs_in_each_iteration(loop, *block) || !inst_is_plain_access(inst_at(fn, id))) continue;
      if (count == MOST_ACCESSES) return false;
      accesses[count++] = inst_at(fn, id);
    }
  for (unsigned i = 0; i < count; i++) {
    Stride stride;
    if (accesses[i]->op != OP_LOAD || accesses[i]->block != loop->header ||
        !stride_find(fn, loop, inst_arg(accesses[i], 0), &stride))
      continue;
    for (unsigned k = 0; k < count; k++)
      if (k != i && is_one_step_ahead(carrier, accesses[i], accesses[k])) return true;
  }
  return false;
}

static bool is_written(const Carrier *carrier, uint32_t first, uint32_t end, const Place *place) {
  for (uint32_t i = first; i < end; i++)
    if (access_affects(&carrier->accesses, &carrier->accesses.all.at[i], EFFECT_WRITES, place))
      return true;
  return false;
}

// The store or load of the iteration before that has the load's value, or NONE.
static InstId find_source(const Carrier *carrier, uint32_t index) {
  const Function *fn = carrier->fn;
  const MemoryAccess *all = carrier->accesses.all.at;
  const Inst *load = inst_at(fn, all[index].inst);
  if (is_written(carrier, carrier->range.first, index, &all[index].place) ||
      !has_closed_form(fn, &carrier->loop, carrier->unsafe, inst_arg(load, 0)))
    return NONE;
  for (uint32_t i = carrier->range.end; i-- > carrier->range.first;) {
    const Inst *source = inst_at(fn, all[i].inst);
    if (!all[i].op || !runs_in_each_iteration(&carrier->loop, source->block) ||
        !is_one_step_ahead(carrier, load, source))
      continue;
    // A later store may give the memory another type, which the load is allowed to read.
    Place place = all[i].place;
    if (!have_same_type_tag(fn, load, source)) place.tags.type = 0;
    return is_written(carrier, i + 1, carrier->range.end, &place) ? NONE : all[i].inst;
  }
  return NONE;
}

static void plan_loop(Carrier *carrier) {
  const SimpleLoop *loop = &carrier->loop;
  if (!carrier->has_accesses) {
    carrier->accesses = accesses_build(carrier->run->scratch, carrier->fn, loop->forest);
    carrier->unsafe = find_unsafe_values(carrier->run->scratch, carrier->fn);
    carrier->has_accesses = true;
  }
  carrier->range = accesses_of_loop(&carrier->accesses, loop->forest, loop->id);
  if (carrier->range.end - carrier->range.first > 2 * MOST_ACCESSES) return;
  AccessRange header = carrier->accesses.of_block[loop->header];
  unsigned carried = 0;
  for (uint32_t i = header.first; i < header.end && carried < MOST_CARRIED; i++) {
    const MemoryAccess *access = &carrier->accesses.all.at[i];
    // The first iteration's load moves ahead of all that comes before it.
    if (access->effects & EFFECTS_BARRIER) return;
    InstId source = access->op == OP_LOAD ? find_source(carrier, i) : NONE;
    if (source == NONE) continue;
    REMARK(carrier->run, access->inst, "replaced %I with what %I had one iteration before",
           access->inst, source);
    vec_push(carrier->run->scratch, &carrier->carries, (Carry){*loop, access->inst, source});
    carried++;
  }
}

// The load itself moves before the loop, and a phi takes over its result.
static void carry_value(Function *fn, const Carry *carry, ValueId value) {
  const SimpleLoop *loop = &carry->loop;
  ValueId result = inst_at(fn, carry->load)->dest, first = value_new_version(fn, result);
  ValueId address = emit_closed_form(fn, loop, inst_arg(inst_at(fn, carry->load), 0), NONE);
  inst_set_dest(fn, carry->load, first);
  inst_args(inst_at(fn, carry->load))[0] = address;
  inst_at(fn, carry->load)->flags |= FLAG_MOVED;
  inst_move_before(fn, block_at(fn, loop->preheader)->last, carry->load);
  InstId phi = phi_new(fn, loop->header, result, first);
  inst_args(inst_at(fn, phi))[loop->back_index] = value;
  // What a load promises of its value need not hold for the other.
  if (inst_at(fn, carry->source)->op == OP_LOAD) inst_at(fn, carry->source)->flags |= FLAG_MERGED;
}

static bool run_carry_loads(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  Carrier carrier = {.run = run, .fn = fn};
  for (LoopId id = 0; id < forest->count; id++)
    if (loop_is_innermost(forest, id) && simple_loop_find(fn, forest, id, &carrier.loop) &&
        has_candidate(&carrier))
      plan_loop(&carrier);
  // A source may itself be about to move.
  IdVec values = {0};
  FOR_EACH(const Carry, carry, carrier.carries)
    vec_push(run->scratch, &values, access_value(inst_at(fn, carry->source)));
  for (uint32_t i = 0; i < values.count; i++) carry_value(fn, &carrier.carries.at[i], values.at[i]);
  return values.count;
}

const Pass pass_carry_loads = {
    .name = "carry-loads",
    .summary = "keep in a variable what the next iteration would load",
    .textbook_name = "predictive commoning",
    .llvm_name = "loop-load-elim, gvn",
    .description =
        "Where a load reads what the iteration before it stored or loaded, as in a[i] = a[i - 1] + "
        "x, the value goes round the loop in a variable. Only the first iteration's is loaded, "
        "before the loop.",
    .follows = "licm",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .applies = aliases_apply,
    .run_on_function = run_carry_loads,
};
