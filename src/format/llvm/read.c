#include "format/llvm/llvm.h"
#include "format/llvm/read/excerpt.h"
#include "format/llvm/read/reader.h"
#include "format/llvm/write/writer.h"
#include "support/context.h"
#include "support/sort.h"

// About the length of an instruction's line.
enum { BYTES_PER_WEIGHT = 50 };

static Reader *new_reader(Outline *outline, unsigned index, Arena *lasting) {
  Module *module = outline->module;
  Reader *r = NEW(lasting, Reader);
  r->in = ll_scanner(module, &module->workers[index].arena, 0);
  r->outline = outline;
  r->keywords = outline->syntax->keywords;
  r->types = &module->types;
  r->findings = &outline->findings[index];
  r->lasting = lasting;
  r->records = r->in.kept;
  r->args =
      (IdVec){NEW_ZEROED(lasting, ValueId, INLINE_ARGS), 0, INLINE_ARGS}; // always copied whole
  r->recent_types = NEW_ZEROED(lasting, TypeId, RECENT_TYPES);
  return r;
}

static Reader *worker_reader(Outline *outline, Worker *worker) {
  if (!worker->state) worker->state = new_reader(outline, worker->index, worker->lasting);
  Reader *r = worker->state;
  r->scratch = worker->scratch;
  r->spare = worker->spare;
  r->in.references = &r->findings->references;
  r->depth = r->type_stack.count = 0; // an error may have ended the last item
  return r;
}

static void read_symbol(void *job, uint32_t item, Worker *worker) {
  ll_read_symbol(worker_reader(job, worker), item);
}

static void check_initialiser(void *job, uint32_t item, Worker *worker) {
  ll_check_initialiser(worker_reader(job, worker), item);
}

static size_t weigh_body(const void *job, uint32_t item) {
  return ((const Outline *)job)->module->functions.at[item]->unloaded_weight;
}

static void read_body(void *job, uint32_t item, Worker *worker) {
  Reader *r = worker_reader(job, worker);
  ll_read_body(r, r->in.module->functions.at[item]);
}

typedef struct {
  const Function *fn;
  Identifier name;
} LabelKey;

static bool label_matches(const void *key, uint32_t block) {
  const LabelKey *wanted = key;
  NameId name = block_at(wanted->fn, block)->name;
  return wanted->fn->names.at[name].flags == wanted->name.flags &&
         str_equal(name_text(wanted->fn, name), identifier_text(wanted->name));
}

// The index is filled when a blockaddress first needs it.
static BlockId find_block(Arena *arena, HashIndex *index, const Function *fn, Identifier wanted) {
  for (BlockId block = index->count; block < fn->blocks.count; block++) {
    Name name = fn->names.at[block_at(fn, block)->name];
    LabelKey key = {fn, {name.text, NONE, name.length, name.flags}};
    *hash_entry(arena, index, hash_str(identifier_text(key.name)), label_matches, &key) = block;
  }
  return hash_find(index, hash_str(identifier_text(wanted)), label_matches,
                   &(LabelKey){fn, wanted});
}

// Only in a blockaddress does `, %name)` follow a symbol.
static void resolve_reference(Reader *r, uint32_t offset, HashIndex *labels) {
  Scanner *in = &r->in;
  in->at = in->text + offset;
  Scanner ahead = *in;
  if (str_starts_with(ll_global_key(&ahead), STR("llvm."))) return; // it need not be declared
  SymbolId symbol = ll_read_symbol_name(r);
  Function *fn = symbol_at(in->module, symbol)->body;
  symbol_at(in->module, symbol)->flags |= SYMBOL_PINNED | SYMBOL_EXPOSED;
  if (!accept(in, ',') || *in->at != '%') return;
  const char *at = in->at;
  Identifier name = scan_identifier(in);
  if (*in->at != ')') return;
  enum { KEYWORD_REACH = 1024 }; // leaves room for comments after it
  size_t reach = MIN(offset, KEYWORD_REACH);
  if (!memmem(in->text + offset - reach, reach, "blockaddress", strlen("blockaddress")))
    ll_invalid(in, at, "a constant can name a label only in a blockaddress");
  if (fn && fn->flags & FUNCTION_UNREAD) return;
  BlockId block = fn ? find_block(r->lasting, &labels[symbol], fn, name) : NONE;
  if (block == NONE) ll_invalid(in, at, "the function has no such label");
  block_at(fn, block)->flags |= BLOCK_ADDRESS_TAKEN;
  fn->flags |= FUNCTION_NO_INLINE;
  vec_push(&in->module->arena, &r->outline->syntax->patches,
           (Patch){{offset_of(in, at), offset_of(in, in->last_end)}, symbol, block});
}

