#include "format/llvm/scan.h"
#include "support/utf8.h"
#include <stdio.h>

#define FOUR(first) [first] = CHAR_NAME, CHAR_NAME, CHAR_NAME, CHAR_NAME
#define TEN(first) FOUR(first), FOUR((first) + 4), CHAR_NAME, CHAR_NAME
#define ALPHABET(first) TEN(first), TEN((first) + 10), FOUR((first) + 20), CHAR_NAME, CHAR_NAME
const uint8_t ll_char_classes[256] = {ALPHABET('a'),       ALPHABET('A'),       TEN('0'),
                                      ['.'] = CHAR_NAME,   ['_'] = CHAR_NAME,   ['-'] = CHAR_NAME,
                                      ['$'] = CHAR_NAME,   [' '] = CHAR_SPACE,  ['\t'] = CHAR_SPACE,
                                      ['\r'] = CHAR_SPACE, ['\n'] = CHAR_SPACE, [';'] = CHAR_SPACE,
                                      ['/'] = CHAR_SPACE};

Scanner ll_scanner(Module *module, Arena *kept, uint32_t offset) {
  Str text = module->sources.at[0]->text;
  Scanner in = {.text = text.at, .end = text.at + text.length, .module = module, .kept = kept};
  advance(&in, text.at + offset);
  return in;
}

void ll_fail(const Scanner *in, sl_status status, const char *at, const char *format, ...) {
  if (in->is_guessing) trap_raise(in->module->context, status);
  char message[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  fail_at(in->module->context, status, module_locate(in->module, offset_of(in, at)), "%s", message);
}

void ll_expected(const Scanner *in, const char *what) {
  const char *at = in->at;
  if (at >= in->end)
    ll_fail(in, SL_ERROR_SYNTAX, in->last_end, "expected %s, but the file ends here", what);
  uint32_t code;
  if (*at & 0x80 && utf8_decode(str_between(at, in->end), &code))
    ll_fail(in, SL_ERROR_SYNTAX, at, "expected %s, found the character U+%04X", what, code);
  if (*at < ' ' || *at > '~')
    ll_fail(in, SL_ERROR_SYNTAX, at, "expected %s, found the byte 0x%02x", what, *at & 0xff);
  const char *end = strchr("%@!#", *at) || is_name_char(*at) ? name_end(at + 1) : at + 1;
  ll_fail(in, SL_ERROR_SYNTAX, at, "expected %s, found '%.*s'%s", what, (int)MIN(end - at, 60), at,
          is_letter(*at) ? " (if LLVM reads this, pass it through llvm-as and llvm-dis 14 to 22)"
                         : "");
}

void ll_expected_char(const Scanner *in, char c) { ll_expected(in, (char[]){'\'', c, '\'', '\0'}); }

// A bit for each of the next bytes. With this many at once, most loops below run once.
enum { STRIDE = 4 * LANES };
HOT uint64_t find_bytes(const char *at, Bytes (*test)(Bytes)) {
  uint64_t found = 0;
#pragma GCC unroll 4
  for (unsigned i = 0; i < STRIDE; i += LANES)
    found |= (uint64_t)bytes_mask(test(bytes_at(at + i))) << i;
  return found;
}

static inline Bytes line_ends(Bytes bytes) {
  return (bytes == '\n') | (bytes == '\r') | (bytes == 0);
}
static inline Bytes spaces(Bytes bytes) { return bytes == ' '; }

// Returns `at` if no comment starts there.
HOT const char *comment_end(const Scanner *in, const char *at) {
  if (*at == ';') {
    for (;; at += STRIDE) {
      uint64_t found = find_bytes(at, line_ends);
      if (found) return at + __builtin_ctzll(found);
    }
  }
  if (at[0] != '/' || at[1] != '*') return at;
  const char *close = memmem(at + 2, (size_t)(in->end - at - 2), "*/", 2);
  if (!close) ll_fail(in, SL_ERROR_SYNTAX, at, "this comment is never closed");
  return close + 2;
}

// Some or all of them, and the comment after them if it is a plain one, as follows most labels.
HOT const char *skip_spaces(const char *at) {
  uint64_t others = ~find_bytes(at, spaces);
  const char *comment = at + __builtin_ctzll(others | (uint64_t)1 << (STRIDE - 1));
  if (*comment != ';') return comment;
  for (const char *part = comment;; part += 2 * LANES) {
    unsigned found = bytes_mask(bytes_at(part) < ' ') | bytes_mask(bytes_at(part + LANES) < ' ')
                                                            << LANES;
    if (found) return part[__builtin_ctz(found)] == '\n' ? part + __builtin_ctz(found) : comment;
  }
}

const char *ll_skip_comments(const Scanner *in, const char *at) {
  for (;;) {
    if (memcmp(at, "\n  ", 3) == 0 && !may_start_space(at[3])) return at + 3;
    if (*at == ' ') {
      at = skip_spaces(at);
    } else if (*at == '\n' || *at == '\r' || *at == '\t') {
      at++;
    } else {
      const char *end = comment_end(in, at);
      if (end == at) return at;
      at = end;
    }
  }
}

static const char *string_end(const Scanner *in, const char *quote) {
  const char *close = memchr(quote + 1, '"', (size_t)(in->end - quote - 1));
  if (!close) ll_fail(in, SL_ERROR_SYNTAX, quote, "this string is never closed");
  return close + 1;
}

HOT const char *skip_inert(const Scanner *in, const char *at) {
  const char *end = *at == '"' ? string_end(in, at) : comment_end(in, at);
  return end == at ? at + 1 : end;
}

const char *ll_skip_inert(const Scanner *in, const char *at) { return skip_inert(in, at); }

Str ll_scan_string(Scanner *in) {
  const char *quote = in->at;
  if (*quote != '"') ll_expected(in, "a string");
  advance(in, string_end(in, quote));
  return str_between(quote + 1, in->last_end - 1);
}

static inline Bytes inert_starts(Bytes bytes) {
  return (bytes == '"') | (bytes == ';') | (bytes == '/') | (bytes == 0);
}

// The processor looks ahead by itself only within a page.
enum { PREFETCH_DISTANCE = 2048 };

// The next byte that opens or closes a group or something inert, or is `sigil`, or may be the
// `a` of "blockaddress".
HOT const char *next_stop(const char *at, signed char open, signed char close, signed char sigil) {
  for (;; at += STRIDE) {
    __builtin_prefetch(at + PREFETCH_DISTANCE);
    uint64_t found = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < STRIDE; i += LANES) {
      Bytes bytes = bytes_at(at + i);
      Bytes stops = (bytes == open) | (bytes == close) | (bytes == sigil) | inert_starts(bytes) |
                    ((bytes == 'a') & (bytes_at(at + i - 1) == 'k'));
      found |= (uint64_t)bytes_mask(stops) << i;
    }
    if (found) return at + __builtin_ctzll(found);
  }
}

