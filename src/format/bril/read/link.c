#include "format/bril/link.h"
#include "format/bril/read/lower.h"
#include <sys/stat.h>

typedef struct {
  Unit unit;
  dev_t device;
  ino_t inode; // 0 if it is no file
} File;

typedef struct {
  Parser *parser;
  Module *module;
  const sl_read_options *options;
  VEC(File *) files;
} Linker;

#define LINK_ERROR(linker, origin, ...)                                                            \
  (diagnose((linker)->module->context, SL_ERROR, module_locate((linker)->module, origin),          \
            __VA_ARGS__),                                                                          \
   (void)((linker)->parser->status = MAX((linker)->parser->status, SL_ERROR_INVALID)))

static Unit *add_file(Linker *linker, Source *source, sl_format format, const struct stat *status) {
  Arena *scratch = linker->parser->scratch;
  File *file = NEW(scratch, File);
  *file = (File){{source, .format = format}, status->st_dev, status->st_ino};
  vec_push(scratch, &linker->files, file);
  Unit *unit = &file->unit;
  parse_outline(linker->parser, unit);
  hash_reserve(scratch, &unit->scope.index, unit->functions.count);
  FOR_EACH(Definition, function, unit->functions) {
    Definition *first = *scope_declare(scratch, unit, function->signature.name, function);
    function->is_redefinition = first != function;
    if (first != function) first->redefined_at = function->signature.origin;
  }
  if (linker->options->checking == SL_CHECK_ALL)
    FOR_EACH(const Struct, unsupported, unit->structs)
      LINK_ERROR(linker, unsupported->origin, "structs are not part of Bril");
  return unit;
}

// The file `path` in `folder`, or null.
static Unit *open_in(Linker *linker, Str folder, Str path) {
  Out joined = out_to_memory(linker->parser->scratch);
  if (folder.length && !str_starts_with(path, STR("/"))) {
    out_str(&joined, folder);
    if (folder.at[folder.length - 1] != '/') out_char(&joined, '/');
  }
  out_str(&joined, path);
  out_char(&joined, '\0');
  struct stat status;
  if (stat(joined.begin, &status) != 0 || !S_ISREG(status.st_mode)) return NULL;
  FOR_EACH(File *, file, linker->files)
    if ((*file)->inode == status.st_ino && (*file)->device == status.st_dev) return &(*file)->unit;
  Source *source = module_add_source(linker->module, joined.begin, NULL);
  return add_file(linker, source, source_notation(source), &status);
}

static Unit *find_import(Linker *linker, const Unit *importer, const Import *import) {
  const char *name = importer->source->name, *slash = strrchr(name, '/');
  Unit *found = open_in(linker, str_between(name, slash ? slash + 1 : name), import->path);
  for (size_t i = 0; !found && i < linker->options->import_path_count; i++)
    found = open_in(linker, str_of(linker->options->import_paths[i]), import->path);
  if (!found)
    LINK_ERROR(linker, import->origin,
               "cannot find \"%.*s\" beside this file or on the import path",
               STR_ARGS(import->path));
  return found;
}

static Str local_name(const Imported *imported) {
  return imported->alias.at ? imported->alias : imported->name;
}

static void resolve_import(Linker *linker, Unit *unit, Import *import) {
  import->unit = find_import(linker, unit, import);
  FOR_EACH(const Imported, imported, import->functions) {
    Definition *const *found = import->unit ? scope_find(import->unit, imported->name) : NULL;
    Definition *function = found && *found && (*found)->unit == import->unit ? *found : NULL;
    if (import->unit && !function)
      LINK_ERROR(linker, imported->origin, "\"%.*s\" defines no function @%.*s",
                 STR_ARGS(import->path), STR_ARGS(imported->name));
    if (scope_find(unit, local_name(imported)))
      LINK_ERROR(linker, imported->origin, "multiply defined function @%.*s",
                 STR_ARGS(local_name(imported)));
    scope_declare(linker->parser->scratch, unit, local_name(imported), function);
  }
}

// An imported function keeps its name unless another has it, or it is `main`.
static Str unused_name(Linker *linker, Str wanted, uint32_t *serial) {
  Module *module = linker->module;
  Str name = wanted;
  while (str_equal(name, STR("main")) || interner_find(&module->symbol_names, name) != NONE) {
    Out numbered = out_to_memory(&module->arena);
    out_str(&numbered, wanted);
    out_printf(&numbered, ".%u", ++*serial);
    name = out_text(&numbered);
  }
  return name;
}

// What the main file can call is named as it calls it.
static void name_functions(Linker *linker) {
  Module *module = linker->module;
  const Unit *root = &linker->files.at[0]->unit;
  hash_reserve(&module->arena, &module->symbol_names.index, root->callees.count);
  for (uint32_t i = 0; i < root->callees.count; i++) {
    Definition *function = root->callees.at[i];
    if (function && function->symbol == NONE)
      function->symbol = module_symbol(module, root->scope.strings.at[i]);
  }
  uint32_t serial = 0;
  for (uint32_t i = 1; i < linker->files.count; i++)
    FOR_EACH(Definition, function, linker->files.at[i]->unit.functions)
      if (function->symbol == NONE && !function->is_redefinition)
        function->symbol =
            module_symbol(module, unused_name(linker, function->signature.name, &serial));
}

static Program add_functions(Linker *linker) {
  Module *module = linker->module;
  const Unit *root = &linker->files.at[0]->unit;
  SymbolId main = interner_find(&module->symbol_names, STR("main"));
  Program program = {0};
  FOR_EACH(File *, file, linker->files) {
    const Unit *unit = &(*file)->unit;
    program.weight += unit_weight(unit);
    FOR_EACH(const Definition, function, unit->functions) {
      vec_push(linker->parser->scratch, &program.definitions, function);
      if (function->is_redefinition) continue;
      TypeId result = lower_type(module, function->signature.result);
      module_add_function(module, function->symbol, result)->origin = function->signature.origin;
      if (function->symbol != main && (main != NONE || unit != root))
        symbol_at(module, function->symbol)->flags |= SYMBOL_DISCARDABLE;
    }
  }
  return program;
}

static void record_linkage(Module *module, const Unit *root) {
  Linkage *linkage = NEW(&module->arena, Linkage);
  *linkage = (Linkage){root->imports.at, root->imports.count, module->functions.count,
                       .imported_end = module->symbols.count};
  FOR_EACH(const Definition, function, root->functions)
    linkage->first_imported += !function->is_redefinition;
  ((ModuleSyntax *)module->syntax)->linkage = linkage;
}

Program link_program(Parser *parser, const sl_read_options *options) {
  Module *module = parser->module;
  Linker linker = {parser, module, .options = options};
  module->syntax = NEW(&module->arena, ModuleSyntax);
  Source *source = module->sources.at[0];
  Unit *root = add_file(&linker, source, module->format, &(struct stat){0});
  struct stat status;
  if (root->imports.count && stat(source->name, &status) == 0) { // it may import itself
    linker.files.at[0]->device = status.st_dev;
    linker.files.at[0]->inode = status.st_ino;
  }
  for (uint32_t i = 0; i < linker.files.count; i++) {
    Unit *unit = &linker.files.at[i]->unit;
    FOR_EACH(Import, import, unit->imports) resolve_import(&linker, unit, import);
  }
  name_functions(&linker);
  Program program = add_functions(&linker);
  if (root->imports.count) record_linkage(module, root);
  return program;
}
