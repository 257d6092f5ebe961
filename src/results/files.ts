/** What a run writes into its output folder. */
export const OUTPUT_FILES = {
  results: 'results.json',
  comment: 'comment.md',
  junit: 'junit.xml',
  grid: 'results.csv',
  report: 'report.html',
} as const;
