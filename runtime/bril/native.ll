; What common.ll needs, for a 64-bit machine with the C library and POSIX threads.
;
; The compiler defines @sluice.start, which reads the arguments and runs the program, and
; @sluice.text, which gives the text at an offset of its table. At a site stand the place and then a
; format, for the faults to which @sluice.format gives none.

declare void @sluice.start()

declare i8* @malloc(i64)
declare void @free(i8*)
declare void @exit(i32) noreturn
declare i32 @putchar(i32)
declare i32 @printf(i8*, ...)
declare i32 @dprintf(i32, i8*, ...)
declare i32 @snprintf(i8*, i64, i8*, ...)
declare i32 @fflush(i8*)
declare void @perror(i8*)
declare i64 @strlen(i8*)
declare i64 @strspn(i8*, i8*)
declare i64 @strcspn(i8*, i8*)
declare i32 @strcmp(i8*, i8*)
declare i32 @memcmp(i8*, i8*, i64)
declare i32 @atoi(i8*)
declare i64 @strtoull(i8*, i8**, i32)
declare double @strtod(i8*, i8**)
declare i32 @pthread_attr_init(i8*)
declare i32 @pthread_attr_setstacksize(i8*, i64)
declare i32 @pthread_create(i8**, i8*, i8* (i8*)*, i8*)
declare i32 @pthread_join(i8*, i8**)
declare i8* @llvm.frameaddress.p0i8(i32)
declare double @llvm.fabs.f64(double)

@text.heading = private constant [12 x i8] c"%s: error: \00"
@text.string = private constant [3 x i8] c"%s\00"
@text.integer = private constant [5 x i8] c"%lld\00"
@text.true = private constant [5 x i8] c"true\00"
@text.false = private constant [6 x i8] c"false\00"
@text.pointer = private constant [16 x i8] c"[object Object]\00"
@text.point = private constant [2 x i8] c".\00"
@text.nan = private constant [4 x i8] c"NaN\00"
@text.minus = private constant [2 x i8] c"-\00"
@text.nothing = private constant [1 x i8] c"\00"
@text.infinity = private constant [9 x i8] c"Infinity\00"
@text.long_fixed = private constant [7 x i8] c"0%.90f\00"
@text.long_exponential = private constant [7 x i8] c"0%.60e\00"
@text.one = private constant [20 x i8] c"1.00000000000000000\00"
@text.exponential = private constant [7 x i8] c"%se%+d\00"
@text.decimal = private constant [16 x i8] c"0123456789+-.eE\00"
@text.digits = private constant [11 x i8] c"0123456789\00"
@text.no_thread = private constant [29 x i8] c"error: cannot start a thread\00"
@text.not_written = private constant [39 x i8] c"error: cannot write to standard output\00"

define internal void @sluice.fail(i32 %fault, i32 %site, i64 %a, i64 %b) cold noinline noreturn {
  %place = call i8* @sluice.text(i32 %site)
  %length = call i64 @strlen(i8* %place)
  %skip = add i64 %length, 1
  %own_format = getelementptr i8, i8* %place, i64 %skip
  %shared = call i32 @sluice.format(i32 %fault)
  %shared_format = call i8* @sluice.text(i32 %shared)
  %is_own = icmp eq i32 %shared, 0
  %format = select i1 %is_own, i8* %own_format, i8* %shared_format
  call i32 @fflush(i8* null)
  call i32 (i32, i8*, ...) @dprintf(i32 2, i8* bitcast ([12 x i8]* @text.heading to i8*), i8* %place)
  call i32 (i32, i8*, ...) @dprintf(i32 2, i8* %format, i64 %a, i64 %b)
  call void @exit(i32 2)
  unreachable
}

; Memory, with the interpreter's limit.

@sluice.heap_used = internal global i64 0

define internal i64 @sluice.charge(i64 %bytes) {
  %charge = add i64 %bytes, 48 ; with its record, and what malloc keeps
  ret i64 %charge
}

define internal i8* @sluice.reserve(i64 %bytes) {
entry:
  %used = load i64, i64* @sluice.heap_used
  %charge = call i64 @sluice.charge(i64 %bytes)
  %total = add i64 %used, %charge
  %limit = load i64, i64* @sluice.heap_limit
  %fits = icmp ule i64 %total, %limit
  br i1 %fits, label %take, label %failed
take:
  store i64 %total, i64* @sluice.heap_used
  %block = call i8* @malloc(i64 %bytes)
  ret i8* %block
failed:
  ret i8* null
}

