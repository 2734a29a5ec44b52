; The Pentagon's Beta interface, against the FD1793's data sheet. It wants beta.rom in TR-DOS's
; place, and any TRD in drive A, whose cylinder 5 it formats.

                include "harness.asm"

title:          defb "Beta disk",0

; In beta-rom.asm.
ROM_MARK        equ $3D00
ROM_OUT         equ $3D04
ROM_IN          equ $3D07
ROM_READ        equ $3D0A
ROM_WRITE       equ $3D0C

TRACK           equ $3F
SECTOR          equ $5F
DATA            equ $7F
LATCH           equ $FF
BUFFER          equ $9000
NOT_INDEX       equ %11111101

put             macro port, value
                ld c,port
                ld a,value
                call ROM_OUT
                endm

issue           macro routine, opcode
                ld hl,BUFFER
                ld a,opcode
                call routine
                endm

run_checks:     call ROM_MARK
                expect "3Dxx pages ROM in", 42
                ld a,(ROM_MARK)
                expect "RAM pages it out", 0
                put SECTOR, 9
                ld a,3
                out (SECTOR),a
                call ROM_IN
                expect "Ports go with it", 9

                put LATCH, $3C
                issue ROM_READ, $08     ; Restore
                and NOT_INDEX
                expect "Restored", $24
                put DATA, 5
                issue ROM_READ, $1C     ; Seek and verify
                and NOT_INDEX
                expect "Sought", $20
                issue ROM_READ, $C0     ; Read Address
                ld a,(BUFFER)
                expect "Cylinder in ID", 5
                put SECTOR, 17
                issue ROM_READ, $80
                expect "No such sector", $10

                put SECTOR, 3
                ld a,77
                ld (BUFFER + 255),a
                issue ROM_WRITE, $A1    ; with a deleted mark
                expect "Written", 0
                xor a
                ld (BUFFER + 255),a
                issue ROM_READ, $80
                expect "Deleted mark", $20
                ld a,(BUFFER + 255)
                expect "Byte written", 77
                put LATCH, $2C
                issue ROM_READ, $80
                expect "Other side is not", 0
                put SECTOR, 14
                issue ROM_READ, $90     ; to the end of the track
                ld a,h
                sub high BUFFER
                expect "Sectors from 14 on", 3

                call lay_out_track
                issue ROM_WRITE, $F0
                expect "Formatted", 0
                put SECTOR, 200
                issue ROM_READ, $80
                ld a,h
                sub high BUFFER
                expect "Pages in 1K sector", 4
                put SECTOR, 201
                issue ROM_READ, $80
                expect "Bad CRC", $08

                put SECTOR, 200
                put $1F, $80
                ld b,75
_frame:         ei
                halt
                djnz _frame
                call ROM_IN
                and %00000101
                expect "Lost data", $04
                ret

; Fills the buffer for Write Track.
lay_out_track:  ld hl,runs
                ld de,BUFFER
_run:           ld c,(hl)
                inc hl
                ld b,(hl)
                inc hl
                ld a,b
                or c
                ret z
_byte:          ld a,(hl)
                ld (de),a
                inc de
                dec bc
                ld a,b
                or c
                jr nz,_byte
                inc hl
                jr _run

bytes           macro count, value
                defw count
                defb value
                endm

mark            macro gap, value
                bytes gap, $4E
                bytes 12, 0
                bytes 3, $F5
                bytes 1, value
                endm

sector_of       macro number, size, last
                mark 60, $FE
                bytes 1, 5
                bytes 1, 0
                bytes 1, number
                bytes 1, size
                bytes 1, $F7
                mark 22, $FB
                bytes 128 << size, 55
                bytes 1, last
                endm

runs:           sector_of 200, 3, $F7
                sector_of 201, 1, $4E   ; with no CRC
                bytes 6000, $4E
                defw 0
