import { isRecord } from '../../core/text.ts';
import { MalformedCall } from '../malformed.ts';
import type { ToolCall } from './tool-call.ts';

const SCHEME = /^[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))/i;

function textsUnder(call: ToolCall, key: string): string[] {
  return call.list(key).flatMap((item) => {
    // A search result may be passed on as it came.
    const texts = isRecord(item) ? [item.url, item.href, item.path].filter((each) => each !== undefined) : [item];
    if (texts.length === 0 || !texts.every((text) => typeof text === 'string')) {
      throw new MalformedCall(`"${key}" of ${call.name} must be text, or a list of texts`);
    }
    return texts.map((text) => text.trim()).filter((text) => text !== '');
  });
}

/** Pages to fetch. A bare name is a host, as in a browser. */
export function pages(key: string): (call: ToolCall) => void {
  return (call) => {
    const urls = textsUnder(call, key);
    if (urls.length === 0) throw new MalformedCall(`${call.name} needs "${key}"`);
    for (const url of urls) call.url(SCHEME.test(url) ? url : `https://${url}`);
  };
}

/** Media to load: a URL, or else a local path. */
export function media(...keys: string[]): (call: ToolCall) => void {
  return (call) => {
    for (const source of keys.flatMap((key) => textsUnder(call, key))) {
      if (/^(?:https?:\/\/|file:|data:)/i.test(source)) call.url(source);
      else call.file('read', source);
    }
  };
}
