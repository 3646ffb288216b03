; RUN: sluice opt --verify-each --passes forward-loads %s | FileCheck %s
; RUN: sluice opt --passes forward-loads --remarks %s 2>&1 >/dev/null | FileCheck --check-prefix=WHY %s
target datalayout = "e-i64:64"

@table = constant [3 x i16] [i16 5, i16 1, i16 7]
@weak = weak constant i16 3
declare i64 @strlen(ptr) memory(argmem: read) nounwind
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK-LABEL: @by_path(
; CHECK: [[R:%.*]] = phi i32 [ 1, %yes ], [ %old, %no ]
; CHECK-NEXT: ret i32 [[R]]
define i32 @by_path(ptr %p, i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  store i32 1, ptr %p
  br label %join
no:
  %old = load i32, ptr %p
  br label %join
join:
  %r = load i32, ptr %p
  ret i32 %r
}

; Each round reads what the one before it wrote.
; CHECK-LABEL: @carried(
; CHECK: phi i32 [ 1, %entry ], [ %double, %loop ]
; CHECK-NOT: load
define void @carried(ptr %p, i64 %n) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr %p, i64 %i
  %value = load i32, ptr %from
  %double = add i32 %value, %value
  %next = add i64 %i, 1
  %to = getelementptr i32, ptr %p, i64 %next
  store i32 %double, ptr %to
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The store of the round before was to another cell, although its address has the same name.
; CHECK-LABEL: @not_carried(
; CHECK: %value = load
define void @not_carried(ptr %p, i64 %n) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %value = load i32, ptr %at
  %double = add i32 %value, %value
  store i32 %double, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The first load promised more than the second one did.
; CHECK-LABEL: @promise(
; CHECK-NEXT: %a = load i8, ptr %p{{$}}
; CHECK-NEXT: ret i8 %a
define i8 @promise(ptr %p) {
  %a = load i8, ptr %p, !range !0
  %b = load i8, ptr %p
  ret i8 %b
}

; CHECK-LABEL: @converted(
; CHECK-NOT: load
; CHECK: add i8 2, 7
define i8 @converted(ptr %p, ptr noalias %q) {
  store i32 513, ptr %p
  call void @llvm.memset.p0.i64(ptr %q, i8 7, i64 16, i1 false)
  %second = getelementptr i8, ptr %p, i64 1
  %a = load i8, ptr %second
  %b = load i8, ptr %q
  %r = add i8 %a, %b
  ret i8 %r
}

; CHECK-LABEL: @constants(
; CHECK: add i16 1, %b
define i16 @constants() {
  %a = load i16, ptr getelementptr (i16, ptr @table, i64 1)
  %b = load i16, ptr @weak
  %r = add i16 %a, %b
  ret i16 %r
}

; CHECK-LABEL: @calls(
; CHECK: %a = call
; CHECK-NEXT: store
; CHECK-NEXT: store
; CHECK-NEXT: %c = call
; CHECK-NEXT: add i64 %a, %c
define i64 @calls(ptr %text, ptr noalias %other) {
  %a = call i64 @strlen(ptr %text)
  store i8 0, ptr %other
  %b = call i64 @strlen(ptr %text)
  store i8 0, ptr %text
  %c = call i64 @strlen(ptr %text)
  %r = add i64 %b, %c
  ret i64 %r
}

; CHECK-LABEL: @written_back(
; CHECK-NEXT: load
; CHECK-NEXT: store i32 0, ptr %q
; CHECK-NEXT: store i32 %a, ptr %p
; CHECK-NEXT: load
; CHECK-NEXT: ret
; WHY: kept `%b = load i32, ptr %q`: `store i32 %a, ptr %p` may change what it reads
define void @written_back(ptr %p, ptr %q) {
  %a = load i32, ptr %p
  store i32 %a, ptr %p
  store i32 0, ptr %q
  store i32 %a, ptr %p
  %b = load i32, ptr %q
  ret void
}
!0 = !{i8 0, i8 2}
