; `dereferenceable` holds on entry. After `delete this`, a load must not run early.
; RUN: sluice opt --passes hoist-loads %s | FileCheck %s
; RUN: sluice opt --passes pre-loads %s | FileCheck %s --check-prefix PRE

declare void @release(ptr)
declare i1 @more() memory(inaccessiblemem: readwrite) nosync

; CHECK-LABEL: @released_before(
; CHECK: reads:
; CHECK-NEXT: load i8
define void @released_before(ptr dereferenceable(1) %p, i1 %alive) {
  call void @release(ptr %p)
  br label %top
top:
  br i1 %alive, label %reads, label %next
reads:
  %v = load i8, ptr %p, align 1
  br label %next
next:
  %again = call i1 @more()
  br i1 %again, label %top, label %end
end:
  ret void
}

; CHECK-LABEL: @released_after(
; CHECK: load i8
; CHECK: top:
define void @released_after(ptr dereferenceable(1) %p, i1 %alive) {
  br label %top
top:
  br i1 %alive, label %reads, label %next
reads:
  %v = load i8, ptr %p, align 1
  br label %next
next:
  %again = call i1 @more()
  br i1 %again, label %top, label %end
end:
  call void @release(ptr %p)
  ret void
}

; PRE-LABEL: @released_last(
; PRE: call void @release
; PRE-NEXT: br label %next
define void @released_last(ptr dereferenceable(1) %p) {
  %first = load i8, ptr %p, align 1
  br label %top
top:
  %again = call i1 @more()
  br i1 %again, label %reads, label %end
reads:
  %v = load i8, ptr %p, align 1
  switch i8 %v, label %next [ i8 0, label %last  i8 1, label %next  i8 2, label %next ]
last:
  call void @release(ptr %p)
  br label %next
next:
  br label %top
end:
  ret void
}
