#include "format/bril/read/json_schema.h"

// clang-format off
#define MEMBER(key, slot) {key, sizeof(key) - 1, SLOT_##slot}
#define POSITION MEMBER("pos", START), MEMBER("pos_end", END), MEMBER("src", FILE)
#define OBJECT(what, ...) {SHAPE_OBJECT, 0, (const Member[]){__VA_ARGS__, MEMBER("", IGNORED)}, what}
#define LIST(what, slot) {SHAPE_ARRAY, SLOT_##slot, NULL, "a list of " what}
#define STRING(what) {SHAPE_STRING, 0, NULL, what " in a string"}

const SlotRule slot_rules[SLOT_COUNT] = {
  [SLOT_PROGRAM] = OBJECT("a Bril program: an object with \"functions\"",
                          MEMBER("functions", FUNCTIONS), MEMBER("imports", IMPORTS)),
  [SLOT_FUNCTIONS] = LIST("functions", FUNCTION),
  [SLOT_FUNCTION] = OBJECT("a function: an object with a \"name\"",
                           MEMBER("name", FUNCTION_NAME), MEMBER("instrs", BODY),
                           MEMBER("args", PARAMS), MEMBER("type", TYPE), POSITION),
  [SLOT_FUNCTION_NAME] = STRING("the function's name"),
  [SLOT_PARAMS] = LIST("parameters", PARAM),
  [SLOT_PARAM] = OBJECT("a parameter: an object with a \"name\" and a \"type\"",
                        MEMBER("name", PARAM_NAME), MEMBER("type", TYPE)),
  [SLOT_PARAM_NAME] = STRING("the parameter's name"),

  [SLOT_BODY] = LIST("instructions", ITEM),
  [SLOT_ITEM] = OBJECT("an instruction or label: an object with an \"op\" or a \"label\"",
                       MEMBER("op", OP), MEMBER("dest", DEST), MEMBER("type", TYPE),
                       MEMBER("args", ARGS), MEMBER("value", VALUE), MEMBER("label", LABEL),
                       MEMBER("labels", TARGETS), MEMBER("funcs", CALLEES), POSITION),
  [SLOT_OP] = STRING("an operation"),
  [SLOT_DEST] = STRING("a variable's name"),
  [SLOT_LABEL] = STRING("a label's name"),
  [SLOT_VALUE] = {SHAPE_STRING | SHAPE_NUMBER | SHAPE_BOOLEAN, 0, NULL, NULL},
  [SLOT_ARGS] = LIST("variables", ARG),
  [SLOT_ARG] = STRING("a variable's name"),
  [SLOT_TARGETS] = LIST("labels", TARGET),
  [SLOT_TARGET] = STRING("a label's name"),
  [SLOT_CALLEES] = LIST("functions", CALLEE),
  [SLOT_CALLEE] = STRING("a function's name"),

  [SLOT_TYPE] = {SHAPE_STRING | SHAPE_OBJECT, 0, NULL, "a type, such as \"int\" or {\"ptr\": \"int\"}"},
  [SLOT_INNER_TYPE] = {SHAPE_STRING | SHAPE_OBJECT, 0, NULL, NULL},

  // No tool may rely on positions following any rule.
  [SLOT_START] = OBJECT(NULL, MEMBER("row", ROW), MEMBER("col", COLUMN)),
  [SLOT_END] = OBJECT(NULL, MEMBER("row", ROW), MEMBER("col", COLUMN)),
  [SLOT_ROW] = {SHAPE_NUMBER, 0, NULL, NULL},
  [SLOT_COLUMN] = {SHAPE_NUMBER, 0, NULL, NULL},
  [SLOT_FILE] = {SHAPE_STRING, 0, NULL, NULL},

  [SLOT_IMPORTS] = LIST("imports", IMPORT),
  [SLOT_IMPORT] = OBJECT("an import: an object with a \"path\"",
                         MEMBER("path", PATH), MEMBER("functions", IMPORTED_LIST)),
  [SLOT_PATH] = STRING("a path"),
  [SLOT_IMPORTED_LIST] = LIST("functions", IMPORTED),
  [SLOT_IMPORTED] = OBJECT("an imported function: an object with a \"name\"",
                           MEMBER("name", IMPORTED_NAME), MEMBER("alias", ALIAS)),
  [SLOT_IMPORTED_NAME] = STRING("a function's name"),
  [SLOT_ALIAS] = STRING("a function's name"),
};
// clang-format on
