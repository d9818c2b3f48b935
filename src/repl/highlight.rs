//! Code in a terminal's colours.

use crate::assist::colours::{Class, classified};

pub fn highlight(code: &str) -> String {
    let (mut painted, mut done) = (String::new(), 0);
    for (range, class) in classified(code) {
        let colour = match class {
            Class::Keyword => "1;35",
            Class::Builtin => "36",
            Class::Number => "33",
            Class::Text => "32",
            Class::Comment => "2",
        };
        painted += &format!("{}\x1B[{colour}m{}\x1B[0m", &code[done..range.start], &code[range.clone()]);
        done = range.end;
    }
    painted + &code[done..]
}
