const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) =>
  document.body.append(Object.assign(document.createElement("output"), { value: JSON.stringify(data) }));
