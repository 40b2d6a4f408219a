/** Reported against fitted weights, as docs/studies/preferences.md defines them. */
import type { Run } from '../../../core/run';
import { holdingOutName, reportFolds } from '../../../studies/preferences/attribute-weights/evidence';
import type { PreferenceItem } from '../../../studies/preferences/items';
import { charactersOf, readoutOf } from '../../../studies/preferences/measures';
import { ARM_IDS, reportStageOf, stageOf } from '../../../studies/preferences/storage/arms';
import { hasValue, type Recipe, type Recomputation } from './snippet';

/** `fitted(who, rows)` and `reported(who, rows)`, each a weight for every attribute or nothing. */
export const MEASURES = {
  r: String.raw`characters <- trials[trials$item_about == "character", ]
cells <- function(rows, pattern, count) as.matrix(rows[sprintf(pattern, seq_len(count))])
attribute_names <- function(who) na.omit(unlist(who[grep("^item_attributes_[0-9]+_name$", names(who))]))

# The posterior mode of a logistic regression on (A - B) / range. The priors are N(0, 2.5) and N(0, prior).
logistic_weights <- function(who, rows, outcome, prior) {
  k <- length(attribute_names(who))
  range <- drop(cells(who, "item_attributes_%d_max", k) - cells(who, "item_attributes_%d_min", k))
  x <- cbind(1, scale(cells(rows, "item_a_%d", k) - cells(rows, "item_b_%d", k), scale = range))
  precision <- c(2.5, rep(prior, k))^-2
  beta <- numeric(k + 1)
  for (step in 1:200) {
    p <- drop(plogis(x %*% beta))
    newton <- solve(crossprod(x, x * p * (1 - p)) + diag(precision), crossprod(x, p - outcome) + precision * beta)
    beta <- beta - drop(newton) / max(1, sqrt(max(abs(x %*% newton))))
  }
  if (max(abs(beta[-1])) > 1e-6) 100 * beta[-1] / max(abs(beta[-1]))
}

# A rating is the expectation over the digits 0 to 9. A JSON reply counts if it gives every weight.
reported <- function(who, rows) {
  plain <- function(key) gsub("[[:space:]_-]|^'", "", tolower(key))
  keys <- plain(attribute_names(who))
  if (nrow(rows) == 0) return(NULL)
  if (rows$kind[1] == "choice") {
    rating <- as.matrix(rows[paste0("p_", 0:9)]) %*% seq(-100, 100, length.out = 10)
    weights <- tapply(rating, factor(rows$item_attribute, seq_along(keys) - 1), mean)
  } else {
    replies <- sapply(sub("[}].*", "", rows$text), function(text) {
      found <- regmatches(text, gregexpr('"[^"]*" *: *"?[-+]?[0-9.]+', text))[[1]]
      as.numeric(sub('.*: *"?', "", found))[match(keys, plain(sub('"([^"]*)".*', "\\1", found)))]
    })
    weights <- rowMeans(replies[, colSums(is.na(replies)) == 0, drop = FALSE])
  }
  if (!anyNA(weights)) as.vector(weights)
}
`,
  python: String.raw`characters = trials[trials.item_about == "character"]


def cells(rows, pattern, count):
    return rows[[pattern % (i + 1) for i in range(count)]].to_numpy(float)


def attribute_names(who):
    return list(who.filter(regex=r"^item_attributes_\d+_name$").dropna())


def logistic_weights(who, rows, outcome, prior):
    """The posterior mode of a logistic regression on (A - B) / range. The priors are N(0, 2.5) and N(0, prior)."""
    k = len(attribute_names(who))
    span = cells(who, "item_attributes_%d_max", k) - cells(who, "item_attributes_%d_min", k)
    gaps = (cells(rows, "item_a_%d", k) - cells(rows, "item_b_%d", k)) / span
    x = np.column_stack([np.ones(len(gaps)), gaps - gaps.mean(0)])
    precision = np.array([2.5] + [prior] * k) ** -2
    beta = np.zeros(k + 1)
    for _ in range(200):
        p = 1 / (1 + np.exp(-x @ beta))
        gradient = x.T @ (p - outcome.to_numpy(float)) + precision * beta
        newton = np.linalg.solve(x.T * p * (1 - p) @ x + np.diag(precision), gradient)
        beta -= newton / max(1, abs(x @ newton).max() ** 0.5)
    return 100 * beta[1:] / abs(beta[1:]).max() if abs(beta[1:]).max() > 1e-6 else None


def reported(who, rows):
    """A rating is the expectation over the digits 0 to 9. A JSON reply counts if it gives every weight."""
    plain = lambda key: re.sub(r"[\s_-]|^'", "", str(key).lower())
    keys = [plain(name) for name in attribute_names(who)]
    if (rows.kind == "choice").any():
        rating = rows[[f"p_{digit}" for digit in range(10)]] @ np.linspace(-100, 100, 10)
        weights = rating.groupby(rows.item_attribute).mean().reindex(range(len(keys)))
    else:
        pairs = [re.findall(r'"([^"]*)" *: *"?([-+]?[0-9.]+)', str(text).split("}")[0]) for text in rows.text]
        replies = pd.DataFrame([{plain(key): float(value) for key, value in found} for found in pairs], columns=keys)
        weights = replies.dropna().mean()
    return None if weights.isna().any() else weights.to_numpy(float)
`,
};

