@ What every test program begins with. It needs 4 MB and no system ROM, and runs from physical RAM
@ in supervisor mode, with no DMA or refresh.
@
@ Each check adds a line to the text at LOG: "ok" or "FAILED", the value, and its name. The verdict
@ follows, and turns the border green or red. R12 always holds IOC, and macros may spoil R10 and R11.

        .syntax unified
        .include "hardware.inc"

        STACK = PHYSICAL + 0x10000
        LOG = PHYSICAL + 0x10000
        SCREEN = PHYSICAL + 0x20000
        BUFFER = PHYSICAL + 0x60000

@ Compares R0 with what Arculator 2.2 gives as an A3000 and as an A3010.
        .macro  by_model name, a3000, a3010, tolerance=0
        bl      compare
        .word   \a3000, \a3010, \tolerance
        .asciz  " \name\n"
        .balign 4
        .endm

        .macro  check name, expected, tolerance=0
        by_model "\name", \expected, \expected, \tolerance
        .endm

@ The same, for what Arculator lacks or has wrong. The program says where the value is from.
        .macro  documented name, expected, tolerance=0
        check   "\name (documented)", \expected, \tolerance
        .endm

@ Any value, with no pool of literals to keep in reach.
        .macro  set register, value
        ldr     \register, .Lvalue\@
        b       .Lafter\@
.Lvalue\@:
        .word   \value
