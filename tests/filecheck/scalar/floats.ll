; RUN: sluice opt %s --passes gvn,dce --verify-each | FileCheck %s

; CHECK-LABEL: @reciprocals(
; CHECK-NEXT: fmul double %x, 1.250000e-01
; CHECK-NEXT: fdiv double %eighth, 3.000000e+00
define double @reciprocals(double %x) {
  %eighth = fdiv double %x, 8.0
  %third = fdiv double %eighth, 3.0
  ret double %third
}

; 0.5 is a float, and 0.1 is not.
; CHECK-LABEL: @promoted(
; CHECK-NEXT: %half = fmul float %x, 5.000000e-01
; CHECK-NEXT: fpext
; CHECK-NEXT: fadd double
define float @promoted(float %x) {
  %wide = fpext float %x to double
  %product = fmul double %wide, 0.5
  %half = fptrunc double %product to float
  %again = fpext float %half to double
  %sum = fadd double %again, 0.1
  %result = fptrunc double %sum to float
  ret float %result
}
