import { adk } from './adk.js';
import { adkOlder } from './adk-older.js';
import type { ImportFormat } from './format.js';
import { openai } from './openai.js';

/** The first that recognises a record reads it. */
export const FORMATS: ImportFormat[] = [openai, adk, adkOlder];
