#include "report/compare/answer.h"
#include "format/json_memory.h"
#include "support/out.h"

typedef enum { JSON_NULL, JSON_SCALAR, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct Json {
  JsonKind kind;
  Str key, text;
  struct Json *parent, *first, *last, *next;
} Json;

#define FOR_CHILDREN(child, json)                                                                  \
  for (const Json *child = (json)->first; child; child = child->next)

typedef struct {
  Arena *arena;
  Json *open;
  Str key;
} Parse;

static int add_value(Parse *parse, JsonKind kind, Str text) {
  Json *json = NEW(parse->arena, Json), *parent = parse->open;
  *json = (Json){kind, parse->key, arena_copy_str(parse->arena, text), .parent = parent};
  parent->last = *(parent->last ? &parent->last->next : &parent->first) = json;
  if (kind >= JSON_ARRAY) parse->open = json;
  return 1;
}

static int on_null(void *parse) { return add_value(parse, JSON_NULL, STR("")); }
static int on_boolean(void *parse, int truth) {
  return add_value(parse, JSON_SCALAR, truth ? STR("true") : STR("false"));
}
static int on_number(void *parse, const char *text, size_t length) {
  return add_value(parse, JSON_SCALAR, (Str){text, length});
}
static int on_string(void *parse, const unsigned char *text, size_t length) {
  return on_number(parse, (const char *)text, length);
}
static int on_key(void *user, const unsigned char *text, size_t length) {
  Parse *parse = user;
  parse->key = arena_copy_str(parse->arena, (Str){(const char *)text, length});
  return 1;
}
static int on_object(void *parse) { return add_value(parse, JSON_OBJECT, STR("")); }
static int on_array(void *parse) { return add_value(parse, JSON_ARRAY, STR("")); }
static int on_end(void *user) {
  Parse *parse = user;
  parse->open = parse->open->parent;
  return 1;
}

// Returns an array of the values in the text.
static const Json *parse_json(Arena *arena, Source *source) {
  static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                           on_number, on_string,  on_object, on_key,
                                           on_end,    on_array,   on_end};
  Json *root = NEW(arena, Json);
  Parse parse = {arena, root, STR("")};
  yajl_alloc_funcs memory = json_memory(arena);
  yajl_handle yajl = yajl_alloc(&callbacks, &memory, &parse);
  yajl_config(yajl, yajl_allow_multiple_values, 1);
  size_t offset = source->text.length;
  if (yajl_parse(yajl, (const unsigned char *)source->text.at, offset) != yajl_status_ok)
    offset = yajl_get_bytes_consumed(yajl) - (yajl_get_bytes_consumed(yajl) != 0);
  else if (yajl_complete_parse(yajl) == yajl_status_ok && parse.open == root)
    return root;
  fail_at(arena->context, SL_ERROR_SYNTAX, source_locate(source, offset), "this is not valid JSON");
}

static const Json *member_named(const Json *object, Str key) {
  if (object->kind != JSON_OBJECT) return NULL;
  FOR_CHILDREN(child, object)
  if (str_equal(child->key, key)) return child;
  return NULL;
}

static Str entry_text(Arena *arena, const Json *entry) {
  Out out = out_to_memory(arena);
  out_printf(&out, "%.*s: %.*s", STR_ARGS(entry->key), STR_ARGS(entry->text));
  FOR_CHILDREN(item, entry)
  out_printf(&out, "%s%.*s%s", item == entry->first ? "[" : ", ", STR_ARGS(item->text),
             item->next ? "" : "]");
  return out_text(&out);
}

static void add_field(Arena *arena, AnswerRow *row, Str key, const Json *value) {
  AnswerField field = {.key = key};
  if (value->kind == JSON_SCALAR) vec_push(arena, &field.members, value->text);
  FOR_CHILDREN(child, value)
  vec_push(arena, &field.members,
           value->kind == JSON_OBJECT ? entry_text(arena, child) : child->text);
  vec_push(arena, &row->fields, field);
}

