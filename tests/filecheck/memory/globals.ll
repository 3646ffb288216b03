; NEEDS: infer-globals
; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

@table = internal global [2 x i32] [i32 5, i32 7]
@log = internal global i32 0
@count = internal global i32 0
@other = internal global i32 0
@shown = internal global [2 x i32] [i32 1, i32 2]
@window = global ptr getelementptr (i8, ptr @shown, i64 4)
@lent = internal global i32 3

declare void @unknown()
declare void @borrow(ptr nocapture)

; CHECK-LABEL: @never_written(
; CHECK-NEXT: ret i32 7
define i32 @never_written() {
  %value = load i32, ptr getelementptr ([2 x i32], ptr @table, i64 0, i64 1)
  ret i32 %value
}

; CHECK-LABEL: @never_read(
; CHECK-NEXT: ret void
define void @never_read(i32 %x) {
  store i32 %x, ptr @log
  ret void
}

; CHECK-LABEL: @may_be_written(
; CHECK: load i32, ptr @lent
; CHECK: load i32, ptr getelementptr
define i32 @may_be_written() {
  call void @borrow(ptr @lent)
  %a = load i32, ptr @lent
  %b = load i32, ptr getelementptr (i8, ptr @shown, i64 4)
  %sum = add i32 %a, %b
  ret i32 %sum
}

define internal i32 @bump_other(ptr %p) noinline {
  %old = load i32, ptr @other
  store i32 %old, ptr %p
  store i32 1, ptr @other
  ret i32 %old
}

define internal void @bump_count() noinline {
  store i32 9, ptr @count
  ret void
}

define internal void @by_way_of() noinline {
  call void @bump_count()
  ret void
}

; CHECK-LABEL: @confined(
; CHECK-NOT: load
; CHECK: ret i32 1
define i32 @confined(ptr %p) {
  store i32 1, ptr @count
  store i32 2, ptr %p
  call i32 @bump_other(ptr %p)
  %value = load i32, ptr @count
  ret i32 %value
}

; An unknown function may call back into the module.
; CHECK-LABEL: @reached(
; CHECK-COUNT-2: load i32, ptr @count
define i32 @reached() {
  store i32 1, ptr @count
  call void @by_way_of()
  %a = load i32, ptr @count
  call void @unknown()
  %b = load i32, ptr @count
  %sum = add i32 %a, %b
  ret i32 %sum
}
