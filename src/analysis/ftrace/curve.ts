/** Thins any number of samples to a curve of bounded size, without losing a spike. */

export interface Curve {
  /** Seconds from the first writeback event, in order. */
  t: number[];
  value: number[];
}

const MOST_POINTS = 4000;

interface Sample {
  readonly t: number;
  readonly value: number;
}

interface Bucket {
  low: Sample;
  high: Sample;
}

/** Keeps the extremes of each stretch of time, and doubles the stretch when there are too many. */
export class Thinner {
  private buckets = new Map<number, Bucket>();
  private widthS = 2 ** -20;
  private readonly mostBuckets: number;

  constructor(private readonly keep: 'extremes' | 'highest') {
    this.mostBuckets = keep === 'highest' ? MOST_POINTS : MOST_POINTS / 2;
  }

  get empty(): boolean {
    return this.buckets.size === 0;
  }

  /** Samples may come in any order. */
  add(t: number, value: number): void {
    this.place({ t, value });
    while (this.buckets.size > this.mostBuckets) {
      const narrow = this.buckets;
      this.buckets = new Map();
      this.widthS *= 2;
      for (const { low, high } of narrow.values()) {
        this.place(low);
        this.place(high);
      }
    }
  }

  curve(originS: number): Curve {
    const samples = [...this.buckets.values()]
      .flatMap(({ low, high }) => (this.keep === 'highest' || low === high ? [high] : [low, high]))
      .sort((a, b) => a.t - b.t);
    return { t: samples.map(({ t }) => elapsed(originS, t)), value: samples.map(({ value }) => value) };
  }

  private place(sample: Sample): void {
    const key = Math.floor(sample.t / this.widthS);
    const bucket = this.buckets.get(key);
    if (!bucket) this.buckets.set(key, { low: sample, high: sample });
    else if (sample.value < bucket.low.value) bucket.low = sample;
    else if (sample.value > bucket.high.value) bucket.high = sample;
  }
}

/** To the microsecond, as ftrace prints its times. */
export const elapsed = (fromS: number, toS: number): number => Math.round((toS - fromS) * 1e6) / 1e6;
