// Small fixed functions, each of which a pass might take for more harmless than it is.
#include "testing/generate/writer.h"

static const struct {
  const char *name, *rest;
  unsigned calls; // a bit for each helper
} helpers[HELPER_COUNT] = {
    [HELPER_SHOW] = {"@show", "(i0: int): int {\n  print i0;\n  ret i0;\n}\n", 0},
    // Its effect is two calls away.
    [HELPER_RELAY] = {"@relay", "(i0: int): int {\n  call @report i0;\n  ret i0;\n}\n",
                      1U << HELPER_REPORT | 1U << HELPER_SHOW},
    // It ends without a `ret`.
    [HELPER_REPORT] = {"@report", "(i0: int) {\n  i1: int = call @show i0;\n}\n",
                       1U << HELPER_SHOW},
    // It assigns a parameter, returns from two places, and has the names of its caller.
    [HELPER_GAP] = {"@gap",
                    "(i1: int, i0: int): int {\n"
                    "  b2: bool = lt i1 i0;\n"
                    "  br b2 .l0 .l1;\n"
                    ".l0:\n"
                    "  ret i0;\n"
                    ".l1:\n"
                    "  i1: int = sub i1 i0;\n"
                    "  ret i1;\n"
                    "}\n",
                    0},
    // Its tail call exchanges the parameters.
    [HELPER_TURN] = {"@turn",
                     "(i0: int, i1: int): int {\n"
                     "  b2: bool = gt i0 i1;\n"
                     "  br b2 .l0 .l1;\n"
                     ".l0:\n"
                     "  i3: int = call @turn i1 i0;\n"
                     "  ret i3;\n"
                     ".l1:\n"
                     "  ret i1;\n"
                     "}\n",
                     0},
    // It has no result, and returns early.
    [HELPER_WARN] = {"@warn",
                     "(i0: int) {\n"
                     "  i1: int = const 200;\n"
                     "  b2: bool = lt i0 i1;\n"
                     "  br b2 .l0 .l1;\n"
                     ".l0:\n"
                     "  ret;\n"
                     ".l1:\n"
                     "  print i0;\n"
                     "}\n",
                     0},
    // Its first block is a loop.
    [HELPER_DIGITS] = {"@digits",
                       "(i0: int): int {\n"
                       ".l0:\n"
                       "  print i0;\n"
                       "  i1: int = const 16;\n"
                       "  i0: int = div i0 i1;\n"
                       "  b2: bool = gt i0 i1;\n"
                       "  br b2 .l0 .l1;\n"
                       ".l1:\n"
                       "  ret i0;\n"
                       "}\n",
                       0},
    // All but itself call it with the same flag.
    [HELPER_AGAIN] = {"@again",
                      "(b0: bool) {\n"
                      "  print b0;\n"
                      "  br b0 .l0 .l1;\n"
                      ".l0:\n"
                      "  b1: bool = not b0;\n"
                      "  call @again b1;\n"
                      ".l1:\n"
                      "}\n",
                      0},
    [HELPER_BUMP] = {"@bump",
                     "(p0: ptr<int>): int {\n"
                     "  i1: int = load p0;\n"
                     "  i2: int = const 100;\n"
                     "  i2: int = add i1 i2;\n"
                     "  store p0 i2;\n"
                     "  ret i1;\n"
                     "}\n",
                     0},
    [HELPER_NUDGE] = {"@nudge", "(p0: ptr<int>): int {\n  i1: int = call @bump p0;\n  ret i1;\n}\n",
                      1U << HELPER_BUMP},
    [HELPER_WIPE] = {"@wipe", "(p0: ptr<int>) {\n  i1: int = const 55;\n  store p0 i1;\n}\n", 0},
    [HELPER_PEEK] = {"@peek", "(p0: ptr<int>): int {\n  i1: int = load p0;\n  ret i1;\n}\n", 0},
    [HELPER_LIST] = {"@list",
                     "(p0: ptr<int>) {\n"
                     "  i1: int = load p0;\n"
                     "  i2: int = const 1;\n"
                     "  p3: ptr<int> = ptradd p0 i2;\n"
                     "  i4: int = load p3;\n"
                     "  print i1 i4;\n"
                     "}\n",
                     0},
    [HELPER_SAME] = {"@same", "(p0: ptr<int>): ptr<int> {\n  ret p0;\n}\n", 0},
    // Its parameters may point to one cell.
    [HELPER_CLASH] = {"@clash",
                      "(p0: ptr<int>, p1: ptr<int>): int {\n"
                      "  i2: int = load p0;\n"
                      "  i3: int = const 77;\n"
                      "  store p0 i3;\n"
                      "  i4: int = load p1;\n"
                      "  store p0 i2;\n"
                      "  store p1 i3;\n"
                      "  i5: int = load p0;\n"
                      "  print i4 i5;\n"
                      "  ret i5;\n"
                      "}\n",
                      0},
};

const char *use_helper(Writer *w, Helper helper) {
  w->helpers |= 1U << helper | helpers[helper].calls;
  return helpers[helper].name;
}

void write_helpers(Writer *w) {
  for (Helper helper = 0; helper < HELPER_COUNT; helper++)
    if (w->helpers >> helper & 1)
      out_printf(&w->out, "%s%s", helpers[helper].name, helpers[helper].rest);
}
