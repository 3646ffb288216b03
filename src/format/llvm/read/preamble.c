// What a module says outside its symbols: its target, attribute groups and named metadata.
#include "format/llvm/metadata.h"
#include "format/llvm/read/rows.h"

static void add_features(Module *module, Str list) {
  for (const char *at = list.at, *end = at + list.length, *comma; at < end; at = comma + 1) {
    comma = memchr(at, ',', (size_t)(end - at));
    if (!comma) comma = end;
    Str feature = str_between(at, comma);
    bool is_new = feature.length > 1;
    FOR_EACH(const Str, known, module->object.features) is_new &= !str_equal(*known, feature);
    if (is_new) vec_push(&module->arena, &module->object.features, feature);
  }
}

static Str read_string(Scanner *in) { return ll_unescape(&in->module->arena, ll_scan_string(in)); }

void ll_read_link_attribute(Reader *r, LinkAttributes *attributes) {
  Scanner *in = &r->in;
  if (*in->at != '"') {
    attributes->protects_stack |=
        at_word(in, "ssp") || at_word(in, "sspstrong") || at_word(in, "sspreq");
    ll_skip_atom(in);
    return;
  }
  Str key = ll_scan_string(in), value = accept(in, '=') ? read_string(in) : STR("");
  attributes->reports_calls |= str_starts_with(key, STR("dontcall-"));
  if (str_equal(key, STR("wasm-import-module"))) attributes->import_module = value;
  if (str_equal(key, STR("wasm-import-name"))) attributes->import_name = value;
  if (str_equal(key, STR("wasm-export-name"))) attributes->export_name = value;
  if (str_equal(key, STR("no-prototype"))) attributes->is_unprototyped = true;
  if (str_equal(key, STR("target-cpu"))) in->module->object.cpu = value;
  if (str_equal(key, STR("target-features"))) add_features(in->module, value);
}

static void read_group(Reader *r, LinkAttributes *groups) {
  Scanner *in = &r->in;
  uint32_t group = interner_find(&r->outline->group_names, identifier_text(scan_identifier(in)));
  expect(in, '=');
  expect(in, '{');
  while (!accept(in, '}')) ll_read_link_attribute(r, &groups[group]);
}

static bool next_string(NodeItems *items, Str *text) {
  Scanner item;
  uint32_t end;
  if (!ll_next_item(items, &item, &end) || item.at[0] != '!' || item.at[1] != '"') return false;
  item.at++;
  *text = read_string(&item);
  return true;
}

static void read_custom_section(Module *module, NodeItems items) {
  CustomSection section;
  if (next_string(&items, &section.name) && next_string(&items, &section.contents))
    vec_push(&module->arena, &module->object.sections, section);
}

// A behaviour, a name and a value.
static void read_module_flag(Module *module, NodeItems items) {
  Scanner item;
  uint32_t end;
  Str name, abi;
  if (!ll_next_item(&items, &item, &end) || !next_string(&items, &name)) return;
  if (str_equal(name, STR("target-abi")) && next_string(&items, &abi)) module->object.abi = abi;
  if (str_equal(name, STR("PIC Level")) && ll_next_item(&items, &item, &end) &&
      accept_word(&item, "i32"))
    module->object.is_position_independent = *item.at != '0';
}

static void read_named_nodes(Scanner in, void (*read)(Module *, NodeItems)) {
  if (!accept(&in, '=')) return;
  NodeItems list = ll_node_items(in);
  Scanner node;
  for (uint32_t end; ll_next_item(&list, &node, &end);)
    if (ll_follow_node(&node)) read(in.module, ll_node_items(node));
}

static void read_gap(Reader *r, uint32_t begin, uint32_t end, LinkAttributes *groups) {
  Scanner *in = &r->in;
  ObjectRows *object = &in->module->object;
  for (advance(in, in->text + begin); offset_of(in, in->at) < end;) {
    uint32_t origin = offset_of(in, in->at);
    if (accept_word(in, "attributes")) {
      read_group(r, groups);
    } else if (accept_word(in, "triple")) {
      expect(in, '=');
      object->triple = read_string(in);
    } else if (accept_word(in, "asm")) {
      if (ll_scan_string(in).length && !object->assembly_origin) object->assembly_origin = origin;
    } else if (accept_word(in, "!wasm.custom_sections")) {
      read_named_nodes(*in, read_custom_section);
    } else if (accept_word(in, "!llvm.module.flags")) {
      read_named_nodes(*in, read_module_flag);
    } else if (!accept(in, ':')) { // as in a summary's entry
      ll_skip_atom(in);
    }
  }
}

LinkAttributes *ll_read_preamble(Reader *r) {
  const Outline *outline = r->outline;
  LinkAttributes *groups = NEW_ZEROED(r->scratch, LinkAttributes, outline->groups.count);
  const Definition *definition = outline->syntax->definitions.at;
  uint32_t begin = (uint32_t)(ll_scanner(r->in.module, r->scratch, 0).at - r->in.text);
  FOR_EACH(const Entity, entity, outline->entities) {
    read_gap(r, begin, entity->text.begin, groups);
    begin = entity->kind == ENTITY_DEFINITION ? definition++->body.end : entity->text.end;
  }
  read_gap(r, begin, offset_of(&r->in, r->in.end), groups);
  r->in.module->object.layout = outline->layout_text;
  return groups;
}
