; A store that changes no bit still changes the type that memory has.
; RUN: sluice opt -O2 %s | FileCheck %s

; CHECK-LABEL: @retypes(
; CHECK: store i64 %same, ptr %p, !tbaa !2
define void @retypes(ptr %p) {
  %same = load i64, ptr %p, !tbaa !4
  store i64 %same, ptr %p, !tbaa !2
  ret void
}

; CHECK-LABEL: @idle(
; CHECK-NEXT: ret void
define void @idle(ptr %p) {
  %same = load i64, ptr %p, !tbaa !2
  store i64 %same, ptr %p, !tbaa !2
  ret void
}

!0 = !{!"root"}
!1 = !{!"long", !0, i64 0}
!2 = !{!1, !1, i64 0}
!3 = !{!"long long", !0, i64 0}
!4 = !{!3, !3, i64 0}