define internal void @sluice.release(i8* %block, i64 %bytes) {
  %used = load i64, i64* @sluice.heap_used
  %charge = call i64 @sluice.charge(i64 %bytes)
  %rest = sub i64 %used, %charge
  store i64 %rest, i64* @sluice.heap_used
  call void @free(i8* %block)
  ret void
}

; Output.

@sluice.in_line = internal global i1 false

define internal void @sluice.start_word() {
entry:
  %in_line = load i1, i1* @sluice.in_line
  store i1 true, i1* @sluice.in_line
  br i1 %in_line, label %space, label %done
space:
  call i32 @putchar(i32 32)
  br label %done
done:
  ret void
}

define internal void @sluice.end_line() {
  store i1 false, i1* @sluice.in_line
  call i32 @putchar(i32 10)
  ret void
}

define internal void @sluice.print_word(i8* %word) {
  call void @sluice.start_word()
  call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @text.string to i8*), i8* %word)
  ret void
}

define internal void @sluice.print_int(i64 %number) {
  call void @sluice.start_word()
  call i32 (i8*, ...) @printf(i8* bitcast ([5 x i8]* @text.integer to i8*), i64 %number)
  ret void
}

define internal void @sluice.print_bool(i32 %truth) {
  %holds = icmp ne i32 %truth, 0
  %word = select i1 %holds, i8* bitcast ([5 x i8]* @text.true to i8*), i8* bitcast ([6 x i8]* @text.false to i8*)
  call void @sluice.print_word(i8* %word)
  ret void
}

define internal void @sluice.print_pointer(i64 %key) {
  call void @sluice.print_word(i8* bitcast ([16 x i8]* @text.pointer to i8*))
  ret void
}

; Writes UTF-8, and returns its length.
define internal i32 @sluice.encode(i32 %char, i8* %bytes) {
entry:
  %needs_two = icmp uge i32 %char, 128
  %needs_three = icmp uge i32 %char, 2048
  %needs_four = icmp uge i32 %char, 65536
  %up_to_two = select i1 %needs_two, i32 2, i32 1
  %up_to_three = select i1 %needs_three, i32 3, i32 %up_to_two
  %length = select i1 %needs_four, i32 4, i32 %up_to_three
  br label %next
next:
  %left = phi i32 [ %length, %entry ], [ %index, %continuation ]
  %rest = phi i32 [ %char, %entry ], [ %higher, %continuation ]
  %index = sub i32 %left, 1
  %at = getelementptr i8, i8* %bytes, i32 %index
  %is_first = icmp eq i32 %index, 0
  br i1 %is_first, label %first, label %continuation
continuation:
  %low = trunc i32 %rest to i8
  %six_bits = and i8 %low, 63
  %byte = or i8 %six_bits, -128
  store i8 %byte, i8* %at
  %higher = lshr i32 %rest, 6
  br label %next
first:
  %ones = lshr i32 3840, %length
  %mark = select i1 %needs_two, i32 %ones, i32 0
  %lead = or i32 %rest, %mark
  %lead_byte = trunc i32 %lead to i8
  store i8 %lead_byte, i8* %at
  ret i32 %length
}

define internal void @sluice.print_char(i32 %char) {
entry:
  %bytes = alloca i8, i32 4
  %length = call i32 @sluice.encode(i32 %char, i8* %bytes)
  call void @sluice.start_word()
  br label %next
next:
  %index = phi i32 [ 0, %entry ], [ %after, %next ]
  %at = getelementptr i8, i8* %bytes, i32 %index
  %byte = load i8, i8* %at
  %wide = zext i8 %byte to i32
  call i32 @putchar(i32 %wide)
  %after = add i32 %index, 1
  %more = icmp ult i32 %after, %length
  br i1 %more, label %next, label %done
done:
  ret void
}

; Ends the text after 17 decimals. A tie rounds away from zero, where printf would round to even. The
; text must start with a 0, for the carry.
define internal void @sluice.round(i8* %text) {
entry:
  %point = call i64 @strcspn(i8* %text, i8* bitcast ([2 x i8]* @text.point to i8*))
  %length = add i64 %point, 18
  %end = getelementptr i8, i8* %text, i64 %length
  %dropped = load i8, i8* %end
  store i8 0, i8* %end
  %goes_up = icmp uge i8 %dropped, 53
  br i1 %goes_up, label %carry, label %done
carry:
  %after = phi i8* [ %end, %entry ], [ %at, %nine ], [ %at, %carry ]
  %at = getelementptr i8, i8* %after, i64 -1
  %digit = load i8, i8* %at
  switch i8 %digit, label %add [ i8 46, label %carry
                                 i8 57, label %nine ]
nine:
  store i8 48, i8* %at
  br label %carry
add:
  %next_digit = add i8 %digit, 1
  store i8 %next_digit, i8* %at
  br label %done
done:
  ret void
}

