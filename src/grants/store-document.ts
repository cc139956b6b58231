import { type Document, isAlias, isCollection, isMap, isNode, isScalar, isSeq, Scalar, visit, YAMLSeq } from 'yaml';
import { YamlFile } from '../core/yaml/yaml-file.ts';
import type { Grant } from './grant.ts';
import { parseGrants } from './read.ts';

const PLAIN_KEYS = new Set(['id', 'action', 'channel', 'kind', 'effect', 'lifetime', 'unclaimed', 'resolved']);
const LIST_KEYS = new Set(['action', 'channel', 'kind']);

/** The store as a YAML document, edited in place so that a person's comments and layout survive. */
export class StoreDocument {
  #grants: Grant[];
  readonly #document: Document;
  readonly #list: YAMLSeq;

  constructor(file: string, text: string) {
    const read = new YamlFile(file, text);
    const yaml = read.isEmpty ? new YamlFile(file, `${text}${text && '\n'}version: 1\n`) : read;
    this.#grants = parseGrants(yaml);
    this.#document = yaml.document;
    this.#inlineAliases();

    const found = yaml.nodeAt('grants');
    this.#list = isSeq(found) ? found : new YAMLSeq();
    if (isMap(found)) this.#list.add(found);
    if (isScalar(found)) this.#keepComment([found.commentBefore, found.comment].filter(Boolean).join('\n'), 0);
    if (!isSeq(found)) yaml.replaceAt('grants', this.#list);
    for (const empty of this.#list.items.filter(isScalar)) this.#removeAt(this.#list.items.indexOf(empty));
    if (this.#list.items.length === 0) this.#list.flow = false;
  }

  get grants(): readonly Grant[] {
    return this.#grants;
  }

  add(grant: Grant): void {
    const given = Object.entries(grant).filter(([, value]) => value !== undefined);
    this.#list.add(
      this.#document.createNode(Object.fromEntries(given.map(([key, value]) => [key, this.#valueNode(key, value)]))),
    );
    this.#grants.push(grant);
  }

  remove(test: (grant: Grant) => boolean): Grant[] {
    const removed = this.#grants.filter(test);
    for (const grant of removed) {
      const index = this.#grants.indexOf(grant);
      this.#grants.splice(index, 1);
      this.#removeAt(index);
    }
    return removed;
  }

  claim(grant: Grant, sessionId: string): void {
    const index = this.#grants.indexOf(grant);
    const node = this.#list.items[index];
    if (!isMap(node)) throw new Error(`grant ${grant.id} is not in the store`);
    node.items = node.items.filter(({ key }) => !/^(?:unclaimed|session_id)$/i.test(String(key)));
    node.set('session_id', this.#valueNode('session_id', sessionId));
    this.#grants[index] = { ...grant, session_id: sessionId, unclaimed: undefined };
  }

  toString(): string {
    return this.#document.toString({ lineWidth: 0, flowCollectionPadding: false });
  }

  /** Free text is quoted, so that other YAML readers too see text. */
  #valueNode(key: string, value: unknown): unknown {
    const scalars = [value]
      .flat()
      .map((each) => Object.assign(new Scalar(String(each)), PLAIN_KEYS.has(key) ? {} : { type: Scalar.QUOTE_DOUBLE }));
    return scalars.length === 1 && !LIST_KEYS.has(key)
      ? scalars[0]
      : this.#document.createNode(scalars, { flow: true });
  }

  /** A comment above an entry may be a heading for the following ones, so it stays. */
  #removeAt(index: number): void {
    const [node] = this.#list.items.splice(index, 1);
    if (isNode(node)) this.#keepComment([node.commentBefore, node.comment].filter(Boolean).join('\n'), index);
  }

  #keepComment(comment: string, index: number): void {
    const next = this.#list.items[index];
    const joined = (later: string | null | undefined): string | null =>
      [comment, later].filter(Boolean).join('\n') || null;
    if (isNode(next)) next.commentBefore = joined(next.commentBefore);
    else this.#document.comment = joined(this.#document.comment);
  }

  /** Removing a grant must not take away an anchor that another one uses. PyYAML writes such anchors by itself. */
  #inlineAliases(): void {
    visit(this.#document, (_, node) => {
      if (!isAlias(node)) return undefined;
      const copy = node.resolve(this.#document)?.clone();
      if (!isScalar(copy) && !isCollection(copy)) return undefined;
      delete copy.anchor;
      return Object.assign(copy, { comment: node.comment, commentBefore: node.commentBefore });
    });
  }
}
