import { customAlphabet } from 'nanoid';

/** For ids that people type: without the letters and digits that look alike. */
export const typableId: (length: number) => string = customAlphabet('23456789abcdefghjkmnpqrstuvwxyz');
