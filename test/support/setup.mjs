import { cleanUp } from './cleanup.mjs';

afterAll(cleanUp);
