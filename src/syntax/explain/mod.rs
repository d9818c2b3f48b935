//! Why a text is not a program, in a beginner's terms.
//!
//! pest gives the offset at which it stopped. Each explanation looks at the tokens round that
//! point for one family of mistakes; the first that recognises something wins, so they go from
//! the most telling to the most general.

mod blocks;
mod borrowings;
mod first_word;
mod habits;
mod indentation;
mod phrases;
mod scene;
mod spoken;
mod statements;
mod strays;
mod texts;

use scene::Scene;

use super::tokens::Kind;
use super::{Rule, code};
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::source::{SourceFile, Span};

type Explanation = fn(&Scene) -> Option<Diagnostic>;

/// Each explanation comes with the code of its problems, which never changes.
const EXPLANATIONS: [(Explanation, &str); 38] = [
    (borrowings::prompt, code::FOREIGN_SYMBOL),
    (borrowings::low_quotes, code::WRONG_QUOTES),
    (texts::broken_text, code::BAD_TEXT),
    (borrowings::file_without_da, code::UNBALANCED_BLOCKS),
    (borrowings::line_number, "numero-di-riga"),
    (borrowings::switch, code::SWITCH),
    (borrowings::other_else, code::FOREIGN_WORD),
    (borrowings::list_in_braces, "lista-tra-graffe"),
    (borrowings::dictionary_in_brackets, code::FOREIGN_SYMBOL),
    (phrases::range_as_arguments, code::FOREIGN_SYMBOL),
    (phrases::for_ever, code::FOREIGN_WORD),
    (phrases::repeat_until, code::FOREIGN_WORD),
    (phrases::assignment, code::FOREIGN_WORD),
    (phrases::between, code::FOREIGN_WORD),
    (texts::inner_quotes, code::MISSING_SEPARATOR),
    (borrowings::foreign_module, code::FOREIGN_WORD),
    (blocks::unbalanced_exercise, code::UNBALANCED_BLOCKS),
    (first_word::foreign_statement, code::FOREIGN_WORD),
    (spoken::comparison_in_words, code::FOREIGN_WORD),
    (habits::single_quotes, code::WRONG_QUOTES),
    (strays::split_operator, code::FOREIGN_SYMBOL),
    (statements::loop_header, code::WRONG_HEADER),
    (habits::foreign_symbol, code::FOREIGN_SYMBOL),
    (habits::braces_and_colons, code::FOREIGN_SYMBOL),
    (statements::bad_number, code::BAD_NUMBER),
    (spoken::operation_in_words, code::FOREIGN_WORD),
    (statements::reserved_word_as_name, code::RESERVED_WORD),
    (strays::word_on_the_wrong_line, "riga-spezzata"),
    (strays::wordy_header, code::WRONG_HEADER),
    (strays::call_without_parentheses, "chiamata-senza-parentesi"),
    (habits::foreign_word, code::FOREIGN_WORD),
    (statements::misplaced_equals, code::MISPLACED_EQUALS),
    (blocks::unclosed_bracket, "parentesi-sbilanciate"),
    (statements::missing_value, "valore-mancante"),
    (statements::declaration, "dichiarazione-sbagliata"),
    (statements::unfinished_header, code::WRONG_HEADER),
    (blocks::unbalanced_block, code::UNBALANCED_BLOCKS),
    (statements::missing_separator, code::MISSING_SEPARATOR),
];

pub fn failure(file: &SourceFile, offset: usize, expected: &[Rule]) -> Diagnostic {
    let scene = match Scene::new(file, offset, expected) {
        Ok(scene) => scene,
        Err(too_deep) => return too_deep,
    };
    let explained = EXPLANATIONS.iter().find_map(|(explain, code)| Some(explain(&scene)?.or_code(code)));
    explained.unwrap_or_else(|| unexpected(&scene).code(code::OTHER))
}

/// The block that, by its indentation, lacks a `fine` before `place`, in a text that parses anyway.
pub fn missing_end_before(file: &SourceFile, place: Span) -> Option<Diagnostic> {
    let scene = Scene::new(file, file.range(place).start, &[]).ok()?;
    blocks::missing_end(&scene).filter(|problem| !problem.also.is_empty())
}

/// The report of last resort, when no explanation recognises the mistake.
fn unexpected(scene: &Scene) -> Diagnostic {
    let problem = match scene.found.text.chars().next() {
        None | Some('\n') => error!("questa istruzione è rimasta a metà").label("qui manca qualcosa"),
        Some(c) if scene.found.kind == Kind::Symbol && !c.is_ascii_graphic() => {
            error!("il carattere `{c}` (U+{:04X}) non fa parte del linguaggio", c as u32)
                .help("toglilo, oppure mettilo in un testo tra virgolette")
        }
        _ => error!("`{}` non può stare qui", shortened(scene.found.text, 30))
            .help("toglilo, oppure controlla se subito prima manca qualcosa"),
    };
    problem.at(scene.gap())
}
