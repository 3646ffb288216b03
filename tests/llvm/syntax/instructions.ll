; Every instruction and kind of constant of LLVM 19.
source_filename = "; not a comment {"
target datalayout = "e-p1:32:32-i64:64-f80:128"
module asm "# }"

%pair = type { i32, %"odd name" }
%"odd name" = type <{ i8, [2 x i16] }>
%hidden = type opaque
%0 = type {}

$group = comdat any

@0 = private constant [3 x i8] c"};\22"
@table = internal global { ptr, i64 } { ptr @flow, i64 ptrtoint (ptr @0 to i64) }, section "s", align 8
@"1" = thread_local(initialexec) addrspace(1) global i8 -1, comdat($group), !note !0
@elsewhere = external global %hidden
@same = weak alias i32 (i32), ptr @"\66low"
@labels = constant [2 x ptr] [ptr blockaddress(@jumps, %3), ptr blockaddress(@jumps, %"far away")]

declare i32 @printf(ptr nocapture readonly, ...) nounwind
declare fastcc noalias ptr @make(i64) allocsize(0) "key"="value"
declare x86_stdcallcc void @convention()
declare i32 @handler(...)
declare i64 @llvm.read_register.i64(metadata)

define i129 @integers(i32 %a, i129 %wide, i7 %0) {
  %2 = add nuw nsw i32 %a, -2147483648
  %3 = sub i32 %2, 4294967295
  %4 = mul nsw i32 %3, %3
  %5 = sdiv exact i32 %4, 3
  %6 = udiv i32 %5, u0xFF
  %7 = srem i32 %6, undef
  %8 = urem i32 %7, poison
  %9 = shl nuw i32 %8, 1
  %10 = lshr exact i32 %9, 1
  %11 = ashr i32 %10, zeroinitializer
  %12 = or disjoint i32 %11, 8
  %13 = and i7 %0, 127
  %14 = xor i1 true, false
  %20 = trunc nuw nsw i32 %12 to i7
  %21 = icmp ule i7 %13, %20
  %22 = zext nneg i32 %12 to i129
  sext i1 %21 to i129
  %"24" = select i1 %14, i129 %23, i129 -340282366920938463463374607431768211455
  %"a\22b" = freeze i129 %"24"
  ret i129 %"a\22b"
}

define double @floats(float %f, half %h, x86_fp80 %x, fp128 %q, bfloat %b) prefix { i8 } { i8 1 } {
  %a = fadd fast float %f, 0x36A0000000000000
  %c = fsub nnan ninf float %a, -0.0
  %d = fmul reassoc nsz arcp contract afn float %c, +1.5e+1
  %e = fdiv float %d, 0x7FF4000000000000
  %g = frem half %h, 0xH3C00
  %i = fneg nsz x86_fp80 %x
  %j = fcmp nnan uno fp128 %q, 0xL00000000000000003FFF000000000000
  %k = fcmp true bfloat %b, 1.0
  %l = fpext float %e to double
  %m = fptrunc x86_fp80 %i to double
  %n = fptoui double %l to i8
  %o = fptosi half %g to i8
  %p = uitofp nneg i8 %n to double
  %r = sitofp i8 %o to double
  %s = select nsz i1 %j, double 1.7976931348623157e+308, double 4.9406564584124654E-324
  %t = bitcast double %s to <2 x i32>
  ret double 0.1
}

define <2 x ptr> @aggregates(%pair %p, <4 x i8> %v, <vscale x 2 x i1> %s, ptr %base, target("t", i8, 2) %t) {
  %a = extractvalue %pair %p, 1, 1, 0
  %b = insertvalue { i16, %0 } { i16 1, %0 zeroinitializer }, i16 %a, 0
  %c = extractelement <4 x i8> %v, i64 3
  %d = insertelement <4 x i8> splat (i8 7), i8 %c, i32 0
  %e = shufflevector <4 x i8> %d, <4 x i8> poison, <2 x i32> <i32 0, i32 poison>
  %f = icmp sgt <vscale x 2 x i1> %s, zeroinitializer
  %g = select <vscale x 2 x i1> %f, <vscale x 2 x i1> %s, <vscale x 2 x i1> %f
  %h = getelementptr inbounds nuw %pair, ptr %base, <2 x i8> %e, <2 x i32> <i32 1, i32 1>, i32 1
  %i = getelementptr nusw i8, <2 x ptr> %h, i64 sub (i64 0, i64 ptrtoint (ptr @0 to i64))
  ret <2 x ptr> %i
}

