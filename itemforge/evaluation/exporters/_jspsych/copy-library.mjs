// Copies jsPsych from node_modules into the site, which then needs nothing from any other host.
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";

mkdirSync("site/jspsych", { recursive: true });
copyFileSync("node_modules/jspsych/css/jspsych.css", "site/jspsych/jspsych.css");
for (const name of Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies)) {
  copyFileSync(`node_modules/${name}/dist/index.browser.min.js`, `site/jspsych/${name.split("/").pop()}.js`);
}
