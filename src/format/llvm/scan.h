// Tokens, taken straight from the text. Between calls a scanner stands at the start of one.
#ifndef FORMAT_LLVM_SCAN_H
#define FORMAT_LLVM_SCAN_H

#include "format/llvm/bytes.h"
#include "ir/wide.h"

typedef struct {
  const char *at;
  const char *last_end; // of the token before
  const char *text, *end;
  Module *module;
  Arena *kept;            // lives as long as the module
  IdVec *references;      // if set, gains the offset of each `@` in text that is skipped
  bool saw_block_address; // in such text
  bool is_guessing;       // it may not be where it thinks, so an error comes without a message
} Scanner;

// What follows a sigil, or a label. A quoted name is escaped as LLVM would print it. An empty
// one, which only a definition can have, is the same as none.
typedef struct {
  const char *at;
  uint32_t number; // NONE for a name
  uint32_t length : 30;
  uint32_t flags : 2; // as in Name
} Identifier;

Scanner ll_scanner(Module *module, Arena *kept, uint32_t offset);

_Noreturn void ll_fail(const Scanner *in, sl_status status, const char *at, const char *format, ...)
    PRINTF_LIKE(4, 5);
#define ll_invalid(in, at, ...) ll_fail(in, SL_ERROR_INVALID, at, __VA_ARGS__)
// Reports that the next token is not `what`.
_Noreturn void ll_expected(const Scanner *in, const char *what);

_Noreturn void ll_expected_char(const Scanner *in, char c);

const char *ll_skip_comments(const Scanner *in, const char *at);
// Past the string or comment at `at`, or else past one byte.
const char *ll_skip_inert(const Scanner *in, const char *at);
// From an opening bracket of any kind to after its partner.
void ll_skip_group(Scanner *in);
// One token, or one bracketed group.
void ll_skip_atom(Scanner *in);
// A word, a string or else one byte. It cannot fail in text that ll_skip_group has passed over.
void ll_skip_unchecked(Scanner *in);
void ll_skip_type(Scanner *in);
// Decodes one byte of a string's contents, and moves past it.
unsigned char ll_next_string_byte(const char **at);
// Returns what is between the quotes.
Str ll_scan_string(Scanner *in);
Identifier ll_scan_quoted_name(Scanner *in, const char *quote);
// `text` is all digits.
Identifier ll_long_number(const Scanner *in, Str text);
// Gives the low bits of an integer like u0xFF or s0xFF. Returns whether that is all of them.
bool ll_scan_hex(Scanner *in, UnsignedWide *bits);
uint64_t ll_scan_count(Scanner *in);
uint64_t ll_scan_alignment(Scanner *in);
// The text by which a global or a named type is looked up.
Str ll_global_key(Scanner *in);
// Whether there is a `*` and no `ptr`. Beside `ptr`, LLVM takes `T*` for another way to write it.
// `if_none` is the answer for a text without any pointer.
bool ll_has_typed_pointers(Scanner in, bool if_none);

static inline bool is_digit(char c) { return (unsigned char)(c - '0') < 10; }
static inline bool is_letter(char c) { return (unsigned char)((c | 32) - 'a') < 26; }
static inline bool at_hex(const char *at) {
  return (*at == 'u' || *at == 's') && at[1] == '0' && at[2] == 'x';
}
static inline bool at_count(const char *at) { return is_digit(*at) || at_hex(at); }
enum { CHAR_NAME = 1, CHAR_SPACE = 2 }; // the second is also for what may start a comment
extern const uint8_t ll_char_classes[256];
HOT bool is_name_char(char c) { return ll_char_classes[(unsigned char)c] & CHAR_NAME; }
HOT bool may_start_space(char c) { return ll_char_classes[(unsigned char)c] & CHAR_SPACE; }

HOT const char *name_end(const char *at) {
  for (;; at += LANES) {
    Bytes bytes = bytes_at(at);
    unsigned inside =
        bytes_mask(bytes_in_range(bytes | 32, 'a', 'z') | bytes_in_range(bytes, '0', '9') |
                   bytes_in_range(bytes, '-', '.') | (bytes == '_') | (bytes == '$'));
    if (LIKELY(inside != 0xffff)) return at + __builtin_ctz(~inside);
  }
}

static inline uint32_t offset_of(const Scanner *in, const char *at) {
  return (uint32_t)(at - in->text);
}

static inline void note_reference(Scanner *in, const char *at) {
  if (in->references) vec_push(in->kept, in->references, offset_of(in, at));
}

HOT const char *skip_space(const Scanner *in, const char *at) {
  if (*at == ' ')
    at++;
  else if (!may_start_space(*at))
    return at;
  else if (memcmp(at, "\n  ", 3) == 0)
    at += 3;
  return UNLIKELY(may_start_space(*at)) ? ll_skip_comments(in, at) : at;
}

// Moves past a token that ends at `end`.
HOT void advance(Scanner *in, const char *end) {
  in->last_end = end;
  in->at = skip_space(in, end);
}

HOT bool accept(Scanner *in, char c) {
  if (*in->at != c) return false;
  advance(in, in->at + 1);
  return true;
}

HOT void expect(Scanner *in, char c) {
  if (UNLIKELY(!accept(in, c))) ll_expected_char(in, c);
}

// For a word that is a literal, this is a comparison or two.
HOT bool at_word(const Scanner *in, const char *word) {
  size_t length = strlen(word);
  return memcmp(in->at, word, length) == 0 && !is_name_char(in->at[length]) &&
         in->at[length] != ':';
}

HOT bool accept_word(Scanner *in, const char *word) {
  if (!at_word(in, word)) return false;
  advance(in, in->at + strlen(word));
  return true;
}

#define EXPECT_WORD(in, word) (accept_word(in, word) ? (void)0 : ll_expected(in, "'" word "'"))

// A comma that does not lead to a metadata attachment.
HOT bool accept_list_comma(Scanner *in) {
  if (*in->at != ',') return false;
  const char *next = skip_space(in, in->at + 1);
  if (*next == '!') return false;
  in->last_end = in->at + 1;
  in->at = next;
  return true;
}

// A reference, a string or a node.
static inline void skip_metadata(Scanner *in) {
  const char *at = in->at;
  ll_skip_atom(in);
  if (at[1] == '"' || is_digit(at[1])) return;
  if (*in->at != (in->last_end == at + 1 ? '{' : '(')) ll_expected(in, "a metadata node");
  ll_skip_group(in);
}

static inline bool str_contains(Str text, Str part) {
  return memmem(text.at, text.length, part.at, part.length) != NULL;
}

static inline Str identifier_text(Identifier name) { return (Str){name.at, name.length}; }

HOT Identifier scan_number_at(const Scanner *in, const char *begin, const char **end) {
  const char *at = begin;
  uint32_t number = 0;
  while (is_digit(*at)) number = number * 10 + (uint32_t)(*at++ - '0');
  *end = at;
  if (UNLIKELY(at - begin > 6)) return ll_long_number(in, str_between(begin, at));
  return (Identifier){begin, number, (uint32_t)(at - begin), NAME_NUMBERED};
}

// The scanner stands at the sigil.
static inline Identifier scan_identifier(Scanner *in) {
  const char *begin = in->at + 1, *end;
  Identifier name;
  if (is_digit(*begin)) {
    name = scan_number_at(in, begin, &end);
  } else {
    end = name_end(begin);
    if (end == begin) return ll_scan_quoted_name(in, begin);
    name = (Identifier){begin, NONE, (uint32_t)(end - begin), 0};
  }
  advance(in, end);
  return name;
}

#endif
