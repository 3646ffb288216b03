// Chooses the symbols that the output needs, and numbers them.
#include "target/wasm/image.h"

// In a finished module, no object has the address 0, and the stack comes first.
enum { FIRST_ADDRESS = 16, LONGEST_ALIAS_CHAIN = 64 };

void image_refuse(const Image *image, SymbolId about, const char *what) {
  const SymbolRow *row = &item_at(image, about)->row;
  fail_at(image->module->context, SL_ERROR_UNSUPPORTED, module_locate(image->module, row->origin),
          "cannot compile @%.*s to %s: %s is not supported", STR_ARGS(row->name),
          image->target->name, what);
}

SymbolId image_add_item(Image *image, Item item) {
  item.position = NONE;
  item.base = image->items.count;
  vec_push(image->arena, &image->items, item);
  return item.base;
}

static void add_symbol(Image *image, const Symbol *symbol, const Body *body) {
  Item item = {.row = *symbol->row, .flags = symbol->flags, .body = body};
  if (item.row.linkage == LINK_AVAILABLE) {
    item.row.linkage = LINK_EXTERNAL;
    item.row.initialiser = NULL;
  }
  if (item.row.initialiser && !item.row.alignment)
    item.row.alignment = MAX(type_at(&image->module->types, symbol->type)->alignment, 1);
  image_add_item(image, item);
}

static void resolve_alias(Image *image, SymbolId id) {
  Item *alias = item_at(image, id);
  const Item *base = alias;
  int64_t offset = 0;
  for (unsigned i = 0; base->flags & SYMBOL_ALIAS; i++) {
    if (base->row.obstacle || i == LONGEST_ALIAS_CHAIN)
      image_refuse(image, id,
                   base->row.obstacle ? base->row.obstacle : "so long a chain of aliases");
    offset += base->row.alias_offset;
    base = item_at(image, base->row.aliasee);
  }
  if (!item_is_defined(base) || offset < 0 ||
      (uint64_t)offset > (base->body ? 0 : base->row.initialiser->size))
    image_refuse(image, id, "an alias of what is not defined here");
  alias->base = base->base;
  alias->offset = (uint32_t)offset;
  alias->flags |= base->flags & SYMBOL_FUNCTION;
}

// Such a global is a message for the linker or the host, and takes no memory.
static void take_special_section(Image *image, SymbolId id) {
  Item *item = item_at(image, id);
  Str section = item->row.section, custom = STR(".custom_section."),
      constructors = STR(".init_array");
  const Data *data = item->row.initialiser;
  if (str_starts_with(section, custom)) {
    if (data->relocations.count) image_refuse(image, id, "an address in a custom section");
    char *bytes = arena_filled(image->arena, data->size, 0);
    if (data->stored) memcpy(bytes, data->bytes, data->stored);
    vec_push(image->arena, &image->sections,
             (CustomSection){{section.at + custom.length, section.length - custom.length},
                             {bytes, data->size}});
  } else if (str_starts_with(section, constructors)) {
    uint32_t priority = section.length > constructors.length ? 0 : UINT16_MAX;
    for (size_t i = constructors.length + 1; i < section.length; i++)
      priority = priority * 10 + (uint32_t)(section.at[i] - '0');
    FOR_EACH(const Relocation, address, data->relocations)
      vec_push(image->arena, &image->constructors, (Constructor){priority, address->symbol});
  } else {
    return;
  }
  item->row.linkage = LINK_DIRECTIVE;
  item->row.initialiser = NULL;
}

// Makes the global an alias of a new place at the end of `whole`.
static void reserve_in(Image *image, SymbolId id, SymbolId whole) {
  SymbolRow *part = &item_at(image, id)->row, *row = &item_at(image, whole)->row;
  uint64_t offset = (row->initialiser->size + part->alignment - 1) & -(uint64_t)part->alignment;
  if (MAX(offset, part->initialiser->size) > INT32_MAX) image_refuse(image, id, "so much data");
  row->initialiser->size = offset + part->initialiser->size;
  row->alignment = MAX(row->alignment, part->alignment);
  row->is_retained |= part->is_retained;
  part->aliasee = whole;
  part->alias_offset = (int64_t)offset;
  item_at(image, id)->flags |= SYMBOL_ALIAS;
}

