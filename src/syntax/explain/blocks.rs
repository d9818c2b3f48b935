//! Brackets and blocks that do not balance. The parser notices far from the mistake, so
//! indentation decides where the blame goes.

use super::indentation::{Survey, as_block_word};
use super::scene::Scene;
use super::spoken::COMPARISONS;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::outline::Opener;
use crate::syntax::tokens::{Kind, Token, tokens};
use crate::syntax::{Rule, code, keywords};

pub fn unclosed_bracket(scene: &Scene) -> Option<Diagnostic> {
    let found = scene.found;
    let Some(bracket) = scene.innermost_bracket() else { return unopened_bracket(scene) };
    let (opener, closer, span) = (&bracket.word, bracket.closing_bracket()?, scene.opener_span(bracket));
    if found.is_closing_bracket() {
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
        found.is_any(&["allora", "fai", "volte", "fine"]) || (found.is(";") && scene.after.is_empty());
    let starts_statement = scene.before.is_empty() && found.kind == Kind::Word && !is_closed_later(scene);
    (scene.at_file_end() || left_the_statement || ends_header || starts_statement).then(|| {
        error!("questa `{opener}` non viene mai chiusa").at(span).help(format!(
            "aggiungi `{closer}` dopo l'ultima cosa che deve contenere, di solito in fondo alla riga"
        ))
    })
}

fn unopened_bracket(scene: &Scene) -> Option<Diagnostic> {
    if scene.outline.has_open_bracket() || scene.outline.is_continued() {
        return None;
    }
    // Without its `(`, a list of arguments stops at the first comma.
    let closer = if scene.found.is(",") {
        first_unopened(scene.after.iter().copied())?
    } else {
        Some(scene.found).filter(Token::is_closing_bracket)?
    };
    let problem = error!("questa `{}` non chiude nessuna parentesi", closer.text).at(scene.span(&closer));
    Some(problem.help("toglila, oppure aggiungi quella di apertura"))
}

fn is_closed_later(scene: &Scene) -> bool {
    first_unopened(tokens(&scene.file.text, scene.found.start)).is_some()
}

/// The first closing bracket that none of these tokens has opened.
fn first_unopened<'a>(mut tokens: impl Iterator<Item = Token<'a>>) -> Option<Token<'a>> {
    let mut depth = 1;
    tokens.find(|token| {
        depth += token.depth_change();
        depth == 0
    })
}

/// Clauses are keywords only right inside their `esercizio`, so a slip with `fine` makes the next
/// one fail as a statement, or the next statement as a clause.
pub fn unbalanced_exercise(scene: &Scene) -> Option<Diagnostic> {
    let first = scene.before.first().unwrap_or(&scene.found);
    let is_inside = scene.outline.enclosing_exercise().is_some();
    let is_clause = first.is_any(&keywords::CLAUSES);
    let is_nested_exercise = is_inside && first.is("esercizio");
    let is_out_of_place = is_clause != scene.outline.in_exercise() || is_nested_exercise;
    if scene.in_brackets() || !is_out_of_place {
        return None;
    }
    let survey = Survey::of(scene);
    match (survey.too_deep, survey.unclosed) {
        (Some(_), None) => Some(extra_end(scene)),
        (_, Some(_)) if is_inside => missing_end(scene),
        _ => None,
    }
}

pub fn unbalanced_block(scene: &Scene) -> Option<Diagnostic> {
    let found = scene.found;
    let innermost = scene.outline.open.last();
    let (outline, survey) = (&scene.outline, Survey::of(scene));
    if let Some(stray) = survey.stray_word.filter(|_| scene.at_file_end() || found.is("fine")) {
        return Some(stray);
    }
    if found.is("fine") && outline.is_right_inside("tenta") {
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
        if found.is(divider) && outline.is_right_inside(owner) && survey.unclosed.is_none() {
            if let Some(problem) = otherwise_with_condition(scene, innermost?) {
                return Some(problem);
            }
            return Some(
                error!("questo `{owner}` ha già il suo `{divider}`")
                    .at(scene.gap())
                    .also(scene.opener_span(innermost?), "il blocco inizia qui")
                    .help(format!(
                        "`{divider}` va una volta sola, per ultimo; per altre condizioni c'è `altrimenti se`"
                    )),
            );
        }
        if found.is(divider) && !outline.is_anywhere_inside(owner) {
            let mut problem = error!("questo `{divider}` non appartiene a nessun `{owner}`").at(scene.gap());
            if let Some(end) = scene.previous.filter(|previous| previous.is("fine")) {
                problem = problem.also(scene.span(&end), format!("il `{owner}` è già stato chiuso qui"));
            }
            return Some(
                problem.help(format!("si scrive `{owner} … {divider} … fine`, con un solo `fine` in fondo")),
            );
        }
    }
    let ends_block = scene.at_file_end() || found.is_any(&["altrimenti", "cattura", ")", "]", "}"]);
    if ends_block || outline.is_right_inside("struttura") { missing_end(scene) } else { None }
}

