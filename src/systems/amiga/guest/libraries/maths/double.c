/* The calls of mathieeedoubbas.library and mathieeedoubtrans.library. */
#include "ieee.h"
#include "library.h"

enum { MAX_EXPONENT = 1024 };
#define KEPT_BITS (~(Fraction)0x7FF)
#define NOT_A_NUMBER 0x7FF8000000000000

static bool is_no_number(uint64_t bits)
{
    return (bits & ~TOP_BIT) > infinity(DOUBLE);
}

static Real from_double(uint64_t bits)
{
    Real x = from_ieee(bits, DOUBLE);
    return x.exponent > MAX_EXPONENT ? with_sign(HUGE, x.is_negative) : x;
}

/* Whether the result is a NaN, and not just infinite. */
static bool is_undefined(Real result)
{
    return result.is_invalid && result.exponent < HUGE.exponent;
}

static Flags fail(struct Call *call)
{
    call->d0_d1 = NOT_A_NUMBER;
    return OVERFLOW;
}

static Flags flags_of(uint64_t bits)
{
    return !(bits << 1) ? ZERO : bits & TOP_BIT ? NEGATIVE : POSITIVE;
}

static Flags put(uint64_t *place, Real x)
{
    *place = to_ieee(x, DOUBLE);
    return flags_of(*place) | (x.is_invalid || x.exponent > MAX_EXPONENT ? OVERFLOW : 0);
}

Flags unary(struct Call *call)
{
    Real (*operation)(Real) = call->operation;
    Real result = operation(from_double(call->d0_d1));
    return is_no_number(call->d0_d1) || is_undefined(result) ? fail(call)
                                                             : put(&call->d0_d1, result);
}

Flags binary(struct Call *call)
{
    Real (*operation)(Real, Real) = call->operation;
    Real result = operation(from_double(call->d0_d1), from_double(call->d2_d3));

    if (is_no_number(call->d0_d1) || is_no_number(call->d2_d3) || is_undefined(result))
        return fail(call);
    return put(&call->d0_d1, result);
}

/* Commodore's arithmetic rounds towards zero, and so overflows to the largest number. */
Flags arithmetic(struct Call *call)
{
    Real (*operation)(Real, Real) = call->operation;
    Real x = from_double(call->d0_d1), y = from_double(call->d2_d3);

    if (x.exponent > MAX_EXPONENT || y.exponent > MAX_EXPONENT || !y.fraction)
        return binary(call);
    Real result = operation(x, y);
    if (result.fraction && result.exponent > MAX_EXPONENT) {
        Real largest = REAL(KEPT_BITS, MAX_EXPONENT);
        return put(&call->d0_d1, invalid_if(true, with_sign(largest, result.is_negative)));
    }
    result.fraction &= KEPT_BITS;
    return put(&call->d0_d1, result);
}

Flags sine_and_cosine(struct Call *call)
{
    Real x = from_double(call->d0_d1);
    put(call->a0, cosine(x));
    return put(&call->d0_d1, sine(x));
}

Flags to_single(struct Call *call)
{
    return return_long(call, to_ieee(from_double(call->d0_d1), SINGLE) >> 32);
}

Flags from_single(struct Call *call)
{
    return put(&call->d0_d1, from_ieee((uint64_t)call->d0 << 32, SINGLE));
}

Flags to_long(struct Call *call)
{
    Real x = from_double(call->d0_d1);
    if (x.fraction && x.exponent > 31)
        return return_long(call, x.is_negative ? INT32_MIN : INT32_MAX) | OVERFLOW;
    return return_long(call, to_integer(x));
}

Flags from_long(struct Call *call)
{
    return put(&call->d0_d1, from_integer(call->d0));
}

/* An integer that is in the same order among others as the number is. */
static int64_t rank(uint64_t bits)
{
    return bits & TOP_BIT ? TOP_BIT - bits : bits;
}

Flags compare(struct Call *call)
{
    int64_t one = rank(call->d0_d1), other = rank(call->d2_d3);
    return return_long(call, (one > other) - (one < other));
}

Flags test(struct Call *call)
{
    int64_t one = rank(call->d0_d1);
    return return_long(call, (one > 0) - (one < 0));
}

Flags clear_sign(struct Call *call)
{
    return flags_of(call->d0_d1 &= ~TOP_BIT);
}

Flags change_sign(struct Call *call)
{
    return flags_of(call->d0_d1 ^= TOP_BIT);
}

Real difference(Real x, Real y)
{
    return subtract(x, y);
}

Real floor_of(Real x)
{
    Real whole = whole_part(x);
    return x.is_negative && whole.fraction != x.fraction ? subtract(whole, ONE) : whole;
}

Real ceiling_of(Real x)
{
    return negated(floor_of(negated(x)));
}
