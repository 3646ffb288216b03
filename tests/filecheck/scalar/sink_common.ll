; RUN: sluice opt %s --passes sink-common --verify-each | FileCheck %s

; CHECK-LABEL: @stores(
; CHECK: join:
; CHECK-NEXT: %[[CHOSEN:.*]] = phi i32 [ %a, %yes ], [ %b, %no ]
; CHECK-NEXT: %[[SUM:.*]] = add i32 %[[CHOSEN]], 1
; CHECK-NEXT: store i32 %[[SUM]], ptr %p
; CHECK-NEXT: call void @done()
define void @stores(i1 %c, ptr %p, i32 %a, i32 %b) {
entry:
  br i1 %c, label %yes, label %no
yes:
  %one = add nsw i32 %a, 1
  store i32 %one, ptr %p
  call void @done()
  br label %join
no:
  %other = add i32 %b, 1
  store i32 %other, ptr %p
  call void @done()
  br label %join
join:
  ret void
}

; CHECK-LABEL: @kept_apart(
; CHECK-COUNT-2: call void @done()
define void @kept_apart(i1 %c) {
entry:
  br i1 %c, label %yes, label %no
yes:
  call void @done() nomerge
  br label %join
no:
  call void @done() nomerge
  br label %join
join:
  ret void
}

declare void @done()
