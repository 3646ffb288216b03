; What const-args and dead-args must not do to a function's attributes.
; RUN: sluice opt --passes const-args,dead-args --verify-each %s | FileCheck %s
; RUN: sluice opt --passes infer-effects,const-args,dead-args,forward-loads %s \
; RUN:   | FileCheck %s --check-prefix INFERRED

@cell = global i32 0
@label = global ptr null

; With @cell in the place of %p, these would touch what they promise not to.
; CHECK-LABEL: @writes(ptr %p)
; CHECK-NEXT: store i32 2, ptr %p
define internal void @writes(ptr %p) memory(argmem: write) {
  store i32 2, ptr %p
  ret void
}
; CHECK-LABEL: @reads(ptr %p)
; CHECK-NEXT: load i32, ptr %p
define internal i32 @reads(ptr %p) memory(write, argmem: readwrite) {
  %v = load i32, ptr %p
  ret i32 %v
}
; CHECK-LABEL: @promises_nothing()
; CHECK-NEXT: store i32 3, ptr @cell
define internal void @promises_nothing(ptr %p) {
  store i32 3, ptr %p
  ret void
}

; INFERRED-LABEL: @caller(
; INFERRED: ret i32 %after
define i32 @caller() {
  call void @writes(ptr @cell)
  %read = call i32 @reads(ptr @cell)
  store i32 1, ptr @cell
  call void @promises_nothing(ptr @cell)
  %after = load i32, ptr @cell
  ret i32 %after
}

; LLVM cannot read a label's number below the end of its function.
define void @jumps() {
  call void @keeps_label(ptr blockaddress(@jumps, %2))
  %1 = load ptr, ptr @label
  indirectbr ptr %1, [label %2]
2:
  ret void
}
; CHECK-LABEL: void @keeps_label(ptr %p)
; CHECK-NEXT: store ptr %p
define internal void @keeps_label(ptr %p) {
  store ptr %p, ptr @label
  ret void
}

; Its metadata names parameters by their positions.
; CHECK-LABEL: @broker(i32 %unused, ptr %f, ptr %data)
define internal void @broker(i32 %unused, ptr %f, ptr %data) !callback !0 {
  call void %f(ptr %data)
  ret void
}
define void @starts(ptr %f, ptr %data) {
  call void @broker(i32 0, ptr %f, ptr %data)
  ret void
}
!0 = !{!1}
!1 = !{i64 1, i64 2, i1 false}

; The same promise from a call alone.
; CHECK-LABEL: @told(ptr %p)
; CHECK-NEXT: store i32 4, ptr %p
define internal void @told(ptr %p) {
  store i32 4, ptr %p
  ret void
}
; CHECK-LABEL: @tells(
; CHECK-NEXT: call void @told(ptr @cell)
; CHECK-NEXT: call void @ignores(i32 "unheard_of" %x)
define void @tells(i32 %x) {
  call void @told(ptr @cell) memory(argmem: readwrite, inaccessiblemem: readwrite)
  call void @ignores(i32 "unheard_of" %x)
  ret void
}
define internal void @ignores(i32 %unused) {
  ret void
}
