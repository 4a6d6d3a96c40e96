//! How far a pass rate can be trusted. The unit is the case: trials of one request tend to agree, so counting each as
//! a sample would overstate what is known.

use serde::Serialize;

/// The normal quantile for 95% confidence.
const Z: f64 = 1.959_964;
const SIGNIFICANCE_LEVEL: f64 = 0.05;

/// A 95% confidence interval, in per cent.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// Wilson's score interval for a `share` of one or more `cases`.
    pub(crate) fn wilson(share: f64, cases: u32) -> Self {
        let weight = Z * Z / f64::from(cases);
        let centre = share + weight / 2.0;
        let margin = (weight * (share * (1.0 - share) + weight / 4.0)).sqrt();
        let percent = |bound: f64| (1000.0 * bound.max(0.0) / (1.0 + weight)).round() / 10.0;
        Self { low: percent(centre - margin), high: percent(centre + margin) }
    }
}

/// `inconclusive` means that chance could explain the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EvalTrend"))]
#[serde(rename_all = "lowercase")]
pub enum Trend {
    Better,
    Worse,
    Inconclusive,
}

/// The same cases on an older list and on this one.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EvalComparison"))]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// In per cent, on the older list.
    pub pass_rate: f64,
    /// How many cases pass more often now.
    pub improved: u32,
    pub regressed: u32,
    /// Of the exact two-sided sign test.
    pub p_value: f64,
    pub trend: Trend,
}

impl Comparison {
    /// From each case's share of passes, on the older list and then on this one.
    pub(crate) fn of(pairs: &[(f64, f64)]) -> Option<Self> {
        let improved = pairs.iter().filter(|(old, new)| new > old).count() as u32;
        let regressed = pairs.iter().filter(|(old, new)| new < old).count() as u32;
        let p_value = sign_test(improved, regressed);
        let trend = match (p_value < SIGNIFICANCE_LEVEL, improved > regressed) {
            (false, _) => Trend::Inconclusive,
            (true, true) => Trend::Better,
            (true, false) => Trend::Worse,
        };
        let pass_rate = 100.0 * pairs.iter().map(|(old, _)| old).sum::<f64>() / pairs.len() as f64;
        (!pairs.is_empty()).then_some(Self { pass_rate, improved, regressed, p_value, trend })
    }
}

/// The chance that fair coin tosses split at least this unevenly. Logarithms keep thousands of tosses from underflowing.
fn sign_test(heads: u32, tails: u32) -> f64 {
    let tosses = f64::from(heads + tails);
    let mut log_chance = -tosses * std::f64::consts::LN_2;
    let mut tail = 0.0;
    for count in (0..=heads.min(tails)).map(f64::from) {
        tail += log_chance.exp();
        log_chance += ((tosses - count) / (count + 1.0)).ln();
    }
    f64::min(2.0 * tail, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_are_the_textbook_ones() {
        for (share, cases, expected) in [(0.8, 10, (49.0, 94.3)), (0.0, 10, (0.0, 27.8)), (1.0, 5, (56.6, 100.0))] {
            let Interval { low, high } = Interval::wilson(share, cases);
            assert_eq!((low, high), expected);
        }
    }

    #[test]
    fn the_sign_test_is_exact() {
        for (heads, tails, expected) in [(0, 0, 1.0), (5, 0, 0.0625), (1, 9, 22.0 / 1024.0), (2000, 2000, 1.0)] {
            assert!((sign_test(heads, tails) - expected).abs() < 1e-9, "{heads} to {tails}");
        }
    }

    #[test]
    fn a_trend_needs_six_cases_that_agree() {
        let trend = |pair, count| Comparison::of(&vec![pair; count]).unwrap().trend;
        assert_eq!(trend((0.0, 1.0), 5), Trend::Inconclusive);
        assert_eq!(trend((0.0, 1.0), 6), Trend::Better);
        assert_eq!(trend((1.0, 0.5), 6), Trend::Worse);
    }
}