void ll_skip_group(Scanner *in) {
  const signed char open = (signed char)*in->at;
  const signed char close = (signed char)(open == '(' ? ')' : open + 2);
  const char *at = in->at + 1;
  for (size_t depth = 1; depth;) {
    at = next_stop(at, open, close, in->references ? '@' : 0);
    if (*at == close || *at == open) {
      depth = *at++ == close ? depth - 1 : depth + 1;
    } else if (at >= in->end) {
      ll_fail(in, SL_ERROR_SYNTAX, in->at, "this '%c' is never closed", open);
    } else {
      if (*at == '@') note_reference(in, at);
      in->saw_block_address |= memcmp(at - 1, "kaddress", 8) == 0;
      at = skip_inert(in, at);
    }
  }
  advance(in, at);
}

void ll_skip_atom(Scanner *in) {
  const char *at = in->at;
  switch (*at) {
  case '(':
  case '[':
  case '{':
  case '<': ll_skip_group(in); return;
  case '@': note_reference(in, at); // fall through
  case '%':
  case '$':
  case '!':
  case '#':
  case '^': at++; break;
  case ',':
  case '*':
  case '+':
  case '=': advance(in, at + 1); return;
  default:
    if (*at != '"' && !is_name_char(*at)) ll_expected(in, "LLVM IR");
    in->saw_block_address |= at_word(in, "blockaddress");
  }
  const char *end = *at == '"' ? string_end(in, at) : name_end(at);
  while (*end == '\\' && *in->at == '!') end = name_end(end + 1); // an escape in a metadata name
  advance(in, end);
}

void ll_skip_unchecked(Scanner *in) {
  const char *end = *in->at == '"' ? string_end(in, in->at) : name_end(in->at);
  advance(in, end + (end == in->at));
}

void ll_skip_type(Scanner *in) {
  ll_skip_atom(in);
  while (*in->at == '*' || *in->at == '(' || at_word(in, "addrspace")) ll_skip_atom(in);
}

bool ll_has_typed_pointers(Scanner in, bool if_none) {
  signed char star = if_none ? 0 : '*'; // until one is found
  for (const char *at = in.at; at < in.end;) {
    Bytes bytes = bytes_at(at);
    Bytes before_ptr =
        ((bytes < 'a') | (bytes == '{')) & (bytes_at(at + 1) == 'p') & (bytes_at(at + 2) == 't');
    unsigned found = bytes_mask(before_ptr | inert_starts(bytes) | (bytes == star));
    if (!found) {
      at += LANES;
      continue;
    }
    at += __builtin_ctz(found);
    if (*at == '*') star = 0;
    bool separates = !is_name_char(*at) && *at != '%' && *at != '@' && *at != '!';
    in.at = at = skip_inert(&in, at);
    if (separates && at_word(&in, "ptr")) return false;
  }
  return !star;
}

static int hex_digit(char c) {
  return is_digit(c) ? c - '0' : (unsigned char)((c | 32) - 'a') < 6 ? (c | 32) - 'a' + 10 : -1;
}

