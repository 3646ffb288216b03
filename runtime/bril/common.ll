; The run-time support of a compiled Bril program that every platform shares. wasm.ll or native.ll
; adds memory, output and @sluice.fail, whose numbers are in src/target/target.h. A `site` stands for
; the place in the source. Pointers are typed, which every LLVM from 14 on reads.
;
; A Bril pointer is two numbers: a key, and an offset in cells. The low half of the key is the index
; of a record, and the high half the allocation's serial number. So a stale pointer matches nothing,
; although records are used again.
;
; An allocation is a byte for each cell, going down from `cells`, that says whether it is set; then a
; word for each; and then, if they hold pointers, a second word for each.

; key, size in cells (0 once freed), cells, site or else the next free record, bytes a cell
%Record = type { i64, i64, i64*, i32, i32 }

@sluice.first_records = internal global [64 x %Record] zeroinitializer
@sluice.records = internal global %Record* bitcast ([64 x %Record]* @sluice.first_records to %Record*)
@sluice.record_room = internal global i32 64
@sluice.record_count = internal global i32 1 ; the first matches no pointer
@sluice.free_record = internal global i32 0
@sluice.serial = internal global i64 0
; The second half of a pointer that a function returns.
@sluice.offset = internal global i64 0

declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)

; The smallest number divided by -1 wraps.
define internal i64 @sluice.divide(i64 %a, i64 %b, i32 %site) {
entry:
  switch i64 %b, label %plain [ i64 0, label %by_zero
                                i64 -1, label %negate ]
plain:
  %quotient = sdiv i64 %a, %b
  ret i64 %quotient
negate:
  %negated = sub i64 0, %a
  ret i64 %negated
by_zero:
  call void @sluice.fail(i32 1, i32 %site, i64 0, i64 0)
  unreachable
}

define internal i1 @sluice.is_character(i64 %code) {
  %in_range = icmp ule i64 %code, 1114111
  %past_surrogates = sub i64 %code, 55296
  %no_surrogate = icmp uge i64 %past_surrogates, 2048
  %is_scalar = and i1 %in_range, %no_surrogate
  ret i1 %is_scalar
}

define internal i32 @sluice.to_char(i64 %code, i32 %site) {
entry:
  %is_scalar = call i1 @sluice.is_character(i64 %code)
  br i1 %is_scalar, label %good, label %bad
good:
  %char = trunc i64 %code to i32
  ret i32 %char
bad:
  call void @sluice.fail(i32 2, i32 %site, i64 %code, i64 0)
  unreachable
}

define internal void @sluice.return_offset(i64 %offset) {
  store i64 %offset, i64* @sluice.offset, !tbaa !4
  ret void
}

define internal i64 @sluice.returned_offset() {
  %offset = load i64, i64* @sluice.offset, !tbaa !4
  ret i64 %offset
}

define internal %Record* @sluice.record(i64 %key) alwaysinline {
  %records = load %Record*, %Record** @sluice.records, !tbaa !1
  %index = and i64 %key, 4294967295
  %record = getelementptr inbounds %Record, %Record* %records, i64 %index
  ret %Record* %record
}

; The index of an unused record, or 0 if there is no memory for one.
define internal i32 @sluice.take_record() {
entry:
  %free = load i32, i32* @sluice.free_record
  %none_free = icmp eq i32 %free, 0
  br i1 %none_free, label %new, label %reuse
reuse:
  %free_key = zext i32 %free to i64
  %record = call %Record* @sluice.record(i64 %free_key)
  %next_at = getelementptr %Record, %Record* %record, i32 0, i32 3
  %next = load i32, i32* %next_at
  store i32 %next, i32* @sluice.free_record
  ret i32 %free
new:
  %count = load i32, i32* @sluice.record_count
  %room = load i32, i32* @sluice.record_room
  %full = icmp eq i32 %count, %room
  br i1 %full, label %grow, label %append
grow:
  %wide_room = zext i32 %room to i64
  %bytes = mul i64 %wide_room, 32
  %more_bytes = mul i64 %wide_room, 64
  %larger = call i8* @sluice.reserve(i64 %more_bytes)
  %no_memory = icmp eq i8* %larger, null
  br i1 %no_memory, label %failed, label %move
move:
  %old_records = load %Record*, %Record** @sluice.records
  %old = bitcast %Record* %old_records to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %larger, i8* %old, i64 %bytes, i1 false)
  %records = bitcast i8* %larger to %Record*
  store %Record* %records, %Record** @sluice.records
  %more_room = mul i32 %room, 2
  store i32 %more_room, i32* @sluice.record_room
  %was_static = icmp eq i32 %room, 64
  br i1 %was_static, label %append, label %give_back
