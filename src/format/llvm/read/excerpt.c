#include "format/llvm/read/excerpt.h"
#include "format/llvm/scan.h"

enum { IS_DEFINED = 1 << 0, IS_CALLED = 1 << 1 };

typedef struct {
  Arena *arena;
  Out out;
  Interner names; // of symbols and of what may be types, with their sigils
  VEC(uint8_t) flags;
} Completion;

static const char *string_end(const char *quote, const char *end) {
  const char *close = memchr(quote + 1, '"', (size_t)(end - quote - 1));
  return close ? close + 1 : end;
}

static const char *group_end(const char *at, const char *end) {
  for (size_t depth = 0; at < end; at++)
    if ((depth += (size_t)((*at == '(') - (*at == ')'))) == 0) return at + 1;
  return end;
}

static bool may_follow_arguments(Str rest) {
  if (!rest.length || rest.at[0] == '\r' || str_starts_with(rest, STR(", !"))) return true;
  return rest.at[0] == ' ' && !str_starts_with(rest, STR(" const")) &&
         !str_starts_with(rest, STR(" volatile")) && !str_starts_with(rest, STR(" &")) &&
         !str_starts_with(rest, STR(" >")) && !str_starts_with(rest, STR(" ("));
}

// Where the arguments start after a function's name, which may be like `ns::f(int) const`; or null.
static const char *arguments_after(const char *name, const char *end) {
  for (const char *at = name; at < end && (at = memchr(at, '(', (size_t)(end - at)));) {
    const char *after = group_end(at, end);
    if (at != name && may_follow_arguments(str_between(after, end))) return at;
    at = after;
  }
  return NULL;
}

static void note_name(Completion *c, Str name, uint8_t flags) {
  if (intern(c->arena, &c->names, name) == c->flags.count) vec_push(c->arena, &c->flags, 0);
  c->flags.at[interner_find(&c->names, name)] |= flags;
}

static bool names_function(Str before) {
  return !memchr(before.at, '@', before.length) &&
         (str_starts_with(before, STR("define ")) || str_starts_with(before, STR("declare ")) ||
          str_contains(before, STR("call ")) || str_contains(before, STR("invoke ")));
}

// Copies the name whose sigil is at `at`, and returns its end.
static const char *copy_name(Completion *c, Str line, const char *at, bool may_be_function) {
  const char *end = line.at + line.length,
             *after = at[1] == '"' ? string_end(at + 1, end) : name_end(at + 1);
  const char *arguments = may_be_function && at[1] != '"' && *after != ',' && *after != ')' &&
                                  names_function(str_between(line.at, at))
                              ? arguments_after(at + 1, end)
                              : NULL;
  Str name = str_between(at, after);
  if (arguments > after && !memchr(at, '"', (size_t)(arguments - at))) {
    Out quoted = out_to_memory(c->arena);
    out_printf(&quoted, "@\"%.*s\"", STR_ARGS(str_between(at + 1, arguments)));
    name = out_text(&quoted);
    after = arguments;
  }
  out_str(&c->out, name);
  Str rest = str_between(after, end);
  bool is_header = may_be_function && (str_starts_with(line, STR("define ")) ||
                                       str_starts_with(line, STR("declare ")));
  bool is_defined = is_header || str_starts_with(rest, *at == '@' ? STR(" = ") : STR(" = type "));
  if (name.length > 1 && !is_digit(at[1]))
    note_name(c, name,
              (is_defined ? IS_DEFINED : 0) | (str_starts_with(rest, STR("(")) ? IS_CALLED : 0));
  else if (*at == '@' && name.length > 1)
    note_name(c, name, is_defined ? IS_DEFINED : 0);
  return after;
}

static void copy_line(Completion *c, Str line) {
  while (line.length && *line.at == ' ') {
    out_char(&c->out, ' ');
    line = (Str){line.at + 1, line.length - 1};
  }
  if (str_starts_with(line, STR("***"))) out_char(&c->out, ';');
  bool is_first_symbol = true;
  for (const char *at = line.at, *end = at + line.length, *next; at < end; at = next) {
    if (*at == '@' || *at == '%') {
      next = copy_name(c, line, at, *at == '@' && is_first_symbol);
      is_first_symbol &= *at != '@';
      continue;
    }
    bool is_comment = *at == ';' || (*at == '*' && at == line.at);
    next = is_comment ? end : *at == '"' ? string_end(at, end) : at + 1;
    out_str(&c->out, str_between(at, next));
  }
  out_char(&c->out, '\n');
}

// Values and types have separate names, so it does no harm to declare a type for each value.
Str ll_complete_excerpt(Arena *arena, Str text) {
  Completion c = {arena, .out = out_to_memory(arena)};
  for (const char *at = text.at, *end = at + text.length, *next; at < end; at = next + 1) {
    next = memchr(at, '\n', (size_t)(end - at));
    if (!next) next = end;
    copy_line(&c, str_between(at, next));
  }
  for (uint32_t id = 0; id < c.flags.count; id++) {
    Str name = c.names.strings.at[id];
    if (c.flags.at[id] & IS_DEFINED || str_starts_with(name, STR("@llvm."))) continue;
    if (*name.at == '%')
      out_printf(&c.out, "%.*s = type opaque\n", STR_ARGS(name));
    else if (c.flags.at[id] & IS_CALLED)
      out_printf(&c.out, "declare void %.*s(...)\n", STR_ARGS(name));
    else
      out_printf(&c.out, "%.*s = external global i8\n", STR_ARGS(name));
  }
  return out_text(&c.out);
}

bool ll_may_be_excerpt(const Module *module) {
  return !str_contains(module->sources.at[0]->text, STR("source_filename = "));
}

void ll_note_excerpt(const Module *module) {
  diagnose(module->context, SL_NOTE, module_locate(module, NONE),
           "this looks like part of a module, without the declarations, types or metadata that it "
           "uses. That is enough for analyze, graph, lint and view -O0; for the rest, give the "
           "whole module, as -print-module-scope writes it");
}

// A streamed body is read too late for another attempt, so the note goes with the error.
void ll_missing(const Scanner *in, const char *at, const char *prefix, const char *lack) {
  const Module *module = in->module;
  if (!in->is_guessing) {
    diagnose(module->context, SL_ERROR, module_locate(module, offset_of(in, at)),
             "%s%.*s is not %s", prefix, STR_ARGS(str_between(at, in->last_end)), lack);
    if (module->streaming && ll_may_be_excerpt(module)) ll_note_excerpt(module);
  }
  trap_raise(module->context, SL_ERROR_INVALID);
}
