; RUN: sluice check %s
; RUN: sluice opt -O2 --verify-each %s -o %t.ll
; RUN: sluice check %t.ll
; RUN: FileCheck %s < %t.ll

; Only LLVM knows the rules of each node. What passes cannot make sense of, they do without.
; CHECK-LABEL: @split(
; CHECK-NEXT: #dbg_value(i32 %x, !1, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !3)
; CHECK-NEXT: call void @note(i32 %x), !dbg
define void @split(i32 %x) !dbg !0 {
  %a = alloca { i32, i32 }
    #dbg_declare(ptr %a, !1, !DIExpression(), !3)
    #dbg_declare(ptr %a, !1, !DIExpression(DW_OP_LLVM_fragment ? 99999999999999999999999), !3)
  store i32 %x, ptr %a
  %y = load i32, ptr %a
  call void @inlined(i32 %y), !dbg !3
  ret void
}

define internal void @inlined(i32 %x) !dbg !0 {
    #dbg_value(i32 %x, !1, !DIExpression(), !"nowhere")
  call void @note(i32 %x), !dbg !3
  ret void
}

declare void @note(i32)

!0 = distinct !DISubprogram()
!1 = !DILocalVariable(name: ] ?, type: !2)
!2 = !DIDerivedType(size: 99999999999999999999999, baseType: !99999999999)
!3 = !DILocation(,, { inlinedAt: !3, inlinedAt: !3)
