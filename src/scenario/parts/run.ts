/** The run as a whole: how long it lasts, how it is set up and how it ends. */
import { LIMITS } from '../limits';
import { HOUR } from '../settings/types';
import type { Declaration } from './declaration';
import { REPORT } from './totals';

export const run = {
  name: 'run',
  settings: {
    seed: {
      unit: 'count',
      min: 0,
      max: 2 ** 32 - 1,
      default: 1,
      slider: [0, 100],
      label: 'Random seed',
      help: 'Chooses the offsets of tasks with a random pattern, and where in each block of a worn-in SSD the stale pages lie. Nothing else is left to chance.',
    },
    duration: {
      unit: 'seconds',
      min: 0.001,
      max: 24 * HOUR,
      default: 60,
      slider: [1, HOUR],
      label: 'Longest run',
      help: 'The run ends at this simulated time, if not before.',
    },
    until: {
      unit: 'choice',
      choices: ['duration', 'done', 'durable'],
      default: 'duration',
      label: 'Run until',
      help: '`done` ends the run as soon as every task that has a size is finished. `durable` also waits until nothing is at risk.',
    },
    linger: {
      unit: 'seconds',
      min: 0,
      max: HOUR,
      default: 0,
      slider: [0, 60],
      label: 'And then go on for',
      help: 'Added to a run that ends by `done` or `durable`.',
    },
    event_budget: {
      unit: 'count',
      min: 1000,
      max: LIMITS.eventBudget,
      default: 5e7,
      label: 'Event budget',
      help: 'A run that needs more engine events stops, says so and keeps what it computed.',
    },
  },
  events: {
    setting: 'actor: device or task, or 0; a: setting; b: value.',
    power_cut: 'The run ends here.',
    tracepoint: 'actor: thread; a: tracepoint; b: CPU; c: device. Not part of the hash.',
    tracepoint_fields: 'The next four fields of that, in actor, a, b and c.',
  },
  enums: {
    status: {
      running: 'There is more to simulate.',
      ended: 'The run reached its end.',
      power_cut: 'The power was cut.',
      event_budget: 'The run used up its events.',
      memory_budget: "The engine's state outgrew its budget.",
      device_full: 'A file outgrew its part of a device, or flash has no free block.',
    },
    action: {
      set: 'Write a setting.',
      power_cut: 'Cut the power.',
      step: "Add a call (setting) of so many bytes, or a sleep of so many ns, to a task's script.",
      step_place: 'Give that call its file (setting) and offset.',
      step_name: 'Give it a name (setting) in a directory (value). A second is the one that it leads to.',
      step_given: 'Have it done before the run.',
    },
    refusal: {
      none: 'The scenario was loaded.',
      too_large: 'Too many devices, tasks or orders.',
      bad_order: 'An order names no setting, device or task, or comes at an impossible time.',
      out_of_range: "A value is outside its setting's range.",
      conflict: 'Settings contradict each other.',
    },
  },
  report: REPORT,
} as const satisfies Declaration;
