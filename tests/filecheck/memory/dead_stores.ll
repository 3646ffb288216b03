; RUN: sluice opt --verify-each --passes dead-stores %s | FileCheck %s
declare void @reads(ptr) nounwind
declare void @throws() memory(none)
declare void @llvm.lifetime.end.p0(i64, ptr)

; CHECK-LABEL: @overwritten(
; CHECK-NEXT: store i32 2
; CHECK-NEXT: br
define void @overwritten(ptr %p, ptr %q, i1 %c) {
  store i16 1, ptr %p
  store i32 2, ptr %q
  br i1 %c, label %yes, label %no
yes:
  store i32 3, ptr %p
  ret void
no:
  store i16 4, ptr %p
  store i16 5, ptr %q
  ret void
}

; CHECK-LABEL: @needed(
; CHECK-COUNT-5: store
define void @needed(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %maybe = load i32, ptr %q
  store i32 2, ptr %p
  call void @throws()
  store i32 3, ptr %p
  store i8 4, ptr %p
  store volatile i8 5, ptr %p
  ret void
}

; CHECK-LABEL: @out_of_scope(
; CHECK-NOT: store i32 {{[23]}}
; CHECK: store i32 1
; CHECK-NOT: store
define void @out_of_scope(ptr %other) {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  call void @reads(ptr %a)
  store i32 2, ptr %a
  call void @llvm.lifetime.end.p0(i64 4, ptr %a)
  call void @reads(ptr %b)
  store i32 3, ptr %b
  ret void
}

; The next round writes another cell.
; CHECK-LABEL: @rounds(
; CHECK-COUNT-2: store
define void @rounds(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %at = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %at
  %more = icmp ult i64 %i, %n
  %seen = load i32, ptr %at
  br i1 %more, label %body, label %done
body:
  store i32 2, ptr %at
  %next = add i64 %i, 1
  br label %loop
done:
  ret void
}

; CHECK-LABEL: @then_spins(
; CHECK-NEXT: store
define void @then_spins(ptr %flag) {
  store i32 1, ptr %flag
  br label %spin
spin:
  br label %spin
}

; The call may jump back to setjmp, after which the memory is read.
; CHECK-LABEL: @jumps_back(
; CHECK: store i32 2
declare i32 @setjmp(ptr) returns_twice
declare noalias ptr @malloc(i64)
define i32 @jumps_back(ptr %buffer) {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  %again = call i32 @setjmp(ptr %buffer)
  %first = icmp eq i32 %again, 0
  br i1 %first, label %fail, label %recover
fail:
  store i32 2, ptr %p
  call void @reads(ptr %buffer)
  unreachable
recover:
  %r = load i32, ptr %p
  ret i32 %r
}
