// Sends a command once, after its dry run has been shown and confirmed.
/** @import { BalanceChange } from './answers.js' */
/** @import { Preview } from './effect-dialog.js' */
import { post } from './api.js';
import { confirmEffect } from './effect-dialog.js';
import { money, sentence } from './format.js';
import { html, nothing } from './lib/lit-html.js';
import { reloadParts } from './live.js';
import { mayForAllNames, signedIn } from './session.js';
import { explain, notice, signed, table } from './ui.js';

/**
 * @typedef {{id: string, status: string, reason?: string, message?: string, duplicate?: boolean}} Reply
 * @typedef {{reply: Reply, entries: BalanceChange[], outcomes: Reply[]}} DryRun
 */

const TIMEOUT_MILLIS = 30_000;

/**
 * @param {Parameters<typeof confirmEffect>[0] & {done: string}} question `done` is said once the command is accepted
 * @param {(values: Record<string, string>) => object} build gives the command, without an id
 */
export const confirmCommand = ({ done, ...question }, build) =>
  confirmEffect(question, async (values) => preview(build(values), done));

/** A token with prefixes may use only ids that start with one, and no id has an @. */
function newId() {
  const prefix = signedIn()?.prefixes[0]?.replace(/@.*/, '.') ?? '';
  const random = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, '0'));
  return `${prefix}console-${random.join('')}`;
}

/** @param {object} command @param {string} done @returns {Promise<Preview>} */
async function preview(command, done) {
  // A command without an answer keeps its id, also through a closed dialog or a reload, so that it is not done twice.
  const unanswered = `twinbook-unanswered ${JSON.stringify(command)}`;
  const id = sessionStorage.getItem(unanswered) ?? newId();
  /** @type {DryRun} */
  const dryRun = await post('commands/preview', {}, { id, ...command }, AbortSignal.timeout(TIMEOUT_MILLIS));
  const { reply } = dryRun;
  if (reply.status === 'retry') throw new Error(reply.message);
  if (reply.duplicate) {
    sessionStorage.removeItem(unanswered);
    const arrived = notice('warn', 'You sent this before, and it arrived although its answer was lost.');
    return { effect: [arrived, outcome(reply, done)] };
  }
  if (reply.status === 'rejected') return { effect: notice('bad', `This cannot be done: ${reply.message}.`) };
  const run = async () => {
    sessionStorage.setItem(unanswered, id);
    const answer = await send({ id, ...command });
    sessionStorage.removeItem(unanswered);
    reloadParts();
    return outcome(answer, done);
  };
  return { effect: effect(dryRun), run, action: awaitsApproval(reply) ? 'Ask for approval' : undefined };
}

/** @param {object} command @returns {Promise<Reply>} */
async function send(command) {
  try {
    /** @type {[Reply]} */
    const [reply] = await post('commands', {}, [command], AbortSignal.timeout(TIMEOUT_MILLIS));
    if (reply.status === 'retry') throw new Error(reply.message);
    return reply;
  } catch (error) {
    throw new Error(`${explain(error)} It is not known whether this was done. Try again: it will not be done twice.`);
  }
}

/** @param {Reply} reply */
const awaitsApproval = (reply) => reply.reason === 'awaiting_approval';

/** What a pending command waits for. @param {Reply} reply */
const awaited = (reply) => (awaitsApproval(reply) ? "another person's approval" : 'a bank or another Set');

/** @param {BalanceChange[]} entries @param {string} ifEmpty */
export const entryTable = (entries, ifEmpty) =>
  table(
    entries,
    {
      Account: (entry) => entry.account,
      '#Change': (entry) => signed(entry.amount, money(entry.amount, entry)),
      ...(entries[0]?.balance === undefined ? {} : { '#Balance after': (entry) => money(entry.balance ?? 0, entry) }),
    },
    ifEmpty,
  );

/** @param {DryRun} dryRun */
function effect({ reply, entries, outcomes }) {
  const isPartial = !mayForAllNames('read');
  const wait = awaitsApproval(reply)
    ? "This needs another person's approval, and nothing changes until then."
    : `This is not final at once: it waits for ${awaited(reply)}.`;
  return [
    reply.status === 'pending' ? notice('warn', wait) : nothing,
    entryTable(entries, isPartial ? 'No money moves in the accounts that you may read.' : 'No money moves.'),
    outcomes.map(otherOutcome),
  ];
}

/** What becomes of another command, such as the payout whose step is settled. @param {Reply} reply */
function otherOutcome(reply) {
  const { id, status, message } = reply;
  return status === 'rejected'
    ? notice('warn', sentence(`the command ${id} will be rejected: ${message}`))
    : notice('plain', `The command ${id} will ${status === 'pending' ? `wait for ${awaited(reply)}` : 'be accepted'}.`);
}

/** @param {Reply} reply @param {string} done */
function outcome(reply, done) {
  const { id, status, message } = reply;
  const said =
    status === 'accepted'
      ? notice('good', done)
      : status === 'rejected'
        ? notice('bad', `It was rejected: ${message}.`)
        : notice('warn', `It is not done yet: it waits for ${awaited(reply)}.`);
  return html`${said}<small>The command's id is ${id}</small>`;
}
