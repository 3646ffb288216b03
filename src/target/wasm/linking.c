// What an object tells the linker, after Linking.md of WebAssembly's tool conventions.
#include "graph/graph.h"
#include "target/wasm/image.h"

enum { LINKING_VERSION = 2, SEGMENT_INFO = 5, INIT_FUNCTIONS, COMDAT_INFO, SYMBOL_TABLE };
enum { FUNCTION_SYMBOL, DATA_SYMBOL, GLOBAL_SYMBOL };
enum { COMDAT_DATA, COMDAT_FUNCTION };
enum { SEGMENT_OF_STRINGS = 1, SEGMENT_RETAINED = 4 };
enum {
  WEAK = 1,
  LOCAL = 2,
  HIDDEN = 4,
  UNDEFINED = 0x10,
  EXPORTED = 0x20,
  EXPLICIT_NAME = 0x40,
  NO_STRIP = 0x80
};

static uint32_t symbol_flags(const Item *item) {
  const SymbolRow *row = &item->row;
  uint32_t flags = row->is_retained ? NO_STRIP : 0;
  if (row->linkage == LINK_INTERNAL || row->linkage == LINK_PRIVATE)
    flags |= LOCAL;
  else if (row->linkage != LINK_EXTERNAL)
    flags |= WEAK;
  if (row->visibility == VISIBLE_HIDDEN) flags |= HIDDEN;
  if (!item_is_defined(item)) return flags | UNDEFINED | (row->import_name.at ? EXPLICIT_NAME : 0);
  return flags | (row->export_name.at ? EXPORTED | NO_STRIP : 0);
}

// The stack pointer comes last.
static void put_symbols(const Image *image, Out *out) {
  put_unsigned(out, image->symbols.count + image->uses_stack_pointer);
  FOR_EACH(const SymbolId, id, image->symbols) {
    const Item *item = item_at(image, *id), *base = item_at(image, item->base);
    uint32_t flags = symbol_flags(item);
    out_char(out, item->flags & SYMBOL_FUNCTION ? FUNCTION_SYMBOL : DATA_SYMBOL);
    put_unsigned(out, flags);
    if (item->flags & SYMBOL_FUNCTION) {
      put_unsigned(out, base->index);
      if (!(flags & UNDEFINED) || flags & EXPLICIT_NAME) put_sized(out, item->row.name);
      continue;
    }
    put_sized(out, item->row.name);
    if (flags & UNDEFINED) continue;
    put_unsigned(out, base->index);
    put_unsigned(out, item->offset);
    put_unsigned(out, base->row.initialiser->size - item->offset);
  }
  if (!image->uses_stack_pointer) return;
  out_char(out, GLOBAL_SYMBOL);
  put_unsigned(out, UNDEFINED);
  put_unsigned(out, 0);
}

static bool is_all_zeros(const Data *data) {
  for (uint64_t i = 0; i < data->stored; i++)
    if (data->bytes[i]) return false;
  return !data->relocations.count;
}

// The linker may merge it with an equal one, or with the end of a longer one.
static bool is_string(const Item *item) {
  const Data *data = item->row.initialiser;
  return item->flags & SYMBOL_READ_ONLY && item->row.is_mergeable && item->row.alignment == 1 &&
         !item->row.section.length && !data->relocations.count && data->size &&
         data->stored == data->size &&
         memchr(data->bytes, 0, data->size) == data->bytes + data->size - 1;
}

static void put_segments(const Image *image, Out *out) {
  put_unsigned(out, image->segments.count);
  FOR_EACH(const SymbolId, id, image->segments) {
    const Item *item = item_at(image, *id);
    Str section = item->row.section, name = section.length ? STR("") : item->row.name;
    if (!section.length)
      section = item->flags & SYMBOL_READ_ONLY        ? STR(".rodata.")
                : is_all_zeros(item->row.initialiser) ? STR(".bss.")
                                                      : STR(".data.");
    put_unsigned(out, section.length + name.length);
    out_str(out, section);
    out_str(out, name);
    put_unsigned(out, (unsigned)__builtin_ctz(item->row.alignment));
    put_unsigned(out, item->row.is_retained ? SEGMENT_RETAINED
                      : is_string(item)     ? SEGMENT_OF_STRINGS
                                            : 0);
  }
}

