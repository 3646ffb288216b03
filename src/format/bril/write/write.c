// Decides what of a module is written. As long as nothing has changed, that is the main file with
// its imports. Afterwards it is one self-contained program, with the imported functions it needs.
#include "format/bril/bril.h"
#include "format/bril/stream.h"
#include "format/bril/write/function.h"
#include "format/bril/write/spelling.h"
#include "support/bitset.h"

typedef struct {
  Module *module;
  sl_format format;
  const Name *symbol_names;
  VEC(const Function *) functions;
} Writing;

static const Linkage *linkage_of(const Module *module) {
  const ModuleSyntax *syntax = module->syntax;
  return syntax ? syntax->linkage : NULL;
}

static bool imports_are_spellable(const Linkage *linkage) {
  for (const Import *import = linkage->imports; import < linkage->imports + linkage->import_count;
       import++)
    FOR_EACH(const Imported, function, import->functions)
      if (!name_is_spellable(function->name) ||
          (function->alias.at && !name_is_spellable(function->alias)))
        return false;
  return true;
}

static bool keeps_imports(const Module *module, sl_format format) {
  const Linkage *linkage = linkage_of(module);
  if (!linkage || module->functions.count != linkage->function_count) return false;
  FOR_EACH(Function *, fn, module->functions)
    if ((*fn)->flags & FUNCTION_MODIFIED) return false;
  return format == SL_FORMAT_JSON || imports_are_spellable(linkage);
}

static bool is_own(const Linkage *linkage, SymbolId symbol) {
  return symbol < linkage->first_imported || symbol >= linkage->imported_end;
}

static void add_imported_callees(Writing *writing, Arena *scratch) {
  const Module *module = writing->module;
  BitWord *added = bitset_new(scratch, module->symbols.count);
  FOR_EACH(const Function *, fn, writing->functions) bitset_add(added, (*fn)->symbol);
  for (uint32_t i = 0; i < writing->functions.count; i++) {
    const Function *fn = writing->functions.at[i];
    FOR_BLOCKS(block, fn) {
      FOR_INSTS(id, fn, block) {
        const Symbol *symbol = inst_callee(fn, inst_at(fn, id));
        const Function *callee = symbol ? symbol->body : NULL;
        if (callee && bitset_insert(added, callee->symbol))
          vec_push(scratch, &writing->functions, callee);
      }
    }
  }
}

static const Name *spell_symbols(const Module *module, sl_format format, Arena *scratch) {
  if (format == SL_FORMAT_JSON || symbols_are_spellable(module)) return NULL;
  Name *names = NEW_ARRAY(scratch, Name, module->symbols.count);
  for (SymbolId id = 0; id < module->symbols.count; id++) {
    Str name = symbol_at(module, id)->name;
    names[id] = (Name){name.at, (uint32_t)name.length, 0};
  }
  return names_make_spellable(scratch, module, names, module->symbols.count);
}

static void write_one(void *job, uint32_t index, Worker *worker) {
  const Writing *writing = job;
  const Function *fn = writing->functions.at[index];
  const Str *retired = stream_retired_text(fn, writing->format);
  if (retired)
    out_str(worker->out, *retired);
  else
    write_function(fn, writing->symbol_names, writing->format, index == 0, worker);
}

static void write_program(Module *module, sl_format format, Out *out, Arena *scratch) {
  Writing writing = {module, format, .symbol_names = spell_symbols(module, format, scratch)};
  const Linkage *linkage = linkage_of(module);
  bool is_linked = !keeps_imports(module, format);
  for (uint32_t i = 0; i < module->functions.count; i++) {
    const Function *fn = module->functions.at[i];
    if (!linkage || is_own(linkage, fn->symbol) ||
        (is_linked && str_equal(function_name(fn), STR("main"))))
      vec_push(scratch, &writing.functions, fn);
  }
  if (linkage && is_linked) add_imported_callees(&writing, scratch);
  Frame frame = {.function_count = writing.functions.count};
  if (linkage && !is_linked) {
    frame.imports = linkage->imports;
    frame.import_count = linkage->import_count;
  }
  Printer printer = printer_for(module, out);
  notation_for(format)->begin_program(&printer, &frame);
  parallel_write(out, writing.functions.count, module_weight(module), write_one, &writing);
  notation_for(format)->end_program(&printer, &frame);
}

void bril_write(Module *module, sl_format format, Out *out) {
  Trap trap;
  if (TRAP_SET(module->context, &trap)) write_program(module, format, out, &trap.scratch);
  trap_propagate(&trap);
}
