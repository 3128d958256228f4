/** @import { SetStatus, Status } from '../answers.js' */
import { Problem, at, get, post } from '../api.js';
import { count, sentence } from '../format.js';
import { html, nothing, render } from '../lib/lit-html.js';
import { badge, card, confirm, field, loaded, notice, table } from '../ui.js';

/** @typedef {{name: string, home: string, backup?: string, async: boolean}} Placement */

const EVERY_MILLIS = 2000;

export function failover() {
  const outcome = document.createElement('div');
  const list = loaded(async (reload) => {
    /** @type {[Status, {sets: Placement[]}]} */
    const [status, { sets }] = await Promise.all([get('status'), get('sets')]);
    /** @param {unknown} message */
    const moved = (message) => (render(message, outcome), reload());
    /** @param {SetStatus} set */
    const buttons = ({ set, writer }) => {
      const placed = sets.find(({ name }) => name === set);
      const others = [placed?.home, placed?.backup].flatMap((city) => (city && city !== writer?.city ? [city] : []));
      return others.length
        ? others.map(
            (city) =>
              html`<button aria-label="Move ${set} to ${city}" @click=${() => ask(set, city, moved)}>
                Move to ${city}
              </button> `,
          )
        : html`<small>It has no backup city</small>`;
    };
    return table(status.sets, {
      Set: (it) => html`<b>${it.set}</b>`,
      'Written in': ({ writer }) => (writer ? html`${writer.city}<small>by ${writer.node}</small>` : 'nowhere'),
      Mode: (it) => html`${badge(it.mode)}<small>${it.waiting}</small>`,
      '#Generation': (it) => count(it.generation),
      '#Seq': (it) => count(it.seq),
      '#Action': buttons,
    });
  }, EVERY_MILLIS);
  const about = html`<small
    >Sync Sets fail over and return by themselves. Move one for planned work, or when it waits for a city that is
    gone.</small
  >`;
  return html`${outcome}${card('Sets', [list, about])}`;
}

/**
 * A move that could lose payments is refused at first, and asked about a second time in the node's own words.
 * @param {string} set @param {string} to @param {(message: unknown) => Promise<void>} moved @param {string} [loss]
 */
function ask(set, to, moved, loss) {
  const phrase = loss ? 'accept loss' : set;
  const body = html`
    ${loss ? notice('bad', sentence(loss)) : nothing}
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
        /** @type {{arrived: boolean}} */
        const { arrived } = await post(at`sets/${set}/failover`, {}, { to, accept_loss: Boolean(loss) });
        await moved(
          arrived
            ? notice('good', `The Set ${set} is written in ${to}.`)
            : notice('warn', `The move stands, and happens once a node of ${to} can open the Set ${set}.`),
        );
      } catch (problem) {
        if (!(problem instanceof Problem && problem.status === 409)) throw problem;
        ask(set, to, moved, problem.message);
      }
    },
  );
}