static void pin_comdat_leaders(Reader *r, const IdVec *comdats) {
  Scanner *in = &r->in;
  FOR_EACH(const uint32_t, offset, *comdats) {
    in->at = in->text + *offset;
    SymbolId leader = interner_find(&in->module->symbol_names, ll_global_key(in));
    if (leader != NONE) symbol_at(in->module, leader)->flags |= SYMBOL_PINNED;
  }
}

// After all other references, so as to tell which symbols have none of those.
static void resolve_alias(Reader *r, SymbolId alias, uint32_t offset) {
  r->in.at = r->in.text + offset;
  SymbolId aliasee = symbol_describe(r->in.module, alias)->aliasee = ll_read_symbol_name(r);
  Symbol *symbol = symbol_at(r->in.module, aliasee);
  if (!(symbol->flags & SYMBOL_PINNED)) symbol->flags |= SYMBOL_ONLY_ALIASED;
  symbol->flags |= SYMBOL_PINNED | SYMBOL_EXPOSED;
}

// In the order of the text, which keeps the patches sorted and any error the same for all threads.
static void resolve_findings(Reader *r) {
  Module *module = r->in.module;
  VEC(Keyed) places = {0}; // by offset: the end of a directive, or NONE for a reference
  VEC(Keyed) aliases = {0};
  for (unsigned worker = 0; worker < MAX_WORKERS; worker++) {
    const Findings *findings = &r->outline->findings[worker];
    FOR_EACH(const uint32_t, offset, findings->references)
      vec_push(r->lasting, &places, (Keyed){*offset, NONE});
    FOR_EACH(const Span, text, findings->directives)
      vec_push(r->lasting, &places, (Keyed){text->begin, text->end});
    FOR_EACH(const SymbolId, symbol, findings->addressed)
      symbol_at(module, *symbol)->flags |= SYMBOL_PINNED;
    FOR_EACH(const Keyed, alias, findings->aliases) vec_push(r->lasting, &aliases, *alias);
    pin_comdat_leaders(r, &findings->comdats);
  }
  sort_keyed(r->scratch, places.at, places.count);
  sort_keyed(r->scratch, aliases.at, aliases.count);
  HashIndex *labels = NEW_ZEROED(r->lasting, HashIndex, module->symbols.count);
  for (uint32_t i = 0, next_alias = 0; i < places.count; i++) {
    Span text = {(uint32_t)places.at[i].key, places.at[i].id};
    if (text.end != NONE)
      vec_push(&module->arena, &r->outline->syntax->patches, (Patch){text, NONE, NONE});
    else if (next_alias < aliases.count && aliases.at[next_alias].key == text.begin)
      next_alias++;
    else if (!i || text.begin != places.at[i - 1].key)
      resolve_reference(r, text.begin, labels);
  }
  FOR_EACH(const Keyed, alias, aliases) resolve_alias(r, alias->id, (uint32_t)alias->key);
}

static void read_symbols(Reader *r, bool may_have_typed_pointers) {
  Outline *outline = r->outline;
  Module *module = outline->module;
  Scanner start = r->in;
  ll_outline(r);
  ll_make_room_for_answers(outline->syntax, outline->arena);
  bool predates_ptr = outline->syntax->version && outline->syntax->version <= 14;
  outline->typed_pointers = may_have_typed_pointers && ll_has_typed_pointers(start, predates_ptr);
  outline->layout = ll_parse_layout(&r->in, outline->arena, outline->layout_text);
  ll_define_types(r);
  size_t bytes = 0, data_bytes = 0;
  FOR_EACH(const Entity, entity, outline->entities) {
    bytes += entity->text.end - entity->text.begin;
    if (entity->kind == ENTITY_GLOBAL) data_bytes += entity->text.end - entity->text.begin;
  }
  parallel_for(module->context, module->symbols.count, bytes / BYTES_PER_WEIGHT, read_symbol,
               outline);
  parallel_for(module->context, module->symbols.count, data_bytes / BYTES_PER_WEIGHT,
               check_initialiser, outline);
}

static Outline *new_outline(Module *module, const sl_read_options *options) {
  Outline *outline = NEW(&module->arena, Outline);
  outline->module = module;
  outline->arena = &module->arena;
  outline->syntax = module->syntax = NEW(outline->arena, ModuleSyntax);
  outline->syntax->outline = outline;
  outline->syntax->keywords = ll_keywords(outline->arena);
  outline->only_function = options->function;
  // Numbers may have gaps, and the table of nodes must stay small beside the text.
  outline->tracked_metadata = (uint32_t)(module->sources.at[0]->text.length / 4 + 4096);
  return outline;
}

