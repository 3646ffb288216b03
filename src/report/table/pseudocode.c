#include "report/table/pseudocode.h"
#include "report/table/idioms.h"

enum { DEEPEST_INDENT = 32 }; // keeps the text linear in size

// A switch that is open, with the values that lead to each of its arms.
typedef struct {
  Node node; // NONE for a dispatcher
  NodeLists successors;
} Cases;

typedef struct {
  Report *report;
  const Function *fn;
  Infix infix;
  Decisions decisions;
  const sl_step *steps;
  const StepNote *notes;
  VEC(Cases) open_cases;
  uint32_t *arm_of; // for each node, scratch space for finding those
  uint32_t depth;
  Out line;
} Printer;

static void end_line(Printer *printer) {
  Out *out = printer->report->out;
  out_repeat(out, ' ', 2 * MIN(printer->depth, DEEPEST_INDENT));
  printable_string(out, out_text(&printer->line));
  out_char(out, '\n');
  out_clear(&printer->line);
}

static void write_line(Printer *printer, const char *text) {
  out_cstr(&printer->line, text);
  end_line(printer);
}

static void add_block_name(Printer *printer, BlockId block) {
  const Function *fn = printer->fn;
  if (block_at(fn, block)->name != NONE)
    out_cstr(&printer->line, fn->module->language->label_sigil);
  naming_write_block(&printer->line, fn, printer->infix.naming, block);
}

static void add_place(Printer *printer, BlockId block) {
  if (printer->report->has_positions)
    place_write_aside(&printer->line, &printer->report->places, block_position(printer->fn, block));
}

static void add_inst(Printer *printer, InstId id) {
  statement_write(&printer->line, printer->fn, printer->infix.naming, id);
}

static void add_case_value(Printer *printer, BlockId choice, uint32_t index) {
  const Function *fn = printer->fn;
  fn->module->language->show_value(&printer->line, fn, NULL,
                                   inst_arg(block_terminator(fn, choice), index));
}

// The block's statements before `end`, under its label.
static void write_statements(Printer *printer, BlockId block, InstId end) {
  const Function *fn = printer->fn;
  add_block_name(printer, block);
  out_char(&printer->line, ':');
  add_place(printer, block);
  end_line(printer);
  for (InstId id = block_at(fn, block)->first; id != end; id = inst_at(fn, id)->next) {
    if (!is_statement(inst_at(fn, id))) continue;
    out_cstr(&printer->line, "  ");
    add_inst(printer, id);
    end_line(printer);
  }
}

// An empty block is shown only where a phi may name it.
static void write_code(Printer *printer, Node node) {
  const Function *fn = printer->fn;
  if (node >= fn->blocks.count) return;
  const Decision *decision = &printer->decisions.of[node];
  bool decides = decision->test && graph_succs(&printer->decisions.graph, node).count > 1;
  InstId end = decides ? decision->test->folded.first : NONE;
  if (count_statements(fn, block_at(fn, node)->first, end, 1) ||
      (decision->target_count == 1 && is_phi(fn, block_at(fn, decision->targets[0])->first)))
    write_statements(printer, node, end);
  Edge next = decision->next_case;
  if (next.block != NONE) {
    out_cstr(&printer->line, "goto case ");
    add_case_value(printer, next.block, next.index);
    end_line(printer);
  } else if (!decision->target_count && block_at(fn, node)->succs.count) {
    write_line(printer, "return");
  }
}

// Whether the step before `at` is code that goes on in another case, so that no jump need follow.
static bool follows_goto(const Printer *printer, uint32_t at) {
  sl_step before = printer->steps[at - 1];
  return before.kind == SL_STEP_CODE && before.node < printer->fn->blocks.count &&
         printer->decisions.of[before.node].next_case.block != NONE;
}

