; A function that never unwinds may still catch what its own calls throw.
; RUN: sluice opt --passes inline,fix-cfg --verify-each %s | FileCheck %s
; RUN: sluice opt -O2 %s | FileCheck %s

declare i32 @handler(...)
declare void @throws()
declare void @recover() nounwind

define internal void @shield() nounwind personality ptr @handler {
  invoke void @throws() to label %done unwind label %caught
caught:
  %exception = landingpad { ptr, i32 } catch ptr null
  call void @recover()
  br label %done
done:
  ret void
}

; CHECK-LABEL: define void @caller()
; CHECK: invoke void @throws()
; CHECK: landingpad
; CHECK: call void @recover()
define void @caller() {
  call void @shield()
  ret void
}
