#include "format/bril/literal.h"
#include "format/bril/scan.h"
#include "ir/value.h"
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Each of these is exact, and so is any integer of up to DBL_DIG digits.
static const double powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

// significand * 10^exponent
typedef struct {
  uint64_t significand;
  int exponent;
} Decimal;

static double decimal_value(Decimal decimal) {
  if (decimal.significand < (uint64_t)1e15 && abs(decimal.exponent) <= DBL_DIG) {
    double exact = (double)decimal.significand, scale = powers_of_ten[abs(decimal.exponent)];
    return decimal.exponent < 0 ? exact / scale : exact * scale;
  }
  char text[48];
  snprintf(text, sizeof text, "%" PRIu64 "e%d", decimal.significand, decimal.exponent);
  return strtod(text, NULL);
}

// strtod gets the digits without their point, which is all that a locale changes.
static double parse_double(Arena *scratch, Str text) {
  ArenaMark mark = arena_mark(scratch);
  Out plain = out_to_memory(scratch);
  const char *at = text.at, *end = at + text.length;
  int64_t shift = 0, exponent = 0;
  uint64_t significand = 0;
  for (bool in_fraction = false; at < end && (*at | 0x20) != 'e'; at++) {
    in_fraction |= *at == '.';
    if (!is_digit(*at)) continue;
    out_char(&plain, *at);
    significand = significand * 10 + (uint64_t)(*at - '0');
    shift += in_fraction;
  }
  bool is_short = at == end && out_text(&plain).length <= DBL_DIG, is_small = false;
  for (; at < end; at++) {
    is_small |= *at == '-';
    if (is_digit(*at)) exponent = MIN(exponent * 10 + (*at - '0'), (int64_t)1 << 40);
  }
  out_char(&plain, 'e');
  out_i64(&plain, (is_small ? -exponent : exponent) - shift);
  out_char(&plain, '\0');
  double number =
      is_short ? decimal_value((Decimal){significand, (int)-shift}) : strtod(plain.begin, NULL);
  arena_release(scratch, mark);
  return text.at[0] == '-' ? -number : number;
}

Literal literal_from_number(Arena *scratch, Str digits) {
  bool negative = digits.at[0] == '-', overflow = false;
  uint64_t magnitude = 0;
  for (size_t i = negative || digits.at[0] == '+'; i < digits.length; i++) {
    if (!is_digit(digits.at[i]))
      return (Literal){LITERAL_FLOAT, .bits = double_to_bits(parse_double(scratch, digits))};
    overflow |= magnitude > INT64_MAX / 10;
    magnitude = magnitude * 10 + (uint64_t)(digits.at[i] - '0');
  }
  if (overflow || magnitude > (uint64_t)INT64_MAX + negative)
    return (Literal){LITERAL_HUGE, .text = digits};
  return (Literal){LITERAL_INT, .bits = negative ? -magnitude : magnitude};
}

Literal literal_from_string(Str text) {
  uint32_t code;
  if (text.length && utf8_decode(text, &code) == text.length)
    return (Literal){LITERAL_CHAR, .bits = code};
  return (Literal){LITERAL_STRING, .text = text};
}

Literal literal_from_constant(TypeId type, uint64_t bits) {
  switch (type) {
  case TYPE_BOOL: return (Literal){LITERAL_BOOL, .bits = bits};
  case TYPE_F64: return (Literal){LITERAL_FLOAT, .bits = bits};
  case TYPE_CHAR: return (Literal){LITERAL_CHAR, .bits = bits};
  default: return (Literal){LITERAL_INT, .bits = bits};
  }
}

// The letter that stands for each control character after a backslash.
static const char escapes[] = {'0', ['\a'] = 'a', 'b', 't', 'n', 'v', 'f', 'r'};

const char *literal_scan_char(const char *at, Literal *literal) {
  uint32_t code = 0;
  size_t length = 2;
  const char *escape = at[1] == '\\' && at[2] ? memchr(escapes, at[2], sizeof escapes) : NULL;
  if (escape)
    code = (uint32_t)(escape - escapes);
  else
    length = utf8_decode((Str){at + 1, 4}, &code);
  if (!length || at[1] == '\n' || at[length + 1] != '\'') return NULL;
  *literal = (Literal){LITERAL_CHAR, .bits = code};
  return at + length + 2;
}

TypeId literal_type(Literal literal) {
  static const TypeId types[] = {
      [LITERAL_NONE] = NONE,       [LITERAL_INT] = TYPE_I64,   [LITERAL_FLOAT] = TYPE_F64,
      [LITERAL_BOOL] = TYPE_BOOL,  [LITERAL_CHAR] = TYPE_CHAR, [LITERAL_HUGE] = TYPE_I64,
      [LITERAL_STRING] = TYPE_CHAR};
  return types[literal.kind];
}