static void put_constructors(const Image *image, Out *out) {
  put_unsigned(out, image->constructors.count);
  FOR_EACH(const Constructor, constructor, image->constructors) {
    put_unsigned(out, constructor->priority);
    put_unsigned(out, item_at(image, constructor->function)->position);
  }
}

static void put_comdats(const Image *image, Out *out) {
  Interner names = {0};
  ArcVec arcs = {0};
  FOR_EACH(const SymbolId, id, image->symbols) {
    const Item *item = item_at(image, *id);
    if (!item->row.comdat.length || (!item->body && !item->row.initialiser)) continue;
    uint32_t comdat = intern(image->arena, &names, item->row.comdat);
    vec_push(image->arena, &arcs, (Arc){comdat, *id});
  }
  NodeLists members = node_lists_from_arcs(image->arena, names.strings.count, arcs.at, arcs.count);
  put_unsigned(out, names.strings.count);
  for (uint32_t comdat = 0; comdat < names.strings.count; comdat++) {
    put_sized(out, names.strings.at[comdat]);
    put_unsigned(out, 0); // flags
    put_unsigned(out, node_list(members, comdat).count);
    FOR_EACH(const Node, id, node_list(members, comdat)) {
      out_char(out, item_at(image, *id)->body ? COMDAT_FUNCTION : COMDAT_DATA);
      put_unsigned(out, item_at(image, *id)->index);
    }
  }
}

static void write_relocations(const Image *image, Str name, const Relocations *relocations,
                              Out *section, Out *out) {
  if (!relocations->fixups.count) return;
  put_sized(section, name);
  put_unsigned(section, relocations->section);
  put_unsigned(section, relocations->fixups.count);
  FOR_EACH(const Fixup, fixup, relocations->fixups) {
    FixupKind kind = fixup->kind;
    out_char(section, (char)kind);
    put_unsigned(section, fixup->offset);
    put_unsigned(section, kind == FIXUP_SIGNATURE       ? fixup->symbol
                          : kind == FIXUP_STACK_POINTER ? image->symbols.count
                                                        : item_at(image, fixup->symbol)->position);
    if ((kind >= FIXUP_ACCESS_OFFSET && kind <= FIXUP_DATA_IN_DATA) ||
        kind == FIXUP_DISTANCE_IN_DATA)
      put_signed(section, fixup->addend);
  }
  put_section(out, 0, section);
}

static void write_features(const Image *image, Out *section, Out *out) {
  const LowerTarget *target = image->target;
  Interner used = {0};
  FOR_EACH(const Str, feature, image->module->object.features)
    if (*feature->at == '+')
      intern(image->arena, &used, (Str){feature->at + 1, feature->length - 1});
  if (target->extends_signs) intern(image->arena, &used, STR("sign-ext"));
  if (target->saturates) intern(image->arena, &used, STR("nontrapping-fptoint"));
  if (target->copies_memory && interner_find(&used, STR("bulk-memory-opt")) == NONE)
    intern(image->arena, &used, STR("bulk-memory"));
  put_sized(section, STR("target_features"));
  put_unsigned(section, used.strings.count + image->assumes_one_thread);
  FOR_EACH(const Str, feature, used.strings) {
    out_char(section, '+');
    put_sized(section, *feature);
  }
  if (image->assumes_one_thread) {
    out_char(section, '-');
    put_sized(section, STR("shared-mem"));
  }
  put_section(out, 0, section);
}

void write_linking(const Image *image, const Relocations *code, const Relocations *data, Out *out) {
  static const struct {
    unsigned id;
    void (*put)(const Image *image, Out *out);
  } parts[] = {{SYMBOL_TABLE, put_symbols},
               {SEGMENT_INFO, put_segments},
               {INIT_FUNCTIONS, put_constructors},
               {COMDAT_INFO, put_comdats}};
  Out section = out_to_memory(image->arena), part = out_to_memory(image->arena);
  put_sized(&section, STR("linking"));
  put_unsigned(&section, LINKING_VERSION);
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    parts[i].put(image, &part);
    put_section(&section, parts[i].id, &part);
  }
  put_section(out, 0, &section);
  write_relocations(image, STR("reloc.CODE"), code, &section, out);
  write_relocations(image, STR("reloc.DATA"), data, &section, out);
  write_features(image, &section, out);
}
