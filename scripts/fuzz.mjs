// Fuzzes each reader under sanitizers: npm run fuzz -- [SECONDS] [READER...]. Needs a Clang with libFuzzer, as CXX.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildFuzzer } from "./support/cmake.mjs";
import { root, run } from "./support/process.mjs";

const SEEDS = {
  table: '\x10\x07gene,a,b,c\ntime,1,2,3\n"g,1",0,0,1.5e3\r\n# note\ng2,NA,"1 000",-2\n',
  market: "\0\x07%%MatrixMarket matrix coordinate integer general\n%\n3 2 2\n1 1 5\n3 2 7\n",
  long: '\0\x07gene,cell,count\ng1,a,3\n"g2",b,NA\n',
  slices: "\x01\x07\0\x02\0\0\0\0\x01\x02",
};

const [seconds = 600, ...wanted] = process.argv.slice(2);
const folder = buildFuzzer();
for (const reader of wanted.length > 0 ? wanted : Object.keys(SEEDS)) {
  const corpus = join(root, folder, `corpus-${reader}`);
  mkdirSync(corpus, { recursive: true });
  writeFileSync(join(corpus, "seed"), SEEDS[reader]);
  const limits = [
    `-max_total_time=${seconds}`,
    "-max_len=600",
    "-timeout=10",
    "-rss_limit_mb=1500",
    `-artifact_prefix=${folder}/`,
  ];
  run(`${folder}/fuzz_readers`, [...limits, "-verbosity=0", "-print_final_stats=1", corpus], {
    ...process.env,
    READER: reader,
  });
}
