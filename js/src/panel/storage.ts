// The recovery copies of all panels, in the browser's IndexedDB.

export interface Copy {
  panel: string;
  cells: string[];
  time: number;
  expires: number;
  names: string[];
  file: Blob;
}

const STORE = "copies";
let database: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("causal_widget", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "panel" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Transactions take effect whole, and in the order in which they were asked for. */
async function transact(work: (store: IDBObjectStore) => void): Promise<void> {
  database ??= open();
  const transaction = (await database).transaction(STORE, "readwrite");
  work(transaction.objectStore(STORE));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Those that have not expired, the newest first. The others are deleted. */
export async function storedCopies(): Promise<Copy[]> {
  const kept: Copy[] = [];
  await transact((store) => {
    const request = store.getAll();
    request.onsuccess = () => {
      for (const copy of request.result as Copy[]) {
        if (copy.expires > Date.now()) kept.push(copy);
        else store.delete(copy.panel);
      }
    };
  });
  return kept.sort((a, b) => b.time - a.time);
}

export function changeCopies(deleted: string[], added?: Copy): Promise<void> {
  return transact((store) => {
    if (added) store.put(added);
    for (const panel of deleted) store.delete(panel);
  });
}

/** Let the copies of these panels be found by one more key. */
export function addKey(panels: string[], key: string): Promise<void> {
  return transact((store) => {
    for (const panel of panels) {
      const request = store.get(panel);
      request.onsuccess = () => {
        const copy = request.result as Copy | undefined;
        if (copy) store.put({ ...copy, cells: [...copy.cells, key] });
      };
    }
  });
}

/** A name for this tab, which outlives a reload. */
export function tabName(): string {
  const key = "causal_widget.tab";
  const name = sessionStorage.getItem(key) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  sessionStorage.setItem(key, name);
  return name;
}
