// How reports and pictures name a function, and a statement or a place in it, to people and in
// JSON.
#ifndef REPORT_HEADING_H
#define REPORT_HEADING_H

#include "ir/debug_info.h"
#include "report/texts.h"

// Its source name, or its signature if that is not mangled, then its place if that is known.
// `naming` is for the signature's parameters.
void heading_write(Out *out, Arena *scratch, const Function *fn, const Naming *naming);

// An instruction for people: a mangled function that it calls has its source name. `out` must
// gather its text.
void statement_write(Out *out, const Function *fn, const Naming *naming, InstId id);

// Writes the places of one module. It remembers the latest file, which is most often the next.
typedef struct {
  Arena *arena;
  const Module *module;
  uint32_t scope;
  Str file;
  uint32_t file_key;
} Places;

// Such as " (list.c:12)", without the folders; nothing for an unknown position.
void place_write_aside(Out *out, Places *places, SourcePosition position);
// The members `file` and `line`, each with a comma before it. Both are null for an unknown one.
void place_write_json(Out *out, Places *places, SourcePosition position);

// The members `name` and, where they say more, `source_name`, `file` and `line`.
void function_write_json(Out *out, Places *places, const Function *fn);

#endif
