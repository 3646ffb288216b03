// A module is written as its source, with the bodies of changed functions made anew. What the
// source does not have follows it.
#include "format/llvm/llvm.h"
#include "format/llvm/read/reader.h"
#include "format/llvm/write/inlined.h"
#include "format/llvm/write/pen.h"
#include "support/bitset.h"

typedef struct {
  const Function *fn;
  Str source;
  BitWord *names_seen;
  uint32_t next;
  bool has_duplicates;
} Counter;

static void spell_number(Word *word, uint32_t number) {
  unsigned length = 2;
  for (uint64_t bound = 10; number >= bound; bound *= 10) length++;
  word->word[0] = '%';
  word->length = (uint8_t)length;
  do word->word[--length] = (char)('0' + number % 10);
  while (number /= 10);
}

// Only the first of those that share a name can have it as it is.
HOT void spell_name(Counter *counter, Word *word, NameId id) {
  const Name *name = &counter->fn->names.at[id];
  if (!bitset_insert(counter->names_seen, id)) {
    counter->has_duplicates = true;
  } else if (!name->flags && name->length < sizeof word->word) {
    word->word[0] = '%';
    // The source has padding, which allows a copy of fixed length.
    if (LIKELY(str_is_within(counter->source, name->text)))
      memcpy(word->word + 1, name->text, sizeof word->word - 1);
    else
      memcpy(word->word + 1, name->text, name->length);
    word->length = (uint8_t)(name->length + 1);
  }
}

HOT void count_out(Counter *counter, Word *word, NameId name) {
  if (name == NONE || counter->fn->names.at[name].flags & NAME_NUMBERED)
    spell_number(word, counter->next++);
  else
    spell_name(counter, word, name);
}

// LLVM 14 cannot read a phi without operands. It is left out, and its uses read poison.
static bool is_empty_phi(const Inst *inst) { return inst->op == OP_PHI && !inst->arg_count; }

static Numbering number_locals(Arena *arena, Arena *scratch, const Function *fn) {
  Word *values = NEW_ZEROED(arena, Word, fn->values.count);
  Word *blocks = NEW_ZEROED(arena, Word, fn->blocks.count);
  Counter counter = {fn, fn->module->sources.at[0]->text, bitset_new(scratch, fn->names.count), 0,
                     false};
  // Unless the list is rewritten, parameters keep their numbers as their names.
  bool is_list_kept = fn->syntax && !fn->dropped_params;
  if (is_list_kept) counter.next = ((const Definition *)fn->syntax)->first_number;
  FOR_EACH(const ValueId, param, fn->params)
    if (!is_list_kept)
      count_out(&counter, &values[*param], value_at(fn, *param)->name);
    else
      spell_name(&counter, &values[*param], value_at(fn, *param)->name);
  FOR_BLOCKS(block, fn) {
    count_out(&counter, &blocks[block], block_at(fn, block)->name);
    FOR_INSTS(id, fn, block) {
      ValueId dest = inst_at(fn, id)->dest;
      if (UNLIKELY(is_empty_phi(inst_at(fn, id))))
        values[dest] = (Word){"poison", sizeof "poison" - 1};
      else if (dest != NONE)
        count_out(&counter, &values[dest], value_at(fn, dest)->name);
    }
  }
  Naming *naming = counter.has_duplicates ? NEW(arena, Naming) : NULL;
  if (naming) *naming = naming_build(arena, scratch, fn);
  return (Numbering){values, blocks, naming};
}

static void write_debug_line(Writer *w, const Inst *inst) {
  Fragment fragment;
  if (!ll_plan_fragment(w, inst, &fragment)) return;
  bool is_call = ((const InstSyntax *)inst->syntax)->marks & MARK_DEBUG_CALL;
  out_str(w->out, is_call ? STR("\n  ") : STR("\n    "));
  ll_write_debug(w, inst, fragment);
  ll_write_attachments(w, inst);
}

static inline void write_line(Writer *w, const Inst *inst) {
  if (inst_is(inst, TRAIT_DEBUG)) {
    write_debug_line(w, inst);
    return;
  }
  ll_write_inst_line(w, inst);
  if (UNLIKELY(w->has_lines))
    ll_write_line_of(w, inst);
  else if (UNLIKELY(inst_is_call(inst) && inst->detail & CALL_MADE))
    ll_write_missing_line(w, inst);
}

static void write_label_line(Writer *w, BlockId block) {
  const Word *word = &w->numbering.blocks[block];
  bool is_entry = block == w->fn->entry;
  if (is_entry && is_digit(word->word[1])) return;
  Pen pen = put_text(pen_take(w), "\n") - is_entry;
  if (word->length) {
    Pen sigil = pen;
    pen = put_word(pen, word);
    *sigil = '\n';
  } else {
    pen =
        PEN_AFTER(w, put_text(pen, "\n"), ll_write_block_name(w->out, w->fn, &w->numbering, block));
  }
  pen_put_down(w, put_text(pen, ":"));
}

