#include "ir/function_names.h"
#include "support/near_misses.h"
#include <fnmatch.h>
#include <libiberty/demangle.h>

typedef struct {
  NameBuffer *buffer;
  size_t length; // of the whole name, of which the buffer has what fits
  jmp_buf give_up;
} Demangling;

static void gather(const char *text, size_t length, void *user) {
  enum { HOPELESS = 1 << 20 }; // back references can make a name exponentially long
  Demangling *state = user;
  if (state->length < LONGEST_SOURCE_NAME)
    memcpy(state->buffer->text + state->length, text,
           MIN(length, LONGEST_SOURCE_NAME - state->length));
  state->length += length;
  if (state->length > HOPELESS) longjmp(state->give_up, 1);
}

// Rust's older names are valid in C++ too, so it is asked first.
static bool demangle(Demangling *state, const char *symbol, NameForm form) {
  state->length = 0;
  if (setjmp(state->give_up)) return true;
  if (rust_demangle_callback(symbol, DMGL_NO_OPTS, gather, state)) return true;
  state->length = 0;
  int options = form == NAME_WITH_PARAMETERS ? DMGL_PARAMS | DMGL_RET_DROP : DMGL_NO_OPTS;
  return cplus_demangle_v3_callback(symbol, options | DMGL_ANSI, gather, state);
}

static const char *terminated(NameBuffer *buffer, Str text) {
  size_t length = MIN(text.length, LONGEST_SOURCE_NAME);
  memmove(buffer->text, text.at, length);
  buffer->text[length] = '\0';
  return buffer->text;
}

// Some template arguments are too long for the library, or in a notation newer than it. So it is
// offered the symbol up to each place where arguments may start, from the last one back.
static bool demangle_start(Demangling *state, NameBuffer *symbol, size_t length) {
  enum { LONGEST_FOR_LIBRARY = DEMANGLE_RECURSION_LIMIT / 2 };
  for (size_t end = MIN(length, LONGEST_FOR_LIBRARY); end--;) {
    if (symbol->text[end] != 'I') continue;
    memcpy(symbol->text + end, "E", sizeof "E");
    if (!demangle(state, symbol->text, NAME_QUALIFIED)) continue;
    if (state->length < LONGEST_SOURCE_NAME) gather("<...>", strlen("<...>"), state);
    return true;
  }
  return false;
}

Str source_name(NameBuffer *buffer, Str symbol, NameForm form) {
  if (!str_starts_with(symbol, STR("_Z")) && !str_starts_with(symbol, STR("_R"))) return symbol;
  NameBuffer mangled;
  Demangling state = {.buffer = buffer};
  if (!demangle(&state, terminated(&mangled, symbol), form) &&
      (symbol.at[1] != 'Z' || !demangle_start(&state, &mangled, symbol.length)))
    return symbol;
  if (state.length <= LONGEST_SOURCE_NAME) return (Str){buffer->text, state.length};
  size_t kept = LONGEST_SOURCE_NAME - strlen("...");
  while (kept && (buffer->text[kept] & 0xc0) == 0x80) kept--;
  memcpy(buffer->text + kept, "...", sizeof "...");
  return (Str){buffer->text, kept + strlen("...")};
}

// The end of the template arguments, the ABI tag or Rust's `::<...>` that starts here; else
// `start`. The brackets in an operator's name are none of those.
static size_t brackets_end(Str name, size_t start) {
  Str rest = {name.at + start, name.length - start};
  bool has_scope = str_starts_with(rest, STR("::<"));
  if (!start || (*rest.at != '<' && *rest.at != '[' && !has_scope)) return start;
  size_t word = strlen("operator"), sign = start - (name.at[start - 1] == '<');
  if (sign >= word && memcmp(name.at + sign - word, "operator", word) == 0 &&
      !str_starts_with(rest, STR("[abi:")))
    return start;
  size_t end = start + (has_scope ? strlen("::<") : 1);
  for (size_t depth = 1; depth && end < name.length; end++) {
    char next = name.at[end];
    depth += next == '<' || next == '[';
    depth -= (next == '>' && name.at[end - 1] != '-') || next == ']';
  }
  return end;
}

typedef enum { WITHOUT_BRACKETS, ABRIDGED } Shortening;

static Str shortened(NameBuffer *buffer, Str name, Shortening how) {
  enum { LONGEST_ARGUMENTS = 32 };
  size_t length = 0;
  for (size_t at = 0, end; at < name.length; at = end) {
    end = MAX(brackets_end(name, at), at + 1);
    Str piece = {name.at + at, end - at};
    if (piece.length > 1 && (how == WITHOUT_BRACKETS || str_starts_with(piece, STR("[abi:"))))
      continue;
    if (piece.length > LONGEST_ARGUMENTS && *piece.at == '<') piece = STR("<...>");
    memcpy(buffer->text + length, piece.at, piece.length);
    length += piece.length;
  }
  while (length && buffer->text[length - 1] == ' ') length--;
  return (Str){buffer->text, length};
}

Str brief_name(NameBuffer *buffer, Str symbol, NameForm form) {
  NameBuffer whole;
  Str name = source_name(&whole, symbol, form);
  return name.at == whole.text ? shortened(buffer, name, ABRIDGED) : symbol;
}

