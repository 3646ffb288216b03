// A module is written as its source, with the bodies of changed functions made anew.
#include "format/llvm/llvm.h"
#include "format/llvm/writer.h"
#include "support/bitset.h"

typedef struct {
  const Function *fn;
  BitWord *names_seen;
  uint32_t next;
  bool has_duplicates;
} Counter;

// The next number, or NONE for what has a name.
static inline uint32_t count_out(Counter *counter, NameId name) {
  if (name == NONE || counter->fn->names.at[name].flags & NAME_NUMBERED) return counter->next++;
  counter->has_duplicates |= !bitset_insert(counter->names_seen, name);
  return NONE;
}

static Numbering number_locals(Arena *arena, Arena *scratch, const Function *fn) {
  uint32_t *values = NEW_IDS(arena, fn->values.count), *blocks = NEW_IDS(arena, fn->blocks.count);
  Counter counter = {fn, bitset_new(scratch, fn->names.count), 0, false};
  // The header is not rewritten, so parameters keep their numbers as their names.
  FOR_EACH(const ValueId, param, fn->params) count_out(&counter, value_at(fn, *param)->name);
  counter.next = ((const Definition *)fn->syntax)->first_number;
  FOR_BLOCKS(block, fn) {
    blocks[block] = count_out(&counter, block_at(fn, block)->name);
    FOR_INSTS(id, fn, block) {
      ValueId dest = inst_at(fn, id)->dest;
      if (dest != NONE) values[dest] = count_out(&counter, value_at(fn, dest)->name);
    }
  }
  Naming *naming = counter.has_duplicates ? NEW(arena, Naming) : NULL;
  if (naming) *naming = naming_build(arena, scratch, fn);
  return (Numbering){values, blocks, naming};
}

static inline void write_line(Writer *w, const Inst *inst) {
  PUT(w, "\n  ");
  if (inst_is(inst, TRAIT_DEBUG) && !(((const InstSyntax *)inst->syntax)->marks & MARK_DEBUG_CALL))
    PUT(w, "  ");
  ll_write_inst(w, inst);
}

static void write_block(Writer *w, BlockId block) {
  const Function *fn = w->fn;
  if (block != fn->entry) out_char(w->out, '\n');
  if (block != fn->entry || w->numbering.blocks[block] == NONE) {
    out_char(w->out, '\n');
    ll_write_block_name(w->out, fn, &w->numbering, block);
    out_char(w->out, ':');
  }
  InstId first = block_at(fn, block)->first;
  for (; is_phi(fn, first); first = inst_at(fn, first)->next) write_line(w, inst_at(fn, first));
  // Not even debug information may stand before a pad.
  InstId pad = first;
  while (inst_is(inst_at(fn, pad), TRAIT_DEBUG)) pad = inst_at(fn, pad)->next;
  if (inst_is(inst_at(fn, pad), TRAIT_PAD))
    write_line(w, inst_at(fn, pad));
  else
    pad = NONE;
  if (pad == block_at(fn, block)->last) return;
  for (InstId id = first; id != NONE; id = inst_at(fn, id)->next)
    if (id != pad) write_line(w, inst_at(fn, id));
}

typedef struct {
  Writer model;
  const ModuleSyntax *syntax;
  atomic_bool wrote_debug_value_call;
} Job;

// The function, and all that stands between it and the one before.
static void write_definition(void *data, uint32_t item, Worker *worker) {
  Job *job = data;
  Writer w = job->model;
  w.out = worker->out;
  const Definition *definition = &job->syntax->definitions.at[item];
  const Symbol *symbol = symbol_at(w.module, definition->symbol);
  uint32_t begin = item ? definition[-1].body.end : 0;
  if (symbol->flags & SYMBOL_REMOVED) {
    write_source(&w, (Span){begin, definition->lead});
    return;
  }
  w.fn = symbol->body;
  if (!(w.fn->flags & FUNCTION_MODIFIED)) {
    write_source(&w, (Span){begin, definition->body.end});
    return;
  }
  write_source(&w, (Span){begin, definition->body.begin + 1});
  w.numbering = number_locals(worker->scratch, worker->spare, w.fn);
  FOR_BLOCKS(block, w.fn) write_block(&w, block);
  PUT(&w, "\n}");
  if (w.wrote_debug_value_call) job->wrote_debug_value_call = true;
}

// A blockaddress can be written before the function that it names.
static const Numbering *const *number_targets(const Module *module, Arena *arena) {
  const ModuleSyntax *syntax = module->syntax;
  const Numbering **targets = NEW_ZEROED(arena, const Numbering *, module->symbols.count);
  Arena *scratch = &trap_current(module->context)->scratch;
  FOR_EACH(const Patch, patch, syntax->patches) {
    if (patch->symbol == NONE || targets[patch->symbol]) continue;
    const Function *fn = symbol_at(module, patch->symbol)->body;
    if (!(fn->flags & FUNCTION_MODIFIED)) continue;
    Numbering *numbering = NEW(arena, Numbering);
    *numbering = number_locals(arena, scratch, fn);
    targets[patch->symbol] = numbering;
  }
  return targets;
}

void llvm_write(Module *module, Out *out) {
  const ModuleSyntax *syntax = module->syntax;
  Str text = module->sources.at[0]->text;
  size_t weight = syntax->definitions.count - module->functions.count;
  FOR_EACH(Function *, fn, module->functions)
    if ((*fn)->flags & FUNCTION_MODIFIED ||
        symbol_at(module, (*fn)->symbol)->flags & SYMBOL_REMOVED)
      weight += (*fn)->insts.count;
  if (!weight) {
    out_str(out, text);
    return;
  }
  Job job = {.model = {.out = out, .module = module, .text = text.at}, .syntax = syntax};
  job.model.keywords = ll_keywords(out->arena);
  if (syntax->patches.count) job.model.targets = number_targets(module, out->arena);
  parallel_write(out, syntax->definitions.count, weight, write_definition, &job);
  write_source(&job.model, (Span){vec_last(&syntax->definitions).body.end, (uint32_t)text.length});
  if (job.wrote_debug_value_call &&
      interner_find(&module->symbol_names, STR("llvm.dbg.value")) == NONE)
    out_cstr(out, "\ndeclare void @llvm.dbg.value(metadata, metadata, metadata)\n");
}
