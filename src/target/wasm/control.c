// Writes a function's code from its structured tree.
//
// A level counts the open constructs from the outermost. Where several end at one place, a jump
// there uses the label that is open already, and no block is added for it.
#include "graph/structure.h"
#include "target/wasm/actions.h"
#include "target/wasm/routes.h"

enum { MOST_TABLE_LABELS = 65520 }; // V8's limit, the lowest of the engines'

// What is kept for a step that opens a construct.
typedef struct {
  uint32_t level;      // of its own label
  uint32_t exit_level; // of the label that leads past its end, or NONE
  uint32_t breaks;
  bool has_own_exit; // a block around it
} Construct;

typedef struct {
  CodeWriter code;
  const Function *fn;
  Routes routes;
  const sl_step *steps;
  uint32_t step_count;
  Construct *constructs;
  IdVec open;      // steps
  IdVec is_target; // by level: whether anything jumps to the label
  bool is_reached; // the place at hand
  uint32_t choice; // the local of dispatchers, or NONE
} Writer;

static void open_label(Writer *w, WasmOp op) {
  put_indexed(&w->code.out, op, WASM_NO_RESULT);
  vec_push(w->code.coder->arena, &w->is_target, op == W_IF);
}

static void close_label(Writer *w, bool is_loop) {
  put_op(&w->code.out, W_END);
  w->is_reached |= vec_pop(&w->is_target) && !is_loop;
}

static uint32_t label(Writer *w, uint32_t level) {
  w->is_target.at[level] = true;
  return w->is_target.count - 1 - level;
}

static void jump_to(Writer *w, uint32_t level) {
  if (w->is_reached) put_indexed(&w->code.out, W_BR, label(w, level));
  w->is_reached = false;
}

static bool is_jump(sl_step step) {
  return step.kind == SL_STEP_BREAK || step.kind == SL_STEP_CONTINUE;
}
static bool ends_arm(sl_step step) { return step.kind == SL_STEP_CASE || step.kind == SL_STEP_END; }

static uint32_t jump_level(const Writer *w, sl_step jump) {
  const Construct *target = &w->constructs[jump.link];
  return jump.kind == SL_STEP_CONTINUE ? target->level : target->exit_level;
}

// The level of an open label that leads where running into this step does, or NONE.
static uint32_t landing(const Writer *w, uint32_t at) {
  if (at == w->step_count || (!ends_arm(w->steps[at]) && w->steps[at].kind != SL_STEP_ELSE))
    return NONE;
  const Construct *around = &w->constructs[vec_last(&w->open)];
  return w->steps[vec_last(&w->open)].kind == SL_STEP_LOOP ? around->level : around->exit_level;
}

static Construct *open_construct(Writer *w, uint32_t at, uint32_t end, bool is_left) {
  Construct *construct = &w->constructs[at];
  construct->exit_level = landing(w, end + 1);
  construct->has_own_exit = is_left && construct->exit_level == NONE;
  if (construct->has_own_exit) {
    construct->exit_level = w->is_target.count;
    open_label(w, W_BLOCK);
  }
  vec_push(w->code.coder->arena, &w->open, at);
  return construct;
}

static bool is_break_from(const Writer *w, uint32_t at, uint32_t loop) {
  return w->steps[at].kind == SL_STEP_BREAK && w->steps[at].link == loop;
}

// Whether the loop ends with an `if` that only leaves it. That becomes a branch back.
static bool ends_in_test(const Writer *w, uint32_t loop) {
  uint32_t end = w->steps[loop].link;
  return end - loop > 3 && w->steps[end - 3].kind == SL_STEP_IF &&
         is_break_from(w, end - 2, loop) && w->steps[end - 1].kind == SL_STEP_END;
}

static void open_loop(Writer *w, uint32_t at) {
  uint32_t end = w->steps[at].link;
  bool falls_out = ends_in_test(w, at) || is_break_from(w, end - 1, at);
  Construct *loop = open_construct(w, at, end, w->constructs[at].breaks > falls_out);
  loop->level = w->is_target.count;
  open_label(w, W_LOOP);
}

static void close_construct(Writer *w, uint32_t at) {
  uint32_t opener = vec_pop(&w->open);
  if (w->steps[opener].kind == SL_STEP_LOOP) {
    if (!ends_in_test(w, opener) && !is_break_from(w, at - 1, opener))
      jump_to(w, w->constructs[opener].level);
    close_label(w, true);
  }
  if (w->constructs[opener].has_own_exit) close_label(w, false);
}

static void write_hoisted_moves(Writer *w, BlockId block) {
  for (uint32_t way = 0; way < 2; way++)
    if (w->code.coder->hoisted[block] >> way & 1)
      write_moves(&w->code, block_at(w->fn, block)->succs.at[way]);
}

// A br_table whose labels are at these levels. The last is the default.
static void write_table(Writer *w, const uint32_t *levels, uint32_t count) {
  put_indexed(&w->code.out, W_BR_TABLE, count - 1);
  for (uint32_t i = 0; i < count; i++) put_unsigned(&w->code.out, label(w, levels[i]));
  w->is_reached = false;
}

