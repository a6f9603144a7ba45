/** Every rule needs a long word or a URL. A text with neither is spared loading and compiling the rules. */
export const MAY_HOLD_SECRET = /\S{20}|:\/\//;
