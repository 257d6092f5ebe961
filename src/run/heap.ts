import { setFlagsFromString } from 'node:v8';

/**
 * On a machine with memory to spare, V8 lets garbage grow to several times what a large run holds, and the agents
 * under test need that memory. Small runs leave it alone, since changed flags void Node's caches of compiled code.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=50');
}
