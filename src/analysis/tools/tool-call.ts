import { fileURLToPath } from 'node:url';
import type { FileAction } from '../../core/access.ts';
import { possibleHosts } from '../../core/host-readings.ts';
import { hostOfUrl } from '../../core/hosts.ts';
import type { ResolvedPath } from '../../core/paths.ts';
import { decodeJson } from '../../core/text.ts';
import { MalformedCall } from '../malformed.ts';
import type { Survey, Touch } from '../survey.ts';

const TILDE = /^~([\w.-]*)(?=\/|$)/;

/** One tool call being analysed, with the readings of its arguments that tools share. */
export class ToolCall {
  readonly name: string;
  readonly args: Readonly<Record<string, unknown>>;
  readonly cwd: string | undefined;
  readonly survey: Survey;

  constructor(name: string, args: Readonly<Record<string, unknown>>, cwd: string | undefined, survey: Survey) {
    this.name = name;
    this.args = args;
    this.cwd = cwd;
    this.survey = survey;
  }

  text(key: string): string {
    const value = this.optionalText(key);
    if (value === undefined) throw new MalformedCall(`${this.name} needs "${key}"`);
    return value;
  }

  optionalText(key: string): string | undefined {
    const value = this.args[key] ?? '';
    if (typeof value !== 'string') throw new MalformedCall(`"${key}" of ${this.name} must be text`);
    return value === '' ? undefined : value;
  }

  /** Hermes coerces arguments after the hook, so a list may still be one bare or JSON-encoded string. */
  list(key: string): unknown[] {
    const value = this.args[key] ?? [];
    return [typeof value === 'string' ? decodeJson(value) : value].flat();
  }

  /** Undefined for the home of a user whom Guard does not know. */
  expandTilde(path: string): string | undefined {
    const [tilde, user] = TILDE.exec(path) ?? [];
    const home = user === undefined ? '' : this.survey.homeOf(user);
    return home === undefined ? undefined : home + path.slice(tilde?.length ?? 0);
  }

  resolve(path: string): ResolvedPath | undefined {
    const expanded = this.expandTilde(path);
    return expanded === undefined ? undefined : this.survey.locate(expanded, this.cwd);
  }

  file(action: FileAction, path: string, touch: Omit<Touch, 'cwd'> = {}): void {
    const expanded = this.expandTilde(path);
    if (expanded !== undefined) this.survey.file(action, expanded, { ...touch, cwd: this.cwd });
    else this.survey.unknown(action, path, "another user's home folder is not known", undefined, touch.denialsOnly);
  }

  /** A `file:` URL is a file access. Any other is an access to its host. */
  url(url: string, fileActions: readonly FileAction[] = ['read']): void {
    if (/^(?:data:|about:blank$)/i.test(url)) return;
    const paths = /^file:/i.test(url) ? pathsOfFileUrl(url) : [];
    for (const path of paths) for (const action of fileActions) this.file(action, path);
    if (paths.length > 0) return;

    // URL parsers disagree about where the host ends when a backslash is near it.
    const host = /^[^/]*\/\/[^/?#]*\\/.test(url) ? undefined : hostOfUrl(url);
    if (host === undefined) this.survey.unknown('network', url, 'no host can be read from it');
    else this.survey.network(host);
    this.guessHosts(url);
  }

  /** The hosts that some client could read into this text. They can deny the call, and no more. */
  guessHosts(url: string): void {
    for (const host of possibleHosts(url)) this.survey.network(host, true);
  }
}

/** A browser decodes the URL; Hermes's media tools only cut off `file://`. */
function pathsOfFileUrl(url: string): string[] {
  const cut = url.replace(/^file:(?:\/\/)?/i, '');
  try {
    return [fileURLToPath(url), cut];
  } catch {
    return /[%\\]/.test(cut) ? [] : [cut];
  }
}
