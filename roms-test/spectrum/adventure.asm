; A very small adventure, for testing saves to tape. Its position is two blocks of one length, with
; no header.
;
; N goes north and T takes a coin. S saves and then verifies, and L loads. O saves with the
; program's own routine, where the others use the ROM's.

LAST_K      equ 23560
CHAN_OPEN   equ $1601
OUT_NUM     equ $1A1B
SA_BYTES    equ $04C2
LD_BYTES    equ $0556
AT          equ 22
BLOCK       equ 16

            org 32768

            ld a,2
            call CHAN_OPEN
            ld hl,welcome
turn:       push hl
            ld hl,room_is
            ld bc,(room)
            call count
            ld hl,coins_are
            ld bc,(coins)
            call count
            pop hl
            call print
            call key
            ld hl,room
            cp 'n'
            jr z,more
            ld hl,coins
            cp 't'
            jr z,more
            cp 's'
            jr z,save
            cp 'o'
            jr z,own_save
            cp 'l'
            ld hl,pardon
            jr nz,turn
            scf
            call read
            ld hl,loaded
            jr outcome

more:       inc (hl)
            ld hl,done
            jr turn

own_save:   ld hl,room
            call write
            ld hl,coins
            call write
            jr verify

save:       ld ix,room
            call rom_write
            ld ix,coins
            call rom_write
verify:     ld hl,rewind
            call print
            call key
            and a
            call read
            ld hl,verified
outcome:    jr c,turn
            ld hl,failed
            jr turn

rom_write:  ld de,BLOCK
            ld a,$FF
            jp SA_BYTES

; Loads with carry set, and verifies without. Gives carry if that went well.
read:       push af
            ld ix,room
            call read_one
            pop bc
            ret nc
            push bc
            pop af
            ld ix,coins
read_one:   ld de,BLOCK
            ld a,$FF
            jp LD_BYTES

; Saves the block at HL. A pulse takes 13 T-states for each of B, and about 60 more.
write:      di
            ld c,0
            ld de,3000
pilot:      ld b,161
            call pulse
            dec de
            ld a,d
            or e
            jr nz,pilot
            ld b,47
            call pulse
            ld b,53
            call pulse
            ld a,$FF
            ld (parity),a
            call send_byte
            ld e,BLOCK
next_byte:  ld a,(parity)
            xor (hl)
            ld (parity),a
            ld a,(hl)
            call send_byte
            inc hl
            dec e
            jr nz,next_byte
            ld a,(parity)
            call send_byte
            ei
            halt
            halt
            ret

send_byte:  scf
            rla
next_bit:   ld d,a
            ld b,58
            jr nc,halves
            ld b,124
halves:     push bc
            call pulse
            ld a,c
            pop bc
            ld c,a
            call pulse
            ld a,d
            add a,a
            jr nz,next_bit
            ret

pulse:      djnz pulse
            ld a,c
            xor 8
            ld c,a
            out ($FE),a
            ret

key:        ld hl,LAST_K
            ld (hl),0
no_key:     ld a,(hl)
            and a
            jr z,no_key
            ret

count:      push bc
            call print
            pop bc
            call OUT_NUM
            ld a,' '
            rst $10
            ret

print:      ld a,(hl)
            inc a
            ret z
            dec a
            rst $10
            inc hl
            jr print

room_is     db AT,1,0,"Room ",$FF
coins_are   db AT,2,0,"Coins ",$FF
welcome     db AT,4,0,"What now?           ",$FF
done        db AT,4,0,"Done.               ",$FF
pardon      db AT,4,0,"Pardon?             ",$FF
rewind      db AT,4,0,"Rewind, press a key.",$FF
verified    db AT,4,0,"Verified.           ",$FF
loaded      db AT,4,0,"Loaded.             ",$FF
failed      db AT,4,0,"Tape error.         ",$FF
parity      db 0
room        ds BLOCK
coins       ds BLOCK
