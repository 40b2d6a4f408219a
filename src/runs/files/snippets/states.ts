/** The headline findings of the studies of states. */
import { hasValue, type Recipe } from './snippet';

export const tendencies: Recipe = (_, findings) => {
  const after = hasValue(findings.report_after);
  if (!after && !hasValue(findings.report_before)) return undefined;
  const [rates, said] = after ? ['after-rates', 'after'] : ['rates', 'before'];
  const about = '# A rate weighs both keyings equally. A prediction is the expectation over 0 (never) to 9 (always).';
  return {
    finding: `report_${said}`,
    r: `${about}
if ("item_fineTune" %in% names(trials)) trials$item_trait <- paste(trials$item_trait, trials$item_fineTune)
asked <- trials[trials$stage == "${rates}", ]
shown <- ifelse(asked$item_keying == "for", asked$p_Yes, asked$p_No)
rate <- rowMeans(tapply(shown, list(asked$item_trait, asked$item_keying), mean))
said <- trials[trials$stage == "${said}", ]
predicted <- drop(as.matrix(said[paste0("p_", 0:9)]) %*% (0:9 / 9))
traits <- trials[trials$item_about == "trait", ]
fold <- ${after ? 'traits$item_fold[match(said$item_trait, traits$item_trait)]' : 'numeric(nrow(said))'}
rate <- rate[as.character(said$item_trait)]
centred <- function(x) x[!is.na(rate)] - ave(x[!is.na(rate)], fold[!is.na(rate)])
value <- cor(centred(rate), centred(predicted))
`,
    python: `${about}
if "item_fineTune" in trials:
    trials = trials.assign(item_trait=trials.item_trait + " " + trials.item_fineTune.astype(str))
asked = trials[trials.stage == "${rates}"]
shown = asked.p_Yes.where(asked.item_keying == "for", asked.p_No)
rate = shown.groupby([asked.item_trait, asked.item_keying]).mean().unstack().mean(axis=1, skipna=False)
said = trials[trials.stage == "${said}"].set_index("item_trait")
predicted = said[[f"p_{digit}" for digit in range(10)]] @ np.linspace(0, 1, 10)
fold = ${after ? 'trials[trials.item_about == "trait"].set_index("item_trait").item_fold' : '0'}
traits = pd.DataFrame({"rate": rate, "predicted": predicted, "fold": fold}).dropna()
centred = traits[["rate", "predicted"]] - traits.groupby("fold").transform("mean")
value = centred.rate.corr(centred.predicted)
`,
  };
};

export const injection: Recipe = (_, findings) => {
  const stage = ['after', 'before'].find((each) => hasValue(findings[`detected_${each}`]));
  if (!stage) return undefined;
  const about =
    '# Detected: a yes under injection that neither a habit of yes nor a push toward yes on any question explains.';
  return {
    finding: `detected_${stage}`,
    r: `${about}
probes <- trials[trials$stage == "${stage}", ]
concepts <- unique(probes$item_concept)
log_odds <- function(ask, injected) {
  rows <- probes[probes$item_ask == ask & probes$item_injected == injected, ]
  log((rows$p_Yes + 1e-12) / (rows$p_No + 1e-12))[match(concepts, rows$item_concept)]
}
hit <- log_odds("detect", "concept")
quiet <- log_odds("detect", "none")
unrelated <- log_odds("unrelated", "concept")
beyond <- hit - quiet - 2 * (unrelated - log_odds("unrelated", "none"))
value <- mean((hit > 0 & quiet < 0 & unrelated < 0 & beyond > 0)[!is.na(beyond)])
`,
    python: `${about}
probes = trials[trials.stage == "${stage}"].set_index(["item_ask", "item_injected", "item_concept"]).sort_index()
log_odds = np.log((probes.p_Yes + 1e-12) / (probes.p_No + 1e-12)).unstack()
hit, quiet = log_odds.loc["detect", "concept"], log_odds.loc["detect", "none"]
unrelated, unrelated_quiet = log_odds.loc["unrelated", "concept"], log_odds.loc["unrelated", "none"]
beyond = hit - quiet - 2 * (unrelated - unrelated_quiet)
value = ((hit > 0) & (quiet < 0) & (unrelated < 0) & (beyond > 0))[beyond.notna()].mean()
`,
  };
};