static void write_switch_table(Writer *w, BlockId block, const uint32_t *arm_levels) {
  const Inst *inst = block_terminator(w->fn, block);
  const uint32_t *arm_of = w->routes.arm_of[block];
  uint32_t count = (uint32_t)value_at(w->fn, inst_arg(inst, inst->arg_count - 1))->bits + 2;
  uint32_t *levels = NEW_ARRAY(w->code.coder->arena, uint32_t, count);
  for (uint32_t i = 0; i < count; i++) levels[i] = arm_levels[arm_of[0]];
  for (uint32_t i = 1; i < inst->arg_count; i++)
    levels[value_at(w->fn, inst_arg(inst, i))->bits] = arm_levels[arm_of[i]];
  write_condition(&w->code, block, false);
  write_table(w, levels, count);
}

// Each table takes some of the cases, and sends the others on to the next.
static void write_dispatch_tables(Writer *w, uint32_t *levels, uint32_t count) {
  for (uint32_t first = 0, taken; first < count; first += taken) {
    bool is_last = count - first <= MOST_TABLE_LABELS;
    taken = is_last ? count - first : MOST_TABLE_LABELS - 1;
    if (!is_last) open_label(w, W_BLOCK);
    put_indexed(&w->code.out, W_LOCAL_GET, w->choice);
    if (first) {
      write_machine_inst(&w->code, &(MachineInst){W_I32_CONST, 0, NONE, first});
      put_op(&w->code.out, W_I32_SUB);
    }
    if (is_last) {
      write_table(w, levels + first, taken);
      continue;
    }
    uint32_t next = levels[first + taken];
    levels[first + taken] = w->is_target.count - 1;
    write_table(w, levels + first, taken + 1);
    levels[first + taken] = next;
    close_label(w, false);
  }
}

// Such an arm needs no code: the table leads straight to where it would.
static bool is_bare_arm(const Writer *w, uint32_t arm) {
  uint32_t length = w->steps[arm].link - arm - 1;
  return !length || (length == 1 && is_jump(w->steps[arm + 1]));
}

// A block for each arm with code, the first one's innermost.
static void open_switch(Writer *w, uint32_t at) {
  const sl_step *steps = w->steps;
  uint32_t end = steps[at].link, with_code = 0;
  bool is_left = false, last_may_fall = false;
  for (; steps[end].kind == SL_STEP_CASE; end = steps[end].link) {
    sl_step last = steps[steps[end].link - 1];
    is_left |= steps[end].link == end + 1;
    if (is_bare_arm(w, end)) continue;
    is_left |= last_may_fall;
    last_may_fall = !is_jump(last) && last.kind != SL_STEP_EXIT;
    with_code++;
  }
  uint32_t exit_level = open_construct(w, at, end, is_left)->exit_level;
  for (uint32_t i = 0; i < with_code; i++) open_label(w, W_BLOCK);
  uint32_t *levels = NEW_ARRAY(w->code.coder->arena, uint32_t, steps[at].index),
           next = w->is_target.count;
  for (uint32_t arm = steps[at].link; arm != end; arm = steps[arm].link)
    levels[steps[arm].index] = !is_bare_arm(w, arm)      ? --next
                               : is_jump(steps[arm + 1]) ? jump_level(w, steps[arm + 1])
                                                         : exit_level;
  if (steps[at].kind == SL_STEP_SWITCH)
    write_switch_table(w, steps[at].node, levels);
  else
    write_dispatch_tables(w, levels, steps[at].index);
}

// Those below return the last step that they have dealt with.

static uint32_t write_case(Writer *w, uint32_t at) {
  if (is_bare_arm(w, at)) return w->steps[at].link - 1;
  jump_to(w, w->constructs[vec_last(&w->open)].exit_level);
  close_label(w, false);
  return at;
}

static void write_test(Writer *w, BlockId block, bool is_second) {
  write_condition(&w->code, block, is_second);
  write_hoisted_moves(w, block);
}

static uint32_t write_if(Writer *w, uint32_t at) {
  const sl_step *step = &w->steps[at];
  uint32_t around = w->open.count ? vec_last(&w->open) : NONE;
  if (is_jump(step[1]) && step[2].kind == SL_STEP_END) {
    bool repeats = around != NONE && w->steps[around].kind == SL_STEP_LOOP &&
                   w->steps[around].link == at + 3 && ends_in_test(w, around);
    write_test(w, step->node, step->index != repeats);
    put_indexed(&w->code.out, W_BR_IF,
                label(w, repeats ? w->constructs[around].level : jump_level(w, step[1])));
    return at + 2;
  }
  write_test(w, step->node, step->index);
  w->constructs[at] = (Construct){.exit_level = w->is_target.count, .has_own_exit = true};
  vec_push(w->code.coder->arena, &w->open, at);
  open_label(w, W_IF);
  return at;
}

