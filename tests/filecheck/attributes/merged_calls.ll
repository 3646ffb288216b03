; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

declare double @get(ptr) nounwind willreturn memory(read)
declare double @pure(double) nounwind willreturn memory(none)
declare void @use(double, double)

; CHECK-LABEL: @fast_math(
; CHECK-NEXT: %a = call ninf double @get(ptr %p){{$}}
; CHECK-NEXT: @use(double %a, double %a)
define void @fast_math(ptr %p) {
  %a = call nnan ninf nofpclass(nan) double @get(ptr nonnull %p), !fpmath !0, !mystery !0
  %b = call ninf double @get(ptr %p)
  call void @use(double %a, double %b)
  ret void
}

; CHECK-LABEL: @no_merge(
; CHECK: @use(double %a, double %b)
; CHECK: @use(double %c, double %d)
define void @no_merge(ptr %p, double %x) {
  %a = call double @get(ptr %p) nomerge
  %b = call double @get(ptr %p) nomerge
  call void @use(double %a, double %b)
  %c = call double @pure(double %x) "from-the-future"
  %d = call double @pure(double %x)
  call void @use(double %c, double %d)
  ret void
}

!0 = !{float 2.5}
