; What common.ll needs, for WebAssembly. runtime/host.mjs supplies the imports.

declare void @sluice.print_int(i64) "wasm-import-module"="sluice" "wasm-import-name"="printInt"
declare void @sluice.print_bool(i32) "wasm-import-module"="sluice" "wasm-import-name"="printBool"
declare void @sluice.print_char(i32) "wasm-import-module"="sluice" "wasm-import-name"="printChar"
declare void @sluice.print_float(double) "wasm-import-module"="sluice" "wasm-import-name"="printFloat"
declare void @sluice.print_pointer(i64) "wasm-import-module"="sluice" "wasm-import-name"="printPointer"
declare void @sluice.end_line() "wasm-import-module"="sluice" "wasm-import-name"="endLine"
declare void @sluice.fault(i32) "wasm-import-module"="sluice" "wasm-import-name"="fault"

declare i32 @llvm.wasm.memory.size.i32(i32)
declare i32 @llvm.wasm.memory.grow.i32(i32, i32)
declare i32 @llvm.ctlz.i32(i32, i1)

define internal void @sluice.fail(i32 %fault, i32 %site, i64 %a, i64 %b) cold noinline noreturn {
  call void @sluice.fault(i32 %fault)
  unreachable
}

; A block's space is a power of two, and when released waits in a list for the next request of that
; size. The heap starts where the memory first ends.
@sluice.free_lists = internal global [32 x i8*] zeroinitializer
@sluice.heap_end = internal global i64 0

define internal i32 @sluice.size_class(i64 %bytes) alwaysinline {
  %narrow = trunc i64 %bytes to i32
  %last = sub i32 %narrow, 1
  %zeros = call i32 @llvm.ctlz.i32(i32 %last, i1 false)
  %class = sub i32 32, %zeros
  ret i32 %class
}

define internal i64 @sluice.memory_end() alwaysinline {
  %pages = call i32 @llvm.wasm.memory.size.i32(i32 0)
  %wide_pages = zext i32 %pages to i64
  %end = shl i64 %wide_pages, 16
  ret i64 %end
}

; At least 8 bytes. Null if there is no room.
define internal i8* @sluice.reserve(i64 %bytes) {
entry:
  %huge = icmp ugt i64 %bytes, 2147483648
  br i1 %huge, label %failed, label %look
look:
  %class = call i32 @sluice.size_class(i64 %bytes)
  %list = getelementptr [32 x i8*], [32 x i8*]* @sluice.free_lists, i32 0, i32 %class
  %first = load i8*, i8** %list
  %empty = icmp eq i8* %first, null
  br i1 %empty, label %cut, label %reuse
reuse:
  %link = bitcast i8* %first to i8**
  %second = load i8*, i8** %link
  store i8* %second, i8** %list
  ret i8* %first
cut:
  %heap_end = load i64, i64* @sluice.heap_end
  %unused = icmp eq i64 %heap_end, 0
  %first_end = call i64 @sluice.memory_end()
  %start = select i1 %unused, i64 %first_end, i64 %heap_end
  %wide_class = zext i32 %class to i64
  %space = shl i64 1, %wide_class
  %end = add i64 %start, %space
  br label %measure
measure:
  %memory_end = call i64 @sluice.memory_end()
  %fits = icmp ule i64 %end, %memory_end
  br i1 %fits, label %take, label %grow
grow: ; growing is slow, so each step adds an eighth
  %pages = call i32 @llvm.wasm.memory.size.i32(i32 0)
  %eighth = lshr i32 %pages, 3
  %step = add i32 %eighth, 16
  %before = call i32 @llvm.wasm.memory.grow.i32(i32 0, i32 %step)
  %refused = icmp eq i32 %before, -1
  br i1 %refused, label %failed, label %measure
take:
  store i64 %end, i64* @sluice.heap_end
  %block = inttoptr i64 %start to i8*
  ret i8* %block
failed:
  ret i8* null
}

define internal void @sluice.release(i8* %block, i64 %bytes) {
  %class = call i32 @sluice.size_class(i64 %bytes)
  %list = getelementptr [32 x i8*], [32 x i8*]* @sluice.free_lists, i32 0, i32 %class
  %first = load i8*, i8** %list
  %link = bitcast i8* %block to i8**
  store i8* %first, i8** %link
  store i8* %block, i8** %list
  ret void
}

; To the host a pointer is one number: 32 bits of its offset, above the index of its record.

define internal i64 @sluice.pack(i64 %key, i64 %offset) {
  %index = and i64 %key, 4294967295
  %high = shl i64 %offset, 32
  %packed = or i64 %high, %index
  ret i64 %packed
}

define internal i64 @sluice.unpack_key(i64 %packed) {
  %index = trunc i64 %packed to i32
  %count = load i32, i32* @sluice.record_count
  %exists = icmp ult i32 %index, %count
  %safe = select i1 %exists, i64 %packed, i64 0
  %record = call %Record* @sluice.record(i64 %safe)
  %key_at = getelementptr %Record, %Record* %record, i32 0, i32 0
  %key = load i64, i64* %key_at
  ret i64 %key
}