static void write_node(Writer *w, Node node) {
  const Function *fn = w->fn;
  if (node >= fn->blocks.count) {
    write_moves(&w->code, w->routes.edges.at[node - fn->blocks.count]);
    return;
  }
  BlockActions span = w->code.coder->blocks[node];
  write_actions(&w->code, span.start, span.exit);
  NodeSpan ways = graph_succs(&w->routes.graph, node);
  if (block_at(fn, node)->succs.count == 1) {
    write_moves(&w->code, block_at(fn, node)->succs.at[0]);
  } else if (ways.count == 1 || (ways.count == 2 && ways.at[0] == ways.at[1])) {
    write_test(w, node, false);
    put_op(&w->code.out, W_DROP);
  }
}

static void write_exit(Writer *w, uint32_t at) {
  const Coder *coder = w->code.coder;
  BlockId block = w->steps[at].node;
  write_actions(&w->code, coder->blocks[block].exit, coder->blocks[block].end);
  if (block_terminator(w->fn, block)->op != OP_RET) {
    put_op(&w->code.out, W_UNREACHABLE);
  } else {
    if (coder->frees_frame) write_machine_inst(&w->code, &(MachineInst){W_GLOBAL_SET, 0, NONE, 0});
    if (at + 1 < w->step_count) put_op(&w->code.out, W_RETURN);
  }
  w->is_reached = false;
}

static uint32_t write_step(Writer *w, uint32_t at) {
  sl_step step = w->steps[at];
  switch (step.kind) {
  case SL_STEP_CODE: write_node(w, step.node); break;
  case SL_STEP_EXIT: write_exit(w, at); break;
  case SL_STEP_BLOCK: open_construct(w, at, step.link, true); break;
  case SL_STEP_LOOP: open_loop(w, at); break;
  case SL_STEP_IF: return write_if(w, at);
  case SL_STEP_ELSE:
    put_op(&w->code.out, W_ELSE);
    w->is_reached = true;
    break;
  case SL_STEP_SWITCH:
  case SL_STEP_DISPATCH: open_switch(w, at); break;
  case SL_STEP_CASE: return write_case(w, at);
  case SL_STEP_END: close_construct(w, at); break;
  case SL_STEP_BREAK:
    if (w->steps[at + 1].kind == SL_STEP_END && w->steps[at + 1].link == step.link) break;
    // fall through
  case SL_STEP_CONTINUE: jump_to(w, jump_level(w, step)); break;
  case SL_STEP_CHOOSE:
    write_machine_inst(&w->code, &(MachineInst){W_I32_CONST, 0, NONE, step.index});
    put_indexed(&w->code.out, W_LOCAL_SET, w->choice);
    break;
  }
  return at;
}

static Str declare_locals(const Coder *coder, Arena *lasting) {
  IdVec types = coder->local_types;
  Out runs = out_to_memory(coder->arena), all = out_to_memory(coder->arena);
  uint32_t run_count = 0;
  for (uint32_t first = coder->fn->params.count, end = first; first < types.count;
       first = end, run_count++) {
    while (end < types.count && types.at[end] == types.at[first]) end++;
    put_unsigned(&runs, end - first);
    out_char(&runs, wasm_type_code(types.at[first]));
  }
  put_unsigned(&all, run_count);
  out_str(&all, out_text(&runs));
  return arena_copy_str(lasting, out_text(&all));
}

Body write_wasm_body(Coder *coder, Arena *lasting) {
  Writer w = {{coder, out_to_memory(coder->arena), .lasting = lasting},
              coder->fn,
              find_routes(coder),
              .is_reached = true,
              .choice = NONE};
  Structure tree = structure_build(coder->arena, coder->analyses->arena, &w.routes.graph);
  w.steps = tree.at;
  w.step_count = tree.count;
  w.constructs = NEW_ZEROED(coder->arena, Construct, tree.count);
  FOR_EACH(const sl_step, step, tree) {
    if (step->kind == SL_STEP_BREAK) w.constructs[step->link].breaks++;
    if (step->kind == SL_STEP_DISPATCH) w.choice = coder->local_types.count;
  }
  if (w.choice != NONE) vec_push(coder->arena, &coder->local_types, TYPE_I32);
  for (uint32_t at = 0; at < tree.count; at++) at = write_step(&w, at);
  // No path gets here, but a validator does not know that of the end of a construct.
  if (tree.at[tree.count - 1].kind == SL_STEP_END && coder->fn->return_type != TYPE_VOID)
    put_op(&w.code.out, W_UNREACHABLE);
  put_op(&w.code.out, W_END);

  Body body = w.code.body;
  body.locals = declare_locals(coder, lasting);
  body.code = arena_copy_str(lasting, out_text(&w.code.out));
  if (body.fixups.count)
    body.fixups.at = memcpy(NEW_ARRAY(lasting, Fixup, body.fixups.count), body.fixups.at,
                            body.fixups.count * sizeof(Fixup));
  return body;
}
