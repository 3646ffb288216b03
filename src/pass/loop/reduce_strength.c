// A value that is a linear function of a loop's induction variables can be an induction variable
// itself. The linear instructions of a loop fall into families that feed each other. Those whose
// results something else reads are a family's roots; if each root becomes an induction variable,
// the whole family dies.
#include "analysis/induction.h"
#include "analysis/match.h"
#include "analysis/safety.h"
#include "analysis/use_counts.h"
#include "pass/edit/emit.h"
#include "pass/edit/slack.h"
#include "support/union_find.h"

typedef struct {
  ValueId value;
  uint32_t family;      // a union-find forest over the loop's terms
  uint32_t linear_uses; // by other terms
  uint32_t inner_uses;  // by anything in the loop's own blocks
  uint32_t induction;  // the term of its phi, for an induction variable's phi and update; else NONE
  bool stays;          // an induction variable that something else reads
  float gain;          // of the family that it leads
  ValueId start, step; // once made, in the preheader
} Term;

typedef struct {
  PassRun *run;
  Function *fn;
  const BitWord *unsafe;
  const float *frequency;
  Slack *slack;
  const uint32_t *uses;
  uint32_t value_count;
  uint32_t *term_of; // for each value; NONE unless it is linear in the loop at hand
  SimpleLoop loop;
  VEC(Term) terms; // each after those that it reads
} Reducer;

static Term *term_for(const Reducer *reducer, ValueId value) {
  bool is_known = value < reducer->value_count && reducer->term_of[value] != NONE;
  return is_known ? &reducer->terms.at[reducer->term_of[value]] : NULL;
}

static void add_term(Reducer *reducer, ValueId value, uint32_t induction) {
  uint32_t index = reducer->term_of[value] = reducer->terms.count;
  vec_push(reducer->run->scratch, &reducer->terms,
           (Term){value, index, .induction = induction, .start = NONE, .step = NONE});
}

// Fit to be read in the preheader, even if the loop would not have got as far as reading it.
static bool is_safe_invariant(const Reducer *reducer, ValueId value) {
  if (value >= reducer->value_count) return false;
  return is_invariant(reducer->fn, &reducer->loop, value) &&
         !value_is_undefined(reducer->fn, value) &&
         !(reducer->unsafe && bitset_has(reducer->unsafe, value));
}

static bool is_term(const Reducer *reducer, const Inst *inst) {
  if (!is_linear(inst->op, 1)) return false;
  unsigned terms = 0;
  FOR_ARGS(arg, inst) {
    if (term_for(reducer, *arg))
      terms++;
    else if (!is_safe_invariant(reducer, *arg))
      return false;
  }
  return terms && is_linear(inst->op, terms);
}

static void find_terms(Reducer *reducer, NodeSpan blocks) {
  Function *fn = reducer->fn;
  FOR_PHIS(id, fn, reducer->loop.header) {
    Induction induction;
    if (!induction_find(fn, &reducer->loop, id, &induction) ||
        induction.current >= reducer->value_count ||
        (induction.op != OP_PTRADD && value_at(fn, induction.current)->type != TYPE_I64) ||
        !is_safe_invariant(reducer, induction.start) || !is_safe_invariant(reducer, induction.step))
      continue;
    uint32_t phi = reducer->terms.count;
    add_term(reducer, induction.current, phi);
    add_term(reducer, induction.next, phi);
    reducer->terms.at[phi].linear_uses = reducer->terms.at[phi + 1].linear_uses = 1;
  }
  if (!reducer->terms.count) return;
  FOR_EACH(const Node, block, blocks)
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      bool is_new = inst->dest < reducer->value_count && !term_for(reducer, inst->dest) &&
                    is_term(reducer, inst);
      if (is_new) add_term(reducer, inst->dest, NONE);
      FOR_ARGS(arg, inst) {
        Term *read = term_for(reducer, *arg);
        if (!read) continue;
        read->inner_uses++;
        read->linear_uses += is_new;
      }
    }
}

static bool is_root(const Reducer *reducer, const Term *term) {
  return reducer->uses[term->value] > term->linear_uses;
}

// A root at a fixed distance from another takes one addition as it is, and needs no induction
// variable.
static bool follows_root(const Reducer *reducer, const Term *term) {
  const Inst *def = value_def(reducer->fn, term->value);
  if (def->op == OP_MUL || def->op == OP_PHI || term_for(reducer, inst_arg(def, 1))) return false;
  const Term *base = term_for(reducer, inst_arg(def, 0));
  return base->induction == NONE && is_root(reducer, base) && is_root(reducer, term);
}

