"""The level at which every test in HotWays calls a result significant, and how a p is written."""

SIGNIFICANT = 0.05


def p_digits(p: float) -> int:
    """Two significant digits, or more where two would hide that it is above that level."""
    return next(
        digits
        for digits in range(2, 18)
        if (float(f"{p:.{digits}g}") <= SIGNIFICANT) == (p <= SIGNIFICANT)
    )


def p_text(p: float) -> str:
    return f"{p:.{p_digits(p)}g}"