static void move_initialiser(Image *image, SymbolId id) {
  SymbolRow *part = &item_at(image, id)->row;
  const Data *own = part->initialiser;
  Data *data = item_at(image, part->aliasee)->row.initialiser;
  uint64_t offset = (uint64_t)part->alias_offset;
  if (own->stored)
    memcpy(data_reach(image->arena, data, offset + own->stored) + offset, own->bytes, own->stored);
  FOR_EACH(const Relocation, address, own->relocations) {
    Relocation moved = *address;
    moved.offset += offset;
    if (moved.minus == id) moved.minus = part->aliasee, moved.addend -= part->alias_offset;
    vec_push(image->arena, &data->relocations, moved);
  }
  part->initialiser = NULL;
}

// Programs walk a named section as one table. So its globals become one segment, which the linker
// keeps whole and in order. A comdat's member has to stay apart.
static void join_sections(Image *image) {
  Interner names = {0};
  IdVec parts = {0};
  SymbolId first_whole = image->items.count;
  for (SymbolId id = 0; id < first_whole; id++) {
    const SymbolRow *row = &item_at(image, id)->row;
    if (!row->initialiser || !row->section.length || row->comdat.length || row->obstacle ||
        row->linkage == LINK_DIRECTIVE)
      continue;
    SymbolId whole = first_whole + intern(image->arena, &names, row->section);
    if (whole == image->items.count)
      image_add_item(image, (Item){.row = {.name = row->section,
                                           .section = row->section,
                                           .linkage = LINK_PRIVATE,
                                           .origin = row->origin,
                                           .initialiser = NEW(image->arena, Data)}});
    reserve_in(image, id, whole);
    vec_push(image->arena, &parts, id);
  }
  FOR_EACH(const SymbolId, id, parts) move_initialiser(image, *id);
}

static void keep(Image *image, SymbolId id) {
  Item *item = item_at(image, id);
  if (item->position != NONE || (item->row.linkage == LINK_DIRECTIVE && item->row.is_retained))
    return;
  if (item->row.obstacle) image_refuse(image, id, item->row.obstacle);
  if (item->row.linkage == LINK_DIRECTIVE)
    image_refuse(image, id, "the address of what takes no memory");
  if (id < image->module->symbols.count && symbol_at(image->module, id)->intrinsic)
    image_refuse(image, id, "the address of an intrinsic");
  item->position = image->symbols.count;
  vec_push(image->arena, &image->symbols, id);
}

static void keep_data(Image *image, const Data *data) {
  FOR_EACH(const Relocation, address, data->relocations)
    if (!is_label_offset(address)) keep(image, address->symbol);
}

static void keep_what_it_names(Image *image, SymbolId id) {
  const Item *item = item_at(image, id);
  keep(image, item->base);
  if (item->row.initialiser) keep_data(image, item->row.initialiser);
  image->assumes_one_thread |=
      item->flags & SYMBOL_THREAD_LOCAL || (item->body && item->body->had_atomics);
  if (!item->body) return;
  FOR_EACH(const Fixup, fixup, item->body->fixups) {
    image->uses_stack_pointer |= fixup->kind == FIXUP_STACK_POINTER;
    image->uses_table |= fixup->kind == FIXUP_SIGNATURE;
    if (fixup->kind != FIXUP_STACK_POINTER && fixup->kind != FIXUP_SIGNATURE)
      keep(image, fixup->symbol);
  }
}

static bool is_root(const Item *item) {
  bool is_discardable = item->row.linkage == LINK_INTERNAL || item->row.linkage == LINK_PRIVATE ||
                        item->row.linkage == LINK_ONCE;
  return item_is_defined(item) &&
         (!is_discardable || item->row.is_retained || item->row.export_name.at);
}

// By item: the next member of its comdat, in a ring; else itself.
static SymbolId *link_comdats(const Image *image) {
  SymbolId *next = NEW_ARRAY(image->arena, SymbolId, image->items.count);
  Interner names = {0};
  IdVec firsts = {0};
  for (SymbolId id = 0; id < image->items.count; id++) {
    const Item *item = item_at(image, id);
    next[id] = id;
    if (!item_is_defined(item)) continue;
    Str name = item_at(image, item->base)->row.comdat;
    if (!name.length) continue;
    uint32_t comdat = intern(image->arena, &names, name);
    if (comdat >= firsts.count) vec_push(image->arena, &firsts, id);
    SWAP(SymbolId, next[id], next[firsts.at[comdat]]);
  }
  return next;
}

