// A whole Miden program: the support code, a procedure for each function, and the entry.
#include "ir/cfg.h"
#include "support/embedded.h"
#include "target/miden/masm.h"

// Frames and hashes lie between the support code's own cells and its heap.
enum { FIRST_ADDRESS = 64, HEAP_START = 0x10000000, WORD = 4, MOST_LOCALS = 65532 };

typedef struct {
  const Module *module;
  const Function *const *bodies; // by symbol
  const sl_compile_options *options;
  MasmProcedure *procedures; // by symbol
  NodeSpan order;            // of symbols, by rank
  bool may_fault;
} Program;

// Only letters and digits are kept. A name that loses any gets "_" and its symbol's number, and so
// differs from all others.
void masm_write_name(MasmText *text, const char *prefix, const Function *fn) {
  enum { LONGEST = 100 };
  masm_words(text, prefix);
  out_cstr(text->out, "bril_");
  Str name = function_name(fn);
  bool is_exact = name.length && name.length <= LONGEST;
  for (size_t i = 0; i < MIN(name.length, LONGEST); i++) {
    char letter = name.at[i];
    bool is_kept =
        ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || (letter >= '0' && letter <= '9');
    out_char(text->out, is_kept ? letter : '_');
    is_exact &= is_kept;
  }
  if (is_exact) return;
  out_char(text->out, '_');
  out_u64(text->out, fn->symbol);
}

static bool may_fault(const Function *fn, const Inst *inst) {
  if (inst->op == OP_RET || inst->op == OP_UNREACHABLE) return lacks_result(fn, inst);
  return inst->op != OP_CALL && opcode_table[inst->op].effects & EFFECT_MAY_FAULT;
}

static Graph call_graph(Program *program, Arena *arena) {
  const Module *module = program->module;
  uint32_t *starts = NEW_ZEROED(arena, uint32_t, module->symbols.count + 1);
  IdVec callees = {0}, functions = {0};
  vec_reserve(arena, &callees, 1); // a graph's lists are never null
  for (SymbolId symbol = 0; symbol < module->symbols.count; starts[++symbol] = callees.count) {
    const Function *fn = program->bodies[symbol];
    if (!fn) continue;
    vec_push(arena, &functions, symbol);
    FOR_BLOCKS(block, fn)
      FOR_INSTS(id, fn, block) {
        const Inst *inst = inst_at(fn, id);
        if (inst->op == OP_CALL) vec_push(arena, &callees, called_function(fn, inst)->symbol);
        program->may_fault |= may_fault(fn, inst);
      }
  }
  return graph_from_succs(arena, module->symbols.count, (NodeLists){starts, callees.at},
                          (NodeSpan){functions.at, functions.count});
}

// A function that is not recursive has its variables at fixed addresses, which are the cheapest.
static void plan_procedures(Program *program, Arena *arena, Arena *scratch) {
  Graph calls = call_graph(program, arena);
  LoopForest cycles = loops_build(arena, scratch, &calls);
  program->order = cycles.members;
  program->may_fault |= cycles.count > 0;
  program->procedures = NEW_ZEROED(arena, MasmProcedure, calls.node_count);
  uint64_t address = FIRST_ADDRESS;
  for (uint32_t rank = 0; rank < cycles.members.count; rank++) {
    SymbolId symbol = cycles.members.at[rank];
    const Function *fn = program->bodies[symbol];
    bool has_frame = cycles.innermost[symbol] == NONE, has_hash = is_loop_header(&cycles, symbol);
    program->procedures[symbol] = (MasmProcedure){fn, rank, has_frame ? (uint32_t)address : NONE,
                                                  has_hash ? (uint32_t)address : NONE};
    address += has_frame ? (fn->values.count / 2 + 1) * (uint64_t)WORD : has_hash * WORD;
  }
  if (address > HEAP_START)
    fail_at(program->module->context, SL_ERROR_LIMIT, module_locate(program->module, NONE),
            "the program has too many variables for the Miden VM's memory");
}

static uint32_t lay_out_frame(MasmCoder *coder) {
  uint32_t size = 0;
  coder->offset = NEW_ARRAY(coder->arena, uint32_t, coder->storage.slots.count);
  for (uint32_t slot = 0; slot < coder->storage.slots.count; slot++) {
    coder->offset[slot] = size;
    size += felt_count(coder->storage.slots.at[slot]);
  }
  return size;
}

static void write_body(MasmCoder *coder, const sl_compile_options *options) {
  const Function *fn = coder->fn;
  if (options->form != SL_MASM_LINEAR && masm_write_tree(coder, options->treeify_budget)) return;
  if (options->form == SL_MASM_TREE)
    fail_at(fn->module->context, SL_ERROR_LIMIT, module_locate(fn->module, fn->origin),
            "as a tree, @%.*s would pass the budget (see --treeify-budget) or nest deeper than the "
            "Miden VM allows; the linear form has no such limits",
            STR_ARGS(function_name(fn)));
  masm_write_linear(coder);
}

