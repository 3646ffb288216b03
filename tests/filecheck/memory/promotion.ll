; RUN: sluice opt --passes sink-stores --verify-each %s | FileCheck %s

declare void @may_throw() memory(none)
declare i32 @personality(...)

; CHECK-LABEL: @two_stores(
; CHECK: loop:
; CHECK-NOT: ptr %sum
; CHECK: end:
; CHECK-NEXT: store i32 {{.*}}, ptr %sum
; CHECK: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: store i32 {{.*}}, ptr %sum
define void @two_stores(ptr %sum, i32 %n) personality ptr @personality {
top:
  br label %loop
loop:
  %i = phi i32 [ 0, %top ], [ %next, %latch ]
  %old = load i32, ptr %sum, align 4
  %new = add i32 %old, %i
  store i32 %new, ptr %sum, align 4
  %large = icmp sgt i32 %new, 99
  br i1 %large, label %reset, label %latch
reset:
  store i32 0, ptr %sum, align 4
  invoke void @may_throw() to label %latch unwind label %pad
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

; Another thread may own the memory on a run that never stores, unless it is the function's own.
; CHECK-LABEL: @may_never_store(
; CHECK: hit:
; CHECK-NEXT: store i32 %i, ptr %shared
; CHECK-NEXT: br
; CHECK: end:
; CHECK-NEXT: store i32 {{.*}}, ptr %own
define i32 @may_never_store(ptr %shared, i32 %n, i64 %which) {
top:
  %own = alloca [2 x i32], align 4
  br label %loop
loop:
  %i = phi i32 [ 0, %top ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %hit, label %latch
hit:
  store i32 %i, ptr %shared, align 4
  store i32 %i, ptr %own, align 4
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %at = getelementptr i32, ptr %own, i64 %which
  %value = load i32, ptr %at
  ret i32 %value
}
