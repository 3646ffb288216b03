; RUN: sluice opt --passes unswitch,loop-idioms %s | FileCheck %s

target datalayout = "e-ni:7"
declare void @work()

; CHECK-LABEL: @hinted(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %top
define void @hinted(i1 %c) {
entry:
  br label %top
top:
  br i1 %c, label %works, label %next
works:
  call void @work()
  br label %next
next:
  br label %top, !llvm.loop !0
}
!0 = distinct !{!0, !{!"llvm.loop.unswitch.nontrivial.disable"}}

; A collector may move what these point to while they are being copied as bytes.
; CHECK-LABEL: @managed(
; CHECK-NOT: call
; CHECK: store ptr addrspace(7)
define void @managed(ptr noalias %to, ptr noalias %from) {
entry:
  br label %top
top:
  %i = phi i64 [ 0, %entry ], [ %next, %top ]
  %source = getelementptr inbounds ptr addrspace(7), ptr %from, i64 %i
  %target = getelementptr inbounds ptr addrspace(7), ptr %to, i64 %i
  %object = load ptr addrspace(7), ptr %source
  store ptr addrspace(7) %object, ptr %target
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %top, label %end
end:
  ret void
}
