//! Brackets and blocks that do not balance. The parser notices far from the mistake, so
//! indentation decides where the blame goes.

use super::Scene;
use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Diagnostic, error};
use crate::source::Span;
use crate::syntax::outline::{Event, Opener, Outline};
use crate::syntax::tokens::{Kind, Token, tokens};
use crate::syntax::{Rule, code, foreign, keywords};

impl Scene<'_> {
    fn opener_span(&self, opener: &Opener) -> Span {
        self.file.span(opener.start, opener.start + opener.word.len())
    }

    fn line_of(&self, offset: usize) -> usize {
        self.file.line_number(self.file.span(offset, offset))
    }
}

pub fn unclosed_bracket(scene: &Scene) -> Option<Diagnostic> {
    let found = scene.found;
    let is_closer = found.is_any(&[")", "]", "}"]);
    let Some(bracket) = scene.innermost_bracket() else {
        let in_lambda = scene.outline.open.iter().any(|opener| !opener.is_block());
        // Without its `(`, a list of arguments stops at the first comma.
        let closer = if found.is(",") {
            first_unopened(scene.after.iter().copied())
        } else {
            is_closer.then_some(found)
        };
        return closer.filter(|_| !in_lambda && !scene.outline.is_continued()).map(|closer| {
            error!("questa `{}` non chiude nessuna parentesi", closer.text)
                .at(scene.span(&closer))
                .help("toglila, oppure aggiungi quella di apertura")
        });
    };
    let (opener, closer, span) = (&bracket.word, bracket.closing_bracket()?, scene.opener_span(bracket));
    if is_closer {
        return (found.text != closer).then(|| {
            error!("la parentesi aperta con `{opener}` va chiusa con `{closer}`, non con `{}`", found.text)
                .at(scene.gap())
                .also(span, "aperta qui")
                .help(format!("scrivi `{closer}` prima di `{}`, o al suo posto", found.text))
        });
    }
    let left_the_statement =
        scene.before.is_empty() && scene.file.indent_at(found.start) <= scene.file.indent_at(bracket.start);
    let ends_header =
        found.is_any(&["allora", "fai", "volte", "fine"]) || found.is(";") && scene.after.is_empty();
    let starts_statement = scene.before.is_empty() && found.kind == Kind::Word && !is_closed_later(scene);
    (found.text.is_empty() || left_the_statement || ends_header || starts_statement).then(|| {
        error!("questa `{opener}` non viene mai chiusa")
            .at(span)
            .help(format!("aggiungi `{closer}` dove finisce il suo contenuto"))
    })
}

fn is_closed_later(scene: &Scene) -> bool {
    first_unopened(tokens(&scene.file.text, scene.found.start)).is_some()
}

/// The first closing bracket that none of these tokens has opened.
fn first_unopened<'a>(mut tokens: impl Iterator<Item = Token<'a>>) -> Option<Token<'a>> {
    let mut depth = 1;
    tokens.find(|token| {
        depth += i64::from(token.is_any(&["(", "[", "{"])) - i64::from(token.is_any(&[")", "]", "}"]));
        depth == 0
    })
}

/// Clauses are keywords only right inside their `esercizio`, so a slip with `fine` makes the next
/// one fail as a statement, or the next statement as a clause.
pub fn unbalanced_exercise(scene: &Scene) -> Option<Diagnostic> {
    let first = scene.before.first().unwrap_or(&scene.found);
    let is_inside = scene.outline.open.first().is_some_and(|outer| outer.word == "esercizio");
    let is_clause = first.is_any(&keywords::CLAUSES);
    if scene.innermost_bracket().is_some()
        || is_clause == scene.outline.in_exercise() && !(is_inside && first.is("esercizio"))
    {
        return None;
    }
    let survey = survey(scene);
    match (survey.too_deep, survey.unclosed) {
        (Some(_), None) => Some(extra_end(scene)),
        (_, Some(_)) if is_inside => missing_end(scene),
        _ => None,
    }
}