static Term *family_of(const Reducer *reducer, Term *term) {
  Term *terms = reducer->terms.at;
  return &terms[UNION_FIND_ROOT(terms, family, term->family)];
}

static void join_families(Reducer *reducer, Term *one, Term *other) {
  family_of(reducer, one)->family = family_of(reducer, other)->family;
}

static void weigh_families(Reducer *reducer) {
  const Function *fn = reducer->fn;
  Term *terms = reducer->terms.at;
  FOR_EACH(Term, term, reducer->terms)
    if (term->induction != NONE && is_root(reducer, term))
      terms[term->induction].stays = terms[term->induction + 1].stays = true;
  FOR_EACH(Term, term, reducer->terms) {
    if (term->stays || value_def(fn, term->value)->op == OP_PHI) continue;
    FOR_ARGS(arg, value_def(fn, term->value)) {
      Term *read = term_for(reducer, *arg);
      if (read && !read->stays) join_families(reducer, term, read);
    }
  }
  float each_iteration = reducer->frequency[reducer->loop.latch],
        once = reducer->frequency[reducer->loop.preheader];
  FOR_EACH(Term, term, reducer->terms) {
    const Inst *def = value_def(fn, term->value);
    if (term->stays || def->op == OP_PHI || follows_root(reducer, term)) continue;
    float *gain = &family_of(reducer, term)->gain;
    *gain += reducer->frequency[def->block] - once;
    // A root that is read after the loop must be copied before it moves on.
    if (is_root(reducer, term))
      *gain -= once + each_iteration * (reducer->uses[term->value] > term->inner_uses ? 2 : 1);
  }
}

static ValueId compute(Reducer *reducer, Opcode op, ValueId a, ValueId b, NameId name) {
  return emit_binary(emitter_at_end(reducer->fn, reducer->loop.preheader), op, a, b, name);
}

// Works out the term's first value and its step in the preheader. What is trivial there is left
// for gvn, and what is not needed for dce.
static void make_start_and_step(Reducer *reducer, Term *term) {
  Function *fn = reducer->fn;
  Inst def = *value_def(fn, term->value);
  ValueId zero = value_constant(fn, TYPE_I64, 0), starts[2], steps[2];
  NameId name = value_at(fn, term->value)->name, step_name = name_derive(fn, name, "step");
  if (def.op == OP_PHI) {
    const Inst *update = value_def(fn, term[1].value);
    ValueId step = inst_arg(update, inst_arg(update, 0) == term->value);
    term->start = inst_arg(&def, reducer->loop.entry_index);
    term->step = update->op == OP_SUB ? compute(reducer, OP_SUB, zero, step, step_name) : step;
    return;
  }
  for (unsigned i = 0; i < 2; i++) {
    const Term *read = term_for(reducer, inst_arg(&def, i));
    starts[i] = read ? read->start : inst_arg(&def, i);
    steps[i] = read ? read->step : def.op == OP_MUL ? starts[i] : zero;
  }
  term->start = compute(reducer, def.op, starts[0], starts[1], name);
  term->step =
      compute(reducer, def.op == OP_PTRADD ? OP_ADD : def.op, steps[0], steps[1], step_name);
}

static void make_induction(Reducer *reducer, const Term *term) {
  Function *fn = reducer->fn;
  InstId id = value_at(fn, term->value)->def;
  REMARK(reducer->run, id, "%I now moves on by one addition in each iteration of %B", id,
         reducer->loop.header);
  // The phi takes over the result, so its uses stay as they are.
  inst_remove(fn, id);
  InstId phi = phi_new(fn, reducer->loop.header, term->value, term->start);
  Value model = *value_at(fn, term->value);
  ValueId next =
      emit_binary(emitter_at_end(fn, reducer->loop.latch),
                  model.type == TYPE_I64 ? OP_ADD : OP_PTRADD, term->value, term->step, model.name);
  inst_args(inst_at(fn, phi))[reducer->loop.back_index] = next;
}

// A product of a variable that counts 0, 1, 2 starts at 0 and steps by its other factor.
static bool multiplies_plain_count(const Reducer *reducer, const Inst *product) {
  FOR_ARGS(arg, product) {
    const Term *term = term_for(reducer, *arg);
    Induction count;
    if (term && term->induction != NONE &&
        induction_of(reducer->fn, &reducer->loop, *arg, &count) && count.op == OP_ADD &&
        value_equals(reducer->fn, count.start, 0) && value_equals(reducer->fn, count.step, 1))
      return *arg == count.current;
  }
  return false;
}

