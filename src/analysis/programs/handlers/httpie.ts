import { concat, known, leadOf } from '../../arg.ts';
import { useUrl } from '../addresses.ts';
import type { Invocation } from '../invocation.ts';
import { readMarkedFile, saveDownload, savesUnderUnknownName, sends, useMethod } from './requests.ts';

/** `Name:value` is a header and `name==value` a query. Any other item is data, which makes the request a POST. */
const HEADER_OR_QUERY = /^[^:=@]+(?:==|:(?!=))/;

/** `http [METHOD] URL [ITEM…]`. */
export function httpie(run: Invocation): void {
  const [first, ...others] = run.operands;
  const hasMethod = first?.known && /^[A-Za-z]+$/.test(first.text) && first.text !== 'localhost' && others.length > 0;
  const [url, ...items] = hasMethod ? others : run.operands;
  if (hasMethod) useMethod(run, first);
  if (url) useUrl(run, /^:(?!\/\/)/.test(leadOf(url)) ? concat([known('localhost'), url]) : url);
  if (!run.has('-I') && run.context.stdin().type !== 'terminal') sends(run);
  for (const item of items) {
    if (!HEADER_OR_QUERY.test(leadOf(item))) sends(run);
    const file = item.known ? known(item.text.replace(/;type=.*/s, '')) : item;
    readMarkedFile(run, file, /^[^:=@]*(?::=|==|=|:)?@/, /[:=][^:=@]/);
  }
  for (const file of run.values('-o')) saveDownload(run, file);
  if (run.has('-d') && !run.has('-o')) savesUnderUnknownName(run, '--download');
}
