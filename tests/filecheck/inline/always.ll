; Nothing else defines @mix, so the program links only if every level inlines it.
; RUN: sluice opt -O1 --verify-each %s | FileCheck %s
; RUN: sluice opt -O2 --verify-each %s | FileCheck %s
; NEEDS: always-inline

declare void @work(i32)

define available_externally void @mix(i32 %x) alwaysinline {
  call void @work(i32 %x)
  call void @work(i32 %x)
  call void @work(i32 %x)
  ret void
}

; CHECK-LABEL: @user(
; CHECK-COUNT-3: call void @work(i32 3)
; CHECK-NEXT: ret void
define void @user() minsize {
  call void @mix(i32 3)
  ret void
}
