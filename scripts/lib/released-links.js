/**
 * Adds what is missing to the files of released links, with today's figures.
 * An entry that is there is a promise to those who have the link, so none is ever rewritten.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { judgeGoal } from '../../src/analysis/goals';
import { simulate } from '../../src/index';
import { parseLink, scenarioOf } from '../../src/scenario/link';
import { findPreset, PRESETS } from '../../src/scenario/presets';
import { pageLinks, readByPage } from '../../tests/page-links';
import { inRoot, log } from './project.js';

/** Besides the presets: each form that a link can take, and any link that is published. */
const FURTHER_LINKS = [
  '#/lab?v=1&preset=throttle&kernel=linux-3.0&dd.count=4&duration=20s&title=Four%20%26%20more%3F',
  '#/lab?v=1&preset=throttle&duration=30s&vm.dirty_bytes@5=64MiB&disk.rate@10=10MiB/s&dd.signal@20=kill',
  '#/lab?v=1&preset=by-hand&script.commands=write%20a%2016KiB%2C%20fsync%2C%20write%20b%208KiB%2C%20sleep%205s&power_cut=2s',
  '#/lab?v=1&preset=throttle&duration=10s&vm.dirty_bytes=16MiB&A:preset=throttle&A:kernel=linux-3.0&A:duration=10s&t=4',
  '#/lab?v=1&s=1VbLkuM2DPyVKZ61U7L89jl_sLmltlg0RUmMKVLhwx7v1Px7GqT8mMqeUnvYnZMIAiDQ3YDnnZ2VD9pZdlhULOpoFDuwPy_uJYpwCi_Ovgj78vXrH6xiJ-WtMrg22qa3L5vXBYxBqTbHtsmLWBLVFUs2anK9WyuK6pVnB9yqs7KRH1Pbq8gO67r8VWwUctAWFbyzVvt4FUcqZ9XsV_vNttlvKianFGCp2PCdHZo1YqSbrhyPwLGpV7tbKq9Ey5_uyHNKPEylXnI5CnnqvUu25cYJWGELFx3lwKMeS0y4BimMeRjoIxgt6fRa16jkIk6KO99Sb8yIEHOvISKpPPHBGWRu1JdtxbR1reIXr6N6JJToGfGgYUDJ2dSZFAblOWUuz9R189nMJ3wQRTlAt0bxo-qcLzmPzuF5PepIfqM2BCPsGVSeywi8TyoAy8ViWdcfpdNoYIAkxtfimbkjXKuH7XiNCl6fTA8g5wiSwI-ufxCs3ibtFZdQhA5K4hb1PDtkvCjHsw80g5q7XO7fLnkrSG2u6wC-dCN1rm1U_kz2NVxbdQZp8P_rnVlB2ANPEQb4x-tExxBaHIpa1s2q2UFLRM8kpI5Xdtitd_v9crXegwoDLythJIlEryfKjCGQQ7KgpIRX7J-kkuLBuEjXDSzaTaX_Ubxxr-AAvdz9A6TQJpOVFJyPkOqsZFHEsVgu6i3eH7W9QX3LdQN-rghcEv_s0AkT1CyzJ8GN0ABeOTu0oiEPUifw6oRU88Sst5vtYpNBmJ2N6wleo4TFLMPQe0zTlbbAJEh60PgA5TsPZJhVF9x0yYCBXBaqGtkh-oRyJtFDgiTiI40JeTSYpUwJcEHHn4kgUed5Ul6E-_RgMpYgw_UaQ8pzzqJ_ci2fveSD7ofyzN1k3OVh-fiG2mjbPYujPT6UkRWYhYW1VpZdVtOThtzF8ptxRjzo7_M0lg53C1JOQHrsJWBtSRSzLzRWfCcRwQKWKBYrxAG9Q8DABRTxe8IwAO2Wk_GegQ5Fg13ecLRG8IEl23Wkp2bTLFaEcLhaybGAiaPciVFYR7OBorTVaOnA1Bvkk6dpSvMGjdjOtHFeaR3lw1OmEIUHOtTEAI7yl0-WYyvNcyL62w9A0H2ZWOuw7hHhtQPIWTbOj7nnXCgtX4KZDgQzzx-3ph3HilDyoXLt-H9TfVR3Vo_JnH4Or81mt1quV2v8Jt0VvNphZn4ximnr_x-Kfyd-Mb_5Pwoa4G8f_wI&flash.rate=20MiB/s&A:preset=throttle&A:duration=10s',
  '#/lab?v=1&preset=throttle&duration=10s&t=2&zoom=0.5&projector=1&autoplay=0&theme=dark&panels=stage,caption,chart,lanes,why,power&sliders=vm.dirty_ratio,dd.count',
  '#/lab?v=1&preset=throttle&duration=30s&brief=Keep%20it%20safe%2C%20and%20quick.&goal=At%20most%205%20s%20%7C%20oldest_at_risk_s%20%3C%3D%205s&goal=dd.mib_s%20%3E%3D%200.5%20*%20start%3Add.mib_s&open=vm.dirty_ratio%2Cvm.dirty_bytes&my:vm.dirty_ratio=2',
  '#/lab?v=1&preset=throttle&duration=5s&t=2&speed=0.02&details=locks',
  '#/lab?v=1&preset=container&duration=5s&box.memory_max=64MiB&box.io_max_write=5MiB/s&A:preset=container&A:duration=5s&A:app.group=root&details=compare',
  '#/lab?v=1&preset=throttle&duration=5s&kernel=policy&policy=every%201s%3A%20write%0Awhile%20unsaved%20%3E%2010%25%3A%20pause',
  '#/lab?v=1&preset=crash&fs.data=journal&power_cut=6s&details=survivors',
  '#/lab?v=1&s=VY07DoMwEETvsjX5gICCMn1OECFkwIkcY2z5Q4yQ7541QgmUu_PmzQIT1YbJEao0AU71SAeoYGCj86fynGaQQO80sSsChcH7aaBawM6K4od6m0NAiE6so5g8FhiJiFHPDEccy_HKrnd2uxgIdQIvLZ06sK30iAoqpJ4bQTy-yhwLqP4xb9nGeSYj0Hw0W73FX2uJ4QcrUQq2tW1jp2tJx90-X_2hDl8',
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

async function frozenLab({ link }) {
  const recipe = parseLink(link);
  const { t, zoom, speed, details } = recipe;
  return {
    ...(await frozen(recipe)),
    reference: recipe.reference && (await frozen(recipe.reference)),
    display: recipe.display,
    challenge: recipe.challenge && (await frozenChallenge(recipe)),
    view: { t, zoom, speed, details },
  };
}

async function addTo(name, wanted, freeze) {
  const file = inRoot(`tests/fixtures/${name}`);
  const entries = JSON.parse(readFileSync(file, 'utf8'));
  const known = new Set(entries.map(({ form, link }) => form ?? link));
  for (const entry of wanted)
    if (!known.has(entry.form ?? entry.link)) entries.push({ ...entry, ...(await freeze(entry)) });
  writeFileSync(file, `[\n${entries.map((entry) => JSON.stringify(entry)).join(',\n')}\n]\n`);
  log(`${name}: ${entries.length - known.size} added, and ${known.size} left as they were.`);
}

const labLinks = [...PRESETS.map(({ name }) => `#/lab?v=1&preset=${name}`), ...FURTHER_LINKS];
await addTo(
  'released-links.json',
  labLinks.map((link) => ({ link })),
  frozenLab,
);
await addTo('released-page-links.json', pageLinks(), async ({ link }) => ({ opens: await readByPage(link) }));
