#include "ir/module.h"

static void init_tables(Module *module) {
  sl_context *context = module->context;
  types_init(&module->types, context);
  module->symbols.arena = arena_make(context);
  pthread_mutex_init(&module->symbols.lock, NULL);
  for (unsigned i = 0; i < MAX_WORKERS; i++) module->workers[i].arena = arena_make(context);
}

static void free_tables(Module *module) {
  FOR_EACH(Function *, fn, module->functions) arena_free(&(*fn)->arena);
  FOR_EACH(Source *, source, module->sources) source_free(*source);
  for (unsigned i = 0; i < MAX_WORKERS; i++) arena_free(&module->workers[i].arena);
  types_free(&module->types);
  arena_free(&module->symbols.arena);
  pthread_mutex_destroy(&module->symbols.lock);
}

Module *module_new(sl_context *context) {
  Arena arena = arena_make(context);
  Module *module = NEW(&arena, Module);
  module->context = context;
  module->arena = arena;
  init_tables(module);
  Trap trap;
  if (TRAP_SET(context, &trap))
    types_add_builtins(&module->types);
  else
    module_free(module);
  trap_propagate(&trap);
  return module;
}

void module_free(Module *module) {
  free_tables(module);
  Arena arena = module->arena; // the module lives in its own arena
  arena_free(&arena);
}

void module_begin_generation(Module *module) {
  free_tables(module);
  *module = (Module){module->context,
                     module->language,
                     .format = module->format,
                     .arena = module->arena,
                     .attachments = module->attachments,
                     .generation = module->generation + 1};
  init_tables(module);
  types_add_builtins(&module->types);
}

void module_mark_modified(Module *module) {
  FOR_EACH(Function *, fn, module->functions) (*fn)->flags |= FUNCTION_MODIFIED;
}

void module_clear(Module *module) {
  FOR_EACH(Function *, fn, module->functions) arena_free(&(*fn)->arena);
  module->functions.count = 0;
  module->symbols.count = 0;
  module->symbols.unsettled_names = module->symbol_names = (Interner){0};
  types_free(&module->types);
  types_init(&module->types, module->context);
  types_add_builtins(&module->types);
}

Source *module_add_source(Module *module, const char *path, const Str *text) {
  size_t base = 0;
  if (module->sources.count)
    base = vec_last(&module->sources)->base + vec_last(&module->sources)->text.length + 1;
  Source *source = NEW(&module->arena, Source);
  vec_push(&module->arena, &module->sources, source);
  source_init(source, module->context);
  source->base = (uint32_t)base;
  if (text)
    source_load_text(source, path, *text);
  else
    source_load_file(source, path);
  if (base + source->text.length >= NONE - 1)
    fail(module->context, SL_ERROR_LIMIT, "a program and its imports must be under 4 GiB in all");
  return source;
}

Source *module_replace_source(Module *module, Arena *scratch, Str text) {
  Str name = arena_copy_str(scratch, str_of(module->sources.at[0]->name));
  source_free(vec_pop(&module->sources));
  return module_add_source(module, name.at, &text);
}

Location module_locate(const Module *module, uint32_t origin) {
  const SourcePlace *place = module_place(module, origin);
  if (place) return (Location){.file = place->file, .line = place->line, .column = place->column};
  if (!module->sources.count) return NOWHERE;
  if (origin == NONE) return (Location){.file = module->sources.at[0]->name};
  Source **source = &vec_last(&module->sources);
  while ((*source)->base > origin) source--;
  return source_locate(*source, origin - (*source)->base);
}

Location inst_location(const Function *fn, InstId id) {
  const Inst *inst = inst_at(fn, id);
  uint32_t origin = inst->origin;
  if (origin == NONE && inst->block != NONE) origin = block_at(fn, inst->block)->origin;
  Location where = module_locate(fn->module, origin != NONE ? origin : fn->origin);
  const Language *language = fn->module->language;
  if (language->relocate) language->relocate(fn, inst, &where);
  return where;
}

Function *module_add_function(Module *module, SymbolId symbol, TypeId return_type) {
  Function *fn = NEW_ARRAY(&module->arena, Function, 1);
  *fn = (Function){.module = module,
                   .arena = arena_make(module->context),
                   .symbol = symbol,
                   .return_type = return_type,
                   .origin = NONE,
                   .entry = NONE,
                   .last_block = NONE};
  vec_push(&module->arena, &module->functions, fn);
  symbol_at(module, symbol)->body = fn;
  symbol_at(module, symbol)->flags |= SYMBOL_FUNCTION;
  return fn;
}

void module_sweep_functions(Module *module) {
  uint32_t kept = 0;
  FOR_EACH(Function *, fn, module->functions) {
    Symbol *symbol = symbol_at(module, (*fn)->symbol);
    if (symbol->flags & SYMBOL_REMOVED) {
      symbol->body = NULL;
      arena_free(&(*fn)->arena);
    } else {
      module->functions.at[kept++] = *fn;
    }
  }
  module->functions.count = kept;
}

size_t module_weight(const Module *module) {
  size_t weight = 0;
  FOR_EACH(Function *, fn, module->functions) weight += (*fn)->insts.count;
  return weight;
}
