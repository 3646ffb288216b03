#include "report/heading.h"
#include "ir/function_names.h"
#include "report/json.h"

void heading_write(Out *out, Arena *scratch, const Function *fn, const Naming *naming) {
  NameBuffer buffer;
  Str name = brief_name(&buffer, function_name(fn), NAME_WITH_PARAMETERS);
  if (name.at == buffer.text)
    out_str(out, name);
  else
    fn->module->language->show_signature(out, fn, naming);
  SourcePosition position = function_position(fn);
  if (position.line) out_cstr(out, "  ");
  position_write(out, scratch, fn->module, position);
}

void statement_write(Out *out, const Function *fn, const Naming *naming, InstId id) {
  size_t start = out_text(out).length;
  fn->module->language->show_inst(out, fn, naming, id, false);
  const Symbol *callee = inst_callee(fn, inst_at(fn, id));
  if (!callee) return;
  NameBuffer buffer;
  Str symbol = callee->name, name = brief_name(&buffer, symbol, NAME_QUALIFIED);
  if (name.at != buffer.text) return;
  char *end = out_reserve(out, name.length);
  char *at = memmem(out->begin + start, out_text(out).length - start, symbol.at, symbol.length);
  if (!at) return; // it is written with escapes
  memmove(at + name.length, at + symbol.length, (size_t)(end - at) - symbol.length);
  memcpy(at, name.at, name.length);
  out->cursor = end + name.length - symbol.length;
}

static Str file_of(Places *places, SourcePosition position) {
  if (places->scope == position.scope) return places->file;
  uint32_t key = position_file_key(places->module, position);
  if (places->file_key != key)
    places->file = position_file(places->arena, places->module, position).name;
  places->scope = position.scope;
  places->file_key = key;
  return places->file;
}

void place_write_aside(Out *out, Places *places, SourcePosition position) {
  if (!position.line) return;
  Str file = file_of(places, position);
  const char *slash = memrchr(file.at, '/', file.length);
  out_cstr(out, " (");
  printable_string(out, slash ? str_between(slash + 1, file.at + file.length) : file);
  out_char(out, ':');
  out_u64(out, position.line);
  out_char(out, ')');
}

void place_write_json(Out *out, Places *places, SourcePosition position) {
  if (!position.line) {
    out_cstr(out, ", \"file\": null, \"line\": null");
    return;
  }
  out_cstr(out, ", \"file\": ");
  json_string(out, file_of(places, position));
  out_cstr(out, ", \"line\": ");
  out_u64(out, position.line);
}

void function_write_json(Out *out, Places *places, const Function *fn) {
  NameBuffer buffer;
  Str name = source_name(&buffer, function_name(fn), NAME_QUALIFIED);
  SourcePosition position = function_position(fn);
  out_cstr(out, "\"name\": ");
  json_string(out, function_name(fn));
  if (position.line || name.at == buffer.text) {
    out_cstr(out, ", \"source_name\": ");
    json_string(out, name);
  }
  if (position.line) place_write_json(out, places, position);
}
