// Line tables for the functions that were built. Locations are written in place, so that only the
// unit and the subprograms need numbers: the former comes first, and the rest follow by SymbolId.
#include "format/llvm/metadata.h"
#include "format/llvm/read/reader.h"
#include "format/llvm/write/writer.h"

bool ll_has_lines(const Function *fn) {
  return !fn->syntax && module_place(fn->module, fn->origin);
}

static uint64_t unit_number(const Writer *w) {
  const ModuleSyntax *syntax = w->module->syntax;
  if (!syntax->definitions.count) return syntax->metadata.count;
  const Definition *last = &vec_last(&syntax->definitions);
  return (uint64_t)last->first_node + last->new_nodes.count;
}

enum { VERSION_FLAG = 1, FIRST_SUBPROGRAM = 2 };

static void write_reference(Writer *w, uint64_t after_unit) {
  out_char(w->out, '!');
  out_u64(w->out, unit_number(w) + after_unit);
}

void ll_write_subprogram(Writer *w, SymbolId function) {
  write_reference(w, FIRST_SUBPROGRAM + (uint64_t)function);
}

// Null for a symbol that has no subprogram.
static const SourcePlace *place_of_symbol(const Module *module, SymbolId id) {
  const SymbolRow *row = symbol_at(module, id)->row;
  return row ? module_place(module, row->origin) : NULL;
}

static void write_file(Writer *w, const SourcePlace *place) {
  PUT(w, "file: !DIFile(filename: ");
  ll_write_string(w->out, str_of(place->file));
  PUT(w, ", directory: \"\")");
}

// Every chain must end in the function at hand, also where a pass has moved code without saying so.
static void write_location(Writer *w, const SourcePlace *place) {
  const SourcePlace *call = module_place(w->module, place->inlined_at);
  bool is_inlined = call && place_of_symbol(w->module, place->function);
  SymbolId function = is_inlined ? place->function : w->fn->symbol;
  PUT(w, "!DILocation(line: ");
  out_u64(w->out, place->line);
  PUT(w, ", column: ");
  out_u64(w->out, place->column <= UINT16_MAX ? place->column : 0);
  PUT(w, ", scope: ");
  bool is_elsewhere = place->file != place_of_symbol(w->module, function)->file;
  if (is_elsewhere) PUT(w, "!DILexicalBlockFile(scope: ");
  ll_write_subprogram(w, function);
  if (is_elsewhere) {
    PUT(w, ", ");
    write_file(w, place);
    PUT(w, ", discriminator: 0)");
  }
  if (is_inlined) {
    PUT(w, ", inlinedAt: ");
    write_location(w, call);
  }
  out_char(w->out, ')');
}

void ll_write_line_of(Writer *w, const Inst *inst) {
  const SourcePlace *place = module_place(w->module, inst->origin);
  // LLVM wants a location on each call, and line 0 stands for none.
  if (place ? inst->op == OP_ALLOCA : !inst_is_call(inst)) return;
  PUT(w, ", !dbg ");
  const char *file = module_place(w->module, w->fn->origin)->file;
  write_location(w, place ? place : &(SourcePlace){.file = file, .inlined_at = NONE});
}

static bool has_location(const Writer *w, const InstSyntax *syntax) {
  if (!syntax || is_debug_record(syntax)) return false;
  if (syntax->marks & MARK_INLINED) return syntax_inlined(syntax)->location != NONE;
  return ll_find_attachment(&(Scanner){.module = (Module *)w->module}, syntax, "!dbg");
}

void ll_write_missing_line(Writer *w, const Inst *call) {
  const Entity *entity = w->fn->syntax ? entity_of(w->fn) : NULL;
  if (!entity || !entity->has_locations || has_location(w, call->syntax)) return;
  Scanner in = writer_scanner(w, entity->parameters);
  while (!accept_word(&in, "!dbg")) ll_skip_atom(&in);
  uint32_t begin = offset_of(&in, in.at);
  skip_metadata(&in);
  PUT(w, ", !dbg !DILocation(line: 0, scope: ");
  write_source(w, (Span){begin, offset_of(&in, in.last_end)});
  out_char(w->out, ')');
}

static void define_unit(Writer *w, const SourcePlace *place) {
  Str text = w->module->sources.at[0]->text;
  PUT(w, "\n!llvm.dbg.cu = !{");
  write_reference(w, 0);
  PUT(w, "}\n");
  if (!str_contains(text, STR("!\"Debug Info Version\""))) {
    PUT(w, "!llvm.module.flags = !{");
    write_reference(w, VERSION_FLAG);
    PUT(w, "}\n");
    write_reference(w, VERSION_FLAG);
    PUT(w, " = !{i32 2, !\"Debug Info Version\", i32 3}\n");
  }
  write_reference(w, 0);
  PUT(w, " = distinct !DICompileUnit(language: DW_LANG_C99, ");
  write_file(w, place);
  PUT(w, ", producer: \"Sluice\", emissionKind: FullDebug)\n");
}

static void define_subprogram(Writer *w, SymbolId id, const SourcePlace *place) {
  const Symbol *symbol = symbol_at(w->module, id);
  ll_write_subprogram(w, id);
  PUT(w, " = distinct !DISubprogram(name: ");
  ll_write_string(w->out, symbol->row->name);
  PUT(w, ", ");
  write_file(w, place);
  out_printf(w->out,
             ", line: %u, scopeLine: %u, type: !DISubroutineType(types: !{}), spFlags: "
             "DISPFlagDefinition%s, unit: ",
             place->line, place->line,
             symbol->flags & SYMBOL_DISCARDABLE ? " | DISPFlagLocalToUnit" : "");
  write_reference(w, 0);
  PUT(w, ")\n");
}

void ll_define_lines(Writer *w) {
  bool has_unit = false;
  for (SymbolId id = 0; id < w->module->places.current.count; id++) {
    const SourcePlace *place = place_of_symbol(w->module, id);
    if (!place) continue;
    if (!has_unit) define_unit(w, place);
    has_unit = true;
    define_subprogram(w, id, place);
  }
}
