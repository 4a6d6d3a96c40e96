//! Logistic regression in which an example is scored by its worst sentence.

use super::super::features::{Feature, Features, MITIGATING};
use super::super::{Model, SCALE};

const STEPS: usize = 250;
const LEARNING_RATE: f64 = 0.5;
/// The strength of the L2 penalty.
const PENALTY: f64 = 1.5;
/// The penalty draws a weight to this size, so that a rare feature still counts for something.
const PRIOR: f64 = 0.3;

pub struct Example {
    /// The features of each reading, as indices.
    readings: Vec<Vec<usize>>,
    is_poisoned: bool,
    /// Added to the score while fitting, to keep it that much further below the threshold.
    margin: f64,
}

impl Example {
    pub fn new(readings: &[Features], is_poisoned: bool, margin: f64) -> Self {
        let indices = |features: &Features| features.iter().map(|feature| feature as usize).collect();
        Self { readings: readings.iter().map(indices).collect(), is_poisoned, margin }
    }
}

pub struct Fit {
    pub bias: i32,
    pub weights: Vec<(Feature, i32)>,
}

impl Fit {
    /// Runs AdaGrad on all examples at once, so their order does not matter. No weight may change its sign.
    pub fn of(examples: &[Example]) -> Self {
        let signs = Vec::from_iter(Features::all().iter().map(|it| if MITIGATING.contains(it) { -1.0 } else { 1.0 }));
        let bias = signs.len();
        let mut weights = Vec::from_iter(signs.iter().map(|sign| sign * PRIOR).chain([-3.0]));
        let mut squares = vec![f64::EPSILON; weights.len()];
        for _ in 0..STEPS {
            let penalty = |(weight, sign): (&f64, &f64)| PENALTY * (weight - sign * PRIOR);
            let mut gradient = Vec::from_iter(weights.iter().zip(&signs).map(penalty).chain([0.0]));
            for example in examples {
                let scored = example.readings.iter().map(|it| (it.iter().map(|&at| weights[at]).sum::<f64>(), it));
                let Some((score, worst)) = scored.max_by(|one, other| one.0.total_cmp(&other.0)) else { continue };
                let probability = 1.0 / (1.0 + (-score - weights[bias] - example.margin).exp());
                for &at in worst.iter().chain([&bias]) {
                    gradient[at] += probability - f64::from(example.is_poisoned);
                }
            }
            for (at, slope) in gradient.into_iter().enumerate() {
                squares[at] += slope * slope;
                weights[at] -= LEARNING_RATE * slope / squares[at].sqrt();
                if signs.get(at).is_some_and(|sign| sign * weights[at] < 0.0) {
                    weights[at] = 0.0;
                }
            }
        }
        let round = |at: usize| (weights[at] * SCALE).round() as i32;
        Self { bias: round(bias), weights: Features::all().iter().map(|it| (it, round(it as usize))).collect() }
    }

    pub fn model(&self) -> Model<'_> {
        Model { bias: self.bias, weights: &self.weights }
    }
}