; With the bounds and the rounding of src/interp/text.c.
define internal void @sluice.print_float(double %number) {
entry:
  %text = alloca i8, i32 128
  %digits = getelementptr i8, i8* %text, i64 1
  %is_nan = fcmp uno double %number, %number
  br i1 %is_nan, label %nan, label %signed
nan:
  call void @sluice.print_word(i8* bitcast ([4 x i8]* @text.nan to i8*))
  ret void
signed:
  %bits = bitcast double %number to i64
  %negative = icmp slt i64 %bits, 0
  %sign = select i1 %negative, i8* bitcast ([2 x i8]* @text.minus to i8*), i8* bitcast ([1 x i8]* @text.nothing to i8*)
  call void @sluice.print_word(i8* %sign)
  %size = call double @llvm.fabs.f64(double %number)
  %is_infinite = fcmp oeq double %size, 0x7FF0000000000000
  br i1 %is_infinite, label %infinite, label %finite
infinite:
  call i32 (i8*, ...) @printf(i8* bitcast ([9 x i8]* @text.infinity to i8*))
  ret void
finite:
  %large = fcmp oge double %size, 9999999999.99998
  %tiny = fcmp ole double %size, 1.000000000000002e-10
  %nonzero = fcmp one double %size, 0.0
  %small = and i1 %tiny, %nonzero
  %extreme = or i1 %large, %small
  br i1 %extreme, label %exponential, label %fixed
fixed:
  call i32 (i8*, i64, i8*, ...) @snprintf(i8* %text, i64 128, i8* bitcast ([7 x i8]* @text.long_fixed to i8*), double %size)
  call void @sluice.round(i8* %text)
  call i32 (i8*, ...) @printf(i8* bitcast ([3 x i8]* @text.string to i8*), i8* %digits)
  ret void
exponential:
  call i32 (i8*, i64, i8*, ...) @snprintf(i8* %text, i64 128, i8* bitcast ([7 x i8]* @text.long_exponential to i8*), double %size)
  %exponent_text = getelementptr i8, i8* %text, i64 64
  %exponent = call i32 @atoi(i8* %exponent_text)
  call void @sluice.round(i8* %text)
  %lead = load i8, i8* %text
  %became_ten = icmp ne i8 %lead, 48
  %mantissa = select i1 %became_ten, i8* bitcast ([20 x i8]* @text.one to i8*), i8* %digits
  %extra = zext i1 %became_ten to i32
  %power = add i32 %exponent, %extra
  call i32 (i8*, ...) @printf(i8* bitcast ([7 x i8]* @text.exponential to i8*), i8* %mantissa, i32 %power)
  ret void
}

; The arguments of main, as src/interp/text.c reads them.

@sluice.argc = internal global i32 0
@sluice.argv = internal global i8** null

define internal void @sluice.expect_arguments(i32 %wanted, i32 %site) {
entry:
  %argc = load i32, i32* @sluice.argc
  %count = sub i32 %argc, 1
  %right = icmp eq i32 %count, %wanted
  br i1 %right, label %good, label %bad
good:
  ret void
bad:
  %wide_wanted = zext i32 %wanted to i64
  %wide_count = sext i32 %count to i64
  call void @sluice.fail(i32 0, i32 %site, i64 %wide_wanted, i64 %wide_count)
  unreachable
}

define internal i8* @sluice.argument(i32 %index) {
  %argv = load i8**, i8*** @sluice.argv
  %position = add i32 %index, 1
  %at = getelementptr i8*, i8** %argv, i32 %position
  %text = load i8*, i8** %at
  ret i8* %text
}

define internal void @sluice.insist(i1 %holds, i32 %index, i32 %site) {
entry:
  br i1 %holds, label %good, label %bad
good:
  ret void
bad:
  %text = call i8* @sluice.argument(i32 %index)
  %address = ptrtoint i8* %text to i64
  call void @sluice.fail(i32 0, i32 %site, i64 %address, i64 0)
  unreachable
}

