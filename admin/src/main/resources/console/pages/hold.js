/** @import { Hold } from '../answers.js' */
import { at } from '../api.js';
import { money } from '../format.js';
import { accountLink, badge, facts, freshOrCached, loaded, notes, time } from '../ui.js';

/** @param {{id: string}} address */
export const hold = ({ id }) =>
  loaded(async () => {
    const { found, warning } = await freshOrCached(at`holds/${id}`);
    const it = /** @type {Hold} */ (found);
    return [
      warning,
      facts({ Amount: money(it.amount, it) }, 'tiles'),
      facts({
        State: badge(it.state),
        From: accountLink(it.from),
        To: accountLink(it.to),
        Deadline: time(it.deadline),
        Reference: it.reference,
        Metadata: notes(it.metadata),
      }),
    ];
  });