// It does not run once the stack is full, or there has been a fault.
static void write_recursive_body(MasmCoder *coder, const sl_compile_options *options) {
  masm_open(&coder->text, "locaddr.0 mem_load.STACK_LIMIT u32lt if.true");
  write_body(coder, options);
  masm_else(&coder->text);
  masm_fault(coder, FAULT_STACK);
  masm_close(&coder->text);
}

// Callees come first.
static void write_procedure(void *data, uint32_t item, Worker *worker) {
  const Program *program = data;
  const MasmProcedure *own =
      &program->procedures[program->order.at[program->order.count - 1 - item]];
  const Function *fn = own->fn;
  MasmCoder coder = {{.out = worker->out},
                     fn,
                     program->procedures,
                     own,
                     program->may_fault,
                     function_graph(worker->scratch, fn),
                     .held = NONE,
                     .arena = worker->scratch,
                     .scratch = worker->spare};
  coder.forest = loops_build(coder.arena, coder.scratch, &coder.graph);
  coder.storage = storage_build(coder.arena, coder.scratch, fn, &coder.forest);
  masm_find_held_results(&coder);
  uint32_t frame_size = lay_out_frame(&coder);
  bool is_recursive = own->frame == NONE;
  if (is_recursive && frame_size > MOST_LOCALS)
    fail_at(fn->module->context, SL_ERROR_LIMIT, module_locate(fn->module, fn->origin),
            "the recursive function @%.*s needs %u locals, and the Miden VM has %d",
            STR_ARGS(function_name(fn)), frame_size, MOST_LOCALS);

  out_char(worker->out, '\n');
  if (is_recursive) out_printf(worker->out, "@locals(%u)\n", MAX(frame_size, 1));
  masm_write_name(&coder.text, "proc ", fn);
  masm_open(&coder.text, NULL);
  for (uint32_t slot = fn->params.count; slot--; masm_end_line(&coder.text))
    masm_pop_into_slot(&coder, slot);
  (is_recursive ? write_recursive_body : write_body)(&coder, program->options);
  masm_close(&coder.text);
}

static void write_preamble(Out *out) {
  static const struct {
    const char *name;
    Fault number;
  } faults[] = {{"DIVISION", FAULT_DIVISION}, {"CHARACTER", FAULT_CHARACTER},
                {"SIZE", FAULT_SIZE},         {"NO_MEMORY", FAULT_NO_MEMORY},
                {"ADDRESS", FAULT_ADDRESS},   {"UNSET_CELL", FAULT_UNSET_CELL},
                {"FREE", FAULT_FREE},         {"LEAK", FAULT_LEAK}};
  out_cstr(out, "# Miden Assembly for Miden VM 0.20, compiled from Bril by Sluice.\n"
                "# The arguments of main are on the advice stack, an int as its low limb and then\n"
                "# its high one. What is printed goes to the log. At the end the top of the stack\n"
                "# is 0, or the number of a fault.\n\n");
  for (size_t i = 0; i < COUNT_OF(faults); i++)
    out_printf(out, "const FAULT_%s = %d\n", faults[i].name, faults[i].number);
  out_printf(out, "const LOG_FAULT = %llu\n\n", (unsigned long long)LOG_FAULT << 32);
  out_str(out, embedded_file("runtime/support.masm"));
}

static void write_entry(const Program *program, Out *out) {
  MasmText text = {.out = out};
  out_char(out, '\n');
  masm_open(&text, "begin");
  masm_words(&text, "exec.start");
  masm_end_line(&text);
  FOR_EACH(const Node, symbol, program->order) {
    const MasmProcedure *procedure = &program->procedures[*symbol];
    if (procedure->hash == NONE) continue;
    masm_write_name(&text, "procref.", procedure->fn);
    masm_number(&text, "mem_storew_be.", procedure->hash);
    masm_words(&text, "dropw");
    masm_end_line(&text);
  }
  const Function *main = target_main(program->module);
  if (main) {
    FOR_EACH(ValueId, param, main->params) {
      masm_number(&text, "adv_push.", felt_count(value_repr(main, *param)));
      masm_end_line(&text);
    }
    masm_write_name(&text, "exec.", main);
    if (main->return_type != TYPE_VOID)
      masm_words(&text, felt_count(type_repr(main->return_type)) == 2 ? "drop drop" : "drop");
  }
  masm_words(&text, "exec.finish");
  masm_close(&text);
}

void masm_write(const CheckedProgram *checked, const sl_compile_options *options, Out *out,
                Arena *arena, Arena *scratch) {
  const Module *module = checked->module;
  Program program = {module, checked->bodies, .options = options};
  plan_procedures(&program, arena, scratch);
  write_preamble(out);
  parallel_write(out, program.order.count, module_weight(module), write_procedure, &program);
  write_entry(&program, out);
}
