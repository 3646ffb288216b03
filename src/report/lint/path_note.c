// The note that shows a path on which a variable is unset. A long one is shown by its end.
#include "ir/naming.h"
#include "report/lint/linter.h"

enum { MOST_BLOCKS = 12, MOST_DECISIONS = 8 };

static void describe_blocks(const Finding *finding, Out *note) {
  const Function *fn = finding->fn;
  uint32_t first = finding->path.count - MIN(finding->path.count, MOST_BLOCKS);
  out_cstr(note, first ? "on the path ... -> " : "on the path ");
  for (uint32_t i = first; i < finding->path.count; i++) {
    if (i > first) out_cstr(note, " -> ");
    BlockId block = finding->path.at[i];
    if (block_at(fn, block)->name != NONE) out_cstr(note, fn->module->language->label_sigil);
    naming_write_block(note, fn, finding->naming, block);
  }
}

// What the branch at this place of the path tests. The value of `&&` or `||` is a phi.
static ValueId value_tested(const Function *fn, NodeSpan path, uint32_t at) {
  ValueId tested = inst_arg(block_terminator(fn, path.at[at]), 0);
  const Inst *phi = value_def(fn, tested);
  if (!at || !phi || phi->op != OP_PHI || phi->block != path.at[at]) return tested;
  for (uint32_t i = 0; i < phi->arg_count; i++)
    if (block_pred(fn, phi->block, i) == path.at[at - 1]) return inst_arg(phi, i);
  return tested;
}

static void describe_outcome(Out *out, Outcome outcome, uint32_t line) {
  if (outcome.variable.length)
    out_printf(out, "'%.*s' is %s at line %u", STR_ARGS(outcome.variable), outcome.state, line);
  else
    out_printf(out, "%sline %u is %s", outcome.is_of_value ? "the value at " : "", line,
               outcome.state);
}

// A `catch` compares the exception's type with its own.
static bool tests_exception(const Function *fn, ValueId tested) {
  const Inst *test = value_def(fn, tested);
  const Inst *type = test && test->op == OP_ICMP ? value_def(fn, inst_arg(test, 1)) : NULL;
  const Symbol *callee = type ? inst_callee(fn, type) : NULL;
  return callee && str_starts_with(callee->name, STR("llvm.eh.typeid.for"));
}

// How the path comes to go on from this place; empty if that takes no explaining.
static Str decision_at(const Linter *linter, NodeSpan path, uint32_t at) {
  const Function *fn = linter->fn;
  const Block *block = block_at(fn, path.at[at]);
  uint32_t line = block->succs.count > 1 ? inst_position(fn, block->last).line : 0;
  if (!line) return STR("");
  bool takes_first = block->succs.at[0].block == path.at[at + 1];
  Opcode op = inst_at(fn, block->last)->op;
  Out out = out_to_memory(linter->arena);
  if (op == OP_BRANCH) {
    ValueId tested = value_tested(fn, path, at);
    InstId test = value_def(fn, tested) ? value_at(fn, tested)->def : block->last;
    if (inst_position(fn, test).line) line = inst_position(fn, test).line;
    if (tests_exception(fn, tested))
      out_cstr(&out, takes_first ? "a handler catches that" : "");
    else if (!value_is_constant(fn, tested))
      describe_outcome(&out, outcome_of(linter, tested, takes_first), line);
  } else if (op == OP_SWITCH) {
    out_printf(&out, "line %u matches %s case", line, takes_first ? "no" : "a");
  } else if (op != OP_INVOKE || !takes_first) {
    out_printf(&out, "line %u %s", line, op == OP_INVOKE ? "throws" : "jumps");
  }
  return out_text(&out);
}

static void describe_decisions(const Linter *linter, Finding *finding, Out *note,
                               uint32_t declared) {
  Str decisions[MOST_DECISIONS]; // the last one first
  uint32_t count = 0, at = finding->path.count - 1;
  for (; at > declared && count < MOST_DECISIONS; at--) {
    Str decision = decision_at(linter, finding->path, at - 1);
    if (!decision.length || (count && str_equal(decision, decisions[count - 1]))) continue;
    if (!count)
      finding->note_where = source_location(linter->arena, linter->fn,
                                            block_at(linter->fn, finding->path.at[at - 1])->last);
    decisions[count++] = decision;
  }
  out_cstr(note, !count          ? "from its declaration on"
                 : at > declared ? "on the path ..., "
                                 : "on the path where ");
  while (count--) out_printf(note, "%.*s%s", STR_ARGS(decisions[count]), count ? ", " : "");
}

void note_path(Linter *linter, Finding *finding, ValueId variable, uint32_t declared) {
  finding->naming = linter_naming(linter);
  finding->note_where = finding->where;
  Out note = out_to_memory(linter->arena);
  out_printf(&note, "'%.*s' is unset ", STR_ARGS(finding->variable));
  if (linter->has_debug_info) {
    SourcePosition declaration = linter->source[variable].position;
    if (declaration.line)
      finding->note_where = position_location(linter->arena, linter->fn->module, declaration);
    describe_decisions(linter, finding, &note, declared);
  } else {
    describe_blocks(finding, &note);
  }
  finding->note = out_text(&note);
}