define internal i1 @sluice.equals(i8* %a, i8* %b) {
  %order = call i32 @strcmp(i8* %a, i8* %b)
  %same = icmp eq i32 %order, 0
  ret i1 %same
}

; Whether the text is not empty, and has only these characters.
define internal i1 @sluice.consists_of(i8* %text, i8* %characters) {
  %length = call i64 @strlen(i8* %text)
  %span = call i64 @strspn(i8* %text, i8* %characters)
  %all = icmp eq i64 %span, %length
  %some = icmp ne i64 %length, 0
  %consists = and i1 %all, %some
  ret i1 %consists
}

define internal i8* @sluice.skip_sign(i8* %text) {
  %first = load i8, i8* %text
  %plus = icmp eq i8 %first, 43
  %minus = icmp eq i8 %first, 45
  %signed = or i1 %plus, %minus
  %skip = zext i1 %signed to i64
  %rest = getelementptr i8, i8* %text, i64 %skip
  ret i8* %rest
}

define internal i1 @sluice.is_decimal(i8* %text) {
  %end_at = alloca i8*
  call double @strtod(i8* %text, i8** %end_at)
  %end = load i8*, i8** %end_at
  %after = load i8, i8* %end
  %whole = icmp eq i8 %after, 0
  %plain = call i1 @sluice.consists_of(i8* %text, i8* bitcast ([16 x i8]* @text.decimal to i8*))
  %is_decimal = and i1 %whole, %plain
  ret i1 %is_decimal
}

define internal double @sluice.float_argument(i32 %index, i32 %site) {
  %text = call i8* @sluice.argument(i32 %index)
  %unsigned = call i8* @sluice.skip_sign(i8* %text)
  %is_infinite = call i1 @sluice.equals(i8* %unsigned, i8* bitcast ([9 x i8]* @text.infinity to i8*))
  %is_decimal = call i1 @sluice.is_decimal(i8* %text)
  %is_float = or i1 %is_infinite, %is_decimal
  call void @sluice.insist(i1 %is_float, i32 %index, i32 %site)
  %number = call double @strtod(i8* %text, i8** null)
  ret double %number
}

define internal i64 @sluice.int_argument(i32 %index, i32 %site) {
entry:
  %text = call i8* @sluice.argument(i32 %index)
  %unsigned = call i8* @sluice.skip_sign(i8* %text)
  %is_exact = call i1 @sluice.consists_of(i8* %unsigned, i8* bitcast ([11 x i8]* @text.digits to i8*))
  br i1 %is_exact, label %exact, label %rounded
exact:
  %magnitude = call i64 @strtoull(i8* %unsigned, i8** null, i32 10)
  %first = load i8, i8* %text
  %negative = icmp eq i8 %first, 45
  %most = select i1 %negative, i64 -9223372036854775808, i64 9223372036854775807
  %fits = icmp ule i64 %magnitude, %most
  call void @sluice.insist(i1 %fits, i32 %index, i32 %site)
  %negated = sub i64 0, %magnitude
  %number = select i1 %negative, i64 %negated, i64 %magnitude
  ret i64 %number
rounded:
  %real = call double @sluice.float_argument(i32 %index, i32 %site)
  %high_enough = fcmp oge double %real, 0xC3E0000000000000
  %low_enough = fcmp olt double %real, 0x43E0000000000000
  %in_range = and i1 %high_enough, %low_enough
  call void @sluice.insist(i1 %in_range, i32 %index, i32 %site)
  %whole = fptosi double %real to i64
  %back = sitofp i64 %whole to double
  %is_whole = fcmp oeq double %back, %real
  call void @sluice.insist(i1 %is_whole, i32 %index, i32 %site)
  ret i64 %whole
}

define internal i1 @sluice.bool_argument(i32 %index, i32 %site) {
  %text = call i8* @sluice.argument(i32 %index)
  %is_true = call i1 @sluice.equals(i8* %text, i8* bitcast ([5 x i8]* @text.true to i8*))
  %is_false = call i1 @sluice.equals(i8* %text, i8* bitcast ([6 x i8]* @text.false to i8*))
  %is_bool = or i1 %is_true, %is_false
  call void @sluice.insist(i1 %is_bool, i32 %index, i32 %site)
  ret i1 %is_true
}