// The order owes nothing to the ids of the symbols that threads have added.
static void choose_symbols(Image *image) {
  const SymbolId *next_in_comdat = link_comdats(image);
  for (SymbolId id = 0; id < image->items.count; id++) {
    const Item *item = item_at(image, id);
    if (item->row.linkage != LINK_DIRECTIVE) {
      if (is_root(item)) keep(image, id);
    } else if (item->row.initialiser && str_equal(item->row.name, STR("llvm.compiler.used"))) {
      FOR_EACH(const Relocation, address, item->row.initialiser->relocations)
        if (item_at(image, address->symbol)->row.linkage != LINK_DIRECTIVE)
          keep(image, address->symbol);
    }
  }
  FOR_EACH(const Constructor, constructor, image->constructors) keep(image, constructor->function);
  for (uint32_t i = 0; i < image->symbols.count; i++) {
    keep(image, next_in_comdat[image->symbols.at[i]]);
    keep_what_it_names(image, image->symbols.at[i]);
  }
}

Str image_signature(Image *image, SymbolId id) {
  Item *item = item_at(image, item_at(image, id)->base);
  if (item->signature.at) return item->signature;
  FlatSignature flat = signature_flattened(image->module, image->arena, &item->row.signature);
  return item->signature = wasm_signature(image->module, image->arena, flat.result, flat.params.at,
                                          flat.params.count);
}

static void place_segment(Image *image, SymbolId id, uint64_t *end) {
  Item *item = item_at(image, id);
  uint64_t address = (*end + item->row.alignment - 1) & -(uint64_t)item->row.alignment;
  *end = address + item->row.initialiser->size;
  if (item->row.initialiser->size > INT32_MAX || *end > UINT32_MAX - WASM_PAGE_SIZE)
    image_refuse(image, id, "so much data");
  item->address = (uint32_t)address;
  item->index = image->segments.count;
  vec_push(image->arena, &image->segments, id);
}

static void number_symbols(Image *image) {
  uint64_t end = !image->is_finished         ? 0
                 : image->uses_stack_pointer ? FINISHED_STACK_SIZE
                                             : FIRST_ADDRESS;
  FOR_EACH(const SymbolId, id, image->symbols) {
    Item *item = item_at(image, *id);
    if (item->flags & SYMBOL_FUNCTION && item->row.export_name.at && item_is_defined(item))
      vec_push(image->arena, &image->exports, *id);
    if (item->flags & SYMBOL_ALIAS) continue;
    if (item->flags & SYMBOL_FUNCTION) {
      IdVec *list = item->body ? &image->functions : &image->imports;
      item->type = intern(image->arena, &image->types, image_signature(image, *id));
      item->index = list->count;
      vec_push(image->arena, list, *id);
    } else if (item->row.initialiser) {
      place_segment(image, *id, &end);
    } else if (image->is_finished) {
      image_refuse(image, *id, "a global of another module");
    }
  }
  image->memory_end = (uint32_t)end;
  FOR_EACH(const SymbolId, id, image->functions) item_at(image, *id)->index += image->imports.count;
}

static void give_table_slot(Image *image, SymbolId id) {
  Item *function = item_at(image, item_at(image, id)->base);
  if (function->address) return;
  if (passes_half(image->module, image->arena, &function->row.signature))
    image_refuse(image, id, "the address of a function that passes a `half`");
  vec_push(image->arena, &image->table, function->base);
  function->address = image->table.count;
  image->uses_table = true;
}

static void number_references(Image *image) {
  FOR_EACH(const SymbolId, id, image->functions) {
    const Body *body = item_at(image, *id)->body;
    FOR_EACH(const Str, signature, body->signatures)
      intern(image->arena, &image->types, *signature);
    FOR_EACH(const Fixup, fixup, body->fixups)
      if (fixup->kind == FIXUP_FUNCTION_CONSTANT) give_table_slot(image, fixup->symbol);
  }
  FOR_EACH(const SymbolId, id, image->segments)
    FOR_EACH(const Relocation, address, item_at(image, *id)->row.initialiser->relocations)
      if (data_fixup(image, *id, address).kind == FIXUP_FUNCTION_IN_DATA)
        give_table_slot(image, address->symbol);
}