give_back:
  call void @sluice.release(i8* %old, i64 %bytes)
  br label %append
append:
  %more = add i32 %count, 1
  store i32 %more, i32* @sluice.record_count
  ret i32 %count
failed:
  ret i32 0
}

define internal i64 @sluice.flag_bytes(i64 %size) alwaysinline {
  %padded = add i64 %size, 7
  %bytes = and i64 %padded, -8
  ret i64 %bytes
}

; Returns the key. `stride` is 8, or 16 for cells that hold pointers.
define internal i64 @sluice.alloc(i64 %size, i32 %stride, i32 %site) {
entry:
  %positive = icmp sgt i64 %size, 0
  br i1 %positive, label %measure, label %bad_size
measure:
  %huge = icmp ugt i64 %size, 4294967295
  br i1 %huge, label %no_memory, label %reserve
reserve:
  %flag_bytes = call i64 @sluice.flag_bytes(i64 %size)
  %wide_stride = zext i32 %stride to i64
  %cell_bytes = mul i64 %size, %wide_stride
  %bytes = add i64 %flag_bytes, %cell_bytes
  %block = call i8* @sluice.reserve(i64 %bytes)
  %no_block = icmp eq i8* %block, null
  br i1 %no_block, label %no_memory, label %number
number:
  %index = call i32 @sluice.take_record()
  %no_record = icmp eq i32 %index, 0
  br i1 %no_record, label %no_memory, label %fill
fill:
  call void @llvm.memset.p0i8.i64(i8* %block, i8 0, i64 %flag_bytes, i1 false)
  %serial = load i64, i64* @sluice.serial
  %next_serial = add i64 %serial, 4294967296
  store i64 %next_serial, i64* @sluice.serial
  %wide_index = zext i32 %index to i64
  %key = or i64 %serial, %wide_index
  %record = call %Record* @sluice.record(i64 %key)
  %key_at = getelementptr %Record, %Record* %record, i32 0, i32 0
  store i64 %key, i64* %key_at
  %size_at = getelementptr %Record, %Record* %record, i32 0, i32 1
  store i64 %size, i64* %size_at
  %past_flags = getelementptr i8, i8* %block, i64 %flag_bytes
  %cells = bitcast i8* %past_flags to i64*
  %cells_at = getelementptr %Record, %Record* %record, i32 0, i32 2
  store i64* %cells, i64** %cells_at
  %site_at = getelementptr %Record, %Record* %record, i32 0, i32 3
  store i32 %site, i32* %site_at
  %stride_at = getelementptr %Record, %Record* %record, i32 0, i32 4
  store i32 %stride, i32* %stride_at
  ret i64 %key
bad_size:
  call void @sluice.fail(i32 4, i32 %site, i64 %size, i64 0)
  unreachable
no_memory:
  call void @sluice.fail(i32 5, i32 %site, i64 %size, i64 0)
  unreachable
}

; The size of the allocation, which is 0 if it has been freed.
define internal i64 @sluice.size(i64 %key) alwaysinline {
  %record = call %Record* @sluice.record(i64 %key)
  %key_at = getelementptr inbounds %Record, %Record* %record, i32 0, i32 0
  %live_key = load i64, i64* %key_at, !tbaa !1
  %size_at = getelementptr inbounds %Record, %Record* %record, i32 0, i32 1
  %live_size = load i64, i64* %size_at, !tbaa !1
  %matches = icmp eq i64 %live_key, %key
  %size = select i1 %matches, i64 %live_size, i64 0
  ret i64 %size
}