// Rust's `<Type as Trait>::method` becomes `Type::method`. Any other name stays as it is.
static Str without_trait(NameBuffer *buffer, Str name) {
  if (!str_starts_with(name, STR("<"))) return name;
  size_t type_end = 0, end = 1;
  for (size_t depth = 1; depth && end < name.length; end++) {
    depth += (name.at[end] == '<') - (name.at[end] == '>' && name.at[end - 1] != '-');
    if (depth == 1 && str_starts_with((Str){name.at + end, name.length - end}, STR(" as ")))
      type_end = end;
  }
  if (!type_end) type_end = MAX(end - 1, 1);
  memcpy(buffer->text, name.at + 1, type_end - 1);
  memcpy(buffer->text + type_end - 1, name.at + end, name.length - end);
  return (Str){buffer->text, type_end - 1 + name.length - end};
}

static bool text_fits(const char *text, const char *pattern) {
  return strcmp(text, pattern) == 0 || fnmatch(pattern, text, 0) == 0;
}

// Tries the name, and each of its endings that follows a scope.
static bool name_fits(Str name, const char *pattern) {
  NameBuffer buffer;
  const char *text = terminated(&buffer, name);
  if (text_fits(text, pattern)) return true;
  for (int depth = 0; *text; text++) {
    depth += (*text == '<' || *text == '(') - (*text == '>' || *text == ')');
    if (!depth && text[0] == ':' && text[1] == ':' && text_fits(text + 2, pattern)) return true;
  }
  return false;
}

// In full, as reports shorten it, or with no template arguments at all.
static bool source_name_fits(Str symbol, NameForm form, const char *pattern) {
  NameBuffer buffer, method, bare;
  Str name = source_name(&buffer, symbol, form);
  if (name.at == symbol.at) return false;
  return name_fits(name, pattern) || name_fits(shortened(&bare, name, ABRIDGED), pattern) ||
         name_fits(shortened(&bare, without_trait(&method, name), WITHOUT_BRACKETS), pattern);
}

bool symbol_fits(Str symbol, const char *pattern) {
  if (str_equal(symbol, str_of(pattern)) || name_fits(symbol, pattern)) return true;
  if (strchr(pattern, '(') && source_name_fits(symbol, NAME_WITH_PARAMETERS, pattern)) return true;
  return source_name_fits(symbol, NAME_QUALIFIED, pattern);
}

// In Rust the symbol `main` only starts the runtime, which calls the one that the author wrote.
static bool is_rust_main(Str symbol) {
  NameBuffer buffer;
  return memmem(symbol.at, symbol.length, "4main", strlen("4main")) &&
         text_fits(terminated(&buffer, source_name(&buffer, symbol, NAME_WITH_PARAMETERS)),
                   "*::main");
}

bool function_is_chosen(const Function *fn, const char *pattern) {
  if (!pattern) return true;
  SymbolId exact = interner_find(&fn->module->symbol_names, str_of(pattern));
  if (exact == NONE || !symbol_at(fn->module, exact)->body)
    return symbol_fits(function_name(fn), pattern);
  return exact == fn->symbol || (strcmp(pattern, "main") == 0 && is_rust_main(function_name(fn)));
}

static void offer_function(NearMisses *misses, const Function *fn) {
  NameBuffer buffer, method, bare;
  Str name = source_name(&buffer, function_name(fn), NAME_QUALIFIED);
  if (name.at == buffer.text)
    name = shortened(&bare, without_trait(&method, name), WITHOUT_BRACKETS);
  if (str_starts_with(name, STR("::"))) name = (Str){name.at + 2, name.length - 2};
  const char *scope_end = memrchr(name.at, ':', name.length);
  near_misses_offer(misses, name, name);
  if (scope_end) near_misses_offer(misses, str_between(scope_end + 1, name.at + name.length), name);
}

static bool declares(const Module *module, const char *pattern) {
  for (SymbolId id = 0; id < module->symbols.count; id++) {
    const Symbol *symbol = symbol_at(module, id);
    if (symbol->flags & SYMBOL_FUNCTION && symbol_fits(symbol->name, pattern)) return true;
  }
  return false;
}

void require_chosen_function(const Module *const *modules, size_t count, const char *pattern) {
  if (!pattern) return;
  for (size_t i = 0; i < count; i++)
    FOR_EACH(Function *const, fn, modules[i]->functions)
      if (function_is_chosen(*fn, pattern)) return;
  sl_context *context = modules[0]->context;
  for (size_t i = 0; i < count; i++)
    if (declares(modules[i], pattern))
      fail_at(context, SL_ERROR_ARGUMENT, module_locate(modules[i], NONE),
              "the function '%s' is only declared here; give the file that defines it", pattern);
  NearMisses misses = {.arena = &trap_current(context)->scratch, .wanted = str_of(pattern)};
  for (size_t i = 0; i < count; i++)
    FOR_EACH(Function *const, fn, modules[i]->functions) offer_function(&misses, *fn);
  fail_at(context, SL_ERROR_ARGUMENT, count == 1 ? module_locate(modules[0], NONE) : NOWHERE,
          "there is no function called '%s'%s", pattern, near_misses_question(&misses));
}