void image_build(Image *image, Body *const *bodies, uint32_t count) {
  const Module *module = image->module;
  FOR_EACH(const CustomSection, section, module->object.sections)
    vec_push(image->arena, &image->sections, *section);
  FOR_EACH(const Constructor, each, module->object.constructors)
    vec_push(image->arena, &image->constructors, *each);
  vec_reserve(image->arena, &image->items, module->symbols.count);
  for (SymbolId id = 0; id < module->symbols.count; id++) {
    add_symbol(image, symbol_at(module, id), id < count ? bodies[id] : NULL);
    if (item_at(image, id)->flags & SYMBOL_REMOVED) {
      item_at(image, id)->flags &= ~SYMBOL_ALIAS;
      item_at(image, id)->row.initialiser = NULL;
    }
    if (item_at(image, id)->row.initialiser) take_special_section(image, id);
  }
  join_sections(image);
  for (SymbolId id = 0; id < module->symbols.count; id++)
    if (item_at(image, id)->flags & SYMBOL_ALIAS) resolve_alias(image, id);
  if (!image->is_finished) image_add_startup(image);
  choose_symbols(image);
  number_symbols(image);
  number_references(image);
}

int64_t fixup_value(const Image *image, const Body *body, Fixup fixup) {
  if (fixup.kind == FIXUP_SIGNATURE)
    return interner_find(&image->types, body->signatures.at[fixup.symbol]);
  if (fixup.symbol == NONE) return fixup.addend;
  const Item *item = item_at(image, fixup.symbol), *base = item_at(image, item->base);
  if (fixup.kind == FIXUP_CALL) return base->index;
  uint32_t address = base->address + item->offset + (uint32_t)fixup.addend;
  return fixup.kind == FIXUP_ACCESS_OFFSET ? (int64_t)address : (int32_t)address;
}

Fixup data_fixup(const Image *image, SymbolId owner, const Relocation *address) {
  Fixup fixup = {(uint32_t)address->offset, FIXUP_DATA_IN_DATA, address->symbol,
                 (int32_t)address->addend};
  if (is_label_offset(address))
    return (Fixup){fixup.offset, fixup.kind, NONE, (int32_t)label_offset(image->target, address)};
  bool is_function =
      address->symbol != NONE && item_at(image, address->symbol)->flags & SYMBOL_FUNCTION;
  if (address->symbol == NONE || address->block != NONE || address->size < 4 ||
      (is_function && address->addend))
    image_refuse(image, owner, "this arithmetic on addresses in an initialiser");
  if (address->minus == NONE) {
    if (is_function) fixup.kind = FIXUP_FUNCTION_IN_DATA;
    return fixup;
  }
  if (address->minus != owner || is_function || address->size != 4)
    image_refuse(image, owner, "the distance between two symbols in an initialiser");
  return (Fixup){fixup.offset, FIXUP_DISTANCE_IN_DATA, fixup.symbol,
                 (int32_t)((uint32_t)fixup.addend + fixup.offset)};
}

Str image_data(const Image *image, SymbolId id) {
  const Item *item = item_at(image, id);
  const Data *data = item->row.initialiser;
  if (!data->relocations.count) return (Str){(const char *)data->bytes, data->stored};
  const Relocation *last = &vec_last(&data->relocations);
  size_t size = MAX(data->stored, last->offset + last->size);
  char *bytes = arena_filled(image->arena, size, 0);
  if (data->stored) memcpy(bytes, data->bytes, data->stored);
  FOR_EACH(const Relocation, address, data->relocations) {
    Fixup fixup = data_fixup(image, id, address);
    int64_t value = fixup_value(image, NULL, fixup);
    if (fixup.kind == FIXUP_DISTANCE_IN_DATA) value -= item->address + fixup.offset;
    if (fixup.symbol != NONE) value = (uint32_t)value;
    for (uint32_t i = 0; i < address->size; i++)
      bytes[address->offset + i] = (char)(value >> 8 * i);
  }
  return (Str){bytes, size};
}
