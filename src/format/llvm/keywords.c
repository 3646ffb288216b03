#include "format/llvm/keywords.h"
#include "format/llvm/attributes.h"
#include "format/llvm/syntax.h"

#define WORD(text) .word = text, .length = sizeof(text) - 1
#define WRAPS(text)                                                                                \
  { WORD(text), .promises = FLAG_NSW | FLAG_NUW }
#define FAST(text)                                                                                 \
  { WORD(text), .promises = FLAGS_FAST_MATH }
#define EXACT(text, promise)                                                                       \
  { WORD(text), .promises = FLAG_EXACT, .exact = promise }

const Spelling ll_spellings[OPCODE_COUNT] = {
    [OP_LOAD] = {WORD("load")},
    [OP_STORE] = {WORD("store")},
    [OP_ALLOCA] = {WORD("alloca")},
    [OP_GEP] = {WORD("getelementptr"), FLAG_EXACT | FLAG_NSW | FLAG_NUW, "inbounds"},
    [OP_CALL] = FAST("call"),
    [OP_PHI] = FAST("phi"),
    [OP_SELECT] = FAST("select"),
    [OP_ADD] = WRAPS("add"),
    [OP_SUB] = WRAPS("sub"),
    [OP_MUL] = WRAPS("mul"),
    [OP_SHL] = WRAPS("shl"),
    [OP_SDIV] = EXACT("sdiv", "exact"),
    [OP_UDIV] = EXACT("udiv", "exact"),
    [OP_LSHR] = EXACT("lshr", "exact"),
    [OP_ASHR] = EXACT("ashr", "exact"),
    [OP_SREM] = {WORD("srem")},
    [OP_UREM] = {WORD("urem")},
    [OP_AND] = {WORD("and")},
    [OP_OR] = EXACT("or", "disjoint"),
    [OP_XOR] = {WORD("xor")},
    [OP_FADD] = FAST("fadd"),
    [OP_FSUB] = FAST("fsub"),
    [OP_FMUL] = FAST("fmul"),
    [OP_FDIV] = FAST("fdiv"),
    [OP_FREM] = FAST("frem"),
    [OP_FNEG] = FAST("fneg"),
    [OP_ICMP] = EXACT("icmp", "samesign"),
    [OP_FCMP] = FAST("fcmp"),
    [OP_TRUNC] = WRAPS("trunc"),
    [OP_ZEXT] = EXACT("zext", "nneg"),
    [OP_SEXT] = {WORD("sext")},
    [OP_FPTRUNC] = FAST("fptrunc"),
    [OP_FPEXT] = FAST("fpext"),
    [OP_FPTOUI] = {WORD("fptoui")},
    [OP_FPTOSI] = {WORD("fptosi")},
    [OP_UITOFP] = EXACT("uitofp", "nneg"),
    [OP_SITOFP] = {WORD("sitofp")},
    [OP_PTRTOINT] = {WORD("ptrtoint")},
    [OP_INTTOPTR] = {WORD("inttoptr")},
    [OP_BITCAST] = {WORD("bitcast")},
    [OP_ADDRSPACECAST] = {WORD("addrspacecast")},
    [OP_FREEZE] = {WORD("freeze")},
    [OP_EXTRACTVALUE] = {WORD("extractvalue")},
    [OP_INSERTVALUE] = {WORD("insertvalue")},
    [OP_EXTRACTELEMENT] = {WORD("extractelement")},
    [OP_INSERTELEMENT] = {WORD("insertelement")},
    [OP_SHUFFLEVECTOR] = {WORD("shufflevector")},
    [OP_LANDINGPAD] = {WORD("landingpad")},
    [OP_JUMP] = {WORD("br")},
    [OP_BRANCH] = {WORD("br")},
    [OP_SWITCH] = {WORD("switch")},
    [OP_RET] = {WORD("ret")},
    [OP_UNREACHABLE] = {WORD("unreachable")},
    [OP_INVOKE] = {WORD("invoke")},
    [OP_RESUME] = {WORD("resume")},
    [OP_INDIRECTBR] = {WORD("indirectbr")},
    [OP_CALLBR] = {WORD("callbr")},
    [OP_CATCHSWITCH] = {WORD("catchswitch")},
    [OP_CATCHRET] = {WORD("catchret")},
    [OP_CLEANUPRET] = {WORD("cleanupret")},
};

const char ll_icmp_words[16][8] = {"", "eq", "sgt", "sge", "slt", "sle", "ne", "",
                                   "", "",   "ugt", "uge", "ult", "ule", "",   ""};
const char ll_fcmp_words[16][8] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                   "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};

typedef struct {
  KeywordKind kind;
  uint32_t value;
  const char *words; // with a space between each two
} KeywordGroup;

