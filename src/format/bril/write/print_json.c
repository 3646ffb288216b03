// The layout is that of Python's json.dumps with indent=2 and sorted keys. Each function takes the
// depth of the line on which its value starts.
#include "format/bril/write/print.h"

enum { PROGRAM_DEPTH = 0, FUNCTION_DEPTH = 2, ITEM_DEPTH = 4 };

static HOT void new_line(Out *out, size_t depth) {
  char *at = out_reserve(out, 1 + 2 * depth);
  *at = '\n';
  memset(at + 1, ' ', 2 * depth);
  out->cursor += 1 + 2 * depth;
}

// An object or array in the making. Its opening bracket is written with its first member.
typedef struct {
  Out *out;
  size_t depth;
  char separator, closing;
} Nest;

static HOT Nest object(Out *out, size_t depth) { return (Nest){out, depth, '{', '}'}; }
static HOT Nest array(Out *out, size_t depth) { return (Nest){out, depth, '[', ']'}; }
// One that already has members.
static HOT Nest resumed(Nest nest) { return (Nest){nest.out, nest.depth, ',', nest.closing}; }

static HOT void element(Nest *nest) {
  out_char(nest->out, nest->separator);
  nest->separator = ',';
  new_line(nest->out, nest->depth + 1);
}

#define KEY(nest, name) (element(nest), out_str((nest)->out, STR("\"" name "\": ")))

static HOT void finish(const Nest *nest) {
  if (nest->separator == ',')
    new_line(nest->out, nest->depth);
  else
    out_char(nest->out, nest->separator);
  out_char(nest->out, nest->closing);
}

static inline bool is_plain(uint32_t code) {
  return code >= ' ' && code < 0x7f && code != '"' && code != '\\';
}

static void write_character(Out *out, uint32_t code) {
  static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
  const char *escape = code && code < 0x80 ? strchr(escaped, (int)code) : NULL;
  if (is_plain(code))
    out_char(out, (char)code);
  else if (escape)
    out_printf(out, "\\%c", letters[escape - escaped]);
  else if (code < 0x10000)
    out_printf(out, "\\u%04x", code);
  else
    out_printf(out, "\\u%04x\\u%04x", 0xd800 + ((code - 0x10000) >> 10), 0xdc00 + (code & 0x3ff));
}

static void write_escaped(Out *out, Str text) {
  for (size_t i = 0; i < text.length;) {
    uint32_t code;
    size_t length = utf8_decode((Str){text.at + i, text.length - i}, &code);
    write_character(out, length ? code : 0xfffd);
    i += MAX(length, 1);
  }
}

static inline void write_word(Out *out, Word word) {
  char *at = out_reserve(out, (size_t)word.length + 1);
  *at++ = '"';
  uint32_t plain = 0;
  for (; plain < word.length && is_plain((uint8_t)word.stem[plain]); plain++)
    at[plain] = word.stem[plain];
  out->cursor = at + plain;
  if (plain < word.length) write_escaped(out, (Str){word.stem + plain, word.length - plain});
  word_write_suffix(out, word);
  out_char(out, '"');
}

static void write_string(Out *out, Str text) { write_word(out, word_of(text)); }

static void write_words(Out *out, const Word *words, uint32_t count) {
  Nest list = array(out, ITEM_DEPTH + 1);
  for (uint32_t i = 0; i < count; i++) {
    element(&list);
    write_word(out, words[i]);
  }
  finish(&list);
}

static void write_type(Printer *printer, TypeId type, size_t depth) {
  Out *out = printer->out;
  size_t level = depth;
  for (TypeId inner; (inner = bril_type_element(printer->types, type)) != NONE; type = inner) {
    out_char(out, '{');
    new_line(out, ++level);
    write_string(out, bril_type_name(printer->types, type));
    out_cstr(out, ": ");
  }
  write_string(out, bril_type_name(printer->types, type));
  while (level > depth) {
    new_line(out, --level);
    out_char(out, '}');
  }
}

static void write_point(Out *out, Point point, size_t depth) {
  Nest fields = object(out, depth);
  KEY(&fields, "col");
  out_u64(out, point.col);
  KEY(&fields, "row");
  out_u64(out, point.row);
  finish(&fields);
}

// As further members of an object.
static void write_position(Out *out, const Position *position, size_t depth) {
  Nest fields = resumed(object(out, depth));
  if (position->start.given) {
    KEY(&fields, "pos");
    write_point(out, position->start, depth + 1);
  }
  if (position->end.given) {
    KEY(&fields, "pos_end");
    write_point(out, position->end, depth + 1);
  }
  if (position->file.at) {
    KEY(&fields, "src");
    write_string(out, position->file);
  }
}

static void write_literal(Out *out, Literal literal) {
  if (literal.kind == LITERAL_STRING) {
    write_string(out, literal.text);
  } else if (literal.kind == LITERAL_CHAR) {
    out_char(out, '"');
    write_character(out, (uint32_t)literal.bits);
    out_char(out, '"');
  } else {
    literal_write(out, literal);
  }
}

