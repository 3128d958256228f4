// Calls to the admin port.
import { sentence } from './format.js';
import { beginSession, endSession, storedGrant } from './session.js';

/** @typedef {Record<string, string | undefined>} Query */

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const READ_PATIENCE_MILLIS = 30_000;

export class Problem extends Error {
  /** @param {number} status 0 if the node did not answer @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/** A whole number that a double would round becomes a string of digits. @param {string} text @returns {any} */
const parse = (text) =>
  JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token)));

/** Builds a path, with each value as one segment. @param {TemplateStringsArray} parts @param {string[]} ids */
export const at = (parts, ...ids) => String.raw(parts, ...ids.map(encodeURIComponent));

/** Leaves out what is empty. The node takes no plus for a space. @param {Query} query */
export function queryString(query) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value ? [`${encodeURIComponent(name)}=${encodeURIComponent(value)}`] : [],
  );
  return given.length ? `?${given.join('&')}` : '';
}

/**
 * @param {string} method @param {string} path @param {Query} query
 * @param {{token?: string, body?: BodyInit, signal?: AbortSignal}} [options]
 */
async function send(method, path, query, { token, ...options } = {}) {
  const sent = token ?? storedGrant()?.token;
  const headers = new Headers(sent ? { authorization: `Bearer ${sent}` } : {});
  const response = await fetch(`v1/${path}${queryString(query)}`, {
    method,
    headers,
    cache: 'no-store',
    ...options,
  }).catch(() => {
    throw new Problem(0, 'the node does not answer');
  });
  if (response.ok) return response;
  const { detail = `the answer was HTTP ${response.status}` } = await response.json().catch(() => ({}));
  if (response.status !== 401 || token !== undefined || !sent) throw new Problem(response.status, detail);
  // Another call may have renewed the token, or the user signed out, since this one was sent.
  if (sent === storedGrant()?.token) await (renewal ??= renew(detail).finally(() => (renewal = undefined)));
  const renewed = storedGrant()?.token;
  if (!renewed) throw new Problem(401, detail);
  return send(method, path, query, { ...options, token: renewed });
}

/** @type {Promise<void> | undefined} */
let renewal;

/** Gets a new token from the provider, or else ends the session. @param {string} refusal of the present token */
async function renew(refusal) {
  const { refresh_token: refreshToken, id_token: idToken } = storedGrant() ?? {};
  const why = idToken ? 'your session has ended' : 'your token was revoked or has expired';
  /** @param {string} detail */
  const end = (detail) => endSession(`You were signed out, because ${why}. ${sentence(detail)}`);
  if (!refreshToken) return end(refusal);
  await exchange({ refresh_token: refreshToken }).catch((problem) => {
    if (problem.status !== 401 && problem.status !== 403) throw problem;
    end(problem.message);
  });
}

/** Trades a code or a refresh token for a session. @param {Record<string, string>} proof */
export async function exchange(proof) {
  const before = storedGrant();
  const granted = await (await send('POST', 'sign-in/token', {}, { token: '', body: JSON.stringify(proof) })).json();
  const owner = await identify(granted.token);
  if (before?.token === storedGrant()?.token) beginSession({ ...before, ...granted }, owner);
}

/** Whom a token stands for; by default, the session's. @param {string} [token] @returns {Promise<import('./session.js').Identity>} */
export const identify = async (token) => (await send('GET', 'token', {}, { token })).json();

/** @template T @param {string} path @param {Query} [query] @returns {Promise<T>} */
export async function get(path, query = {}) {
  return parse(await (await send('GET', path, query, { signal: AbortSignal.timeout(READ_PATIENCE_MILLIS) })).text());
}

/**
 * Gives null for a longer answer, without reading the rest of it.
 * @template T @param {string} path @param {Query} query @param {number} maxBytes @returns {Promise<T | null>}
 */
export async function getIfShort(path, query, maxBytes) {
  const response = await send('GET', path, query, { signal: AbortSignal.timeout(READ_PATIENCE_MILLIS) });
  let bytes = 0;
  const limit = new TransformStream({
    transform: (chunk, out) => ((bytes += chunk.length) > maxBytes ? out.terminate() : out.enqueue(chunk)),
  });
  const text = await new Response(response.body?.pipeThrough(limit)).text();
  return bytes > maxBytes ? null : parse(text);
}

/**
 * @template T @param {string} path @param {Query} [query] @param {object} [body] a file, or JSON
 * @param {AbortSignal} [signal] @returns {Promise<T>}
 */
export async function post(path, query = {}, body = {}, signal) {
  const response = await send('POST', path, query, {
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  });
  return parse(await response.text());
}

/** Runs a job to its end. @template T @param {string} name @param {Query} [query] @returns {Promise<T>} */
export async function job(name, query = {}) {
  const lines = (await (await send('POST', `jobs/${name}`, query)).text()).trimEnd();
  const { result, error } = parse(lines.slice(lines.lastIndexOf('\n') + 1));
  if (!result) throw new Problem(503, error?.detail ?? 'the node broke off the job');
  return result;
}

/** Saves a whole answer as a file, or nothing. The node names the file. @param {string} path @param {Query} query */
export async function download(path, query) {
  const response = await send('GET', path, query);
  const name = decodeURIComponent(response.headers.get('content-disposition')?.split("filename*=UTF-8''")[1] ?? '');
  const url = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
  return { name, headers: response.headers };
}