define void @memory(ptr byval(%pair) align 4 %p, i8 %n, ...) comdat($group) {
  %a = alloca i32
  %b = alloca %pair, i8 %n, align 4096
  %c = alloca swifterror ptr, align 8
  %d = alloca i8, i64 1, addrspace(5)
  %e = load volatile i32, ptr %a, !range !1, !noundef !{}
  %f = load atomic i32, ptr %p syncscope("singlethread") acquire, align 4
  store atomic volatile i32 %f, ptr getelementptr (i8, ptr @table, i64 4) seq_cst, align 16
  store i8 0, ptr addrspace(1) @"1"
  %g = cmpxchg weak volatile ptr %a, i32 %e, i32 %f acq_rel monotonic, align 4
  %h = extractvalue { i32, i1 } %g, 1
  %i = atomicrmw fadd ptr %b, float 1.0 release
  fence syncscope("agent") seq_cst
  %j = va_arg ptr %b, double
  %k = addrspacecast ptr addrspace(5) %d to ptr
  %l = ptrtoint ptr %k to i8
  %m = inttoptr i8 %l to ptr addrspace(1)
  %o = icmp eq ptr addrspace(1) %m, null
  musttail call void (ptr, i8, ...) @memory(ptr byval(%pair) align 4 %p, i8 %n, ...)
  ret void
}

define i32 @flow(i32 %x) personality ptr @handler {
entry:
  switch i32 %x, label %later [ i32 0, label %join
    i32 -1, label %join ]
early:
  %v = invoke i32 (ptr, ...) @printf(ptr nonnull @0, i32 %defined.later) #0 [ "deopt"(i32 %x), "empty"() ]
          to label %join unwind label %pad
later:
  %defined.later = notail call range(i32 0, 9) i32 @same(i32 noundef 1) cold
  %made = tail call fastcc ptr @make(i64 8)
  %sum = call nnan float %made(ptr dso_local_equivalent @printf, ptr no_cfi @printf) memory(none)
  call i64 @llvm.read_register.i64(metadata !{!"sp"})
  br i1 undef, label %early, label %-1, !prof !2
-1:
  unreachable
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @table]
  resume { ptr, i32 } %caught
join:
  %r = phi i32 [ 1, %entry ], [ 1, %entry ], [ %v, %early ]
  ret i32 %r
nowhere:
  %self = add i32 %self, 1
  br label %nowhere
}

define void @jumps(ptr %0) {
  %2 = callbr i32 asm sideeffect "jmp ${1:l} ; }", "=r,!i"() to label %3 [label %"far away"]
3:
  indirectbr ptr %0, [label %3, label %"far away"]
"far away":
  store ptr blockaddress(@jumps, %3), ptr %0
  ret void
}

define void @funclets() personality ptr @handler {
  invoke void @jumps(ptr null) to label %done unwind label %dispatch
dispatch:
  %choice = catchswitch within none [label %catch] unwind label %cleanup
catch:
  %caught = catchpad within %choice [ptr @table, i32 64]
  call void @jumps(ptr null) [ "funclet"(token %caught) ]
  catchret from %caught to label %done
cleanup:
  %cleaning = cleanuppad within none []
  cleanupret from %cleaning unwind to caller
done:
  ret void
}

attributes #0 = { noinline alignstack=8 memory(read, argmem: readwrite) }

!names = !{!0}
!0 = distinct !{!"@nothing )", ptr @table}
!1 = !{i32 0, i32 9}
!2 = !{!"branch_weights", i32 1, i32 2}
