// The operations, queries and promises that a rule can name.
#include "ir/function.h"
#include "rules.h"

// A signature has a letter for the result and one for each operand. Equal letters are one type.
//   i, j  integers      f, g  floats      c  an integer or a pointer      a  anything
//   b     a boolean     w     64 bits     p  a pointer                    h  a character
// clang-format off
#define OPERATION(name, op, signature) {name, TERM_OPERATION, OP_##op, 0, signature}
#define INTRINSIC(name, id, signature) {name, TERM_OPERATION, OP_CALL, INTRINSIC_##id, signature}
#define ORDER(prefix, op, extra, signature) \
  {prefix "lt", TERM_OPERATION, op, (extra) | IF_LESS, signature}, \
  {prefix "le", TERM_OPERATION, op, (extra) | IF_LESS | IF_EQUAL, signature}, \
  {prefix "gt", TERM_OPERATION, op, (extra) | IF_GREATER, signature}, \
  {prefix "ge", TERM_OPERATION, op, (extra) | IF_GREATER | IF_EQUAL, signature}
#define EQUALITY(prefix, op, extra, signature) \
  {prefix "eq", TERM_OPERATION, op, (extra) | IF_EQUAL, signature}, \
  {prefix "ne", TERM_OPERATION, op, (extra) | IF_NOT_EQUAL, signature}
#define QUERY(id, name, signature) {name, TERM_QUERY, QUERY_##id, 0, signature},

static const Word words[] = {
    OPERATION("add", ADD, "iii"), OPERATION("sub", SUB, "iii"), OPERATION("mul", MUL, "iii"),
    OPERATION("div", DIV, "iii"), OPERATION("sdiv", SDIV, "iii"), OPERATION("udiv", UDIV, "iii"),
    OPERATION("srem", SREM, "iii"), OPERATION("urem", UREM, "iii"),
    OPERATION("and", AND, "iii"), OPERATION("or", OR, "iii"), OPERATION("xor", XOR, "iii"),
    OPERATION("shl", SHL, "iii"), OPERATION("lshr", LSHR, "iii"), OPERATION("ashr", ASHR, "iii"),
    OPERATION("trunc", TRUNC, "ij"), OPERATION("zext", ZEXT, "ij"), OPERATION("sext", SEXT, "ij"),
    OPERATION("select", SELECT, "abaa"), OPERATION("ptradd", PTRADD, "ppw"),
    OPERATION("char2int", CHAR_TO_INT, "wh"), OPERATION("int2char", INT_TO_CHAR, "hw"),
    OPERATION("fadd", FADD, "fff"), OPERATION("fsub", FSUB, "fff"), OPERATION("fmul", FMUL, "fff"),
    OPERATION("fdiv", FDIV, "fff"), OPERATION("fneg", FNEG, "ff"),
    OPERATION("fpext", FPEXT, "fg"), OPERATION("fptrunc", FPTRUNC, "fg"),

    EQUALITY("", OP_ICMP, 0, "bcc"), ORDER("s", OP_ICMP, 0, "bcc"),
    ORDER("u", OP_ICMP, AS_UNSIGNED, "bcc"),
    EQUALITY("c", OP_CCMP, 0, "bhh"), ORDER("c", OP_CCMP, 0, "bhh"),
    EQUALITY("fo", OP_FCMP, 0, "bff"), ORDER("fo", OP_FCMP, 0, "bff"),
    EQUALITY("fu", OP_FCMP, IF_UNORDERED, "bff"), ORDER("fu", OP_FCMP, IF_UNORDERED, "bff"),
    {"ford", TERM_OPERATION, OP_FCMP, IF_EQUAL | IF_NOT_EQUAL, "bff"},
    {"funo", TERM_OPERATION, OP_FCMP, IF_UNORDERED, "bff"},

    INTRINSIC("smin", SMIN, "iii"), INTRINSIC("smax", SMAX, "iii"),
    INTRINSIC("umin", UMIN, "iii"), INTRINSIC("umax", UMAX, "iii"), INTRINSIC("abs", ABS, "iib"),
    INTRINSIC("fshl", FSHL, "iiii"), INTRINSIC("fshr", FSHR, "iiii"),
    INTRINSIC("bswap", BSWAP, "ii"), INTRINSIC("ctpop", CTPOP, "ii"),
    INTRINSIC("ctlz", CTLZ, "iib"), INTRINSIC("cttz", CTTZ, "iib"),
    INTRINSIC("uadd_sat", UADD_SAT, "iii"), INTRINSIC("usub_sat", USUB_SAT, "iii"),
    INTRINSIC("fabs", FABS, "ff"),

    QUERIES(QUERY)
};
// clang-format on

const Word *word_named(Str name) {
  for (const Word *word = words; word != words + COUNT_OF(words); word++)
    if (str_equal(name, str_of(word->name))) return word;
  return NULL;
}

unsigned promise_named(const Word *word, Str name) {
  enum { FAST_MATH = FLAGS_PROMISES & ~(FLAG_NSW | FLAG_NUW | FLAG_EXACT) };
  Opcode op = word->kind == TERM_OPERATION ? word->op : OP_NOP;
  if (op == OP_ADD || op == OP_SUB || op == OP_MUL || op == OP_SHL || op == OP_TRUNC)
    return str_equal(name, STR("nsw")) ? FLAG_NSW : str_equal(name, STR("nuw")) ? FLAG_NUW : 0;
  if ((op >= OP_FADD && op <= OP_FNEG) || op == OP_FCMP)
    return str_equal(name, STR("fast")) ? FAST_MATH : 0;
  bool can_be_exact = op == OP_SDIV || op == OP_UDIV || op == OP_LSHR || op == OP_ASHR;
  const char *own = can_be_exact ? "exact" : op == OP_OR ? "disjoint" : op == OP_ZEXT ? "nneg" : "";
  return *own && str_equal(name, str_of(own)) ? FLAG_EXACT : 0;
}

bool word_commutes(const Word *word) {
  if (word->kind != TERM_OPERATION) return false;
  if (word->op != OP_CALL) return opcode_is(word->op, TRAIT_COMMUTATIVE | TRAIT_COMPARISON);
  return (word->detail >= INTRINSIC_SMIN && word->detail <= INTRINSIC_UMAX) ||
         word->detail == INTRINSIC_UADD_SAT;
}
