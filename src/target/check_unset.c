// A variable that may be unset where it is read gets a flag that says whether it has been assigned,
// and one that may hold undef a flag that says whether it has a real value. Most functions have
// neither.
#include "target/check_unset.h"
#include "analysis/unset.h"
#include "format/bril/faults.h"
#include "graph/order.h"
#include "ir/cfg.h"
#include "ir/clone.h"

// Copying undef is harmless. Only a phi can pass on an unset variable.
typedef enum { IS_ASSIGNED, IS_DEFINED, FLAG_COUNT } Flag;

typedef struct {
  Function *fn;
  Arena *scratch;
  BitWord *was_phi;           // the copies that stand for one
  ValueId *flags[FLAG_COUNT]; // for each value; NONE if it is sure to hold
  BlockId
      *holds_in[FLAG_COUNT]; // for each value: the original block in which it is known to by now
  BlockId block;             // the original block at hand
} Checker;

static bool is_copy(const Inst *inst) {
  return inst->op == OP_COPY || inst->op == OP_SET || inst->op == OP_GET;
}

static InstId put(Function *fn, InstId before, Opcode op, ValueId dest, const ValueId *args,
                  uint32_t count) {
  InstId id = inst_new(fn, op, dest, args, count);
  inst_at(fn, id)->origin = inst_at(fn, before)->origin;
  inst_insert_before(fn, before, id);
  return id;
}

// Each phi reads a variable of its own, which every predecessor assigns.
static void turn_phis_into_copies(Checker *checker) {
  Function *fn = checker->fn;
  IdVec copies = {0};
  FOR_BLOCKS(block, fn)
    FOR_PHIS(id, fn, block) {
      ValueId carrier = value_new_version(fn, inst_at(fn, id)->dest);
      for (uint32_t i = 0; i < inst_at(fn, id)->arg_count; i++) {
        InstId end = block_at(fn, block_pred(fn, block, i))->last;
        InstId copy = put(fn, end, OP_COPY, carrier, ARGS(inst_arg(inst_at(fn, id), i)));
        vec_push(checker->scratch, &copies, copy);
      }
      inst_rewrite(fn, id, OP_COPY, &carrier, 1);
      vec_push(checker->scratch, &copies, id);
    }
  checker->was_phi = bitset_new(checker->scratch, fn->insts.count);
  FOR_EACH(InstId, id, copies) bitset_add(checker->was_phi, *id);
}

static bool passes_on(const Checker *checker, InstId id, Flag flag) {
  return flag == IS_DEFINED ? is_copy(inst_at(checker->fn, id)) : bitset_has(checker->was_phi, id);
}

static IdVec find_sources(const Checker *checker, Flag flag) {
  const Function *fn = checker->fn;
  IdVec sources = {0};
  if (flag == IS_ASSIGNED) {
    const BitWord *unset = find_unset_reads(checker->scratch, fn);
    FOR_BITS(value, unset, bitset_words(fn->values.count))
      vec_push(checker->scratch, &sources, value);
    return sources;
  }
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->op == OP_UNDEF) vec_push(checker->scratch, &sources, inst->dest);
  FOR_CONSTANTS(id, fn)
    if (value_is_undefined(fn, id)) vec_push(checker->scratch, &sources, id);
  return sources;
}

// The values of which the flag may be false.
static BitWord *find_doubtful(const Checker *checker, Flag flag) {
  const Function *fn = checker->fn;
  Arena *scratch = checker->scratch;
  IdVec sources = find_sources(checker, flag);
  ArcVec flows = {0};
  for (InstId id = 0; id < fn->insts.count; id++)
    if (passes_on(checker, id, flag))
      vec_push(scratch, &flows, (Arc){inst_arg(inst_at(fn, id), 0), inst_at(fn, id)->dest});
  BitWord *doubtful = bitset_new(scratch, fn->values.count);
  graph_flood(scratch, node_lists_from_arcs(scratch, fn->values.count, flows.at, flows.count),
              (NodeSpan){sources.at, sources.count}, doubtful);
  return doubtful;
}

static ValueId truth(Function *fn, bool holds) { return value_constant(fn, TYPE_BOOL, holds); }

// Their first values go in a new first block.
static void make_flags(Checker *checker) {
  static const char *const endings[FLAG_COUNT] = {"assigned", "defined"};
  Function *fn = checker->fn;
  uint32_t count = fn->values.count;
  const BitWord *doubtful[] = {find_doubtful(checker, IS_ASSIGNED),
                               find_doubtful(checker, IS_DEFINED)};
  BlockId old_entry = fn->entry;
  block_end_with_jump(fn, block_new(fn, NONE, NONE), old_entry, NONE);
  InstId start = block_at(fn, fn->entry)->last;
  for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
    checker->flags[flag] = NEW_IDS(checker->scratch, count);
    checker->holds_in[flag] = NEW_IDS(checker->scratch, count);
    FOR_BITS(id, doubtful[flag], bitset_words(count)) {
      Value value = *value_at(fn, id);
      ValueId variable = checker->flags[flag][id] =
          value_new_variable(fn, TYPE_BOOL, name_derive(fn, value.name, endings[flag]));
      put(fn, start, OP_CONST, variable, ARGS(truth(fn, value.kind == VALUE_PARAMETER)));
      // `and` and `or` may compute with a second operand that does not matter.
      if (value.kind == VALUE_VARIABLE && value.type == TYPE_BOOL)
        put(fn, start, OP_CONST, id, ARGS(truth(fn, false)));
    }
  }
}

