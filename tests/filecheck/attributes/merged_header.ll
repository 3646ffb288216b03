; A caller keeps only the promises that its inlined code keeps too, and gains what that code needs.
; Other functions of the same group stay as they are.
; REQUIRES: llvm-as-19
; RUN: sluice opt --passes inline --verify-each %s -o %t.ll && llvm-as-19 --disable-output %t.ll
; RUN: FileCheck %s < %t.ll

define internal void @halt() #1 {
  br label %spin
spin:
  br label %spin
}

; CHECK-LABEL: define void @caller(
; CHECK-NOT: mustprogress
; CHECK-NOT: no-nans-fp-math
; CHECK-SAME: nounwind alignstack(8) "no-infs-fp-math"="true"
; CHECK-SAME: null_pointer_is_valid "no-jump-tables"="true" "min-legal-vector-width"="256" section "s" {
; CHECK-NOT: call
define void @caller() #0 section "s" {
  call void @halt()
  ret void
}

; CHECK: define void @bystander() #0 {
define void @bystander() #0 {
  ret void
}

attributes #0 = { mustprogress nounwind alignstack=8 "no-nans-fp-math"="true" "no-infs-fp-math"="true" "min-legal-vector-width"="0" }
attributes #1 = { alwaysinline null_pointer_is_valid "no-infs-fp-math"="true" "no-jump-tables"="true" "min-legal-vector-width"="256" }
