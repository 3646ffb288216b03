; RUN: sluice opt %s --passes lower-expect,gvn,if-convert,dce --verify-each | FileCheck %s

; The negation goes and the successors change places, and so do the weights.
; CHECK-LABEL: @rarely(
; CHECK-NOT: @llvm.expect
; CHECK: br i1 %c, label %join, label %rare, !prof !{!"branch_weights", i32 2000, i32 1}
; CHECK: ret i32
define i32 @rarely(i1 %c) {
entry:
  %not = xor i1 %c, true
  %number = zext i1 %not to i64
  %hinted = call i64 @llvm.expect.i64(i64 %number, i64 0)
  %test = icmp ne i64 %hinted, 0
  br i1 %test, label %rare, label %join
rare:
  br label %join
join:
  %result = phi i32 [ 1, %entry ], [ 7, %rare ]
  ret i32 %result
}

declare i64 @llvm.expect.i64(i64, i64)
