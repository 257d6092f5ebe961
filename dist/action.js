#!/usr/bin/env node
import module from 'node:module';
import { fileURLToPath } from 'node:url';

module.enableCompileCache?.();
const { action } = await import('./index.js');
await action(fileURLToPath(new URL('.', import.meta.url)));
