// Who is signed in, and what they may do. The token lasts as long as the tab, and no call has it in its URL.

/** @typedef {'read' | 'write' | 'finance' | 'operate' | 'admin'} Scope */
/** @typedef {{name: string, scopes: Scope[], prefixes: string[], expires_at?: string}} Identity */
/**
 * What a session is kept by. Only one that began at the provider has more than a token.
 * @typedef {{token: string, refresh_token?: string, id_token?: string, sign_out_url?: string}} Grant
 */

const GRANT = 'twinbook-grant';

/** @type {Identity | undefined} */
let identity;
/** @type {string | undefined} */
let endReason;

/** @returns {Grant | null} */
export const storedGrant = () => JSON.parse(sessionStorage.getItem(GRANT) ?? 'null');

export const signedIn = () => identity;

/** Why the last session ended, unless its user signed out. */
export const whyEnded = () => endReason;

/** @param {Grant} grant @param {Identity} owner */
export function beginSession(grant, owner) {
  const isNew = JSON.stringify([identity?.name, identity?.scopes]) !== JSON.stringify([owner.name, owner.scopes]);
  sessionStorage.setItem(GRANT, JSON.stringify(grant));
  [identity, endReason] = [owner, undefined];
  if (isNew) dispatchEvent(new Event('session'));
}

/** @param {string} [reason] */
export function endSession(reason) {
  sessionStorage.clear();
  [identity, endReason] = [undefined, reason];
  dispatchEvent(new Event('session'));
}

/** Whether the user has one of the scopes. The admin scope includes all others. @param {Scope[]} scopes */
export const may = (...scopes) => Boolean(identity?.scopes.some((held) => held === 'admin' || scopes.includes(held)));

/** For the calls about the whole deployment, which refuse a token with name prefixes. @param {Scope[]} scopes */
export const mayForAllNames = (...scopes) => may(...scopes) && !identity?.prefixes.length;
