/** @typedef {number | string} Whole an integer; digits where a double would round it */

/** @param {Whole} whole */
export const count = (whole) => BigInt(whole).toLocaleString('en-US');

/** Minor units as major ones, without ever being a double. @param {Whole} amount @param {number} scale */
export function major(amount, scale) {
  if (!Number.isInteger(scale)) throw new TypeError('an amount came without its scale');
  const minor = BigInt(amount);
  const digits = String(minor < 0n ? -minor : minor).padStart(scale + 1, '0');
  const point = digits.length - scale;
  return `${minor < 0n ? '-' : ''}${count(digits.slice(0, point))}${scale ? '.' : ''}${digits.slice(point)}`;
}

/** @param {Whole} amount @param {{currency: string, scale: number}} unit */
export const money = (amount, { currency, scale }) => `${major(amount, scale)}\u00a0${currency}`;

/** @param {Whole} number @param {string} noun */
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

/** @param {string} code such as order_paid */
export const words = (code) => code.replaceAll('_', ' ');

/** The node's messages are clauses. @param {string} clause */
export const sentence = (clause) =>
  clause.charAt(0).toUpperCase() + clause.slice(1) + (clause.endsWith('.') ? '' : '.');

/** @param {number} number */
export const rounded = (number) => number.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** @param {number} size */
export const bytes = (size) => (size < 2 ** 30 ? `${rounded(size / 2 ** 20)} MiB` : `${rounded(size / 2 ** 30)} GiB`);
