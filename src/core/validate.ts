import type { z } from 'zod';

interface Fault {
  path: PropertyKey[];
  message: string;
}

type Validated<T> = { data: T; fault?: undefined } | { data?: undefined; fault: Fault };

/** Zod's own `validate` passes this, and so stops at the first value of a wrong type. */
const STOP_EARLY = { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>;

/** A value from outside as its schema reads it, or else its first fault. */
export function validate<T>(schema: z.ZodType<T>, value: unknown): Validated<T> {
  try {
    const result = schema.safeParse(value, STOP_EARLY);
    return result.success ? { data: result.data } : { fault: result.error.issues[0] };
  } catch (error) {
    // Zod spreads its issues into a call, which overflows at about a hundred thousand.
    if (error instanceof RangeError) return { fault: { path: [], message: 'too many values are out of range' } };
    throw error;
  }
}