void ll_load_body(Function *fn, Worker *worker) {
  fn->flags &= ~FUNCTION_UNREAD;
  Reader *r = worker_reader(outline_of(fn->module), worker);
  r->records = fn->module->keeps_bodies ? r->in.kept : &fn->arena;
  ll_read_body(r, fn);
  arena_reset(worker->scratch);
  arena_reset(worker->spare);
}

void ll_finish_loading(Module *module) {
  module->unloaded_weight = 0;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    Reader *r = new_reader(outline_of(module), 0, &trap.scratch);
    r->scratch = &trap.scratch;
    resolve_findings(r);
  }
  trap_propagate(&trap);
}

typedef enum { WITH_TYPED_POINTERS, WITHOUT_TYPED_POINTERS, AS_EXCERPT } Attempt;

static void read_module(Module *module, const sl_read_options *options, Attempt attempt,
                        Arena *arena, Arena *scratch) {
  Outline *outline = new_outline(module, options);
  Reader *r = new_reader(outline, 0, arena);
  r->scratch = scratch;
  outline->is_excerpt = attempt == AS_EXCERPT;
  read_symbols(r, attempt == WITH_TYPED_POINTERS);
  // Passes must know from the start which blocks have their address taken, and whether the
  // types of pointers hold.
  module->streaming = options->streaming && !options->function && !r->in.saw_block_address &&
                      !outline->typed_pointers;
  size_t weight = 1;
  FOR_EACH(Definition, definition, outline->syntax->definitions) {
    Function *fn = symbol_at(module, definition->symbol)->body;
    fn->syntax = definition;
    if (!(fn->flags & FUNCTION_UNREAD))
      fn->unloaded_weight = (definition->body.end - definition->body.begin) / BYTES_PER_WEIGHT;
    weight += fn->unloaded_weight;
    if (module->streaming) fn->flags |= FUNCTION_UNREAD;
  }
  if (module->streaming) {
    module->unloaded_weight = weight;
    return;
  }
  parallel_for_uneven(scratch, module->functions.count, weight, weigh_body, read_body, outline);
  ll_finish_loading(module);
}

static sl_status try_reading(Module *module, const sl_read_options *options, Attempt attempt) {
  module->language = &llvm_language;
  module->machine = MACHINE_NATIVE;
  Arena scratch = arena_make(module->context);
  Trap trap;
  if (TRAP_SET(module->context, &trap))
    read_module(module, options, attempt, &trap.scratch, &scratch);
  arena_free(&scratch);
  return trap_clear(&trap);
}

static sl_status try_as_excerpt(Module *module, const sl_read_options *options) {
  Arena *scratch = &trap_current(module->context)->scratch;
  module_clear(module);
  module_replace_source(module, scratch, ll_complete_excerpt(scratch, module->sources.at[0]->text));
  return try_reading(module, &(sl_read_options){.function = options->function}, AS_EXCERPT);
}

static sl_status read_excerpt(Module *module, const sl_read_options *options, sl_status failure,
                              uint32_t earlier_messages) {
  sl_context *context = module->context;
  if (!ll_may_be_excerpt(module)) return failure;
  bool is_enough = options->checking == SL_CHECK_LABELS;
  uint32_t kept_messages = is_enough ? earlier_messages : context->diagnostics.count;
  context->diagnostics.count = kept_messages;
  sl_status status = try_as_excerpt(module, options);
  if (is_enough || status == SL_ERROR_MEMORY) return status;
  context->diagnostics.count = kept_messages;
  if (status == SL_OK) ll_note_excerpt(module);
  return failure;
}

// Up to LLVM 14 a pointer's type must fit what it points to. Later ones read each `T*` as `ptr`, so
// a module in which the types do not fit is for them.
void llvm_read(Module *module, const sl_read_options *options) {
  sl_context *context = module->context;
  uint32_t earlier_messages = context->diagnostics.count;
  sl_status status = try_reading(module, options, WITH_TYPED_POINTERS);
  if (status == SL_ERROR_INVALID && outline_of(module)->typed_pointers) {
    context->diagnostics.count = earlier_messages;
    module_clear(module);
    status = try_reading(module, options, WITHOUT_TYPED_POINTERS);
  }
  if (status == SL_ERROR_INVALID || status == SL_ERROR_SYNTAX)
    status = read_excerpt(module, options, status, earlier_messages);
  if (status != SL_OK) trap_raise(context, status);
}
