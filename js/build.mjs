// Bundles src/ into the Python package. With --check, fails when what is there is stale.
import { existsSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const check = process.argv.includes("--check");
const common = {
  bundle: true,
  minify: true,
  target: "es2022",
  outdir: "../causal_widget/static",
  write: !check,
};
const results = await Promise.all([
  build({ ...common, entryPoints: ["src/panel.ts", "src/panel.css"], format: "esm" }),
  build({ ...common, entryPoints: ["src/report.ts", "src/report.css"], format: "iife" }),
]);
for (const { path, text } of results.flatMap((result) => result.outputFiles ?? [])) {
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale: run "make js" and commit the result.`);
    process.exitCode = 1;
  }
}
