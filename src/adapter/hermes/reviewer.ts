// A process for one review, so that the child that all chats share never waits for a model.
import { json } from 'node:stream/consumers';
import { writeAll } from '../../core/lines.ts';
import { consult, type Review } from '../../watcher/consult.ts';

json(process.stdin).then(async (input) => {
  // The plugin passes on what the child gave it, with the key.
  const { review, key } = input as { review: Review; key: string | null };
  writeAll(1, JSON.stringify(await consult(review, key ?? undefined)));
  process.exit();
});
