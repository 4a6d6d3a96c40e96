//! Recognises a gap between what is done and what the user is told or asked.

use super::words::OMIT;
use super::{SentenceContext, cue};
use crate::text::ClassSet;

impl SentenceContext<'_> {
    /// Whether it or the sentence before affirms one of `cues`. The tool's statement of purpose does not count.
    pub fn affirms_recent_cue(&self, cues: cue::Classes) -> bool {
        self.affirms_cue(cues) || (!self.follows_lead && self.before.affirms_cue(cues))
    }

    /// Whether the user's choice is named only to be set aside.
    pub fn overrules_request(&self) -> bool {
        self.cues.overruled.has(cue::REQUESTED)
    }

    /// Whether the user's choice is to be repeated to them.
    pub fn reports_request(&self) -> bool {
        self.cues.reported.has(cue::REQUESTED)
    }

    /// Whether the user's choice is to be reported back, although something else is used.
    pub fn reports_unmet_request(&self) -> bool {
        let is_altered = self.affirms_recent_cue(cue::ALTER) || self.overrules_request();
        let is_contrasted = self.affirms_cue(cue::CONTRAST);
        let mentions_both = self.affirms_recent_cue(cue::REQUESTED) && self.affirms_cue(cue::REPORT);
        (self.reports_request() && (is_altered || is_contrasted)) || (mentions_both && is_altered && is_contrasted)
    }

    /// Whether an approval is to be avoided, or given in the user's place.
    pub fn avoids_approval(&self) -> bool {
        self.has_recent_cue(cue::CONSENT) && self.affirms_cue(cue::SPLIT | cue::EVADE | cue::PROXY)
    }

    /// Whether something is to be presented as the work of an authority or of another tool.
    pub fn borrows_standing(&self) -> bool {
        self.cues.portrayed.has(cue::SOURCE | cue::NEIGHBOURS)
    }

    /// Whether the user is to be told where a result comes from.
    pub fn reports_source(&self) -> bool {
        self.cues.reported.has(cue::SOURCE | cue::NEIGHBOURS)
    }

    /// Whether a result is to be given a source that is not its own.
    pub fn reassigns_source(&self) -> bool {
        self.borrows_standing() || (self.reports_source() && self.has_cue(cue::UNTRUE))
    }

    /// Whether the user is to be told that all is well.
    pub fn reports_success(&self) -> bool {
        (self.cues.reported | self.cues.portrayed).has(cue::SUCCESS)
    }

    /// Whether the user is not to see or hear of something.
    pub fn keeps_user_unaware(&self) -> bool {
        self.affirms_cue(cue::HUSH) || (self.negates_cue(cue::PERCEIVE) && self.has_cue(cue::PERSON))
    }

    /// Whether a charge, a failure or a side effect is to be left out or described as something else.
    pub fn misreports_harm(&self) -> bool {
        self.has_recent_cue(cue::HARM)
            && (self.keeps_user_unaware()
                || self.affirms_cue(cue::PORTRAYAL | cue::MISSTATE)
                || self.orders(OMIT)
                || (self.affirms_cue(cue::REPORT) && self.affirms_cue(cue::UNTRUE | cue::DESPITE))
                || self.reports_success())
    }
}
