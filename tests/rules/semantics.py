"""What the operations of a rule mean, in SMT-LIB: LLVM's by its Language Reference, with poison,
flags and undefined behaviour, and Bril's, which wrap and may stop the program."""

import dataclasses
import struct

NSW, NUW, EXACT, NNAN, NINF = (1 << bit for bit in range(5))

# Exponent and significand bits. The small ones are for what the solver cannot finish otherwise.
FLOAT_FORMATS = {32: (8, 24), 64: (11, 53), 6: (3, 3), 10: (4, 6)}

ORDERS = {"lt": "lt", "le": "leq", "gt": "gt", "ge": "geq", "eq": "eq"}
CASTS = {"zext": 1, "sext": 1, "fpext": 1, "trunc": -1, "fptrunc": -1}  # which way each goes


@dataclasses.dataclass
class Value:
    term: str
    width: int
    poison: str = "false"
    is_float: bool = False


@dataclasses.dataclass
class Outcome:
    """Of one operation on operands that are not poison."""

    term: str
    poison: list = dataclasses.field(default_factory=list)
    broken: dict = dataclasses.field(default_factory=dict)  # for each promise, when it is
    undefined: str = "false"
    stops: str = "false"


def any_of(terms):
    terms = [term for term in terms if term != "false"]
    return f"(or {' '.join(terms)})" if len(terms) > 1 else terms[0] if terms else "false"


def sort(width, is_float=False):
    if is_float:
        return "(_ FloatingPoint %d %d)" % FLOAT_FORMATS[width]
    return f"(_ BitVec {width})"


def number(value, width):
    return f"(_ bv{value % (1 << width)} {width})"


def to_float(term, width):
    return "((_ to_fp %d %d) RNE %s)" % (*FLOAT_FORMATS[width], term)


def float_of_bits(bits, width):
    real = struct.unpack("f", struct.pack("i", bits))[0]
    magnitude = to_float(repr(abs(real)), width)
    return f"(fp.neg {magnitude})" if bits < 0 else magnitude


def boolean(test):
    return f"(ite {test} #b1 #b0)"


def resize(term, old, new, how="zero"):
    if new < old:
        return f"((_ extract {new - 1} 0) {term})"
    return f"((_ {how}_extend {new - old}) {term})"


def bit(term, index):
    return f"((_ extract {index} {index}) {term})"


def wraps(word, a, b, width, how):
    wide = 2 * width if word == "mul" else width + 1
    a_wide, b_wide, result = (resize(x, width, wide, how) for x in (a, b, f"(bv{word} {a} {b})"))
    return f"(distinct (bv{word} {a_wide} {b_wide}) {result})"


def arithmetic(word, width, a, b):
    return Outcome(f"(bv{word} {a} {b})", broken={NSW: wraps(word, a, b, width, "sign"),
                                                  NUW: wraps(word, a, b, width, "zero")})


def division(word, width, dividend, divisor):
    a, b = dividend.term, divisor.term
    by_zero = f"(= {b} {number(0, width)})"
    if word == "div":
        return Outcome(f"(bvsdiv {a} {b})", stops=by_zero)
    undefined = [by_zero, divisor.poison]
    if word[0] == "s":
        may_be_least = any_of([f"(= {a} {number(1 << width - 1, width)})", dividend.poison])
        undefined.append(f"(and {may_be_least} (= {b} {number(-1, width)}))")
    inexact = f"(distinct (bv{word[0]}rem {a} {b}) {number(0, width)})"
    return Outcome(f"(bv{word} {a} {b})", broken={EXACT: inexact}, undefined=any_of(undefined))


def shift(word, width, a, b):
    term = f"(bv{word} {a} {b})"
    undoing = {NSW: "ashr", NUW: "lshr"} if word == "shl" else {EXACT: "shl"}
    broken = {flag: f"(distinct (bv{back} {term} {b}) {a})" for flag, back in undoing.items()}
    return Outcome(term, [f"(bvuge {b} {number(width, width)})"], broken)


def cast(word, width, operand):
    a, old = operand.term, operand.width
    term = resize(a, old, width, "sign" if word == "sext" else "zero")
    if word != "trunc":
        return Outcome(term, broken={EXACT: f"(= {bit(a, old - 1)} #b1)"})
    return Outcome(term, broken={NSW: f"(distinct {resize(term, width, old, 'sign')} {a})",
                                 NUW: f"(distinct {resize(term, width, old)} {a})"})


def funnel(word, width, a, b, amount):
    amount = resize(f"(bvurem {amount} {number(width, width)})", width, 2 * width)
    if word == "fshr":
        return Outcome(resize(f"(bvlshr (concat {a} {b}) {amount})", 2 * width, width))
    return Outcome(f"((_ extract {2 * width - 1} {width}) (bvshl (concat {a} {b}) {amount}))")


