// The commands that wait for a second person, and approving or declining them.
/** @import { BalanceChange, Unit } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { get } from '../api.js';
import { confirmCommand, entryTable } from '../commands.js';
import { jsonText, money, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { may } from '../session.js';
import { card, empty, facts, field, notes, paged, table, time } from '../ui.js';

/**
 * @typedef {Record<string, unknown>} Fields
 * @typedef {{command: string, set: string, type: string, maker: string, own: boolean, requested_at: string,
 *   expires_at: string, reference?: string, metadata?: Record<string, string>, fields?: Fields,
 *   amounts: (Unit & {amount: Whole})[], entries: BalanceChange[], before?: Fields, after?: Fields}} Approval
 */

const APPROVALS_A_PAGE = '25';

/** The amounts and entries show these in major units. */
const MONEY_FIELDS = ['amount', 'currency', 'legs', 'most'];

export const approvals = () =>
  paged(
    async (cursor) => {
      /** @type {{approvals: Approval[], next: string | null}} */
      const { approvals, next } = await get('approvals', { limit: APPROVALS_A_PAGE, cursor });
      const content = approvals.length
        ? approvals.map((it) => card(`Request ${it.command}`, [details(it), buttons(it)]))
        : card('Waiting for approval', empty('Nothing that you may see awaits an approval.'));
      return { content, next, isPastTheEnd: !approvals.length };
    },
    ['Previous', 'Next'],
  );

/** @param {unknown} value */
const shown = (value) => html`<bdi>${jsonText(value ?? undefined)}</bdi>`;

/** @param {Approval} it */
function request(it) {
  const fields = Object.entries(it.fields ?? {}).filter(
    ([name, value]) => value !== false && !(it.amounts.length && MONEY_FIELDS.includes(name)),
  );
  return [
    facts({
      Type: words(it.type),
      Amount: it.amounts.map((sum) => money(sum.amount, sum)).join(' and '),
      'Asked by': it.maker,
      'Asked at': time(it.requested_at),
      Expires: time(it.expires_at),
      Reference: it.reference,
      Metadata: notes(it.metadata),
    }),
    facts(Object.fromEntries(fields.map(([name, value]) => [words(name), shown(value)]))),
    it.before || it.after ? changes(it) : nothing,
  ];
}

/** @param {Approval} it */
const details = (it) => [request(it), it.entries.length ? entryTable(it.entries, '') : nothing];

/** @param {Approval} it */
const changes = ({ before, after }) =>
  table(Object.keys({ ...before, ...after }), {
    Field: words,
    Now: (name) => shown(before?.[name]),
    'Once approved': (name) => shown(after?.[name]),
  });

/** @param {Approval} it */
function buttons(it) {
  if (!may('write', 'finance')) return nothing;
  const approve = it.own
    ? html`<small>This counts as your own request, so someone else must approve it.</small>`
    : html`<button class="primary" @click=${() => approveRequest(it)}>Approve</button>`;
  return html`<p class="actions">${approve} <button @click=${() => declineRequest(it)}>Decline</button></p>`;
}

/** @param {Approval} it */
const approveRequest = (it) =>
  confirmCommand(
    {
      title: `Approve ${it.command}?`,
      // The dry run shows its entries only to someone who may read them.
      body: may('read') ? request(it) : details(it),
      action: 'Approve',
      done: 'Your approval is recorded.',
    },
    () => ({ type: 'approve', set: it.set, command: it.command }),
  );

/** @param {Approval} it */
const declineRequest = (it) =>
  confirmCommand(
    {
      title: `Decline ${it.command}?`,
      body: request(it),
      fields: field('Reason', 'reason', { hint: 'shown to whoever asked' }),
      action: 'Decline',
      done: 'The request is declined.',
    },
    ({ reason }) => ({ type: 'decline', set: it.set, command: it.command, reason: reason || undefined }),
  );