bool literal_bits(Arena *scratch, Literal literal, TypeId type, uint64_t *bits) {
  *bits = literal.bits;
  if (literal.kind == LITERAL_INT && type == TYPE_F64) {
    *bits = double_to_bits((double)(int64_t)literal.bits);
    return true;
  }
  if (literal.kind == LITERAL_HUGE && type == TYPE_F64) {
    *bits = double_to_bits(parse_double(scratch, literal.text));
    return true;
  }
  if (literal.kind == LITERAL_FLOAT && type == TYPE_I64) {
    double number = double_from_bits(literal.bits);
    if (number < -0x1p63 || number >= 0x1p63 || number != floor(number)) return false;
    *bits = (uint64_t)(int64_t)number;
    return true;
  }
  return literal.kind < LITERAL_HUGE && literal_type(literal) == type;
}

static Decimal round_to_digits(double number, int digits) {
  char text[48];
  snprintf(text, sizeof text, "%.*e", digits - 1, number);
  Decimal decimal = {0};
  const char *at = text;
  for (; *at != 'e'; at++)
    if (is_digit(*at)) decimal.significand = decimal.significand * 10 + (uint64_t)(*at - '0');
  decimal.exponent = (int)strtol(at + 1, NULL, 10) - (digits - 1);
  return decimal;
}

// The fewest digits that read back as the positive `number`, perhaps with zeros after them.
static Decimal shortest_decimal(double number) {
  for (int places = 0; places <= DBL_DIG && number * powers_of_ten[places] < 1e15; places++) {
    Decimal decimal = {(uint64_t)llround(number * powers_of_ten[places]), -places};
    if (decimal_value(decimal) == number) return decimal;
  }
  for (int digits = number < DBL_MIN ? 1 : DBL_DIG;; digits++) {
    Decimal decimal = round_to_digits(number, digits);
    if (decimal_value(decimal) == number) return decimal;
    // Above a power of two the doubles are further apart, so a further decimal can do.
    decimal.significand++;
    if (decimal_value(decimal) == number) return decimal;
  }
}

// As Python's repr, which the reference tools use.
static void write_positive(Out *out, double number) {
  Decimal decimal = shortest_decimal(number);
  for (; decimal.significand % 10 == 0; decimal.significand /= 10) decimal.exponent++;
  char buffer[20], *end = buffer + sizeof buffer, *digits = end;
  for (uint64_t rest = decimal.significand; rest; rest /= 10) *--digits = (char)('0' + rest % 10);
  int count = (int)(end - digits), point = count + decimal.exponent;
  if (point < -3 || point > 16) {
    out_printf(out, "%.1s%s%.*se%+03d", digits, count > 1 ? "." : "", count - 1, digits + 1,
               point - 1);
    return;
  }
  for (int i = MIN(point - 1, 0); i < MAX(count, point + 1); i++) {
    if (i == point) out_char(out, '.');
    out_char(out, i >= 0 && i < count ? digits[i] : '0');
  }
}

static void write_float(Out *out, double number) {
  if (signbit(number)) out_char(out, '-');
  if (isnan(number))
    out_cstr(out, "nan"); // only ever shown: no pass may ask for it to be written
  else if (isinf(number))
    out_cstr(out, "1e999");
  else if (number == 0)
    out_cstr(out, "0.0");
  else
    write_positive(out, fabs(number));
}

static void write_huge(Out *out, Str digits) {
  if (digits.at[0] == '-') out_char(out, '-');
  size_t first = strspn(digits.at, "+-0");
  out_str(out, (Str){digits.at + first, digits.length - first});
}

static void write_quoted(Out *out, Literal literal) {
  out_char(out, '\'');
  if (literal.kind == LITERAL_STRING) {
    out_str(out, literal.text);
  } else if (literal.bits < sizeof escapes && escapes[literal.bits]) {
    out_char(out, '\\');
    out_char(out, escapes[literal.bits]);
  } else {
    utf8_write(out, (uint32_t)literal.bits);
  }
  out_char(out, '\'');
}

void literal_write(Out *out, Literal literal) {
  switch (literal.kind) {
  case LITERAL_NONE: break;
  case LITERAL_INT: out_i64(out, (int64_t)literal.bits); break;
  case LITERAL_FLOAT: write_float(out, double_from_bits(literal.bits)); break;
  case LITERAL_BOOL: out_str(out, literal.bits ? STR("true") : STR("false")); break;
  case LITERAL_HUGE: write_huge(out, literal.text); break;
  case LITERAL_CHAR:
  case LITERAL_STRING: write_quoted(out, literal); break;
  }
}