define internal i64* @sluice.cells(i64 %key) alwaysinline {
  %record = call %Record* @sluice.record(i64 %key)
  %cells_at = getelementptr inbounds %Record, %Record* %record, i32 0, i32 2
  %cells = load i64*, i64** %cells_at, !tbaa !1
  ret i64* %cells
}

define internal void @sluice.free(i64 %key, i64 %offset, i32 %site) {
entry:
  %size = call i64 @sluice.size(i64 %key)
  %freed = icmp eq i64 %size, 0
  %inner = icmp ne i64 %offset, 0
  %illegal = or i1 %freed, %inner
  br i1 %illegal, label %bad, label %good
good:
  %record = call %Record* @sluice.record(i64 %key)
  %stride_at = getelementptr %Record, %Record* %record, i32 0, i32 4
  %stride = load i32, i32* %stride_at
  %wide_stride = zext i32 %stride to i64
  %cell_bytes = mul i64 %size, %wide_stride
  %flag_bytes = call i64 @sluice.flag_bytes(i64 %size)
  %bytes = add i64 %flag_bytes, %cell_bytes
  %cells = call i64* @sluice.cells(i64 %key)
  %past_flags = bitcast i64* %cells to i8*
  %back = sub i64 0, %flag_bytes
  %block = getelementptr i8, i8* %past_flags, i64 %back
  call void @sluice.release(i8* %block, i64 %bytes)
  %size_at = getelementptr %Record, %Record* %record, i32 0, i32 1
  store i64 0, i64* %size_at
  %next = load i32, i32* @sluice.free_record
  %next_at = getelementptr %Record, %Record* %record, i32 0, i32 3
  store i32 %next, i32* %next_at
  %index = trunc i64 %key to i32
  store i32 %index, i32* @sluice.free_record
  ret void
bad:
  %serial = lshr i64 %key, 32
  call void @sluice.fail(i32 8, i32 %site, i64 %serial, i64 %offset)
  unreachable
}

; Checks the pointer, and returns the cells that it points among.
define internal i64* @sluice.check(i64 %key, i64 %offset, i32 %site) alwaysinline {
entry:
  %size = call i64 @sluice.size(i64 %key)
  %cells = call i64* @sluice.cells(i64 %key)
  %inside = icmp ult i64 %offset, %size
  br i1 %inside, label %good, label %bad
good:
  ret i64* %cells
bad:
  %serial = lshr i64 %key, 32
  call void @sluice.fail(i32 6, i32 %site, i64 %serial, i64 %offset)
  unreachable
}

define internal i8* @sluice.flag(i64* %cells, i64 %offset) alwaysinline {
  %past_flags = bitcast i64* %cells to i8*
  %back = xor i64 %offset, -1
  %flag = getelementptr inbounds i8, i8* %past_flags, i64 %back
  ret i8* %flag
}

define internal i64 @sluice.load(i64 %key, i64 %offset, i32 %site) {
entry:
  %cells = call i64* @sluice.check(i64 %key, i64 %offset, i32 %site)
  %flag_at = call i8* @sluice.flag(i64* %cells, i64 %offset)
  %flag = load i8, i8* %flag_at, !tbaa !2
  %unset = icmp eq i8 %flag, 0
  br i1 %unset, label %bad, label %good
good:
  %cell = getelementptr inbounds i64, i64* %cells, i64 %offset
  %word = load i64, i64* %cell, !tbaa !3
  ret i64 %word
bad:
  call void @sluice.fail(i32 7, i32 %site, i64 0, i64 0)
  unreachable
}

define internal void @sluice.store(i64 %key, i64 %offset, i64 %word, i32 %site) {
  %cells = call i64* @sluice.check(i64 %key, i64 %offset, i32 %site)
  %flag_at = call i8* @sluice.flag(i64* %cells, i64 %offset)
  store i8 1, i8* %flag_at, !tbaa !2
  %cell = getelementptr inbounds i64, i64* %cells, i64 %offset
  store i64 %word, i64* %cell, !tbaa !3
  ret void
}

