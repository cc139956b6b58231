import { printable } from '../../core/text.ts';

/** HTML that Guard wrote itself. Any plain string that joins it is escaped. */
export interface Markup {
  readonly source: string;
}

type Part = string | number | Markup | readonly Markup[];

export function html(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return { source: String.raw({ raw: literals }, ...parts.map(sourceOf)) };
}

function sourceOf(part: Part): string {
  if (typeof part !== 'object')
    return printable(String(part)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return 'source' in part ? part.source : part.map(sourceOf).join('\n');
}
