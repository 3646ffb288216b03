// What every file needs: the absent id, string slices and a few macros.
#ifndef SUPPORT_BASE_H
#define SUPPORT_BASE_H

#include <assert.h>
#include <sluice/context.h>
#include <string.h>

#define NONE SL_NONE

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(Type, a, b)                                                                           \
  do {                                                                                             \
    Type swapped_ = (a);                                                                           \
    (a) = (b);                                                                                     \
    (b) = swapped_;                                                                                \
  } while (0)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNUSED __attribute__((unused))
#define PRINTF_LIKE(format_index, first_index)                                                     \
  __attribute__((format(printf, format_index, first_index)))

// Bytes that live elsewhere, usually in the input. Not terminated.
typedef struct {
  const char *at;
  size_t length;
} Str;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
// The two arguments of printf's "%.*s".
#define STR_ARGS(str) (int)(str).length, (str).at

static inline Str str_of(const char *text) { return (Str){text, strlen(text)}; }
static inline Str str_between(const char *begin, const char *end) {
  return (Str){begin, (size_t)(end - begin)};
}
static inline bool str_starts_with(Str text, Str prefix) {
  return text.length >= prefix.length &&
         (prefix.length == 0 || memcmp(text.at, prefix.at, prefix.length) == 0);
}
static inline bool str_is_within(Str text, const char *at) {
  return (uintptr_t)at - (uintptr_t)text.at < text.length;
}
static inline bool str_equal(Str a, Str b) { return a.length == b.length && str_starts_with(a, b); }

#endif
