#!/usr/bin/env node
import module from 'node:module';
import { fileURLToPath } from 'node:url';

module.enableCompileCache?.();
const { cli } = await import('./index.js');
await cli(fileURLToPath(new URL('.', import.meta.url)));
