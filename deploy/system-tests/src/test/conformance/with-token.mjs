// The conformance suite has no option for a header, so this runs it behind a proxy that adds the
// token and changes nothing else, Host and Origin included.
// Usage: node with-token.mjs SERVER_URL TOKEN SCENARIO...
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";

const [server, token, ...scenarios] = process.argv.slice(2);

const proxy = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
  const forwarded = request(server + incoming.url, { method: incoming.method, headers }, (reply) => {
    reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
  });
  incoming.pipe(forwarded);
});
await once(proxy.listen(0, "127.0.0.1"), "listening");

const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
for (const scenario of scenarios) {
  const suite = ["node_modules/.bin/conformance", "server", "--url", url, "--scenario", scenario];
  const [code] = await once(spawn(process.execPath, suite, { stdio: "inherit" }), "exit");
  console.log(`${scenario}: ${code === 0 ? "passed" : "failed"}`);
}
process.exit(0);
