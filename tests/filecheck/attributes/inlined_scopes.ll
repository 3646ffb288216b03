; Alias scopes hold within one run of their function, so two inlined runs may not share them. What
; is not understood goes too.
; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

define internal void @move(ptr %to, ptr %from) alwaysinline {
  %value = load i32, ptr %from, !tbaa !5, !alias.scope !2, !mystery !2
  store i32 %value, ptr %to, !noalias !2
  ret void
}

; CHECK-LABEL: @twice(
; CHECK-NEXT: load i32, ptr %a, !tbaa !5{{$}}
; CHECK-NEXT: store i32 {{.*}}, ptr %b{{$}}
; CHECK-NEXT: load i32, ptr %c, !tbaa !5{{$}}
; CHECK-NEXT: store i32 {{.*}}, ptr %d{{$}}
define void @twice(ptr %a, ptr %b, ptr %c, ptr %d) {
  call void @move(ptr %b, ptr %a)
  call void @move(ptr %d, ptr %c)
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
!3 = !{!"root"}
!4 = !{!"int", !3, i64 0}
!5 = !{!4, !4, i64 0}
