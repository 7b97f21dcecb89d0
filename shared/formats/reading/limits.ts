/** Each stands well above real use. Past it, input is refused before it can fill the memory. */
export const MAX_ROWS = 10_000_000;
/** Some 90 hours at 30 frames a second. */
export const MAX_FRAMES = 10_000_000;
export const MAX_SEQUENCES = 50_000;
/** LVIS, which TAO uses, has 1,230. */
export const MAX_LABELS = 5_000;
export const MAX_ATTRIBUTES = 1_000;
export const MAX_NESTING = 64;
/** Of one string, tag or comment in JSON or XML. */
export const MAX_TOKEN_LENGTH = 2 ** 24;
/** Far past any frame, ID or pixel, and still exact as a whole number. */
export const MAX_MAGNITUDE = 1e15;
