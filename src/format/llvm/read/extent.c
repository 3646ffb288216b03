#include "format/llvm/read/extent.h"
#if defined __x86_64__ && __has_include(<sys/platform/x86.h>)
#include <immintrin.h>
#include <sys/platform/x86.h>
#define HAS_WIDE_BYTES
#endif

// Braces, the start of a string or of a `/*` comment, and the middle of "blockaddress". The other
// comments are too many to stop at, so each stop looks back for one.
#define STOPS(bytes, next)                                                                         \
  (((bytes) > 'z') | ((bytes) == '"') | ((bytes) == '/') | (((bytes) == 'k') & ((next) == 'a')))

enum { WINDOW = 64, PREFETCH_DISTANCE = 2048 }; // the processor looks ahead only within a page

// A bit for each byte.
typedef struct {
  uint64_t stops, line_ends;
} Window;

// Returns `end` or later if there is none.
HOT const char *find_stop(const char *at, const char *end, BodySize *size,
                          Window (*look)(const char *)) {
  BodySize seen = *size;
  for (; at < end; at += WINDOW) {
    __builtin_prefetch(at + PREFETCH_DISTANCE);
    Window window = look(at);
    uint64_t line_ends = window.line_ends & (window.stops ^ (window.stops - 1));
    seen.lines += (uint32_t)__builtin_popcountll(line_ends);
    seen.gaps += (uint32_t)__builtin_popcountll(line_ends & (line_ends << 1 | (at[-1] == '\n')));
    if (!window.stops) continue;
    at += __builtin_ctzll(window.stops);
    break;
  }
  *size = seen;
  return at;
}

HOT Window look_narrowly(const char *at) {
  Window window = {0};
#pragma GCC unroll 4
  for (unsigned i = 0; i < WINDOW; i += LANES) {
    Bytes bytes = bytes_at(at + i);
    window.stops |= (uint64_t)bytes_mask(STOPS(bytes, bytes_at(at + i + 1))) << i;
    window.line_ends |= (uint64_t)bytes_mask(bytes == '\n') << i;
  }
  return window;
}

#ifdef HAS_WIDE_BYTES
#define WIDE __attribute__((target("avx2,popcnt")))
typedef signed char WideBytes __attribute__((vector_size(32)));

WIDE HOT Window look_widely(const char *at) {
  Window window = {0};
#pragma GCC unroll 2
  for (unsigned i = 0; i < WINDOW; i += sizeof(WideBytes)) {
    WideBytes bytes, next;
    memcpy(&bytes, at + i, sizeof bytes);
    memcpy(&next, at + i + 1, sizeof next);
    window.stops |= (uint64_t)(uint32_t)_mm256_movemask_epi8((__m256i)STOPS(bytes, next)) << i;
    window.line_ends |= (uint64_t)(uint32_t)_mm256_movemask_epi8((__m256i)(bytes == '\n')) << i;
  }
  return window;
}

WIDE static const char *find_stop_widely(const char *at, const char *end, BodySize *size) {
  return find_stop(at, end, size, look_widely);
}
#endif

static const char *next_stop(const char *at, const char *end, BodySize *size) {
#ifdef HAS_WIDE_BYTES
  if (CPU_FEATURE_ACTIVE(AVX2)) return find_stop_widely(at, end, size);
#endif
  return find_stop(at, end, size, look_narrowly);
}

// The end of the `;` comment that holds `stop`, or null. No string or comment holds `from`, and
// no stop lies between the two.
static const char *end_of_comment_around(const Scanner *in, const char *from, const char *stop) {
  const char *line = memrchr(from, '\n', (size_t)(stop - from));
  for (const char *at = line ? line : from; (at = memchr(at, ';', (size_t)(stop - at)));)
    if ((at = ll_skip_inert(in, at)) > stop) return at;
  return NULL;
}

BodySize ll_skip_body(Scanner *in) {
  BodySize size = {0};
  const char *at = in->at + 1;
  for (size_t depth = 1; depth;) {
    const char *stop = next_stop(at, in->end, &size);
    if (stop >= in->end) ll_fail(in, SL_ERROR_SYNTAX, in->at, "this '{' is never closed");
    if ((at = end_of_comment_around(in, at, stop))) continue;
    depth = depth + (*stop == '{') - (*stop == '}');
    in->saw_block_address |= memcmp(stop, "kaddress", 8) == 0;
    at = ll_skip_inert(in, stop);
  }
  advance(in, at);
  return size;
}
