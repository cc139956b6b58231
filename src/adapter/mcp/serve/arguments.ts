// The kinds of argument that the tools take. Each describes itself to the model.
import * as v from 'valibot';

const MAX_TEXT = 4096;

export function text(description: string, maxLength = MAX_TEXT): v.GenericSchema<string> {
  return v.pipe(
    v.string('must be text'),
    v.nonEmpty('is empty'),
    v.maxLength(maxLength, `is longer than ${maxLength} characters`),
    v.description(description),
  );
}

/** The server's working folder is not the agent's, so a relative path would mean something else. */
export function path(description: string): v.GenericSchema<string> {
  return v.pipe(
    v.string('must be text'),
    v.maxLength(MAX_TEXT, `is longer than ${MAX_TEXT} characters`),
    v.regex(/^~?\/.*$/, 'must be absolute, or start with ~/'),
    v.description(`${description} Absolute, or starting with ~/.`),
  );
}

export function wholeNumber(description: string, max: number, min = 1): v.GenericSchema<number> {
  const fault = `must be a whole number from ${min} to ${max}`;
  return v.pipe(
    v.number(fault),
    v.integer(fault),
    v.minValue(min, fault),
    v.maxValue(max, fault),
    v.description(description),
  );
}

export function choice<const Option extends string>(options: readonly Option[]): v.GenericSchema<Option> {
  return v.picklist(options, `must be one of ${options.join(', ')}`);
}

export const pid = wholeNumber('A process id.', 2 ** 31 - 1);
export const port = wholeNumber('A port of this machine.', 65_535);
export const protocol = v.optional(choice(['tcp', 'udp']));
export const limit = v.optional(wholeNumber('The most rows to return.', 200), 30);
export const trialId = text('The id of a trial.', 40);
