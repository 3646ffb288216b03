// Splits a file into lines and their parts, and expands the lists in them.
#include "rules.h"
#include <stdarg.h>
#include <stdlib.h>

enum { MOST_TEXT = 1 << 20, MOST_LISTS = 64, MOST_ITEMS = 32, PARTS = 4 };

typedef struct {
  Str items[MOST_ITEMS];
  unsigned count;
} List;

static char text[MOST_TEXT]; // of all files
static size_t text_length;
static Str list_names[MOST_LISTS], rule_names[MOST_LINES];
static List lists[MOST_LISTS];
static unsigned list_count, rule_count;

void refuse(const Line *line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s:%u: error: ", line->file, line->number);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  exit(EXIT_FAILURE);
}

static Str trimmed(Str part) {
  while (part.length && *part.at == ' ') part.at++, part.length--;
  while (part.length && strchr(" \r", part.at[part.length - 1])) part.length--;
  return part;
}

// Cuts `whole` off at the separator, and returns what came after; nothing if there is none.
static Str cut_at(Str *whole, const char *separator) {
  const char *end = whole->at + whole->length;
  const char *found = memmem(whole->at, whole->length, separator, strlen(separator));
  *whole = trimmed(str_between(whole->at, found ? found : end));
  return trimmed(str_between(found ? found + strlen(separator) : end, end));
}

// An item that names a list stands for all of that list's.
static List list_of(const Line *line, Str items) {
  List list = {0};
  for (Str item = trimmed(items); item.length; item = items) {
    items = cut_at(&item, " ");
    List inner = {{item}, 1};
    for (unsigned i = 0; i < list_count; i++)
      if (str_equal(item, list_names[i])) inner = lists[i];
    if (list.count + inner.count > MOST_ITEMS) refuse(line, "a list is too long");
    for (unsigned i = 0; i < inner.count; i++) list.items[list.count++] = inner.items[i];
  }
  return list;
}

// All lists in [] advance together, and so do all in {}. Each pair of choices makes a rule.
typedef struct {
  unsigned chosen[2], counts[2];
  char text[LONGEST_LINE];
  size_t length;
} Expansion;

static Str expand(const Line *line, Expansion *expansion, Str part) {
  size_t start = expansion->length;
  for (const char *at = part.at, *end = at + part.length; at != end; at++) {
    Str piece = {at, 1};
    if (*at == '[' || *at == '{') {
      unsigned axis = *at == '{';
      const char *close = memchr(at, "]}"[axis], (size_t)(end - at));
      List list = close ? list_of(line, str_between(at + 1, close)) : (List){0};
      if (!list.count) refuse(line, "a list is empty, or has no end");
      if (expansion->counts[axis] && expansion->counts[axis] != list.count)
        refuse(line, "lists that advance together differ in length");
      expansion->counts[axis] = list.count;
      piece = list.items[expansion->chosen[axis]];
      at = close;
    }
    if (expansion->length + piece.length + PARTS > LONGEST_LINE)
      refuse(line, "the rule is too long");
    memcpy(expansion->text + expansion->length, piece.at, piece.length);
    expansion->length += piece.length;
  }
  expansion->text[expansion->length++] = '\0'; // where a number at the end stops
  return (Str){expansion->text + start, expansion->length - 1 - start};
}

static void expand_rule(const Line *line, void (*take_rule)(const ParsedRule *)) {
  Expansion expansion = {0};
  do {
    Line one = *line;
    expansion.length = 0;
    one.pattern = expand(line, &expansion, line->pattern);
    one.result = expand(line, &expansion, line->result);
    one.condition = expand(line, &expansion, line->condition);
    one.profit = expand(line, &expansion, line->profit);
    ParsedRule rule = parse_rule(&one);
    check_rule(&rule);
    take_rule(&rule);
    if (++expansion.chosen[0] < expansion.counts[0]) continue;
    expansion.chosen[0] = 0;
    expansion.chosen[1]++;
  } while (expansion.chosen[1] < MAX(expansion.counts[1], 1));
}

static void split_rule(Line *line, Str whole) {
  line->profit = cut_at(&whole, " when ");
  line->condition = cut_at(&whole, " if ");
  line->result = cut_at(&whole, "=>");
  line->pattern = cut_at(&whole, ":");
  line->name = whole;
  if (!line->name.length || !line->pattern.length || !line->result.length)
    refuse(line, "expected `NAME: PATTERN => RESULT [if CONDITION] [when PROFIT]`");
  for (unsigned i = 0; i < rule_count; i++)
    if (str_equal(rule_names[i], line->name))
      refuse(line, "there is already a rule `%.*s`", STR_ARGS(line->name));
  if (rule_count == MOST_LINES) refuse(line, "there are too many rules");
  rule_names[rule_count++] = line->name;
}

static Str load(const Line *line) {
  FILE *file = fopen(line->file, "r");
  Str loaded = {text + text_length,
                file ? fread(text + text_length, 1, MOST_TEXT - text_length, file) : 0};
  if (!file || !feof(file)) refuse(line, "cannot read all of the file");
  fclose(file);
  text_length += loaded.length;
  return loaded;
}

void read_rules(const char *path, void (*take_line)(const Line *),
                void (*take_rule)(const ParsedRule *)) {
  Line line = {.file = path};
  for (Str rest = load(&line); rest.length;) {
    Str whole = rest;
    rest = cut_at(&whole, "\n");
    cut_at(&whole, "#");
    line.number++;
    if (str_starts_with(whole, STR("define "))) {
      parse_definition(&line, cut_at(&whole, " "));
    } else if (str_starts_with(whole, STR("list "))) {
      if (list_count == MOST_LISTS) refuse(&line, "there are too many lists");
      Str name = cut_at(&whole, " ");
      lists[list_count] = list_of(&line, cut_at(&name, "="));
      list_names[list_count++] = name;
    } else if (whole.length) {
      split_rule(&line, whole);
      if (take_line) take_line(&line);
      expand_rule(&line, take_rule);
    }
  }
}