static ValueId compute(Function *fn, InstId before, Opcode op, const ValueId *args,
                       uint32_t count) {
  return inst_at(fn, inst_emit(fn, before, op, TYPE_BOOL, NONE, args, count))->dest;
}

static BlockId make_fault(Checker *checker, InstId id, uint32_t index, Flag flag) {
  Function *fn = checker->fn;
  Inst user = *inst_at(fn, id);
  Out text = out_to_memory(checker->scratch);
  fault_write_operand(&text, fn, &user, index, flag == IS_ASSIGNED,
                      value_at(fn, inst_arg(&user, index))->type);
  BlockId block = block_new(fn, fn->last_block, NONE);
  InstId fault = inst_new(fn, OP_FAULT, NONE, ARGS(value_literal(fn, TYPE_ANY, out_text(&text))));
  inst_at(fn, fault)->origin = user.origin;
  inst_at(fn, fault)->syntax = user.syntax;
  inst_append(fn, block, fault);
  inst_append(fn, block, inst_new(fn, OP_UNREACHABLE, NONE, NULL, 0));
  return block;
}

typedef struct {
  InstId user;
  ValueId condition;
  BlockId fault;
} Check;

typedef VEC(Check) Checks;

static void check_operand(Checker *checker, Checks *checks, InstId id, uint32_t index, Flag flag) {
  Function *fn = checker->fn;
  Inst user = *inst_at(fn, id);
  ValueId value = inst_arg(&user, index), holds = checker->flags[flag][value];
  if (holds == NONE || checker->holds_in[flag][value] == checker->block) return;
  if (index && (user.op == OP_AND || user.op == OP_OR)) { // the first operand may decide
    ValueId first = inst_arg(&user, 0);
    ValueId decides = user.op == OP_OR ? first : compute(fn, id, OP_NOT, &first, 1);
    holds = compute(fn, id, OP_OR, ARGS(decides, holds));
  } else {
    checker->holds_in[flag][value] = checker->block;
  }
  vec_push(checker->scratch, checks, (Check){id, holds, make_fault(checker, id, index, flag)});
}

static void update_flag(Checker *checker, InstId id, Flag flag) {
  Function *fn = checker->fn;
  Inst inst = *inst_at(fn, id);
  ValueId variable = checker->flags[flag][inst.dest];
  if (variable == NONE) return;
  ValueId source = passes_on(checker, id, flag) ? checker->flags[flag][inst_arg(&inst, 0)] : NONE;
  bool holds = source == NONE && (flag == IS_ASSIGNED || inst.op != OP_UNDEF);
  if (!holds || checker->holds_in[flag][inst.dest] != checker->block)
    put(fn, inst.next, source != NONE ? OP_COPY : OP_CONST, variable,
        ARGS(source != NONE ? source : truth(fn, holds)));
  checker->holds_in[flag][inst.dest] = holds ? checker->block : NONE;
}

static void check_inst(Checker *checker, Checks *checks, InstId id) {
  Function *fn = checker->fn;
  for (uint32_t index = 0; index < inst_at(fn, id)->arg_count; index++)
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
      if (!passes_on(checker, id, flag)) check_operand(checker, checks, id, index, flag);
  if (inst_at(fn, id)->dest == NONE) return;
  for (Flag flag = 0; flag < FLAG_COUNT; flag++) update_flag(checker, id, flag);
}

// Last to first, so that splitting moves each instruction once.
static void branch_on_checks(Function *fn, Checks checks) {
  InstId user = NONE, branch = NONE;
  while (checks.count) {
    Check check = vec_pop(&checks);
    InstId next = check.user == user ? branch : check.user; // one user may have several
    BlockId head = inst_at(fn, next)->block;
    block_split_before(fn, next, NONE);
    user = check.user;
    branch = block_at(fn, head)->last;
    inst_rewrite(fn, branch, OP_BRANCH, &check.condition, 1);
    edge_add(fn, head, check.fault, NONE);
  }
}

static void insert_checks(Function *fn, Arena *scratch) {
  Checker checker = {fn, scratch, .block = NONE};
  turn_phis_into_copies(&checker);
  InstId original_count = fn->insts.count;
  make_flags(&checker);
  Checks checks = {0};
  FOR_BLOCKS(block, fn) {
    checker.block = block;
    FOR_INSTS(id, fn, block)
      if (id < original_count) check_inst(&checker, &checks, id);
  }
  branch_on_checks(fn, checks);
  fn->flags &= ~FUNCTION_SSA;
}

static bool needs_checks(const Function *fn, Arena *scratch) {
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->op == OP_PHI || inst->op == OP_UNDEF) return true;
  return fn->has_unset ||
         bitset_next(find_unset_reads(scratch, fn), bitset_words(fn->values.count), 0) != NONE;
}

static void check_function(void *job, uint32_t index, Worker *worker) {
  CheckedProgram *program = job;
  const Function *fn = program->module->functions.at[index];
  if (needs_checks(fn, worker->scratch)) {
    function_clone(&program->copies[index], fn);
    insert_checks(&program->copies[index], worker->scratch);
    fn = &program->copies[index];
  }
  program->bodies[fn->symbol] = fn;
}

void checked_program_build(CheckedProgram *program, const Module *module, Arena *arena) {
  *program = (CheckedProgram){module, NEW_ZEROED(arena, const Function *, module->symbols.count),
                              NEW_ZEROED(arena, Function, module->functions.count)};
  parallel_for(module->context, module->functions.count, module_weight(module), check_function,
               program);
}

void checked_program_free(CheckedProgram *program) {
  for (uint32_t i = 0; program->copies && i < program->module->functions.count; i++)
    if (program->copies[i].module) arena_free(&program->copies[i].arena);
}
