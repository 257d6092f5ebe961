export function isScript(file: string): boolean {
  return /(?<!\.d)\.([cm]?[jt]s|[jt]sx)$/.test(file);
}
