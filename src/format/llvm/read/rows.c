// The rows of globals, aliases and functions.
#include "format/llvm/read/rows.h"
#include "ir/data.h"

typedef struct {
  Reader r;
  Module *module;
  const LinkAttributes *groups;
  // The one at hand.
  Symbol *symbol;
  const Entity *entity;
  SymbolRow *row;
} Describer;

static const struct {
  Str word;
  LinkKind linkage;
} linkages[] = {
#define LINKAGE(word, linkage)                                                                     \
  { {word, sizeof(word) - 1}, linkage }
    LINKAGE("private", LINK_PRIVATE),
    LINKAGE("internal", LINK_INTERNAL),
    LINKAGE("linkonce_odr", LINK_ONCE),
    LINKAGE("linkonce", LINK_ONCE),
    LINKAGE("weak", LINK_WEAK),
    LINKAGE("weak_odr", LINK_WEAK),
    LINKAGE("extern_weak", LINK_WEAK),
    LINKAGE("common", LINK_COMMON),
    LINKAGE("available_externally", LINK_AVAILABLE),
    LINKAGE("appending", LINK_DIRECTIVE)
#undef LINKAGE
};

// Takes in a word that stands before a symbol's type, without moving past it.
static void note_linkage(const Scanner *in, SymbolRow *row) {
  Str word = str_between(in->at, name_end(in->at));
  for (size_t i = 0; i < COUNT_OF(linkages); i++)
    if (str_equal(word, linkages[i].word)) row->linkage = linkages[i].linkage;
  if (at_word(in, "hidden")) row->visibility = VISIBLE_HIDDEN;
  if (at_word(in, "protected")) row->visibility = VISIBLE_PROTECTED;
  row->is_mergeable |= at_word(in, "unnamed_addr");
}

// A first byte of 1 asks that the rest be taken as it is.
static Str linker_name(Arena *arena, Str name) {
  if (name.length && *name.at == '"') name = (Str){name.at + 1, name.length - 2};
  name = ll_unescape(arena, name);
  return name.length && *name.at == '\1' ? (Str){name.at + 1, name.length - 1} : name;
}

// Returns whether one came next.
static bool read_placement(Describer *d) {
  Scanner *in = &d->r.in;
  Arena *arena = &d->module->arena;
  if (accept_word(in, "section")) {
    d->row->section = ll_unescape(arena, ll_scan_string(in));
  } else if (accept_word(in, "align")) {
    uint64_t alignment = ll_scan_alignment(in);
    d->row->alignment = (uint32_t)MIN(alignment, 1U << 31);
  } else if (accept_word(in, "comdat")) {
    bool is_named = accept(in, '(');
    d->row->comdat =
        is_named ? linker_name(arena, identifier_text(scan_identifier(in))) : d->row->name;
    if (is_named) expect(in, ')');
  } else {
    return false;
  }
  return true;
}

static bool before_end(const Describer *d) {
  return offset_of(&d->r.in, d->r.in.at) < d->entity->text.end;
}

static void take_attributes(Describer *d, const LinkAttributes *attributes) {
  SymbolRow *row = d->row;
  if (attributes->import_module.at) row->import_module = attributes->import_module;
  if (attributes->import_name.at) row->import_name = attributes->import_name;
  if (attributes->export_name.at) row->export_name = attributes->export_name;
  row->is_unprototyped |= attributes->is_unprototyped;
  if (attributes->protects_stack && d->entity->kind == ENTITY_DEFINITION)
    row->obstacle = "stack protection";
  if (attributes->reports_calls) row->obstacle = "a function with an error or warning attribute";
}

static void describe_function(Describer *d) {
  Reader *r = &d->r;
  Scanner *in = &r->in;
  SymbolRow *row = d->row;
  const char *convention = NULL;
  while (*in->at != '@') {
    note_linkage(in, row);
    const char *name = ll_read_passing(r, &row->signature.result);
    if (name) convention = name;
  }
  in->at = in->text + d->entity->parameters;
  row->obstacle = ll_read_signature(r, &d->module->arena, d->entity->signature, &row->signature);
  if (convention) row->obstacle = convention;
  LinkAttributes own = {0};
  while (before_end(d)) {
    row->is_mergeable |= at_word(in, "unnamed_addr");
    if (at_word(in, "prefix") || at_word(in, "prologue")) row->obstacle = "data among its code";
    if (*in->at == '#') {
      uint32_t group =
          interner_find(&r->outline->group_names, identifier_text(scan_identifier(in)));
      if (group != NONE) take_attributes(d, &d->groups[group]);
    } else if (!read_placement(d)) {
      ll_read_link_attribute(r, &own);
    }
  }
  take_attributes(d, &own);
}

