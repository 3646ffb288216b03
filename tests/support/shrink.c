#include "support/shrink.h"
#include "support/out.h"
#include "support/vec.h"
#include <stdio.h>

typedef struct {
  Arena *arena;
  VEC(const char *) lines; // terminated, without their line ends
  Out text;
  StillFails *still_fails;
  void *user;
  bool changed;
} Shrinker;

// The program with `count` lines from `first` replaced by one line, or by none if that is null.
static Str edited(Shrinker *shrinker, uint32_t first, uint32_t count, const char *replacement) {
  out_clear(&shrinker->text);
  for (uint32_t i = 0; i < shrinker->lines.count; i++) {
    const char *line = i - first >= count ? shrinker->lines.at[i] : i == first ? replacement : NULL;
    if (!line) continue;
    out_cstr(&shrinker->text, line);
    out_char(&shrinker->text, '\n');
  }
  return out_text(&shrinker->text);
}

static bool try_removal(Shrinker *shrinker, uint32_t first, uint32_t count) {
  if (!shrinker->still_fails(shrinker->user, edited(shrinker, first, count, NULL))) return false;
  const char **lines = shrinker->lines.at;
  shrinker->lines.count -= count;
  for (uint32_t i = first; i < shrinker->lines.count; i++) lines[i] = lines[i + count];
  return shrinker->changed = true;
}

static bool try_line(Shrinker *shrinker, uint32_t index, const char *prefix, const char *rest) {
  char line[256];
  snprintf(line, sizeof line, "%s%s;", prefix, rest);
  if (!shrinker->still_fails(shrinker->user, edited(shrinker, index, 1, line))) return false;
  shrinker->lines.at[index] = arena_copy_str(shrinker->arena, str_of(line)).at;
  return shrinker->changed = true;
}

// From the end, so that a use goes before its definition is tried. The first line is a comment.
static void remove_runs(Shrinker *shrinker, uint32_t length) {
  for (uint32_t end = shrinker->lines.count; end > length;)
    end -= try_removal(shrinker, end - length, length) ? length : (length + 3) / 4;
}

static void remove_functions(Shrinker *shrinker) {
  for (uint32_t i = shrinker->lines.count, end = i; i-- > 0;) {
    if (shrinker->lines.at[i][0] != '@') continue;
    try_removal(shrinker, i, end - i);
    end = i;
  }
}

// A branch becomes a jump, or an operation a constant.
static void simplify_line(Shrinker *shrinker, uint32_t index) {
  const char *line = shrinker->lines.at[index];
  char first[64], second[64], third[64], prefix[160];
  if (sscanf(line, " br %*s %63s %63[^;]", first, second) == 2) {
    if (!try_line(shrinker, index, "  jmp ", first)) try_line(shrinker, index, "  jmp ", second);
  } else if (sscanf(line, " %63s %63s = %63s", first, second, third) == 3 &&
             strcmp(third, "const") != 0) {
    bool is_bool = strcmp(second, "bool") == 0;
    snprintf(prefix, sizeof prefix, "  %s %s = const ", first, second);
    if (!try_line(shrinker, index, prefix, is_bool ? "true" : "1"))
      try_line(shrinker, index, prefix, is_bool ? "false" : "0");
  }
}

Str shrink_bril(Arena *arena, Str program, StillFails *still_fails, void *user) {
  Shrinker shrinker = {arena, {0}, out_to_memory(arena), still_fails, user, true};
  char *rest = (char *)arena_copy_str(arena, program).at;
  for (const char *line; (line = strsep(&rest, "\n")) && rest;)
    vec_push(arena, &shrinker.lines, line);
  while (shrinker.changed) {
    shrinker.changed = false;
    for (uint32_t length = shrinker.lines.count / 2; length; length -= (length + 2) / 3)
      remove_runs(&shrinker, length);
    for (uint32_t i = 0; i < shrinker.lines.count; i++) simplify_line(&shrinker, i);
    remove_functions(&shrinker);
  }
  return edited(&shrinker, 0, 0, NULL);
}
