// A module in the text format, which is read back from the binary code. That format has no place
// for what a linker needs, so an object shows its addresses as comments.
#include "ir/value.h"
#include "target/wasm/image.h"

static const char *const op_names[WASM_OP_END] = {
#define WASM_OP(id, name, code, immediate) [code] = (name),
#include "target/wasm/ops.def"
#undef WASM_OP
};

enum { DEEPEST_INDENT = 20, LONGEST_NAME = 100 }; // these keep the text linear in size

typedef struct {
  const Image *image;
  Out *out;
  const Body *body;
  const uint8_t *at;
  uint32_t fixups_done;
} Printer;

static uint64_t take_unsigned(Printer *p) {
  uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    number |= (uint64_t)(*p->at & 0x7f) << shift;
    if (*p->at++ < 0x80) return number;
  }
}

static int64_t take_signed(Printer *p) {
  const uint8_t *begin = p->at;
  uint64_t bits = take_unsigned(p);
  return sign_extend(bits, 7 * (uint32_t)(p->at - begin));
}

static void show_string(Out *out, Str text) {
  out_char(out, '"');
  for (size_t i = 0; i < text.length; i++) {
    unsigned char byte = (unsigned char)text.at[i];
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
      out_char(out, (char)byte);
    else
      out_str(
          out,
          (Str){(char[]){'\\', "0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]}, 3});
  }
  out_char(out, '"');
}

// A name that cannot be written as it is, or may not be the only one, gains a number.
static void show_name(const Printer *p, SymbolId id) {
  const Item *item = item_at(p->image, id);
  Str name = item->row.name;
  bool is_exact = name.length && name.length <= LONGEST_NAME &&
                  (id < p->image->module->symbols.count || item->row.linkage != LINK_PRIVATE);
  out_char(p->out, '$');
  for (size_t i = 0; i < MIN(name.length, LONGEST_NAME); i++) {
    char letter = name.at[i];
    bool is_kept = letter > ' ' && letter <= '~' && !strchr("\"(),;[]{}/", letter);
    out_char(p->out, is_kept ? letter : '_');
    is_exact &= is_kept;
  }
  if (!is_exact) out_printf(p->out, "/%u", item->position);
}

static const char *type_name(uint8_t code) {
  static const char *const names[] = {" i32", " i64", " f32", " f64"};
  return names[wasm_type_code(TYPE_I32) - code];
}

static void show_signature(const Printer *outer, Str signature) {
  Printer p = {.at = (const uint8_t *)signature.at + 1};
  for (unsigned part = 0; part < 2; part++) {
    uint64_t count = take_unsigned(&p);
    if (!count) continue;
    out_cstr(outer->out, part ? " (result" : " (param");
    while (count--) out_cstr(outer->out, type_name(*p.at++));
    out_char(outer->out, ')');
  }
}

// In hexadecimal, which is exact and owes nothing to the locale.
static void show_float(Printer *p, unsigned size) {
  uint64_t bits = 0;
  for (unsigned i = 0; i < size; i++) bits |= (uint64_t)*p->at++ << 8 * i;
  unsigned fraction_bits = size == 4 ? 23 : 52;
  int bias = size == 4 ? 127 : 1023, exponent = (int)(bits >> fraction_bits) & (2 * bias + 1),
      digits = 13;
  unsigned long long fraction = low_bits(bits, fraction_bits);
  out_cstr(p->out, bits >> (size == 4 ? 31 : 63) ? " -" : " ");
  if (exponent > 2 * bias && fraction) {
    out_printf(p->out, "nan:0x%llx", fraction);
  } else if (exponent > 2 * bias) {
    out_cstr(p->out, "inf");
  } else if (!exponent && !fraction) {
    out_char(p->out, '0');
  } else {
    for (fraction <<= 52 - fraction_bits; digits > 1 && !(fraction & 0xf); digits--) fraction >>= 4;
    out_printf(p->out, "0x%d.%0*llxp%+d", exponent != 0, digits, fraction, MAX(exponent, 1) - bias);
  }
}

static const Fixup *take_fixup(Printer *p) {
  const Fixup *next =
      p->fixups_done < p->body->fixups.count ? &p->body->fixups.at[p->fixups_done] : NULL;
  if (!next || p->body->code.at + next->offset != (const char *)p->at) return NULL;
  p->fixups_done++;
  return next;
}

static void show_address_comment(const Printer *p, const Fixup *fixup) {
  if (!fixup) return;
  out_cstr(p->out, " ;; ");
  show_name(p, fixup->symbol);
  if (fixup->addend) out_printf(p->out, "%+d", fixup->addend);
}

static unsigned natural_alignment(WasmOp op) {
  const char *name = op_names[op], *width = strpbrk(name + strlen("i32"), "138");
  return !width ? 2 + (name[1] == '6') : *width == '8' ? 0 : *width == '1' ? 1 : 2;
}

static void show_access(Printer *p, WasmOp op) {
  unsigned alignment = *p->at++;
  const Fixup *fixup = take_fixup(p);
  uint64_t offset = fixup ? (uint64_t)fixup_value(p->image, p->body, *fixup) : take_unsigned(p);
  if (offset) {
    out_cstr(p->out, " offset=");
    out_u64(p->out, offset);
  }
  if (alignment != natural_alignment(op)) out_printf(p->out, " align=%u", 1U << alignment);
  show_address_comment(p, fixup);
}

static void show_immediates(Printer *p, WasmOp op) {
  Immediate kind = wasm_immediates[op];
  const Fixup *fixup = kind != IMMEDIATE_ACCESS ? take_fixup(p) : NULL;
  switch (kind) {
  case IMMEDIATE_NOTHING: break;
  case IMMEDIATE_MEMORIES: p->at += 2; break;
  case IMMEDIATE_SIGNATURE:
    show_signature(p, p->body->signatures.at[fixup->symbol]); // fall through
  case IMMEDIATE_NO_RESULT:
  case IMMEDIATE_MEMORY: p->at++; break;
  case IMMEDIATE_ACCESS: show_access(p, op); break;
  case IMMEDIATE_FLOAT: show_float(p, op == W_F32_CONST ? 4 : 8); break;
  case IMMEDIATE_INDEX:
  case IMMEDIATE_TABLE:
    for (uint64_t count = kind == IMMEDIATE_TABLE ? take_unsigned(p) + 1 : 1; count--;) {
      out_char(p->out, ' ');
      out_u64(p->out, take_unsigned(p));
    }
    break;
  case IMMEDIATE_SYMBOL:
    out_cstr(p->out, op == W_CALL ? " " : " $__stack_pointer");
    if (op == W_CALL) show_name(p, item_at(p->image, fixup->symbol)->base);
    break;
  case IMMEDIATE_INTEGER:
    out_char(p->out, ' ');
    out_i64(p->out, fixup ? fixup_value(p->image, p->body, *fixup) : take_signed(p));
    show_address_comment(p, fixup);
  }
}

static void show_body(Printer *p, const Body *body) {
  *p = (Printer){p->image, p->out, body, (const uint8_t *)body->locals.at, 0};
  for (uint64_t runs = take_unsigned(p); runs--; p->at++) {
    out_cstr(p->out, " (local");
    for (uint64_t count = take_unsigned(p); count--;) out_cstr(p->out, type_name(*p->at));
    out_char(p->out, ')');
  }
  out_char(p->out, '\n');
  p->at = (const uint8_t *)body->code.at;
  for (uint32_t depth = 1;;) {
    WasmOp op = *p->at++;
    if ((int)op == WASM_PREFIX) op = WASM_PREFIXED + *p->at++;
    if (op == W_END && !--depth) break;
    out_repeat(p->out, ' ', 2 + 2 * MIN(depth - (op == W_ELSE), DEEPEST_INDENT));
    out_cstr(p->out, op_names[op]);
    show_immediates(p, op);
    out_char(p->out, '\n');
    depth += wasm_immediates[op] == IMMEDIATE_NO_RESULT;
  }
  out_cstr(p->out, "  ");
}

static void show_function(Printer *p, SymbolId id) {
  const Item *item = item_at(p->image, id);
  out_cstr(p->out, "  (func ");
  show_name(p, id);
  if (!item->body) {
    out_cstr(p->out, " (import ");
    show_string(p->out, import_module(item));
    out_char(p->out, ' ');
    show_string(p->out, import_name(item));
    out_char(p->out, ')');
  }
  show_signature(p, item->signature);
  if (item->body) show_body(p, item->body);
  out_cstr(p->out, ")\n");
}

static void show_storage(const Image *image, Out *out) {
  bool is_own = image->is_finished;
  out_printf(out, "  (memory%s %u)\n", is_own ? "" : " (import \"env\" \"__linear_memory\")",
             image_pages(image));
  if (image->uses_table)
    out_printf(out, "  (table%s %u funcref)\n",
               is_own ? "" : " (import \"env\" \"__indirect_function_table\")",
               image->table.count + 1);
  if (image->uses_stack_pointer && is_own)
    out_printf(out, "  (global $__stack_pointer (mut i32) (i32.const %d))\n", FINISHED_STACK_SIZE);
  else if (image->uses_stack_pointer)
    out_cstr(out, "  (global $__stack_pointer (import \"env\" \"__stack_pointer\") (mut i32))\n");
}

static void show_segment(const Printer *p, SymbolId id) {
  const Item *item = item_at(p->image, id);
  out_printf(p->out, "  (data (i32.const %u) ", item->address);
  show_string(p->out, image_data(p->image, id));
  out_cstr(p->out, ") ;; ");
  show_name(p, id);
  out_printf(p->out, ", %u bytes\n", (unsigned)item->row.initialiser->size);
}

void image_write_text(const Image *image, Out *out) {
  Printer p = {image, out, NULL, NULL, 0};
  out_cstr(out, "(module\n");
  FOR_EACH(const SymbolId, id, image->imports) show_function(&p, *id);
  show_storage(image, out);
  FOR_EACH(const SymbolId, id, image->functions) show_function(&p, *id);
  FOR_EACH(const SymbolId, id, image->exports) {
    out_cstr(out, "  (export ");
    show_string(out, item_at(image, *id)->row.export_name);
    out_cstr(out, " (func ");
    show_name(&p, item_at(image, *id)->base);
    out_cstr(out, "))\n");
  }
  if (image->table.count) {
    out_cstr(out, "  (elem (i32.const 1) func");
    FOR_EACH(const SymbolId, id, image->table) {
      out_char(out, ' ');
      show_name(&p, *id);
    }
    out_cstr(out, ")\n");
  }
  FOR_EACH(const SymbolId, id, image->segments) show_segment(&p, *id);
  out_cstr(out, ")\n");
}
