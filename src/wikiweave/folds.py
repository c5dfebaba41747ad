"""An article's fold is the CRC-32 of its concept modulo 10, so its translations share it."""

HELD_OUT_FOLD = 0
VALIDATION_FOLD = 1
