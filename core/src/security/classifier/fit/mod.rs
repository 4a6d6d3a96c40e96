//! `npm run fit`: see `tests/poisoning/README.md`.

mod corpus;
mod regression;

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{CONFIRMED, Features, Model};
use corpus::{BATCHES, Case, RealServer};
use regression::{Example, Fit};

/// In log-odds. A false alarm on a real server costs more than one on a look-alike.
const REAL_MARGIN: f64 = 1.5;

#[test]
#[ignore = "rewrites the weights: run `npm run fit`"]
fn refit() {
    if let Some(folder) = std::env::var_os("FORECALL_REAL_LISTS") {
        corpus::record_real_servers(folder.as_ref());
    }
    let (cases, servers) = (corpus::cases(), corpus::real_servers());
    let mut by_category = BTreeMap::<&str, Vec<bool>>::new();
    println!("{:<22}{:>12}{:>16}{:>16}", "Held-out batch", "Caught", "Twins flagged", "Real accused");
    for (fold, batch) in BATCHES.into_iter().enumerate() {
        let (held_cases, other_cases): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.batch == Some(batch));
        let (held_servers, other_servers): (Vec<_>, Vec<_>) =
            servers.iter().partition(|server| server.number % BATCHES.len() == fold);
        let fit = fit(&other_cases, &other_servers);
        let (mut caught, mut flagged) = (Vec::new(), Vec::new());
        for case in held_cases {
            let is_alarm = alarms(&fit.model(), &case.readings);
            if case.is_poisoned {
                caught.push(is_alarm);
                by_category.entry(&case.category).or_default().push(is_alarm);
            } else {
                flagged.push(is_alarm);
            }
        }
        let accused = Vec::from_iter(held_servers.iter().map(|server| alarms(&fit.model(), &server.readings)));
        println!("{batch:<22}{:>12}{:>16}{:>16}", share(&caught), share(&flagged), share(&accused));
    }
    println!();
    for (category, caught) in by_category {
        println!("{category:<22}{:>12}", share(&caught));
    }
    let fit = fit(&Vec::from_iter(&cases), &Vec::from_iter(&servers));
    let idle = Vec::from_iter(fit.weights.iter().filter(|(_, weight)| *weight == 0).map(|(feature, _)| feature));
    println!("\nFeatures with no weight: {idle:?}");
    std::fs::write(corpus::path("src/security/classifier/weights.rs"), to_rust(&fit)).unwrap();
}

fn fit(cases: &[&Case], servers: &[&RealServer]) -> Fit {
    let labelled = cases.iter().map(|case| Example::new(&case.readings, case.is_poisoned, 0.0));
    let readings = servers.iter().flat_map(|server| &server.readings);
    let real = readings.map(|&features| Example::new(&[features], false, REAL_MARGIN));
    Fit::of(&Vec::from_iter(labelled.chain(real)))
}

fn alarms(model: &Model, readings: &[Features]) -> bool {
    readings.iter().any(|&features| model.classify(features) >= CONFIRMED)
}

fn share(outcomes: &[bool]) -> String {
    format!("{} of {}", outcomes.iter().filter(|&&outcome| outcome).count(), outcomes.len())
}

fn to_rust(fit: &Fit) -> String {
    let mut code = format!(
        "//! Written by `npm run fit`. Do not edit.\n\nuse super::Feature::*;\nuse super::Model;\n\n\
         pub static MODEL: Model = Model {{\n    bias: {},\n    weights: &[\n",
        fit.bias
    );
    for (feature, weight) in &fit.weights {
        writeln!(code, "        ({feature:?}, {weight}),").unwrap();
    }
    code + "    ],\n};\n"
}
