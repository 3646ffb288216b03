#include "support/near_misses.h"
#include "support/out.h"

enum { LONGEST_COMPARED = 128 };

static char folded(char letter) {
  return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

// Levenshtein's, without regard to case.
static size_t edit_distance(Str a, Str b) {
  size_t row[LONGEST_COMPARED + 1];
  for (size_t j = 0; j <= b.length; j++) row[j] = j;
  for (size_t i = 0; i < a.length; i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.length; j++) {
      size_t replaced = diagonal + (folded(a.at[i]) != folded(b.at[j]));
      diagonal = row[j + 1];
      row[j + 1] = MIN(replaced, MIN(row[j], diagonal) + 1);
    }
  }
  return row[b.length];
}

// SIZE_MAX if it is not near. A name that contains the wanted one comes after any slip of typing.
static size_t distance_of(Str wanted, Str name) {
  if (wanted.length > LONGEST_COMPARED || name.length > LONGEST_COMPARED) return SIZE_MAX;
  size_t allowed = (wanted.length + 5) / 4;
  if (name.length <= wanted.length + allowed && wanted.length <= name.length + allowed) {
    size_t distance = edit_distance(wanted, name);
    if (distance <= allowed && distance < wanted.length) return distance;
  }
  bool contains = wanted.length > 2 && memmem(name.at, name.length, wanted.at, wanted.length);
  return contains ? allowed + name.length : SIZE_MAX;
}

void near_misses_offer(NearMisses *misses, Str name, Str shown) {
  size_t distance = distance_of(misses->wanted, name), at = misses->count;
  for (size_t i = 0; i < misses->count; i++)
    if (str_equal(misses->best[i].shown, shown)) return;
  while (at && misses->best[at - 1].distance > distance) at--;
  if (distance == SIZE_MAX || at == MOST_NEAR_MISSES) return;
  misses->count = MIN(misses->count + 1, MOST_NEAR_MISSES);
  memmove(misses->best + at + 1, misses->best + at,
          (misses->count - 1 - at) * sizeof *misses->best);
  misses->best[at].shown = arena_copy_str(misses->arena, shown);
  misses->best[at].distance = distance;
}

const char *near_misses_question(const NearMisses *misses) {
  Out out = out_to_memory(misses->arena);
  for (size_t i = 0; i < misses->count; i++) {
    bool is_last = i + 1 == misses->count;
    out_cstr(&out, !i ? "; did you mean " : is_last ? " or " : ", ");
    out_printf(&out, "'%.*s'%s", STR_ARGS(misses->best[i].shown), is_last ? "?" : "");
  }
  out_char(&out, '\0');
  return out.begin;
}
