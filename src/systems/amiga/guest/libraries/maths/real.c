#include "real.h"

Real normalised(Real x)
{
    if (!x.fraction)
        return x;
    for (; !(x.fraction >> (BITS - 8)); x.exponent -= 8)
        x.fraction <<= 8;
    for (; !(x.fraction & TOP_BIT); x.exponent--)
        x.fraction <<= 1;
    return x;
}

Real from_integer(int32_t number)
{
    uint32_t size = number < 0 ? -(uint32_t)number : (uint32_t)number;
    return normalised((Real){(Fraction)size << (BITS - 32), 32, number < 0, false});
}

uint32_t to_integer(Real x)
{
    uint32_t size = 0;

    if (x.exponent >= BITS)
        size = x.exponent < BITS + 32 ? (uint32_t)x.fraction << (x.exponent - BITS) : 0;
    else if (x.exponent > 0)
        size = shift_right(x.fraction, BITS - x.exponent - 1) >> 1;
    return x.is_negative ? -size : size;
}

Real whole_part(Real x)
{
    if (x.exponent <= 0)
        x.fraction = 0;
    else if (x.exponent < BITS)
        x.fraction &= ~shift_right(~(Fraction)0, x.exponent);
    return x;
}

Real add(Real x, Real y)
{
    if (is_smaller(x, y)) {
        Real larger = y;
        y = x, x = larger;
    }
    if (!y.fraction)
        return x;
    Fraction aligned = shift_right(y.fraction, x.exponent - y.exponent);
    if (x.is_negative != y.is_negative) {
        x.fraction -= aligned;
        x.is_negative &= x.fraction != 0;
        return normalised(x);
    }
    x.fraction += aligned;
    if (x.fraction < aligned) {
        x.fraction = TOP_BIT | x.fraction >> 1 | (x.fraction & 1);
        x.exponent++;
    }
    return x;
}

Real multiply(Real x, Real y)
{
    Fraction product = multiply_fractions(x.fraction, y.fraction);
    int exponent = product ? x.exponent + y.exponent : 0;
    return normalised((Real){product, exponent, x.is_negative != y.is_negative, false});
}

Real divide(Real x, Real y)
{
    bool is_negative = x.is_negative != y.is_negative;

    if (!y.fraction)
        return invalid_if(true, with_sign(x.fraction ? HUGE : NOUGHT, is_negative));
    if (!x.fraction)
        return with_sign(NOUGHT, is_negative);
    Fraction quotient = divide_fractions(x.fraction, y.fraction);
    return normalised((Real){quotient, x.exponent - y.exponent + 1, is_negative, false});
}

/* Digit by digit: each step takes two bits of the number, and gives one bit of the root. */
Real square_root(Real x)
{
    enum { SPARE = 3 };
    bool is_odd = x.exponent & 1;
    Fraction digits = x.fraction >> is_odd, root = 0, rest = 0;

    if (!x.fraction)
        return x;
    for (int16_t bit = 0; bit < BITS - SPARE; bit++) {
        rest = rest << 2 | digits >> (BITS - 2);
        digits <<= 2;
        root <<= 1;
        if (rest > root << 1)
            rest -= root << 1 | 1, root++;
    }
    return (Real){root << SPARE | (rest != 0), (x.exponent + is_odd) / 2, false, x.is_negative};
}
