; Each sprite is ten pixels wide, in four frames that are two pixels apart.

row             macro pixels
                defb high (pixels << shift), low (pixels << shift)
                endm

; The rows of the gardener's face and feet differ with the way he faces.
gardener        macro eye, nose, feet
shift           defl 6
                rept 4
                row %0001111000
                row %0001111000
                row %0111111110
                row eye
                row nose
                row %0001111000
                row %0000110000
                row %0011111100
                row %0111111110
                row %0101111010
                row %0001111000
                row %0001111000
                row %0001001000
                row %0001001000
                row %0001001000
                row feet
shift           defl shift - 2
                endm
                endm

                org GARDENER
                gardener %0001101000, %0001111100, %0001101100
                gardener %0001011000, %0011111000, %0011011000

; A wasp.
                org $AB00
                rept 2
shift           defl 6
                rept 4
                row %0000000000
                row %0000000000
                row %0110000110
                row %1001001001
                row %1000110001
                row %0100110010
                row %0011111100
                row %0111111110
                row %0101111010
                row %0111111110
                row %0000000000
                row %0111111110
                row %0000000000
                row %0011111100
                row %0001111000
                row %0000110000
shift           defl shift - 2
                endm
                endm