; Decodes it carelessly, and then sees whether that encodes to the same.
define internal i32 @sluice.char_argument(i32 %index, i32 %site) {
entry:
  %again = alloca i8, i32 4
  %text = call i8* @sluice.argument(i32 %index)
  %length = call i64 @strlen(i8* %text)
  %continuations = sub i64 %length, 1
  %short = icmp ult i64 %continuations, 4
  call void @sluice.insist(i1 %short, i32 %index, i32 %site)
  %lead_byte = load i8, i8* %text
  %lead = zext i8 %lead_byte to i64
  %is_ascii = icmp eq i64 %length, 1
  %long_mask = lshr i64 127, %length
  %mask = select i1 %is_ascii, i64 127, i64 %long_mask
  %high = and i64 %lead, %mask
  br label %next
next:
  %done = phi i64 [ 1, %entry ], [ %after, %continuation ]
  %code = phi i64 [ %high, %entry ], [ %longer, %continuation ]
  %more = icmp ult i64 %done, %length
  br i1 %more, label %continuation, label %compare
continuation:
  %at = getelementptr i8, i8* %text, i64 %done
  %byte = load i8, i8* %at
  %wide = zext i8 %byte to i64
  %six_bits = and i64 %wide, 63
  %shifted = shl i64 %code, 6
  %longer = or i64 %shifted, %six_bits
  %after = add i64 %done, 1
  br label %next
compare:
  %is_scalar = call i1 @sluice.is_character(i64 %code)
  %char = trunc i64 %code to i32
  %new_length = call i32 @sluice.encode(i32 %char, i8* %again)
  %wide_length = zext i32 %new_length to i64
  %as_long = icmp eq i64 %wide_length, %length
  %plausible = and i1 %is_scalar, %as_long
  call void @sluice.insist(i1 %plausible, i32 %index, i32 %site)
  %order = call i32 @memcmp(i8* %text, i8* %again, i64 %length)
  %same = icmp eq i32 %order, 0
  call void @sluice.insist(i1 %same, i32 %index, i32 %site)
  ret i32 %char
}

; The program runs on a thread, for the sake of a stack as large as the system will give.

@sluice.stack_end = internal global i64 0

define internal i64 @sluice.stack_position() alwaysinline {
  %frame = call i8* @llvm.frameaddress.p0i8(i32 0)
  %position = ptrtoint i8* %frame to i64
  ret i64 %position
}

define internal i1 @sluice.stack_is_full() alwaysinline {
  %position = call i64 @sluice.stack_position()
  %end = load i64, i64* @sluice.stack_end, !tbaa !1
  %full = icmp ult i64 %position, %end
  ret i1 %full
}

define internal i8* @sluice.thread(i8* %size_as_pointer) {
  %size = ptrtoint i8* %size_as_pointer to i64
  %margin = lshr i64 %size, 3
  %usable = sub i64 %size, %margin
  %position = call i64 @sluice.stack_position()
  %end = sub i64 %position, %usable
  store i64 %end, i64* @sluice.stack_end
  call void @sluice.start()
  ret i8* null
}

define i32 @main(i32 %argc, i8** %argv) {
entry:
  %attributes = alloca i8, i32 256, align 16
  %thread_at = alloca i8*
  store i32 %argc, i32* @sluice.argc
  store i8** %argv, i8*** @sluice.argv
  call i32 @pthread_attr_init(i8* %attributes)
  br label %try
try:
  %size = phi i64 [ 4294967296, %entry ], [ %half, %smaller ]
  call i32 @pthread_attr_setstacksize(i8* %attributes, i64 %size)
  %size_as_pointer = inttoptr i64 %size to i8*
  %error = call i32 @pthread_create(i8** %thread_at, i8* %attributes, i8* (i8*)* @sluice.thread, i8* %size_as_pointer)
  %started = icmp eq i32 %error, 0
  br i1 %started, label %wait, label %smaller
smaller:
  %half = lshr i64 %size, 1
  %worth_trying = icmp uge i64 %half, 1048576
  br i1 %worth_trying, label %try, label %no_thread
no_thread:
  call void @perror(i8* bitcast ([29 x i8]* @text.no_thread to i8*))
  ret i32 1
wait:
  %thread = load i8*, i8** %thread_at
  call i32 @pthread_join(i8* %thread, i8** null)
  %status = call i32 @fflush(i8* null)
  %written = icmp eq i32 %status, 0
  br i1 %written, label %done, label %not_written
not_written:
  call void @perror(i8* bitcast ([39 x i8]* @text.not_written to i8*))
  ret i32 1
done:
  ret i32 0
}
