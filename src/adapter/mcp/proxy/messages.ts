// JSON-RPC messages. The SDK says what is valid; what passes on is the message as it came.
import {
  type JSONRPCErrorResponse,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { isRecord } from '../../../core/text.ts';

export function isMessage(value: unknown): value is JSONRPCMessage {
  return JSONRPCMessageSchema.safeParse(value).success;
}

/** The id of something that may be no valid message. */
export function idOf(value: unknown): RequestId | undefined {
  return isRecord(value) ? asId(value.id) : undefined;
}

export function asId(value: unknown): RequestId | undefined {
  return typeof value === 'string' || typeof value === 'number' ? value : undefined;
}

export function errorFor(id: RequestId | undefined, code: number, message: string): JSONRPCErrorResponse {
  return { jsonrpc: '2.0', id, error: { code, message } };
}
