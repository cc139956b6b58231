import type { Locations } from '../../core/locations.ts';
import { FileProblems } from '../../core/yaml/problems.ts';
import { watchPolicy } from '../../policy/load.ts';
import { type ActionRights, channelsOf, effectiveRights, OTHER_CHANNELS, type Rights } from '../rights.ts';
import { html, type Markup } from './markup.ts';

/** Who may do what under today's policy, on the channels that it names and on those that were used. */
export function rightsCards(locations: Locations, used: readonly string[]): Markup {
  const policy = watchPolicy(locations).current;
  // The problems quote the file, and the page may be passed on.
  if (policy instanceof FileProblems)
    return html`<p class="deny">Everything is denied until the policy is fixed. <code>guard policy lint</code> says how.</p>`;
  const channels = new Set([...channelsOf(policy), ...used, OTHER_CHANNELS]);
  const cards = [...channels].map((channel, index) => card(effectiveRights(policy, channel), index === 0));
  return html`<p>Today's policy, without grants. For each action, the first line that fits decides.</p>${cards}`;
}

function card({ channel, actions }: Rights, isOpen: boolean): Markup {
  return html`<details ${isOpen ? 'open' : ''}>
<summary>${channel === OTHER_CHANNELS ? 'Any other channel' : channel}</summary>
<table>${actions.map(rows)}</table>
</details>`;
}

function rows({ action, rights }: ActionRights): Markup {
  const heading = html`<th scope="rowgroup" rowspan="${rights.length}">${action}</th>`;
  const lines = rights.map(
    ({ verdict, what, rule }, index) =>
      html`<tr>${index === 0 ? heading : ''}<td class="verdict ${verdict}">${verdict}</td><td>${what} <small>${rule}</small></td></tr>`,
  );
  return html`<tbody>${lines}</tbody>`;
}
