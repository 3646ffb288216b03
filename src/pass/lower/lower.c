// The order of the steps, and what must be settled before any function is lowered.
#include "ir/verify.h"
#include "pass/lower/lowering.h"

static const struct {
  const char *name;
  void (*run)(Lowering *l);
} steps[] = {
    {"refuse-unsupported", refuse_unsupported},
    {"lower-constants", lower_constants}, // a callee behind a cast becomes a symbol
    {"lower-computed-gotos", lower_computed_gotos},
    {"lower-operations", lower_operations}, // makes calls, aggregates and wide integers
    {"lower-calls", lower_calls},           // while results are still whole
    {"lower-switches", lower_switches},     // compares wide selectors
    {"split-composites", split_composites}, // lanes and members may be wide
    {"split-wide-numbers", split_wide_numbers},
    {"match-calls", match_calls},     // needs the arguments flat
    {"lay-out-frame", lay_out_frame}, // no later step makes a slot
    {"lower-addresses", lower_addresses},
    {"merge-accesses", merge_accesses}, // compares lowered addresses
    {"split-conditions", split_conditions},
    {"copy-returns", copy_returns}, // asks whether there is a frame
};

// New code takes any pointer for any other, which the verifier would not where they have types.
static void check_step(UNUSED const Lowering *l, UNUSED const char *name) {
#ifndef NDEBUG
  Module *module = l->fn->module;
  if (module_pointer_type(module, l->scratch, TYPE_I8) == TYPE_PTR &&
      !function_verify(l->fn, l->scratch, name))
    trap_raise(module->context, SL_ERROR_INVALID);
#endif
}

void lower_function(Function *fn, const LowerTarget *target, Analyses *analyses, Arena *scratch) {
  fn->flags |= FUNCTION_MODIFIED;
  function_remove_unreachable(fn, scratch);
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    Lowering l = {fn, target, analyses, scratch, .before = NONE};
    uint32_t size = fn->insts.count;
    steps[i].run(&l);
    function_apply_replacements(fn);
    if (fn->insts.count != size) check_step(&l, steps[i].name);
    arena_reset(scratch);
  }
}

const Symbol *function_behind(const Module *module, SymbolId id) {
  enum { LONGEST_CHAIN = 64 };
  for (unsigned step = 0; id != NONE && step < LONGEST_CHAIN; step++) {
    const Symbol *symbol = symbol_at(module, id);
    if (!(symbol->flags & SYMBOL_ALIAS)) return symbol->flags & SYMBOL_FUNCTION ? symbol : NULL;
    id = symbol->row->aliasee;
  }
  return NULL;
}

// Small and dense, so that a jump through one is a short table.
static uint32_t *number_labels(const Function *fn, Arena *arena) {
  uint32_t *numbers = NULL, count = 0;
  for (BlockId block = 0; block < fn->blocks.count; block++) {
    if (!(block_at(fn, block)->flags & BLOCK_ADDRESS_TAKEN)) continue;
    if (!numbers) numbers = NEW_ZEROED(arena, uint32_t, fn->blocks.count);
    numbers[block] = ++count;
  }
  return numbers;
}

int64_t label_offset(const LowerTarget *target, const Relocation *address) {
  int64_t offset = address->addend + target->label_numbers[address->symbol][address->block];
  if (address->minus != NONE) offset -= target->label_numbers[address->minus][address->minus_block];
  return offset;
}

static SymbolId symbol_called(const Function *fn, Arena *scratch, const Inst *call) {
  const Value *callee = value_at(fn, inst_arg(call, 0));
  const Language *language = fn->module->language;
  SymbolId symbol;
  int64_t offset;
  if (callee->kind == VALUE_SYMBOL) return callee->symbol;
  bool is_cast = callee->kind == VALUE_LITERAL && language->literal_address &&
                 language->literal_address(fn, scratch, inst_arg(call, 0), &symbol, &offset);
  return is_cast ? symbol : NONE;
}

// A function without a prototype takes what its first call passes.
static void learn_prototypes(const Function *fn, Arena *scratch) {
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *call = inst_at(fn, id);
      SymbolId callee = call->op == OP_CALL ? symbol_called(fn, scratch, call) : NONE;
      SymbolRow *row = callee != NONE ? symbol_at(fn->module, callee)->row : NULL;
      if (!row || !row->is_unprototyped) continue;
      row->signature.is_variadic = false;
      row->signature = call_signature(fn, &fn->module->arena, call);
      row->is_unprototyped = false;
    }
}

bool lowering_needs_all_bodies(const Module *module) {
  for (SymbolId id = 0; id < module->symbols.count; id++)
    if (symbol_at(module, id)->row->is_unprototyped) return true;
  return false;
}

void lowering_prepare(Module *module, LowerTarget *target, Arena *arena) {
  bool lacks_prototypes = lowering_needs_all_bodies(module);
  target->label_numbers = NEW_ZEROED(arena, uint32_t *, module->symbols.count);
  FOR_EACH(Function *, entry, module->functions) {
    const Function *fn = *entry;
    if (fn->flags & FUNCTION_UNREAD) continue;
    target->label_numbers[fn->symbol] = number_labels(fn, arena);
    symbol_at(module, fn->symbol)->row->signature = function_signature(fn, &module->arena);
    if (lacks_prototypes) learn_prototypes(fn, arena);
  }
  for (SymbolId id = 0; lacks_prototypes && id < module->symbols.count; id++) {
    SymbolRow *row = symbol_at(module, id)->row;
    if (row->is_unprototyped) row->signature.is_variadic = false;
  }
}
