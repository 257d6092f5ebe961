#!/usr/bin/env node
import module from 'node:module';
import { fileURLToPath } from 'node:url';

module.enableCompileCache?.();
const { settle } = await import('./index.js');
await settle(fileURLToPath(new URL('.', import.meta.url)));
