// The imports and helper functions of every module.
//
// An allocation is a header and then cells of nine bytes: whether the cell is set, and its value.
// Its space is a power of two, and when freed waits in a list for the next request of that size.
// A header therefore stays a header, and a stale pointer can only reach another allocation's cells.
#include "target/wasm/bril_wasm.h"

// Fixed addresses. A null pointer sees a header without cells at 0.
enum { LIVE_COUNT = 8, HEAP_USED = 12, FREE_LISTS = 16, HEAP_START = FREE_LISTS + 4 * 32 };
// Offsets in an allocation. Its count is 0 once it is freed.
enum { CELL_COUNT = 0, SIZE_LOG2 = 4, CELLS = 8, NEXT_FREE = CELLS };
enum { CELL_SIZE = 9, MOST_CELLS = ((1U << 31) - CELLS) / CELL_SIZE, PAGE_LOG2 = 16 };

// clang-format off
#define DO(op) {W_##op, 0}
#define OP(op, immediate) {W_##op, immediate}
#define FAULT_IF(fault) DO(IF), OP(I32, fault), OP(CALL, WASM_FAULT), DO(UNREACHABLE), DO(END)
#define READ(address) OP(I32, 0), OP(I32_LOAD, address)
#define COUNT_LIVE(change) OP(I32, 0), READ(LIVE_COUNT), OP(I32, change), DO(I32_ADD), OP(I32_STORE, LIVE_COUNT)
#define INDEX_OF(pointer) OP(GET, pointer), OP(I64, 32), DO(I64_SHR_U), DO(WRAP)

// The smallest number divided by -1 wraps, where i64.div_s would trap.
static const WasmInst divide[] = {
    OP(GET, 1), DO(I64_EQZ), FAULT_IF(FAULT_DIVISION),
    OP(GET, 1), OP(I64, -1), DO(I64_EQ),
    DO(IF), OP(I64, 0), OP(GET, 0), DO(I64_SUB), DO(RETURN), DO(END),
    OP(GET, 0), OP(GET, 1), DO(I64_DIV)};

static const WasmInst to_char[] = {
    OP(GET, 0), OP(I64, 0x10ffff), DO(I64_GT_U),
    OP(GET, 0), OP(I64, 0xd800), DO(I64_SUB), OP(I64, 0x800), DO(I64_LT_U),
    DO(I32_OR), FAULT_IF(FAULT_CHARACTER),
    OP(GET, 0), DO(WRAP)};

enum { COUNT, BYTES, LOG2, HEADER };
#define FREE_LIST OP(GET, LOG2), OP(I32, 4), DO(I32_MUL)
static const WasmInst alloc[] = {
    OP(GET, COUNT), OP(I64, 1), DO(I64_LT), FAULT_IF(FAULT_SIZE),
    OP(GET, COUNT), OP(I64, MOST_CELLS), DO(I64_GT), FAULT_IF(FAULT_NO_MEMORY),
    OP(GET, COUNT), DO(WRAP), OP(I32, CELL_SIZE), DO(I32_MUL), OP(SET, BYTES),
    OP(I32, 32), OP(GET, BYTES), OP(I32, CELLS - 1), DO(I32_ADD), DO(I32_CLZ), DO(I32_SUB), OP(SET, LOG2),
    FREE_LIST, OP(I32_LOAD, FREE_LISTS), OP(TEE, HEADER),
    DO(IF), // take it off its list, and unset its cells
      FREE_LIST, OP(GET, HEADER), OP(I32_LOAD, NEXT_FREE), OP(I32_STORE, FREE_LISTS),
      OP(GET, HEADER), OP(I32, CELLS), DO(I32_ADD), OP(I32, 0), OP(GET, BYTES), DO(MEMORY_FILL),
    DO(ELSE), // cut it from the end of the heap; BYTES becomes the new end
      READ(HEAP_USED), OP(I32, HEAP_START), DO(I32_ADD), OP(TEE, HEADER),
      OP(I32, 1), OP(GET, LOG2), DO(I32_SHL), DO(I32_ADD), OP(TEE, BYTES),
      OP(GET, HEADER), DO(I32_LT_U), FAULT_IF(FAULT_NO_MEMORY),
      OP(I32, 0), OP(GET, BYTES), OP(I32, HEAP_START), DO(I32_SUB), OP(I32_STORE, HEAP_USED),
      DO(BLOCK), DO(LOOP), // growing is slow, so each step adds an eighth
        OP(GET, BYTES), OP(I32, PAGE_LOG2), DO(I32_SHR_U), DO(MEMORY_SIZE), DO(I32_LT_U), OP(BR_IF, 1),
        DO(MEMORY_SIZE), OP(I32, 3), DO(I32_SHR_U), OP(I32, 16), DO(I32_ADD), DO(MEMORY_GROW),
        OP(I32, -1), DO(I32_EQ), FAULT_IF(FAULT_NO_MEMORY),
      OP(BR, 0), DO(END), DO(END),
      OP(GET, HEADER), OP(GET, LOG2), OP(I32_STORE, SIZE_LOG2),
    DO(END),
    OP(GET, HEADER), OP(GET, COUNT), DO(WRAP), OP(I32_STORE, CELL_COUNT),
    COUNT_LIVE(1),
    OP(GET, HEADER), DO(EXTEND)};

