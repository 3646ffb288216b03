#include "report/heading.h"
#include "ir/function_names.h"
#include "report/json.h"

void heading_write(Out *out, Arena *scratch, const Function *fn, const Naming *naming) {
  NameBuffer buffer;
  Str name = source_name(&buffer, function_name(fn), NAME_WITH_PARAMETERS);
  if (name.at == buffer.text)
    out_str(out, name);
  else
    fn->module->language->show_signature(out, fn, naming);
  SourcePosition position = function_position(fn);
  if (position.line) out_cstr(out, "  ");
  position_write(out, scratch, fn->module, position);
}

static Str file_of(Places *places, SourcePosition position) {
  if (places->scope != position.scope)
    places->file = position_file(places->arena, places->module, position).name;
  places->scope = position.scope;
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
