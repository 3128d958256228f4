// The events that an accepted loss took out of a Set's log, and how to bring them back.
/** @import { Status, Unit } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { at, get, job, post } from '../api.js';
import { confirmEffect } from '../effect-dialog.js';
import { count, money, plural, sentence, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { reloadParts } from '../live.js';
import { mayForAllNames } from '../session.js';
import { accountLink, card, confirm, facts, notice, paged, signed, table, time } from '../ui.js';

/**
 * @typedef {{set: string, events: number, handled: boolean}} Tail
 * @typedef {{seq: number, time: string, type: string, command: string, reference?: string,
 *   entries: (Unit & {account: string, amount: Whole})[]}} LostEvent
 * @typedef {{accepted: number, moved: (Unit & {amount: Whole})[], already: number, pending: number, rejected: number, untried: number, unread: string[],
 *   rejections: {id: string, reason: string, message?: string}[]}} Result
 */

const CONTROL_SET = 'sys';

/** One for each Set, of all its cities. @param {Status} status @returns {Tail[]} */
export const tailsOf = ({ set_aside: parts }) =>
  [...new Set(parts.map(({ set }) => set))].map((set) => {
    const own = parts.filter((part) => part.set === set);
    return { set, events: own.reduce((sum, part) => sum + part.events, 0), handled: own.every((part) => part.handled) };
  });

/** @param {Tail} tail */
export const describeTail = ({ set, events }) =>
  `An accepted loss took ${plural(events, 'event')} out of the Set ${set}.`;

/** @param {Tail} tail */
export function tailCard(tail) {
  const { set, handled } = tail;
  const advice =
    set === CONTROL_SET
      ? 'They changed settings, and cannot be resubmitted. Make those changes again, such as revoking a token, and mark them as handled.'
      : 'Clients were told that they were booked. Resubmit them (with the admin scope), settle by hand any that are rejected, and then run an audit.';
  const buttons = html`<p class="fields">
    ${set === CONTROL_SET || !mayForAllNames('admin') ? nothing : html`<button class=${handled ? nothing : 'primary'} @click=${() => askToResubmit(set)}>Resubmit</button>`}
    ${handled || !mayForAllNames('operate') ? nothing : html`<button @click=${() => askToMark(tail)}>Mark as handled</button>`}
  </p>`;
  return card(`Set aside from ${set}`, [
    handled
      ? notice('plain', `${describeTail(tail)} They have been handled.`)
      : notice('bad', `${describeTail(tail)} ${advice}`),
    buttons,
    paged((cursor) => eventPage(set, cursor), ['Earlier', 'Later']),
  ]);
}

/** @param {string[]} unread */
const leftOut = (unread) =>
  unread.map((why) => notice('warn', sentence(`this leaves out what is set aside in ${why}`)));

/** @param {string} set @param {string | undefined} cursor */
async function eventPage(set, cursor) {
  /** @type {{events: LostEvent[], next?: string, unread: string[]}} */
  const { events, next, unread } = await get(at`sets/${set}/set-aside`, { cursor });
  const rows = table(events, {
    'First booked': (it) => [time(it.time), html`<small>seq ${count(it.seq)}</small>`],
    Command: (it) => [it.command, html`<small>${words(it.type)}</small>`],
    Reference: (it) => it.reference,
    Entries: ({ entries }) =>
      entries.map(
        (entry) =>
          html`<div class="entry">
            ${accountLink(entry.account)}<span class="number">${signed(entry.amount, money(entry.amount, entry))}</span>
          </div>`,
      ),
  });
  return { content: [leftOut(unread), rows], next };
}

/** @param {Result} it @param {boolean} isDone false for a dry run */
const resultView = (it, isDone) => [
  leftOut(it.unread),
  facts({
    [isDone ? 'Booked' : 'Would be booked']: plural(it.accepted, 'command'),
    'Money, as first booked': it.moved.map((sum) => money(sum.amount, sum)).join(', '),
    'Booked already': it.already && plural(it.already, 'command'),
    [isDone ? 'Pending' : 'Would wait for a bank, a Set or an approval']: it.pending && plural(it.pending, 'command'),
    [isDone ? 'Rejected' : 'Would be rejected']: it.rejected && plural(it.rejected, 'command'),
    'Not tried, as a dry run takes no more': it.untried && plural(it.untried, 'command'),
  }),
  it.rejected
    ? [
        table(it.rejections, {
          Command: (reply) => reply.id,
          Reason: (reply) => html`${words(reply.reason)}<small>${reply.message}</small>`,
        }),
        notice(
          'warn',
          isDone
            ? 'A rejection is final. Settle such a payment by hand, and then mark the events as handled.'
            : 'A rejection is final, so remove its cause first if you can.',
        ),
      ]
    : nothing,
];

/** The commands keep their ids, so each is booked once however often this runs. @param {string} set */
function askToResubmit(set) {
  confirmEffect({ title: `Resubmit what was set aside from ${set}?`, action: 'Resubmit' }, async () => ({
    effect: resultView(await job('resubmit', { set, dry_run: 'true' }), false),
    run: async () => resultView(await job('resubmit', { set }).finally(reloadParts), true),
  }));
}

/** @param {Tail} tail */
function askToMark({ set, events }) {
  const body = html`<p>This books nothing. It ends the warning, and the events stay stored.</p>`;
  confirm({ title: `Mark the ${plural(events, 'event')} of ${set} as handled?`, body, action: 'Mark as handled' }, () =>
    post(at`sets/${set}/set-aside/handled`, {}, { events }).finally(reloadParts),
  );
}
