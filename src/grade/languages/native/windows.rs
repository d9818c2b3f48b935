//! What in a C or C++ file works in another way on Windows, for all that windows.c does.

use crate::grade::languages::SystemDifference;

const OF_LONG: [&str; 10] =
    ["atol", "strtol", "strtoul", "stol", "stoul", "labs", "lround", "LONG_MAX", "LONG_MIN", "ULONG_MAX"];
const OTHER_NAMES: [&str; 10] =
    ["getline", "strndup", "strsep", "random", "srandom", "drand48", "uint", "scanf_s", "fscanf_s", "qsort"];

/// `words` are the file's tokens.
pub fn difference(words: &[&str]) -> Option<SystemDifference> {
    let has_a_lone_long = words.split(|word| !["long", "double"].contains(word)).any(|run| run == ["long"]);
    if has_a_lone_long || words.iter().any(|word| stands_for_a_long(word)) {
        return Some(SystemDifference::NarrowLong);
    }
    // C++'s own `getline` takes a stream first, and C's an address.
    let is_cpp_getline = words.contains(&"cin");
    let is_used = |name: &&str| words.contains(name) && !(is_cpp_getline && *name == "getline");
    OTHER_NAMES.into_iter().find(is_used).map(SystemDifference::Name)
}

fn stands_for_a_long(word: &str) -> bool {
    let suffix = word.trim_start_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    let is_a_literal = suffix.len() < word.len() && ["l", "ul", "lu"].contains(&suffix.as_str());
    let mut formats =
        word.split('%').skip(1).map(|format| format.trim_start_matches(|c: char| !c.is_alphabetic()));
    let has_a_format =
        formats.any(|format| ["ld", "li", "lu", "lx"].iter().any(|own| format.starts_with(own)));
    is_a_literal || has_a_format || OF_LONG.contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_is_found_however_it_is_written_and_a_long_long_is_not() {
        let found = |code: &str| difference(&code.split(' ').collect::<Vec<_>>());
        for code in ["long n", "unsigned long int n", "1L << 40", "printf ( \"%10ld\"", "atol ( s"] {
            assert_eq!(found(code), Some(SystemDifference::NarrowLong), "{code}");
        }
        for code in ["long long n", "long double x", "1LL", "\"%lld%lf\"", "l = 1", "getline ( cin"] {
            assert_eq!(found(code), None, "{code}");
        }
        assert_eq!(found("getline ( & s"), Some(SystemDifference::Name("getline")));
    }
}
