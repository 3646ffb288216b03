; What takes a token's place must not run into its neighbours.
; REQUIRES: llvm-as-19 llvm-dis-19
; RUN: sluice opt -O2 %s | llvm-as-19 | llvm-dis-19 | FileCheck %s
declare void @work(i32, ptr)

define internal void @inner(i32 %x, ptr %p) alwaysinline {
  call void@work(i32%x,ptr%p)
  ret void
}

; CHECK-LABEL: @before(
; CHECK: call void @work(i32 3, ptr null)
define void @before() {
  call void @inner(i32 3, ptr null)
  ret void
}

; CHECK-LABEL: @after(
; CHECK: atomicrmw add ptr %p, i32 3 seq_cst
define void @after(ptr %p) {
  %"a sum" = add i32 1, 2
  %old = atomicrmw add ptr%p,i32%"a sum"seq_cst
  ret void
}

define internal void @without_tables() alwaysinline "no-jump-tables"="true" {
  call void @work(i32 0, ptr null)
  ret void
}

; CHECK: @header() #{{[0-9]+}} section "s"
define void @header() #0section "s" {
  call void @without_tables()
  ret void
}

attributes #0 = { nounwind }
