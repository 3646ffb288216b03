; RUN: sluice opt --verify-each --passes sroa %s | FileCheck %s

; CHECK-LABEL: @sum(
; CHECK-NOT: alloca
; CHECK: #dbg_value(i32 %x, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 32)
; CHECK: #dbg_value(i32 %y, !4, !DIExpression(DW_OP_LLVM_fragment, 32, 32)
; CHECK: add i32 %x, %y
define i32 @sum(i32 %x, i32 %y) !dbg !3 {
  %a = alloca { i32, i32 }
    #dbg_declare(ptr %a, !4, !DIExpression(), !6)
  store i32 %x, ptr %a
  %a1 = getelementptr i32, ptr %a, i32 1
  store i32 %y, ptr %a1
  %l = load i32, ptr %a
  %r = load i32, ptr %a1
  %sum = add i32 %l, %r
  ret i32 %sum
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "sum.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sum", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "a", scope: !3, file: !1, type: !5)
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 64)
!6 = !DILocation(line: 1, scope: !3)
