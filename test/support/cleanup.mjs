const tasks = [];

export function onCleanup(task) {
  tasks.push(task);
}

export async function cleanUp() {
  for (const task of tasks.splice(0).reverse()) await task();
}