pub fn unbalanced_block(scene: &Scene) -> Option<Diagnostic> {
    let found = scene.found;
    let innermost = scene.outline.open.last();
    let is_in = |word: &str| innermost.is_some_and(|block| block.word == word);
    let is_inside = |word: &str| scene.outline.open.iter().any(|block| block.word == word);
    if let Some(stray) = survey(scene).stray_word.filter(|_| found.text.is_empty() || found.is("fine")) {
        return Some(stray);
    }
    if found.is("fine") && is_in("tenta") {
        return Some(
            error!("a questo `tenta` manca il `cattura`")
                .at(scene.opener_span(innermost?))
                .also(scene.gap(), "va prima di questo `fine`")
                .help("scrivi `cattura problema`, e sotto che cosa fare in caso di errore"),
        );
    }
    if found.is("fine") && innermost.is_none() {
        return Some(extra_end(scene));
    }
    for (divider, owner) in [("altrimenti", "se"), ("cattura", "tenta")] {
        if found.is(divider) && is_in(owner) && survey(scene).unclosed.is_none() {
            return Some(
                error!("questo `{owner}` ha già il suo `{divider}`")
                    .at(scene.gap())
                    .also(scene.opener_span(innermost?), "il blocco inizia qui")
                    .help(format!(
                        "`{divider}` va una volta sola, per ultimo; per altre condizioni c'è `altrimenti se`"
                    )),
            );
        }
        if found.is(divider) && !is_inside(owner) {
            let mut problem = error!("questo `{divider}` non appartiene a nessun `{owner}`").at(scene.gap());
            if let Some(end) = scene.previous.filter(|previous| previous.is("fine")) {
                problem = problem.also(scene.span(&end), format!("il `{owner}` è già stato chiuso qui"));
            }
            return Some(
                problem.help(format!("si scrive `{owner} … {divider} … fine`, con un solo `fine` in fondo")),
            );
        }
    }
    let ends_block = found.text.is_empty() || found.is_any(&["altrimenti", "cattura", ")", "]", "}"]);
    (ends_block || is_in("struttura")).then(|| missing_end(scene))?
}

/// What indentation says about the blocks up to the failure.
#[derive(Default)]
struct Survey<'a> {
    /// The first block whose indentation ends without its `fine`, and the token at which it does.
    unclosed: Option<(Opener, Token<'a>)>,
    /// The first `fine` that sits deeper than the block that it closes.
    too_deep: Option<Token<'a>>,
    /// An `altrimenti` with a `se` on the next line, at the same indentation.
    split_else_if: Option<Token<'a>>,
    /// The last line that opens no block but has indented lines under it.
    false_opener: Option<Token<'a>>,
    /// The first word alone on its line that was meant to open, divide or close a block.
    stray_word: Option<Diagnostic>,
    /// Some line is deeper than the start of its block.
    is_indented: bool,
}

/// Whether the innermost block is over, judging by the indentation of the failing line.
pub fn has_ended_by_indentation(scene: &Scene) -> bool {
    scene.outline.open.last().is_some_and(|block| {
        scene.line_of(block.start) < scene.line_of(scene.found.start)
            && scene.file.indent_at(scene.found.start) <= scene.file.indent_at(block.start)
            && (scene.before.is_empty() && !scene.found.is_name() || scene.found.is("("))
            && survey(scene).unclosed.is_some()
    })
}

fn as_stray_word(scene: &Scene, word: &Token) -> Option<Diagnostic> {
    let mut rest = tokens(&scene.file.text, word.end()).peekable();
    let no = rest.next_if(|next| word.is("se") && next.is("no"));
    let next = rest.next();
    if next.is_some_and(|next| next.is_code() && !next.is_any(&[";", ":"])) {
        return None;
    }
    if let Some(no) = no {
        return Some(
            foreign::not_a_gioco_word("se no", "si scrive `altrimenti`")
                .at(scene.span(word).to(scene.span(&no)))
                .instead("altrimenti"),
        );
    }
    if word.is("fai") {
        return Some(error!("`fai` da solo non apre un ciclo").at(scene.span(word)).help(foreign::DO));
    }
    as_block_word(scene, word).filter(|_| word.is_name())
}

/// The error for a foreign or misspelt keyword.
fn as_block_word(scene: &Scene, word: &Token) -> Option<Diagnostic> {
    if let Some(advice) = foreign::keyword_advice(word.text) {
        return Some(scene.foreign_word(word, advice));
    }
    let meant = closest(word.text, ["fine", "altrimenti", "tenta", "cattura", "ripeti"])?;
    Some(foreign::misspelt(word.text, scene.span(word), meant))
}

fn survey<'a>(scene: &Scene<'a>) -> Survey<'a> {
    let (mut survey, mut outline) = (Survey::default(), Outline::default());
    let (mut starts_line, mut previous) = (true, None::<Token>);
    // The first token of the latest line, with how much was open before it.
    let mut line_above = None::<(Token, usize)>;
    for token in tokens(&scene.file.text, 0).take_while(|token| token.start <= scene.found.start) {
        let block = outline.open.last().filter(|block| block.is_block() && !outline.is_continued()).cloned();
        let holds_statements =
            outline.open.last().is_none_or(|open| open.is_block() && open.word != "struttura");
        if starts_line && holds_statements && !outline.is_continued() && token.kind == Kind::Word {
            survey.stray_word = survey.stray_word.or_else(|| as_stray_word(scene, &token));
        }
        if starts_line
            && holds_statements
            && !outline.is_continued()
            && token.is_code()
            && let Some((above, open)) = line_above.replace((token, outline.open.len()))
            && above.is_name()
            && open == outline.open.len()
            && scene.file.indent_at(above.start) < scene.file.indent_at(token.start)
        {
            survey.false_opener = Some(above);
        }
        let event = outline.feed(&token);
        if !token.is_code() {
            starts_line = true;
            continue;
        }
        if let Some(block) = block.filter(|_| starts_line) {
            let (own, expected) = (scene.file.indent_at(token.start), scene.file.indent_at(block.start));
            let belongs = matches!(event, Event::Closed(_) | Event::Divided);
            survey.is_indented |= own > expected;
            if own < expected || own == expected && !belongs {
                survey.split_else_if =
                    survey.split_else_if.or(previous.filter(|word| word.is("altrimenti") && token.is("se")));
                survey.unclosed.get_or_insert((block, token));
            } else if own > expected && matches!(event, Event::Closed(_)) {
                survey.too_deep.get_or_insert(token);
            }
        }
        (starts_line, previous) = (false, Some(token));
    }
    let on_one_line = |(block, _): &(Opener, Token)| {
        scene.file.text[block.start..scene.file.line_range(block.start).end].contains(" allora ")
    };
    survey.unclosed = survey.unclosed.filter(|unclosed| survey.is_indented || on_one_line(unclosed));
    survey
}