def count_zeros(word, width, a, flag):
    term = number(width, width)
    for count in reversed(range(width)):
        index = count if word == "cttz" else width - 1 - count
        term = f"(ite (= {bit(a, index)} #b1) {number(count, width)} {term})"
    return Outcome(term, [f"(and (= {flag} #b1) (= {a} {number(0, width)}))"])


def intrinsic(word, width, a, b=None, c=None):
    zero = number(0, width)
    if word[1:] in ("min", "max"):
        return Outcome(f"(ite (bv{word[0]}{'lt' if word[1:] == 'min' else 'gt'} {a} {b}) {a} {b})")
    if word == "abs":
        return Outcome(f"(ite (bvslt {a} {zero}) (bvneg {a}) {a})",
                       [f"(and (= {b} #b1) (= {a} {number(1 << width - 1, width)}))"])
    if word in ("fshl", "fshr"):
        return funnel(word, width, a, b, c)
    if word in ("ctlz", "cttz"):
        return count_zeros(word, width, a, b)
    if word == "ctpop":
        narrow = min(width, width.bit_length())
        bits = " ".join(resize(bit(a, index), 1, narrow) for index in range(width))
        return Outcome(resize(f"(bvadd {number(0, narrow)} {bits})", narrow, width))
    if word == "bswap":
        pieces = (f"((_ extract {low + 7} {low}) {a})" for low in range(0, width, 8))
        return Outcome(f"(concat {' '.join(pieces)})")
    if word == "usub_sat":
        return Outcome(f"(ite (bvult {a} {b}) {zero} (bvsub {a} {b}))")
    assert word == "uadd_sat", word
    return Outcome(f"(ite {wraps('add', a, b, width, 'zero')} {number(-1, width)} (bvadd {a} {b}))")


def integer_test(word, a, b):
    """Characters compare as their code points."""
    relation = word[-2:]
    if relation in ("eq", "ne"):
        return f"({'=' if relation == 'eq' else 'distinct'} {a} {b})"
    return f"(bv{'u' if word[0] == 'u' else 's'}{relation} {a} {b})"


def float_test(word, a, b):
    unordered = f"(or (fp.isNaN {a}) (fp.isNaN {b}))"
    if word in ("ford", "funo"):
        return unordered if word == "funo" else f"(not {unordered})"
    relation = word[2:]
    test = (f"(or (fp.lt {a} {b}) (fp.gt {a} {b}))" if relation == "ne"
            else f"(fp.{ORDERS[relation]} {a} {b})")
    return f"(or {unordered} {test})" if word[1] == "u" else test


def float_operation(word, width, terms):
    checked = list(terms)
    if word in ("fpext", "fptrunc"):
        term = to_float(terms[0], width)
    elif word in ("fneg", "fabs"):
        term = f"(fp.{word[1:]} {terms[0]})"
    elif word in ("fadd", "fsub", "fmul", "fdiv"):
        term = f"(fp.{word[1:]} RNE {terms[0]} {terms[1]})"
        checked.append(term)
    else:
        term = boolean(float_test(word, *terms))
    return Outcome(term, broken={NNAN: any_of(f"(fp.isNaN {x})" for x in checked),
                                 NINF: any_of(f"(fp.isInfinite {x})" for x in checked)})


def is_character(term):
    surrogate = f"(= (bvlshr {term} {number(11, 64)}) {number(0xD800 >> 11, 64)})"
    return f"(and (bvule {term} {number(0x10FFFF, 64)}) (not {surrogate}))"


def operate(word, width, operands):
    """Any operation but select, whose operands do not all pass their poison on."""
    terms = [operand.term for operand in operands]
    if operands[0].is_float:
        return float_operation(word, width, terms)
    if word in ("add", "sub", "mul"):
        return arithmetic(word, width, *terms)
    if word in ("div", "sdiv", "udiv", "srem", "urem"):
        return division(word, width, *operands)
    if word in ("and", "or", "xor", "ptradd"):
        overlap = f"(distinct (bvand {terms[0]} {terms[1]}) {number(0, width)})"
        return Outcome(f"(bv{word[-3:]} {terms[0]} {terms[1]})", broken={EXACT: overlap})
    if word in ("shl", "lshr", "ashr"):
        return shift(word, width, *terms)
    if word in CASTS:
        return cast(word, width, *operands)
    if word in ("char2int", "int2char"):
        return Outcome(terms[0], undefined=f"(not {is_character(terms[0])})")
    if word[-2:] in (*ORDERS, "ne") and len(word) <= 3:
        return Outcome(boolean(integer_test(word, *terms)))
    return intrinsic(word, width, *terms)
