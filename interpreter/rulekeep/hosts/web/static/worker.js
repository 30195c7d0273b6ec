// Starts Pyodide, unpacks the interpreter into it, and passes requests to rulekeep.hosts.web.bridge.

const FOLDER = "/game";
const RUNTIME_BYTES = 12_260_000;

const fail = (error) => postMessage({ failure: error.message ?? String(error) });

// Pyodide fetches its own files, reports no progress, and waits for ever if one is bad.
function watchDownloads(total) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  let received = 0;
  self.fetch = async (address, options) => {
    try {
      const response = await fetch(address, options);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      count(response.clone().body.getReader()).catch(fail);
      return response;
    } catch (error) {
      fail(new Error(`${address}: ${error.message}`));
      throw error;
    }
  };
  WebAssembly.instantiateStreaming = (...given) =>
    instantiateStreaming(...given).catch((error) => {
      fail(error);
      throw error;
    });

  async function count(reader) {
    for (let chunk; !(chunk = await reader.read()).done; ) {
      received += chunk.value.length;
      postMessage({ fetched: Math.min(received / total, 1) });
    }
  }
}

async function start({ runtime, archiveBytes }) {
  watchDownloads(RUNTIME_BYTES + archiveBytes);
  const [python, content] = await Promise.all([
    import(new URL("pyodide.mjs", runtime)).then((module) =>
      module.loadPyodide({ indexURL: runtime }),
    ),
    fetch("game.zip").then((response) => response.arrayBuffer()),
  ]);
  postMessage({ hasPython: true });
  python.unpackArchive(content, "zip", { extractDir: FOLDER });
  return python.runPython(`
    import gc, sys
    gc.disable()  # Starting makes many objects and no garbage.
    sys.dont_write_bytecode = True
    sys.path.insert(0, "${FOLDER}")
    from rulekeep.hosts.web.bridge import opened
    handle = opened("${FOLDER}")
    gc.freeze()
    gc.enable()
    handle
  `);
}

let handling;
onmessage = async ({ data }) => {
  if (data.settings) {
    handling = start(data.settings);
    handling.catch(fail);
    return;
  }
  const handle = await handling;
  try {
    postMessage({ reply: handle(data.request) });
  } catch (error) {
    console.error(error);
    postMessage({ reply: JSON.stringify({ crash: error.message.trim().split("\n").at(-1) }) });
  }
};