// NOLINTBEGIN(misc-no-recursion): a test is small
static void add_test(Printer *printer, const Test *test, bool negated, Binding needed) {
  Out *out = &printer->line;
  if (test->kind == TEST_VALUE) {
    infix_write(out, &printer->infix, test->folded, negated, needed);
    return;
  }
  Binding binding = (test->kind == TEST_AND) != negated ? BINDS_AND : BINDS_OR;
  bool encloses = needed != BINDS_LOOSELY && needed != binding;
  if (encloses) out_char(out, '(');
  add_test(printer, test->left, negated, binding);
  out_cstr(out, binding == BINDS_AND ? " && " : " || ");
  add_test(printer, test->right, negated != test->negates_right, binding);
  if (encloses) out_char(out, ')');
}

static void add_tested_blocks(Printer *printer, const Test *test) {
  if (test->kind == TEST_VALUE) {
    add_block_name(printer, test->folded.block);
    return;
  }
  add_tested_blocks(printer, test->left);
  out_cstr(&printer->line, ", ");
  add_tested_blocks(printer, test->right);
}
// NOLINTEND(misc-no-recursion)

// What must hold for the IF's first arm to run, or for it not to.
static void add_condition(Printer *printer, sl_step step, bool negated) {
  const Decision *decision = &printer->decisions.of[step.node];
  if (decision->test) {
    add_test(printer, decision->test, (step.index != 0) != negated, BINDS_LOOSELY);
  } else if (block_terminator(printer->fn, step.node)->op == OP_INVOKE) {
    out_cstr(&printer->line, step.index ? "it unwinds" : "it returns");
  } else if (block_terminator(printer->fn, step.node)->op == OP_GUARD) {
    out_cstr(&printer->line, step.index ? "it fails" : "it holds");
  } else {
    Node target = graph_succs(&printer->decisions.graph, step.node).at[step.index];
    if (target >= printer->fn->blocks.count)
      target = graph_succs(&printer->decisions.graph, target).at[0];
    out_cstr(&printer->line, "bound for ");
    add_block_name(printer, target);
  }
}

// Ends the line of a decision with `text`, and a comment that names the blocks that make it.
static void end_decision(Printer *printer, Node node, const char *text) {
  const Test *test = node != NONE ? printer->decisions.of[node].test : NULL;
  out_cstr(&printer->line, text);
  if (test) {
    out_cstr(&printer->line, "  // ");
    add_tested_blocks(printer, test);
    if (printer->report->has_positions)
      place_write_aside(&printer->line, &printer->report->places,
                        inst_position(printer->fn, block_at(printer->fn, node)->last));
  }
  end_line(printer);
}

static void add_label(Printer *printer, uint32_t at) {
  if (printer->notes[at].label) out_printf(&printer->line, "L%u: ", printer->notes[at].label);
}

// The header's phis stand before the loop, and its other statements in the condition.
static void open_while(Printer *printer, uint32_t at) {
  const Function *fn = printer->fn;
  sl_step exit = printer->steps[at + 2];
  InstId first = block_first_after_phis(fn, exit.node);
  InstId end = printer->decisions.of[exit.node].test->folded.first;
  bool has_statements = count_statements(fn, first, end, 1);
  if (first != block_at(fn, exit.node)->first) write_statements(printer, exit.node, first);
  add_label(printer, at);
  out_cstr(&printer->line, has_statements ? "while (" : "while ");
  for (InstId id = first; id != end; id = inst_at(fn, id)->next) {
    if (!is_statement(inst_at(fn, id))) continue;
    add_inst(printer, id);
    out_cstr(&printer->line, "; ");
  }
  add_condition(printer, exit, true);
  end_decision(printer, exit.node, has_statements ? ") {" : " {");
}

static void open_loop(Printer *printer, uint32_t at) {
  if (printer->notes[at].idiom == IDIOM_WHILE) {
    open_while(printer, at);
    return;
  }
  add_label(printer, at);
  write_line(printer, printer->notes[at].idiom == IDIOM_DO ? "do {" : "while true {");
}

