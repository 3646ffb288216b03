#include "format/bril/parser.h"

void json_parse_outline(Parser *parser, UNUSED Unit *unit) {
  fail(parser->module->context, SL_ERROR_UNSUPPORTED, "this build cannot read JSON");
}
void json_parse_body(UNUSED Parser *parser, UNUSED Str text) {}
