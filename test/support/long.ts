/** `npm run test:long` adds the slowest tests, and more rounds of others. */
export const LONG = Boolean(process.env.GUARD_TEST_LONG);
