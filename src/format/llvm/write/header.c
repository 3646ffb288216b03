// A definition's header. It is its source, but for lost parameters and what inlining has changed.
#include "format/llvm/read/reader.h"
#include "format/llvm/write/writer.h"

static bool attributes_changed(const Entity *entity) {
  const Attributes *stated = &entity->attributes;
  Inherited now = entity->inherited;
  return now.both != stated->both || now.either != stated->either || now.widest != stated->widest;
}

// Returns its type and attributes, without its name.
static Span scan_parameter(Scanner *in) {
  Span text = {offset_of(in, in->at), 0};
  ll_skip_type(in);
  while (*in->at != '%' && *in->at != ',' && *in->at != ')') ll_skip_atom(in);
  text.end = offset_of(in, in->last_end);
  if (*in->at == '%') ll_skip_atom(in);
  accept(in, ',');
  return text;
}

// Returns where the source goes on.
static uint32_t write_parameters(Writer *w, const Entity *entity) {
  const Function *fn = w->fn;
  Scanner in = writer_scanner(w, entity->parameters + 1);
  out_char(w->out, '(');
  for (uint32_t position = 0, written = 0; *in.at != ')'; position++) {
    Span text = scan_parameter(&in);
    if (position < 64 && fn->dropped_params >> position & 1) continue;
    if (written) PUT(w, ", ");
    write_source(w, text);
    out_char(w->out, ' ');
    write_value(w, fn->params.at[written++]);
  }
  return offset_of(&in, in.at);
}

static void write_attribute(Writer *w, const Attribute *attribute, Inherited now) {
  const AttributeRow *row = attribute->row;
  if (row->inlined == RULE_EITHER || row->inlined == RULE_WIDEST ||
      (row->inlined == RULE_BOTH && !(now.both & attribute_bit(row))))
    return;
  out_char(w->out, ' ');
  // Only a group may say `alignstack=8`.
  if (!row->is_string && attribute->value.length && *attribute->value.at != '(')
    out_printf(w->out, row->meaning & ATTR_ALIGN ? "%.*s %.*s" : "%.*s(%.*s)", STR_ARGS(row->name),
               STR_ARGS(attribute->value));
  else
    out_str(w->out, attribute->text);
}

static void write_gained(Writer *w, Inherited now) {
  for (const AttributeRow *row = ll_attribute_rows; row->inlined != RULE_OWN; row++) {
    if (row->inlined == RULE_WIDEST && now.widest)
      out_printf(w->out, " \"%.*s\"=\"%u\"", STR_ARGS(row->name), now.widest - 1);
    if (row->inlined == RULE_EITHER && now.either & attribute_bit(row))
      out_printf(w->out, row->is_string ? " \"%.*s\"=\"true\"" : " %.*s", STR_ARGS(row->name));
  }
}

// Other functions share its groups, so what is left of those is spelled out.
static void write_attributes(Writer *w, const Entity *entity) {
  Scanner in = writer_scanner(w, entity->attribute_text.begin);
  for (Attribute attribute; offset_of(&in, in.at) < entity->attribute_text.end;) {
    if (ll_scan_attribute(&in, w->keywords, &attribute)) {
      write_attribute(w, &attribute, entity->inherited);
      continue;
    }
    IdVec lists = ll_scan_group_reference(&in, outline_of(w->module))->lists;
    FOR_EACH(const uint32_t, list, lists)
      for (Scanner group = writer_scanner(w, *list);
           ll_scan_attribute(&group, w->keywords, &attribute);)
        write_attribute(w, &attribute, entity->inherited);
  }
  write_gained(w, entity->inherited);
}

void ll_write_header(Writer *w) {
  const Entity *entity = entity_of(w->fn);
  uint32_t at = w->fn->dropped_params ? write_parameters(w, entity) : entity->parameters;
  if (attributes_changed(entity)) {
    write_source(w, (Span){at, entity->attribute_text.begin});
    write_attributes(w, entity);
    at = entity->attribute_text.end;
    keep_apart(w, at);
  }
  write_source(w, (Span){at, entity->options_end});
  if (w->fn->personality.length && !entity->had_personality) {
    PUT(w, " personality ");
    out_str(w->out, w->fn->personality);
  }
  write_source(w, (Span){entity->options_end, ((const Definition *)w->fn->syntax)->body.begin});
}