static void write_block(Writer *w, BlockId block) {
  const Function *fn = w->fn;
  write_label_line(w, block);
  InstId first = block_at(fn, block)->first;
  for (; is_phi(fn, first); first = inst_at(fn, first)->next)
    if (!is_empty_phi(inst_at(fn, first))) write_line(w, inst_at(fn, first));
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

static Writer module_writer(const Module *module, Out *out) {
  const ModuleSyntax *syntax = module->syntax;
  return (Writer){.out = out,
                  .module = module,
                  .text = module->sources.at[0]->text.at,
                  .keywords = syntax->keywords};
}

// From its parameters on, if it has a source.
static void write_body(Writer *w, const Function *fn, Worker *worker) {
  w->fn = fn;
  w->numbering = number_locals(worker->scratch, worker->spare, fn);
  w->has_lines = ll_has_lines(fn);
  (fn->syntax ? ll_write_header : ll_write_built_header)(w);
  out_char(w->out, '{');
  FOR_BLOCKS(block, fn) write_block(w, block);
  PUT(w, "\n}");
  ModuleSyntax *syntax = fn->module->syntax;
  if (w->wrote_debug_value_call) syntax->calls_debug_value = true;
}

void ll_retire_body(Function *fn, Worker *worker) {
  Module *module = fn->module;
  Definition *definition = (Definition *)fn->syntax;
  if (fn->flags & FUNCTION_MODIFIED) {
    Out out = out_to_memory(worker->scratch);
    out_reserve(&out, definition->body.end - definition->body.begin);
    Writer w = module_writer(module, &out);
    write_body(&w, fn, worker);
    definition->retired = arena_copy_str(&module->workers[worker->index].arena, out_text(&out));
  }
  arena_free(&fn->arena);
  *fn = (Function){.module = module,
                   .arena = fn->arena,
                   .symbol = fn->symbol,
                   .return_type = fn->return_type,
                   .flags = fn->flags | FUNCTION_UNREAD,
                   .origin = fn->origin,
                   .syntax = definition,
                   .entry = NONE,
                   .last_block = NONE};
}

// LLVM looks into a type only below its definition, and passes may have brought such code upwards.
static void write_preamble(Writer *w, uint32_t end) {
  const SpanVec *late = &((const ModuleSyntax *)w->module->syntax)->late_types;
  write_source(w, (Span){0, end});
  if (late->count) out_char(w->out, '\n');
  FOR_EACH(const Span, type, *late) {
    out_str(w->out, str_between(w->text + type->begin, w->text + type->end));
    out_char(w->out, '\n');
  }
}

// The function, and all that stands between it and the one before.
static void write_definition(void *model, uint32_t item, Worker *worker) {
  Writer w = *(const Writer *)model;
  w.out = worker->out;
  const Definition *definition = &((const ModuleSyntax *)w.module->syntax)->definitions.at[item];
  const Symbol *symbol = symbol_at(w.module, definition->symbol);
  uint32_t begin = item ? definition[-1].body.end : definition->lead;
  if (!item) write_preamble(&w, begin);
  if (symbol->flags & SYMBOL_REMOVED) {
    write_source(&w, (Span){begin, definition->lead});
  } else if (!(symbol->body->flags & FUNCTION_MODIFIED)) {
    write_source(&w, (Span){begin, definition->body.end});
  } else {
    write_source(&w, (Span){begin, entity_of(symbol->body)->parameters});
    if (definition->retired.at)
      out_str(w.out, definition->retired);
    else
      write_body(&w, symbol->body, worker);
  }
}

static void write_built_function(void *model, uint32_t item, Worker *worker) {
  Writer w = *(const Writer *)model;
  w.out = worker->out;
  const Function *fn = w.module->functions.at[item];
  if (fn->syntax) return;
  write_body(&w, fn, worker);
  out_char(w.out, '\n');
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
  bool changed = syntax->definitions.count != module->functions.count ||
                 syntax->symbol_names.count != module->symbols.count;
  size_t weight = 0, built_weight = 0;
  FOR_EACH(Function *, fn, module->functions) {
    changed |= (*fn)->flags & FUNCTION_MODIFIED ||
               symbol_at(module, (*fn)->symbol)->flags & SYMBOL_REMOVED;
    if ((*fn)->flags & FUNCTION_MODIFIED)
      *((*fn)->syntax ? &weight : &built_weight) += (*fn)->insts.count;
  }
  if (!changed) {
    out_str(out, text);
    return;
  }
  ll_number_new_nodes(module);
  Writer w = module_writer(module, out);
  if (syntax->patches.count) w.targets = number_targets(module, out->arena);
  parallel_write(out, syntax->definitions.count, weight, write_definition, &w);
  uint32_t rest = syntax->definitions.count ? vec_last(&syntax->definitions).body.end : 0;
  write_source(&w, (Span){rest, (uint32_t)text.length});
  ll_write_built_symbols(&w);
  if (built_weight)
    parallel_write(out, module->functions.count, built_weight, write_built_function, &w);
  ll_write_provided_symbols(&w);
  ll_define_new_nodes(&w);
  ll_define_lines(&w);
  if (syntax->calls_debug_value &&
      interner_find(&module->symbol_names, STR("llvm.dbg.value")) == NONE)
    out_cstr(out, "\ndeclare void @llvm.dbg.value(metadata, metadata, metadata)\n");
}