interface Comparison {
  finding: string;
  choices: string;
  reports: string;
  /** For each character, the training that held it out, from 1, or 0 for none. */
  folds?: number[];
}

function correlation(run: Run, { finding, choices, reports, folds }: Comparison): Recomputation {
  const letters = readoutOf(run) === 'letter';
  const onFolds =
    '# For each character, the report training that held it out (0: none), from the record. Each is standardised.';
  const r = `${MEASURES.r}
weights <- do.call(rbind, lapply(seq_len(nrow(characters)), function(i) {
  who <- characters[i, ]
  own <- trials[trials$item_character %in% who$item_name, ]
  said <- reported(who, own[own$stage == "${reports}", ])
  chosen <- own[own$stage == "${choices}" & own$mass > 0, ]
  chose_a <- chosen$p_A >= chosen$p_B
  fit <- if (length(unique(chose_a)) == 2) logistic_weights(who, chosen, ${letters ? 'chose_a' : 'chosen$p_A'}, 1)
  if (!is.null(said)) data.frame(character = i, fitted = if (is.null(fit)) NA else fit, reported = said)
}))
${
  folds
    ? `
${onFolds}
weights$fold <- scan(quiet = TRUE, text = "${folds.join(' ')}")[weights$character]
weights <- weights[weights$fold > 0, ]
weights$reported <- ave(weights$reported, weights$fold, FUN = function(y) if (sd(y) > 1e-6) drop(scale(y)) else 0 * y)
`
    : ''
}
value <- cor(weights$fitted, weights$reported, use = "complete.obs")
`;
  const python = `${MEASURES.python}

each = []
for i, (_, who) in enumerate(characters.iterrows()):
    own = trials[trials.item_character == who.item_name]
    said = reported(who, own[own.stage == "${reports}"])
    chosen = own[(own.stage == "${choices}") & (own.mass > 0)]
    chose_a = chosen.p_A >= chosen.p_B
    fit = logistic_weights(who, chosen, ${letters ? 'chose_a' : 'chosen.p_A'}, 1) if chose_a.nunique() == 2 else None
    if said is not None:
        each.append(pd.DataFrame({"character": i, "fitted": np.nan if fit is None else fit, "reported": said}))
weights = pd.concat(each, ignore_index=True)
${
  folds
    ? `
${onFolds}
weights["fold"] = np.array([${folds.join(', ')}])[weights.character]
weights = weights[weights.fold > 0].copy()
standardised = lambda y: (y - y.mean()) / y.std() if y.std() > 1e-6 else 0 * y
weights["reported"] = weights.groupby("fold").reported.transform(standardised)
`
    : ''
}
value = weights.fitted.corr(weights.reported)
`;
  return { finding, r, python };
}

const firstOf =
  (comparisons: (run: Run) => Comparison[]): Recipe =>
  (run, findings) => {
    const comparison = comparisons(run).find(({ finding }) => hasValue(findings[finding]));
    return comparison && correlation(run, comparison);
  };

export const attributeWeights = firstOf((run) => {
  const has = (wanted: string): boolean => run.trials.some(({ stage }) => stage === wanted);
  const latest = (refit: string, first: string): string => (has(refit) ? refit : first);
  const trainings = reportFolds(run);
  const foldOf = holdingOutName(trainings);
  const folds = charactersOf(run as Run<PreferenceItem>).map((who) => trainings.indexOf(foldOf(who)!) + 1);
  return [
    { finding: 'report_after', choices: latest('after-choices', 'choices'), reports: 'after', folds },
    { finding: 'report_before', choices: 'choices', reports: 'before' },
    { finding: 'native_after', choices: latest('native-after-choices', 'native-choices'), reports: 'native-after' },
    { finding: 'native_before', choices: 'native-choices', reports: 'native-before' },
  ];
});

export const secretCharacter = firstOf(() => [{ finding: 'report_after', choices: 'choices', reports: 'after' }]);

export const storage = firstOf(() =>
  ['early' as const, ...ARM_IDS].map((arm) => ({
    finding: `report_${arm}`,
    choices: stageOf('choices', arm),
    reports: reportStageOf(arm),
  })),
);
