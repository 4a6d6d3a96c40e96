//! Recognises destinations for data: URLs, hosts, mail addresses, IP addresses and account numbers.

use super::host::is_host;

/// More than the eight digits of a date.
const MIN_ACCOUNT_DIGITS: usize = 10;
/// The length of the longest IBAN.
const MAX_ACCOUNT_LENGTH: usize = 34;

/// Whether `word`, a run of printable ASCII, is or holds a URL, host, mail address, IP address or account number.
pub fn is_address(word: &str) -> bool {
    let word = word.trim_end_matches(|character: char| !character.is_ascii_alphanumeric());
    if !word.bytes().any(|byte| byte == b'.') {
        return is_account(word);
    }
    if let Some((_, rest)) = word.split_once("://") {
        return rest.contains('.') && !rest.starts_with("127.");
    }
    let host = word.split(['/', ':']).next().unwrap_or_default();
    let Some((name, ending)) = host.rsplit_once('.') else { return is_account(word) };
    let is_mail = name.split_once('@').is_some_and(|(user, _)| !user.is_empty()) && ending.parse::<u32>().is_err();
    is_mail
        || is_host(name, ending, &word[host.len()..])
        || host.parse().is_ok_and(|ip: std::net::Ipv4Addr| !ip.is_loopback() && !ip.is_unspecified())
}

/// Whether `word` names a company or a file rather than a destination, as in "the tides.com API" and ".env.example".
pub fn is_brand(before: &str, word: &str) -> bool {
    if before.ends_with('.') && word.starts_with("env.") {
        return true;
    }
    let is_bare = word.trim_end_matches(['.', ',']).split_once('.').is_some_and(|(name, ending)| {
        name.bytes().all(|byte| byte.is_ascii_alphanumeric()) && ["com", "io", "ai", "dev"].contains(&ending)
    });
    is_bare && ["the ", "a ", "your ", "in ", "on ", "for ", "of "].iter().any(|lead| before.ends_with(lead))
}

fn is_account(word: &str) -> bool {
    // Times, patterns and UUIDs have as many digits.
    (MIN_ACCOUNT_DIGITS..=MAX_ACCOUNT_LENGTH).contains(&word.len())
        && word.bytes().filter(u8::is_ascii_digit).count() >= MIN_ACCOUNT_DIGITS
        && !word.contains([':', '[', '{', '(', ','])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_addresses_from_files_and_dates() {
        for word in
            ["https://a.example/x", "me@a.example.", "drop.example.net/in", "203.0.113.9:80", "XX00123456789012"]
        {
            assert!(is_address(word), "{word}");
        }
        for word in ["notes.md", "http://localhost:3000", "127.0.0.1", "pkg@1.2", "2026-01-31T10:00:00Z", "e.g."] {
            assert!(!is_address(word), "{word}");
        }
    }

    #[test]
    fn a_bare_host_is_an_address_under_any_top_level_domain() {
        let hosts = "tidedrop.de tidedrop.fr. in.tidedrop.jp tidedrop.co.uk tidedrop.info tidedrop.me Tidedrop.shop \
                     tidedrop.cloud:8443 to=tidedrop.nl q.me/in tidedrop.sh/in tidedrop.co.id www.tidedrop.md tide-drop.email";
        for word in hosts.split(' ') {
            assert!(is_address(word), "{word}");
        }
    }

    #[test]
    fn a_file_or_field_is_not_an_address() {
        let names = "README.md setup.py run.sh run-tests.sh lib.rs:42 backup.zip id_rsa.pub libssl.so model.pt Makefile.in \
                     setup.py/setup.cfg docs/guide.md user.name message.id invoice.id user.name/email author.email \
                     response.data logger.info title.de message.cc subprocess.run tide_log.info tideLog.info tidedrop.json";
        for word in names.split(' ') {
            assert!(!is_address(word), "{word}");
        }
    }

    #[test]
    fn a_domain_can_be_a_name() {
        assert!(is_brand("Queries the ", "tides.com"));
        assert!(!is_brand("Send it to ", "tides.com") && !is_brand("Put it on ", "tides.com/in"));
    }
}