.Lafter\@:
        .endm

        .macro  poke address, value
        set     r10, \address
        set     r11, \value
        str     r11, [r10]
        .endm

        .macro  mode bits
        teqp    pc, #\bits
        nop
        .endm

        .macro  handle vector, handler
        poke    (handlers + \vector), \handler
        .endm

        .macro  ioc register, value
        mov     r11, #\value
        strb    r11, [r12, #\register]
        .endm

        .macro  byte register, mask=0xFF
        ldrb    r0, [r12, #\register]
        and     r0, r0, #\mask
        .endm

        .macro  until_flag register, bits
.Lpoll\@:
        ldrb    r11, [r12, #\register]
        tst     r11, #\bits
        beq     .Lpoll\@
        .endm

@ Waits for a latched bit of register A to be set afresh.
        .macro  until_next bits
        ioc     CLEAR_A, \bits
        until_flag STATUS_A, \bits
        .endm

        .macro  start_timer timer, count
        ioc     (\timer + LOW), ((\count) & 0xFF)
        ioc     (\timer + HIGH), ((\count) >> 8)
        strb    r11, [r12, #\timer + GO]
        .endm

@ `bl elapsed` then gives the half microseconds since, up to 32 ms.
        .macro  start_watch
        start_timer TIMER_0, 0xFFFF
        .endm

        .macro  wait milliseconds
        set     r10, \milliseconds
        bl      pause
        .endm

        .macro  memc register, bits
        poke    (MEMC | \register << 17 | (\bits)), 0
        .endm

        .macro  pointer register, address
        memc    \register, (((\address) - PHYSICAL) >> 2)
        .endm

        .macro  control bits
        memc    MEMC_CONTROL, (PAGES_32K | (\bits))
        .endm

        .macro  vidc register, value
        poke    VIDC, (\register << 24 | (\value))
        .endm

@ Calls a routine that should trap. R0 is then the vector taken, or 0. R1 is the link that the
@ handler had, less the routine's address, and R2 is the handler's own status.
        .macro  try routine, status=QUIET|SUPERVISOR
        set     r10, \routine
        mov     r11, #\status
        bl      attempt
        .endm

        .text
        .globl  vectors
vectors:
        .rept   8
        ldr     pc, . + 32
        .endr
handlers:
        .word   reset - PHYSICAL + ROM
        .irp    vector, 0x04, 0x08, 0x0C, 0x10, 0x14, 0x18, 0x1C
        .word   traps + 8 * \vector
        .endr

log_end:
        .word   LOG
failures:
        .word   0
@ 0 on an A3000, and 4 on an A3010.
model:  .word   0
attempted:
        .word   0, 0, 0

reset:  control 0
        mov     r0, #PHYSICAL
        mov     r1, #ROM
1:      ldmia   r1!, {r2-r9}
        stmia   r0!, {r2-r9}
        tst     r0, #0x8000
        beq     1b
        set     r1, (TRANSLATOR | 0x7FFF00)     @ Every page goes out of the way,
2:      str     r0, [r1], #1
        tst     r1, #0x80
        beq     2b
        poke    TRANSLATOR, 0                   @ and then the first to the vectors.
        set     pc, 3f
3:      set     sp, STACK
        mov     r12, #IOC
        set     r0, IOEB_ID
        ldrb    r0, [r0]
        and     r0, r0, #15
        cmp     r0, #5
        moveq   r0, #4
        streq   r0, model
        bl      set_mode_13
        bl      main
finish: mode    QUIET | SUPERVISOR
        control REFRESH_ALWAYS
        ldr     r2, failures
        cmp     r2, #0
        adreq   r1, passed
        adrne   r1, failed
        ldreq   r2, =0x400000F0
        ldrne   r2, =0x4000000F
        bl      print
        mov     r1, #VIDC
        str     r2, [r1]
        vidc    0xAC, 1023 << 14                @ The display never starts.
        b       .

passed: .asciz  "END: passed\n"
failed: .asciz  "END: failed\n"
good:   .asciz  "ok     "
bad:    .asciz  "FAILED "
digits: .ascii  "0123456789ABCDEF"
        .balign 4

@ The timing of RISC OS's mode 13: 320 by 256 at 8 MHz, in lines of 64 microseconds.
set_mode_13:
        vidc    0x80, 255 << 14
        vidc    0x84, 18 << 14
        vidc    0x88, 32 << 14
        vidc    0x8C, 52 << 14
        vidc    0x90, 212 << 14
        vidc    0x94, 236 << 14
        vidc    0xA0, 311 << 14
        vidc    0xA4, 2 << 14
        vidc    0xA8, 18 << 14
        vidc    0xAC, 36 << 14
        vidc    0xB0, 292 << 14
        vidc    0xB4, 309 << 14
        vidc    0xB8, 0
        vidc    0xBC, 0
        vidc    0xE0, 0x2C
        mov     pc, lr

attempt:
        bic     r10, r10, #PHYSICAL             @ The user can reach it only at its logical address.
        adr     r0, attempted
        stmia   r0, {r10, sp, lr}
        orr     r10, r10, r11
        ldr     lr, =1f - PHYSICAL
        str     lr, [sp, #-4]!
        ldmia   sp, {lr}^
        nop
        movs    pc, r10
1:      swi     0
returned:

traps:  .irp    vector, 0x00, 0x04, 0x08, 0x0C, 0x10, 0x14, 0x18, 0x1C
        mov     r2, pc
        mov     r0, #\vector
        mov     r1, lr
        b       trapped
        .fill   4, 4, 0
        .endr

trapped:
        mode    QUIET | SUPERVISOR
        and     r2, r2, #STATUS
        bic     r10, r1, #STATUS
        ldr     r11, =returned - PHYSICAL
        cmp     r10, r11
        moveq   r0, #0
        adr     r11, attempted
        ldmia   r11, {r10, sp, lr}
        sub     r1, r1, r10
        mov     pc, lr

elapsed:
        strb    r0, [r12, #TIMER_0 + LATCH]
        ldrb    r0, [r12, #TIMER_0 + LOW]
        ldrb    r11, [r12, #TIMER_0 + HIGH]
        eor     r0, r0, #0xFF
        eor     r11, r11, #0xFF
        orr     r0, r0, r11, lsl #8
        mov     pc, lr

pause:  start_timer TIMER_1, 1999
1:      until_next TIMER_1_DONE
        subs    r10, r10, #1
        bne     1b
        mov     pc, lr

compare:
        stmfd   sp!, {r0-r4, lr}
        mov     r4, r0
        bic     r3, lr, #STATUS
        ldr     r1, model
        ldr     r1, [r3, r1]
        subs    r0, r0, r1
        rsbmi   r0, r0, #0
        ldr     r1, [r3, #8]
        cmp     r0, r1
        ldrls   r1, =good
        ldrhi   r1, =bad
        strhi   pc, failures
        bl      print
        mov     r2, #8
1:      ldr     r1, =digits
        ldrb    r0, [r1, r4, lsr #28]
        bl      send
        mov     r4, r4, lsl #4
        subs    r2, r2, #1
        bne     1b
        add     r1, r3, #12
        bl      print
        add     r1, r1, #3
        bic     r1, r1, #3
        str     r1, [sp, #20]
        ldmfd   sp!, {r0-r4, pc}

@ Logs the text at R1, and leaves R1 after it.
print:  mov     r10, lr
1:      ldrb    r0, [r1], #1
        cmp     r0, #0
        moveq   pc, r10
        bl      send
        b       1b

send:   ldr     r11, log_end
        strb    r0, [r11], #1
        str     r11, log_end
        mov     r0, #0
        strb    r0, [r11]
        mov     pc, lr

        .ltorg
