; Even alwaysinline code keeps the protection of its stack, unless the caller wants no canary.
; RUN: sluice opt -O1 %s | FileCheck %s

declare void @work()
define void @strong() alwaysinline sspstrong {
  call void @work()
  ret void
}
define void @probed() alwaysinline "probe-stack"="inline-asm" {
  call void @work()
  ret void
}

; CHECK-LABEL: @weaker(
; CHECK-NEXT: call void @strong()
; CHECK-NEXT: call void @probed()
define void @weaker() ssp {
  call void @strong()
  call void @probed()
  ret void
}
; CHECK-LABEL: @stronger(
; CHECK-NEXT: call void @work()
define void @stronger() sspreq {
  call void @strong()
  ret void
}
; CHECK-LABEL: @unprotected(
; CHECK-NEXT: call void @work()
define void @unprotected() {
  call void @strong()
  ret void
}
