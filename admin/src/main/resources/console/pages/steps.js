// What waits on a bank or another Set, and settling it by hand.
/** @import { Step } from '../answers.js' */
import { get } from '../api.js';
import { confirmCommand } from '../commands.js';
import { age, money, plural, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { may } from '../session.js';
import {
  accountLink,
  badge,
  card,
  choice,
  facts,
  field,
  notice,
  orderLink,
  paged,
  table,
  time,
  transactionLink,
} from '../ui.js';

const STEPS_A_PAGE = '50';
const AT_BANK = ['charge', 'bank_refund', 'payout'];
const OUTCOMES = { '': 'Choose…', succeeded: 'It made the payment', failed: 'It did not, and will not' };

export const steps = () => card('Waiting on a bank or another Set', paged(openSteps, ['Older', 'Newer']));

/** @param {string | undefined} cursor */
async function openSteps(cursor) {
  /** @type {{steps: Step[], next: string | null, total: number, unanswered: string[]}} */
  const { steps, next, total, unanswered } = await get('steps', { sort: 'oldest', limit: STEPS_A_PAGE, cursor });
  const content = [
    unanswered.length ? notice('warn', `There may be more: no answer came from ${unanswered.join(', ')}.`) : nothing,
    total ? html`<p class="scope">${plural(total, 'step')}, oldest first.</p>` : nothing,
    stepTable(steps, unanswered.length ? 'No step is open in the Sets that answered.' : 'No step is open.'),
  ];
  return { content, next, isPastTheEnd: !steps.length };
}

/** @param {Step[]} listed @param {string} ifEmpty */
export const stepTable = (listed, ifEmpty) =>
  table(
    listed,
    {
      Opened: (step) => [html`<b>${age(step.age)} ago</b>`, html`<small>${time(step.opened_at)}</small>`],
      Step: (step) => [words(step.kind), html`<small class="id">${step.step}</small>`],
      For: (step) => [orderLink(step.order) || accountLink(step.account), html`<small>${commandLink(step)}</small>`],
      With: (step) => [peer(step), html`<small><bdi>${destination(step)}</bdi></small>`],
      '#Amount': (step) => money(step.amount, step),
      State: (step) => [
        html`${badge(step.state)} ${step.outcome && badge(step.outcome)} <small>${step.note}</small>`,
        html`<p class="advice">${advice(step)}</p>`,
        actions(step),
      ],
    },
    ifEmpty,
  );

/** @param {Step} step */
const isAtBank = (step) => AT_BANK.includes(step.kind);

/** @param {Step} step */
const peer = (step) => `${isAtBank(step) ? 'channel' : 'Set'} ${step.peer}`;

/** A charge or a collection has moved no money yet, so its command may have no transaction. @param {Step} step */
const commandLink = (step) =>
  ['charge', 'collect'].includes(step.kind) ? step.command : transactionLink(step.command, { set: step.set });

/** @param {Step} step */
function destination({ kind, counterparty, name }) {
  const role = kind === 'collect' ? 'from' : kind === 'bank_refund' ? 'of the charge' : 'to';
  return counterparty && `${role} ${counterparty}${name ? ` (${name})` : ''}`;
}

/** @param {Step} step */
function advice(step) {
  switch (step.state) {
    case 'open':
      return adviceWhileOpen(step);
    case 'settled':
      return `Twinbook checks this outcome with the ${peer(step)}.`;
    case 'disputed':
      return `The ${peer(step)} contradicts the books. Move the difference out of sys.suspense.${step.currency}@${step.set} with a transfer, and then resolve the step.`;
    default:
      return nothing;
  }
}

/** @param {Step} step */
function adviceWhileOpen(step) {
  if (!isAtBank(step)) return `It finishes by itself once the Set ${step.peer} answers.`;
  if (step.file) return `It is in the payment file ${step.file}. Give that to the bank, and reconcile its statement.`;
  if (step.by_file) return `It waits for the next payment file: twinbook payment-file ${step.peer}.`;
  return 'Twinbook keeps asking the bank. If no answer comes, ask the bank what it did, and settle the step.';
}

/** @param {Step} step */
function actions(step) {
  if (!may('admin')) return nothing;
  if (step.state === 'open' && isAtBank(step)) return html`<p><button @click=${() => settle(step)}>Settle</button></p>`;
  if (step.state === 'disputed' || (step.state === 'settled' && isAtBank(step))) {
    return html`<p><button @click=${() => resolve(step)}>Resolve</button></p>`;
  }
  return nothing;
}

/** @param {Step} step */
const summary = (step) =>
  facts({
    Amount: money(step.amount, step),
    For: step.order ?? step.account,
    With: [peer(step), ' ', destination(step)],
    Step: step.step,
  });

const reason = field('Reason', 'reason', { required: true, hint: 'kept in the log' });

/** @param {Step} step */
const settle = (step) =>
  confirmCommand(
    {
      title: `Settle this ${words(step.kind)}`,
      body: [summary(step), html`<p>Your answer is booked as the bank's, and the payment is never sent again.</p>`],
      fields: [choice('What the bank did', 'outcome', OUTCOMES), reason],
      action: 'Settle',
      done: 'The step is settled.',
    },
    ({ outcome, reason }) => {
      if (!outcome) throw new Error('choose what the bank did');
      return { type: 'settle_step', set: step.set, step: step.step, outcome, reason };
    },
  );

/** @param {Step} step */
const resolve = (step) =>
  confirmCommand(
    {
      title: `Resolve this ${words(step.kind)}`,
      body: [summary(step), html`<p>The step leaves the list, and Twinbook stops asking about it.</p>`],
      fields: reason,
      action: 'Resolve',
      done: 'The step is resolved.',
    },
    ({ reason }) => ({ type: 'resolve_step', set: step.set, step: step.step, reason }),
  );
