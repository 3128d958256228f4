// Damages the sandbox that SANDBOX names.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { address, token } from './browser.js';

/** @type {{control: string, channels: {sandbox: {url: string}}, cities: Record<string, {redis: {password: string}}>}} */
const sandbox = JSON.parse(readFileSync(join(String(process.env.SANDBOX), 'sandbox.json'), 'utf8'));

/** @param {string} url @param {object} [body] makes it a POST @returns {Promise<any>} */
async function ask(url, body) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(url, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) });
  assert.ok(response.ok, `${url}: ${response.status}`);
  return response.json();
}

/** @param {string} site @param {string} part */
export const kill = (site, part) => ask(sandbox.control, { action: 'KILL', site, part, oneWay: false });

/** @param {string} line @param {string} behave */
export const setBank = (line, behave) => ask(`${sandbox.channels.sandbox.url}/control`, { line, behave });

/** Sends commands to a Redis server of the first city, and gives its raw answers. @param {string} role @param {string[][]} commands */
export async function tellRedis(role, ...commands) {
  /** @type {{servers: {role: string, address: string}[]}} */
  const { servers } = await ask(`${address}v1/cache`);
  const [host, port] = String(servers.find((server) => server.role === role)?.address).split(':');
  const socket = connect(Number(port), host);
  for (const words of [['AUTH', String(Object.values(sandbox.cities)[0]?.redis.password)], ...commands, ['QUIT']]) {
    socket.write(`*${words.length}\r\n${words.map((word) => `$${Buffer.byteLength(word)}\r\n${word}\r\n`).join('')}`);
  }
  const answers = await text(socket);
  assert.doesNotMatch(answers, /^-/m);
  return answers;
}
