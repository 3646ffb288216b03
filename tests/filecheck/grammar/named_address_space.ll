; RUN: sluice opt -O1 --verify-each %s | FileCheck %s
; RUN: sed 's/"global")/"local")/' %s | not sluice check 2>&1 | FileCheck %s --check-prefix UNKNOWN
; RUN: sed '/^target/d' %s | not sluice check 2>&1 | FileCheck %s --check-prefix UNKNOWN
target datalayout = "e-p1(global):32:32"

; CHECK: load i32, ptr addrspace(1) %p
; UNKNOWN: there is no such address space
define i32 @f(ptr addrspace("global") %p) {
  %value = load i32, ptr addrspace(1) %p
  %same = add i32 %value, 0
  ret i32 %same
}
