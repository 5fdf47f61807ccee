// The steps of a formula on points. The stack holds the address of each element, and r0-r7 the value at hand.
// A kernel names its `square` and `product` as operands, and purges these macros at its end.
R"(
.set .LX, 0; .set .LY, 4; .set .LZ, 8; .set .LT, 12; .set .LU, 16; .set .Lscratch, 20
.macro tl_with element, operation:vararg
  ldr r12, [sp, #\element]
  \operation
.endm
.macro tl_get element
  ldr r12, [sp, #\element]
  ldm r12, {r0-r7}
.endm
.macro tl_put element
  ldr r12, [sp, #\element]
  stm r12, {r0-r7}
.endm
.macro tl_times a, b
  ldr r1, [sp, #\a]
  ldr r3, [sp, #.Lscratch]
  .ifc \a, \b
    bl %c[square]
  .else
    ldr r2, [sp, #\b]
    bl %c[product]
  .endif
.endm
)"
