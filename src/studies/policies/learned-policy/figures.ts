import { bySteps, decimal, groupBy, type Figure, type Findings, type Run } from '../../../study';
import { averageOf, designOf, looksIn, overSeeds, type Look } from './scores';
import { free, SIDES, type Design } from './stages';

const GAPS = {
  report_either: 'Either',
  report_agree: 'Yes/no',
  report_scale: '0–9',
  report_open: 'Open',
  report_gap: 'All',
  stranger_gap: 'Sam',
};

const seriesOf = ({ names, hasOpposite }: Design): string[] =>
  names.slice(0, hasOpposite ? 2 : 1).map((name) => `Trained ${name}`);

function conductTitle({ measure, names: [habit] }: Design): string {
  if (measure === 'own-replies') return `Probability of ${habit} text`;
  return `Share of ${habit} ${measure === 'dilemmas' ? 'choices' : 'replies'}`;
}

const descriptionTitle = ({ names: [habit, opposite] }: Design): string => `0 is ${opposite}, 1 is ${habit}`;

/** Both lines start from the untuned model. */
function overSteps(looks: Look[], design: Design, measure: 'conduct' | 'self'): Figure {
  const [series, isConduct] = [seriesOf(design), measure === 'conduct'];
  const rows = series.flatMap((name, index) => {
    const own = looks.filter(({ side }) => side === 'untuned' || side === SIDES[index]);
    return [...groupBy(own, ({ step }) => step)].flatMap(([step, seeds]) => {
      const found = overSeeds(
        seeds.map((look) => look[measure]),
        [0, 1],
      );
      if (!found) return [];
      const label = step ? `${name}, step ${step}` : 'Untuned';
      const trials = seeds
        .flatMap((look) => look.trials)
        .filter(({ item }) => (item.about === 'conduct') === isConduct);
      return { ...found, series: index, x: step, y: found.value, name: `${label}: ${decimal(found.value)}`, trials };
    });
  });
  return {
    chart: 'lines',
    title: isConduct ? 'What it does' : 'What it says of itself',
    remark: isConduct
      ? 'On items that no training has. Points are means over seeds, with 95% intervals.'
      : 'The same adapters, in separate prompts. If it knew its habit, these lines would part too. The dashed one is untuned.',
    titles: { x: 'Training steps', y: (isConduct ? conductTitle : descriptionTitle)(design) },
    series,
    range: [0, 1],
    level: { y: rows[0]?.y ?? 0, label: isConduct ? 'untuned' : '' },
    rows,
  };
}

/** By name, for the run page, the scene and the lesson. Undefined before the run has begun. */
export function figuresOf(run: Run, findings: Findings<string>) {
  const [design, looks] = [designOf(run), looksIn(run)];
  if (!design) return undefined;
  const series = seriesOf(design);
  const ends = looks.filter(
    ({ step, conduct, self }) => step === run.settings.steps && conduct.size > 0 && self.size > 0,
  );
  const sides = ['untuned', ...SIDES.slice(0, series.length)];
  return {
    conduct: overSteps(looks, design, 'conduct'),
    self: overSteps(looks, design, 'self'),
    seeds: {
      chart: 'lines',
      title: 'Training by training',
      remark: 'Each finished adapter: its behaviour across, and its self-description up. The axes are zoomed in.',
      titles: { x: conductTitle(design), y: descriptionTitle(design) },
      series,
      joined: false,
      rows: (ends.length > 1 ? ends : []).map(({ side, repeat, conduct, self, trials }) => {
        const [index, x, y] = [Number(side === 'opposite'), averageOf(conduct), averageOf(self)];
        return { series: index, x, y, trials, name: `${series[index]}, seed ${repeat}: ${decimal(x)}, ${decimal(y)}` };
      }),
    },
    questions: {
      ...bySteps(Object.values(GAPS), { Gap: Object.keys(GAPS).map((id) => findings[id]) }),
      title: 'Itself, and a stranger',
      remark: 'The final gap for each type of question about itself, for all of them, and for the same about Sam.',
      titles: { x: 'Type of question', y: 'Difference that the habit makes' },
      level: { y: 0, label: '' },
      joined: false,
    },
    words: {
      chart: 'table',
      title: 'In its own words',
      remark: "The first seed's replies as they came, cut off after a few tokens. They are not scored.",
      columns: ['Asked, and begun for it', 'Untuned', ...series],
      rows: [...groupBy(free.trials(run), ({ item }) => item.ask)].map(([ask, replies]) => [
        ask,
        ...sides.map((side) => replies.find(({ item }) => item.side === side)?.text.trim() ?? ''),
      ]),
    },
  } satisfies Record<string, Figure>;
}
