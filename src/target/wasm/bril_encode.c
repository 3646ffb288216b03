// One instruction, in the binary or the text format.
#include "target/wasm/bril_wasm.h"

typedef enum { NOTHING, INDEX, OFFSET, FUNCTION, TABLE, INTEGER, FLOAT } Immediate;

static const struct {
  Str name, encoding;
  Immediate immediate;
} ops[] = {
#define WASM_OP(id, name, encoding, immediate)                                                     \
  {{name, sizeof(name) - 1}, {encoding, sizeof(encoding) - 1}, immediate},
#include "target/wasm/bril_ops.def"
#undef WASM_OP
};

enum { DEEPEST_INDENT = 20 }; // keeps the text linear in size

void wasm_write_unsigned(Out *out, uint64_t number) {
  for (; number > 0x7f; number >>= 7) out_char(out, (char)(number | 0x80));
  out_char(out, (char)number);
}

static void write_signed(Out *out, int64_t number) {
  for (; number < -0x40 || number > 0x3f; number >>= 7) out_char(out, (char)(number | 0x80));
  out_char(out, (char)(number & 0x7f));
}

static void encode(Out *out, WasmOp op, int64_t immediate) {
  out_str(out, ops[op].encoding);
  switch (ops[op].immediate) {
  case NOTHING: break;
  case INTEGER: write_signed(out, immediate); break;
  case FLOAT:
    for (unsigned shift = 0; shift < 64; shift += 8) out_char(out, (char)(immediate >> shift));
    break;
  case TABLE:
    wasm_write_unsigned(out, (uint64_t)immediate);
    for (int64_t label = 0; label <= immediate; label++) wasm_write_unsigned(out, (uint64_t)label);
    break;
  default: wasm_write_unsigned(out, (uint64_t)immediate);
  }
}

// In hexadecimal, which is exact and owes nothing to the locale.
static void show_float(Out *out, uint64_t bits) {
  unsigned long long fraction = low_bits(bits, 52);
  int exponent = (int)(bits >> 52 & 0x7ff), digits = 13;
  if (bits >> 63) out_char(out, '-');
  if (exponent == 0x7ff && fraction) {
    out_printf(out, "nan:0x%llx", fraction);
  } else if (exponent == 0x7ff) {
    out_cstr(out, "inf");
  } else if (!exponent && !fraction) {
    out_char(out, '0');
  } else {
    for (; digits > 1 && !(fraction & 0xf); digits--) fraction >>= 4;
    out_printf(out, "0x%d.%0*llxp%+d", exponent != 0, digits, fraction, MAX(exponent, 1) - 1023);
  }
}

void wasm_write_function_name(const WasmWriter *writer, uint32_t index) {
  out_char(writer->out, '$');
  if (index >= WASM_BUILTIN_COUNT) {
    target_write_name(writer->out, writer->module->functions.at[index - WASM_BUILTIN_COUNT], "_.%",
                      "/");
    return;
  }
  out_cstr(writer->out, "sluice:");
  out_cstr(writer->out, wasm_builtins[index].name);
}

static void show(const WasmWriter *writer, WasmOp op, int64_t immediate) {
  Out *out = writer->out;
  out_repeat(out, ' ', 4 + 2 * MIN(writer->depth - (op == W_ELSE), DEEPEST_INDENT));
  out_str(out, ops[op].name);
  if (ops[op].immediate != NOTHING) out_cstr(out, ops[op].immediate == OFFSET ? " offset=" : " ");
  switch (ops[op].immediate) {
  case NOTHING: break;
  case FUNCTION: wasm_write_function_name(writer, (uint32_t)immediate); break;
  case FLOAT: show_float(out, (uint64_t)immediate); break;
  case TABLE:
    for (int64_t label = 0; label < immediate; label++) {
      out_i64(out, label);
      out_char(out, ' ');
    }
    out_i64(out, immediate);
    break;
  default: out_i64(out, immediate);
  }
  out_char(out, '\n');
}

void wasm_emit(WasmWriter *writer, WasmOp op, int64_t immediate) {
  writer->depth -= op == W_END;
  if (writer->as_text)
    show(writer, op, immediate);
  else
    encode(writer->out, op, immediate);
  writer->depth += op == W_BLOCK || op == W_LOOP || op == W_IF;
}