// What a loop of one iteration loses: the starts that it would not have computed, the steps, and
// moving on once in vain.
static size_t cost_of_setting_up(const Reducer *reducer, IdVec chosen) {
  int64_t cost = chosen.count;
  FOR_EACH(Term, term, reducer->terms) {
    const Inst *def = value_def(reducer->fn, term->value);
    if (term->induction != NONE) continue;
    cost += !slack_is_sure(reducer->slack, reducer->loop.preheader, def->block);
    if (def->op == OP_MUL) cost += multiplies_plain_count(reducer, def) ? -1 : 1;
  }
  return (size_t)MAX(cost, 0);
}

// A new variable moves on in every iteration, so it must replace work that is done in every one.
static bool may_pay(Reducer *reducer, IdVec chosen) {
  if (!reducer->slack) return true;
  size_t idle = 0;
  FOR_EACH(uint32_t, index, chosen)
    idle += !slack_is_sure(reducer->slack, reducer->loop.latch,
                           value_block(reducer->fn, reducer->terms.at[*index].value));
  size_t cost = cost_of_setting_up(reducer, chosen);
  return slack_at(reducer->slack, reducer->loop.preheader) >= cost &&
         (!idle || slack_afford(reducer->slack, reducer->loop.latch, idle)) &&
         slack_afford(reducer->slack, reducer->loop.preheader, cost);
}

static bool reduce_loop(Reducer *reducer, NodeSpan blocks) {
  find_terms(reducer, blocks);
  weigh_families(reducer);
  float worthwhile = reducer->frequency[reducer->loop.preheader];
  IdVec chosen = {0};
  for (uint32_t i = 0; i < reducer->terms.count; i++) {
    Term *term = &reducer->terms.at[i];
    if (term->induction == NONE && is_root(reducer, term) && !follows_root(reducer, term) &&
        family_of(reducer, term)->gain > worthwhile)
      vec_push(reducer->run->scratch, &chosen, i);
  }
  if (chosen.count && !may_pay(reducer, chosen)) chosen.count = 0;
  if (chosen.count)
    FOR_EACH(Term, term, reducer->terms) make_start_and_step(reducer, term);
  FOR_EACH(uint32_t, index, chosen) make_induction(reducer, &reducer->terms.at[*index]);
  FOR_EACH(Term, term, reducer->terms) reducer->term_of[term->value] = NONE;
  reducer->terms.count = 0;
  return chosen.count != 0;
}

static bool run_reduce_strength(PassRun *run) {
  Function *fn = run->fn;
  bool changed = false;
  const LoopForest *forest = analyses_loops(run->analyses);
  Reducer reducer = {.run = run,
                     .fn = fn,
                     .unsafe = find_unsafe_values(run->scratch, fn),
                     .frequency = analyses_frequencies(run->analyses)->of_block,
                     .slack = slack_build(run),
                     .uses = count_uses(run->scratch, fn),
                     .value_count = fn->values.count,
                     .term_of = NEW_IDS(run->scratch, fn->values.count)};
  VEC(Arc) arcs = {0};
  FOR_EACH(const Node, block, forest->members)
    if (forest->innermost[*block] != NONE)
      vec_push(run->scratch, &arcs, (Arc){forest->innermost[*block], *block});
  NodeLists own_blocks = node_lists_from_arcs(run->scratch, forest->count, arcs.at, arcs.count);
  for (LoopId id = 0; id < forest->count; id++)
    if (simple_loop_find(fn, forest, id, &reducer.loop) &&
        forest->innermost[reducer.loop.latch] == id)
      changed |= reduce_loop(&reducer, node_list(own_blocks, id));
  return changed;
}

const Pass pass_reduce_strength = {
    .name = "reduce-strength",
    .summary = "step linear expressions along with their loop",
    .textbook_name = "strength reduction",
    .llvm_name = "loop-reduce",
    .description =
        "An expression such as base + i * n + j, which moves by the same amount in each "
        "iteration, becomes an induction variable of its own, where that takes fewer instructions "
        "than working it out afresh. One that served only such expressions dies.",
    .follows = "licm",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .applies = has_static_types,
    .run_on_function = run_reduce_strength,
};