static void describe_alias(Describer *d) {
  Relocation address;
  ll_read_type(&d->r);
  expect(&d->r.in, ',');
  if (!ll_read_address(&d->r, &address) || address.symbol == NONE || address.minus != NONE ||
      address.block != NONE) {
    d->row->obstacle = "an alias of anything but a symbol plus an offset";
    return;
  }
  d->row->aliasee = address.symbol;
  d->row->alias_offset = address.addend;
}

static void describe_initialiser(Describer *d) {
  Scanner *in = &d->r.in;
  d->row->initialiser = NEW(&d->module->arena, Data);
  if (ll_read_data(&d->r, &d->module->arena, d->symbol->type, d->row->initialiser)) return;
  d->row->obstacle = "an initialiser that is not bytes and addresses";
  in->at = in->text + d->entity->initialiser;
  ll_skip_constant(&d->r);
}

static void describe_global(Describer *d) {
  Scanner *in = &d->r.in;
  while (!accept_word(in, "global") && !accept_word(in, "constant")) {
    if (accept_word(in, "alias")) {
      describe_alias(d);
      return;
    }
    if (at_word(in, "ifunc")) {
      d->row->obstacle = "an ifunc";
      return;
    }
    if (at_word(in, "addrspace") && ll_read_address_space(&d->r, 0))
      d->row->obstacle = "another address space";
    if (at_word(in, "global") || at_word(in, "constant")) continue;
    note_linkage(in, d->row);
    ll_skip_atom(in);
  }
  ll_read_type(&d->r);
  if (d->entity->initialiser) describe_initialiser(d);
  LinkAttributes ignored = {0};
  while (before_end(d))
    if (!read_placement(d)) ll_read_link_attribute(&d->r, &ignored);
  if (str_equal(d->row->section, STR("llvm.metadata"))) d->row->linkage = LINK_DIRECTIVE;
}

// An array of a priority, a function and perhaps a comdat's key.
static void list_constructors(Module *module, const Symbol *list, ConstructorVec *constructors) {
  const Type *array = type_at(&module->types, list->type);
  if (array->kind != KIND_ARRAY) return;
  const Type *entry = type_at(&module->types, array->element);
  if (entry->kind != KIND_STRUCT || entry->count < 2 || !entry->size) return;
  const Data *data = list->row->initialiser;
  FOR_EACH(const Relocation, address, data->relocations) {
    if (address->offset % entry->size != entry->offsets[1]) continue;
    uint64_t priority = data_load(module, data, address->offset - entry->offsets[1], TYPE_I32);
    vec_push(&module->arena, constructors, (Constructor){(uint32_t)priority, address->symbol});
  }
}

static void follow_directive(Module *module, const Symbol *list) {
  if (!list->row->initialiser) return;
  if (str_equal(list->name, STR("llvm.global_ctors")))
    list_constructors(module, list, &module->object.constructors);
  if (str_equal(list->name, STR("llvm.global_dtors")))
    list_constructors(module, list, &module->object.destructors);
  if (!str_equal(list->name, STR("llvm.used"))) return;
  FOR_EACH(const Relocation, address, list->row->initialiser->relocations)
    symbol_describe(module, address->symbol)->is_retained = true;
}

static void describe_symbols(Module *module, Arena *scratch) {
  Describer d = {.r = reader_within(module, scratch, NULL), .module = module};
  const Outline *outline = d.r.outline;
  d.groups = ll_read_preamble(&d.r);
  for (SymbolId id = 0; id < outline->entities.count; id++) {
    d.symbol = symbol_at(module, id);
    d.entity = &outline->entities.at[id];
    d.row = symbol_describe(module, id);
    d.row->origin = outline->syntax->symbol_names.at[id].begin;
    d.row->name = linker_name(&module->arena, d.symbol->name);
    if (d.symbol->flags & SYMBOL_REMOVED) continue;
    advance(&d.r.in, d.r.in.text + d.entity->text.begin);
    if (d.entity->kind == ENTITY_GLOBAL)
      describe_global(&d);
    else
      describe_function(&d);
    if (d.row->linkage == LINK_DIRECTIVE) follow_directive(module, d.symbol);
  }
}

void ll_describe_module(Module *module) {
  Trap trap;
  if (TRAP_SET(module->context, &trap)) describe_symbols(module, &trap.scratch);
  trap_propagate(&trap);
}
