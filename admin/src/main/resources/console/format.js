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

/** A typed amount as the digits of its minor units. A comma is refused, as it may be either mark. @param {string} text @param {number} scale */
export function minor(text, scale) {
  const [, whole, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  const digits = whole && fraction.length <= scale ? BigInt(whole + fraction.padEnd(scale, '0')) : 0n;
  if (digits) return String(digits);
  throw new Error(`write an amount above zero, without commas, such as ${major(`25${'0'.repeat(scale)}`, scale)}`);
}

/** Its two largest units, such as "2 d 3 h". @param {string} duration as the node writes one, such as PT51H4M2S */
export function age(duration) {
  const [hours = 0, minutes = 0, seconds = 0] = [/(\d+)H/, /(\d+)M/, /(\d+)S/].map((unit) =>
    Number(unit.exec(duration)?.[1] ?? 0),
  );
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes} min`;
  return minutes ? `${minutes} min ${seconds} s` : `${seconds} s`;
}

/** @param {Whole} amount @param {{currency: string, scale: number}} unit */
export const money = (amount, { currency, scale }) => `${major(amount, scale)}\u00a0${currency}`;

/** @param {Whole} number @param {string} noun */
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

/** @param {string} code such as order_paid */
export const words = (code) => code.replaceAll('_', ' ');

/** A JSON value; a text without its quotes. @param {unknown} value */
export const jsonText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

/** The node's messages are clauses. @param {string} clause */
export const sentence = (clause) =>
  clause.charAt(0).toUpperCase() + clause.slice(1) + (clause.endsWith('.') ? '' : '.');

/** @param {number} number */
export const rounded = (number) => number.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** @param {number} size */
export const bytes = (size) => (size < 2 ** 30 ? `${rounded(size / 2 ** 20)} MiB` : `${rounded(size / 2 ** 30)} GiB`);
