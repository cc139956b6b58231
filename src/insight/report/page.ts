import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { VERDICTS } from '../../core/access.ts';
import { GuardError, messageOf } from '../../core/errors.ts';
import type { Locations } from '../../core/locations.ts';
import { printable } from '../../core/text.ts';
import { chart } from './chart.ts';
import { html, type Markup } from './markup.ts';
import type { Ranked } from './ranking.ts';
import { rightsCards } from './rights-cards.ts';
import { STYLE } from './style.ts';
import { RANKING_NAMES, type Summary } from './summary.ts';
import { caveats, figure, headline, share, TITLES } from './text.ts';

/** The page quotes the log, so it is as private as the log. */
export function writePage(file: string, summary: Summary, locations: Locations): void {
  const { source } = page(summary, locations);
  try {
    // A quoted `~` stays a name, as it does when the gate judges this command for an agent.
    writeFileSync(file, source, { mode: 0o600 });
  } catch (error) {
    throw new GuardError(printable(`cannot write the report: ${messageOf(error)}`));
  }
}

function page(summary: Summary, locations: Locations): Markup {
  const styleHash = createHash('sha256').update(STYLE).digest('base64');
  const used = summary.channels.map(({ channel }) => channel);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hermes Guard report</title>
<style>${{ source: STYLE }}</style>
</head>
<body>
<h1>Hermes Guard report</h1>
${[headline(summary), ...caveats(summary)].map((line) => html`<p>${line}</p>`)}
${summary.first === null ? '' : evidence(summary)}
<h2>Who may do what</h2>
${rightsCards(locations, used)}
</body>
</html>
`;
}

function evidence(summary: Summary): Markup {
  const { decisions, approved, rejected, timeline, top } = summary;
  const totals = VERDICTS.map(
    (verdict) =>
      html`<div class="${verdict}"><b>${figure(decisions[verdict])}</b> ${verdict}, ${share(decisions[verdict], decisions)}</div>`,
  );
  const rankings = RANKING_NAMES.filter((name) => top[name].length > 0).map((name) => ranking(TITLES[name], top[name]));
  return html`<div class="totals">${totals}
<div><b>${figure(approved)}</b> approved</div>
<div><b>${figure(rejected)}</b> rejected</div>
</div>
<h2>Decisions over time</h2>
${chart(timeline)}
<h2>Prompts and denials</h2>
<div class="cards">${channelTable(summary)}${rankings}</div>`;
}

function channelTable({ channels }: Summary): Markup {
  const rows = channels.map(
    (counts) =>
      html`<tr><td>${counts.channel}</td>${VERDICTS.map((verdict) => html`<td class="count">${figure(counts[verdict])}</td>`)}</tr>`,
  );
  const headings = VERDICTS.map((verdict) => html`<th class="count ${verdict}">${verdict}</th>`);
  return html`<section><h3>Channels</h3><table><thead><tr><th>channel</th>${headings}</tr></thead>${rows}</table></section>`;
}

function ranking(title: string, ranked: readonly Ranked[]): Markup {
  const rows = ranked.map(
    ({ name, count }) => html`<tr><td><code>${name}</code></td><td class="count">${figure(count)}</td></tr>`,
  );
  return html`<section><h3>${title}</h3><table>${rows}</table></section>`;
}