// For each arm, the indices of the block's successors that lead there.
static NodeLists successors_by_arm(Printer *printer, BlockId block) {
  const Decision *decision = &printer->decisions.of[block];
  Arena *arena = printer->report->arena;
  Arc *arcs = NEW_ARRAY(arena, Arc, decision->target_count);
  uint32_t arm_count = 0;
  for (uint32_t i = 0; i < decision->target_count; i++)
    printer->arm_of[decision->targets[i]] = NONE;
  for (uint32_t i = 0; i < decision->target_count; i++) {
    uint32_t index = target_index(printer->fn, block, i);
    uint32_t *arm = &printer->arm_of[decision->targets[index]];
    if (*arm == NONE) *arm = arm_count++;
    arcs[i] = (Arc){*arm, index};
  }
  return node_lists_from_arcs(arena, arm_count, arcs, decision->target_count);
}

static void open_switch(Printer *printer, uint32_t at) {
  Cases cases = {printer->steps[at].node, {0}};
  add_label(printer, at);
  out_cstr(&printer->line, cases.node == NONE ? "switch next" : "switch ");
  if (cases.node != NONE) {
    const Decision *decision = &printer->decisions.of[cases.node];
    cases.successors = successors_by_arm(printer, cases.node);
    if (decision->test)
      add_test(printer, decision->test, false, BINDS_LOOSELY);
    else
      out_cstr(&printer->line, "where it goes");
  }
  end_decision(printer, cases.node, " {");
  vec_push(printer->report->arena, &printer->open_cases, cases);
}

// Writes at the depth of the switch's own line. `target` is for a dispatcher.
static void write_case_labels(Printer *printer, uint32_t arm, Node target) {
  const Function *fn = printer->fn;
  Cases cases = vec_last(&printer->open_cases);
  const Inst *last = cases.node != NONE ? block_terminator(fn, cases.node) : NULL;
  NodeSpan indices = last ? node_list(cases.successors, arm) : (NodeSpan){0};
  if (!last || last->op != OP_SWITCH) {
    out_cstr(&printer->line, "case ");
    add_block_name(printer, last ? block_succ(fn, cases.node, indices.at[0]) : target);
    write_line(printer, ":");
    return;
  }
  FOR_EACH(const uint32_t, index, indices) {
    if (!*index) continue;
    out_cstr(&printer->line, "case ");
    add_case_value(printer, cases.node, *index);
    write_line(printer, ":");
  }
  if (!indices.at[indices.count - 1]) write_line(printer, "default:");
}

// `at` is the step after the arm.
static void end_arm(Printer *printer, uint32_t at) {
  sl_step_kind last = printer->steps[at - 1].kind;
  if (last != SL_STEP_BREAK && last != SL_STEP_CONTINUE && last != SL_STEP_EXIT &&
      !follows_goto(printer, at))
    write_line(printer, "break");
  printer->depth--;
}

static void begin_arm(Printer *printer, uint32_t arm, Node target) {
  write_case_labels(printer, arm, target);
  printer->depth++;
}

static void write_else(Printer *printer, uint32_t at) {
  uint32_t opener = printer->steps[printer->steps[at].link].link;
  if (printer->notes[opener].idiom == IDIOM_SWITCH) {
    end_arm(printer, at);
    begin_arm(printer, !printer->steps[opener].index, NONE);
    return;
  }
  printer->depth--;
  if (printer->notes[at].idiom == IDIOM_ELSE_IF) {
    out_cstr(&printer->line, "} else if ");
    add_condition(printer, printer->steps[at + 2], false);
    end_decision(printer, printer->steps[at + 2].node, " {");
  } else {
    write_line(printer, "} else {");
  }
  printer->depth++;
}

