// The words of the language, and what the reader and the writer know about each operation's.
#ifndef FORMAT_LLVM_KEYWORDS_H
#define FORMAT_LLVM_KEYWORDS_H

#include "format/llvm/scan.h"

typedef enum {
  KEY_NONE,
  KEY_TYPE,     // the value is a TypeId
  KEY_OPCODE,   // an Opcode
  KEY_TAIL,     // a MARK_
  KEY_PROMISE,  // FLAG_ bits
  KEY_CONSTANT, // a ConstantWord
  KEY_LINKAGE,  // SYMBOL_ bits; also for the other words that stand before a symbol's type
  KEY_ATTRIBUTE // the number of its row in attributes.def
} KeywordKind;

typedef enum {
  WORD_FALSE,
  WORD_TRUE,
  WORD_NULL,
  WORD_NONE,
  WORD_UNDEF,
  WORD_POISON,
  WORD_ZEROS,
  WORD_BEFORE_SYMBOL,
  WORD_ASM,
  // A group in parentheses follows these.
  WORD_BLOCK_ADDRESS,
  WORD_BEFORE_OPERANDS
} ConstantWord;

typedef struct {
  uint64_t head; // its first eight bytes
  const char *text;
  uint32_t value;
  uint8_t length;
  uint8_t kind; // KeywordKind
} Keyword;

enum { KEYWORD_BITS = 9, KEYWORD_SLOTS = 1 << KEYWORD_BITS };

typedef struct KeywordTable {
  Keyword slots[KEYWORD_SLOTS];
} KeywordTable;

const KeywordTable *ll_keywords(Arena *arena);

static inline uint32_t keyword_slot(uint64_t head, size_t length) {
  return (uint32_t)((head + length) * 0x9e3779b97f4a7c15U >> (64 - KEYWORD_BITS));
}

HOT bool same_ending(const char *a, const char *b, size_t length) {
  return length <= 16 ? memcmp(a + length - 8, b + length - 8, 8) == 0 : memcmp(a, b, length) == 0;
}

// The word at `at`. Its kind is KEY_NONE if it is not a keyword.
HOT const Keyword *keyword_at(const KeywordTable *table, const char *at) {
  size_t length = (size_t)(name_end(at) - at);
  uint64_t head = word_at(at, length);
  for (uint32_t slot = keyword_slot(head, length);; slot = (slot + 1) % KEYWORD_SLOTS) {
    const Keyword *word = &table->slots[slot];
    if (LIKELY(word->head == head && word->length == length) &&
        (length <= 8 || same_ending(word->text, at, length)))
      return word;
    if (word->kind == KEY_NONE) return word;
  }
}

enum { FLAGS_FAST_MATH = FLAGS_PROMISES & ~(FLAG_NSW | FLAG_NUW | FLAG_EXACT) };

typedef struct {
  char word[15]; // empty if LLVM has no such operation, or several
  uint8_t length;
  uint16_t promises; // the flags that it can carry
  char exact[10];    // its word for FLAG_EXACT
} Spelling;

extern const Spelling ll_spellings[OPCODE_COUNT];
// By Predicate; empty for none.
extern const char ll_icmp_words[16][8], ll_fcmp_words[16][8];

#endif
