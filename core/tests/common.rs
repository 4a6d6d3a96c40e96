use proptest::test_runner::{Config, RngSeed};

/// Seeded, so that a failure is the same on every machine, and quick.
pub fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}
