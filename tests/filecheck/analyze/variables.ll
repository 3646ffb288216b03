; RUN: sluice analyze live %s | FileCheck %s --check-prefix=LIVE --match-full-lines
; RUN: sluice analyze reaching %s | FileCheck %s --check-prefix=REACH --match-full-lines
; RUN: sluice analyze available %s | FileCheck %s --check-prefix=AVAIL --match-full-lines
; RUN: sluice analyze cfg %s | FileCheck %s --check-prefix=CFG --match-full-lines

declare i32 @callee(ptr)
declare i32 @personality(...)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @llvm.dbg.value(metadata, metadata, metadata)

; A slot that escapes, or is written in parts, is only an address.
; LIVE-LABEL:  i32 @slots(i32 %n)
; LIVE:        entry in %n
; LIVE-NEXT:   out %escapes, %n, %parts
; LIVE-NEXT:   again in %escapes, %n, %parts
; LIVE-NEXT:   out %escapes, %parts, %plain
; REACH-LABEL: i32 @slots(i32 %n)
; REACH:       done in %escapes@entry, %n@ENTRY, %parts@entry, %plain@again
define i32 @slots(i32 %n) {
entry:
  %plain = alloca i32
  %escapes = alloca i32
  %parts = alloca i64
  store i32 %n, ptr %plain
  br label %again
again:
  store i32 %n, ptr %plain
  store i32 %n, ptr %parts
  store i32 %n, ptr %escapes
  br label %done
done:
  %v = load i32, ptr %plain
  %w = load i64, ptr %parts
  call void @llvm.lifetime.end.p0(i64 4, ptr %plain)
  %r = call i32 @callee(ptr %escapes)
  ret i32 %v
}

; A phi's operand is live out of its predecessor only, and debug information keeps nothing alive.
; LIVE-LABEL:  i32 @phis(i1 %c, i32 %a, i32 %b)
; LIVE:        entry in %a, %b, %c
; LIVE-NEXT:   out %a, %b
; LIVE-NEXT:   side in %b
; LIVE-NEXT:   out %b
; LIVE-NEXT:   join in -
; AVAIL-LABEL: i32 @phis(i1 %c, i32 %a, i32 %b)
; AVAIL:       join in add i32 %a, 1; add nsw i32 %a, 1; sext i32 %a to i48; sext i32 %a to i64
define i32 @phis(i1 %c, i32 %a, i32 %b) !dbg !3 {
entry:
  %x = add i32 %a, 1
  %same = add i32 %a, 1
  %y = add nsw i32 %a, 1
  %wide = sext i32 %a to i64
  %odd = sext i32 %a to i48
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %p = phi i32 [ %a, %entry ], [ %b, %side ]
  call void @llvm.dbg.value(metadata i32 %x, metadata !4, metadata !DIExpression()), !dbg !5
  ret i32 %p
}

; An invoke's result exists on its normal edge only. Unwinding is an exit; `unreachable` is not.
; REACH-LABEL: void @invokes()
; REACH:       out %r@entry
; REACH-NEXT:  normal in %r@entry
; REACH:       pad in -
; CFG-LABEL:   void @invokes()
; CFG:         normal - entry never exits
; CFG-NEXT:    pad RETURN entry
define void @invokes() personality ptr @personality {
entry:
  %r = invoke i32 @callee(ptr null) to label %normal unwind label %pad
normal:
  unreachable
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "phis.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "phis", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