static void add_rows(Arena *arena, FunctionAnswer *function, const Json *list, RowKind kind) {
  Str naming_key = kind == ROW_LOOP ? STR("header") : STR("name");
  FOR_CHILDREN(object, list) {
    const Json *name = member_named(object, naming_key);
    AnswerRow row = {kind, name ? name->text : STR(""), {0}};
    FOR_CHILDREN(value, object)
    if (value != name) add_field(arena, &row, value->key, value);
    vec_push(arena, &function->rows, row);
  }
}

static FunctionAnswer function_of_sluice(Arena *arena, const Json *object) {
  FunctionAnswer function = {0};
  AnswerRow own = {ROW_FUNCTION, STR(""), {0}};
  FOR_CHILDREN(value, object) {
    bool has_loops = str_equal(value->key, STR("loops"));
    if (str_equal(value->key, STR("name")))
      function.name = value->text;
    else if (has_loops || str_equal(value->key, STR("blocks")))
      add_rows(arena, &function, value, has_loops ? ROW_LOOP : ROW_BLOCK);
    else
      add_field(arena, &own, value->key, value);
  }
  vec_push(arena, &function.rows, own);
  return function;
}

static FunctionAnswer function_of_dom_py(Arena *arena, const Json *object) {
  FunctionAnswer function = {0};
  FOR_CHILDREN(value, object) {
    AnswerRow row = {ROW_BLOCK, value->key, {0}};
    add_field(arena, &row, STR(""), value);
    vec_push(arena, &function.rows, row);
  }
  return function;
}

static Answer read_json(Arena *arena, Source *source) {
  const Json *values = parse_json(arena, source);
  const Json *functions = member_named(values->first, STR("functions"));
  if (functions && functions->first && functions->first->kind != JSON_OBJECT) functions = NULL;
  Answer answer = {functions ? FORM_SLUICE : FORM_DOM_PY, {0}};
  FOR_CHILDREN(object, functions ? functions : values)
  vec_push(arena, &answer.functions,
           (functions ? function_of_sluice : function_of_dom_py)(arena, object));
  return answer;
}

static Str trimmed(Str text) {
  while (text.length && strchr(" \t\r", *text.at)) text = (Str){text.at + 1, text.length - 1};
  while (text.length && strchr(" \t\r", text.at[text.length - 1])) text.length--;
  return text;
}

// Cuts off what comes before the separator, or all.
static Str take_until(Str *text, Str separator) {
  const char *end = text->at + text->length;
  const char *found = memmem(text->at, text->length, separator.at, separator.length);
  Str taken = str_between(text->at, found ? found : end);
  *text = str_between(found ? found + separator.length : end, end);
  return trimmed(taken);
}

static Answer read_df_py(Arena *arena, Source *source) {
  FunctionAnswer all = {0};
  for (Str rest = source->text; rest.length;) {
    Str line = take_until(&rest, STR("\n")), members = line, key = take_until(&members, STR(":"));
    bool is_set = str_equal(key, STR("in")) || str_equal(key, STR("out"));
    if (!line.length) continue;
    if (line.at[line.length - 1] == ':' &&
        !(is_set && line.at > source->text.at && line.at[-1] != '\n')) {
      vec_push(arena, &all.rows, (AnswerRow){ROW_BLOCK, {line.at, line.length - 1}, {0}});
      continue;
    }
    if (!is_set || !all.rows.count)
      fail_at(arena->context, SL_ERROR_SYNTAX,
              source_locate(source, (size_t)(line.at - source->text.at)),
              "expected JSON, or as df.py writes it `block:`, `in: ...` and `out: ...`");
    AnswerField field = {.key = key};
    while (members.length) {
      Str member = take_until(&members, STR(", "));
      if (member.length && !str_equal(member, STR("∅"))) vec_push(arena, &field.members, member);
    }
    vec_push(arena, &vec_last(&all.rows).fields, field);
  }
  Answer answer = {FORM_DF_PY, {0}};
  vec_push(arena, &answer.functions, all);
  return answer;
}

Answer answer_read(Arena *arena, Source *source) {
  char first = source->text.at[strspn(source->text.at, " \t\r\n")];
  if (!first)
    fail_at(arena->context, SL_ERROR_SYNTAX, (Location){.file = source->name},
            "the answer is empty");
  return (first == '{' ? read_json : read_df_py)(arena, source);
}
