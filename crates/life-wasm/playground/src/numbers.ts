// Formats numbers for display, and parses numbers typed by the user.

const grouped = new Intl.NumberFormat("en");
const scientific = new Intl.NumberFormat("en", {
  notation: "scientific",
  maximumFractionDigits: 3,
});

export function exact(value: bigint | number): string {
  return grouped.format(value);
}

/**
 * Formats `value` to fit a phone screen: exactly up to ten digits, and otherwise in scientific
 * notation.
 */
export function short(value: bigint): string {
  return value < 10n ** 10n ? exact(value) : scientific.format(value).replace("E", "e");
}

/** Parses a generation number written like 1000, 1,000, 1e6 or 2^30. */
export function parseGeneration(typed: string): bigint {
  const text = typed.trim().replaceAll(/[, _](?=\d{3}(\D|$))/g, "");
  const [, digits, operator, exponent = "0"] = /^(\d{1,20})(?:([e^])(\d{1,3}))?$/i.exec(text) ?? [];
  if (digits === undefined) {
    throw new Error("Type a whole number, such as 1000, 1e6 or 2^30.");
  }
  const value =
    operator === "^"
      ? BigInt(digits) ** BigInt(exponent)
      : BigInt(digits) * 10n ** BigInt(exponent);
  if (value >= 2n ** 64n) throw new Error("The last generation is 2^64 - 1.");
  return value;
}
