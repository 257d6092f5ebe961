#!/usr/bin/env node
import module from 'node:module';
import { fileURLToPath } from 'node:url';

module.enableCompileCache?.();
const { host } = await import('./index.js');
await host(fileURLToPath(new URL('.', import.meta.url)));