; The next two follow a load or a store of the same cell, which has checked the pointer.

define internal i64* @sluice.second_word(i64 %key, i64 %offset) alwaysinline {
  %cells = call i64* @sluice.cells(i64 %key)
  %size = call i64 @sluice.size(i64 %key)
  %index = add i64 %size, %offset
  %cell = getelementptr inbounds i64, i64* %cells, i64 %index
  ret i64* %cell
}

define internal i64 @sluice.load_offset(i64 %key, i64 %offset) {
  %cell = call i64* @sluice.second_word(i64 %key, i64 %offset)
  %word = load i64, i64* %cell, !tbaa !3
  ret i64 %word
}

define internal void @sluice.store_offset(i64 %key, i64 %offset, i64 %word) {
  %cell = call i64* @sluice.second_word(i64 %key, i64 %offset)
  store i64 %word, i64* %cell, !tbaa !3
  ret void
}

; Fails at the oldest allocation that is still live.
define internal void @sluice.check_leaks() {
entry:
  %count = load i32, i32* @sluice.record_count
  %end = zext i32 %count to i64
  br label %scan
scan:
  %index = phi i64 [ 0, %entry ], [ %next, %scan ]
  %oldest = phi i64 [ -1, %entry ], [ %older, %scan ]
  %record = call %Record* @sluice.record(i64 %index)
  %key_at = getelementptr %Record, %Record* %record, i32 0, i32 0
  %key = load i64, i64* %key_at
  %size = call i64 @sluice.size(i64 %key)
  %live = icmp ne i64 %size, 0
  %earlier = icmp ult i64 %key, %oldest
  %wins = and i1 %live, %earlier
  %older = select i1 %wins, i64 %key, i64 %oldest
  %next = add i64 %index, 1
  %more = icmp ult i64 %next, %end
  br i1 %more, label %scan, label %judge
judge:
  %clean = icmp eq i64 %older, -1
  br i1 %clean, label %good, label %bad
good:
  ret void
bad:
  %leak = call %Record* @sluice.record(i64 %older)
  %site_at = getelementptr %Record, %Record* %leak, i32 0, i32 3
  %site = load i32, i32* %site_at
  call void @sluice.fail(i32 9, i32 %site, i64 0, i64 0)
  unreachable
}

; A frame holds the variables of one call that are too costly to keep in SSA form.

define internal i64 @sluice.open_frame(i64 %bytes, i32 %site) {
entry:
  %block = call i8* @sluice.reserve(i64 %bytes)
  %no_block = icmp eq i8* %block, null
  br i1 %no_block, label %bad, label %good
good:
  %frame = ptrtoint i8* %block to i64
  ret i64 %frame
bad:
  call void @sluice.fail(i32 10, i32 %site, i64 0, i64 0)
  unreachable
}

define internal void @sluice.close_frame(i64 %frame, i64 %bytes) {
  %block = inttoptr i64 %frame to i8*
  call void @sluice.release(i8* %block, i64 %bytes)
  ret void
}

define internal i64 @sluice.read_frame(i64 %frame, i32 %index) {
  %words = inttoptr i64 %frame to i64*
  %at = getelementptr i64, i64* %words, i32 %index
  %word = load i64, i64* %at
  ret i64 %word
}

define internal void @sluice.write_frame(i64 %frame, i32 %index, i64 %word) {
  %words = inttoptr i64 %frame to i64*
  %at = getelementptr i64, i64* %words, i32 %index
  store i64 %word, i64* %at
  ret void
}

; A store to a cell changes no record, so that checks can leave loops.
!0 = !{!"Bril's memory"}
!1 = !{!5, !5, i64 0}
!2 = !{!6, !6, i64 0}
!3 = !{!7, !7, i64 0}
!4 = !{!8, !8, i64 0}
!5 = !{!"record", !0, i64 0}
!6 = !{!"flag", !0, i64 0}
!7 = !{!"cell", !0, i64 0}
!8 = !{!"offset", !0, i64 0}
