// Real Chromium, and a server of static files on the loopback address for it to visit.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { preview } from "vite";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  if (!found) throw new Error("these tests need Chromium: put it on the PATH, or name it in CHROMIUM");
  return found;
}

/** It closes with the test file. */
export async function launchBrowser() {
  const args = ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  after(() => browser.close());
  return browser;
}

/** Serves a folder's files as they are, and returns its URL. */
export async function serve(folder) {
  const settings = { configFile: false, root: folder, appType: "mpa", logLevel: "error", build: { outDir: "." } };
  const server = await preview({ ...settings, preview: { host: "127.0.0.1", port: 0 } });
  after(() => server.close());
  return server.resolvedUrls.local[0];
}
