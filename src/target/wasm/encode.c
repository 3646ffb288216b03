#include "target/wasm/encode.h"
#include "pass/lower/lower.h"

const uint8_t wasm_immediates[WASM_OP_END] = {
#define WASM_OP(id, name, code, immediate) [code] = IMMEDIATE_##immediate,
#include "target/wasm/ops.def"
#undef WASM_OP
};

void put_signed(Out *out, int64_t number) {
  for (; number < -0x40 || number > 0x3f; number >>= 7) out_char(out, (char)(number | 0x80));
  out_char(out, (char)(number & 0x7f));
}

void put_little_endian(Out *out, uint64_t bits, unsigned size) {
  for (; size--; bits >>= 8) out_char(out, (char)bits);
}

void put_sized(Out *out, Str bytes) {
  put_unsigned(out, bytes.length);
  out_str(out, bytes);
}

void put_section(Out *out, unsigned id, Out *contents) {
  out_char(out, (char)id);
  put_sized(out, out_text(contents));
  out_clear(contents);
}

Str wasm_signature(const Module *module, Arena *arena, TypeId result, const TypeId *params,
                   uint32_t count) {
  enum { MOST_OTHER_BYTES = 8 };
  char *bytes = arena_alloc(arena, (size_t)count + MOST_OTHER_BYTES);
  Out out = {bytes, bytes + count + MOST_OTHER_BYTES, bytes, arena, {0}};
  out_char(&out, WASM_FUNCTION_TYPE);
  put_unsigned(&out, count);
  for (uint32_t i = 0; i < count; i++)
    out_char(&out, wasm_type_code(register_type(module, params[i])));
  out_char(&out, result != TYPE_VOID);
  if (result != TYPE_VOID) out_char(&out, wasm_type_code(register_type(module, result)));
  return out_text(&out);
}
