// Calls to the admin port. The token lasts as long as the tab, and is never put in a URL.

/** @typedef {Record<string, string | undefined>} Query */

const TOKEN = 'twinbook-token';
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const READ_PATIENCE_MILLIS = 30_000;

export class Problem extends Error {
  /** @param {number} status 0 if the node did not answer @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export const isSignedIn = () => sessionStorage.getItem(TOKEN) !== null;

/** @param {string} token */
export async function signIn(token) {
  if (!/^[!-~]+$/.test(token)) throw new Problem(401, 'a token is ASCII without spaces');
  await send('GET', 'token', {}, { token });
  sessionStorage.setItem(TOKEN, token);
  dispatchEvent(new Event('session'));
}

export function signOut() {
  sessionStorage.removeItem(TOKEN);
  dispatchEvent(new Event('session'));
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
  const headers = { authorization: `Bearer ${token ?? sessionStorage.getItem(TOKEN)}` };
  const response = await fetch(`v1/${path}${queryString(query)}`, {
    method,
    headers,
    cache: 'no-store',
    ...options,
  }).catch(() => {
    throw new Problem(0, 'the node does not answer');
  });
  if (response.ok) return response;
  if (response.status === 401 && !token) signOut();
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.detail ?? `the answer was HTTP ${response.status}`);
}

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

/** @template T @param {string} path @param {Query} [query] @param {object} [body] a file, or JSON @returns {Promise<T>} */
export async function post(path, query = {}, body = {}) {
  return parse(
    await (await send('POST', path, query, { body: body instanceof Blob ? body : JSON.stringify(body) })).text(),
  );
}

/** Runs a job to its end. @template T @param {string} name @param {Query} [query] @returns {Promise<T>} */
export async function job(name, query = {}) {
  const lines = (await (await send('POST', `jobs/${name}`, query)).text()).trimEnd();
  const { result, error } = parse(lines.slice(lines.lastIndexOf('\n') + 1));
  if (!result) throw new Problem(503, error?.detail ?? 'the node broke off the job');
  return result;
}

/** Saves a whole answer as a file, or nothing. @param {string} path @param {Query} query @param {string} name */
export async function download(path, query, name) {
  const response = await send('GET', path, query);
  const url = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
  return response.headers;
}