static void write_end(Printer *printer, uint32_t at) {
  uint32_t opener = printer->steps[at].link;
  sl_step opening = printer->steps[opener];
  Idiom idiom = printer->notes[opener].idiom;
  if (idiom == IDIOM_SWITCH && opening.link == at) { // its other arm is empty
    end_arm(printer, at);
    begin_arm(printer, !opening.index, NONE);
    write_line(printer, "break");
    printer->depth--;
  } else if (idiom == IDIOM_SWITCH || opening.kind == SL_STEP_SWITCH ||
             opening.kind == SL_STEP_DISPATCH) {
    end_arm(printer, at);
  } else {
    printer->depth--;
  }
  printer->open_cases.count -=
      idiom == IDIOM_SWITCH || opening.kind == SL_STEP_SWITCH || opening.kind == SL_STEP_DISPATCH;
  if (idiom != IDIOM_DO) {
    write_line(printer, "}");
    return;
  }
  out_cstr(&printer->line, "} while ");
  add_condition(printer, printer->steps[at - 3], true);
  end_decision(printer, printer->steps[at - 3].node, "");
}

static void open_if(Printer *printer, uint32_t at) {
  sl_step step = printer->steps[at];
  if (printer->notes[at].idiom == IDIOM_SWITCH) {
    open_switch(printer, at);
    begin_arm(printer, step.index, NONE);
    return;
  }
  out_cstr(&printer->line, "if ");
  add_condition(printer, step, false);
  end_decision(printer, step.node, " {");
  printer->depth++;
}

static void write_jump(Printer *printer, uint32_t at) {
  sl_step step = printer->steps[at];
  if (follows_goto(printer, at)) return;
  out_cstr(&printer->line, step.kind == SL_STEP_BREAK ? "break" : "continue");
  if (printer->notes[at].idiom == IDIOM_LABELLED)
    out_printf(&printer->line, " L%u", printer->notes[step.link].label);
  end_line(printer);
}

static void write_step(Printer *printer, uint32_t at) {
  sl_step step = printer->steps[at];
  switch (step.kind) {
  case SL_STEP_CODE: write_code(printer, step.node); break;
  case SL_STEP_EXIT: break; // its terminator has been shown
  case SL_STEP_BLOCK:
    add_label(printer, at);
    write_line(printer, "{");
    printer->depth++;
    break;
  case SL_STEP_LOOP:
    open_loop(printer, at);
    printer->depth++;
    break;
  case SL_STEP_IF: open_if(printer, at); break;
  case SL_STEP_ELSE: write_else(printer, at); break;
  case SL_STEP_SWITCH:
  case SL_STEP_DISPATCH: open_switch(printer, at); break;
  case SL_STEP_CASE:
    if (step.index) end_arm(printer, at);
    begin_arm(printer, step.index, step.node);
    break;
  case SL_STEP_END: write_end(printer, at); break;
  case SL_STEP_BREAK:
  case SL_STEP_CONTINUE: write_jump(printer, at); break;
  case SL_STEP_CHOOSE:
    out_cstr(&printer->line, "next = ");
    add_block_name(printer, step.node);
    end_line(printer);
  }
}

void pseudocode_write(Report *report) {
  Arena *arena = report->arena, *scratch = report->scratch;
  const Function *fn = report->cfg.fn;
  Printer printer = {.report = report,
                     .fn = fn,
                     .infix = infix_make(arena, scratch, fn, &report->cfg.naming),
                     .arm_of = NEW_ARRAY(arena, uint32_t, fn->blocks.count),
                     .depth = 1,
                     .line = out_to_memory(arena)};
  printer.decisions = decisions_build(arena, scratch, &printer.infix);
  Structure tree = structure_build_for_people(arena, scratch, &printer.decisions.graph);
  printer.steps = tree.at;
  printer.notes = idioms_find(arena, fn, &printer.decisions, (sl_step *)tree.at, tree.count);
  for (uint32_t at = 0; at < tree.count; at++)
    if (printer.notes[at].idiom != IDIOM_HIDDEN) write_step(&printer, at);
}
