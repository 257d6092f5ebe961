import { hashValue } from '../common/hash.js';
import { didYouMean } from '../common/text.js';
import type { Rules } from '../results/evidence.js';
import { DEFAULT_DIMENSIONS } from './dimensions.js';
import type { Settings } from './project.js';
import { dimensionName, STANDING_THRESHOLDS, settingsShape, type WrittenSettings } from './schema/settings.js';
import type { YamlPlace } from './yaml-place.js';

const DEFAULT_TURNS_PER_CALL = 4;

const DEFAULTS: Required<WrittenSettings> = {
  judge: {},
  dimensions: DEFAULT_DIMENSIONS,
  thresholds: { default: { min: 4 }, assertions: { min: 1 } },
  timeout: 300,
  failOn: 'failure',
  confirm: true,
  repeat: 1,
  prices: {},
};

function resolve({ judge: { model, ...judge }, dimensions, prices, ...plain }: Required<WrittenSettings>): Settings {
  const judgeSettings = model ? { turnsPerCall: DEFAULT_TURNS_PER_CALL, ...judge, model } : undefined;
  const rules: Rules = {
    judge: judgeSettings,
    dimensions: dimensions.map((dimension) => ({
      name: dimensionName(dimension),
      instruction: typeof dimension === 'string' ? undefined : Object.values(dimension)[0],
    })),
    ...plain,
  };
  return { key: hashValue(rules), rules, judge: judgeSettings, prices };
}

/** The settings in force at one level, from `greenroom.yaml` down to a case. */
export class Cascade {
  readonly settings: Settings;
  private readonly below: Cascade[] = [];

  constructor(
    /** Every key, as it could be written in one file. */
    readonly written = DEFAULTS,
    private readonly thresholdPlaces: [name: string, place: YamlPlace][] = [],
  ) {
    this.settings = resolve(written);
  }

  with(layer: WrittenSettings, place: YamlPlace): Cascade {
    const keys = (Object.keys(settingsShape) as (keyof WrittenSettings)[]).filter((key) => layer[key] !== undefined);
    if (keys.length === 0) return this;
    const next = new Cascade(
      {
        ...this.written,
        ...Object.fromEntries(keys.map((key) => [key, layer[key]])),
        judge: { ...this.written.judge, ...layer.judge },
        thresholds: { ...this.written.thresholds, ...layer.thresholds },
        prices: { ...this.written.prices, ...layer.prices },
      },
      Object.keys(layer.thresholds ?? {}).map((name) => [name, place.at('thresholds', name)]),
    );
    this.below.push(next);
    return next;
  }

  /** Reports thresholds whose dimension is not listed at their level or below. Returns the listed dimensions. */
  checkThresholds(): string[] {
    const names = new Set([
      ...this.written.dimensions.map(dimensionName),
      ...this.below.flatMap((level) => level.checkThresholds()),
    ]);
    const valid = [...names, ...STANDING_THRESHOLDS];
    for (const [name, place] of this.thresholdPlaces) {
      if (valid.includes(name)) continue;
      place.report(
        `There is no dimension "${name}" for this threshold. ${didYouMean(name, valid)} Or list it under "dimensions".`,
      );
    }
    return [...names];
  }
}
