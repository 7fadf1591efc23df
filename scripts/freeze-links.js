/**
 * `npm run freeze-links`: adds what is missing to the file of released links, with today's figures.
 * An entry that is there is a promise to those who have the link, so none is ever rewritten.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';
import { simulate } from '../lib/index.js';
import { inRoot, log } from './lib/project.js';

const source = async (path) => (await runnerImport(inRoot(path))).module;
const { parseLink, scenarioOf } = await source('src/scenario/link.ts');
const { judgeGoal } = await source('src/analysis/goals.ts');
const { findPreset, PRESETS } = await source('src/scenario/presets/index.ts');

const FILE = inRoot('tests/fixtures/released-links.json');

/** Besides the presets: each form that a link can take, and any link that is published. */
const FURTHER_LINKS = [
  '#/lab?v=1&preset=throttle&kernel=linux-3.0&dd.count=4&duration=20s&title=Four%20%26%20more%3F',
  '#/lab?v=1&preset=throttle&duration=30s&vm.dirty_bytes@5=64MiB&disk.rate@10=10MiB/s&dd.signal@20=kill',
  '#/lab?v=1&preset=by-hand&script.commands=write%20a%2016KiB%2C%20fsync%2C%20write%20b%208KiB%2C%20sleep%205s&power_cut=2s',
  '#/lab?v=1&preset=throttle&duration=10s&vm.dirty_bytes=16MiB&A:preset=throttle&A:kernel=linux-3.0&A:duration=10s&t=4',
  '#/lab?v=1&s=1VbLkuM2DPyVKZ61U7L89jl_sLmltlg0RUmMKVLhwx7v1Px7GqT8mMqeUnvYnZMIAiDQ3YDnnZ2VD9pZdlhULOpoFDuwPy_uJYpwCi_Ovgj78vXrH6xiJ-WtMrg22qa3L5vXBYxBqTbHtsmLWBLVFUs2anK9WyuK6pVnB9yqs7KRH1Pbq8gO67r8VWwUctAWFbyzVvt4FUcqZ9XsV_vNttlvKianFGCp2PCdHZo1YqSbrhyPwLGpV7tbKq9Ey5_uyHNKPEylXnI5CnnqvUu25cYJWGELFx3lwKMeS0y4BimMeRjoIxgt6fRa16jkIk6KO99Sb8yIEHOvISKpPPHBGWRu1JdtxbR1reIXr6N6JJToGfGgYUDJ2dSZFAblOWUuz9R189nMJ3wQRTlAt0bxo-qcLzmPzuF5PepIfqM2BCPsGVSeywi8TyoAy8ViWdcfpdNoYIAkxtfimbkjXKuH7XiNCl6fTA8g5wiSwI-ufxCs3ibtFZdQhA5K4hb1PDtkvCjHsw80g5q7XO7fLnkrSG2u6wC-dCN1rm1U_kz2NVxbdQZp8P_rnVlB2ANPEQb4x-tExxBaHIpa1s2q2UFLRM8kpI5Xdtitd_v9crXegwoDLythJIlEryfKjCGQQ7KgpIRX7J-kkuLBuEjXDSzaTaX_Ubxxr-AAvdz9A6TQJpOVFJyPkOqsZFHEsVgu6i3eH7W9QX3LdQN-rghcEv_s0AkT1CyzJ8GN0ABeOTu0oiEPUifw6oRU88Sst5vtYpNBmJ2N6wleo4TFLMPQe0zTlbbAJEh60PgA5TsPZJhVF9x0yYCBXBaqGtkh-oRyJtFDgiTiI40JeTSYpUwJcEHHn4kgUed5Ul6E-_RgMpYgw_UaQ8pzzqJ_ci2fveSD7ofyzN1k3OVh-fiG2mjbPYujPT6UkRWYhYW1VpZdVtOThtzF8ptxRjzo7_M0lg53C1JOQHrsJWBtSRSzLzRWfCcRwQKWKBYrxAG9Q8DABRTxe8IwAO2Wk_GegQ5Fg13ecLRG8IEl23Wkp2bTLFaEcLhaybGAiaPciVFYR7OBorTVaOnA1Bvkk6dpSvMGjdjOtHFeaR3lw1OmEIUHOtTEAI7yl0-WYyvNcyL62w9A0H2ZWOuw7hHhtQPIWTbOj7nnXCgtX4KZDgQzzx-3ph3HilDyoXLt-H9TfVR3Vo_JnH4Or81mt1quV2v8Jt0VvNphZn4ximnr_x-Kfyd-Mb_5Pwoa4G8f_wI&flash.rate=20MiB/s&A:preset=throttle&A:duration=10s',
  '#/lab?v=1&preset=throttle&duration=10s&t=2&zoom=0.5&projector=1&autoplay=0&theme=dark&panels=stage,caption,chart,lanes,why,power&sliders=vm.dirty_ratio,dd.count',
  '#/lab?v=1&preset=throttle&duration=30s&brief=Keep%20it%20safe%2C%20and%20quick.&goal=At%20most%205%20s%20%7C%20oldest_at_risk_s%20%3C%3D%205s&goal=dd.mib_s%20%3E%3D%200.5%20*%20start%3Add.mib_s&open=vm.dirty_ratio%2Cvm.dirty_bytes&my:vm.dirty_ratio=2',
];

const HEADLINES = [
  'elapsed_s',
  'bytes_written',
  'device_writes',
  'longest_write_ms',
  'peak_dirty_bytes',
  'pause_count',
  'lost_bytes',
];

async function frozen(recipe) {
  const { scenario, metrics } = await simulate(scenarioOf(recipe));
  const names = [...HEADLINES, ...Object.keys(findPreset(recipe.base)?.outcomes ?? {})];
  return { scenario, metrics: Object.fromEntries(names.map((name) => [name, metrics[name]])) };
}

/** Its words, its start, and how the link's answer fares on each goal. */
async function frozenChallenge(link) {
  const { start, ...words } = link.challenge;
  const runs = { '': await simulate(scenarioOf(link)), start: await simulate(scenarioOf(start)) };
  const verdicts = words.goals.map((goal) => judgeGoal(goal, (name) => runs[name]));
  return { ...words, start: await frozen(start), verdicts };
}

const entries = JSON.parse(readFileSync(FILE, 'utf8'));
const before = entries.length;
for (const link of [...PRESETS.map(({ name }) => `#/lab?v=1&preset=${name}`), ...FURTHER_LINKS]) {
  if (entries.some((entry) => entry.link === link)) continue;
  const recipe = parseLink(link);
  entries.push({
    link,
    ...(await frozen(recipe)),
    reference: recipe.reference && (await frozen(recipe.reference)),
    display: recipe.display,
    challenge: recipe.challenge && (await frozenChallenge(recipe)),
  });
}
writeFileSync(FILE, `[\n${entries.map((entry) => JSON.stringify(entry)).join(',\n')}\n]\n`);
log(`Links added: ${entries.length - before}. Left as they were: ${before}.`);
