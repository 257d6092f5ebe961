#!/usr/bin/env node
import module from 'node:module';
import { fileURLToPath } from 'node:url';

module.enableCompileCache?.();
const { post } = await import('./index.js');
await post(fileURLToPath(new URL('.', import.meta.url)));
