; The +3's disk controller, against the µPD765A's data sheet. It wants upd765.dsk in drive A, and
; writes to it.

                include "harness.asm"

title:          defb "+3 disk",0

CONTROL         equ $1FFD
STATUS          equ $2FFD
MOTOR_OFF       equ %0100       ; both with the BASIC ROM
MOTOR_ON        equ %1100
BUFFER          equ $9000
READ            equ $46
WRITE           equ $45
READ_DELETED    equ $4C

; Reads or writes one sector on side 0.
sector          macro opcode, cylinder, number, size
                call command
                defb 9, opcode, 0, cylinder, 0, number, size, number, $2A, $FF
                endm

run_checks:     ld a,MOTOR_OFF
                call set_motor
                ld bc,STATUS
                in a,(c)
                expect "Idle status", $80
                call command
                defb 1, $1F
                ld a,(st0)
                expect "Invalid command", $80
                ld a,MOTOR_ON
                call set_motor
                call command
                defb 3, $03, $AF, $03   ; Specify
                call command
                defb 2, $07, 0          ; Recalibrate
                call await_seek
                expect "Recalibrated", $20

                sector READ, 0, 1, 2
                ld a,(BUFFER + 511)
                expect "Last byte read", 11
                ld a,(st1)
                expect "End of cylinder", $80
                sector READ, 0, 9, 2
                ld a,(st1)
                expect "No such sector", $04
                sector READ, 7, 1, 2
                ld a,(st2)
                expect "Wrong cylinder", $10
                sector READ, 0, 2, 2
                ld a,(st2)
                expect "Deleted mark", $40
                sector READ_DELETED, 0, 2, 2
                ld a,(st2)
                expect "Read Deleted", 0
                sector READ, 0, 3, 2
                ld a,(st2)
                expect "Bad CRC", $20
                call is_weak
                expect "Weak sector varies", 1

                ld a,77
                ld (BUFFER + 511),a
                sector WRITE, 0, 3, 2
                xor a
                ld (BUFFER + 511),a
                sector READ, 0, 3, 2
                ld a,(st2)
                expect "Writing mends CRC", 0
                ld a,(BUFFER + 511)
                expect "Byte written", 77

                call command
                defb 3, $0F, 0, 1       ; Seek
                call await_seek
                ld a,(st1)
                expect "Sought cylinder", 1
                sector READ, 1, 1, 6
                ld a,(moved_to + 1)
                sub high BUFFER
                expect "Pages in 8K sector", 32

                ld hl,$0001             ; an ID: cylinder 1, side 0, sector 99, 512 bytes
                ld (BUFFER),hl
                ld hl,$0263
                ld (BUFFER + 2),hl
                call command
                defb 6, $4D, 0, 2, 1, $52, 55   ; Format
                sector READ, 1, 99, 2
                ld a,(BUFFER)
                expect "Formatted filler", 55

                ld hl,too_slow
                call send
                call pause
                call finish
                ld a,(st1)
                expect "Overrun", $10

                ld a,MOTOR_OFF
                call set_motor
                sector READ, 1, 99, 2
                ld a,(st0)
                and $C0
                expect "Motor off", $40
                ret

too_slow:       defb 9, READ, 0, 1, 0, 99, 2, 99, $2A, $FF

; Returns 1 in A if any of eight more readings of sector 4 starts otherwise than the first.
is_weak:        call _read
                ld e,a
                ld d,8
_again:         push de
                call _read
                pop de
                cp e
                ld a,1
                ret nz
                dec d
                jr nz,_again
                xor a
                ret
_read:          sector READ, 0, 4, 2
                ld a,(BUFFER)
                ret

set_motor:      ld bc,CONTROL
                out (c),a
pause:          ld b,75
_frame:         ei
                halt
                djnz _frame
                ret

; Returns ST0 in A, and leaves the cylinder in `st1`.
await_seek:     call command
                defb 1, $08             ; Sense Interrupt
                ld a,(st0)
                cp $80
                jr z,await_seek
                ret

; The call is followed by the command's length and its bytes.
command:        pop hl
                call send
                push hl
; Moves any data to or from the buffer, and takes any result.
finish:         ld hl,BUFFER
                ld c,low STATUS
_next:          ld b,high STATUS
_wait:          in a,(c)
                jp p,_wait
                add a,a
                add a,a                 ; carry: towards us; sign: still executing
                jp p,_result
                ld b,$3F
                jr c,_in
                inc b                   ; OUTI counts B down first
                outi
                jp _next
_in:            ini
                jp _next
_result:        ld (moved_to),hl
                ld hl,st0
_byte:          ld b,high STATUS
_ready:         in a,(c)
                jp p,_ready
                bit 6,a
                ret z
                ld b,$3F
                ini
                jr _byte

; HL: a command's length and its bytes, and is left just past them.
send:           ld e,(hl)
                inc hl
_byte:          ld bc,STATUS
_wait:          in a,(c)
                jp p,_wait
                ld b,$40
                outi
                dec e
                jr nz,_byte
                ret

moved_to:       defw 0
st0:            defb 0
st1:            defb 0
st2:            defs 5
