// A module or an object in the binary format. An object imports its memory, table and stack
// pointer, and pads each number that the linker will rewrite.
#include "target/wasm/image.h"

enum {
  CUSTOM,
  TYPES,
  IMPORTS,
  FUNCTIONS,
  TABLES,
  MEMORIES,
  GLOBALS,
  EXPORTS,
  ELEMENTS = 9,
  CODE,
  DATA
};
enum { AS_FUNCTION, AS_TABLE, AS_MEMORY, AS_GLOBAL };
enum { FUNCTION_REFERENCE = 0x70, MUTABLE = 1, PADDED_SIZE = 5 };

typedef struct {
  const Image *image;
  Out *out;
  Out section;
  uint32_t section_count;
  Relocations code, data;
} Writer;

static void end_section(Writer *w, unsigned id) {
  put_section(w->out, id, &w->section);
  w->section_count++;
}

static void put_constant_expression(Out *out, uint32_t number) {
  put_op(out, W_I32_CONST);
  put_signed(out, (int32_t)number);
  put_op(out, W_END);
}

static void put_type_of(Writer *w, unsigned kind) {
  const Image *image = w->image;
  Out *out = &w->section;
  if (kind == AS_GLOBAL) {
    out_char(out, wasm_type_code(TYPE_I32));
    out_char(out, MUTABLE);
    return;
  }
  if (kind == AS_TABLE) out_char(out, FUNCTION_REFERENCE);
  out_char(out, 0); // no maximum
  put_unsigned(out, kind == AS_TABLE ? image->table.count + 1 : image_pages(image));
}

static void import_from_linker(Writer *w, Str name, unsigned kind) {
  put_sized(&w->section, STR("env"));
  put_sized(&w->section, name);
  out_char(&w->section, (char)kind);
  put_type_of(w, kind);
}

static void write_imports(Writer *w) {
  const Image *image = w->image;
  put_unsigned(&w->section,
               image->imports.count +
                   (image->is_finished ? 0 : 1 + image->uses_stack_pointer + image->uses_table));
  if (!image->is_finished) {
    import_from_linker(w, STR("__linear_memory"), AS_MEMORY);
    if (image->uses_stack_pointer) import_from_linker(w, STR("__stack_pointer"), AS_GLOBAL);
    if (image->uses_table) import_from_linker(w, STR("__indirect_function_table"), AS_TABLE);
  }
  FOR_EACH(const SymbolId, id, image->imports) {
    const Item *item = item_at(image, *id);
    put_sized(&w->section, import_module(item));
    put_sized(&w->section, import_name(item));
    out_char(&w->section, AS_FUNCTION);
    put_unsigned(&w->section, item->type);
  }
  end_section(w, IMPORTS);
}

static void define_one(Writer *w, unsigned kind, unsigned section) {
  put_unsigned(&w->section, 1);
  put_type_of(w, kind);
  if (kind == AS_GLOBAL) put_constant_expression(&w->section, FINISHED_STACK_SIZE);
  end_section(w, section);
}

static void write_declarations(Writer *w) {
  const Image *image = w->image;
  Out *out = &w->section;
  put_unsigned(out, image->types.strings.count);
  FOR_EACH(const Str, type, image->types.strings) out_str(out, *type);
  end_section(w, TYPES);
  write_imports(w);
  put_unsigned(out, image->functions.count);
  FOR_EACH(const SymbolId, id, image->functions) put_unsigned(out, item_at(image, *id)->type);
  end_section(w, FUNCTIONS);
  if (image->is_finished) {
    if (image->uses_table) define_one(w, AS_TABLE, TABLES);
    define_one(w, AS_MEMORY, MEMORIES);
    if (image->uses_stack_pointer) define_one(w, AS_GLOBAL, GLOBALS);
  }
  if (image->exports.count) {
    put_unsigned(out, image->exports.count);
    FOR_EACH(const SymbolId, id, image->exports) {
      put_sized(out, item_at(image, *id)->row.export_name);
      out_char(out, AS_FUNCTION);
      put_unsigned(out, item_at(image, item_at(image, *id)->base)->index);
    }
    end_section(w, EXPORTS);
  }
  if (!image->table.count) return;
  put_unsigned(out, 1);
  out_char(out, 0); // of table 0
  put_constant_expression(out, 1);
  put_unsigned(out, image->table.count);
  FOR_EACH(const SymbolId, id, image->table) put_unsigned(out, item_at(image, *id)->index);
  end_section(w, ELEMENTS);
}