static const KeywordGroup groups[] = {
    {KEY_OPCODE, OP_OPAQUE, "fence cmpxchg atomicrmw va_arg ptrtoaddr"},
    {KEY_OPCODE, OP_FUNCLETPAD, "catchpad cleanuppad"},
    {KEY_TAIL, MARK_TAIL, "tail"},
    {KEY_TAIL, MARK_MUST_TAIL, "musttail"},
    {KEY_TAIL, MARK_NO_TAIL, "notail"},

    {KEY_PROMISE, FLAG_NSW, "nsw nusw"},
    {KEY_PROMISE, FLAG_NUW, "nuw"},
    {KEY_PROMISE, FLAG_EXACT, "inbounds exact disjoint nneg samesign"},
    {KEY_PROMISE, FLAG_NNAN, "nnan"},
    {KEY_PROMISE, FLAG_NINF, "ninf"},
    {KEY_PROMISE, FLAG_NSZ, "nsz"},
    {KEY_PROMISE, FLAG_ARCP, "arcp"},
    {KEY_PROMISE, FLAG_CONTRACT, "contract"},
    {KEY_PROMISE, FLAG_AFN, "afn"},
    {KEY_PROMISE, FLAG_REASSOC, "reassoc"},
    {KEY_PROMISE, FLAGS_FAST_MATH, "fast"},

    {KEY_CONSTANT, WORD_FALSE, "false"},
    {KEY_CONSTANT, WORD_TRUE, "true"},
    {KEY_CONSTANT, WORD_NULL, "null"},
    {KEY_CONSTANT, WORD_NONE, "none"},
    {KEY_CONSTANT, WORD_UNDEF, "undef"},
    {KEY_CONSTANT, WORD_POISON, "poison"},
    {KEY_CONSTANT, WORD_ZEROS, "zeroinitializer"},
    {KEY_CONSTANT, WORD_BLOCK_ADDRESS, "blockaddress"},
    {KEY_CONSTANT, WORD_BEFORE_OPERANDS, "splat ptrauth"},
    {KEY_CONSTANT, WORD_BEFORE_SYMBOL, "dso_local_equivalent no_cfi"},
    {KEY_CONSTANT, WORD_ASM, "asm"},

    {KEY_LINKAGE, SYMBOL_DISCARDABLE, "private internal"},
    {KEY_LINKAGE, SYMBOL_DISCARDABLE | SYMBOL_INEXACT, "linkonce_odr available_externally"},
    {KEY_LINKAGE, SYMBOL_DISCARDABLE | SYMBOL_REPLACEABLE, "linkonce"},
    {KEY_LINKAGE, SYMBOL_INEXACT, "weak_odr"},
    {KEY_LINKAGE, SYMBOL_REPLACEABLE, "weak common appending externally_initialized"},
    {KEY_LINKAGE, SYMBOL_REPLACEABLE | SYMBOL_MAY_BE_NULL, "extern_weak"},
    {KEY_LINKAGE, SYMBOL_THREAD_LOCAL, "thread_local"},
    {KEY_LINKAGE, SYMBOL_IMPORTED, "dllimport"},
    {KEY_LINKAGE, 0,
     "external dso_local dso_preemptable default hidden protected dllexport "
     "unnamed_addr local_unnamed_addr"},
};

static void add(KeywordTable *table, Str text, KeywordKind kind, uint32_t value) {
  uint64_t head = 0;
  memcpy(&head, text.at, MIN(text.length, sizeof head));
  uint32_t slot = keyword_slot(head, text.length);
  while (table->slots[slot].kind != KEY_NONE) slot = (slot + 1) % KEYWORD_SLOTS;
  table->slots[slot] = (Keyword){head, text.at, value, (uint8_t)text.length, kind};
}

const KeywordTable *ll_keywords(Arena *arena) {
  KeywordTable *table = NEW(arena, KeywordTable);
  for (TypeId type = 0; type < NAMED_BY_WORD_COUNT; type++)
    if (ll_type_words[type].length)
      add(table, (Str){ll_type_words[type].word, ll_type_words[type].length}, KEY_TYPE, type);
  for (Opcode op = 0; op < OPCODE_COUNT; op++)
    if (ll_spellings[op].length && op != OP_BRANCH)
      add(table, (Str){ll_spellings[op].word, ll_spellings[op].length}, KEY_OPCODE, op);
  for (const KeywordGroup *group = groups; group != groups + COUNT_OF(groups); group++)
    for (const char *at = group->words, *end; *at; at = end + (*end == ' ')) {
      end = at + strcspn(at, " ");
      add(table, str_between(at, end), group->kind, group->value);
    }
  for (uint32_t row = 0; row < ll_attribute_row_count; row++)
    if (!ll_attribute_rows[row].is_string)
      add(table, ll_attribute_rows[row].name, KEY_ATTRIBUTE, row);
  return table;
}
