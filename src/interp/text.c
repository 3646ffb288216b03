#include "interp/text.h"
#include "format/bril/faults.h"
#include "format/bril/literal.h"
#include "ir/value.h"
#include "support/utf8.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// A float has 17 decimals. A tie rounds away from zero, where printf would round to even.
enum { DECIMALS = 17 };
#define DECIMAL_SCALE UINT64_C(100000000000000000)

// The reference uses an exponent if |log10 x| >= 10. These are the last numbers for which its
// rounded logarithm gets there.
#define SMALLEST_LARGE 9999999999.99998
#define LARGEST_SMALL 1.000000000000002e-10

static void print_decimals(Out *out, uint64_t decimals) {
  char *point = out_reserve(out, 1 + DECIMALS);
  *point = '.';
  for (int i = DECIMALS; i > 0; i--, decimals /= 10) point[i] = (char)('0' + decimals % 10);
  out->cursor += 1 + DECIMALS;
}

// In this range the scaled number is exact in 128 bits.
static void print_fixed(Out *out, double magnitude) {
  int exponent;
  uint64_t mantissa = (uint64_t)(frexp(magnitude, &exponent) * 0x1p53);
  __extension__ unsigned __int128 scaled = (unsigned __int128)mantissa * DECIMAL_SCALE;
  scaled = ((scaled >> (52 - exponent)) + 1) >> 1;
  out_u64(out, (uint64_t)(scaled / DECIMAL_SCALE));
  print_decimals(out, (uint64_t)(scaled % DECIMAL_SCALE));
}

// With this many digits printf's own rounding cannot reach the one that decides ours.
static void print_exponential(Out *out, double magnitude) {
  char text[96];
  snprintf(text, sizeof text, "%.60e", magnitude);
  uint64_t digits = 0;
  const char *cursor = text;
  for (int count = 0; count < DECIMALS + 2; cursor++) {
    if (*cursor < '0' || *cursor > '9') continue; // the locale's decimal point
    digits = digits * 10 + (uint64_t)(*cursor - '0');
    count++;
  }
  long exponent = strtol(strrchr(text, 'e') + 1, NULL, 10);
  digits = (digits + 5) / 10;
  if (digits == 10 * DECIMAL_SCALE) {
    digits /= 10;
    exponent++;
  }
  out_u64(out, digits / DECIMAL_SCALE);
  print_decimals(out, digits % DECIMAL_SCALE);
  out_cstr(out, exponent < 0 ? "e" : "e+");
  out_i64(out, exponent);
}

static void print_float(Out *out, double number) {
  if (isnan(number)) {
    out_str(out, STR("NaN"));
    return;
  }
  if (signbit(number)) out_char(out, '-');
  double magnitude = fabs(number);
  if (isinf(number))
    out_str(out, STR("Infinity"));
  else if (magnitude >= SMALLEST_LARGE || (magnitude != 0 && magnitude <= LARGEST_SMALL))
    print_exponential(out, magnitude);
  else
    print_fixed(out, magnitude);
}

void print_value(Out *out, Tag tag, uint64_t bits) {
  switch (tag) {
  case TAG_INT: out_i64(out, (int64_t)bits); break;
  case TAG_BOOL: out_str(out, bits ? STR("true") : STR("false")); break;
  case TAG_FLOAT: print_float(out, double_from_bits(bits)); break;
  case TAG_CHAR: utf8_write(out, (uint32_t)bits); break;
  default: out_str(out, STR("[object Object]")); // the reference's way to show a pointer
  }
}

static const char *skip_digits(const char *text) { return text + strspn(text, "0123456789"); }
static const char *skip_sign(const char *text) { return text + (*text == '-' || *text == '+'); }

static bool is_decimal(const char *text) {
  const char *first = skip_sign(text), *end = skip_digits(first);
  bool has_point = *end == '.';
  if (has_point) end = skip_digits(end + 1);
  if (end - first == has_point) return false;
  if (*end != 'e' && *end != 'E') return !*end;
  return *skip_sign(end + 1) && !*skip_digits(skip_sign(end + 1));
}

// As in a `const`, so an int is exact to 64 bits, and may be written as 1e3.
static bool parse_number(Arena *arena, TypeId type, const char *text, uint64_t *bits) {
  return is_decimal(text) &&
         literal_bits(arena, literal_from_number(arena, str_of(text)), type, bits);
}

static bool parse_float(Arena *arena, const char *text, uint64_t *bits) {
  if (strcmp(skip_sign(text), "Infinity") == 0)
    *bits = double_to_bits(INFINITY);
  else if (!parse_number(arena, TYPE_F64, text, bits))
    return false;
  *bits = double_to_bits(copysign(double_from_bits(*bits), *text == '-' ? -1 : 1)); // also for -0
  return true;
}

static bool parse_argument(Arena *arena, Tag tag, const char *text, uint64_t *bits) {
  switch (tag) {
  case TAG_INT: return parse_number(arena, TYPE_I64, text, bits);
  case TAG_BOOL: *bits = strcmp(text, "true") == 0; return *bits || strcmp(text, "false") == 0;
  case TAG_FLOAT: return parse_float(arena, text, bits);
  case TAG_CHAR: return literal_bits(arena, literal_from_string(str_of(text)), TYPE_CHAR, bits);
  default: return false;
  }
}

const Function *find_main(const Module *module) {
  SymbolId symbol = interner_find(&module->symbol_names, STR("main"));
  if (symbol == NONE || !symbol_at(module, symbol)->body)
    fail_at(module->context, SL_ERROR_FAULT, module_locate(module, NONE),
            "no function of name main found");
  return symbol_at(module, symbol)->body;
}

Slot *parse_main_arguments(Arena *arena, const Function *main, const char *const *texts,
                           size_t count) {
  const Module *module = main->module;
  if (count != main->params.count)
    fail_at(module->context, SL_ERROR_FAULT, module_locate(module, main->origin), SAYS_ARITY,
            (long long)main->params.count, (long long)count);
  Slot *values = NEW_ARRAY(arena, Slot, count);
  for (size_t i = 0; i < count; i++) {
    TypeId type = value_at(main, main->params.at[i])->type;
    Tag tag = type_tag(module, type);
    if (!parse_argument(arena, tag, texts[i], &values[i].bits))
      fail_at(module->context, SL_ERROR_FAULT, module_locate(module, main->origin), "%s; got %s",
              fault_of_argument(type), texts[i]);
    values[i].key = tag;
  }
  return values;
}
