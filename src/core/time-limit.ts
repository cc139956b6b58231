import { type Context, createContext, runInContext } from 'node:vm';

let context: Context | undefined;

/** The work's result, or undefined if it had to be stopped. That can happen anywhere, even inside a library's loop. */
export function unlessSlowerThan<Result extends object>(milliseconds: number, work: () => Result): Result | undefined {
  context ??= createContext();
  context.work = work;
  try {
    return runInContext('work()', context, { timeout: Math.max(1, Math.ceil(milliseconds)), displayErrors: false });
  } catch (error) {
    // This error belongs to the other context, so it is no instance of our `Error`.
    if (Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}