static void write_fields(Printer *printer, const Fields *fields, size_t depth) {
  Nest list = array(printer->out, depth);
  FOR_EACH(const Field, field, *fields) {
    element(&list);
    Nest members = object(printer->out, depth + 1);
    KEY(&members, "name");
    write_word(printer->out, field->name);
    KEY(&members, "type");
    write_type(printer, field->type, depth + 2);
    finish(&members);
  }
  finish(&list);
}

static void begin_program(Printer *printer, UNUSED const Frame *frame) {
  Nest program = object(printer->out, PROGRAM_DEPTH);
  KEY(&program, "functions");
}

static void begin_function(Printer *printer, const Signature *signature, bool is_first) {
  Nest functions = array(printer->out, FUNCTION_DEPTH - 1);
  if (!is_first) functions = resumed(functions);
  element(&functions);
  Nest fields = object(printer->out, FUNCTION_DEPTH);
  if (signature->params.count) {
    KEY(&fields, "args");
    write_fields(printer, &signature->params, FUNCTION_DEPTH + 1);
  }
  KEY(&fields, "instrs");
  printer->has_items = false;
}

static HOT Nest items_so_far(const Printer *printer) {
  Nest items = array(printer->out, ITEM_DEPTH - 1);
  return printer->has_items ? resumed(items) : items;
}

static HOT Nest begin_item(Printer *printer) {
  Nest items = items_so_far(printer);
  element(&items);
  printer->has_items = true;
  return object(printer->out, ITEM_DEPTH);
}

static void label(Printer *printer, Word name, const Position *position) {
  Nest fields = begin_item(printer);
  KEY(&fields, "label");
  write_word(printer->out, name);
  if (position) write_position(printer->out, position, ITEM_DEPTH);
  finish(&fields);
}

static void instruction(Printer *printer, const Statement *statement) {
  Out *out = printer->out;
  const Word *labels = statement->words + statement->arg_count;
  Nest fields = begin_item(printer);
  if (statement->arg_count) {
    KEY(&fields, "args");
    write_words(out, statement->words, statement->arg_count);
  }
  if (statement->dest.stem) {
    KEY(&fields, "dest");
    write_word(out, statement->dest);
  }
  if (statement->func_count) {
    KEY(&fields, "funcs");
    write_words(out, labels + statement->label_count, statement->func_count);
  }
  if (statement->label_count) {
    KEY(&fields, "labels");
    write_words(out, labels, statement->label_count);
  }
  KEY(&fields, "op");
  write_string(out, statement->op);
  if (statement->position) write_position(out, statement->position, ITEM_DEPTH);
  if (statement->type != NONE) {
    KEY(&fields, "type");
    write_type(printer, statement->type, ITEM_DEPTH + 1);
  }
  if (statement->literal.kind != LITERAL_NONE) {
    KEY(&fields, "value");
    write_literal(out, statement->literal);
  }
  finish(&fields);
}

static void end_function(Printer *printer, const Signature *signature) {
  Nest items = items_so_far(printer), fields = resumed(object(printer->out, FUNCTION_DEPTH));
  finish(&items);
  KEY(&fields, "name");
  write_string(printer->out, signature->name);
  if (signature->position) write_position(printer->out, signature->position, FUNCTION_DEPTH);
  if (signature->result != TYPE_VOID) {
    KEY(&fields, "type");
    write_type(printer, signature->result, FUNCTION_DEPTH + 1);
  }
  finish(&fields);
}

static void write_import(Out *out, const Import *import) {
  Nest fields = object(out, 2), functions = array(out, 3);
  KEY(&fields, "functions");
  FOR_EACH(const Imported, function, import->functions) {
    element(&functions);
    Nest names = object(out, 4);
    if (function->alias.at) {
      KEY(&names, "alias");
      write_string(out, function->alias);
    }
    KEY(&names, "name");
    write_string(out, function->name);
    finish(&names);
  }
  finish(&functions);
  KEY(&fields, "path");
  write_string(out, import->path);
  finish(&fields);
}

static void write_struct(Printer *printer, const Struct *described) {
  Nest fields = object(printer->out, 2);
  KEY(&fields, "mbrs");
  write_fields(printer, &described->members, 3);
  KEY(&fields, "name");
  write_string(printer->out, described->name);
  finish(&fields);
}

static void end_program(Printer *printer, const Frame *frame) {
  Out *out = printer->out;
  Nest program = resumed(object(out, PROGRAM_DEPTH));
  Nest functions = array(out, 1), imports = functions, structs = functions;
  if (frame->function_count) functions = resumed(functions);
  finish(&functions);
  if (frame->import_count) {
    KEY(&program, "imports");
    for (uint32_t i = 0; i < frame->import_count; i++) {
      element(&imports);
      write_import(out, &frame->imports[i]);
    }
    finish(&imports);
  }
  if (frame->struct_count) {
    KEY(&program, "structs");
    for (uint32_t i = 0; i < frame->struct_count; i++) {
      element(&structs);
      write_struct(printer, &frame->structs[i]);
    }
    finish(&structs);
  }
  finish(&program);
  out_char(out, '\n');
}

const Notation json_notation = {begin_program, begin_function, label,
                                instruction,   end_function,   end_program};
