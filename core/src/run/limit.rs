//! Keeps a report's size in bounds when thousands of tools each break a rule many times.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Finding, Severity};

/// Findings of one rule that a report lists before it lists only the worst on each tool.
pub(super) const MAX_LISTED_PER_RULE: usize = 10_000;

/// One report's count of findings.
#[derive(Default)]
pub struct FindingLimit {
    listed: FxHashMap<&'static str, usize>,
    unlisted: usize,
}

impl FindingLimit {
    /// What to list of one tool's findings. The worst of each rule always stays, so no gate's verdict depends on this.
    pub fn apply(&mut self, mut findings: Vec<Finding>) -> Vec<Finding> {
        let mut worst: FxHashMap<&str, Severity> = FxHashMap::default();
        for finding in findings.iter().filter(|finding| self.is_over_limit(finding)) {
            let severity = worst.entry(finding.rule.code).or_insert(finding.severity);
            *severity = finding.severity.max(*severity);
        }
        let found = findings.len();
        findings.retain(|finding| {
            let code = finding.rule.code;
            !self.is_over_limit(finding) || (worst.get(code) == Some(&finding.severity) && worst.remove(code).is_some())
        });
        self.unlisted += found - findings.len();
        for finding in &findings {
            *self.listed.entry(finding.rule.code).or_default() += 1;
        }
        findings
    }

    pub fn unlisted(&self) -> u32 {
        self.unlisted as u32
    }

    fn is_over_limit(&self, finding: &Finding) -> bool {
        self.listed.get(finding.rule.code).is_some_and(|&listed| listed >= MAX_LISTED_PER_RULE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Payload;
    use crate::registry;
    use Severity::*;

    fn listed(limit: &mut FindingLimit, found: &[(usize, Severity)]) -> Vec<Severity> {
        let finding = |&(rule, severity): &(usize, Severity)| Finding {
            rule: registry::all().nth(rule).unwrap(),
            severity,
            offset: 0,
            problem: Default::default(),
            payload: Payload::default(),
        };
        limit.apply(found.iter().map(finding).collect()).iter().map(|finding| finding.severity).collect()
    }

    #[test]
    fn a_flood_hides_neither_a_tools_worst_finding_nor_another_rule() {
        let mut limit = FindingLimit::default();
        assert_eq!(listed(&mut limit, &vec![(0, Low); MAX_LISTED_PER_RULE]).len(), MAX_LISTED_PER_RULE);
        assert_eq!(limit.unlisted(), 0);

        let next = [(0, Low), (0, Critical), (1, Medium), (0, Critical), (1, Low)];
        assert_eq!(listed(&mut limit, &next), [Critical, Medium, Low]);
        assert_eq!(limit.unlisted(), 2);
    }
}
