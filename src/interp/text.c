#include "interp/text.h"
#include "ir/value.h"
#include <errno.h>
#include <locale.h>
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

static void print_char(Out *out, uint32_t code) {
  int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  out_char(out, (char)(code >> 6 * following | (following ? 0xff80U >> following : 0)));
  while (following--) out_char(out, (char)(0x80 | (code >> 6 * following & 0x3f)));
}

void print_value(Out *out, Tag tag, uint64_t bits) {
  switch (tag) {
  case TAG_INT: out_i64(out, (int64_t)bits); break;
  case TAG_BOOL: out_str(out, bits ? STR("true") : STR("false")); break;
  case TAG_FLOAT: print_float(out, double_from_bits(bits)); break;
  case TAG_CHAR: print_char(out, (uint32_t)bits); break;
  default: out_str(out, STR("[object Object]")); // the reference's way to show a pointer
  }
}

// A decimal number or Infinity, with or without a sign.
static bool parse_float(sl_context *context, const char *text, double *number) {
  const char *digits = text + (*text == '-' || *text == '+');
  if (digits[strspn(digits, "0123456789.eE+-")] && strcmp(digits, "Infinity") != 0) return false;
  locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!locale) trap_raise(context, SL_ERROR_MEMORY);
  char *end;
  *number = strtod_l(text, &end, locale);
  freelocale(locale);
  return end != text && !*end;
}

// Exact to 64 bits. The reference also takes hexadecimal, and whole numbers such as 1e3.
static bool parse_int(sl_context *context, const char *text, uint64_t *bits) {
  char *end;
  errno = 0;
  *bits = (uint64_t)strtoll(text, &end, str_starts_with(str_of(text), STR("0x")) ? 16 : 10);
  if (end != text && !*end) return !errno;
  double number;
  if (!parse_float(context, text, &number) || number != trunc(number) || fabs(number) >= 0x1p63)
    return false;
  *bits = (uint64_t)(int64_t)number;
  return true;
}

// Decodes without looking, and then sees whether the result is written the same way.
static bool parse_char(Arena *arena, Str text, uint64_t *bits) {
  if (text.length < 1 || text.length > 4) return false;
  uint32_t code = (uint8_t)text.at[0] & (text.length > 1 ? 0x7fU >> text.length : 0x7f);
  for (size_t i = 1; i < text.length; i++) code = code << 6 | (text.at[i] & 0x3f);
  Out encoded = out_to_memory(arena);
  print_char(&encoded, code);
  *bits = code;
  return is_unicode_scalar(code) && str_equal(out_text(&encoded), text);
}

const char *parse_argument(Arena *arena, Tag tag, const char *text, uint64_t *bits) {
  double number = 0;
  switch (tag) {
  case TAG_INT:
    if (parse_int(arena->context, text, bits)) return NULL;
    return "int argument to main must be a whole number that fits in 64 bits";
  case TAG_BOOL:
    *bits = strcmp(text, "true") == 0;
    if (*bits || strcmp(text, "false") == 0) return NULL;
    return "boolean argument to main must be 'true'/'false'";
  case TAG_FLOAT:
    if (!parse_float(arena->context, text, &number))
      return "float argument to main must not be 'NaN'";
    *bits = double_to_bits(number);
    return NULL;
  case TAG_CHAR:
    if (parse_char(arena, str_of(text), bits)) return NULL;
    return "char argument to main must have one character";
  default: return "a parameter of main must be an int, bool, float or char";
  }
}
