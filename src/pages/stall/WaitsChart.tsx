/** The victim's latency over time: a mark for each wait, as it is and with one cure. It scrubs the stage. */
import { scaleLinear, scaleLog } from 'd3-scale';
import {
  useEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  type RefObject,
} from 'react';
import type { Diagnosis, Tried } from '../../analysis/advice/advise';
import type { Roles } from '../../analysis/advice/patient';
import type { Trial } from '../../analysis/advice/trial';
import { seconds, symptomIn } from '../../analysis/advice/words';
import { useLab, useLive } from '../../lab/hooks';
import { playheadSeconds } from '../../lab/state';
import { formatSeconds } from '../../scenario/format';

const HEIGHT = 150;
const MARGIN = { left: 54, right: 14, top: 20, bottom: 20 };
/** Shorter waits than this share of the longest are drawn on the floor. */
const FLOOR = 1e-5;

function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(300);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 300));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return [box, width];
}

function plotOf(now: Trial, cured: Trial | undefined, width: number) {
  const lengths = [...now.waits, ...(cured?.waits ?? [])].map(([, length]) => length);
  const most = Math.max(...lengths, 1e-3);
  const [low, high] = [
    Math.floor(Math.log10(Math.max(Math.min(...lengths, most / 10), most * FLOOR))),
    Math.log10(most * 1.5),
  ];
  const x = scaleLinear([0, Math.max(now.endS, cured?.endS ?? 0)], [MARGIN.left, width - MARGIN.right]).clamp(
    true,
  );
  const y = scaleLog([10 ** low, 10 ** high], [HEIGHT - MARGIN.bottom, MARGIN.top]).clamp(true);
  const powers = Array.from({ length: Math.floor(high) - low + 1 }, (_, index) => 10 ** (low + index));
  // A mark is as long as its wait, so a long hang is a bar and a quick call is a dot.
  const marks = ({ waits }: Trial): string =>
    waits
      .map(
        ([at, length]) =>
          `M${x(at).toFixed(1)} ${y(length || FLOOR * most).toFixed(1)}H${(x(at + length) + 0.1).toFixed(1)}`,
      )
      .join('');
  return { x, y, powers, nowMarks: marks(now), curedMarks: cured && marks(cured) };
}

export function WaitsChart({
  roles,
  now,
  cured,
}: {
  readonly roles: Roles;
  readonly now: Diagnosis;
  readonly cured?: Tried;
}): ReactNode {
  const { transport } = useLab();
  const [box, width] = useWidth();
  const { x, y, powers, nowMarks, curedMarks } = useMemo(
    () => plotOf(now.trial, cured?.trial, width),
    [now, cured, width],
  );
  const playhead = useLive(playheadSeconds, 30);
  const [, end = 0] = x.domain();
  const [from, to] = now.trial.bulk;
  const title = `How long each of ${roles.victim}’s ${symptomIn(roles).noun}s takes`;
  const scrub = ({ currentTarget, clientX }: PointerEvent<SVGSVGElement>): void =>
    transport.seek(x.invert(clientX - currentTarget.getBoundingClientRect().left) * 1e9);
  const step = (event: KeyboardEvent): void => {
    const target = { ArrowLeft: playhead - end / 100, ArrowRight: playhead + end / 100, Home: 0, End: end }[
      event.key
    ];
    if (target === undefined) return;
    event.preventDefault();
    transport.seek(target * 1e9);
  };
  return (
    <figure className="waits">
      <figcaption>
        <b>{title}</b>
        <span className="as-it-is">As it is</span>
        {cured && <span className="cured">{cured.title}</span>}
      </figcaption>
      <div ref={box}>
        <svg
          width={width}
          height={HEIGHT}
          role="slider"
          tabIndex={0}
          aria-label={`Playhead, on a chart. ${title}: up to ${seconds(now.ranges.worst_s.mid)}.`}
          aria-valuemin={0}
          aria-valuemax={end}
          aria-valuenow={Number(playhead.toFixed(1))}
          aria-valuetext={`${playhead.toFixed(1)} s`}
          onKeyDown={step}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            if (event.pointerType !== 'touch') scrub(event);
          }}
          onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event)}
          onPointerUp={scrub}
        >
          {roles.victim !== roles.bulk && to > from && (
            <g className="during">
              <rect x={x(from)} width={x(to) - x(from)} height={HEIGHT - MARGIN.bottom} />
              <text x={x(from) + 6} y={14}>
                {roles.bulk} runs
              </text>
            </g>
          )}
          {powers.map((power) => (
            <g key={power} transform={`translate(0 ${y(power)})`}>
              <line x1={MARGIN.left} x2={width - MARGIN.right} />
              <text x={MARGIN.left - 6} dy="0.35em" textAnchor="end">
                {formatSeconds(power)}
              </text>
            </g>
          ))}
          {x.ticks(width / 110).map((tick) => (
            <text
              key={tick}
              x={x(tick)}
              y={HEIGHT - 4}
              textAnchor={tick === 0 ? 'start' : x(tick) > width - 30 ? 'end' : 'middle'}
            >
              {tick} s
            </text>
          ))}
          {curedMarks && <path className="cured" d={curedMarks} />}
          <path className="as-it-is" d={nowMarks} />
          <line
            className="now"
            x1={x(playhead)}
            x2={x(playhead)}
            y1={MARGIN.top - 2}
            y2={HEIGHT - MARGIN.bottom}
          />
        </svg>
      </div>
    </figure>
  );
}