static const WasmInst release[] = {
    OP(GET, 0), DO(WRAP), OP(TEE, HEADER), OP(I32_LOAD, CELL_COUNT), DO(I32_EQZ),
    INDEX_OF(0), DO(I32_OR), FAULT_IF(FAULT_FREE),
    OP(GET, HEADER), OP(I32, 0), OP(I32_STORE, CELL_COUNT),
    OP(GET, HEADER), OP(I32_LOAD, SIZE_LOG2), OP(SET, LOG2),
    OP(GET, HEADER), FREE_LIST, OP(I32_LOAD, FREE_LISTS), OP(I32_STORE, NEXT_FREE),
    FREE_LIST, OP(GET, HEADER), OP(I32_STORE, FREE_LISTS),
    COUNT_LIVE(-1)};

static const WasmInst cell[] = {
    INDEX_OF(0), OP(GET, 0), DO(WRAP), OP(I32_LOAD, CELL_COUNT), DO(I32_GE_U), FAULT_IF(FAULT_ADDRESS),
    INDEX_OF(0), OP(I32, CELL_SIZE), DO(I32_MUL), OP(GET, 0), DO(WRAP), DO(I32_ADD),
    OP(I32, CELLS), DO(I32_ADD)};

static const WasmInst cell_to_read[] = {
    OP(GET, 0), OP(CALL, WASM_CELL), OP(TEE, 1), OP(I32_LOAD8, 0), DO(I32_EQZ), FAULT_IF(FAULT_UNSET_CELL),
    OP(GET, 1)};

static const WasmInst cell_to_write[] = {
    OP(GET, 0), OP(CALL, WASM_CELL), OP(TEE, 1), OP(I32, 1), OP(I32_STORE8, 0),
    OP(GET, 1)};

static const WasmInst check_leaks[] = {READ(LIVE_COUNT), FAULT_IF(FAULT_LEAK)};
// clang-format on

#define CODE(array) .code = (array), .length = COUNT_OF(array)

const WasmRoutine wasm_builtins[WASM_BUILTIN_COUNT] = {
    [WASM_PRINT + REPR_INT] = {"printInt", .params = {WASM_I64}},
    [WASM_PRINT + REPR_BOOL] = {"printBool", .params = {WASM_I32}},
    [WASM_PRINT + REPR_CHAR] = {"printChar", .params = {WASM_I32}},
    [WASM_PRINT + REPR_FLOAT] = {"printFloat", .params = {WASM_F64}},
    [WASM_PRINT + REPR_POINTER] = {"printPointer", .params = {WASM_I64}},
    [WASM_END_LINE] = {.name = "endLine"},
    [WASM_FAULT] = {"fault", .params = {WASM_I32}},
    [WASM_DIVIDE] = {"divide", {WASM_I64, WASM_I64}, .result = WASM_I64, CODE(divide)},
    [WASM_TO_CHAR] = {"toChar", {WASM_I64}, .result = WASM_I32, CODE(to_char)},
    [WASM_ALLOC] = {"alloc", {WASM_I64}, {WASM_I32, WASM_I32, WASM_I32}, WASM_I64, CODE(alloc)},
    [WASM_FREE] = {"free", {WASM_I64}, {WASM_I32, WASM_I32, WASM_I32}, CODE(release)},
    [WASM_CELL] = {"cell", {WASM_I64}, .result = WASM_I32, CODE(cell)},
    [WASM_CELL_TO_READ] = {"cellToRead", {WASM_I64}, {WASM_I32}, WASM_I32, CODE(cell_to_read)},
    [WASM_CELL_TO_WRITE] = {"cellToWrite", {WASM_I64}, {WASM_I32}, WASM_I32, CODE(cell_to_write)},
    [WASM_CHECK_LEAKS] = {"checkLeaks", CODE(check_leaks)},
};