unsigned char ll_next_string_byte(const char **at) {
  const char *first = (*at)++;
  if (*first != '\\') return (unsigned char)*first;
  if (hex_digit(first[1]) >= 0 && hex_digit(first[2]) >= 0) {
    *at += 2;
    return (unsigned char)(hex_digit(first[1]) * 16 + hex_digit(first[2]));
  }
  *at += first[1] == '\\';
  return '\\';
}

// One name has many spellings: "a", "\61".
static Str escape_as_llvm_does(Arena *arena, Str text) {
  Out out = out_to_memory(arena);
  for (const char *at = text.at, *end = at + text.length; at < end;) {
    unsigned char byte = ll_next_string_byte(&at);
    if (byte == '\\')
      out_cstr(&out, "\\\\");
    else if (byte < ' ' || byte > '~' || byte == '"')
      out_printf(&out, "\\%02X", byte);
    else
      out_char(&out, (char)byte);
  }
  out_repeat(&out, '\0', LANES); // for name_end
  return (Str){out.begin, out_text(&out).length - LANES};
}

static const char *plain_text_end(const char *at) {
  for (;; at += LANES) {
    Bytes bytes = bytes_at(at);
    unsigned found = bytes_mask((bytes == '"') | (bytes == '\\') | (bytes < ' ') | (bytes > '~'));
    if (found) return at + __builtin_ctz(found);
  }
}

Identifier ll_scan_quoted_name(Scanner *in, const char *quote) {
  in->at = quote;
  if (quote[0] != '"') ll_expected(in, "a name");
  const char *end = plain_text_end(quote + 1);
  Str text = str_between(quote + 1, end);
  if (LIKELY(*end == '"'))
    advance(in, end + 1);
  else
    text = escape_as_llvm_does(in->kept, ll_scan_string(in));
  bool is_plain = !is_digit(*text.at) && name_end(text.at) == text.at + text.length;
  return (Identifier){text.at, NONE, (uint32_t)text.length, is_plain ? 0 : NAME_QUOTED};
}

Identifier ll_long_number(const Scanner *in, Str text) {
  while (text.length > 1 && *text.at == '0') text = (Str){text.at + 1, text.length - 1};
  uint64_t number = 0;
  for (size_t i = 0; i < text.length; i++) {
    number = number * 10 + (uint64_t)(text.at[i] - '0');
    if (number > INT32_MAX) ll_fail(in, SL_ERROR_LIMIT, text.at, "this number is too large");
  }
  return (Identifier){text.at, (uint32_t)number, (uint32_t)text.length, NAME_NUMBERED};
}

bool ll_scan_hex(Scanner *in, UnsignedWide *bits) {
  const char *digit = in->at + strlen("u0x"), *end = name_end(digit);
  bool is_signed = *in->at == 's', fits = true;
  if (digit == end) ll_expected(in, "a number");
  for (*bits = 0; digit != end; digit++) {
    if (hex_digit(*digit) < 0) ll_expected(in, "a number");
    fits &= !(*bits >> (WIDEST_CONSTANT - 4));
    *bits = *bits << 4 | (unsigned)hex_digit(*digit);
  }
  advance(in, end);
  // The highest bit that is set is the sign.
  UnsignedWide above = ~(UnsignedWide)0;
  while (above & *bits) above <<= 1;
  if (is_signed && fits && *bits) *bits |= above;
  return fits;
}

static uint64_t scan_hex_count(Scanner *in) {
  const char *at = in->at;
  UnsignedWide count;
  if (!ll_scan_hex(in, &count) || count > UINT64_MAX)
    ll_fail(in, SL_ERROR_LIMIT, at, "this number is negative or too large");
  return (uint64_t)count;
}

uint64_t ll_scan_count(Scanner *in) {
  const char *at = in->at;
  if (UNLIKELY(at_hex(at))) return scan_hex_count(in);
  if (!is_digit(*at)) ll_expected(in, "a number");
  uint64_t count = 0;
  for (; is_digit(*at); at++)
    if (__builtin_mul_overflow(count, 10, &count) ||
        __builtin_add_overflow(count, (uint64_t)(*at - '0'), &count))
      ll_fail(in, SL_ERROR_LIMIT, in->at, "this number is too large");
  advance(in, at);
  return count;
}

uint64_t ll_scan_alignment(Scanner *in) {
  const char *at = in->at;
  uint64_t alignment = ll_scan_count(in);
  if (!alignment || alignment & (alignment - 1) || alignment > (uint64_t)1 << 32)
    ll_invalid(in, at, "an alignment is a power of two, up to 2^32");
  return alignment;
}

Str ll_global_key(Scanner *in) {
  const char *quote = in->at + 1;
  Identifier name = scan_identifier(in);
  // @"1" is not @1.
  if (UNLIKELY(name.flags & NAME_QUOTED) && strspn(name.at, "0123456789") == name.length)
    return str_between(quote, in->last_end);
  return identifier_text(name);
}
