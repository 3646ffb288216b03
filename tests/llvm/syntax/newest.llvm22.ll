; What came after LLVM 19.
/* A comment of another kind: } " */
declare void @llvm.lifetime.start.p0(ptr captures(none))
declare void @fill(ptr captures(address, ret: provenance) initializes((0, 4), (8, 12)) dead_on_return) memory(argmem: write, errnomem: write)

define i64 @newest(ptr %p, double %d) {
  %slot = alloca [4 x i32] /* } */, align 4
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @fill(ptr %slot)
  %address = ptrtoaddr ptr %p to i64
  %less = icmp samesign ult i64 %address, 4
  %narrow = fptrunc contract double %d to float
  %old = atomicrmw usub_sat ptr %p, i32 1 monotonic
  ret i64 %address
}