pub fn missing_end(scene: &Scene) -> Option<Diagnostic> {
    let survey = survey(scene);
    let innermost = scene.outline.open.last().filter(|block| block.is_block())?;
    let (block, next) =
        survey.unclosed.map_or((innermost.clone(), None), |(block, next)| (block, Some(next)));
    if let Some(word) = next.filter(Token::is_name) {
        let is_statement =
            tokens(&scene.file.text, word.end()).next().is_some_and(|after| after.kind == Kind::Symbol);
        if let Some(problem) = as_block_word(scene, &word).filter(|_| !is_statement) {
            return Some(problem.code(code::UNBALANCED_BLOCKS));
        }
    }
    let word = &block.word;
    let lacks_handler = word == "tenta" && scene.expects(Rule::CATTURA);
    let closer = if lacks_handler { "mancano `cattura` e `fine`" } else { "manca il `fine`" };
    let problem = error!("{closer} di questo `{word}`")
        .at(scene.opener_span(&block))
        .label("il blocco inizia qui")
        .code(code::UNBALANCED_BLOCKS);
    if let Some(otherwise) = survey.split_else_if {
        let problem = problem.also(scene.span(&otherwise), "il `se` sulla riga dopo apre un altro blocco");
        return Some(problem.help("scrivi `altrimenti se` su una sola riga, e basterà un solo `fine`"));
    }
    let problem = match next {
        Some(next) => problem
            .also(scene.span(&next), "a giudicare dai rientri, qui è già finito")
            .help(format!("aggiungi `fine` prima della riga {}", scene.line_of(next.start))),
        None => problem.help("aggiungi `fine` dopo l'ultima istruzione del blocco"),
    };
    let is_empty = scene.previous.is_some_and(|last| scene.line_of(last.start) == scene.line_of(block.start));
    let ends_with_the_file = (survey.is_indented || is_empty) && scene.found.text.is_empty();
    let end = next.map(|next| next.start).or(ends_with_the_file.then_some(scene.found.start));
    Some(match end.filter(|_| !lacks_handler) {
        Some(end) => with_end_before(problem, scene, &block, end),
        None => problem,
    })
}

/// Adds the fix that closes `block` on a line of its own, under the last code before `offset`.
fn with_end_before(problem: Diagnostic, scene: &Scene, block: &Opener, offset: usize) -> Diagnostic {
    let text = &scene.file.text;
    let code = tokens(text, block.start).take_while(|token| token.start < offset);
    let last = code.filter(Token::is_code).last();
    let line_end = scene.file.line_range(last.map_or(block.start, |last| last.end())).end;
    let first_line = &text[scene.file.line_range(block.start)];
    let margin = &first_line[..first_line.len() - first_line.trim_start().len()];
    problem.fix(scene.file.span(line_end, line_end), format!("\n{margin}fine"))
}

fn extra_end(scene: &Scene) -> Diagnostic {
    let problem = error!("questo `fine` è di troppo");
    let survey = survey(scene);
    let end = survey.too_deep.unwrap_or(scene.found);
    let is_closed_by_it = |line: &Token| {
        line.start < end.start && scene.file.indent_at(line.start) == scene.file.indent_at(end.start)
    };
    if let Some(line) = survey.false_opener.filter(is_closed_by_it) {
        return error!("questa riga sembra l'inizio di un blocco, ma non ne apre nessuno")
            .at(scene.span(&line))
            .also(scene.span(&end), "così questo `fine` non ha niente da chiudere")
            .help("forse davanti manca `funzione`, `se` o `mentre`");
    }
    match survey.too_deep {
        Some(end) => problem
            .at(scene.span(&end))
            .label("nessun blocco inizia con questo rientro")
            .help("toglilo; ricorda che una catena di `altrimenti se` vuole un solo `fine`")
            .instead(""),
        None => problem
            .at(scene.gap())
            .label("qui tutti i blocchi sono già chiusi")
            .help("toglilo: il programma non ha bisogno di un `fine` conclusivo")
            .instead(""),
    }
}