static void put_padded(Out *out, int64_t number) {
  for (unsigned i = 1; i < PADDED_SIZE; i++, number >>= 7) out_char(out, (char)(number | 0x80));
  out_char(out, (char)(number & 0x7f));
}

static void put_body(Writer *w, const Body *body, Out *out) {
  const Image *image = w->image;
  uint32_t done = 0;
  out_str(out, body->locals);
  FOR_EACH(const Fixup, fixup, body->fixups) {
    out_str(out, (Str){body->code.at + done, fixup->offset - done});
    done = fixup->offset;
    int64_t value = fixup_value(image, body, *fixup);
    if (!image->is_finished) {
      vec_push(image->arena, &w->code.fixups,
               (Fixup){(uint32_t)out_text(out).length, fixup->kind,
                       fixup->kind == FIXUP_SIGNATURE ? (uint32_t)value : fixup->symbol,
                       fixup->addend});
      put_padded(out, value);
    } else if (fixup->kind == FIXUP_FUNCTION_CONSTANT || fixup->kind == FIXUP_DATA_CONSTANT) {
      put_signed(out, value);
    } else {
      put_unsigned(out, (uint64_t)value);
    }
  }
  out_str(out, (Str){body->code.at + done, body->code.length - done});
}

static void write_code(Writer *w) {
  const Image *image = w->image;
  Out unsized = out_to_memory(image->arena);
  put_unsigned(&w->section, image->functions.count);
  FOR_EACH(const SymbolId, id, image->functions) {
    const Body *body = item_at(image, *id)->body;
    if (image->is_finished) {
      put_body(w, body, &unsized);
      put_sized(&w->section, out_text(&unsized));
      out_clear(&unsized);
    } else {
      put_unsigned(&w->section, body->locals.length + body->code.length +
                                    (size_t)PADDED_SIZE * body->fixups.count);
      put_body(w, body, &w->section);
    }
  }
  w->code.section = w->section_count;
  end_section(w, CODE);
}

// A finished module leaves out the zeros at the end, since memory starts with them.
static uint64_t segment_size(const Image *image, SymbolId id) {
  const Data *data = item_at(image, id)->row.initialiser;
  return image->is_finished && !data->relocations.count ? data->stored : data->size;
}

static Str segment_header(Writer *w, SymbolId id) {
  out_clear(&w->section);
  out_char(&w->section, 0); // of memory 0
  put_constant_expression(&w->section, item_at(w->image, id)->address);
  put_unsigned(&w->section, segment_size(w->image, id));
  return out_text(&w->section);
}

// The section can be huge and nearly all zeros, so it is measured first and never gathered.
static void write_data(Writer *w) {
  const Image *image = w->image;
  put_unsigned(&w->section, image->segments.count);
  uint64_t size = out_text(&w->section).length;
  FOR_EACH(const SymbolId, id, image->segments) {
    size += segment_header(w, *id).length;
    FOR_EACH(const Relocation, address, item_at(image, *id)->row.initialiser->relocations) {
      Fixup fixup = data_fixup(image, *id, address);
      fixup.offset += (uint32_t)size;
      if (fixup.symbol != NONE) vec_push(image->arena, &w->data.fixups, fixup);
    }
    size += segment_size(image, *id);
  }
  out_char(w->out, DATA);
  put_unsigned(w->out, size);
  put_unsigned(w->out, image->segments.count);
  FOR_EACH(const SymbolId, id, image->segments) {
    out_str(w->out, segment_header(w, *id));
    Str bytes = image_data(image, *id);
    out_str(w->out, bytes);
    for (uint64_t left = segment_size(image, *id) - bytes.length; left;
         left -= MIN(left, WASM_PAGE_SIZE))
      out_repeat(w->out, 0, MIN(left, WASM_PAGE_SIZE));
  }
  out_clear(&w->section);
  w->data.section = w->section_count++;
}

void image_write_binary(const Image *image, Out *out) {
  Writer w = {image, out, .section = out_to_memory(image->arena)};
  out_str(out, STR("\0asm\1\0\0\0"));
  write_declarations(&w);
  write_code(&w);
  if (image->segments.count) write_data(&w);
  FOR_EACH(const CustomSection, section, image->sections) {
    put_sized(&w.section, section->name);
    out_str(&w.section, section->contents);
    end_section(&w, CUSTOM);
  }
  if (!image->is_finished) write_linking(image, &w.code, &w.data, out);
}