/// `altrimenti voto >= 6`, earlier in the block. It parses, as a statement after `altrimenti`.
fn otherwise_with_condition(scene: &Scene, block: &Opener) -> Option<Diagnostic> {
    let earlier: Vec<Token> = tokens(&scene.file.text[..scene.found.start], block.start).collect();
    let mut lines = earlier.split(|token| token.kind == Kind::LineEnd).rev();
    let [otherwise, condition @ ..] =
        lines.find(|line| line.first().is_some_and(|first| first.is("altrimenti")))?
    else {
        return None;
    };
    let mut depth = 0;
    let compares = |token: &Token| {
        depth += token.depth_change();
        depth == 0 && token.is_any(&COMPARISONS)
    };
    let is_a_condition = condition.iter().any(compares)
        && !condition.iter().any(|token| token.is_any(&["se", "=", "restituisci"]));
    is_a_condition.then(|| {
        error!("`altrimenti` da solo non ha una condizione")
            .at(scene.span(otherwise))
            .help("per un'altra condizione scrivi `altrimenti se`")
            .fix(scene.span(otherwise).after(), " se")
    })
}

pub fn missing_end(scene: &Scene) -> Option<Diagnostic> {
    let survey = Survey::of(scene);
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
    if let Some(name) = repeated_header(scene, &block) {
        return Some(problem.help(format!(
            "questa funzione c'è già: per chiamarla togli `funzione`, e scrivi solo `{name}(…)`"
        )));
    }
    // Two `se` in a row may be one choice or two.
    let is_in_doubt = word == "se" && next.is_some_and(|next| next.is("se"));
    // A `fine` that was meant for this block may have been taken by one inside it.
    let may_be_an_inner_one =
        tokens(&scene.file.text[..scene.found.start], block.start).any(|token| token.is("fine"));
    let problem = match next {
        Some(next) if is_in_doubt => problem.also(scene.span(&next), "qui ne comincia un altro").help(format!(
            "se la riga {} è un altro caso della stessa scelta scrivi `altrimenti se`; se non lo è, aggiungi `fine` prima di quella riga",
            scene.line_of(next.start)
        )),
        Some(next) => problem
            .also(scene.span(&next), "a giudicare dai rientri, qui è già finito")
            .help(format!("aggiungi `fine` prima della riga {}", scene.line_of(next.start))),
        None if may_be_an_inner_one => problem.help(
            "ogni `se`, `per`, `mentre` e `ripeti` vuole il suo `fine`: aggiungilo in fondo a questo blocco, o a quello più interno che non ce l'ha",
        ),
        None => problem.help("aggiungi `fine` dopo l'ultima istruzione del blocco"),
    };
    let is_empty = scene.previous.is_some_and(|last| scene.line_of(last.start) == scene.line_of(block.start));
    let ends_with_the_file = (survey.is_indented || is_empty) && scene.at_file_end();
    let end = next.map(|next| next.start).or(ends_with_the_file.then_some(scene.found.start));
    Some(match end.filter(|_| !lacks_handler && !is_in_doubt) {
        Some(end) => with_end_before(problem, scene, &block, end),
        None => problem,
    })
}

/// The name of a function whose first line has been written again, to call it.
fn repeated_header<'a>(scene: &Scene<'a>, block: &Opener) -> Option<&'a str> {
    let mut header = tokens(&scene.file.text, block.start);
    let (keyword, name) = (header.next()?, header.next()?);
    (keyword.is("funzione") && scene.has_earlier(&["funzione", name.text], &keyword)).then_some(name.text)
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
    let survey = Survey::of(scene);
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
