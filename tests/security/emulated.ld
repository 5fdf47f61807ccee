/* A probe for QEMU. The ESP8266's flash lies where tracer.cpp watches it, as its true address is beyond QEMU's reach. */
ENTRY(_start)
SECTIONS {
  .text 0x400000 : { *(.literal .text .literal.* .text.*) }
  .rodata : { *(.rodata* .srodata*) }
  .init_array : { __init_array_start = .; KEEP(*(.init_array* .ctors*)) __init_array_end = .; }
  . = ALIGN(0x10000);  /* QEMU crawls if data shares a page with code */
  .data : { *(.data* .sdata*) }
  .bss : { *(.sbss* .bss*) }
  .irom 0x20200000 : { *(.irom.text.*) }
}
