/** @import { SetStatus, Status } from '../answers.js' */
import { Problem, at, get, post } from '../api.js';
import { count, sentence } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { reloadParts } from '../live.js';
import { mayForAllNames } from '../session.js';
import { badge, card, confirm, field, loaded, notice, table } from '../ui.js';
import { isDown } from './city-map.js';
import { tailCard, tailsOf } from './set-aside.js';

/** @typedef {{name: string, home: string, backup?: string, async: boolean}} Placement */

export function failover() {
  const about = html`<small
    >Sync Sets fail over and return by themselves. Move one for planned work, or when it waits for a city that is
    gone.</small
  >`;
  return loaded(async () => {
    /** @type {[Status, {sets: Placement[]}]} */
    const [status, { sets }] = await Promise.all([get('status'), get('sets')]);
    return [card('Sets', [setTable(status, sets), about]), tailsOf(status).map(tailCard)];
  });
}

/** @param {Status} status @param {Placement[]} placements */
const setTable = (status, placements) =>
  table(status.sets, {
    Set: (it) => html`<b>${it.set}</b>`,
    'Written in': (it) => [
      it.writer ? html`${it.writer.city}<small>by ${it.writer.node}</small>` : html`nowhere<br />`,
      whereNext(it),
    ],
    Mode: (it) => html`${badge(it.mode)}<small>${it.waiting}</small>`,
    '#Generation': (it) => count(it.generation),
    '#Seq': (it) => count(it.seq),
    ...(mayForAllNames('operate') && {
      '#Action': (/** @type {SetStatus} */ it) =>
        buttons(
          it,
          placements.find(({ name }) => name === it.set),
          status,
        ),
    }),
  });

/** @param {SetStatus} set */
function whereNext({ home, writer, pending_move: pending }) {
  if (pending)
    return html`${badge('pending')} move to ${pending}<small>It happens once a node there can take the Set.</small>`;
  return writer && writer.city !== home
    ? html`<small>It returns to ${home} once a node there can take it.</small>`
    : nothing;
}

/** @param {SetStatus} it @param {Placement | undefined} placement @param {Status} status */
function buttons({ set, writer, pending_move: pending }, placement, status) {
  // While no city writes the Set, moving it again is the way to accept a loss.
  const cities = [placement?.home, placement?.backup].flatMap((city) =>
    city && (!writer || (city !== writer.city && city !== pending)) ? [city] : [],
  );
  /** @param {string} city */
  const move = (city) =>
    html`<button aria-label="Move ${set} to ${city}" @click=${() => askToMove(set, city, isDown(status, city))}>
      Move to ${city}
    </button> `;
  const withdraw =
    pending &&
    html`<button aria-label="Withdraw the move of ${set}" @click=${() => askToWithdraw(set, pending)}>
      Withdraw
    </button>`;
  return cities.length || withdraw ? [cities.map(move), withdraw] : html`<small>It has no backup city</small>`;
}

/** @param {string} set @param {string} to */
function askToWithdraw(set, to) {
  const body = html`<p>The Set stays in the city that has it now, until it is moved again.</p>`;
  confirm({ title: `Withdraw the move of the Set ${set} to ${to}?`, body, action: 'Withdraw' }, () =>
    post(at`sets/${set}/failover/withdraw`).finally(reloadParts),
  );
}

/**
 * A move that could lose payments is refused at first, and asked about a second time in the node's own words.
 * @param {string} set @param {string} to @param {boolean} cityIsDown @param {string} [loss]
 */
function askToMove(set, to, cityIsDown, loss) {
  const phrase = loss ? 'accept loss' : set;
  const body = html`
    ${loss ? notice('bad', sentence(loss)) : nothing}
    ${cityIsDown ? notice('warn', `The city ${to} is down, so the Set cannot get there now.`) : nothing}
    <p>
      ${
        loss
          ? 'If that database can be brought back, do that instead. Otherwise stop its nodes first. What it still has is set aside when it returns.'
          : 'The Set stays there until it is moved again. If an acknowledged payment could be lost, nothing changes and you are asked again.'
      }
    </p>
    ${field(`Type “${phrase}” to confirm`, 'typed', { required: true })}
  `;
  confirm(
    { title: `Move the Set ${set} to ${to}?`, body, action: loss ? 'Move and accept the loss' : 'Move' },
    async ({ typed }) => {
      if (typed !== phrase) throw new Problem(400, `that is not “${phrase}”`);
      try {
        await post(at`sets/${set}/failover`, {}, { to, accept_loss: Boolean(loss), no_wait: cityIsDown });
        await reloadParts();
      } catch (problem) {
        if (!(problem instanceof Problem && problem.status === 409)) throw problem;
        askToMove(set, to, cityIsDown, problem.message);
      }
    },
  );
}
