#include "format/bril/write/spelling.h"
#include "format/bril/syntax.h"

bool name_is_spellable(Str name) {
  bool is_spellable = name.length && starts_name(name.at[0]);
  for (size_t i = 1; i < name.length; i++) is_spellable &= continues_name(name.at[i]);
  return is_spellable;
}

// What was read from text needs no second look.
static Str text_already_spelled(const Module *module) {
  return module->format == SL_FORMAT_BRIL ? main_text(module) : (Str){0};
}

bool symbols_are_spellable(const Module *module) {
  Str text_read = text_already_spelled(module);
  FOR_EACH(const Str, name, module->symbol_names.strings)
    if (!str_is_within(text_read, name->at) && !name_is_spellable(*name)) return false;
  return true;
}

static Str text_of(Name name) { return (Str){name.text, name.length}; }

static bool needs_respelling(Name name) {
  return !(name.flags & NAME_OF_LITERAL) && !name_is_spellable(text_of(name));
}

static Str respell(Arena *arena, const Interner *taken, Str name, uint32_t *serial) {
  Out text = out_to_memory(arena);
  if (!name.length || (!starts_name(name.at[0]) && continues_name(name.at[0])))
    out_char(&text, '_');
  for (size_t i = 0; i < name.length; i++)
    if ((name.at[i] & 0xc0) != 0x80 || i == 0)
      out_char(&text, continues_name(name.at[i]) ? name.at[i] : '_');
  size_t stem = out_text(&text).length;
  while (interner_find(taken, out_text(&text)) != NONE) {
    text.cursor = text.begin + stem;
    out_char(&text, '_');
    out_u64(&text, ++*serial);
  }
  return out_text(&text);
}

const Name *names_make_spellable(Arena *arena, const Module *module, const Name *names,
                                 uint32_t count) {
  uint32_t first = 0, serial = 0;
  Str text_read = text_already_spelled(module);
  while (first < count &&
         (str_is_within(text_read, names[first].text) || !needs_respelling(names[first])))
    first++;
  if (first == count) return names;
  Name *spelled = memcpy(NEW_ARRAY(arena, Name, count), names, count * sizeof *names);
  Interner taken = {0};
  for (uint32_t i = 0; i < count; i++) intern(arena, &taken, text_of(names[i]));
  for (uint32_t i = first; i < count; i++) {
    if (!needs_respelling(names[i])) continue;
    Str text = respell(arena, &taken, text_of(names[i]), &serial);
    intern(arena, &taken, text);
    spelled[i] = (Name){text.at, (uint32_t)text.length, 0};
  }
  return spelled;
}
