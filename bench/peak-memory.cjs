// Loaded into every Node process that is measured.
const { appendFileSync } = require('node:fs');

process.on('exit', () => appendFileSync(process.env.PEAK_MEMORY_LOG, `${process.resourceUsage().maxRSS}\n`));
